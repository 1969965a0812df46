//! Why a slot starts when it does. Slots go by their indices in the run, and a cause was always decided earlier.

use super::run::GraphRun;
use crate::base::explanation::{Sentence, plain, say, strong};
use crate::base::time::Ticks;

#[derive(Clone, Copy)]
pub struct Delivery {
    pub from: usize,
    pub at: Ticks,
}

/// For each parent, the copy whose data came first.
pub fn deliveries(run: &GraphRun, index: usize) -> impl Iterator<Item = Delivery> {
    let slot = run.slots[index];
    run.problem.dag.parents(slot.task).iter().filter_map(move |parent| {
        let sources = run.slots_of[parent.task].iter().filter(|&&from| from < index);
        let arrival = |from: usize| {
            run.slots[from].end + run.problem.transfer(parent.edge, run.slots[from].machine, slot.machine)
        };
        sources.map(|&from| Delivery { from, at: arrival(from) }).min_by_key(|delivery| delivery.at)
    })
}

/// Counts the parents whose data comes from another machine.
pub fn transfers(run: &GraphRun, index: usize) -> usize {
    let machine = run.slots[index].machine;
    deliveries(run, index).filter(|delivery| run.slots[delivery.from].machine != machine).count()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    /// It waited for this parent's data.
    Data(usize),
    /// It waited for this slot to leave its machine.
    Machine(usize),
}

impl Cause {
    pub fn slot(self) -> usize {
        let (Self::Data(index) | Self::Machine(index)) = self;
        index
    }
}

/// The causes, from the slot's own back to the start of the schedule.
pub fn chain(run: &GraphRun, index: usize) -> Vec<Cause> {
    let mut by_end: Vec<_> =
        run.slots[..index].iter().zip(0..).map(|(slot, index)| (slot.machine, slot.end, index)).collect();
    by_end.sort_unstable();
    let cause = |index: usize| {
        let slot = run.slots[index];
        let data = deliveries(run, index)
            .find(|delivery| delivery.at == slot.start)
            .map(|delivery| Cause::Data(delivery.from));
        let before = by_end[..by_end.partition_point(|&key| key < (slot.machine, slot.start, index))].last();
        data.or(before
            .filter(|key| (key.0, key.1) == (slot.machine, slot.start))
            .map(|key| Cause::Machine(key.2)))
    };
    std::iter::successors(cause(index), |before| cause(before.slot())).collect()
}

/// "T9", or "the copy of T9 on P2".
pub fn called(run: &GraphRun, index: usize) -> String {
    let slot = run.slots[index];
    let name = run.problem.name(slot.task);
    match run.is_copy(index) {
        true => format!("the copy of {name} on {}", run.problem.machine_name(slot.machine)),
        false => name.into(),
    }
}

const MOST_TOLD: usize = 3;

/// Lists the parent whose data the sentence names, then that task's own, and so on.
pub fn named_ancestors(run: &GraphRun, chain: &[Cause]) -> Vec<usize> {
    let senders = chain.iter().take(MOST_TOLD).take_while(|cause| matches!(cause, Cause::Data(_)));
    senders.map(|cause| run.slots[cause.slot()].task).collect()
}

pub fn tell(run: &GraphRun, index: usize, chain: &[Cause]) -> Sentence {
    let problem = &run.problem;
    let slot = run.slots[index];
    let mut sentence =
        say("{} starts at {}", [strong(problem.name(slot.task)), strong(problem.show(slot.start))]);
    for (&cause, told) in chain.iter().take(MOST_TOLD).zip(0..) {
        let before = run.slots[cause.slot()];
        let name = strong(called(run, cause.slot()));
        let machine = plain(problem.machine_name(before.machine));
        let lead = plain(if told == 0 { ", having waited for" } else { ", which waited for" });
        let clause = match cause {
            Cause::Data(_) => say("{} the data of {}", [lead, name]),
            Cause::Machine(index) if run.is_copy(index) => say("{} {} to end", [lead, name]),
            Cause::Machine(_) => say("{} {} to leave {}", [lead, name, machine]),
        };
        sentence.0.extend(clause.0);
    }
    sentence.0.push(plain(match chain.len() {
        0 if slot.start == problem.table.ready[slot.machine] => ", as soon as its machine is ready.".into(),
        0 => ", though neither its machine nor its data held it up until then.".into(),
        1..=MOST_TOLD => ".".into(),
        count => format!(", and so on for {} more.", count - MOST_TOLD),
    }));
    sentence
}
