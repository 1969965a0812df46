//! A document, problem or run of any lab, for the code that serves them all.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::algorithm::Algorithm;
use crate::explanation::Explanation;
use crate::fraction::Fraction;
use crate::front::Front;
use crate::message::Result;
use crate::parameter::Given;
use crate::schedule::Slot;
use crate::{bag, balance, catalog, cube, graph, search};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Bag,
    Graph,
    Cube,
    Balance,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Bag, Self::Graph, Self::Cube, Self::Balance];

    pub fn name(self) -> &'static str {
        match self {
            Self::Bag => "Independent tasks",
            Self::Graph => "Task graphs",
            Self::Cube => "Hypercube",
            Self::Balance => "Load balancing",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Document {
    Bag(Arc<bag::document::Document>),
    Graph(Arc<graph::document::Document>),
    Cube(Arc<cube::document::Document>),
    Balance(Arc<balance::document::Document>),
}

impl From<bag::document::Document> for Document {
    fn from(document: bag::document::Document) -> Self {
        Self::Bag(Arc::new(document))
    }
}

impl From<graph::document::Document> for Document {
    fn from(document: graph::document::Document) -> Self {
        Self::Graph(Arc::new(document))
    }
}

impl From<cube::document::Document> for Document {
    fn from(document: cube::document::Document) -> Self {
        Self::Cube(Arc::new(document))
    }
}

impl From<balance::document::Document> for Document {
    fn from(document: balance::document::Document) -> Self {
        Self::Balance(Arc::new(document))
    }
}

impl Document {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Bag(_) => Kind::Bag,
            Self::Graph(_) => Kind::Graph,
            Self::Cube(_) => Kind::Cube,
            Self::Balance(_) => Kind::Balance,
        }
    }

    pub fn front(&self) -> &Front {
        match self {
            Self::Bag(document) => &document.front,
            Self::Graph(document) => &document.front,
            Self::Cube(document) => &document.front,
            Self::Balance(document) => &document.front,
        }
    }

    pub fn front_mut(&mut self) -> &mut Front {
        match self {
            Self::Bag(document) => &mut Arc::make_mut(document).front,
            Self::Graph(document) => &mut Arc::make_mut(document).front,
            Self::Cube(document) => &mut Arc::make_mut(document).front,
            Self::Balance(document) => &mut Arc::make_mut(document).front,
        }
    }
}

#[derive(Debug, Clone)]
pub enum Problem {
    Bag(Arc<bag::problem::Problem>),
    Graph(Arc<graph::problem::Problem>),
    Cube(Arc<cube::problem::Problem>),
    Balance(Arc<balance::problem::Problem>),
}

impl Problem {
    pub fn new(document: Document) -> Result<Self> {
        Ok(match document {
            Document::Bag(document) => Self::Bag(bag::problem::Problem::new(document)?.into()),
            Document::Graph(document) => Self::Graph(graph::problem::Problem::new(document)?.into()),
            Document::Cube(document) => Self::Cube(cube::problem::Problem::new(document)?.into()),
            Document::Balance(document) => Self::Balance(balance::problem::Problem::new(document)?.into()),
        })
    }

    /// The same as [`Self::new`], but quicker after a small edit.
    pub fn revised(&self, document: Document) -> Result<Self> {
        match (self, document) {
            (Self::Bag(problem), Document::Bag(document)) => Ok(Self::Bag(problem.revised(document)?.into())),
            (_, document) => Self::new(document),
        }
    }

    pub fn document(&self) -> Document {
        match self {
            Self::Bag(problem) => Document::Bag(problem.document.clone()),
            Self::Graph(problem) => Document::Graph(problem.document.clone()),
            Self::Cube(problem) => Document::Cube(problem.document.clone()),
            Self::Balance(problem) => Document::Balance(problem.document.clone()),
        }
    }

    /// True where the document's times were too fine to keep exactly.
    pub fn is_rounded(&self) -> bool {
        match self {
            Self::Bag(problem) => problem.rounded,
            Self::Graph(problem) => problem.table.rounded,
            Self::Cube(problem) => problem.rounded,
            Self::Balance(_) => false,
        }
    }

