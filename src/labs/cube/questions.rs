//! Questions on the hypercube.

use std::sync::Arc;

use super::method::{Trail, Verdict};
use super::methods::feasibility;
use super::problem::CubeProblem;
use super::run::CubeRun;
use super::schedule::Piece;
use super::subcube::Notation;
use crate::base::explanation::{Candidate, Candidates, Figure, Heading, plain, say, strong};
use crate::base::message::{Error, Result, counted};
use crate::lab::bound::Model;
use crate::lab::question::{Field, Judge, Judgement, Question, choice, number, picked};

/// A stored attempt holds the text of each choice that was made, so these words must stay as they are.
const RULES: [&str; 4] = [
    "R0, no stair has enough: fail",
    "R1, the first stair has more: use it",
    "R2, a stair fits exactly: fill it",
    "R3, between two stairs: split it",
];

pub fn of_step(run: &CubeRun, step: usize) -> Option<(Question, Judge<'_>)> {
    let problem = &run.problem;
    Some(match &run.record.trail {
        Trail::None => placement(run, step, problem.binary()),
        Trail::Probes(probes) => {
            let probe = probes[step - 1];
            let prompt = say(
                "The next deadline to test is {}. Can every job end by then?",
                [strong(problem.unit.show(probe.deadline))],
            );
            let least = format!(
                "No deadline before time {} can be met. The longest job, or all the work shared out evenly, takes that long.",
                problem.unit.show(problem.simple_bound())
            );
            let hints = vec!["Place the jobs by Zhu’s rules, largest dimension first.".into(), least];
            choice(
                prompt,
                Field::among("Verdict", ["feasible", "infeasible"]),
                vec![usize::from(probe.verdict == Verdict::Infeasible)],
                hints,
            )
        }
        Trail::Deadline { .. } => {
            let moment = run.moment(step, true);
            let job = moment.latest?;
            let explanation = moment.explanation?;
            let phrases = [strong(problem.name(job)), strong(problem.unit.show(problem.jobs[job].time))];
            let left = explanation
                .table
                .rows
                .iter()
                .map(|row| format!("the stair {} has {}", row.heading.text, row.cells[2].value));
            let hints = vec![
                "A stair’s time left is the deadline minus the time at which it is free.".into(),
                format!("These are the times left: {}.", left.collect::<Vec<_>>().join(", ")),
            ];
            // Zhu's rules follow the first line of his pseudocode.
            let has_rules = std::ptr::eq(run.method, &feasibility::METHOD);
            match explanation.line.checked_sub(1).filter(|_| has_rules) {
                Some(right) => choice(
                    say("{} is next, and its run time is {}. Which rule applies?", phrases),
                    Field::among("Rule", RULES),
                    vec![right],
                    hints,
                ),
                None => {
                    let pieces = moment.schedule.pieces.iter().filter(|piece| piece.job == job).count();
                    number(
                        say(
                            "{} is next, and its run time is {}. In how many pieces does it run? Say 0 if it does not fit.",
                            phrases,
                        ),
                        "Pieces",
                        pieces as f64,
                        &[],
                        hints,
                    )
                }
            }
        }
        Trail::Search { .. } => return None,
    })
}

/// The step, had the job stood just before the chosen one in the table. That order only ever breaks ties here.
pub fn favouring(run: &CubeRun, step: usize, job: usize) -> Result<Piece> {
    let taken = run.record.schedule.pieces[step - 1];
    let mut order = (0..run.problem.jobs.len()).collect::<Vec<_>>();
    order[taken.job..=job.max(taken.job)].rotate_right(1);
    let mut document = (*run.problem.document).clone();
    document.jobs = order.iter().map(|&job| document.jobs[job].clone()).collect();
    let solve = run.method.solve.ok_or_else(|| Error::new("A search has no next move."))?;
    let piece = solve(&CubeProblem::new(Arc::new(document))?, &run.settings)?.schedule.pieces[step - 1];
    Ok(Piece { job: order[piece.job], ..piece })
}

