//! Explains the choice of one task among all that are waiting.

use super::{MOST_ROWS, MachineChoice, Measure, Moment};
use crate::base::explanation::{
    Candidate, Candidates, Explanation, Figure, Heading, Mark, Sentence, listed, plain, say,
};
use crate::base::slot::Slot;
use crate::base::time::Ticks;
use crate::labs::bag::priority::Priority;
use crate::machines::problem::{NEVER, possible};
use crate::machines::reasoned::Reasoned;

/// With more machines than this, the table names each task's best machine instead of listing all.
const MOST_MACHINES: usize = 8;

pub struct TaskChoice<'a> {
    moment: &'a Moment<'a>,
    priority: Priority,
    /// Every waiting task, in table order, after its rank. The least of these pairs wins.
    waiting: Vec<(Ticks, usize)>,
    best_rank: Ticks,
    placement: MachineChoice<'a>,
    pub slot: Slot,
}

impl<'a> TaskChoice<'a> {
    pub fn new(moment: &'a Moment, priority: Priority) -> Self {
        let Moment { problem, state, .. } = moment;
        let rank = |task| priority.rank(problem, state, task);
        let waiting: Vec<_> = state.waiting().map(|task| (rank(task), task)).collect();
        let &(best_rank, task) = waiting
            .iter()
            .min_by_key(|&&(rank, task)| (rank, Some(task) != moment.favoured))
            .expect("a task is waiting before every step");
        let placement = MachineChoice::new(moment, task, Measure::Finish);
        Self { moment, priority, waiting, best_rank, slot: placement.slot, placement }
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// The last task has no rivals, so it gets a sentence of its own, and the line after `line`.
    pub fn because(self, line: usize, sentence: Sentence) -> Reasoned {
        let moment = self.moment;
        let slot = self.slot;
        let (line, sentence) = if self.waiting() == 1 {
            let phrases = [moment.task(slot), moment.machine(slot), moment.sum(slot), moment.time(slot.end)];
            (line + 1, say("Only {} is left, and it finishes soonest on {}: at {} = {}.", phrases))
        } else {
            (line, sentence)
        };
        let ties = self.tie().into_iter().chain(self.placement.tie()).collect();
        let explanation = Explanation { sentence, ties, remarks: vec![], line, table: self.table() };
        Reasoned {
            as_good: self.placement.tied().collect(),
            objection: self.objection(),
            ..moment.conclude(slot, explanation)
        }
    }

    fn objection(&self) -> Option<Sentence> {
        let &(rank, task) = self.waiting.iter().find(|&&(_, task)| Some(task) == self.moment.favoured)?;
        let problem = self.moment.problem;
        let [own, best] = [rank, self.best_rank].map(|rank| {
            plain(if possible(rank.abs()) { problem.scale.show(rank.abs()) } else { "∞".into() })
        });
        let template = match self.priority {
            Priority::SoonestFinish => "{} cannot finish before {}, while {} can finish at {}.",
            Priority::LatestFinish => "{} can finish at {}, while {} cannot finish before {}.",
            _ => "The sufferage of {} is {}, while that of {} is {}.",
        };
        Some(say(
            template,
            [
                crate::base::explanation::strong(problem.task_name(task)),
                own,
                self.moment.task(self.slot),
                best,
            ],
        ))
    }

    fn tie(&self) -> Option<Sentence> {
        let problem = self.moment.problem;
        let tied =
            self.waiting.iter().filter(|&&(rank, task)| rank == self.best_rank && task != self.slot.task);
        let others: Vec<_> = tied.map(|&(_, task)| problem.task_name(task)).collect();
        if others.is_empty() {
            return None;
        }
        let others = plain(listed(&others));
        let winner = plain(problem.task_name(self.slot.task));
        let key = self.best_rank.abs();
        let template = match self.priority {
            Priority::SoonestFinish => "{} could also finish at {}, but {} comes first in the table.",
            Priority::LatestFinish => "{} would also finish at {} at best, but {} comes first in the table.",
            _ if possible(key) => "{} would also have a sufferage of {}, but {} comes first in the table.",
            _ => {
                return Some(say(
                    "{} would have no second choice either, but {} comes first in the table.",
                    [others, winner],
                ));
            }
        };
        Some(say(template, [others, plain(problem.scale.show(key)), winner]))
    }

    /// The machines' or clusters' names, if they are few enough for a column each.
    fn places(&self) -> Option<Vec<&'a str>> {
        let problem = self.moment.problem;
        let names: Vec<_> = match self.priority {
            Priority::WidestClusterGap => problem.grid.names.iter().map(String::as_str).collect(),
            _ => (0..problem.machines()).map(|machine| problem.machine_name(machine)).collect(),
        };
        (names.len() <= MOST_MACHINES).then_some(names)
    }

