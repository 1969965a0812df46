//! A* (Braun et al. 2001, section 3.2). A node at depth k has placed the first k tasks.
//!
//! Ours: it stops when a complete node is selected, and takes the deeper node on equal f. It may not end in
//! any useful time, so after `expansions` MCT finishes the deepest open node.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::base::explanation::{
    Candidate, Candidates, Explanation, Figure, Heading, Mark, plain, say, strong,
};
use crate::base::message::counted;
use crate::base::parameter::{Parameter, Settings};
use crate::base::time::{Ticks, significant};
use crate::figure::tree::{self, Fate};
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::machines::bound::quick_bound;
use crate::machines::problem::{NEVER, TableProblem, possible};
use crate::machines::state::usable;
use crate::search::journal::{ExplainedMove, Journal};
use crate::search::space::{Plan, Space};
use crate::search::{BRAUN, FAMILY, ITERATIONS, Method};

pub const METHOD: Method<TableProblem> = Method {
    about: &Algorithm {
        id: "a-star",
        name: "A*",
        family: FAMILY,
        idea: "A* grows a tree of partial schedules. A node’s f is a lower bound on the makespan.",
        source: BRAUN,
        addition: false,
        can: Abilities::SEARCH,
        complexity: "O(expansions × machines²)",
        pseudocode: &[
            "start with the empty schedule",
            "  take the open (untried) node with the least f, and try the table’s next task on each machine",
            "  if too many nodes are open, drop those with the largest f",
            "  f is the largest of: the makespan so far; any unplaced task’s earliest finish; (all loads + the unplaced tasks’ least run times) ÷ machines",
            "stop when the node taken is complete",
        ],
        ties: "Ties go to the deeper node, then to the older one.",
        parameters: &[
            Parameter::whole("open", "Open nodes", "1024", 1, 1_000_000),
            Parameter::whole("expansions", "Expansions", "1000000", 1, 1_000_000_000),
            ITERATIONS,
        ],
    },
    start: |problem, settings, journal| Box::pin(async move { search(&problem, &settings, &journal).await }),
};

/// Expansions between two stand-ins for the result, which a search that is stopped falls back on.
const STAND_IN: usize = 1 << 14;

/// A node's machines, last task first.
struct Path {
    machine: u16,
    before: Option<Rc<Path>>,
}

/// By a loop, since a path may be 200,000 long.
impl Drop for Path {
    fn drop(&mut self) {
        while let Some(mut before) = self.before.take().and_then(Rc::into_inner) {
            self.before = before.before.take();
        }
    }
}

struct Expanded {
    free: Vec<Ticks>,
    g: Ticks,
    path: Option<Rc<Path>>,
}

/// f times the number of machines, which makes it whole; the depth; and the node's number.
type Key = (i128, Reverse<usize>, usize);

struct Tree<'a> {
    problem: &'a TableProblem,
    /// Each node is its parent and a machine, since most are never expanded.
    open: BTreeMap<Key, (Rc<Expanded>, usize)>,
    /// By depth: the paper's smet, and for each machine the longest time of a task that is left.
    work_left: Vec<Ticks>,
    longest_left: Vec<Ticks>,
    /// No schedule is shorter, so a machine that is ready later and left unused counts as ready then.
    floor: Ticks,
}

impl<'a> Tree<'a> {
    fn new(problem: &'a TableProblem) -> Self {
        let tasks = problem.tasks();
        let machines = problem.machines();
        let mut work_left = vec![0; tasks + 1];
        let mut longest_left = vec![0; (tasks + 1) * machines];
        for task in (0..tasks).rev() {
            work_left[task] = work_left[task + 1] + problem.least_time(task);
            for (at, &time) in (task * machines..).zip(problem.times(task)) {
                longest_left[at] = time.max(longest_left[at + machines]);
            }
        }
        Self { problem, open: BTreeMap::new(), work_left, longest_left, floor: quick_bound(problem).time }
    }

    fn child(&self, parent: &Expanded, depth: usize, machine: usize) -> Expanded {
        let mut free = parent.free.clone();
        free[machine] += self.problem.times(depth - 1)[machine];
        let path = Some(Rc::new(Path { machine: machine as u16, before: parent.path.clone() }));
        Expanded { g: parent.g.max(free[machine]), free, path }
    }

