//! The problem being edited, with its past.

use std::collections::BTreeMap;

use serde::Serialize;

use super::history::History;
use super::source::Source;
use crate::base::message::Result;
use crate::base::time::Scale;
use crate::lab::sheet::{self, Edit, Setting, Sheet, SheetAbout, SheetShape};
use crate::lab::{Document, Facts, Front, Problem};

#[derive(Clone)]
struct Version {
    document: Document,
    /// Kept while it still describes the document, so that an address can name it.
    source: Option<Source>,
    /// Fixed when a problem is opened, so that a column never vanishes under the user's hands.
    shows_optional: bool,
    /// Shared by a problem and its edits.
    opening: usize,
}

pub struct Editor {
    history: History<Version>,
    problem: Problem,
    /// The version that the worker holds.
    sent: Option<Document>,
    /// What each lab showed when it was left.
    left: BTreeMap<&'static str, Version>,
    /// Which of the lab's tables is shown.
    tab: usize,
    openings: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    pub kind: &'static str,
    pub front: Front,
    pub source: Option<Source>,
    /// Tasks, jobs or hosts.
    pub tasks: usize,
    pub machines: usize,
    /// The step to show first, where that is not the last.
    pub opens_at: Option<usize>,
    /// Or else the time.
    pub opens_when: Option<f64>,
    /// Shared by a problem and its edits.
    pub opening: usize,
    /// Those that no sheet shows.
    pub values: Vec<Setting>,
    pub can_undo: bool,
    pub can_redo: bool,
    /// The notice that times were rounded, if they were.
    pub rounded: Option<&'static str>,
}

/// The table on show.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Table {
    pub tab: usize,
    pub shape: SheetShape,
    pub about: SheetAbout,
}

impl Version {
    fn opened(document: Document, source: Source, opening: usize) -> Self {
        let shows_optional = document.content.uses_optional();
        Self { document, source: Some(source), shows_optional, opening }
    }

    fn sheet(&self, tab: usize) -> Box<dyn Sheet> {
        self.document.content.clone().sheet(tab, self.shows_optional)
    }
}

impl Editor {
    pub fn new(document: Document, source: Source) -> Result<Self> {
        let problem = Problem::new(document.clone())?;
        Ok(Self {
            problem,
            history: History::new(Version::opened(document, source, 0)),
            openings: 0,
            sent: None,
            left: BTreeMap::new(),
            tab: 0,
        })
    }

    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    pub fn sheet(&self) -> Box<dyn Sheet> {
        self.history.current().sheet(self.tab)
    }

    pub fn show_tab(&mut self, tab: usize) {
        self.tab = tab.min(self.sheet().about().tabs.len().saturating_sub(1));
    }

    pub fn table(&self) -> Table {
        let sheet = self.sheet();
        Table { tab: self.tab, shape: sheet.shape(), about: sheet.about() }
    }

    /// The problem's tables, for printing. Each is its name and its rows, as far as fits a page.
    pub fn tables(&self) -> Vec<(&'static str, Vec<Vec<String>>)> {
        let version = self.history.current();

        let texts = |sheet: Box<dyn Sheet>| {
            let cells = sheet::cells(&*sheet, sheet::Block { top: 0, left: 0, bottom: 80, right: 16 });
            (
                sheet.about().label,
                cells.into_iter().map(|row| row.into_iter().map(|cell| cell.text).collect()).collect(),
            )
        };
        version.document.lab().printed_tabs.clone().map(|tab| texts(version.sheet(tab))).collect()
    }

    pub fn open(&mut self, document: Document, source: Source) -> Result<()> {
        self.openings += 1;
        self.adopt(Version::opened(document, source, self.openings), false)
    }

    /// Goes back to what another lab showed. Returns false if it has shown nothing yet.
    pub fn return_to(&mut self, kind: &str) -> Result<bool> {
        self.left.remove(kind).map_or(Ok(false), |version| self.adopt(version, false).map(|()| true))
    }

    /// With `amend`, the edit takes the place of the last one, so that typing a number is one undo step.
    /// A refused edit changes nothing. Returns whether there is now an edit to amend or retract.
    pub fn edit(&mut self, edit: &Edit, amend: bool) -> Result<bool> {
        let base = self.history.previous().filter(|_| amend).unwrap_or(self.history.current());
        let mut document = {
            let mut sheet = base.sheet(self.tab);
            sheet::apply(&mut *sheet, edit)?;
            Document { front: base.document.front.clone(), content: sheet.content() }
        };
        if document == base.document {
            return if amend { self.retract().map(|()| false) } else { Ok(false) };
        }
        // Our own notes quote figures that an edit makes untrue. A user's note is theirs to keep.
        if matches!(base.source, Some(Source::Example { .. } | Source::Recipe { .. })) {
            let is_blank =
                matches!(&base.source, Some(Source::Example { id }) if document.lab().blank == Some(id));
            let front = &mut document.front;
            (front.note, front.title) = (
                None,
                front.title.take().map(|title| {
                    if is_blank { "Untitled problem".into() } else { format!("{title} (edited)") }
                }),
            );
        }
        self.adopt(Version { document, source: None, ..*base }, amend).map(|()| true)
    }

    fn adopt(&mut self, version: Version, amend: bool) -> Result<()> {
        self.problem = self.problem.revised(version.document.clone())?;
        let current = self.history.current();
        if current.document.lab().kind != version.document.lab().kind {
            self.left.insert(current.document.lab().kind, current.clone());
            self.tab = 0;
        }
        if amend {
            self.history.undo();
        }
        let bytes = version.document.content.own_bytes();
        self.history.push(version, bytes);
        Ok(())
    }

    /// Takes the last edit back, leaving nothing to redo.
    pub fn retract(&mut self) -> Result<()> {
        self.undo().map(|()| self.history.forget_redo())
    }

    pub fn undo(&mut self) -> Result<()> {
        self.travel(History::undo)
    }

    pub fn redo(&mut self) -> Result<()> {
        self.travel(History::redo)
    }

    fn travel(&mut self, go: fn(&mut History<Version>)) -> Result<()> {
        let from = self.history.current().clone();
        go(&mut self.history);
        let to = self.history.current().document.clone();
        if from.document.lab().kind != to.lab().kind {
            self.left.insert(from.document.lab().kind, from);
            self.tab = 0;
        }
        self.problem = self.problem.revised(to)?;
        Ok(())
    }

    /// What the worker lacks, which is everything if it is a new one.
    pub fn changes(&mut self, is_new_worker: bool) -> Vec<u8> {
        let held = self.sent.replace(self.problem.document.clone()).filter(|_| !is_new_worker);
        self.problem.document.pack(held.as_ref())
    }

    pub fn outline(&self) -> Outline {
        let Version { document, source, .. } = self.history.current();
        let SheetShape { tasks, machines, .. } = self.history.current().sheet(0).shape();
        let Facts { is_rounded, opens_at, opens_when, .. } = self.problem.checked.facts();
        Outline {
            kind: document.lab().kind,
            front: document.front.clone(),
            source: source.clone(),
            tasks,
            machines,
            opens_at,
            opens_when,
            opening: self.history.current().opening,
            values: document.content.values(),
            can_undo: self.history.previous().is_some(),
            can_redo: self.history.next().is_some(),
            rounded: is_rounded.then_some(Scale::ROUNDED),
        }
    }
}
