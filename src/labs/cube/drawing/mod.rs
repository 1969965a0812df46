//! The cube at one instant, in up to three pictures that stand in one scene: the cube itself, its map, and the
//! strategy's own structure. All three are drawn from one [`Occupancy`], so they cannot disagree.

mod cube;
mod hull;
mod map;
mod projection;
mod strip;
mod tree;

use super::strategy::Structure;
use super::subcube::{Notation, Subcube};
use crate::figure::palette::{Colour, ON_TASK, Palette};
use crate::figure::scene::{Anchor, Label, Rect, Scene, Shape, Stroke};
use crate::figure::text;
use projection::Projection;

/// A larger cube has only its map.
pub const MOST_DRAWN: u32 = 6;

/// The map, the tree and the strip each need this width and height in pixels.
const LEAST_PANEL: (f64, f64) = (260.0, 112.0);
const GAP: f64 = 10.0;
const SMALL_TEXT: f64 = 11.0;
const TITLE_HEIGHT: f64 = 20.0;
const DASHES: &[f64] = &[6.0, 4.0];

pub struct Occupancy<'a> {
    pub notation: Notation,
    pub tenants: Vec<Tenant<'a>>,
    pub faulty: &'a [u32],
    /// The user has typed this subcube, or points at it.
    pub lit: Option<Subcube>,
    /// This subcube is free, but the strategy cannot give it to the job that waits.
    pub missed: Option<Subcube>,
    pub structure: Option<Structure>,
    /// These are the strategy's candidates for the job that waits or starts at this instant.
    pub trials: Vec<(Subcube, Trial)>,
    /// Buddy has split this free block for the job that starts at this instant.
    pub split: Option<Subcube>,
}

/// A running job holds a subcube.
pub struct Tenant<'a> {
    pub subcube: Subcube,
    pub name: &'a str,
    pub colour: Colour,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trial {
    Occupied,
    Taken,
    NotTried,
}

#[derive(Debug, Clone, Copy, PartialEq, Hash)]
enum Panel {
    Cube,
    Map,
    Structure,
}

/// Each target of the scene stands for a subcube.
#[derive(Debug, Clone, Copy)]
pub struct Spot {
    pub subcube: Subcube,
    /// It is outlined when the user points at the job that holds it.
    pub is_outlined: bool,
}

pub struct Drawing {
    /// Its targets are indices into the spots.
    pub scene: Scene,
    pub spots: Vec<Spot>,
}

/// The cube is turned by `turn`, in radians about the upright axis and then about the level one.
pub fn draw(
    occupancy: &Occupancy,
    turn: (f64, f64),
    (width, height): (f64, f64),
    palette: &Palette,
) -> Drawing {
    let plot = Rect { left: 0.0, top: 0.0, right: width, bottom: height };
    let scene = Scene { width, height, plot, ..Scene::default() };
    let mut pen = Pen { scene, spots: Vec::new(), panel: Panel::Cube, occupancy, palette };
    for (panel, room) in panels(occupancy, plot.inset(3.0, 3.0)) {
        pen.panel = panel;
        match (panel, occupancy.structure) {
            (Panel::Cube, _) => cube::draw(&mut pen, room, turn),
            (Panel::Map, _) => map::draw(&mut pen, room),
            (Panel::Structure, Some(Structure::Strip)) => strip::draw(&mut pen, room),
            (Panel::Structure, _) => tree::draw(&mut pen, room),
        }
    }
    Drawing { scene: pen.scene, spots: pen.spots }
}

/// The other pictures stand beside the cube or under it, whichever leaves the cube larger. Where there is room for
/// only one picture, that is the cube.
fn panels(occupancy: &Occupancy, room: Rect) -> Vec<(Panel, Rect)> {
    let dimension = occupancy.notation.dimension;
    if dimension > MOST_DRAWN {
        return vec![(Panel::Map, room)];
    }
    let is_wide = room.width() >= 2.0 * LEAST_PANEL.0;
    let lines = if is_wide || occupancy.structure.is_none() { 1.0 } else { 2.0 };
    let beside = side_by_side(room, room.width() - (0.38 * room.width()).max(LEAST_PANEL.0));
    let under = stacked(room, room.height() - (0.3 * room.height()).max(lines * (LEAST_PANEL.1 + GAP)));
    let edge = |[cube, _]: &[Rect; 2]| Projection::new(dimension, (0.0, 0.0), *cube).edge;
    let has_room = |[cube, _]: &[Rect; 2]| dimension > 0 && cube.width() >= 300.0 && cube.height() >= 180.0;
    let ways = [under, beside].into_iter().filter(has_room);
    let Some([cube, rest]) = ways.max_by(|one, other| edge(one).total_cmp(&edge(other))) else {
        return vec![(Panel::Cube, room)];
    };
    let [map, structure] = match occupancy.structure {
        Some(_) if rest.height() >= 2.0 * LEAST_PANEL.1 => stacked(rest, rest.height() / 2.0),
        Some(_) if rest.width() >= 2.0 * LEAST_PANEL.0 => side_by_side(rest, 0.42 * rest.width()),
        _ => return vec![(Panel::Cube, cube), (Panel::Map, rest)],
    };
    vec![(Panel::Cube, cube), (Panel::Map, map), (Panel::Structure, structure)]
}