    fn used(&self, machine: usize, free: Ticks) -> i128 {
        if free > self.problem.ready[machine] { free } else { free.min(self.floor) }.into()
    }

    /// The paper's mmct, the latest of the earliest finishes that are left, or `floor` if that is later.
    fn mmct(&self, free: &[Ticks], depth: usize, floor: Ticks) -> Ticks {
        let longest = &self.longest_left[depth * free.len()..];
        if free.iter().zip(longest).any(|(free, longest)| free + longest <= floor) {
            return floor;
        }
        (depth..self.problem.tasks()).fold(floor, |latest, task| {
            let finishes = || free.iter().zip(self.problem.times(task)).map(|(free, time)| free + time);
            if finishes().any(|finish| finish <= latest) { latest } else { finishes().min().unwrap_or(NEVER) }
        })
    }

    fn machines_of(node: &Expanded) -> Vec<u16> {
        let path = std::iter::successors(node.path.as_deref(), |path| path.before.as_deref());
        let mut machines: Vec<_> = path.map(|path| path.machine).collect();
        machines.reverse();
        machines
    }

    fn finished_by_mct(&self, node: &Expanded) -> Plan {
        let mut machines = Self::machines_of(node);
        let mut free = node.free.clone();
        for times in (machines.len()..self.problem.tasks()).map(|task| self.problem.times(task)) {
            let machine = (0..free.len()).min_by_key(|&machine| free[machine] + times[machine]).unwrap_or(0);
            free[machine] += times[machine];
            machines.push(machine as u16);
        }
        self.problem.plan_of(machines)
    }

    fn stand_in(&self, journal: &Journal) {
        let deepest = self.open.iter().min_by_key(|(key, _)| key.1);
        if let Some((&(_, Reverse(depth), _), (parent, machine))) = deepest {
            let how =
                format!("the deepest open node, with {} placed, finished by MCT", counted(depth, "task"));
            journal.replace(&self.finished_by_mct(&self.child(parent, depth, *machine)), how);
        }
    }
}

async fn search(problem: &TableProblem, settings: &Settings, journal: &Journal) {
    let most_open = settings.whole("open");
    let expansions = settings.whole("expansions");
    let mut tree = Tree::new(problem);
    let count = problem.machines() as i128;
    let mut node = Rc::new(Expanded { free: problem.ready.clone(), g: 0, path: None });
    let ((mut least_f, Reverse(mut depth), mut number), mut nodes): (Key, _) = ((0, Reverse(0), 0), 1);
    let mut drawn = vec![tree::Node::root()];
    let mut least_pruned = i128::MAX;
    journal.replace(&tree.finished_by_mct(&node), "the empty schedule, finished by MCT".into());
    for expansion in 1..=expansions {
        journal.iterate(30 * problem.machines()).await;
        let mut free = node.free.clone();
        let first_child = nodes;
        let mut pruned = 0;
        let used: i128 = free.iter().enumerate().map(|(machine, &free)| tree.used(machine, free)).sum();
        for machine in usable(problem, depth) {
            free[machine] += problem.times(depth)[machine];
            let shared = used - tree.used(machine, node.free[machine]) + tree.used(machine, free[machine]);
            // A child's f is never below its parent's, which spares most of the search for mmct.
            let f = least_f
                .max(count * i128::from(free[machine]))
                .max(shared + i128::from(tree.work_left[depth + 1]));
            let is_hopeless = tree.open.len() == most_open
                && tree.open.last_key_value().is_some_and(|(last, _)| f > last.0);
            if is_hopeless && !journal.is_listening() {
                least_pruned = least_pruned.min(f);
            } else {
                let f = f.max(count * i128::from(tree.mmct(&free, depth + 1, (f / count) as Ticks)));
                tree.open.insert((f, Reverse(depth + 1), nodes), (node.clone(), machine));
                drawn.extend(
                    journal.is_listening().then(|| tree::Node::under(number, estimate(problem, f, 3))),
                );
            }
            if tree.open.len() > most_open
                && let Some(((f, _, worst), _)) = tree.open.pop_last()
            {
                (least_pruned, pruned) = (least_pruned.min(f), pruned + 1);
                drawn.get_mut(worst).into_iter().for_each(|node| node.fate = Fate::Pruned);
            }
            (free[machine], nodes) = (node.free[machine], nodes + 1);
        }
        drawn.get_mut(number).into_iter().for_each(|node| node.fate = Fate::Expanded);
        journal.tell(|| {
            drawn[number].fate = Fate::Latest;
            tell(&tree, &node, least_f, &drawn[first_child..], pruned, drawn.clone())
        });
        if expansion % STAND_IN == 0 || expansion == expansions {
            tree.stand_in(journal);
        }
        let reached = (expansion as f64 / expansions as f64).max(depth as f64 / problem.tasks() as f64);
        journal.progress.set(journal.progress.get().max(reached));
        let Some((key, (parent, machine))) = tree.open.pop_first() else { break };
        (least_f, Reverse(depth), number) = key;
        node = Rc::new(tree.child(&parent, depth, machine));
        if depth == problem.tasks() {
            journal.replace(
                &tree.finished_by_mct(&node),
                "the first complete schedule to have the least f".into(),
            );
            journal.is_proved.set(least_pruned >= least_f);
            return journal.remark.set(Some(match least_pruned >= least_f {
                true => "No node with a smaller f was pruned, so it is optimal.".into(),
                false => "A node with a smaller f was pruned, so a shorter schedule may exist.".into(),
            }));
        }
    }
    journal.remark.set(Some(format!("A* had not ended after {}.", counted(expansions, "expansion"))));
}

