//! Several runs on one problem: their figures, their bounds, and where they first differ.

use crate::ordering::OrderBy;
use std::collections::BTreeMap;

use crate::api::placements;
use crate::balance::figures::Measure;
use crate::cube::method::{Model, Trail};
use crate::estimate::Estimate;
use crate::fraction::{self, Fraction};
use crate::lab::{Problem, Run};
use crate::time::significant;
use crate::{bag, cube, graph};

/// Each step of a simulation or of replanning is replayed, so only this many are compared.
const MOST_REPLAYED: usize = 200;

pub struct Measured {
    pub name: &'static str,
    pub value: Option<f64>,
    pub text: String,
}

fn measured(name: &'static str, value: Option<f64>, unit: &str) -> Measured {
    Measured { name, value, text: value.map_or("–".into(), |value| significant(value, 3) + unit) }
}

fn utilisation(share: Option<f64>) -> Measured {
    measured("Utilisation", share.map(|share| 100.0 * share), "%")
}

/// The first decides, and the second is what it should be read with.
pub fn figures(run: &Run) -> Vec<Measured> {
    let makespan = || match run.is_feasible() {
        true => Measured {
            name: "Makespan",
            value: Some(fraction::float(run.makespan())),
            text: fraction::brief(run.makespan()),
        },
        false => Measured { name: "Makespan", value: None, text: "too late".into() },
    };
    let imbalance = |curve: Vec<f64>| measured("Imbalance", curve.last().copied(), "");
    match run {
        Run::Search(run) => figures(&run.best),
        Run::Bag(run) => vec![
            makespan(),
            utilisation(bag::figures::utilisation(&run.problem, run.slots())),
            measured("Mean completion", bag::figures::mean_completion(&run.problem, run.slots()), ""),
            imbalance(bag::figures::imbalance_curve(&run.problem, run.slots())),
        ],
        Run::Graph(run) => {
            let ratios = graph::figures::ratios(&run.problem, run.makespan());
            vec![
                makespan(),
                utilisation(bag::figures::utilisation(&run.problem.table, &run.slots)),
                measured("Length ratio", ratios.length, ""),
                measured("Speed-up", ratios.speed_up, ""),
                measured("Efficiency", ratios.efficiency, ""),
                imbalance(graph::figures::imbalance_curve(run)),
            ]
        }
        Run::Cube(cube::run::Run { problem, record, method, .. }) => vec![
            makespan(),
            measured("Preemptions", Some(record.schedule.preemptions() as f64), ""),
            utilisation(cube::figures::utilisation(problem, &record.schedule)),
            measured(
                "Mean wait",
                (method.model == Model::Arriving)
                    .then(|| cube::figures::mean_wait(problem, &record.schedule))
                    .flatten(),
                "",
            ),
            imbalance(cube::figures::imbalance_curve(problem, &record.schedule)),
        ],
        Run::Balance(run) => {
            let first = [Measure::Response, Measure::Transfers];
            let all =
                first.into_iter().chain(Measure::ALL.into_iter().filter(|measure| !first.contains(measure)));
            let figure = |measure: Measure| {
                let (about, estimate) = (measure.about(), run.record.figure(measure));
                let (mean, margin) = if measure == Measure::Response {
                    estimate
                } else {
                    Estimate { half_width: None, ..estimate }
                }
                .texts();
                let text =
                    [Some(mean + about.unit), margin].into_iter().flatten().collect::<Vec<_>>().join(" ");
                Measured { name: about.name, value: Some(estimate.mean), text }
            };
            all.map(figure).collect()
        }
    }
}

/// A problem's proved lower bounds, each worked out once.
pub struct Bounds<'a> {
    problem: &'a Problem,
    known: BTreeMap<Model, Fraction>,
}

fn model(run: &Run) -> Model {
    if let Run::Cube(run) = run { run.method.model } else { Model::Unbroken }
}

