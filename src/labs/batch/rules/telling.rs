//! The words and tables that the rules' explanations share.

use crate::base::explanation::{
    Candidate, Candidates, Explanation, Figure, Heading, Mark, Phrase, Sentence, listed, plain, say,
};
use crate::base::message::counted;
use crate::labs::batch::moment::Moment;

/// Of the queue's jobs, beside the one that starts.
const SHOWN: usize = 5;

pub fn room(size: u32, idle: u32) -> Phrase {
    let verb = if idle == 1 { "is" } else { "are" };
    plain(format!("it needs {}, and {idle} {verb} idle", counted(size as usize, "processor")))
}

/// For the head of the queue.
pub fn in_turn(moment: &Moment) -> Sentence {
    let (name, now, room) =
        (moment.name(moment.job), moment.time(moment.now), room(moment.own().size, moment.idle));
    let ended: Vec<_> = moment.just_ended().map(|job| moment.problem.name(job)).collect();
    if moment.own().release == moment.now {
        say("{} arrives at {} and starts at once: {}.", [name, now, room])
    } else if ended.is_empty() {
        say("{} is now first in the queue, and starts at {}: {}.", [name, now, room])
    } else {
        let ends = format!("{} {}", listed(&ended), if ended.len() == 1 { "ends" } else { "end" });
        say("{} is first in the queue, and starts at {}, when {}: {}.", [name, now, plain(ends), room])
    }
}

/// The front of the queue, and the job that starts. `cells` is given a verdict, except for a job that was
/// passed over although it fits.
pub fn table<const N: usize>(
    moment: &Moment,
    columns: [Heading; N],
    cells: impl Fn(usize, Option<Figure>) -> [Figure; N],
) -> Candidates {
    let (problem, waiting) = (moment.problem, moment.queue.len());
    let own = moment.queue.iter().position(|&job| job == moment.job).unwrap_or(0);
    let row = |at: usize| {
        let job = moment.queue[at];
        let (size, estimate) = (problem.jobs[job].size, problem.jobs[job].estimate);
        let verdict = match at.cmp(&own) {
            std::cmp::Ordering::Equal => Some(Figure::new("starts").marked(Mark::Winner)),
            std::cmp::Ordering::Greater => Some(Figure::new("its turn is later")),
            _ => (size > moment.idle).then(|| Figure::new("too few idle").marked(Mark::Out)),
        };
        let asked = [size.to_string(), problem.scale.show(estimate)].map(Figure::new);
        Candidate {
            heading: Heading::of_task(problem.name(job), job),
            cells: asked.into_iter().chain(cells(job, verdict)).collect(),
        }
    };
    let rows: Vec<_> = (0..waiting.min(SHOWN)).chain((own >= SHOWN).then_some(own)).map(row).collect();
    let part =
        if rows.len() < waiting { format!(" ({} of its {waiting} jobs)", rows.len()) } else { String::new() };
    let asked = [Heading::defined("Size", "How many processors it needs."), Heading::new("Estimate")];
    Candidates {
        caption: format!(
            "The queue at {}{part}, with {} of {} idle",
            problem.scale.show(moment.now),
            moment.idle,
            counted(problem.processors as usize, "processor")
        ),
        corner: "Job",
        columns: asked.into_iter().chain(columns).collect(),
        rows,
    }
}

/// Where nothing is passed over.
pub fn queue(moment: &Moment) -> Candidates {
    table(moment, ["Arrived", "Can it start?"].map(Heading::new), |job, verdict| {
        let arrived = Figure::new(moment.problem.scale.show(moment.problem.jobs[job].release));
        [arrived, verdict.unwrap_or_else(|| Figure::new("passed over"))]
    })
}

pub fn explained(moment: &Moment, line: usize, sentence: Sentence, table: Candidates) -> Explanation {
    let (own, mut explanation) = (moment.own(), Explanation::new(line, sentence, table));
    explanation.remarks.extend(own.is_killed().then(|| {
        let times = [own.time, own.estimate, moment.now + own.estimate].map(|time| moment.time(time));
        let [time, estimate, end] = times;
        say(
            "{} takes {} but asked for only {}, so it will be killed at {}.",
            [moment.name(moment.job), time, estimate, end],
        )
    }));
    explanation
}