    /// A schedule on machines that came whole.
    pub fn given(&self, slots: Vec<Slot>) -> Run {
        match self {
            Self::Bag(problem) => Run::Bag(bag::run::Run::given(problem.clone(), slots)),
            Self::Graph(problem) => Run::Graph(graph::run::Run::given(problem.clone(), slots)),
            _ => unreachable!("only these labs have slots"),
        }
    }

    /// Runs to the end. `tick` is given the progress now and then, and returns the seconds since the start.
    pub fn run(&self, id: &str, given: &Given, mut tick: impl FnMut(f64) -> f64) -> Result<Run> {
        if let Some(setup) = catalog::search_with(self, id, given)? {
            let search = search::run::Run { record: setup.solve(tick), setup };
            return Ok(Run::Search(Box::new(Searched { best: self.given(search.slots()), search })));
        }
        Ok(match self {
            Self::Bag(problem) => {
                let (heuristic, settings) = catalog::heuristic_with(id, given)?;
                Run::Bag(bag::run::Run::solve(problem.clone(), heuristic, settings, |done| _ = tick(done))?)
            }
            Self::Graph(problem) => {
                let (method, settings) = catalog::graph_method_with(id, given)?;
                Run::Graph(graph::run::Run::solve(problem.clone(), method, &settings, |done| _ = tick(done)))
            }
            Self::Cube(problem) => {
                let (method, settings) = catalog::method_with(id, given)?;
                Run::Cube(cube::run::Run::solve(problem.clone(), method, settings, tick)?)
            }
            Self::Balance(problem) => Run::Balance(Box::new(balance::run::Run::solve(
                catalog::setup(problem, id, given)?,
                |done| _ = tick(done),
            )?)),
        })
    }
}

pub enum Run {
    Bag(bag::run::Run),
    Graph(graph::run::Run),
    Cube(cube::run::Run),
    Balance(Box<balance::run::Run>),
    Search(Box<Searched>),
}

pub struct Searched {
    pub search: search::run::Run,
    pub best: Run,
}

impl Run {
    pub fn about(&self) -> &'static Algorithm {
        match self {
            Self::Search(run) => run.search.setup.about,
            Self::Bag(run) => run.about(),
            Self::Graph(run) => run.about,
            Self::Cube(run) => &run.method.about,
            Self::Balance(run) => &run.setup.policy.about,
        }
    }

    pub fn makespan(&self) -> Fraction {
        match self {
            Self::Search(run) => run.best.makespan(),
            Self::Bag(run) => run.problem.scale.value(run.makespan()),
            Self::Graph(run) => run.problem.table.scale.value(run.makespan()),
            Self::Cube(run) => run.record.schedule.makespan(),
            Self::Balance(run) => Fraction::new((run.record.course.end * 1e6).round() as i128, 1_000_000),
        }
    }

    /// False only where a deadline was missed, and so the schedule is incomplete.
    pub fn is_feasible(&self) -> bool {
        !matches!(self, Self::Cube(run) if !run.record.is_feasible())
    }

    /// Explains the last of `step` steps; `None` where there is no such step.
    pub fn explain(&self, step: usize) -> Option<Explanation> {
        match self {
            Self::Search(run) => run.search.explain(step),
            Self::Bag(run) => (step <= run.steps()).then(|| run.stage(step).explanation)?,
            Self::Graph(run) => Some(run.explain(step)?.explanation),
            Self::Cube(run) => (step <= run.record.steps).then(|| run.moment(step, true).explanation)?,
            Self::Balance(run) => (step <= run.record.course.decisions)
                .then(|| run.at_decision(step).story)?
                .map(|story| story.explanation),
        }
    }

    pub fn check(&self) -> Result<()> {
        match self {
            Self::Search(run) => run.best.check(),
            Self::Bag(run) => bag::check::check(&run.problem, run.slots()),
            Self::Graph(run) => graph::check::check(&run.problem, &run.slots),
            Self::Balance(_) => Ok(()),
            Self::Cube(_) if !self.is_feasible() => Ok(()),
            Self::Cube(run) => cube::check::check(&run.problem, &run.record.schedule, run.method.model),
        }
    }
}
