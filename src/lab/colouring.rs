//! What a task's colour stands for. In a large problem, a colour for each task would tell nothing.

use super::view::{Cursor, Frame, Offer};
use crate::figure::classes::Classes;
use crate::figure::gantt::Gantt;
use crate::figure::palette::Colour;

/// With more tasks than this, the page colours them by something other than their names.
pub const LARGE: usize = 100;
/// With up to this many, no other colours are offered.
pub const CLASS_SIZED: usize = 12;

const OPTION: &str = "colour";

#[derive(Clone, Copy, PartialEq)]
pub struct Basis {
    pub id: &'static str,
    pub name: &'static str,
}

impl Basis {
    const TASK: Self = Self { id: "task", name: "name" };
    pub const TYPE: Self = Self { id: "type", name: "task type" };
    pub const TIME: Self = Self { id: "time", name: "run time" };
    pub const SIZE: Self = Self { id: "size", name: "processors" };
    pub const WAIT: Self = Self { id: "wait", name: "wait" };
    pub const PATH: Self = Self { id: "path", name: "critical path" };
}

pub struct Colouring {
    tasks: usize,
    offered: Vec<Basis>,
    chosen: Basis,
    classes: Option<Classes>,
}

impl Colouring {
    /// The first of `offered` suits a large problem best.
    pub fn new(tasks: usize, offered: impl IntoIterator<Item = Basis>) -> Self {
        let offered = offered.into_iter().chain([Basis::TASK]).collect();
        Self { tasks, offered, chosen: Basis::TASK, classes: None }
    }

    /// For when the run has changed.
    pub fn forget(&mut self) {
        (self.chosen, self.classes) = (Basis::TASK, None);
    }

    pub fn follow(&mut self, cursor: &Cursor, sort: impl FnOnce(Basis) -> Classes) {
        let asked = self.offered.iter().find(|basis| cursor.asks_for(OPTION, basis.id));
        let usual =
            self.offered.first().filter(|_| self.tasks > LARGE && cursor.options.contains_key(OPTION));
        let wanted = asked.or(usual).copied().unwrap_or(Basis::TASK);
        if std::mem::replace(&mut self.chosen, wanted) != wanted {
            self.classes = (wanted != Basis::TASK).then(|| sort(wanted));
        }
    }

    /// `None` where the task has its own.
    pub fn of(&self, task: usize) -> Option<Colour> {
        self.classes.as_ref()?.colours.get(task).copied()
    }

    /// Every other task is paler, or neighbours of one class would run together.
    pub fn shade(&self, task: usize) -> Option<Colour> {
        self.of(task).map(|own| if task % 2 == 1 { own.paler() } else { own })
    }

    /// `tasks` has one for each bar.
    pub fn paint(&self, gantt: &mut Gantt, tasks: impl Iterator<Item = Option<usize>>) {
        for (bar, task) in gantt.bars.iter_mut().zip(tasks).take_while(|_| self.classes.is_some()) {
            bar.colour = task.and_then(|task| self.shade(task)).unwrap_or(bar.colour);
        }
    }

    /// With its offer and its legend.
    pub fn explained(&self, frame: Frame) -> Frame {
        let legend = self.classes.iter().flat_map(|classes| &classes.legend);
        let offer = || Offer {
            values: self.offered.iter().map(|basis| (basis.id, basis.name)).collect(),
            chosen: self.chosen.id,
        };
        Frame {
            colours: (self.tasks > CLASS_SIZED || self.classes.is_some()).then(offer),
            legend: legend.map(|(name, colour)| (name.clone(), colour.to_string())).collect(),
            ..frame
        }
    }
}
