//! Motion from one scene to the next. A shape that both have travels, and any other fades.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::scene::{Actor, Label, Rect, Scene, Shape, Stroke};

/// A scene with more shapes than this is cut to: the eye could not follow, and frames would be late.
const MOST_SHAPES: usize = 900;

/// A picture over time. It keeps the scene on show, to lead from it to the next.
#[derive(Default)]
pub struct Reel {
    target: Option<Scene>,
    /// Back to front.
    tracks: Vec<Track>,
    /// How far the motion has got, from 0 to 1.
    share: f64,
}

#[derive(Debug, PartialEq)]
pub enum Change {
    /// The scene is the one that is being moved to already.
    None,
    Cut,
    Motion,
}

enum Track {
    /// Each `to` is an index into the target's shapes.
    Stands {
        to: usize,
    },
    Travels {
        from: Shape,
        to: usize,
    },
    Enters {
        from: Shape,
        to: usize,
    },
    FadesIn {
        to: usize,
    },
    /// Something else shows its way in.
    Withheld {
        to: usize,
    },
    FadesOut(Shape),
}

impl Reel {
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    pub fn lead_to(&mut self, next: &Scene) -> Change {
        if next.shapes.len() > MOST_SHAPES {
            self.forget();
            return Change::Cut;
        }
        if self.target.as_ref().is_some_and(|target| target.shapes == next.shapes) {
            return Change::None;
        }
        let from = self.halted();
        self.target = Some(next.clone());
        let Some(from) = from else {
            self.tracks = (0..next.shapes.len()).map(|to| Track::Stands { to }).collect();
            self.share = 1.0;
            return Change::Cut;
        };
        self.tracks = tracks(&from, next);
        self.share = 0.0;
        Change::Motion
    }

    /// The target with its shapes where they have got to, so that an interruption makes no jump.
    fn halted(&mut self) -> Option<Scene> {
        let mut scene = self.target.take()?;
        for track in self.tracks.iter().filter(|_| self.share < 1.0) {
            if let Track::Travels { from, to } | Track::Enters { from, to } = track {
                scene.shapes[*to] = mixed(from, &scene.shapes[*to], eased(self.share));
            }
        }
        Some(scene)
    }

    pub fn wind_to(&mut self, share: f64) {
        self.share = share.clamp(0.0, 1.0);
    }

    /// The shapes of this moment, back to front, each with its opacity.
    pub fn shapes(&self) -> impl Iterator<Item = (Cow<'_, Shape>, f64)> {
        let share = eased(self.share);
        let all = self.target.as_ref().map_or(&[][..], |target| &target.shapes);
        let shapes = self.tracks.iter().map(move |track| match *track {
            Track::Stands { to } => (Cow::Borrowed(&all[to]), 1.0),
            Track::Enters { ref from, to } if from.is_text() => {
                (Cow::Owned(mixed(from, &all[to], share)), share)
            }
            Track::Travels { ref from, to } | Track::Enters { ref from, to } => {
                (Cow::Owned(mixed(from, &all[to], share)), 1.0)
            }
            Track::FadesIn { to } => (Cow::Borrowed(&all[to]), share),
            Track::Withheld { to } => (Cow::Borrowed(&all[to]), share.floor()),
            Track::FadesOut(ref shape) => (Cow::Borrowed(shape), 1.0 - share),
        });
        shapes.filter(|&(_, opacity)| opacity > 0.0)
    }

    /// The box that enters, if there is just one.
    pub fn arrival(&self) -> Option<Rect> {
        let mut boxes = self.tracks.iter().filter_map(|track| match track {
            Track::Enters { to, .. } => self.target.as_ref()?.shapes[*to].rect(),
            _ => None,
        });
        boxes.next().filter(|_| boxes.next().is_none())
    }

    /// Leaves out what enters until the motion ends.
    pub fn withhold(&mut self) {
        for track in &mut self.tracks {
            if let Track::Enters { to, .. } = *track {
                *track = Track::Withheld { to };
            }
        }
    }
}

/// Quick to start, so that it answers a key at once, and slow to land.
fn eased(share: f64) -> f64 {
    1.0 - (1.0 - share).powi(3)
}

