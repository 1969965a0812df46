//! The user's problems, each lab's with its own past. Only opening, editing, undo and redo change them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::history::History;
use super::source::Source;
use crate::base::message::Result;
use crate::base::time::Scale;
use crate::lab::pasting::{self, Pasted};
use crate::lab::sheet::{self, Block, Edit, Setting, Sheet, SheetAbout, SheetShape};
use crate::lab::{Document, Facts, Front, Like, Problem};
use crate::labs;

#[derive(Clone)]
struct Version {
    document: Document,
    /// Kept while it still describes the document, so that an address can name it.
    source: Option<Source>,
    /// Fixed when a problem is opened, so that a column never vanishes under the user's hands.
    shows_optional: bool,
    /// See [`Outline`] for these three.
    opening: usize,
    id: usize,
    choosing: usize,
}

/// One lab's work.
struct Bench {
    history: History<Version>,
    /// Which of the lab's tables is shown.
    tab: usize,
}

pub struct Editor {
    bench: Bench,
    /// Those of the other labs, by kind.
    others: BTreeMap<&'static str, Bench>,
    /// Such as a trial of an experiment.
    visit: Option<Version>,
    problem: Problem,
    /// The version that the worker holds.
    sent: Option<Document>,
    /// By opening: its key in the browser's storage.
    entries: BTreeMap<usize, String>,
    versions: usize,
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
    pub has_objectives: bool,
    /// Shared by a problem and its edits.
    pub opening: usize,
    /// No other version of any problem has it.
    pub version: usize,
    /// Changes with the problem, and where a choice of parameters was made an undo step.
    pub choosing: usize,
    /// Whether the problem is only looked at, in front of the user's own.
    pub is_visit: bool,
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
    fn opened(document: Document, source: Source, id: usize) -> Self {
        let shows_optional = document.content.uses_optional();
        Self { document, source: Some(source), shows_optional, opening: id, id, choosing: id }
    }

    fn sheet(&self, tab: usize) -> Box<dyn Sheet> {
        self.document.content.clone().sheet(tab, self.shows_optional)
    }

    fn kind(&self) -> &'static str {
        self.document.lab().kind
    }

    /// Our own notes quote figures that an edit makes untrue. A user's note is theirs to keep.
    fn edited_front(&self) -> Front {
        let front = self.document.front.clone();
        match &self.source {
            Some(Source::Example { id }) if self.document.lab().blank == Some(id) => {
                Front { title: Some("Untitled problem".into()), note: None, ..front }
            }
            Some(Source::Example { .. } | Source::Recipe { .. }) => {
                Front { title: front.title.map(|title| format!("{title} (edited)")), note: None, ..front }
            }
            _ => front,
        }
    }
}

impl Bench {
    fn new(first: Version) -> Self {
        Self { history: History::new(first), tab: 0 }
    }

    fn push(&mut self, version: Version) {
        let bytes = version.document.content.own_bytes();
        self.history.push(version, bytes);
    }
}

impl Editor {
    pub fn new(document: Document, source: Source) -> Result<Self> {
        Ok(Self {
            problem: Problem::new(document.clone())?,
            bench: Bench::new(Version::opened(document, source, 0)),
            others: BTreeMap::new(),
            visit: None,
            sent: None,
            entries: BTreeMap::new(),
            versions: 0,
        })
    }

    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    fn shown(&self) -> &Version {
        self.visit.as_ref().unwrap_or(self.bench.history.current())
    }

    fn follow(&mut self) -> Result<()> {
        self.problem = self.problem.revised(self.shown().document.clone())?;
        Ok(())
    }

    fn next_id(&mut self) -> usize {
        self.versions += 1;
        self.versions
    }

    pub fn sheet(&self) -> Box<dyn Sheet> {
        self.shown().sheet(self.bench.tab)
    }

    pub fn show_tab(&mut self, tab: usize) {
        self.bench.tab = tab.min(self.sheet().about().tabs.len().saturating_sub(1));
    }

    pub fn table(&self) -> Table {
        let sheet = self.sheet();
        Table { tab: self.bench.tab, shape: sheet.shape(), about: sheet.about() }
    }

    fn turn_to(&mut self, bench: Bench) {
        let left = std::mem::replace(&mut self.bench, bench);
        self.others.insert(left.history.current().kind(), left);
    }

    /// Shows a lab's own problem. Returns false if it has none yet.
    pub fn look_at(&mut self, kind: &str) -> Result<bool> {
        match self.others.remove(kind) {
            Some(bench) => self.turn_to(bench),
            None if self.shown().kind() != kind => return Ok(false),
            None => {}
        }
        self.visit = None;
        self.follow().map(|()| true)
    }

    /// In its own lab, where it is an undo step unless it is there already.
    pub fn open(&mut self, document: Document, source: Source) -> Result<()> {
        self.problem = self.problem.revised(document.clone())?;
        let version = Version::opened(document, source, self.next_id());
        self.visit = None;
        if version.kind() != self.shown().kind() {
            let bench = self.others.remove(version.kind()).unwrap_or_else(|| Bench::new(version.clone()));
            self.turn_to(bench);
        }
        if self.shown().document != version.document {
            self.bench.push(version);
        }
        Ok(())
    }