fn jobs(problem: &CubeProblem, waiting: &[usize]) -> Candidates {
    let row = |&job: &usize| {
        let own = problem.jobs[job];
        Candidate {
            heading: Heading::of_task(problem.name(job), job),
            cells: [own.dimension.to_string(), problem.unit.show(own.time), problem.unit.show(own.release)]
                .map(Figure::new)
                .into(),
        }
    };
    let columns = ["Dimension", "Time", "Arrives"].map(Heading::new).into();
    Candidates {
        caption: "The waiting jobs".into(),
        corner: "Job",
        columns,
        rows: waiting.iter().map(row).collect(),
    }
}

pub fn placement_question(run: &CubeRun, waiting: &[usize]) -> Question {
    let problem = &run.problem;
    let places = |&job: &usize| {
        problem
            .subcubes(job, run.method.model())
            .into_iter()
            .map(|subcube| problem.binary().subcube(subcube))
            .collect()
    };
    Question {
        prompt: say("Which job does {} place next, and where?", [plain(run.method.about.name)]),
        fields: vec![
            Field::among("Job", waiting.iter().map(|&job| problem.name(job))),
            Field { label: "Subcube", options: waiting.iter().map(places).collect() },
        ],
        givens: None,
        hints: Vec::new(),
    }
}

fn placement(run: &CubeRun, step: usize, notation: Notation) -> (Question, Judge<'_>) {
    let problem = &run.problem;
    let model = run.method.model();
    let earlier = &run.record.schedule.pieces[..step - 1];
    let taken = run.record.schedule.pieces[step - 1];
    let waiting: Vec<_> =
        (0..problem.jobs.len()).filter(|&job| earlier.iter().all(|piece| piece.job != job)).collect();
    let question = Question {
        givens: Some(jobs(problem, &waiting)),
        hints: vec![run.method.about.idea.into(), format!("Look at {}.", problem.name(taken.job))],
        ..placement_question(run, &waiting)
    };
    let judge = move |answer: &[String]| {
        let job = picked(&answer[0], waiting.iter().copied(), |&job| problem.name(job).into())?;
        let subcube = picked(&answer[1], problem.subcubes(job, model).into_iter(), |&subcube| {
            notation.subcube(subcube)
        })?;
        let piece = favouring(run, step, job)?;
        let show = |ticks| plain(problem.unit.show(ticks));
        let needs = |job: usize| match problem.jobs[job] {
            own if model == Model::Arriving => {
                plain(format!("arrives at time {}", problem.unit.show(own.release)))
            }
            own => plain(format!(
                "needs {} for a time of {}",
                counted(own.size() as usize, "processor"),
                problem.unit.show(own.time)
            )),
        };
        let in_the_way = earlier.iter().filter(|other| {
            other.subcube.meets(subcube) && other.end > piece.start && other.start < piece.end
        });
        let [name, there, here] =
            [problem.name(job).into(), notation.subcube(subcube), notation.subcube(piece.subcube)]
                .map(strong);
        let is_faulty = problem.fault_in(subcube).is_some();
        Ok(match in_the_way.map(|other| other.end).max() {
            _ if piece.job != job => Judgement::wrong(say(
                "{} {}, but {} {}, and so comes first.",
                [name, needs(job), strong(problem.name(taken.job)), needs(taken.job)],
            )),
            _ if (job, subcube) == (taken.job, taken.subcube) => Judgement::right(),
            _ if is_faulty => {
                Judgement::wrong(say("{} is the right job, but {} holds a faulty processor.", [name, there]))
            }
            Some(until) => Judgement::wrong(say(
                "{} is the right job, but {} is busy until time {}. The subcube {} is free at time {}.",
                [name, there, show(until), here, show(piece.start)],
            )),
            None if model == Model::Arriving && subcube != piece.subcube => Judgement::wrong(say(
                "{} is the right job, and {} is free. But the first free subcube that {} tries is {}.",
                [name, there, plain(run.method.about.name), here],
            )),
            None => {
                Judgement::tied(format!("{} on {}", problem.name(taken.job), notation.subcube(taken.subcube)))
            }
        })
    };
    (question, Box::new(judge))
}