    fn is_gap(&self) -> bool {
        matches!(self.priority, Priority::WidestGap | Priority::WidestClusterGap)
    }

    fn table(&self) -> Candidates {
        let mut shown = self.waiting.clone();
        let mut caption = "Before this step: when each waiting task would finish".to_string();
        if shown.len() > MOST_ROWS {
            caption = format!("Before this step: the leading {MOST_ROWS} of {} waiting tasks", shown.len());
            shown.select_nth_unstable(MOST_ROWS);
            shown.truncate(MOST_ROWS);
            shown.sort_unstable();
        }
        let mut columns: Vec<_> = match self.places() {
            Some(names) => names,
            None if self.is_gap() => vec!["Best machine", "Finish there", "Next best", "Finish there"],
            None => vec!["Best machine", "Start", "Run time"],
        }
        .into_iter()
        .map(Heading::new)
        .collect();
        columns.push(match self.priority {
            Priority::WidestGap => Heading::defined(
                "Sufferage",
                "How much later the task would finish on its second-best machine.",
            ),
            Priority::WidestClusterGap => Heading::defined(
                "Sufferage",
                "How much later the task would finish in its second-best cluster.",
            ),
            _ => Heading::defined("Earliest finish", "Its least completion time, over all the machines."),
        });
        let rows = shown.into_iter().map(|(rank, task)| self.row(rank, task)).collect();
        Candidates { caption, corner: "Task", columns, rows }
    }

    fn row(&self, rank: Ticks, task: usize) -> Candidate {
        let moment = self.moment;
        let problem = self.moment.problem;
        let (best, second) = self.priority.finishes(problem, &moment.state, task);
        let finish_on = |machine| {
            let figure = moment.finish_figure(task, machine);
            match (moment.state.finish(problem, task, machine).time == best.time, task == self.slot.task) {
                (false, _) => figure,
                (true, false) => figure.marked(Mark::Best),
                (true, true) => {
                    figure.marked(if machine == self.slot.machine { Mark::Winner } else { Mark::Tie })
                }
            }
        };
        let named = |machine| [Figure::new(problem.machine_name(machine)), finish_on(machine)];
        let best_in = |cluster| {
            let machines =
                (0..problem.machines()).filter(|&machine| problem.grid.cluster_of[machine] == cluster);
            finish_on(
                machines.min_by_key(|&machine| moment.state.finish(problem, task, machine)).unwrap_or(0),
            )
        };
        let mut cells: Vec<Figure> = match self.places() {
            Some(names) if self.priority == Priority::WidestClusterGap => {
                (0..names.len()).map(best_in).collect()
            }
            Some(names) => (0..names.len()).map(finish_on).collect(),
            None if self.is_gap() => {
                let next = second
                    .map_or_else(|| [NEVER; 2].map(|t| moment.figure(t)), |second| named(second.machine));
                named(best.machine).into_iter().chain(next).collect()
            }
            _ => {
                let parts =
                    [moment.state.start(problem, task, best.machine), problem.times(task)[best.machine]];
                [Figure::new(problem.machine_name(best.machine))]
                    .into_iter()
                    .chain(parts.map(|t| moment.figure(t)))
                    .collect()
            }
        };
        let key = match (self.is_gap(), second) {
            (true, None) => Figure::new("∞"),
            (true, Some(second)) => {
                let working =
                    format!("{} − {}", problem.scale.show(second.time), problem.scale.show(best.time));
                Figure { working: Some(working), ..moment.figure(rank.abs()) }
            }
            _ => moment.figure(rank.abs()),
        };
        cells.push(key.marked(match rank == self.best_rank {
            true if task == self.slot.task => Mark::Winner,
            true => Mark::Tie,
            false => Mark::Plain,
        }));
        Candidate { heading: Heading { task: Some(task), ..Heading::new(problem.task_name(task)) }, cells }
    }
}
