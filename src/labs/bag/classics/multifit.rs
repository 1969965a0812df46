//! MULTIFIT (Coffman, Garey and Johnson 1978).

use super::ordered::{length, sorted};
use super::{Classic, EQUAL, Step, appended};
use crate::base::explanation::{Heading, Sentence, listed_of, plain, say, strong};
use crate::base::fraction::{self, Fraction};
use crate::base::message::counted;
use crate::base::parameter::Parameter;
use crate::base::parameter::Settings;
use crate::base::slot::Slot;
use crate::base::time::Ticks;
use crate::lab::algorithm::{Abilities, Algorithm, Needs};
use crate::machines::problem::TableProblem;
use crate::machines::reasoned::Reasoned;

const ROUNDS: Parameter = Parameter::whole("rounds", "Rounds", "10", 0, 30);

/// Each task goes to the first machine with room. `None` if one finds none.
fn first_fit(lengths: &[Ticks], machines: usize, capacity: Ticks) -> Option<Vec<usize>> {
    let mut loads = vec![0; machines];
    let pack = |&length: &Ticks| {
        let machine = loads.iter().position(|load| load + length <= capacity)?;
        loads[machine] += length;
        Some(machine)
    };
    lengths.iter().map(pack).collect()
}

/// The binary search, in ticks.
struct Search {
    low: Fraction,
    high: Fraction,
}

impl Search {
    /// The lengths are in falling order.
    fn new(lengths: &[Ticks], machines: usize) -> Self {
        let longest = Fraction::from(i128::from(lengths.first().copied().unwrap_or(0)));
        let share = Fraction::new(lengths.iter().copied().map(i128::from).sum(), machines as i128);
        Self { low: longest.max(share), high: longest.max(share * 2) }
    }

    /// Gives the capacity that it tried, and whether every task fitted.
    fn round(&mut self, lengths: &[Ticks], machines: usize) -> (Fraction, bool) {
        let middle = (self.low + self.high) / 2;
        let fits = first_fit(lengths, machines, middle.to_integer() as Ticks).is_some();
        if fits {
            self.high = middle;
        } else {
            self.low = middle;
        }
        (middle, fits)
    }
}

/// The least that fitted, in ticks.
fn capacity(lengths: &[Ticks], machines: usize, rounds: usize) -> Fraction {
    let mut search = Search::new(lengths, machines);
    for _ in 0..rounds {
        search.round(lengths, machines);
    }
    search.high
}

fn schedule(problem: &TableProblem, settings: &Settings) -> Vec<Slot> {
    let tasks = sorted(problem, |problem, task| length(problem, task).negated());
    let lengths: Vec<_> = tasks.iter().map(|&task| problem.least_time(task)).collect();
    let capacity = capacity(&lengths, problem.machines(), settings.whole(ROUNDS.name)).to_integer() as Ticks;
    // Everything fits in the range's upper end.
    let mut machines = first_fit(&lengths, problem.machines(), capacity).into_iter().flatten();
    appended(problem, tasks, |_, _| machines.next().unwrap_or(0))
}

pub static CLASSIC: Classic = Classic {
    about: Algorithm {
        id: "multifit",
        name: "MULTIFIT",
        family: EQUAL,
        idea: "Each machine is a bin. A binary search finds the least capacity that is enough.",
        source: "Coffman, Garey and Johnson 1978; the guarantee is Yue’s, 1990",
        addition: true,
        can: Abilities {
            needs: Needs::Identical,
            is_predictable: false,
            // What the halving leaves open comes on top.
            guarantee: Some(|_, settings| {
                Fraction::new(13, 11) + Fraction::new(1, 1 << settings.whole(ROUNDS.name))
            }),
            ..Abilities::RULE
        },
        complexity: "O(rounds × tasks × machines)",
        pseudocode: &[
            "low = total length ÷ machines, and high = twice that; neither may be below the longest task",
            "each round, try the capacity halfway: it becomes high if all tasks fit, and otherwise low",
            "to try a capacity, take each task, longest first",
            "  put it on the first machine with room",
        ],
        ties: "The last high is used. Ties go to the first task.",
        parameters: &[ROUNDS],
    },
    schedule,
    explain,
    as_loop: None,
    best_for: None,
};

fn explain(step: &Step) -> Reasoned {
    let problem = step.problem;
    let slot = step.slot();
    let rounds = step.settings.whole(ROUNDS.name);
    let lengths = || step.slots.iter().map(|slot| slot.end - slot.start).collect::<Vec<_>>();
    let capacity = *step.workings.capacity.get_or_init(|| capacity(&lengths(), problem.machines(), rounds));
    // Whole ticks fit under it just as they do under its floor.
    let limit = capacity.to_integer() as Ticks;
    let sentence = say(
        "{} is the longest task left. {} is the first machine with room for it, as {} does not exceed the capacity of {}.",
        [step.task(slot), step.machine(slot), step.sum(slot), step.time(limit)],
    );
    let room = |machine: usize| problem.scale.show(limit - step.state.free[machine]);
    let mut reasoned = step.by_machine(
        3,
        sentence,
        Heading::defined("Room", "The capacity minus the machine’s load."),
        room,
    );
    let in_units = |ticks: Fraction| fraction::show(ticks / i128::from(problem.scale.per_unit()));
    let remarks = &mut reasoned.explanation.remarks;
    if step.state.step == 0 && rounds > 0 {
        remarks.push(first_rounds(&lengths(), problem.machines(), rounds, in_units));
    }
    let rounds = plain(counted(rounds, "round"));
    let found = strong(in_units(capacity));
    let grain = match problem.scale.per_unit() {
        1 => "a whole number".into(),
        _ => format!("a multiple of {}", problem.scale.show(1)),
    };
    remarks.push(match capacity.is_integer() {
        true => say("After {}, the least capacity that fitted was {}.", [rounds, found]),
        false => say(
            "After {}, the least capacity that fitted was {}. Every length is {}, and so is every load. So the same tasks fit if it is rounded down to {}.",
            [rounds, found, plain(grain), plain(problem.scale.show(limit))],
        ),
    });
    reasoned
}

fn first_rounds(
    lengths: &[Ticks],
    machines: usize,
    rounds: usize,
    show: impl Fn(Fraction) -> String,
) -> Sentence {
    let mut search = Search::new(lengths, machines);
    let [low, high] = [search.low, search.high].map(|end| plain(show(end)));
    let round = |_| {
        let (capacity, fits) = search.round(lengths, machines);
        format!("{} ({})", show(capacity), if fits { "enough" } else { "too small" })
    };
    let tried: Vec<_> = (0..rounds.min(4)).map(round).collect();
    say(
        "The search starts with low = {} and high = {}. It tries {}.",
        [low, high, plain(listed_of(&tried, rounds))],
    )
}