fn side_by_side(room: Rect, first_width: f64) -> [Rect; 2] {
    let cut = room.left + first_width;
    [Rect { right: cut - GAP, ..room }, Rect { left: cut + GAP, ..room }]
}

fn stacked(room: Rect, first_height: f64) -> [Rect; 2] {
    let cut = room.top + first_height;
    [Rect { bottom: cut - GAP, ..room }, Rect { top: cut, ..room }]
}

impl Occupancy<'_> {
    fn tenant_of(&self, subcube: Subcube) -> Option<&Tenant<'_>> {
        self.tenants.iter().find(|tenant| tenant.subcube.holds(subcube))
    }

    fn is_faulty(&self, processor: u32) -> bool {
        self.faulty.binary_search(&processor).is_ok()
    }

    fn is_free(&self, subcube: Subcube) -> bool {
        !self.tenants.iter().any(|tenant| tenant.subcube.meets(subcube))
            && !self.faulty.iter().any(|&processor| subcube.contains(processor))
    }

    fn trial_of(&self, subcube: Subcube) -> Option<Trial> {
        self.trials.iter().find(|(own, _)| *own == subcube).map(|&(_, trial)| trial)
    }
}

/// The pictures draw with this, so that a job, a fault and a lit subcube look the same in all of them.
struct Pen<'a> {
    scene: Scene,
    spots: Vec<Spot>,
    panel: Panel,
    occupancy: &'a Occupancy<'a>,
    palette: &'a Palette,
}

impl Pen<'_> {
    fn spot(&mut self, rect: Rect, subcube: Subcube, is_outlined: bool) {
        self.scene.targets.push((rect, self.spots.len()));
        self.spots.push(Spot { subcube, is_outlined });
    }

    fn label(&mut self, text: String, (x, y): (f64, f64), size: f64, colour: Colour) {
        self.scene.text(Label { text, x, y, anchor: Anchor::Middle, size, colour });
    }

    /// Writes the first of the texts that fits the box, if any does.
    fn label_within(&mut self, texts: &[String], rect: Rect, size: f64, colour: Colour) {
        let fitting =
            texts.iter().find(|text| text::width(text, size) <= rect.width() - 2.0 && size <= rect.height());
        if let Some(text) = fitting.and_then(|text| text::fitted(text, size, rect.width())) {
            self.label(text, rect.middle(), size, colour);
        }
    }

    /// Returns the room that is left under the title.
    fn title(&mut self, title: &str, room: Rect) -> Rect {
        if let Some(text) = text::fitted(title, 12.0, room.width()) {
            let colour = self.palette.muted;
            self.scene.text(Label {
                text,
                x: room.left,
                y: room.top + 7.0,
                anchor: Anchor::Start,
                size: 12.0,
                colour,
            });
        }
        Rect { top: room.top + TITLE_HEIGHT, ..room }
    }

    fn outline(&mut self, rect: Rect, radius: f64, stroke: Stroke) {
        self.scene.shapes.push(Shape::Box { rect, radius, fill: None, stroke: Some(stroke) });
    }

    fn cross_out(&mut self, rect: Rect) {
        let Rect { left, top, right, bottom } = rect;
        let segments = vec![[(left, top), (right, bottom)], [(left, bottom), (right, top)]];
        self.scene.shapes.push(Shape::Segments { segments, stroke: Stroke::solid(self.palette.alarm, 1.5) });
    }

    fn tint(&self, colour: Colour, strength: f64) -> Colour {
        colour.over(self.palette.ground, strength)
    }

    /// Gives the fill of one processor, and the colour of text on it.
    fn colours_of(&self, processor: u32) -> (Colour, Colour) {
        match self.occupancy.tenant_of(Subcube::processor(processor)) {
            Some(tenant) => (tenant.colour, ON_TASK),
            None if self.occupancy.is_faulty(processor) => {
                (self.tint(self.palette.alarm, 0.16), self.palette.alarm)
            }
            None => (self.palette.ground, self.palette.ink),
        }
    }

    /// The subcube that was missed is dashed, and the one that is lit is solid and comes last.
    fn highlights(&self) -> Vec<(Subcube, Stroke)> {
        let missed = self
            .occupancy
            .missed
            .map(|own| (own, Stroke { colour: self.palette.accent, width: 2.0, dashes: DASHES }));
        let lit = self.occupancy.lit.map(|own| (own, Stroke::solid(self.palette.accent, 3.0)));
        missed.into_iter().chain(lit).collect()
    }
}
