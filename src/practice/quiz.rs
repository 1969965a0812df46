//! The questions that a run gives.

use serde::Serialize;
use tsify::Tsify;

use super::question::{Judge, Judgement, Question};
use super::{cube, machines, queues};
use crate::lab::{Problem, Run};
use crate::message::{Error, Result, refuse};

const MOST_TASKS: usize = 60;
const MOST_MACHINES: usize = 16;
const MOST_DIMENSION: u32 = 6;
/// Of a simulation's decisions, or a search's probes.
const MOST_DECISIONS: usize = 8;

pub struct Quiz {
    run: Run,
    pub stops: Vec<Stop>,
}

/// A step that is asked about.
#[derive(Clone, Copy, Serialize, Tsify)]
pub struct Stop {
    pub ranks: bool,
    pub step: usize,
    /// In a simulation, an instant just before it.
    pub before: Option<f64>,
}

pub fn check_size(problem: &Problem) -> Result<()> {
    let (tasks, is_narrow) = match problem {
        Problem::Bag(own) if own.planning.is_some() => {
            refuse!("Practise needs a problem that is planned once.")
        }
        Problem::Bag(own) => (own.tasks(), own.machines() <= MOST_MACHINES),
        Problem::Graph(own) => (own.tasks(), own.machines() <= MOST_MACHINES),
        Problem::Cube(own) => (own.jobs.len(), own.dimension <= MOST_DIMENSION),
        Problem::Balance(own) => (1, own.hosts.len() <= MOST_MACHINES),
    };
    if tasks == 0 {
        refuse!("There is nothing to place yet. Add a row, or take a fresh problem.");
    }
    if tasks > MOST_TASKS || !is_narrow {
        refuse!(
            "Exercises have at most {MOST_TASKS} tasks, on {MOST_MACHINES} machines or a {MOST_DIMENSION}-cube. Take a fresh problem."
        );
    }
    Ok(())
}

pub fn is_predictable(about: &crate::algorithm::Algorithm) -> bool {
    about.has("period") || !(about.has("seed") || about.has("iterations"))
}

pub fn check_algorithm(about: &crate::algorithm::Algorithm) -> Result<()> {
    if !is_predictable(about) {
        refuse!("{} has no next move to work out. Choose another algorithm.", about.name);
    }
    Ok(())
}

impl Quiz {
    pub fn new(run: Run) -> Result<Self> {
        let stops = |ranks, steps| (1..=steps).map(move |step| Stop { ranks, step, before: None });
        let stops = match &run {
            Run::Bag(run) => stops(false, run.steps()).collect(),
            Run::Graph(run) => {
                let ranks =
                    run.groundwork().filter(|work| work.figure(1).is_some()).map_or(0, |work| work.steps());
                stops(true, ranks).chain(stops(false, run.steps())).collect()
            }
            Run::Cube(run) => stops(
                false,
                if run.record.probes().is_empty() {
                    run.record.steps
                } else {
                    run.record.steps.min(MOST_DECISIONS)
                },
            )
            .collect(),
            Run::Balance(run) => varied_decisions(run),
            Run::Search(_) => Vec::new(),
        };
        if stops.is_empty() {
            refuse!("{} makes no decision on this problem.", run.about().name);
        }
        Ok(Self { run, stops })
    }

    fn ask(&self, at: usize) -> Result<(Question, Judge<'_>)> {
        let asked = self.stops.get(at).and_then(|&Stop { ranks, step, .. }| match &self.run {
            Run::Bag(run) => Some(machines::of_bag(run, run.heuristic?, step)),
            Run::Graph(run) if ranks => machines::of_rank(run, run.groundwork()?, step),
            Run::Graph(run) => Some(machines::of_graph(run, run.scheduler.as_deref()?, step)),
            Run::Cube(run) => cube::of_cube(run, step),
            Run::Balance(run) => queues::of_decision(run, step),
            Run::Search(_) => None,
        });
        asked.ok_or_else(|| Error::new("There is no such question."))
    }

    pub fn question(&self, at: usize) -> Result<Question> {
        Ok(self.ask(at)?.0)
    }

    /// The error is that the answer cannot be read.
    pub fn judge(&self, at: usize, answer: &[String]) -> Result<Judgement> {
        let (question, judge) = self.ask(at)?;
        if let Some((field, _)) = question
            .fields
            .iter()
            .zip(0..)
            .find(|&(_, at)| answer.get(at).is_none_or(|text: &String| text.trim().is_empty()))
        {
            refuse!(
                "{}",
                if field.options.is_empty() {
                    "Type a number first.".into()
                } else {
                    format!("Pick a {} first.", field.label.to_lowercase())
                }
            );
        }
        judge(answer)
    }
}

/// Early decisions, passing over any that would have the same answer as the one before.
fn varied_decisions(run: &crate::balance::run::Run) -> Vec<Stop> {
    let mut all: Vec<_> =
        (1..=run.record.course.decisions.min(80)).map(|step| (step, run.at_decision(step))).collect();
    all.dedup_by_key(|(_, moment)| {
        let story = moment.story.as_ref()?;
        let marked = story
            .explanation
            .table
            .rows
            .iter()
            .filter(|row| row.cells.iter().any(|cell| story.question.1.contains(&cell.mark)));
        Some((story.question.0, marked.map(|row| row.heading.text.clone()).collect::<Vec<_>>()))
    });
    let stop = |(step, moment): (usize, crate::balance::replay::Moment)| Stop {
        ranks: false,
        step,
        before: (moment.world.now > 0.0).then(|| moment.world.now.next_down()),
    };
    all.into_iter().take(MOST_DECISIONS).map(stop).collect()
}
