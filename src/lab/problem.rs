//! A checked document, which is what gets solved.

use std::any::Any;
use std::panic::RefUnwindSafe;
use std::rc::Rc;
use std::sync::Arc;

use super::algorithm::Algorithm;
use super::bound::{Bound, Model, Prover};
use super::entrant::Choice;
use super::exercise::Board;
use super::{Document, Lab, Run, Setup};
use crate::base::fraction::Fraction;
use crate::base::message::Result;
use crate::base::parameter::{Given, Settings};
use crate::text::slots::Slots;

#[derive(Clone)]
pub struct Problem {
    pub document: Document,
    pub checked: Arc<dyn Checked>,
}

/// A lab's own form of a problem.
pub trait Checked: Any + Send + Sync + RefUnwindSafe {
    fn facts(&self) -> Facts;

    /// `about` is one of the lab's own. The error is that it cannot take this problem.
    fn setup(self: Arc<Self>, about: &'static Algorithm, settings: Settings) -> Result<Box<dyn Setup>>;

    /// One that takes next to no time. `None` for a simulation.
    fn bound(&self, model: Model) -> Option<Bound>;

    fn prover(self: Arc<Self>) -> Option<Prover> {
        None
    }

    /// The bound once a search has proved this optimum.
    fn proved(&self, known: Option<Bound>, _optimum: Fraction) -> Option<Bound> {
        known
    }

    /// Turns another program's schedule into a run like ours. The error says what is wrong with it.
    fn judge(self: Arc<Self>, slots: &Slots) -> Result<Rc<dyn Run>>;

    /// A machine, a processor or a host.
    fn row_name(&self, row: usize) -> String;

    /// Refuses a problem that a student could not work by hand.
    fn check_exercise(&self) -> Result<()>;

    /// Where a student can build a schedule.
    fn board(self: Arc<Self>) -> Option<Arc<dyn Board>> {
        None
    }

    /// For Graphviz, and then what that leaves out.
    fn dot(self: Arc<Self>, _title: Option<&str>) -> Option<(String, &'static str)> {
        None
    }
}

#[derive(Default)]
pub struct Facts {
    pub tasks: usize,
    /// The document's times were too fine to keep exactly.
    pub is_rounded: bool,
    /// The step to show first, where that is not the last; or else the time.
    pub opens_at: Option<usize>,
    pub opens_when: Option<f64>,
}

impl Problem {
    pub fn new(document: Document) -> Result<Self> {
        Ok(Self { checked: document.content.clone().check(None)?, document })
    }

    /// The same as [`Self::new`], but quicker after a small edit.
    pub fn revised(&self, document: Document) -> Result<Self> {
        Ok(Self { checked: document.content.clone().check(Some(self))?, document })
    }

    pub fn lab(&self) -> &'static Lab {
        self.document.lab()
    }

    /// `None` if it is another lab's.
    pub fn own<T: Checked>(&self) -> Option<Arc<T>> {
        (self.checked.clone() as Arc<dyn Any + Send + Sync>).downcast().ok()
    }

    pub fn setup(&self, id: &str, given: &Given) -> Result<Box<dyn Setup>> {
        let (about, settings) = self.lab().choose(id, given)?;
        self.checked.clone().setup(about, settings)
    }

    /// `record` was packed by a run on this very problem.
    pub fn reopen(&self, choice: &Choice, record: &[u8]) -> Result<Rc<dyn Run>> {
        self.setup(&choice.algorithm, &choice.parameters)?.reopen(record)
    }

    pub fn judge(&self, slots: &Slots) -> Result<Rc<dyn Run>> {
        self.checked.clone().judge(slots)
    }

    /// Runs to the end. `tick` is given the progress now and then, and returns the seconds since the start.
    pub fn run(&self, id: &str, given: &Given, tick: &mut dyn FnMut(f64) -> f64) -> Result<Rc<dyn Run>> {
        let (mut solver, mut progress) = (self.setup(id, given)?.start()?, 0.0);
        while let Some(further) = solver.advance(tick(progress))? {
            progress = further;
        }
        Ok(solver.finish())
    }

    /// Without a clock, and so for an algorithm that ends by itself.
    pub fn solve(&self, id: &str, given: &Given) -> Result<Rc<dyn Run>> {
        self.run(id, given, &mut |_| 0.0)
    }
}
