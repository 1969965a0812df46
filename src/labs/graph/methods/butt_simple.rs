//! Butt's simple load-balancing scheduler (Butt 1993, chapter 5).

use super::release::{BY_RELEASE_LINE, backlog, by_backlog, next, parents, with_rivals};
use super::{BUTT, BY_RELEASE};
use crate::base::explanation::{plain, say, strong};
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::graph::method::{Decision, Effort, Method, Scheduler};
use crate::labs::graph::state::{Placing, State, least};
use crate::machines::reasoned::Reasoned;

pub struct Simple;

impl Scheduler for Simple {
    fn decide(&self, state: &State) -> Decision {
        let task = next(state);
        let first_parent = parents(state, task).first().copied();
        let hops = |machine| first_parent.map(|parent| state.problem.hops(parent.machine, machine));
        let machine =
            least(state.problem.usable(task), |&machine| (backlog(state, task, machine), hops(machine)));
        state.offer(task, machine, Placing::Appended).into()
    }

    fn explain(&self, state: &State) -> Reasoned {
        let slot = self.decide(state).slot;
        let problem = &state.problem;
        let rule = match problem.dag.parents(slot.task) {
            [] => "comes first in the table",
            _ => "is the first of those nearest to the parent whose data comes last",
        };
        let choice = by_backlog(state, slot).tie_rule(Some(rule));
        let [release, backlog] = [state.release(slot.task), backlog(state, slot.task, slot.machine)]
            .map(|time| problem.show(time));
        let phrases = [choice.task(), plain(release), choice.machine(), strong(backlog)];
        with_rivals(
            state,
            choice.because(
                1,
                say(
                    "{} is released next, at time {}. At that time {} has the least backlog, which is {}.",
                    phrases,
                ),
            ),
        )
    }
}

pub const TIES: &str =
    "Ties go to the first task; and to the machine nearest the parent whose data comes last, then the first.";

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "butt-simple",
        name: "Simple",
        family: BY_RELEASE,
        idea: "This rule balances the load, and ignores the cost of transfers.",
        source: BUTT,
        addition: false,
        can: Abilities::RULE,
        complexity: "O(edges + tasks × machines)",
        pseudocode: &[
            BY_RELEASE_LINE,
            "  put it on the machine with the least backlog: the time from the release until it is free",
        ],
        ties: TIES,
        parameters: &[],
    },
    effort: Effort::OneTask,
    start: |_, _| Box::new(Simple),
};