fn estimate(problem: &TableProblem, times_machines: i128, digits: i32) -> String {
    significant(times_machines as f64 / problem.machines() as f64 / problem.scale.per_unit() as f64, digits)
}

/// Works the children's estimates out again, as the paper states them.
fn tell(
    tree: &Tree,
    node: &Expanded,
    f: i128,
    children: &[tree::Node],
    pruned: usize,
    drawn: Vec<tree::Node>,
) -> ExplainedMove {
    let problem = tree.problem;
    let machines = Tree::machines_of(node);
    let task = machines.len();
    let count = problem.machines() as i128;
    let rows = usable(problem, task).zip(children).map(|(machine, drawn)| {
        let child = tree.child(node, task + 1, machine);
        let g = count * i128::from(child.g);
        let mmct = tree.mmct(&child.free, task + 1, child.g);
        debug_assert!(possible(mmct));
        let used: i128 = child.free.iter().enumerate().map(|(machine, &free)| tree.used(machine, free)).sum();
        let h1 = count * i128::from(mmct) - g;
        let h2 = (used + i128::from(tree.work_left[task + 1]) - g).max(0);
        let mark = if drawn.fate == Fate::Pruned { Mark::Out } else { Mark::Plain };
        let cells =
            [g, h1, h2, g + h1.max(h2)].map(|term| Figure::new(estimate(problem, term, 5)).marked(mark));
        Candidate { heading: Heading::new(problem.machine_name(machine)), cells: cells.into() }
    });
    let columns = vec![
        Heading::defined("g", "The makespan so far."),
        Heading::defined("h1", "How far past g the slowest task that is left would end, at best."),
        Heading::defined("h2", "How far past g the work that is left would reach, shared out evenly."),
        Heading::defined(
            "f",
            "The estimate is g plus the larger of h1 and h2. No schedule below this node is shorter.",
        ),
    ];
    let name = problem.task_name(task);
    let table = Candidates {
        caption: format!("The children, with {name} on each machine"),
        corner: "",
        columns,
        rows: rows.collect(),
    };
    let sentence = match task {
        0 => say("The root is the empty schedule. Its children try {} on each machine.", [strong(name)]),
        _ => say(
            "The open node with the least f, {}, has placed {}. Its children try {} on each machine.",
            [strong(estimate(problem, f, 5)), plain(counted(task, "task")), strong(name)],
        ),
    };
    let mut explanation = Explanation::new(1 + usize::from(pruned > 0), sentence, table);
    let terms = "f = g + max(h1, h2), where g is the makespan so far. The slowest task left would add h1 to it, and all the work left, shared evenly, would add h2.";
    explanation.remarks.extend((task == 0).then(|| say(terms, [])));
    let remark = || {
        say("Too many nodes are open, so A* prunes {} with the largest f.", [plain(counted(pruned, "node"))])
    };
    explanation.remarks.extend((pruned > 0).then(remark));
    ExplainedMove { explanation, slots: problem.slots(&Plan { machines, ..Plan::default() }), tree: drawn }
}
