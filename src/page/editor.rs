//! The problem being edited, with its past.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use tsify::Tsify;

use super::changes::Changes;
use super::history::History;
use super::source::Source;
use crate::bag::document::Work;
use crate::bag::grid_sheet::GridSheet;
use crate::bag::sheet::TimesSheet;
use crate::balance::sheet::HostSheet;
use crate::cube::sheet::JobSheet;
use crate::front::Front;
use crate::graph::sheet::GraphSheet;
use crate::lab::{Document, Kind, Problem};
use crate::message::Result;
use crate::sheet::{self, Edit, Sheet, SheetAbout, SheetShape};
use crate::time::Scale;

#[derive(Clone)]
struct Version {
    document: Document,
    /// Kept while it still describes the document, so that an address can name it.
    source: Option<Source>,
    /// Fixed when a problem is opened, so that a column never vanishes under the user's hands.
    shows_lengths: bool,
    /// Shared by a problem and its edits.
    opening: usize,
}

pub struct Editor {
    history: History<Version>,
    problem: Problem,
    /// The version that the worker holds.
    sent: Option<Document>,
    /// What each lab showed when it was left.
    left: BTreeMap<Kind, Version>,
    /// Which of the lab's tables is shown.
    tab: usize,
    openings: usize,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    pub kind: Kind,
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
    /// A hypercube's.
    pub dimension: Option<u32>,
    pub can_undo: bool,
    pub can_redo: bool,
    /// The notice that times were rounded, if they were.
    pub rounded: Option<&'static str>,
}

/// The table on show.
#[derive(Serialize, Tsify)]
pub struct Table {
    pub tab: usize,
    pub shape: SheetShape,
    pub about: SheetAbout,
}

impl Version {
    fn opened(document: Document, source: Source, opening: usize) -> Self {
        let tasks = match &document {
            Document::Bag(bag) => &bag.tasks[..],
            Document::Graph(graph) => &graph.table.tasks,
            _ => &[],
        };
        let shows_lengths = tasks.iter().any(|task| matches!(task.work, Work::Length(_)));
        Self { document, source: Some(source), shows_lengths, opening }
    }

    fn sheet(&self, tab: usize) -> Box<dyn Sheet> {
        match self.document.clone() {
            Document::Bag(document) if tab > 0 => Box::new(GridSheet::new(document, tab)),
            Document::Bag(document) => Box::new(TimesSheet { document, shows_lengths: self.shows_lengths }),
            Document::Graph(document) => Box::new(GraphSheet::new(&document, tab, self.shows_lengths)),
            Document::Cube(document) => Box::new(JobSheet(document)),
            Document::Balance(document) => Box::new(HostSheet { document, tab }),
        }
    }

    /// Roughly, the bytes that it shares with no other version.
    fn own_bytes(&self) -> usize {
        match &self.document {
            Document::Bag(bag) => own_bytes(bag),
            Document::Graph(graph) => {
                own_bytes(&graph.table) + 32 * graph.edges.len() / Arc::strong_count(&graph.edges)
            }
            Document::Cube(cube) => 64 * cube.jobs.len(),
            Document::Balance(balance) => {
                balance.hosts.len() * (128 + 16 * balance.costs.as_ref().map_or(0, Vec::len))
            }
        }
    }
}

fn own_bytes(table: &crate::bag::document::Document) -> usize {
    let own = table.tasks.iter().filter(|task| Arc::strong_count(task) == 1).count();
    8 * table.tasks.len() + own * (64 + 16 * table.machines.len())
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
        let tabs = if version.document.kind() == Kind::Graph { 1..3 } else { 0..1 };
        let texts = |sheet: Box<dyn Sheet>| {
            let cells = sheet::cells(&*sheet, sheet::Block { top: 0, left: 0, bottom: 80, right: 16 });
            (
                sheet.about().label,
                cells.into_iter().map(|row| row.into_iter().map(|cell| cell.text).collect()).collect(),
            )
        };
        tabs.map(|tab| texts(version.sheet(tab))).collect()
    }

    pub fn open(&mut self, document: Document, source: Source) -> Result<()> {
        self.openings += 1;
        self.adopt(Version::opened(document, source, self.openings), false)
    }

    /// Goes back to what another lab showed. Returns false if it has shown nothing yet.
    pub fn return_to(&mut self, kind: Kind) -> Result<bool> {
        self.left.remove(&kind).map_or(Ok(false), |version| self.adopt(version, false).map(|()| true))
    }

    /// With `amend`, the edit takes the place of the last one, so that typing a number is one undo step.
    /// A refused edit changes nothing. Returns whether there is now an edit to amend or retract.
    pub fn edit(&mut self, edit: &Edit, amend: bool) -> Result<bool> {
        let base = self.history.previous().filter(|_| amend).unwrap_or(self.history.current());
        let mut document = {
            let mut sheet = base.sheet(self.tab);
            sheet::apply(&mut *sheet, edit)?;
            sheet.document()
        };
        if document == base.document {
            return if amend { self.retract().map(|()| false) } else { Ok(false) };
        }
        // Our own notes quote figures that an edit makes untrue. A user's note is theirs to keep.
        if matches!(base.source, Some(Source::Example { .. } | Source::Recipe { .. })) {
            let is_blank = matches!(&base.source, Some(Source::Example { id }) if id.starts_with("blank"));
            let front = document.front_mut();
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
        if current.document.kind() != version.document.kind() {
            self.left.insert(current.document.kind(), current.clone());
            self.tab = 0;
        }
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
        self.travel(History::undo)
    }

    pub fn redo(&mut self) -> Result<()> {
        self.travel(History::redo)
    }

    fn travel(&mut self, go: fn(&mut History<Version>)) -> Result<()> {
        let from = self.history.current().clone();
        go(&mut self.history);
        let to = self.history.current().document.clone();
        if from.document.kind() != to.kind() {
            self.left.insert(from.document.kind(), from);
            self.tab = 0;
        }
        self.problem = self.problem.revised(to)?;
        Ok(())
    }

    /// What the worker lacks, which is everything if it is a new one.
    pub fn changes(&mut self, is_new_worker: bool) -> Changes {
        let held = self.sent.replace(self.problem.document()).filter(|_| !is_new_worker);
        Changes::between(held, self.problem.document())
    }

    pub fn outline(&self) -> Outline {
        let Version { document, source, .. } = self.history.current();
        let SheetShape { tasks, machines, .. } = self.history.current().sheet(0).shape();
        Outline {
            kind: document.kind(),
            front: document.front().clone(),
            source: source.clone(),
            tasks,
            machines,
            opens_at: matches!(&self.problem, Problem::Balance(problem) if problem.has_given_queues())
                .then_some(1),
            opens_when: if let Problem::Balance(problem) = &self.problem {
                problem.disturbed_at()
            } else {
                None
            },
            opening: self.history.current().opening,
            dimension: if let Document::Cube(cube) = document { Some(cube.dimension) } else { None },
            can_undo: self.history.previous().is_some(),
            can_redo: self.history.next().is_some(),
            rounded: self.problem.is_rounded().then_some(Scale::ROUNDED),
        }
    }
}
