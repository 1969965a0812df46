//! K-percent best, which Braun et al. 2001 mention without stating.
//!
//! Ours: k% of all the machines, rounded up, and 20 by default. With one machine on the shortlist
//! it is MET, and with all of them MCT.

use super::{FIRST_MACHINE, ONE_AT_A_TIME};
use crate::base::explanation::{listed, plain, say};
use crate::base::message::counted;
use crate::base::parameter::{Parameter, Range, Settings};
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::bag::explain::{MachineChoice, Measure, Moment};
use crate::labs::bag::rule::{Effort, Heuristic, Rule, place_on_least};
use crate::machines::problem::TableProblem;
use crate::machines::reasoned::Reasoned;
use crate::machines::state::usable;

fn start(problem: &TableProblem, settings: &Settings) -> Rule {
    let size = shortlist_size(problem, settings);
    let mut by_time = Vec::new();
    Box::new(move |problem, state| {
        let task = state.step;
        by_time.clear();
        by_time.extend(usable(problem, task).map(|machine| (problem.times(task)[machine], machine)));
        if size < by_time.len() {
            by_time.select_nth_unstable(size);
        }
        let shortlist = by_time.iter().take(size).map(|&(_, machine)| machine);
        place_on_least(task, shortlist, |machine| state.finish(problem, task, machine).time)
    })
}

pub fn shortlist_size(problem: &TableProblem, settings: &Settings) -> usize {
    (settings.whole("k") * problem.machines()).div_ceil(100)
}

fn fastest_first(problem: &TableProblem, task: usize) -> Vec<usize> {
    let mut machines: Vec<usize> = usable(problem, task).collect();
    machines.sort_by_key(|&machine| problem.times(task)[machine]);
    machines
}

pub static HEURISTIC: Heuristic = Heuristic {
    about: Algorithm {
        id: "kpb",
        name: "KPB",
        family: ONE_AT_A_TIME,
        idea: "K-percent best is MCT, but each task may use only its fastest machines.",
        source: "Maheswaran et al. 1999",
        addition: true,
        can: Abilities::RULE,
        complexity: "O(tasks × machines × log machines)",
        pseudocode: &[
            "for each task, in table order",
            "  shortlist its fastest k% of the machines, rounding the count up",
            "  put it on the shortlisted machine where it would finish soonest",
        ],
        ties: FIRST_MACHINE,
        parameters: &[Parameter {
            name: "k",
            label: "k, in percent",
            default: "20",
            range: Range::Whole { min: 1, max: 100 },
        }],
    },
    effort: Effort::OneTask,
    start,
    explain,
};

fn explain(moment: &Moment) -> Reasoned {
    let problem = moment.problem;
    let task = moment.next_in_table();
    let machines = fastest_first(problem, task);
    let (shortlist, left_off) =
        machines.split_at(shortlist_size(problem, moment.settings).min(machines.len()));
    let choice = MachineChoice::among(moment, task, Measure::Finish, shortlist.to_vec());
    let slot = choice.slot;
    let name = moment.task(slot);
    let machine = moment.machine(slot);
    let sum = moment.sum(slot);
    let end = moment.time(slot.end);
    let mut reasoned = if shortlist.len() == 1 {
        let template =
            "{} is next. Its shortlist holds only its fastest machine, {}, where it finishes at {} = {}.";
        choice.because(1, say(template, [name, machine, sum, end]))
    } else {
        let template = "{} is next. Among its {} fastest machines, it finishes soonest on {}: at {} = {}.";
        choice.because(2, say(template, [name, plain(shortlist.len()), machine, sum, end]))
    };

    let size = shortlist_size(problem, moment.settings);
    let share = format!("{}% of {}", moment.settings.whole("k"), counted(problem.machines(), "machine"));
    reasoned
        .explanation
        .remarks
        .push(say("The shortlist’s size is {}, rounded up: {}.", [plain(share), plain(size)]));

    let times = problem.times(task);
    let last = shortlist[shortlist.len() - 1];
    let as_fast: Vec<_> = left_off
        .iter()
        .filter(|&&other| times[other] == times[last])
        .map(|&other| problem.machine_name(other))
        .collect();
    // With another tie rule, one of those could have had the last place on the shortlist, and won.
    let end_on = |machine| moment.state.finish(problem, task, machine).time;
    let to_beat = shortlist[..shortlist.len() - 1].iter().map(|&machine| end_on(machine)).min();
    reasoned.as_good.extend(
        left_off
            .iter()
            .filter(|&&other| times[other] == times[last] && to_beat.is_none_or(|end| end_on(other) <= end)),
    );
    if !as_fast.is_empty() {
        let phrases = [plain(listed(&as_fast)), plain(problem.machine_name(last))];
        let template = "It runs as fast on {} as on {}, but the shortlist is filled in table order.";
        reasoned.explanation.ties.insert(0, say(template, phrases));
    }
    reasoned
}