impl<'a> Bounds<'a> {
    /// What one of the runs has proved holds for the others of its model.
    pub fn new<'r>(problem: &'a Problem, runs: impl Iterator<Item = &'r Run>) -> Self {
        let proved = runs.filter(|run| run.is_proved()).map(|run| (model(run), run.makespan()));
        Self { problem, known: proved.collect() }
    }

    /// `None` for a simulation.
    pub fn under(&mut self, run: &Run) -> Option<Fraction> {
        if let Some(&known) = self.known.get(&model(run)) {
            return Some(known);
        }
        let strong = |table: &bag::problem::Problem, quick| {
            table.scale.value(bag::bound::strong_bound(table, quick).time)
        };
        let bound = match self.problem {
            Problem::Bag(problem) => strong(problem, bag::bound::quick_bound(problem)),
            Problem::Graph(problem) => strong(&problem.table, graph::bound::quick_bound(problem)),
            Problem::Cube(problem) => cube::bound::lower_bound(problem, model(run)).time,
            Problem::Balance(_) => return None,
        };
        Some(*self.known.entry(model(run)).or_insert(bound))
    }
}

impl Run {
    /// Whether the run has itself proved its makespan optimal.
    pub fn is_proved(&self) -> bool {
        match self {
            Self::Search(run) => run.search.record.is_proved,
            Self::Cube(run) => matches!(run.record.trail, Trail::Search { proved: true, .. }),
            _ => false,
        }
    }

    /// The same result with a step for each task, where the steps were improvements or probes.
    pub fn by_task(self) -> Self {
        match self {
            Self::Search(run) => run.best,
            Self::Cube(run) if matches!(run.record.trail, Trail::Search { .. } | Trail::Probes(_)) => {
                Self::Cube(cube::run::Run::given(run.problem, run.record.schedule, run.method.model))
            }
            other => other,
        }
    }

    /// What each step did, in a form that is good only for comparing.
    fn decisions(&self) -> Box<dyn Iterator<Item = String> + '_> {
        let told = |slots: &[crate::schedule::Slot], scale: crate::time::Scale| {
            slots
                .iter()
                .map(|slot| format!("{} {} {};", slot.task, slot.machine, scale.exact(slot.start)))
                .collect()
        };
        match self {
            Self::Search(run) => run.best.decisions(),
            Self::Bag(run) if run.record.rounds.is_empty() => {
                Box::new(run.slots().chunks(1).map(move |slot| told(slot, run.problem.scale)))
            }
            Self::Bag(run) => Box::new(
                (1..=run.steps().min(MOST_REPLAYED))
                    .map(move |step| told(&run.stage(step).slots, run.problem.scale)),
            ),
            Self::Graph(run) => Box::new((1..=run.steps()).map(move |step| {
                told(&run.after(step)[run.after(step - 1).len()..], run.problem.table.scale)
            })),
            Self::Cube(run) => {
                let schedule = &run.record.schedule;
                let piece = |piece: &cube::schedule::Piece| {
                    format!("{} {:?} {};", piece.job, piece.subcube, schedule.unit.value(piece.start))
                };
                Box::new(schedule.by_job().map(move |pieces| pieces.iter().map(piece).collect()))
            }
            Self::Balance(run) => {
                Box::new((1..=run.record.course.decisions.min(MOST_REPLAYED)).map(|step| {
                    let moment = run.at_decision(step);
                    format!(
                        "{} {:?} {:?}",
                        moment.world.now,
                        moment.world.queues(),
                        moment.story.map(|story| story.routes)
                    )
                }))
            }
        }
    }
}

/// The first step, counted from 1, at which the runs do not all do the same.
pub fn first_difference(runs: &[Run]) -> Option<usize> {
    let mut all: Vec<_> = runs.iter().map(Run::decisions).collect();
    let steps = std::iter::from_fn(|| Some(all.iter_mut().map(Iterator::next).collect::<Vec<_>>()));
    steps
        .take_while(|made| made.iter().any(Option::is_some))
        .position(|made| made.iter().any(|each| *each != made[0]))
        .map(|at| at + 1)
}

/// Whether they end with every task in the same place, whatever the order of their steps.
pub fn end_alike(runs: &[Run]) -> bool {
    let sorted = |run| {
        let mut all = placements(run);
        all.order_by(|at| (at.task, at.start, at.machine));
        all
    };
    !matches!(runs, [Run::Balance(_), ..]) && runs.windows(2).all(|pair| sorted(&pair[0]) == sorted(&pair[1]))
}
