//! Edge zeroing (after Sarkar 1989), and then a machine for each cluster. The lecture names the family; the
//! details are ours. A cluster goes by the name of its first task in order of upward rank.

use std::cmp::Reverse;
use std::sync::Arc;

use super::heft::ByRank;
use super::{INSERTION, SAVING, TIES_AMONG_READY, placing};
use crate::base::explanation::{
    Candidate, Candidates, Explanation, Figure, Heading, Mark, Sentence, listed, plain, say, strong,
};
use crate::base::ordering::OrderBy;
use crate::base::slot::Slot;
use crate::base::time::Ticks;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::labs::graph::choice::{Choice, path_in_words};
use crate::labs::graph::document::Edge;
use crate::labs::graph::method::{Badges, Decision, Effort, Groundwork, Method, Scheduler};
use crate::labs::graph::problem::GraphProblem;
use crate::labs::graph::ranks::{Kind, Rank};
use crate::labs::graph::state::{Placing, State, least};
use crate::machines::problem::possible;
use crate::machines::reasoned::Reasoned;

use super::quick::clustering::Lengths;

/// Each cluster is a list in order of upward rank, kept at its first task.
struct Clusters {
    first: Vec<usize>,
    members: Vec<Vec<usize>>,
}

impl Clusters {
    fn apart(tasks: usize) -> Self {
        Self { first: (0..tasks).collect(), members: (0..tasks).map(|task| vec![task]).collect() }
    }

    fn of(&self, task: usize) -> &[usize] {
        &self.members[self.first[task]]
    }

    /// `place` is each task's in the order of upward rank.
    fn merge(&mut self, edge: Edge, place: &[usize]) {
        let mut both = [self.first[edge.from], self.first[edge.to]];
        both.order_by(|&task| place[task]);
        let joining = std::mem::take(&mut self.members[both[1]]);
        joining.iter().for_each(|&task| self.first[task] = both[0]);
        self.members[both[0]].extend(joining);
    }
}

/// One edge's turn.
#[derive(Clone, Copy)]
struct Trial {
    edge: Edge,
    before: Rank,
    /// `None` where its ends are together already, or no machine could run them together.
    merged: Option<Rank>,
}

impl Trial {
    fn is_merge(self) -> bool {
        self.merged.is_some_and(|merged| merged <= self.before)
    }
}

struct Clustering {
    list: ByRank,
    place: Vec<usize>,
    /// By falling data.
    edges: Vec<Edge>,
    trials: Vec<Trial>,
    clusters: Clusters,
    length: Rank,
    /// Whether some task cannot run on some machine.
    is_restricted: bool,
    /// Not needed where the trials come from a record.
    lengths: Option<Lengths>,
}

impl Clustering {
    fn new(problem: &Arc<GraphProblem>, placing: Placing) -> Self {
        let list = ByRank::new(problem, Kind::Upward, placing);
        let mut place = vec![0; problem.tasks()];
        list.priorities.order.iter().enumerate().for_each(|(at, &task)| place[task] = at);
        let mut edges = problem.document.edges.to_vec();
        edges.order_by(|edge| (Reverse(edge.data.to_fraction()), edge.from, edge.to));
        let length = list.ranks.values.iter().copied().max().unwrap_or(0);
        let is_restricted =
            (0..problem.tasks()).any(|task| problem.usable(task).count() < problem.machines());
        let clusters = Clusters::apart(problem.tasks());
        Self { list, place, edges, trials: Vec::new(), clusters, length, is_restricted, lengths: None }
    }

    fn problem(&self) -> &GraphProblem {
        &self.list.ranks.means.problem
    }

    /// `None` if the machine cannot run them all.
    fn work(&self, tasks: &[usize], machine: usize) -> Option<Ticks> {
        tasks
            .iter()
            .map(|&task| Some(self.problem().time(task, machine)).filter(|&time| possible(time)))
            .sum()
    }

    /// The schedule's length, by mean times and with a machine for each cluster, were the edge's clusters one.
    /// Each task then starts once the one before it in its cluster has ended, and the other clusters' data is in.
    fn length_merged(&mut self, edge: Edge) -> Option<Rank> {
        let [kept, joining] = [edge.from, edge.to].map(|task| self.clusters.first[task]);
        let runs_both = |machine| {
            [kept, joining].iter().all(|&task| self.work(self.clusters.of(task), machine).is_some())
        };
        if kept == joining || (self.is_restricted && !self.problem().usable(kept).any(runs_both)) {
            return None;
        }
        let list = &self.list;
        let place = &self.place;
        let lengths = self
            .lengths
            .get_or_insert_with(|| Lengths::new(&list.ranks.means, &list.priorities.order, place));
        Some(lengths.try_merge([place[edge.from], place[edge.to]], self.length))
    }

