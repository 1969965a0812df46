//! The cube beside a run, at the instant of the time cursor.

use super::schedule::Piece;
use super::stepper::CubeStepper;
use super::{drawing, picture};
use crate::base::explanation::listed;
use crate::base::message::counted;
use crate::base::ordering::OrderBy;
use crate::figure::gantt::Style;
use crate::figure::scene::Scene;
use crate::lab::bound::Model;
use crate::lab::gesture::Item;
use crate::lab::view::{LISTED, Lens, Listing, Picture, Surface, Tip};
use crate::timetable::colouring::Colouring;
use crate::timetable::diagram::Diagram;

impl CubeStepper {
    /// Each comes with its index among the step's pieces.
    fn running_at(&self, time: f64) -> Vec<(usize, &Piece)> {
        let schedule = &self.moment.schedule;
        let runs = |(_, piece): &(usize, &Piece)| {
            (schedule.unit.float(piece.start)..schedule.unit.float(piece.end)).contains(&time)
        };
        schedule.pieces.iter().enumerate().filter(runs).collect()
    }

    fn waiting_at(&self, time: f64) -> Vec<&str> {
        let problem = &self.run.problem;
        let unit = self.moment.schedule.unit;
        let is_queued = |&(index, piece): &(usize, &Piece)| {
            unit.float(problem.jobs[piece.job].release) <= time
                && (index >= self.step || time < unit.float(piece.start))
        };
        let queued = self.run.record.schedule.pieces.iter().enumerate().filter(is_queued);
        queued.map(|(_, piece)| problem.name(piece.job)).collect()
    }
}

/// The targets are indices among the step's pieces.
impl Diagram for CubeStepper {
    fn draw(&self, picture: Picture, surface: Surface, lens: Lens, colouring: &Colouring) -> Option<Scene> {
        let running = (picture == Picture::Diagram).then(|| self.running_at(lens.time))?;
        let lit: Vec<_> = running
            .iter()
            .map(|(_, piece)| (piece.subcube, colouring.of(piece.job).unwrap_or_default()))
            .collect();
        let mut scene = drawing::scene(&lit, self.notation, surface.width, surface.height, surface.palette());
        scene.targets.iter_mut().for_each(|(_, target)| *target = running[*target].0);
        Some(scene)
    }

    fn tip(&self, _: Picture, target: usize) -> Option<Tip> {
        let piece = *self.moment.schedule.pieces.get(target)?;
        let words = picture::describe(&self.run.problem, &self.moment, piece, Style::Placed, self.notation);
        Some(Tip::new(words, Some(piece.job)))
    }

    fn stands_for(&self, _: Picture, target: usize, item: Item) -> bool {
        self.moment.schedule.pieces.get(target).is_some_and(|piece| item == Item::Task(piece.job))
    }

    fn listing(&self, lens: Lens) -> Listing {
        let problem = &self.run.problem;
        let mut running = self.running_at(lens.time);
        running.order_by(|(_, piece)| (Some(piece.job) != self.moment.latest, piece.subcube.base));
        let busy: u32 = running.iter().map(|(_, piece)| piece.subcube.size()).sum();
        let mut caption = format!("{} idle.", counted((problem.processors() - busy) as usize, "processor"));
        let waiting = self.waiting_at(lens.time);
        if self.run.method.model() == Model::Arriving && !waiting.is_empty() {
            caption += &format!(" Waiting: {}.", listed(&waiting));
        }
        if !self.moment.stalls.is_empty() {
            caption += " Red shading marks fragmentation.";
        }
        let row = |(_, piece): &(usize, &Piece)| {
            (Some(piece.job), vec![problem.name(piece.job).into(), self.notation.subcube(piece.subcube)])
        };
        Listing {
            caption,
            headings: vec!["Job", "Subcube"],
            rows: running.iter().take(LISTED).map(row).collect(),
        }
    }
}
