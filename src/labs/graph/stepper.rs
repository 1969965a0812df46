//! A run on a task graph, at the step that the page shows.

use std::sync::Arc;

use super::colours::classes;
use super::deques::DequesAtStep;
use super::layout::Layout;
use super::picture::{self, Focus, Part};
use super::ranks::{Kind, Means, Ranks};
use super::run::GraphRun;
use super::work_and_span::WorkAndSpan;
use super::{causes, figures};
use crate::base::explanation::{Explanation, plain, say};
use crate::base::fraction::{self, Fraction};
use crate::base::message::counted;
use crate::base::time::Ticks;
use crate::figure::classes::Classes;
use crate::figure::gantt::Gantt;
use crate::figure::marks::{Guide, GuideKind};
use crate::lab::bound::Bound;
use crate::lab::gesture::{Item, Knob};
use crate::lab::timetable::Timetable;
use crate::lab::view::{Cursor, Preliminaries, Snapshot, Summary};
use crate::machines::dials::ready_times;
use crate::machines::picture::horizon;
use crate::timetable::colouring::{Basis, Colouring};
use crate::timetable::diagram::Diagram;
use crate::timetable::stepper::{ChartSetting, Imbalance, Stepper};

pub struct GraphStepper {
    pub(super) run: Arc<GraphRun>,
    /// A greedy rule never passes Brent's bound, unless the user takes over a step.
    guarantee: Option<Fraction>,
    horizon: f64,
    imbalance: Vec<f64>,
    pub(super) critical_path: Vec<usize>,
    pub(super) cursor: Cursor,
    /// So many steps of the groundwork are made.
    pub(super) prepared: usize,
    /// The step is about this task.
    pub(super) latest: Option<usize>,
    pub(super) focus: Focus,
    parts: Vec<(Part, Option<usize>)>,
    pub(super) layout: Layout,
    pub(super) deques: Option<DequesAtStep>,
}

impl GraphStepper {
    /// The time axis reaches `longest` or the run's own end, whichever is later.
    pub fn new(run: Arc<GraphRun>, longest: Ticks) -> Self {
        let promised = run.about.can.guarantee.filter(|_| run.changes.if_any().is_none());
        let guarantee = promised.and_then(|_| WorkAndSpan::of(&run.problem).brent_bound);
        let room_for_guarantee = 1.05 * guarantee.map_or(0.0, fraction::float);
        Self {
            horizon: horizon(&run.problem.table, run.end().max(longest)).max(room_for_guarantee),
            guarantee,
            imbalance: figures::imbalance_curve(&run),
            critical_path: Ranks::new(Means::new(&run.problem), Kind::Upward).critical_path(),
            layout: Layout::new(&run.problem),
            run,
            cursor: Cursor::default(),
            prepared: 0,
            latest: None,
            focus: Focus::default(),
            parts: Vec::new(),
            deques: None,
        }
    }

    pub(super) fn is_ranking(&self) -> bool {
        self.cursor.ranks && self.run.groundwork().is_some()
    }

    /// Moves to the step, and returns its number within its phase.
    fn move_to(&mut self) -> (usize, Option<Explanation>) {
        let groundwork = self.run.groundwork();
        self.prepared = groundwork.map_or(0, |work| work.steps());
        let explanation;
        if let Some(work) = groundwork.filter(|_| self.is_ranking()) {
            self.prepared = self.cursor.step_of(work.steps());
            self.focus = Focus::default();
            (self.latest, explanation) = (self.prepared > 0).then(|| work.explain(self.prepared)).unzip();
            return (self.prepared, explanation);
        }
        let step = if self.cursor.ranks { 0 } else { self.cursor.step_of(self.run.steps()) };
        let reasoned = self.run.reason(step);
        let is_whole = self.cursor.is_plain() || (self.run.scheduler.is_none() && self.cursor.step.is_none());
        self.latest = reasoned.as_ref().map(|reasoned| reasoned.slot.task).filter(|_| !is_whole);
        let ghosts;
        (ghosts, explanation) = reasoned.map(|reasoned| (reasoned.ghosts, reasoned.explanation)).unzip();
        let selected = if let Some(Item::Task(task)) = self.cursor.selected {
            self.run.slots_of.get(task)
        } else {
            None
        };
        let selected = selected
            .and_then(|slots| slots.first().copied())
            .filter(|&index| index < self.run.after(step).len());
        let chain = selected.map(|index| (index, causes::chain(&self.run, index)));
        self.focus = Focus {
            step,
            marks_latest: chain.is_none() && !is_whole,
            ghosts: ghosts.filter(|_| chain.is_none() && !is_whole).unwrap_or_default(),
            chain,
        };
        (step, explanation)
    }
}

