//! A whole run in one thin strip: how much of the machine is busy at each time.

use super::palette::Palette;
use super::scene::{Rect, Scene, Shape};

/// A stretch of time, and the share of the machine that it takes.
pub struct Busy {
    pub start: f64,
    pub end: f64,
    pub share: f64,
}

/// The mean busy share in each of some equal parts of the time up to `horizon`.
pub fn by_column(all: impl Iterator<Item = Busy>, horizon: f64, columns: usize) -> Vec<f64> {
    let mut changes = vec![0.0; columns + 2];
    for Busy { start, end, share } in all {
        for (time, change) in [(start, share), (end, -share)] {
            let at = (time / horizon).clamp(0.0, 1.0) * columns as f64;
            changes[at as usize] += change * (1.0 - at.fract());
            changes[at as usize + 1] += change * at.fract();
        }
    }
    let levels = changes[..columns].iter().scan(0.0, |level, change| {
        *level += change;
        Some(*level)
    });
    levels.collect()
}

pub fn scene(
    all: impl Iterator<Item = Busy>,
    horizon: f64,
    width: f64,
    height: f64,
    palette: &Palette,
) -> Scene {
    let plot = Rect { left: 0.0, top: 0.0, right: width, bottom: height };
    let mut scene = Scene { width, height, plot, ..Scene::default() };
    scene.rounded(plot, 0.0, palette.grid.over(palette.ground, 0.5), None);
    let tops =
        by_column(all, horizon, width.ceil() as usize).into_iter().zip(0..).flat_map(|(level, column)| {
            [column, column + 1].map(|x| (f64::from(x), height * (1.0 - level.clamp(0.0, 1.0))))
        });
    let points = tops.chain([(width, height), (0.0, height)]).collect();
    scene.shapes.push(Shape::Area { points, fill: palette.muted.over(palette.ground, 0.45) });
    scene
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_holds_the_mean_of_its_time() {
        let all = [(0.0, 15.0, 0.5), (12.5, 17.5, 0.25), (30.0, 40.0, 1.0)];
        let all = all.into_iter().map(|(start, end, share)| Busy { start, end, share });
        assert_eq!(by_column(all, 40.0, 4), [0.5, 0.375, 0.0, 1.0]);
    }
}
