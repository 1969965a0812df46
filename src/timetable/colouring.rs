//! What a task's colour stands for. In a large problem, a colour for each task would tell nothing.

use crate::figure::classes::Classes;
use crate::figure::palette::{Colour, task_colour};
use crate::lab::view::{Cursor, Offer, Snapshot};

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
    /// Each task has a colour that follows from its name.
    own: Vec<Colour>,
    offered: Vec<Basis>,
    chosen: Basis,
    classes: Option<Classes>,
    /// Within classes every other task is paler, or neighbours would run together.
    shades: Vec<Colour>,
}

impl Colouring {
    /// The first of `offered` suits a large problem best.
    pub fn new<'a>(names: impl Iterator<Item = &'a str>, offered: impl IntoIterator<Item = Basis>) -> Self {
        let own = names.enumerate().map(|(task, name)| task_colour(name, task)).collect();
        let offered = offered.into_iter().chain([Basis::TASK]).collect();
        Self { own, offered, chosen: Basis::TASK, classes: None, shades: Vec::new() }
    }

    pub fn is_large(&self) -> bool {
        self.own.len() > LARGE
    }

    /// The classes must be worked out again once the run has changed.
    pub fn forget(&mut self) {
        self.chosen = Basis::TASK;
        self.classes = None;
    }

    pub fn follow(&mut self, cursor: &Cursor, sort: impl FnOnce(Basis) -> Classes) {
        let asked = self.offered.iter().find(|basis| cursor.asks_for(OPTION, basis.id));
        let usual = self.offered.first().filter(|_| self.is_large() && cursor.options.contains_key(OPTION));
        let wanted = asked.or(usual).copied().unwrap_or(Basis::TASK);
        if std::mem::replace(&mut self.chosen, wanted) != wanted {
            self.classes = (wanted != Basis::TASK).then(|| sort(wanted));
            let colours = self.classes.iter().flat_map(|classes| &classes.colours).enumerate();
            self.shades = colours.map(|(task, &own)| if task % 2 == 1 { own.paler() } else { own }).collect();
        }
    }

    /// Returns `None` if there is no such task.
    pub fn of(&self, task: usize) -> Option<Colour> {
        self.classes.as_ref().map_or(&self.own, |classes| &classes.colours).get(task).copied()
    }

    /// Gives the colour of the task’s bars.
    #[inline]
    pub fn shade(&self, task: usize) -> Colour {
        let all = if self.classes.is_some() { &self.shades } else { &self.own };
        all.get(task).copied().unwrap_or_default()
    }

    /// Adds the offer of other colours, and the legend.
    pub fn explained(&self, snapshot: Snapshot) -> Snapshot {
        let legend = self.classes.iter().flat_map(|classes| &classes.legend);
        let offer = || Offer {
            values: self.offered.iter().map(|basis| (basis.id, basis.name)).collect(),
            chosen: self.chosen.id,
        };
        Snapshot {
            colours: (self.own.len() > CLASS_SIZED || self.classes.is_some()).then(offer),
            legend: legend.map(|(name, colour)| (name.clone(), colour.to_string())).collect(),
            ..snapshot
        }
    }
}