fn tracks(from: &Scene, to: &Scene) -> Vec<Track> {
    let known: BTreeMap<_, _> = from.actors.iter().map(|actor| (actor.identity, actor.shape)).collect();
    let actors: BTreeMap<_, _> = to.actors.iter().map(|actor| (actor.shape, actor)).collect();
    let mut extras: Vec<_> = (0..from.shapes.len()).map(Some).collect();
    from.actors.iter().for_each(|actor| extras[actor.shape] = None);
    let mut extras: Vec<_> = extras.into_iter().flatten().collect();

    // By shape of `from`: the shape that it becomes.
    let mut becomes = vec![None; from.shapes.len()];
    let mut ordered = Vec::new();
    for (at, shape) in to.shapes.iter().enumerate() {
        let earlier = match actors.get(&at) {
            Some(actor) => {
                known.get(&actor.identity).copied().filter(|&old| are_alike(&from.shapes[old], shape))
            }
            None => extras
                .iter()
                .position(|&old| coincide(&from.shapes[old], shape))
                .map(|found| extras.remove(found)),
        };
        let track = match (earlier, actors.get(&at)) {
            (Some(old), _) => {
                becomes[old] = Some(at);
                match &from.shapes[old] {
                    same if same == shape => Track::Stands { to: at },
                    other => Track::Travels { from: other.clone(), to: at },
                }
            }
            (None, Some(&&Actor { entrance: Some(rect), .. })) => {
                Track::Enters { from: moved_to(shape, rect), to: at }
            }
            (None, _) => Track::FadesIn { to: at },
        };
        ordered.push((2 * at + 1, track));
    }
    // What leaves stays just above the shape that it followed.
    let mut depth = 0;
    for (shape, becomes) in from.shapes.iter().zip(becomes) {
        match becomes {
            Some(at) => depth = 2 * at + 2,
            None => ordered.push((depth, Track::FadesOut(shape.clone()))),
        }
    }
    ordered.sort_by_key(|&(depth, _)| depth);
    ordered.into_iter().map(|(_, track)| track).collect()
}

fn are_alike(one: &Shape, other: &Shape) -> bool {
    match (one, other) {
        (Shape::Box { .. }, Shape::Box { .. }) => true,
        (Shape::Line { points: one, .. }, Shape::Line { points: other, .. }) => one.len() == other.len(),
        (Shape::Text(one), Shape::Text(other)) => one.text == other.text,
        _ => false,
    }
}

/// A shape without an identity is known by its place. Its colours may change.
fn coincide(one: &Shape, other: &Shape) -> bool {
    match (one, other) {
        (Shape::Box { rect: one, .. }, Shape::Box { rect: other, .. }) => one == other,
        (Shape::Line { points: one, .. }, Shape::Line { points: other, .. }) => one == other,
        (Shape::Text(one), Shape::Text(other)) => {
            (one.x, one.y, &one.text) == (other.x, other.y, &other.text)
        }
        _ => one == other,
    }
}

fn moved_to(shape: &Shape, place: Rect) -> Shape {
    let mut shape = shape.clone();
    match &mut shape {
        Shape::Box { rect, .. } => *rect = place,
        Shape::Text(label) => (label.x, label.y) = place.middle(),
        _ => {}
    }
    shape
}

