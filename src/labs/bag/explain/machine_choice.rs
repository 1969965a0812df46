//! Explains the choice of a machine for a task whose turn it is.

use super::{MOST_ROWS, Moment};
use crate::base::explanation::{
    Candidate, Candidates, Explanation, Heading, Mark, Sentence, listed, plain, say,
};
use crate::base::ordering::OrderBy;
use crate::base::slot::Slot;
use crate::base::time::Ticks;
use crate::machines::reasoned::Reasoned;
use crate::machines::state::usable;

/// Up to as many as Braun's tables have, every machine is listed.
const MOST_MACHINES: usize = 16;

/// What the heuristic wants least of. In the order of the table's columns.
#[derive(Clone, Copy)]
pub enum Measure {
    FreeAt,
    RunTime,
    Finish,
}

impl Measure {
    fn of(self, slot: Slot) -> Ticks {
        match self {
            Self::FreeAt => slot.start,
            Self::RunTime => slot.end - slot.start,
            Self::Finish => slot.end,
        }
    }
}

pub struct MachineChoice<'a> {
    moment: &'a Moment<'a>,
    measure: Measure,
    /// The machines considered, best first.
    ranked: Vec<usize>,
    pub slot: Slot,
}

impl<'a> MachineChoice<'a> {
    pub fn new(moment: &'a Moment, task: usize, measure: Measure) -> Self {
        Self::among(moment, task, measure, usable(moment.problem, task).collect())
    }

    /// `machines` holds at least one, and all of them can run the task.
    pub fn among(moment: &'a Moment, task: usize, measure: Measure, mut machines: Vec<usize>) -> Self {
        let slot_on = |machine| moment.state.slot(moment.problem, task, machine);
        machines.order_by(|&machine| (measure.of(slot_on(machine)), machine));
        Self { moment, measure, slot: slot_on(machines[0]), ranked: machines }
    }

    /// Whether some machine was not considered.
    pub fn is_restricted(&self) -> bool {
        self.ranked.len() < self.moment.problem.machines()
    }

    pub fn because(self, line: usize, sentence: Sentence) -> Reasoned {
        let ties = self.tie().into_iter().collect();
        let explanation = Explanation { sentence, ties, remarks: vec![], line, table: self.table() };
        Reasoned { as_good: self.tied().collect(), ..self.moment.conclude(self.slot, explanation) }
    }

    /// The machines that are as good as the winner.
    pub(super) fn tied(&self) -> impl Iterator<Item = usize> {
        let Moment { problem, state, .. } = self.moment;
        let cost = |machine| self.measure.of(state.slot(problem, self.slot.task, machine));
        self.ranked[1..]
            .iter()
            .copied()
            .take_while(move |&machine| cost(machine) == self.measure.of(self.slot))
    }

    pub(super) fn tie(&self) -> Option<Sentence> {
        let problem = self.moment.problem;
        let others: Vec<_> = self.tied().map(|machine| problem.machine_name(machine)).collect();
        let template = match self.measure {
            Measure::FreeAt => "It could also start on {} at {}, but {} comes first in the table.",
            Measure::RunTime => "On {} it would also take {}, but {} comes first in the table.",
            Measure::Finish => "On {} it would also finish at {}, but {} comes first in the table.",
        };
        let cost = problem.scale.show(self.measure.of(self.slot));
        let winner = problem.machine_name(self.slot.machine);
        (!others.is_empty()).then(|| say(template, [plain(listed(&others)), plain(cost), plain(winner)]))
    }

    fn table(&self) -> Candidates {
        let problem = self.moment.problem;
        let task = self.moment.problem.task_name(self.slot.task);
        let machines = problem.machines();
        let (shown, caption): (Vec<usize>, _) = if machines <= MOST_MACHINES {
            ((0..machines).collect(), format!("Before this step: {task} on each machine"))
        } else {
            let best = self.ranked[..self.ranked.len().min(MOST_ROWS)].to_vec();
            let caption =
                format!("Before this step: {task} on the best {} of {machines} machines", best.len());
            (best, caption)
        };
        let columns = vec![
            match problem.grid.has_transfers {
                true => Heading::defined(
                    "Could start at",
                    "When the machine is free and the task’s files are in.",
                ),
                false => Heading::defined("Free at", "When the machine runs out of work."),
            },
            Heading::defined("Run time", "How long this task takes on the machine."),
            Heading::defined("Would finish at", "Its completion time: its start, plus its run time."),
        ];
        Candidates {
            caption,
            corner: "Machine",
            columns,
            rows: shown.into_iter().map(|m| self.row(m)).collect(),
        }
    }

    fn row(&self, machine: usize) -> Candidate {
        let moment = self.moment;
        let task = self.slot.task;
        let mut cells = vec![
            moment.figure(moment.state.start(moment.problem, task, machine)),
            moment.figure(moment.problem.times(task)[machine]),
            moment.finish_figure(task, machine),
        ];
        if machine == self.slot.machine {
            cells[self.measure as usize].mark = Mark::Winner;
        } else if self.tied().any(|tied| tied == machine) {
            cells[self.measure as usize].mark = Mark::Tie;
        } else if !self.ranked.contains(&machine) {
            cells.iter_mut().for_each(|cell| cell.mark = Mark::Out);
        }
        Candidate { heading: Heading::new(moment.problem.machine_name(machine)), cells }
    }
}
