//! The problem being edited, with its past.

use std::sync::Arc;

use serde::Serialize;
use tsify::Tsify;

use super::changes::Changes;
use super::history::History;
use super::source::Source;
use crate::bag::document::{Document, Front, Work};
use crate::bag::edit::{self, Edit};
use crate::bag::problem::Problem;
use crate::bag::sheet::{self, Block, SheetCell, SheetShape};
use crate::message::Result;
use crate::time::Scale;

struct Version {
    document: Arc<Document>,
    /// Kept while it still describes the document, so that an address can name it.
    source: Option<Source>,
    /// Fixed when a problem is opened, so that a column never vanishes under the user's hands.
    shows_lengths: bool,
}

pub struct Editor {
    history: History<Version>,
    problem: Arc<Problem>,
    /// The version that the worker holds.
    sent: Arc<Document>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    pub front: Front,
    pub source: Option<Source>,
    pub shape: SheetShape,
    pub can_undo: bool,
    pub can_redo: bool,
    /// The notice that times were rounded, if they were.
    pub rounded: Option<&'static str>,
}

impl Version {
    fn opened(document: Arc<Document>, source: Source) -> Self {
        let shows_lengths = document.tasks.iter().any(|task| matches!(task.work, Work::Length(_)));
        Self { document, source: Some(source), shows_lengths }
    }

    fn shape(&self) -> SheetShape {
        SheetShape::new(&self.document, self.shows_lengths)
    }

    /// Roughly, the bytes that it shares with no other version.
    fn own_bytes(&self) -> usize {
        let tasks = &self.document.tasks;
        let own = tasks.iter().filter(|task| Arc::strong_count(task) == 1).count();
        8 * tasks.len() + own * (64 + 16 * self.document.machines.len())
    }
}

impl Editor {
    pub fn new(document: Document, source: Source) -> Result<Self> {
        let version = Version::opened(Arc::new(document), source);
        Ok(Self {
            problem: Arc::new(Problem::new(version.document.clone())?),
            history: History::new(version),
            sent: Arc::default(),
        })
    }

    pub fn problem(&self) -> &Arc<Problem> {
        &self.problem
    }

    pub fn open(&mut self, document: Document, source: Source) -> Result<()> {
        self.adopt(Version::opened(Arc::new(document), source), false)
    }

    /// With `amend`, the edit takes the place of the last one, so that typing a number is one undo step.
    /// A refused edit changes nothing. Returns whether there is now an edit to amend or retract.
    pub fn edit(&mut self, edit: &Edit, amend: bool) -> Result<bool> {
        let base = self.history.previous().filter(|_| amend).unwrap_or(self.history.current());
        let mut document = Document::clone(&base.document);
        edit::apply(&mut document, base.shape(), edit)?;
        if document == *base.document {
            return if amend { self.retract().map(|()| false) } else { Ok(false) };
        }
        // Our own notes quote figures that an edit makes untrue. A user's note is theirs to keep.
        if matches!(base.source, Some(Source::Example { .. } | Source::Recipe { .. })) {
            document.front.note = None;
            document.front.title = document.front.title.map(|title| format!("{title} (edited)"));
        }
        let version =
            Version { document: Arc::new(document), source: None, shows_lengths: base.shows_lengths };
        self.adopt(version, amend).map(|()| true)
    }

    fn adopt(&mut self, version: Version, amend: bool) -> Result<()> {
        self.problem = Arc::new(self.problem.revised(version.document.clone())?);
        if amend {
            self.history.undo();
        }
        let bytes = version.own_bytes();
        self.history.push(version, bytes);
        Ok(())
    }

    /// Takes the last edit back, leaving nothing to redo.
    pub fn retract(&mut self) -> Result<()> {
        self.undo().map(|()| self.history.forget_redo())
    }

    pub fn undo(&mut self) -> Result<()> {
        self.history.undo();
        self.rebuild()
    }

    pub fn redo(&mut self) -> Result<()> {
        self.history.redo();
        self.rebuild()
    }

    fn rebuild(&mut self) -> Result<()> {
        self.problem = Arc::new(self.problem.revised(self.history.current().document.clone())?);
        Ok(())
    }

    /// What the worker lacks, which is everything if it is a new one.
    pub fn changes(&mut self, is_new_worker: bool) -> Changes {
        let sent = std::mem::replace(&mut self.sent, self.problem.document.clone());
        let held = if is_new_worker { Arc::default() } else { sent };
        Changes::between(&held, &self.sent)
    }

    pub fn outline(&self) -> Outline {
        let version = self.history.current();
        Outline {
            front: version.document.front.clone(),
            source: version.source.clone(),
            shape: version.shape(),
            can_undo: self.history.previous().is_some(),
            can_redo: self.history.next().is_some(),
            rounded: self.problem.rounded.then_some(Scale::ROUNDED),
        }
    }

    pub fn cells(&self, block: Block) -> Vec<Vec<SheetCell>> {
        let (document, shape) = (&self.problem.document, self.history.current().shape());
        let cell = |row, column| sheet::cell(document, shape.row(row), shape.column(column));
        shape
            .rows_in(block)
            .map(|row| shape.columns_in(block).map(|column| cell(row, column)).collect())
            .collect()
    }

    pub fn copy(&self, block: Block) -> String {
        sheet::copy(&self.problem.document, self.history.current().shape(), block)
    }
}
