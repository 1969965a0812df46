//! Which job starts next, and when?

use super::moment::Moment;
use super::rules::Reserves;
use crate::base::decimal;
use crate::base::explanation::{Candidate, Candidates, Figure, Heading, Sentence, plain, say};
use crate::base::message::counted;
use crate::lab::question::{Field, Judge, Judgement, Question, picked};

fn givens(moment: &Moment, left: &[usize]) -> Candidates {
    let (problem, show) = (moment.problem, |ticks| moment.problem.scale.show(ticks));
    let row = |&job: &usize| {
        let own = problem.jobs[job];
        let cells = [own.size.to_string(), show(own.estimate), show(own.release)].map(Figure::new).into();
        Candidate { heading: Heading::of_task(problem.name(job), job), cells }
    };
    Candidates {
        caption: "The jobs that have not started".into(),
        corner: "Job",
        columns: ["Size", "Estimate", "Arrives"].map(Heading::new).into(),
        rows: left.iter().map(row).collect(),
    }
}

/// Why another job is not the one.
fn against(moment: &Moment, job: usize) -> Sentence {
    let (own, place) = (moment.problem.jobs[job], |job| moment.queue.iter().position(|&other| other == job));
    let (name, right, now) = (moment.name(job), moment.name(moment.job), moment.time(moment.now));
    if own.release > moment.now {
        say("{} arrives only at {}, and {} starts at {}.", [name, moment.time(own.release), right, now])
    } else if own.size > moment.idle {
        let needs = plain(counted(own.size as usize, "processor"));
        say(
            "{} needs {}, with only {} idle at {}, when {} starts.",
            [name, needs, plain(moment.idle), now, right],
        )
    } else if place(job) > place(moment.job) {
        say("{} is behind {} in the queue, and {} starts first, at {}.", [name, right.clone(), right, now])
    } else {
        let end = moment.time(moment.now + own.estimate);
        say(
            "{} fits at {}, but might run until {}, into a reservation. So {} goes first.",
            [name, now, end, right],
        )
    }
}

pub fn next_start(moment: Moment<'_>) -> (Question, Judge<'_>) {
    let (problem, run) = (moment.problem, moment.run);
    let left: Vec<_> =
        problem.arrivals.iter().copied().filter(|&job| run.step_of(job) >= moment.step).collect();
    let method = match run.rule.reserves {
        Reserves::None => "Only the first job in the queue can start, and only once it fits.",
        Reserves::Head => {
            "If the first job does not fit, work out when it should. What can run without delaying that?"
        }
        Reserves::All => {
            "Give each job its earliest start, in order of arrival, around those already reserved."
        }
    };
    let question = Question {
        prompt: say("Which job does {} start next, and when?", [plain(run.rule.about.name)]),
        fields: vec![
            Field::among("Job", left.iter().map(|&job| problem.name(job))),
            Field { label: "Start", options: Vec::new() },
        ],
        givens: Some(givens(&moment, &left)),
        hints: vec![
            method.into(),
            format!(
                "Look at time {}, with {} idle.",
                problem.scale.show(moment.now),
                counted(moment.idle as usize, "processor")
            ),
        ],
    };
    let judge = move |answer: &[String]| {
        let job = picked(&answer[0], left.iter().copied(), |&job| problem.name(job).into())?;
        let (typed, now) = (decimal::typed(&answer[1])?, problem.scale.float(moment.now));
        let (is_tie, is_on_time) =
            (run.start_of(job).time.start == moment.now, (typed.to_float() - now).abs() < 0.005);
        Ok(if !is_tie {
            Judgement::wrong(against(&moment, job))
        } else if is_on_time {
            if job == moment.job {
                Judgement::right()
            } else {
                Judgement::tied(problem.name(moment.job).into())
            }
        } else {
            let phrases = [moment.name(job), moment.time(moment.now), plain(typed)];
            Judgement::wrong(say("{} is the right job, but it starts at {}, not {}.", phrases))
        })
    };
    (question, Box::new(judge))
}
