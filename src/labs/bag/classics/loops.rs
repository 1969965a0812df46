//! For OpenMP's schedules: a loop's passes are cut into blocks, and each block goes whole to one machine.

use super::{CLASSIC, Step};
use crate::base::explanation::{Mark, Sentence, plain, say};
use crate::base::limits;
use crate::base::message::counted;
use crate::base::parameter::{Parameter, Settings};
use crate::base::slot::Slot;
use crate::base::time::Ticks;
use crate::lab::algorithm::{Abilities, Needs, Sweep};
use crate::machines::problem::Problem;
use crate::machines::reasoned::Reasoned;
use crate::machines::state::State;

pub const FAMILY: &str = "Loops, as in OpenMP";
pub const OPENMP: &str = "OpenMP 5, worksharing loops";
pub const CHUNK: Parameter = Parameter::whole("chunk", "Chunk", "1", 1, limits::TASKS);
pub const OVERHEAD: Parameter = Parameter::number("overhead", "Overhead", "0");
pub const CAN: Abilities = Abilities {
    needs: Needs::Freedom,
    sweep: Some(&Sweep {
        label: "Sweep the chunk",
        parameter: CHUNK.name,
        values: "1, 2, 3, 4, 6, 8, 12, 16",
        among: &["static", "dynamic", "guided"],
    }),
    ..CLASSIC
};

/// The problem's ticks must be able to count it.
pub fn overhead(problem: &Problem, settings: &Settings) -> Ticks {
    settings.number(OVERHEAD.name).and_then(|time| problem.scale.ticks(time).ok()).unwrap_or(0)
}

/// Blocks of one size, and a last one with what is left.
pub fn chunks(tasks: usize, chunk: usize) -> Vec<usize> {
    (0..tasks).step_by(chunk).map(|first| chunk.min(tasks - first)).collect()
}

pub fn first_free(state: &State, _block: usize) -> usize {
    (0..state.free.len()).min_by_key(|&machine| state.free[machine]).unwrap_or(0)
}

/// `place` is given the block's number.
pub fn dealt(
    problem: &Problem,
    settings: &Settings,
    blocks: &[usize],
    place: fn(&State, usize) -> usize,
) -> Vec<Slot> {
    let (mut state, mut slots, overhead) =
        (State::after(problem, &[]), Vec::with_capacity(problem.tasks()), overhead(problem, settings));
    for (block, &size) in blocks.iter().enumerate() {
        let machine = place(&state, block);
        state.free[machine] += overhead;
        for task in state.step..state.step + size {
            let slot = state.slot(problem, task, machine);
            state.record(problem, &slot);
            slots.push(slot);
        }
    }
    slots
}

/// `opening` tells of a block's first task, given the block's number and size.
pub fn explain(
    step: &Step,
    blocks: &[usize],
    is_by_freedom: bool,
    opening: impl Fn(usize, usize) -> Sentence,
) -> Reasoned {
    let (slot, mut block, mut before) = (step.slot(), 0, step.state.step);
    while before >= blocks[block] {
        (before, block) = (before - blocks[block], block + 1);
    }
    if before > 0 {
        let phrases = [
            step.task(slot),
            plain(before + 1),
            plain(counted(blocks[block], "task")),
            step.machine(slot),
            step.time(slot.end),
        ];
        return step.by_count(
            2,
            say("{} is number {} in a block of {}, so it stays on {}, and ends at {}.", phrases),
        );
    }
    let (mut reasoned, cost) =
        (step.by_count(1, opening(block, blocks[block])), overhead(step.problem, step.settings));
    reasoned
        .explanation
        .remarks
        .extend((cost > 0).then(|| say("Fetching the block takes {} first.", [step.time(cost)])));
    if is_by_freedom {
        for row in &mut reasoned.explanation.table.rows {
            row.cells[0].mark = std::mem::replace(&mut row.cells[1].mark, Mark::Plain);
        }
    }
    for ghost in &mut reasoned.ghosts {
        (ghost.start, ghost.end) = (ghost.start + cost, ghost.end + cost);
        reasoned.as_good.extend(
            (is_by_freedom && step.state.free[ghost.machine] == step.state.free[slot.machine])
                .then_some(ghost.machine),
        );
    }
    reasoned.explanation.ties.extend(
        (!reasoned.as_good.is_empty())
            .then(|| say("Others are free as soon, but {} comes first in the table.", [step.machine(slot)])),
    );
    reasoned
}
