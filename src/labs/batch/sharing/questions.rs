//! Which job gets a processor next, and when?

use super::explaining::merit;
use crate::base::decimal;
use crate::base::explanation::{Candidate, Candidates, Figure, Heading, Sentence, plain, say};
use crate::base::time::Ticks;
use crate::lab::question::{Field, Judge, Judgement, Question, picked};
use crate::labs::batch::moment::Moment;
use crate::labs::batch::questions::judge_time;
use crate::labs::batch::rules::{Order, Preemption};
use crate::labs::batch::run::BatchRun;

pub fn start_question(run: &BatchRun, jobs: &[usize]) -> Question {
    let template = match run.rule.preemption {
        Preemption::Never => "Which job does {} start next, and when?",
        Preemption::ForBetterJob => "Which job does {} start or resume next, and when?",
        Preemption::AtEndOfSlice => {
            "Which job does {} start or resume next, and when? Do not count a job that only keeps its processor."
        }
    };
    Question {
        prompt: say(template, [plain(run.rule.about.name)]),
        fields: vec![
            Field::among("Job", jobs.iter().map(|&job| run.problem.name(job))),
            Field { label: "Start", options: Vec::new() },
        ],
        givens: None,
        hints: Vec::new(),
    }
}

/// The student knows the schedule up to the time `known`.
fn givens(run: &BatchRun, jobs: &[usize], known: Ticks) -> Candidates {
    let problem = &run.problem;
    let has_priorities = run.rule.order == Order::Priority;
    let row = |&job: &usize| {
        let own = problem.jobs[job];
        let times = [own.release, run.time_left(job, known)].map(|ticks| problem.scale.show(ticks));
        let cells = times.into_iter().chain(has_priorities.then(|| own.priority.to_string()));
        Candidate {
            heading: Heading::of_task(problem.name(job), job),
            cells: cells.map(Figure::new).collect(),
        }
    };
    let columns = ["Arrives", "Time left"].into_iter().chain(has_priorities.then_some("Priority"));
    Candidates {
        caption: format!("The jobs that have not ended by time {}", problem.scale.show(known)),
        corner: "Job",
        columns: columns.map(Heading::new).collect(),
        rows: jobs.iter().map(row).collect(),
    }
}

/// Says why another job is not the one.
fn against(moment: &Moment, job: usize) -> Sentence {
    let name = moment.name(job);
    let release = moment.problem.jobs[job].release;
    let why = if release > moment.now {
        say("{} does not arrive until time {}.", [name, moment.time(release)])
    } else if moment.time_left(job) == 0 {
        say("{} has ended by then.", [name])
    } else if !moment.queue.contains(&job) {
        say("{} is already running then.", [name])
    } else if moment.run.rule.order == Order::Joining {
        say("{} stands behind it in the queue.", [name])
    } else {
        let [own, theirs] = [moment.job, job].map(|job| merit(moment, job));
        if own == theirs {
            say("{} ties with it, but comes later in order of arrival.", [name])
        } else {
            say("It has {}, while {} has {}.", [plain(own), name, plain(theirs)])
        }
    };
    let mut sentence =
        say("{} {} first, at time {}. ", [moment.name(moment.job), moment.verb(), moment.time(moment.now)]);
    sentence.0.extend(why.0);
    sentence
}

pub fn next_start(moment: Moment<'_>) -> (Question, Judge<'_>) {
    let run = moment.run;
    let problem = moment.problem;
    let (made, to_come) = run.record.starts.split_at(moment.step - 1);
    let known = made.last().map_or(0, |start| start.time.start);
    // A running job is offered too, or the choices would tell which jobs will be preempted.
    let may_start = |&job: &usize| match run.rule.preemption {
        Preemption::Never => run.step_of(job) >= moment.step,
        _ => run.time_left(job, known) > 0,
    };
    let jobs: Vec<_> = problem.arrivals.iter().copied().filter(may_start).collect();
    let mut givens = givens(run, &jobs, known);
    if run.rule.preemption == Preemption::Never {
        givens.caption = "The jobs that have not started".into();
    }
    let question = Question {
        givens: Some(givens),
        hints: vec![run.rule.about.idea.into(), format!("Look at time {}.", problem.scale.show(moment.now))],
        ..start_question(run, &jobs)
    };
    let judge = move |answer: &[String]| {
        let job = picked(&answer[0], jobs.iter().copied(), |&job| problem.name(job).into())?;
        let typed = decimal::typed(&answer[1])?;
        let mut starting_now = to_come.iter().take_while(|start| start.time.start == moment.now);
        Ok(match starting_now.any(|start| start.job == job) {
            true => judge_time(&moment, job, typed),
            false => Judgement::wrong(against(&moment, job)),
        })
    };
    (question, Box::new(judge))
}
