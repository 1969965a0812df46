//! OpenMP’s static schedule: the blocks are dealt out before the loop begins.

use super::loops::{self, CAN, CHUNK, FAMILY, Handing, Loop, OVERHEAD};
use super::{Classic, Step};
use crate::base::explanation::{plain, say};
use crate::base::message::counted;
use crate::base::parameter::Settings;
use crate::base::parameter::{Parameter, Range};
use crate::lab::algorithm::Algorithm;
use crate::machines::problem::TableProblem;
use crate::machines::reasoned::Reasoned;

const ANY_CHUNK: Parameter = Parameter { default: "", range: Range::Count { blank: "even" }, ..CHUNK };

fn blocks(problem: &TableProblem, settings: &Settings) -> Vec<usize> {
    let tasks = problem.tasks();
    let machines = problem.machines();
    match settings.number(CHUNK.name) {
        Some(chunk) => loops::chunks(tasks, chunk.to_float() as usize),
        None => (0..machines.min(tasks))
            .map(|block| tasks / machines + usize::from(block < tasks % machines))
            .collect(),
    }
}

const LOOP: Loop = Loop { blocks, handing: Handing::Dealt };

pub static CLASSIC: Classic = Classic {
    about: Algorithm {
        id: "static",
        name: "Static",
        family: FAMILY,
        idea: "The tasks are shared out beforehand, so unlike Dynamic it pays no overhead.",
        source: loops::OPENMP,
        addition: true,
        can: CAN,
        complexity: "O(tasks)",
        pseudocode: &[
            "cut the tasks into blocks of the chunk size; if none is set, make one equal block for each machine",
            "give the blocks to the machines in turn",
            "  run the block’s tasks there, in order",
        ],
        ties: "If the tasks do not divide evenly, the first blocks get one task more.",
        parameters: &[ANY_CHUNK, OVERHEAD],
    },
    schedule: |problem, settings| LOOP.schedule(problem, settings),
    explain,
    as_loop: Some(LOOP),
    best_for: None,
};

fn explain(step: &Step) -> Reasoned {
    loops::explain(step, LOOP, |block, size| {
        let phrases = [
            step.task(step.slot()),
            plain(block + 1),
            plain(counted(size, "task")),
            step.machine(step.slot()),
        ];
        say("{} starts block {}, which has {}. It is the turn of {}, however busy that machine is.", phrases)
    })
}