    fn clusters_after(&self, step: usize) -> Clusters {
        let mut clusters = Clusters::apart(self.place.len());
        self.trials[..step]
            .iter()
            .filter(|trial| trial.is_merge())
            .for_each(|trial| clusters.merge(trial.edge, &self.place));
        clusters
    }

    /// Gives the chain of tasks that sets the schedule's length, and the two sums that make it up.
    fn length_worked_out(&self, clusters: &Clusters) -> Sentence {
        let means = &self.list.ranks.means;
        let order = &self.list.priorities.order;
        let mut ends = vec![0; order.len()];
        let mut waits_for = vec![None; order.len()];
        let mut last_in_cluster: Vec<Option<usize>> = vec![None; order.len()];
        for &task in order {
            let cluster = clusters.first[task];
            let parents = self.problem().dag.parents(task).iter();
            let data = parents
                .filter(|parent| clusters.first[parent.task] != cluster)
                .map(|parent| (ends[parent.task] + means.transfer(parent.edge), parent.task));
            let machine = last_in_cluster[cluster].replace(task).map(|before| (ends[before], before));
            let latest: Option<(Rank, usize)> = data.chain(machine).max();
            ends[task] = latest.map_or(0, |(start, _)| start) + means.time[task];
            waits_for[task] = latest.map(|(_, cause)| cause);
        }
        let last = order.iter().copied().max_by_key(|&task| ends[task]);
        let mut chain: Vec<_> = std::iter::successors(last, |&task| waits_for[task]).collect();
        chain.reverse();
        let running: Rank = chain.iter().map(|&task| means.time[task]).sum();
        let transfers = last.map_or(0, |task| ends[task]) - running;
        say(
            "For this length, each cluster has its own machine, and runs its tasks by upward rank. The longest chain is {}. Its mean run times add up to {}, and its transfers between clusters to {}.",
            [
                plain(path_in_words(self.problem(), &chain)),
                plain(means.show(running)),
                plain(means.show(transfers)),
            ],
        )
    }

    /// The run time there of the tasks that will follow a cluster's first.
    fn followers(&self, slot: Slot) -> Option<Ticks> {
        self.work(&self.clusters.of(slot.task)[1..], slot.machine)
    }
}

impl Scheduler for Clustering {
    fn think(&mut self, tried: &mut Vec<Option<Rank>>) -> Option<f64> {
        let turn = self.trials.len();
        let &edge = self.edges.get(turn)?;
        if turn == tried.len() {
            tried.push(self.length_merged(edge));
        }
        let trial = Trial { edge, before: self.length, merged: tried[turn] };
        if let Some(merged) = trial.merged.filter(|_| trial.is_merge()) {
            self.clusters.merge(edge, &self.place);
            self.length = merged;
        }
        self.trials.push(trial);
        Some(turn as f64 / self.edges.len() as f64)
    }

    fn decide(&self, state: &State) -> Decision {
        let task = self.list.priorities.next(state);
        match state.placed[self.clusters.first[task]] {
            Some(first) => state.offer(task, first.machine, self.list.placing).into(),
            None => least(state.offers(task, self.list.placing), |&slot| {
                self.followers(slot).map_or(Ticks::MAX, |rest| slot.end + rest)
            })
            .into(),
        }
    }

    fn explain(&self, state: &State) -> Reasoned {
        let slot = self.decide(state).slot;
        let problem = self.problem();
        let choice = Choice::new(state, slot, self.list.placing);
        let first = self.clusters.first[slot.task];
        let reasoned = if first != slot.task {
            let phrases = [choice.task(), plain(problem.name(first)), choice.machine(), choice.end()];
            choice.tie_rule(None).because(3, say("{} is next by upward rank. The first task of its cluster, {}, is on {}, so it goes there too. It ends at time {}.", phrases))
        } else if self.clusters.of(first).len() == 1 {
            choice.soonest(2, "upward rank", self.list.rank(first))
        } else {
            let sum = |slot: Slot| {
                self.followers(slot).map(|rest| {
                    (format!("{} + {}", problem.show(slot.end), problem.show(rest)), slot.end + rest)
                })
            };
            let choice = choice.by(
                Heading::defined(
                    "With its cluster",
                    "Its finish, plus the run times there of the rest of its cluster.",
                ),
                |slot| match sum(slot) {
                    Some((working, total)) => {
                        (total.into(), Figure { working: Some(working), ..Figure::new(problem.show(total)) })
                    }
                    None => (Rank::MAX, Figure::new("–").marked(Mark::Out)),
                },
            );
            let (working, total) = sum(slot).unwrap_or_default();
            let phrases = [choice.task(), choice.machine(), plain(working), strong(problem.show(total))];
            choice.because(2, say("{} is the first task of its cluster. It goes to {}, where its finish time plus the cluster’s other run times is least: {} = {}.", phrases))
        };
        self.list.priorities.with_rivals(state, reasoned, |task| self.list.rank(task))
    }