    /// Shows another problem of this lab for a while. It becomes work only if it is edited.
    pub fn visit(&mut self, document: Document, source: Source) -> Result<()> {
        self.problem = self.problem.revised(document.clone())?;
        self.visit = Some(Version::opened(document, source, self.next_id()));
        Ok(())
    }

    /// With `amend`, the edit takes the place of the last one, so that typing a number is one undo step.
    /// A refused edit changes nothing. Returns whether there is now an edit to amend or retract.
    pub fn edit(&mut self, edit: &Edit, amend: bool) -> Result<bool> {
        let id = self.next_id();
        let base = self.bench.history.previous().filter(|_| amend).unwrap_or(self.shown());
        let content = {
            let mut sheet = base.sheet(self.bench.tab);
            sheet::apply(&mut *sheet, edit)?;
            sheet.content()
        };
        let document = Document { front: base.document.front.clone(), content };
        if document == base.document {
            return if amend { self.retract().map(|()| false) } else { Ok(false) };
        }
        let version = Version {
            document: Document { front: base.edited_front(), ..document },
            source: None,
            id,
            ..*base
        };
        self.problem = self.problem.revised(version.document.clone())?;
        if amend {
            self.bench.history.retract();
        }
        self.record(version);
        Ok(true)
    }

    fn record(&mut self, version: Version) {
        self.visit.take().into_iter().chain([version]).for_each(|version| self.bench.push(version));
    }

    /// `block` is `None` if no cell is chosen. Text that is a problem in itself is left to the caller to open.
    pub fn paste(&mut self, block: Option<Block>, text: &str) -> Result<Pasted> {
        let stated = self.problem.document.content.stated();
        let is_all = stated.tabs == [self.bench.tab] && stated.settings.is_empty();
        match pasting::as_edit(&*self.sheet(), block, text, is_all)? {
            Some(edit) => self.edit(&edit, false).map(|_| Pasted::Cells),
            None => Ok(if is_all { Pasted::Problem } else { Pasted::LesserProblem }),
        }
    }

    /// Makes the coming change of parameters an undo step. The page keeps them, by [`Outline::choosing`].
    pub fn mark(&mut self) {
        let choosing = self.next_id();
        self.record(Version { choosing, ..self.shown().clone() });
    }

    /// Takes the last edit back, as if it had never been made.
    pub fn retract(&mut self) -> Result<()> {
        self.bench.history.retract();
        self.follow()
    }

    pub fn undo(&mut self) -> Result<()> {
        if self.visit.take().is_none() {
            self.bench.history.undo();
        }
        self.follow()
    }

    pub fn redo(&mut self) -> Result<()> {
        if self.visit.is_none() {
            self.bench.history.redo();
        }
        self.follow()
    }

    /// The key to store the problem under. Its edits overwrite one entry, until any tab has `opened` that.
    pub fn entry(&mut self, opened: &[String], fresh: String) -> String {
        let own = self.entries.entry(self.shown().opening).or_insert(fresh.clone());
        if opened.contains(own) {
            *own = fresh;
        }
        own.clone()
    }

    /// The task of this name, or else the first whose name starts so in any letter case.
    pub fn find(&self, name: &str) -> Option<usize> {
        let (sheet, start) = (self.shown().sheet(0), name.trim().to_lowercase());
        let first = |fits: &dyn Fn(String) -> bool| {
            (0..sheet.shape().tasks).find(|&task| fits(sheet.cell(task + 1, 0).text))
        };
        first(&|own| own == name.trim()).or_else(|| first(&|own| own.to_lowercase().starts_with(&start)))
    }

    /// The generator that made the problem, or else the nearest that its lab has.
    pub fn like(&self) -> Like {
        match &self.shown().source {
            Some(Source::Recipe { generator, parameters, .. })
                if labs::generator(generator).is_ok_and(|(_, own)| own.is_random) =>
            {
                Like { settings: parameters.clone(), ..Like::default() }.with("generator", generator)
            }
            _ => self.problem.checked.like(),
        }
    }

    /// What the worker lacks, which is everything if it is a new one.
    pub fn changes(&mut self, is_new_worker: bool) -> Vec<u8> {
        let held = self.sent.replace(self.problem.document.clone()).filter(|_| !is_new_worker);
        self.problem.document.pack(held.as_ref())
    }

    pub fn outline(&self) -> Outline {
        let Version { document, source, .. } = self.shown();
        let tasks = self.shown().sheet(0).shape().tasks;
        let Facts { machines, is_rounded, opens_at, opens_when, has_objectives, .. } =
            self.problem.checked.facts();
        Outline {
            kind: document.lab().kind,
            front: document.front.clone(),
            source: source.clone(),
            tasks,
            machines,
            opens_at,
            opens_when,
            has_objectives,
            opening: self.shown().opening,
            version: self.shown().id,
            choosing: self.shown().choosing,
            is_visit: self.visit.is_some(),
            values: document.content.values(),
            can_undo: self.visit.is_some() || self.bench.history.previous().is_some(),
            can_redo: self.visit.is_none() && self.bench.history.next().is_some(),
            rounded: is_rounded.then_some(Scale::ROUNDED),
        }
    }
}
