//! EASY backfilling (Lifka 1995, as Mu'alem and Feitelson 2001 state it): a job may jump the queue if it does not
//! delay the first job.

use std::collections::VecDeque;

use super::quick_easy::QuickEasy;
use super::{ARRIVAL_ORDER, CAN, Engine, Order, Preemption, Reserves, Rule, Scheduler, telling};
use crate::base::explanation::{Explanation, Figure, Heading, Mark, plain, say, strong};
use crate::base::message::counted;
use crate::base::time::Ticks;
use crate::lab::algorithm::Algorithm;
use crate::labs::batch::cluster::Cluster;
use crate::labs::batch::moment::Moment;
use crate::labs::batch::problem::{BatchProblem, ESTIMATING};

/// The plain rule walks the whole queue at every instant, so a problem with more jobs gets the quick one.
const MOST_FOR_PLAIN_RULE: usize = 100;

/// The rule runs this whenever a job ends or arrives. The queue is in order of arrival.
pub fn jobs_to_start(problem: &BatchProblem, cluster: &Cluster, queue: &[usize]) -> Vec<usize> {
    let now = cluster.now;
    let mut idle = cluster.idle;
    let mut expected_ends = cluster.expected.clone();
    let mut waiting = queue.iter().map(|&index| (index, problem.jobs[index])).peekable();
    let mut starting = Vec::new();

    // Jobs start in order for as long as the first one fits.
    while let Some((index, job)) = waiting.next_if(|(_, job)| job.size <= idle) {
        idle -= job.size;
        *expected_ends.entry(now + job.estimate).or_default() += job.size;
        starting.push(index);
    }

    // The first job that does not fit gets a reservation.
    let Some((_, first)) = waiting.next() else { return starting };
    let Shadow { time: shadow_time, mut extra } = shadow(first.size, now, idle, expected_ends.into_iter());

    // A later job is backfilled if it fits now, and cannot delay that reservation.
    for (index, job) in waiting {
        let ends_in_time = now + job.estimate <= shadow_time;
        if job.size <= idle && (ends_in_time || job.size <= extra) {
            idle -= job.size;
            if !ends_in_time {
                extra -= job.size;
            }
            starting.push(index);
        }
    }
    starting
}

/// This is the first job's reservation, in the paper's terms.
pub struct Shadow {
    /// The shadow time is the first expected end at which enough processors will be idle for the job.
    pub time: Ticks,
    /// The extra processors are those that will be idle then, and that the job does not need.
    pub extra: u32,
}

/// `expected_ends` gives each time once, in order, with the number of processors that should come back then.
pub fn shadow(need: u32, now: Ticks, idle: u32, expected_ends: impl Iterator<Item = (Ticks, u32)>) -> Shadow {
    let mut time = now;
    let mut free = idle;
    for (end, count) in expected_ends {
        if free >= need {
            break;
        }
        time = end;
        free += count;
    }
    Shadow { time, extra: free - need }
}

pub static RULE: Rule = Rule {
    about: Algorithm {
        id: "easy",
        name: "EASY",
        family: "Backfilling",
        idea: "A job may jump the queue if it does not delay the first in line.",
        source: "Lifka 1995, as Mu’alem and Feitelson 2001 state it.",
        addition: false,
        can: CAN,
        complexity: "O(jobs × (jobs running at once + sizes in the queue))",
        pseudocode: &[
            "whenever a job ends or arrives, start the first job in the queue while it fits",
            "reserve the first job’s earliest start, going by the running jobs’ estimates",
            "start each later job that fits, if",
            "  its estimate ends by that start,",
            "  or it takes only processors that the first job will leave spare",
        ],
        ties: ARRIVAL_ORDER,
        parameters: ESTIMATING,
    },
    engine: Engine::Whole(scheduler),
    order: Order::Joining,
    preemption: Preemption::Never,
    reserves: Reserves::Head,
    explain,
};

pub fn scheduler(problem: &BatchProblem, _: &Cluster) -> Box<dyn Scheduler> {
    if problem.jobs.len() <= MOST_FOR_PLAIN_RULE {
        Box::<Easy>::default()
    } else {
        Box::<QuickEasy>::default()
    }
}

/// It hands over the jobs of [`jobs_to_start`] one at a time, since each start is a step.
#[derive(Default)]
pub struct Easy {
    queue: Vec<usize>,
    starting: VecDeque<usize>,
}

impl Scheduler for Easy {
    fn arrive(&mut self, _: &BatchProblem, job: usize, _: usize) {
        self.queue.push(job);
    }

    fn next(&mut self, problem: &BatchProblem, cluster: &Cluster) -> Option<usize> {
        if self.starting.is_empty() {
            self.starting = jobs_to_start(problem, cluster, &self.queue).into();
        }
        let job = self.starting.pop_front()?;
        self.queue.retain(|&other| other != job);
        Some(job)
    }
}

fn explain(moment: &Moment) -> Explanation {
    let problem = moment.problem;
    let head = moment.queue[0];
    if head == moment.job {
        return telling::explained(moment, 0, telling::in_turn(moment), telling::queue(moment));
    }
    let Shadow { time, extra } = moment.shadow();
    let name = moment.name(moment.job);
    let end = moment.now + moment.own().estimate;
    let (line, sentence) = if end <= time {
        let template =
            "{} jumps the queue. It should end at time {}, and {} is not expected to start before time {}.";
        (3, say(template, [name, moment.time(end), moment.name(head), moment.time(time)]))
    } else {
        let template = "{} jumps the queue. It needs {}, and {} will leave {} when it starts at time {}.";
        let needs = strong(counted(moment.own().size as usize, "processor"));
        let spare = strong(counted(extra as usize, "spare processor"));
        (4, say(template, [name, needs, moment.name(head), spare, moment.time(time)]))
    };
    let columns = [
        Heading::defined(
            "Would end",
            "If the job started now, its estimate would run out at this time. A job that does not fit cannot start now.",
        ),
        Heading::new("Can it start?"),
    ];
    let table = telling::table(moment, columns, |job, verdict| {
        let fits = problem.jobs[job].size <= moment.idle;
        let end =
            if fits { problem.scale.show(moment.now + problem.jobs[job].estimate) } else { "–".into() };
        let delays = || Figure::new(format!("No, it would delay {}", problem.name(head))).marked(Mark::Out);
        [Figure::new(end), verdict.unwrap_or_else(delays)]
    });
    let mut explanation = telling::explained(moment, line, sentence, table);
    let need = plain(counted(problem.jobs[head].size as usize, "processor"));
    let size = problem.jobs[head].size;
    let idle_then = plain(counted((size + extra) as usize, "processor"));
    let spare = plain(format!("{} − {size} = {extra}", size + extra));
    let remark = say(
        "{} is first in the queue, but it needs {}, and only {}. Its start is reserved for time {}, when {} should be idle. That leaves {} spare.",
        [
            moment.name(head),
            need,
            plain(telling::are_idle(moment.idle)),
            plain(problem.scale.show(time)),
            idle_then,
            spare,
        ],
    );
    explanation.remarks.insert(0, remark);
    explanation
}