impl Stepper for GraphStepper {
    fn summary(&self, _: Option<&Bound>) -> Summary {
        let run = &self.run;
        let phase = run.groundwork().map(|work| Preliminaries {
            leads_on: true,
            name: work.name(),
            then: "Placements",
            step_name: work.step_name(),
            steps: work.steps(),
        });
        let mut summary = Summary::new(run.about, run.steps(), run.problem.machines(), self.horizon);
        if let Some(phase) = &phase {
            summary.opening = say(
                "The {} come first, and then the placing. Step forward, or press Play.",
                [plain(phase.name.to_lowercase())],
            );
        }
        Summary {
            remarks: run.scheduler.iter().filter_map(|scheduler| scheduler.remark()).collect(),
            phase,
            layers: Some(self.layout.layers()),
            ..summary
        }
    }

    fn colouring(&self) -> Colouring {
        let problem = &self.run.problem;
        let bases = self.layout.has_types.then_some(Basis::TYPE).into_iter();
        let names = (0..problem.tasks()).map(|task| problem.name(task));
        Colouring::new(names, bases.chain([Basis::PATH, Basis::TIME, Basis::WAIT]))
    }

    fn classes(&self, basis: Basis) -> Classes {
        classes(&self.run, &self.critical_path, basis)
    }

    fn seek(&mut self, cursor: &Cursor) -> Snapshot {
        self.cursor = cursor.clone();
        let (step, explanation) = self.move_to();
        self.parts = picture::parts(&self.run, &self.focus);
        self.deques = self.run.scheduler.as_ref().and_then(|scheduler| scheduler.deques(step));
        let problem = &self.run.problem;
        let named = self.focus.chain.as_ref().map(|(_, chain)| causes::named_ancestors(&self.run, chain));
        let drawings = self.layout.follow(problem, cursor, self.latest, named.unwrap_or_default());
        let unseen = self.layout.left_out(problem).filter(|&(_, count)| count > 0);
        Snapshot {
            step,
            metrics: figures::metrics_after(&self.run, self.focus.step),
            explanation,
            causes: self.focus.chain.as_ref().map(|(index, chain)| causes::tell(&self.run, *index, chain)),
            inspection: cursor.selected.and_then(|item| self.inspect(item)),
            drawings,
            has_queues: self.deques.is_some(),
            unseen: unseen.map(|(task, count)| {
                format!("{} has {} more.", problem.name(task), counted(count, "neighbour"))
            }),
            ..Snapshot::default()
        }
    }

    fn so_far(&self) -> Timetable<'_> {
        self.run.timetable_after(self.focus.step)
    }

    fn imbalance(&self) -> Imbalance<'_> {
        Imbalance { values: &self.imbalance, made: self.focus.step, counts: None }
    }

    fn chart<'a>(&'a mut self, setting: ChartSetting<'a>) -> (Gantt<'a>, Vec<Option<usize>>) {
        let mut gantt = picture::gantt(&self.run, self.horizon, setting, &self.focus, &self.parts);
        gantt.marks.guides.extend(self.guarantee.map(|bound| Guide {
            kind: GuideKind::Guarantee,
            at: fraction::float(bound),
            label: format!("Brent’s bound {}", fraction::brief(bound)),
        }));
        (gantt, self.parts.iter().map(|(part, _)| part.task()).collect())
    }

    fn describe(&self, bar: usize) -> [String; 2] {
        self.parts[bar].0.describe(&self.run)
    }

    fn run_time(&self, bar: usize) -> Option<f64> {
        let Part::Plain(piece) = self.parts[bar].0 else { return None };
        piece.run_time(&self.run.problem.table)
    }

    fn actual(&self) -> Option<Box<dyn Stepper>> {
        Some(Box::new(Self::new(self.run.on_true_times()?, 0)))
    }

    fn knobs(&self) -> Vec<Knob> {
        ready_times(&self.run.problem.table).collect()
    }

    fn diagram(&self) -> Option<&dyn Diagram> {
        Some(self)
    }
}
