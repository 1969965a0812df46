//! Lays out a few levels over time, one under another, on one time axis.

use super::frame::{Frame, LINE, Margins, Ruler, SIZE};
use super::palette::Palette;
use super::scene::{Anchor, Label, Rect, Scene, Stroke};

const MARGINS: Margins = Margins { left: 40.0, right: 4.0, labels_below: false };
const TITLE_HEIGHT: f64 = 11.0;

pub struct Strip {
    pub name: &'static str,
    /// At the present moment.
    pub value: String,
    /// The mean in each of the [`columns`], over the whole run.
    pub levels: Vec<f64>,
    /// Without one, the axis fits the levels.
    pub top: Option<f64>,
}

pub fn columns(width: f64) -> usize {
    (width - MARGINS.left - MARGINS.right).max(1.0) as usize
}

/// The least number of two digits that is no less. A float's last digits do not count.
fn round_top(peak: f64) -> f64 {
    let unit = 10_f64.powf(peak.log10().floor() - 1.0);
    if peak > 1e-9 { (peak / unit - 1e-6).ceil() * unit } else { 1.0 }
}

/// A line marks `now`, and the levels are drawn as far as `until`.
pub fn scene(
    strips: &[Strip],
    horizon: f64,
    [now, until]: [f64; 2],
    width: f64,
    height: f64,
    palette: &Palette,
) -> Scene {
    let mut scene = Scene { width, height, ..Scene::default() };
    let each = (height - LINE) / strips.len() as f64;
    for (at, strip) in strips.iter().enumerate() {
        let labels_below = at + 1 == strips.len();
        let top = at as f64 * each;
        let bottom = if labels_below { height } else { top + each };
        let area = Rect { left: 0.0, top: top + TITLE_HEIGHT, right: width, bottom };
        let most = strip.top.unwrap_or_else(|| round_top(strip.levels.iter().copied().fold(0.0, f64::max)));
        let rulers = [Ruler::between("Time", 0.0, horizon), Ruler::between("", 0.0, most)];
        let mut frame = Frame::inside(scene, area, Margins { labels_below, ..MARGINS }, rulers, palette);
        let time_of = |column: usize| horizon * column as f64 / strip.levels.len() as f64;
        let is_turn = |&column: &usize| {
            let around = column.checked_sub(1).and_then(|before| strip.levels.get(before..=column + 1));
            time_of(column + 1) > until
                || around.is_none_or(|three| three.iter().any(|&level| level != three[0]))
        };
        let turns = (0..strip.levels.len()).take_while(|&column| time_of(column) <= until).filter(is_turn);
        let fill = Some(palette.accent.over(palette.ground, 0.14));
        frame.curve(
            turns.map(|column| (time_of(column), strip.levels[column])),
            Stroke::solid(palette.accent, 1.5),
            fill,
        );
        frame.line([(now, 0.0), (now, most)], Stroke::solid(palette.ink, 1.0));
        scene = frame.scene;
        scene.identify(scene.shapes.len() - 1, at, None);
        let label = |text, x, anchor, colour| Label { text, x, y: top + 9.0, anchor, size: SIZE, colour };
        scene.text(label(strip.name.into(), scene.plot.left, Anchor::Start, palette.ink));
        scene.text(label(strip.value.clone(), scene.plot.right, Anchor::End, palette.accent));
    }
    scene
}