    fn groundwork(&self) -> Option<&dyn Groundwork> {
        Some(self)
    }
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "clustering",
        name: "Clustering",
        family: SAVING,
        idea: "Tasks that exchange much data form a cluster, which shares one machine.",
        source: "Our rule, after Sarkar 1989",
        addition: true,
        can: Abilities::RULE,
        complexity: "O(edges × (tasks + edges))",
        pseudocode: &[
            "each task starts as a cluster; for each edge, most data first, merge its two clusters unless the schedule gets longer",
            "take the ready task of highest upward rank, as HEFT does",
            "  put a cluster’s first task where its finish + the cluster’s other run times is least",
            "  the cluster’s other tasks follow it there",
        ],
        ties: TIES_AMONG_READY,
        parameters: &[INSERTION],
    },
    effort: Effort::WholeGraph,
    start: |problem, settings| Box::new(Clustering::new(problem, placing(settings))),
};

impl Groundwork for Clustering {
    fn name(&self) -> &'static str {
        "Clusters"
    }

    fn step_name(&self) -> &'static str {
        "Edge"
    }

    fn steps(&self) -> usize {
        self.trials.len()
    }

    fn explain(&self, step: usize) -> (usize, Explanation) {
        let trial = self.trials[step - 1];
        let mut clusters = self.clusters_after(step - 1);
        let problem = self.problem();
        let Edge { from, to, data } = trial.edge;
        let means = &self.list.ranks.means;
        let edge = strong(format!("{} → {}", problem.name(from), problem.name(to)));
        let lengths =
            |merged| [edge.clone(), plain(data), strong(means.show(merged)), plain(means.show(trial.before))];
        let sentence = match trial.merged {
            Some(merged) if trial.is_merge() => say(
                "Of the edges left, {} has the most data, {}. With its two clusters merged, the schedule’s length is {}. That is no more than the {} before, so they merge.",
                lengths(merged),
            ),
            Some(merged) => say(
                "Of the edges left, {} has the most data, {}. With its two clusters merged, the schedule’s length would be {}. That is more than the {} before, so they stay apart.",
                lengths(merged),
            ),
            None if clusters.first[from] == clusters.first[to] => {
                say("Both ends of {} are already in one cluster, so there is nothing to merge.", [edge])
            }
            None => say("No machine can run the clusters at both ends of {}, so they stay apart.", [edge]),
        };
        let rows = [from, to].map(|task| {
            let names: Vec<_> = clusters.of(task).iter().map(|&member| problem.name(member)).collect();
            Candidate {
                heading: Heading::of_task(problem.name(task), task),
                cells: vec![Figure::new(if names.len() <= 8 { names.join(", ") } else { listed(&names) })],
            }
        });
        let caption = "The clusters before the step".into();
        let table = Candidates {
            caption,
            corner: "Task",
            columns: vec![Heading::new("Its cluster")],
            rows: rows.into(),
        };
        let mut explanation = Explanation::new(0, sentence, table);
        let is_tied = self.edges.get(step).is_some_and(|next| next.data.to_fraction() == data.to_fraction());
        explanation.ties.extend(is_tied.then(|| {
            say(
                "Edges with equal data go in the table’s order of their parents, and then of their children.",
                [],
            )
        }));
        if trial.merged.is_some() {
            clusters.merge(trial.edge, &self.place);
            explanation.remarks.push(self.length_worked_out(&clusters));
        }
        (to, explanation)
    }

    fn edge(&self, step: usize) -> Option<Edge> {
        Some(self.trials[step - 1].edge)
    }

    fn badges(&self, step: usize) -> Badges<'_> {
        let clusters = self.clusters_after(step);
        Box::new(move |task| {
            (clusters.of(task).len() > 1).then(|| format!("[{}]", self.problem().name(clusters.first[task])))
        })
    }
}
