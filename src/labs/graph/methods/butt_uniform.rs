//! Butt's uniform scheduler (Butt 1993, chapter 5): the baseline.

use super::release::{BY_RELEASE_LINE, next, with_rivals};
use super::{BUTT, BY_RELEASE};
use crate::base::explanation::{plain, say};
use crate::base::parameter::Parameter;
use crate::base::random::Random;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::graph::choice::Choice;
use crate::labs::graph::method::{Decision, Effort, Method, Scheduler};
use crate::labs::graph::state::{Placing, State};
use crate::machines::reasoned::Reasoned;

struct Uniform {
    seed: u64,
}

impl Scheduler for Uniform {
    fn decide(&self, state: &State) -> Decision {
        let task = next(state);
        let machines: Vec<_> = state.problem.usable(task).collect();
        let drawn = Random::stream(self.seed, 0, task).below(machines.len());
        state.offer(task, machines[drawn], Placing::Appended).into()
    }

    fn explain(&self, state: &State) -> Reasoned {
        let choice = Choice::new(state, self.decide(state).slot, Placing::Appended).tie_rule(None);
        let phrases = [
            choice.task(),
            plain(state.problem.show(state.release(choice.slot.task))),
            choice.machine(),
            choice.end(),
        ];
        with_rivals(
            state,
            choice.because(
                1,
                say("{} is released next, at time {}. {} is chosen at random, and the task ends there at time {}.", phrases),
            ),
        )
    }
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "butt-uniform",
        name: "Uniform",
        family: BY_RELEASE,
        idea: "This is Butt’s baseline. Every machine is as likely to be chosen as any other.",
        source: BUTT,
        addition: false,
        can: Abilities::UNPREDICTABLE,
        complexity: "O(edges + tasks × machines)",
        pseudocode: &[BY_RELEASE_LINE, "  put it on a machine chosen at random"],
        ties: "Ties go to the first task.",
        parameters: &[Parameter::SEED],
    },
    effort: Effort::OneTask,
    start: |_, settings| Box::new(Uniform { seed: settings.seed() }),
};
