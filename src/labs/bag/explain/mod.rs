//! What the heuristics' explanations share. A step is either a choice of machine for a given task,
//! or a choice among all the waiting tasks.

mod machine_choice;
mod task_choice;

pub use machine_choice::{MachineChoice, Measure};
pub use task_choice::TaskChoice;

use crate::base::explanation::{
    Explanation, Figure, MOST_ROWS, Mark, Phrase, Sentence, listed, plain, say, strong,
};
use crate::base::parameter::Settings;
use crate::base::slot::Slot;
use crate::base::time::Ticks;
use crate::machines::problem::{TableProblem, possible};
use crate::machines::reasoned::Reasoned;
use crate::machines::state::{State, usable};

/// The moment just before a step.
pub struct Moment<'a> {
    pub problem: &'a TableProblem,
    pub settings: &'a Settings,
    /// See [`super::run::Record::tried`].
    pub tried: &'a [Ticks],
    pub state: State,
    /// A student’s task, which wins any tie with other tasks.
    pub favoured: Option<usize>,
}

impl Moment<'_> {
    /// The user may have placed tasks out of turn, and those are skipped.
    pub fn next_in_table(&self) -> usize {
        self.state.waiting().next().unwrap_or(0)
    }

    pub fn task(&self, slot: Slot) -> Phrase {
        strong(self.problem.task_name(slot.task))
    }

    pub fn machine(&self, slot: Slot) -> Phrase {
        strong(self.problem.machine_name(slot.machine))
    }

    pub fn time(&self, ticks: Ticks) -> Phrase {
        strong(self.problem.scale.show(ticks))
    }

    /// "6 + 14": when the machine is free, plus the run time.
    pub fn sum(&self, slot: Slot) -> Phrase {
        let scale = self.problem.scale;
        plain(format!("{} + {}", scale.show(slot.start), scale.show(slot.end - slot.start)))
    }

    fn figure(&self, ticks: Ticks) -> Figure {
        if possible(ticks) {
            Figure::new(self.problem.scale.show(ticks))
        } else {
            Figure::new("–").marked(Mark::Out)
        }
    }

    fn finish_figure(&self, task: usize, machine: usize) -> Figure {
        let slot = self.state.slot(self.problem, task, machine);
        Figure { working: possible(slot.end).then(|| self.sum(slot).text), ..self.figure(slot.end) }
    }

    /// What the task's files mean for its start.
    fn about_files(&self, slot: Slot) -> Option<Sentence> {
        let grid = &self.problem.grid;
        let links = self.state.links.as_ref()?;
        let cluster = grid.cluster_of[slot.machine];
        let names = |files: Vec<usize>| {
            let names: Vec<_> =
                files.iter().map(|&file| self.problem.document.grid.files[file].name.as_str()).collect();
            (!names.is_empty()).then(|| plain(listed(&names)))
        };
        let place = plain(&grid.names[cluster]);
        let at = plain(self.problem.scale.show(grid.inputs_in(links, slot.task, cluster)));
        match names(grid.fetches(links, slot.task, cluster).filter_map(|fetch| fetch.file).collect()) {
            Some(files) => Some(say(
                "It must first fetch its input ({}) over the link of cluster {}, which takes until time {}.",
                [files, place, at],
            )),
            None => Some(say(
                "It needs no new copy of its input ({}), which cluster {} holds from time {}.",
                [names(grid.inputs[slot.task].clone())?, place, at],
            )),
        }
    }

    fn conclude(&self, slot: Slot, mut explanation: Explanation) -> Reasoned {
        explanation.remarks.extend(self.about_files(slot));
        let others = usable(self.problem, slot.task).filter(|&machine| machine != slot.machine);
        let ghosts = others.map(|machine| self.state.slot(self.problem, slot.task, machine)).collect();
        Reasoned::new(slot, ghosts, explanation)
    }
}