fn mixed(from: &Shape, to: &Shape, share: f64) -> Shape {
    let mix = |from: f64, to: f64| from + (to - from) * share;
    let mix_stroke = |from: Stroke, to: Stroke| Stroke {
        colour: to.colour.over(from.colour, share),
        width: mix(from.width, to.width),
        ..to
    };
    match (from, to) {
        _ if share >= 1.0 => to.clone(),
        (
            &Shape::Box { rect: old, radius: old_radius, fill: old_fill, stroke: old_stroke },
            &Shape::Box { rect, radius, fill, stroke },
        ) => {
            let unseen = |stroke: Stroke| Stroke { width: 0.01, ..stroke };
            let strokes = old_stroke.or(stroke.map(unseen)).zip(stroke.or(old_stroke.map(unseen)));
            Shape::Box {
                rect: Rect {
                    left: mix(old.left, rect.left),
                    top: mix(old.top, rect.top),
                    right: mix(old.right, rect.right),
                    bottom: mix(old.bottom, rect.bottom),
                },
                radius: mix(old_radius, radius),
                fill: fill.map(|fill| fill.over(old_fill.unwrap_or(fill), share)),
                stroke: strokes.map(|(from, to)| mix_stroke(from, to)),
            }
        }
        (Shape::Line { points: old, stroke: old_stroke }, Shape::Line { points, stroke }) => Shape::Line {
            points: old.iter().zip(points).map(|(from, to)| (mix(from.0, to.0), mix(from.1, to.1))).collect(),
            stroke: mix_stroke(*old_stroke, *stroke),
        },
        (Shape::Text(old), Shape::Text(label)) => Shape::Text(Label {
            x: mix(old.x, label.x),
            y: mix(old.y, label.y),
            colour: label.colour.over(old.colour, share),
            ..label.clone()
        }),
        _ => to.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figure::palette::LIGHT;

    fn at(left: f64) -> Rect {
        Rect { left, top: 0.0, right: left + 10.0, bottom: 10.0 }
    }

    /// A box for each name, which enters from -100. The nameless have no identity.
    fn scene(boxes: &[(&str, f64)]) -> Scene {
        let mut scene = Scene::default();
        for (first, &(name, left)) in boxes.iter().enumerate() {
            scene.rounded(at(left), 0.0, LIGHT.accent, None);
            if !name.is_empty() {
                scene.identify(first, name, Some(at(-100.0)));
            }
        }
        scene
    }

    fn seen(reel: &mut Reel, share: f64) -> Vec<(f64, f64)> {
        reel.wind_to(share);
        reel.shapes().map(|(shape, opacity)| (shape.rect().unwrap().left, opacity)).collect()
    }

    fn between(from: &[(&str, f64)], to: &[(&str, f64)]) -> Reel {
        let mut reel = Reel::default();
        assert_eq!([reel.lead_to(&scene(from)), reel.lead_to(&scene(to))], [Change::Cut, Change::Motion]);
        reel
    }

    // Half the time is 1 − 0.5³ = 0.875 of the way.
    #[test]
    fn shapes_travel_by_identity_and_the_rest_fade() {
        let mut reel = between(&[("a", 0.0), ("b", 80.0), ("", 7.0)], &[("b", 0.0), ("a", 80.0), ("", 9.0)]);
        assert_eq!(seen(&mut reel, 0.0), [(80.0, 1.0), (7.0, 1.0), (0.0, 1.0)]);
        assert_eq!(seen(&mut reel, 0.5), [(10.0, 1.0), (7.0, 0.125), (70.0, 1.0), (9.0, 0.875)]);
        assert_eq!(seen(&mut reel, 1.0), [(0.0, 1.0), (80.0, 1.0), (9.0, 1.0)]);
    }

    #[test]
    fn a_new_shape_comes_from_its_entrance_unless_it_is_withheld() {
        let mut reel = between(&[("", 3.0)], &[("", 3.0), ("a", 60.0)]);
        assert_eq!((seen(&mut reel, 0.5), reel.arrival()), (vec![(3.0, 1.0), (40.0, 1.0)], Some(at(60.0))));
        reel.withhold();
        assert_eq!([seen(&mut reel, 0.5).len(), seen(&mut reel, 1.0).len()], [1, 2]);
    }

    #[test]
    fn an_interrupted_motion_goes_on_from_where_it_was() {
        let mut reel = between(&[("a", 0.0)], &[("a", 80.0)]);
        reel.wind_to(0.5);
        assert_eq!(reel.lead_to(&scene(&[("a", 80.0)])), Change::None);
        assert_eq!(reel.lead_to(&scene(&[("a", 0.0)])), Change::Motion);
        assert_eq!(seen(&mut reel, 0.0), [(70.0, 1.0)]);
    }

    #[test]
    fn a_large_scene_is_cut_to_and_from() {
        let mut reel = between(&[("a", 0.0)], &[("a", 80.0)]);
        assert_eq!(reel.lead_to(&scene(&[("", 0.0); MOST_SHAPES + 1])), Change::Cut);
        assert_eq!(reel.lead_to(&scene(&[("a", 0.0)])), Change::Cut);
    }
}
