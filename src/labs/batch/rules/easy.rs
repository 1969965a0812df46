//! EASY backfilling (Lifka 1995): a job may jump the queue if it does not delay the head.

use super::indexed_queue::IndexedQueue;
use super::{ARRIVAL_ORDER, CAN, Reserves, Rule, Scheduler, telling};
use crate::base::explanation::{Explanation, Figure, Heading, Mark, plain, say, strong};
use crate::base::message::counted;
use crate::base::time::Ticks;
use crate::lab::algorithm::Algorithm;
use crate::labs::batch::cluster::Cluster;
use crate::labs::batch::moment::Moment;
use crate::labs::batch::problem::{ESTIMATING, Problem};

/// The head's reservation.
pub struct Shadow {
    /// The first expected end at which enough processors will be free for it.
    pub time: Ticks,
    /// Those free then beyond its need.
    pub extra: u32,
}

/// `expected` gives each time once, in order, with the processors expected back then.
pub fn shadow(need: u32, now: Ticks, idle: u32, expected: impl Iterator<Item = (Ticks, u32)>) -> Shadow {
    let (mut time, mut free) = (now, idle);
    for (end, count) in expected {
        if free >= need {
            break;
        }
        (time, free) = (end, free + count);
    }
    Shadow { time, extra: free - need }
}

#[derive(Default)]
struct Easy {
    queue: IndexedQueue,
}

impl Scheduler for Easy {
    fn arrive(&mut self, problem: &Problem, _: usize, place: usize) {
        self.queue.push(problem, place);
    }

    /// The shadow is worked out afresh for each start. That gives the same time, and the extra that is left.
    fn next(&mut self, problem: &Problem, cluster: &Cluster) -> Option<usize> {
        let head = self.queue.head()?;
        let (need, idle) = (problem.jobs[problem.arrivals[head]].size, cluster.idle);
        if need <= idle {
            return Some(self.queue.remove(problem, head));
        }
        if self.queue.narrowest()? > idle {
            return None;
        }
        let Shadow { time, extra } =
            shadow(need, cluster.now, idle, cluster.expected.iter().map(|(&end, &count)| (end, count)));
        let longest = |size| if size <= extra { Ticks::MAX - 1 } else { time - cluster.now };
        let jumper = self.queue.first_within(idle, longest)?;
        Some(self.queue.remove(problem, jumper))
    }

    fn effort(&self, cluster: &Cluster) -> usize {
        cluster.running() + self.queue.sizes()
    }
}

fn explain(moment: &Moment) -> Explanation {
    let (head, own) = (moment.queue[0], moment.own());
    if head == moment.job {
        return telling::explained(moment, 0, telling::in_turn(moment), telling::queue(moment));
    }
    let Shadow { time, extra } = moment.shadow();
    let (name, first, end) = (moment.name(moment.job), moment.name(head), moment.now + own.estimate);
    let (line, sentence) = if end <= time {
        let template = "{} jumps the queue: it should end at {}, and {} is not expected to start before {}.";
        (3, say(template, [name, moment.time(end), first, moment.time(time)]))
    } else {
        let template = "{} jumps the queue: it needs {}, and {} will leave {} spare when it starts at {}.";
        let needs = strong(counted(own.size as usize, "processor"));
        (4, say(template, [name, needs, first, strong(extra), moment.time(time)]))
    };
    let columns = [Heading::defined("Would end", "Now, plus its estimate."), Heading::new("Can it start?")];
    let table = telling::table(moment, columns, |job, verdict| {
        let end = moment.now + moment.problem.jobs[job].estimate;
        let delays =
            || Figure::new(format!("it would delay {}", moment.problem.name(head))).marked(Mark::Out);
        [Figure::new(moment.problem.scale.show(end)), verdict.unwrap_or_else(delays)]
    });
    let mut explanation = telling::explained(moment, line, sentence, table);
    let need = plain(counted(moment.problem.jobs[head].size as usize, "processor"));
    let remark = say(
        "{} is first in the queue, but needs {}, with only {} idle.",
        [moment.name(head), need, plain(moment.idle)],
    );
    explanation.remarks.insert(0, remark);
    explanation
}

pub static RULE: Rule = Rule {
    about: Algorithm {
        id: "easy",
        name: "EASY",
        family: "Backfilling",
        idea: "A job may jump the queue if it does not delay the first in line.",
        source: "Lifka 1995, as Mu’alem and Feitelson 2001 state it",
        addition: false,
        can: CAN,
        complexity: "O(jobs × (jobs running at once + sizes in the queue))",
        pseudocode: &[
            "start the first job while it fits",
            "reserve its earliest start",
            "start each later job that fits, if",
            "  it should end by then",
            "  or it takes only spare processors",
        ],
        ties: ARRIVAL_ORDER,
        parameters: ESTIMATING,
    },
    scheduler: |_, _| Box::<Easy>::default(),
    is_by_estimate: false,
    reserves: Reserves::Head,
    explain,
};
