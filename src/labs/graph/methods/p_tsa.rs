//! P-TSA (Sun, Zhu, Su, Jiao and Li, “A Priority-based Task Scheduling Algorithm in Grid”).
//!
//! Its formula divides by zero at entries and exits; we count such a divisor as 1. The paper gives no
//! direction for the sort; we take the highest first.

use std::sync::Arc;

use super::{BY_LEVEL, LINEAR, NO_INSERTION, TIES, placing};
use crate::base::explanation::{
    Candidate, Candidates, Explanation, Figure, Heading, listed_of, plain, say, strong,
};
use crate::base::time::significant;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::graph::choice::Choice;
use crate::labs::graph::dag::Link;
use crate::labs::graph::method::Worked;
use crate::labs::graph::method::{Badges, Decision, Effort, Groundwork, Method, Scheduler};
use crate::labs::graph::priorities::Priorities;
use crate::labs::graph::problem::GraphProblem;
use crate::labs::graph::ranks::{Means, Rank};
use crate::labs::graph::state::{Placing, State};
use crate::machines::reasoned::Reasoned;

/// The paper's Σ 1/depth over the children, and then the divisors DLC, ULC and w.
pub fn terms(means: &Means, task: usize) -> [f64; 4] {
    let problem = &means.problem;
    let dag = &means.problem.dag;
    let most_data = |links: &[Link]| {
        links.iter().map(|link| problem.document.edges[link.edge].data.to_float()).fold(0.0, f64::max)
    };
    let divisor = |value: f64| if value == 0.0 { 1.0 } else { value };
    let children = dag.children(task).iter().fold(0.0, |sum, child| sum + 1.0 / dag.depth[child.task] as f64);
    [
        children,
        divisor(most_data(dag.children(task))),
        divisor(most_data(dag.parents(task))),
        divisor(means.float(means.time[task])),
    ]
}

/// The priorities are floats, since their denominators differ. Those this close are equal on paper.
const EQUAL: f64 = 1e-12;

struct PTsa {
    means: Means,
    values: Vec<f64>,
    priorities: Priorities,
    placing: Placing,
}

impl PTsa {
    fn new(problem: &Arc<GraphProblem>, placing: Placing) -> Self {
        let means = Means::new(problem);
        let values: Vec<f64> = (0..problem.tasks())
            .map(|task| terms(&means, task))
            .map(|[children, out, into, time]| children / (out * into * time))
            .collect();
        let mut tasks = problem.dag.order.clone();
        let mut keys = vec![0; values.len()];
        let depth = &problem.dag.depth;
        tasks.sort_by(|&a, &b| depth[b].cmp(&depth[a]).then(values[a].total_cmp(&values[b])));
        let equals =
            tasks.chunk_by(|&a, &b| depth[a] == depth[b] && values[b] - values[a] <= EQUAL * values[b]);
        equals
            .enumerate()
            .for_each(|(place, tasks)| tasks.iter().for_each(|&task| keys[task] = place as Rank));
        Self { priorities: Priorities::new(problem, keys), means, values, placing }
    }
}

impl Scheduler for PTsa {
    fn decide(&self, state: &State) -> Decision {
        state.earliest_finish(self.priorities.next(state), self.placing).into()
    }

    fn explain(&self, state: &State) -> Reasoned {
        let choice = Choice::new(state, self.decide(state).slot, self.placing);
        let task = choice.slot.task;
        let depth = &state.problem.dag.depth;
        let phrases = [
            plain(depth[task]),
            choice.task(),
            plain(show(self.values[task], 4)),
            choice.machine(),
            choice.end(),
        ];
        let sentence = say(
            "Of the waiting tasks in level {}, {} has the highest priority, {}. It finishes soonest on {}, at time {}.",
            phrases,
        );
        self.priorities.with_rivals(state, choice.because(2, sentence), |other| {
            match depth[other] == depth[task] {
                true => show(self.values[other], 4),
                false => format!("{} in level {}", show(self.values[other], 4), depth[other]),
            }
        })
    }

    fn groundwork(&self) -> Option<&dyn Groundwork> {
        Some(self)
    }
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "p-tsa",
        name: "P-TSA",
        family: BY_LEVEL,
        idea: "Within a level, short tasks with little data and many children come first.",
        source: "Sun, Zhu, Su, Jiao and Li 2010",
        addition: false,
        can: Abilities::RULE,
        complexity: LINEAR,
        pseudocode: &[
            "priority = S ÷ (most data out × most data in × mean run time), where S adds up 1 ÷ each child’s level; a divisor of 0 counts as 1",
            super::EACH_LEVEL,
            "  take the task of highest priority, put it where it finishes soonest, and repeat",
        ],
        ties: TIES,
        parameters: &[NO_INSERTION],
    },
    effort: Effort::OneTask,
    start: |problem, settings| Box::new(PTsa::new(problem, placing(settings))),
};

fn show(value: f64, digits: i32) -> String {
    if value > 0.0 && value < 1e-6 {
        format!("{value:.0$e}", digits as usize - 1)
    } else {
        significant(value, digits)
    }
}

impl Groundwork for PTsa {
    fn steps(&self) -> usize {
        self.values.len()
    }

    fn explain(&self, step: usize) -> (usize, Explanation) {
        let problem = &self.means.problem;
        let task = problem.dag.order[step - 1];
        let terms = terms(&self.means, task).map(|term| show(term, 4));
        let sum = format!("{} ÷ ({})", terms[0], terms[1..].join(" × "));
        let sentence = say(
            "The priority of {} is the first term below, divided by the other three: {} = {}.",
            [strong(problem.name(task)), plain(sum), strong(show(self.values[task], 4))],
        );
        let names = [
            "Sum of 1 ÷ level over its children",
            "Most data on an edge out",
            "Most data on an edge in",
            "Mean run time",
        ];
        let rows = names
            .into_iter()
            .zip(terms)
            .map(|(name, term)| Candidate { heading: Heading::new(name), cells: vec![Figure::new(term)] });
        let caption = "The terms of the priority, where a divisor of 0 counts as 1".into();
        let table = Candidates {
            caption,
            corner: "Term",
            columns: vec![Heading::new("Value")],
            rows: rows.collect(),
        };
        let mut explanation = Explanation::new(0, sentence, table);
        let children = problem.dag.children(task);
        let share =
            |child: &Link| format!("1 ÷ {} for {}", problem.dag.depth[child.task], problem.name(child.task));
        let shares: Vec<_> = children.iter().take(4).map(share).collect();
        explanation.remarks.push(match children {
            [] => say("It has no child, so the first term is 0.", []),
            _ => say(
                "The first term adds up 1 ÷ each child’s level: {}.",
                [plain(listed_of(&shares, children.len()))],
            ),
        });
        (task, explanation)
    }

    fn figure(&self, step: usize) -> Option<Worked> {
        Some(Worked::new("priority", self.values[self.means.problem.dag.order[step - 1]]))
    }

    fn badges(&self, step: usize) -> Badges<'_> {
        let dag = &self.means.problem.dag;
        Box::new(move |task| {
            (!dag.is_among_last(task, self.steps() - step)).then(|| show(self.values[task], 2))
        })
    }
}
