//! Zhu's exact search for the least feasible deadline (Zhu 1990, chapter IV).
//!
//! It runs the feasibility rules with the deadline T unknown, so each stair has x·T + y left. To compare
//! a job with a stair, it tests the deadline at which the two would be equal. Section 4.4 swaps the
//! directions of the search, and gives y the wrong sign in f; both are put right here.

use std::ops::Range;

use super::bisection::attempt;
use super::quick::minimum_finish::Oracle;
use super::{TABLE_ORDER, ZHU};
use crate::base::explanation::{
    Candidate, Candidates, Explanation, Figure, Heading, Mark, Sentence, plain, say, window,
};
use crate::base::fraction::Fraction;
use crate::base::message::Result;
use crate::base::parameter::Settings;
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::lab::bound::Model;
use crate::labs::cube::deadline::{Attempt, range_spelled_out};
use crate::labs::cube::method::{Method, Moment, Probe, Record, Replay, Trail, Verdict};
use crate::labs::cube::problem::CubeProblem;
use crate::labs::cube::schedule::Fine;

fn solve(problem: &CubeProblem, _: &Settings) -> Result<Record> {
    let probes = probes(Oracle::new(problem));
    Ok(Record {
        schedule: attempt(problem, answer(&probes)).schedule,
        steps: probes.len(),
        trail: Trail::Probes(probes),
    })
}

/// The last is "found". One must come, or every comparison would be strict and an earlier deadline would do.
fn probes(mut oracle: Oracle) -> Vec<Probe> {
    let mut search = Symbolic::new(oracle.problem);
    let mut probes = Vec::new();
    while search.placed < oracle.problem.jobs.len() {
        let deadline = search.deadline_for(&search.stairs[search.stair_to_probe()]);
        let verdict = oracle.verdict(deadline);
        probes.push(Probe { deadline, verdict });
        if verdict == Verdict::Found {
            break;
        }
        search.learn(verdict);
    }
    probes
}

/// Processors with x·T + y left.
#[derive(Clone)]
struct Stair {
    processors: Range<u32>,
    x: Fine,
    y: Fine,
}

impl Stair {
    /// It reads as "2T − 8".
    fn time_left(&self, problem: &CubeProblem) -> String {
        let times = if self.x == 1 { "T".into() } else { format!("{}T", self.x) };
        if self.y == 0 { times } else { format!("{times} − {}", problem.unit.show(-self.y)) }
    }
}

/// The search between two probes.
struct Symbolic<'a> {
    problem: &'a CubeProblem,
    stairs: Vec<Stair>,
    placed: usize,
    /// The job is longer than the stairs before these, and shorter than those after them.
    open: Range<usize>,
}

impl<'a> Symbolic<'a> {
    fn new(problem: &'a CubeProblem) -> Self {
        Self {
            problem,
            stairs: vec![Stair { processors: 0..problem.processors(), x: 1, y: 0 }],
            placed: 0,
            open: 0..1,
        }
    }

    fn job(&self) -> usize {
        self.problem.largest_first[self.placed]
    }

    /// The first stair, and after that the lower middle of the open ones.
    fn stair_to_probe(&self) -> usize {
        if self.open.start == 0 { 0 } else { (self.open.start + self.open.end - 1) / 2 }
    }

    /// The deadline at which the stair has just the job's time left.
    fn deadline_for(&self, stair: &Stair) -> Fraction {
        Fraction::new(self.problem.jobs[self.job()].time - stair.y, stair.x)
    }

    fn open_after(&self, verdict: Verdict) -> Range<usize> {
        match verdict {
            Verdict::Feasible => self.stair_to_probe() + 1..self.open.end,
            _ => self.open.start..self.stair_to_probe(),
        }
    }

    /// Takes in a verdict other than "found".
    fn learn(&mut self, verdict: Verdict) {
        self.open = self.open_after(verdict);
        if self.open.is_empty() {
            self.place(self.open.start);
        }
    }

    /// The job uses the first stair by R1, or else this stair and the one before by R3.
    fn stairs_used(longer: usize) -> Range<usize> {
        longer.saturating_sub(1)..longer + 1
    }

    /// The job's processors on the longer stair become a stair of their own.
    fn new_stair(&self, longer: usize) -> Stair {
        let job = self.problem.jobs[self.job()];
        let first = self.stairs[longer].processors.start;
        let used = &self.stairs[Self::stairs_used(longer)];
        Stair {
            processors: first..first + job.size(),
            x: used.iter().map(|stair| stair.x).sum(),
            y: used.iter().map(|stair| stair.y).sum::<Fine>() - job.time,
        }
    }

    fn place(&mut self, longer: usize) {
        let size = self.problem.jobs[self.job()].size();
        let new = self.new_stair(longer);
        let used = Self::stairs_used(longer);
        for stair in &mut self.stairs[used.clone()] {
            stair.processors.start += size;
        }
        let mut after = self.stairs[used.clone()].to_vec();
        after.insert(after.len() - 1, new);
        after.retain(|stair| !stair.processors.is_empty());
        self.stairs.splice(used, after);
        self.placed += 1;
        self.open = 0..self.stairs.len();
    }
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "minimum-finish",
        name: "Minimum finish",
        family: Model::Preemptive.name(),
        idea: "It finds the least feasible deadline T exactly, by placing the jobs while T is still unknown.",
        source: ZHU,
        addition: false,
        can: Abilities { is_exact: true, ..Abilities::within(Model::Preemptive) },
        complexity: "O(jobs² × log² jobs)",
        pseudocode: &[
            super::LARGEST_FIRST,
            "  run Feasibility with the T at which the job just fills a stair: stair 1 first, then the middle one that remains (of two, the earlier)",
            "    if T is feasible, the stair is too short: keep only the later ones",
            "    if T is infeasible, the stair has room: keep only the earlier ones",
            "    if T is feasible and a job fills the last stair, T is the answer",
            "  when none remains, place the job by Feasibility’s rule R1 or R3",
        ],
        ties: TABLE_ORDER,
        parameters: &[],
    },
    solve: Some(solve),
    show,
    strategy: None,
    list_rule: None,
    worst_case: None,
};

/// In the problem's ticks.
pub fn least_deadline(problem: &CubeProblem) -> Fraction {
    let oracle = Oracle::new(problem);
    oracle.found.unwrap_or_else(|| answer(&probes(oracle)))
}

fn answer(probes: &[Probe]) -> Fraction {
    probes.last().map_or(0.into(), |probe| probe.deadline)
}

/// Says which stairs are left to try, or where the job goes once none is.
fn consequence(replay: &Replay, search: &Symbolic, verdict: Verdict) -> Option<Sentence> {
    if verdict == Verdict::Found {
        return None;
    }
    let open = search.open_after(verdict);
    match open.len() {
        0 => Some(placement(replay, search, open.start)),
        1 => Some(say("Only stair {} is left to try.", [plain(open.end)])),
        _ => Some(say("Stairs {} to {} are left to try.", [plain(open.start + 1), plain(open.end)])),
    }
}

fn placement(replay: &Replay, search: &Symbolic, longer: usize) -> Sentence {
    let problem = replay.problem;
    let own = problem.jobs[search.job()];
    let job = replay.job(search.job());
    let new = search.new_stair(longer);
    let block = plain(replay.notation.range(new.processors.clone()));
    let used = &search.stairs[Symbolic::stairs_used(longer)];
    let term = |stair: &Stair| match stair.y {
        0 => stair.time_left(problem),
        _ => format!("({})", stair.time_left(problem)),
    };
    let terms: Vec<_> = used.iter().map(term).collect();
    let sum = format!("{} − {}", terms.join(" + "), problem.unit.show(own.time));
    let result = new.time_left(problem);
    let left = plain(if sum == result { result } else { format!("{sum} = {result}") });
    match used {
        [shorter, _] => {
            let first = shorter.processors.start;
            let filled = plain(replay.notation.range(first..first + own.size()));
            say(
                "By R3, {} fills {}, and runs the rest on {}. The time left there is {}.",
                [job, filled, block, left],
            )
        }
        _ => say("By R1, {} runs on {}. The time left there is {}.", [job, block, left]),
    }
}

fn show(replay: &Replay, step: usize) -> Moment {
    let problem = replay.problem;
    let Some((probe, earlier)) = replay.record.probes()[..step].split_last() else {
        return Moment::new(Attempt::new(problem, 1.into()).schedule);
    };
    let mut search = Symbolic::new(problem);
    earlier.iter().for_each(|probe| search.learn(probe.verdict));
    let job = search.job();
    let probed = search.stair_to_probe();
    let formula = |stair: &Stair| stair.time_left(problem);
    let (line, template) = match probe.verdict {
        Verdict::Feasible => (
            2,
            "{} has a run time of {}, and the time left on stair {} is {}. The two are equal if T = {}. That deadline is feasible, so the least T is smaller, and this stair is too short.",
        ),
        Verdict::Infeasible => (
            3,
            "{} has a run time of {}, and the time left on stair {} is {}. The two are equal if T = {}. That deadline is infeasible, so the least T is larger, and this stair has room.",
        ),
        Verdict::Found => (
            4,
            "{} has a run time of {}, and the time left on stair {} is {}. The two are equal if T = {}. Then every job fits and one exactly fills the last stair, so no smaller T works.",
        ),
    };
    let time = plain(problem.unit.show(problem.jobs[job].time));
    let sentence = say(
        template,
        [
            replay.job(job),
            time,
            plain(probed + 1),
            plain(formula(&search.stairs[probed])),
            replay.time(probe.deadline),
        ],
    );

    let (shown, caption) =
        window("These are the stairs before this step, while T is unknown", search.stairs.len(), probed);
    let rows = shown.map(|index| {
        let stair = &search.stairs[index];
        let mark = if index == probed {
            if probe.verdict == Verdict::Found { Mark::Winner } else { Mark::Best }
        } else if search.open.contains(&index) {
            Mark::Plain
        } else {
            Mark::Out
        };
        let equal_at = Figure::new(problem.unit.show(search.deadline_for(stair))).marked(mark);
        let cells = vec![
            Figure::new(replay.notation.range(stair.processors.clone())),
            Figure::new(formula(stair)),
            equal_at,
        ];
        Candidate { heading: Heading::new(&(index + 1).to_string()), cells }
    });
    let columns = ["Processors", "Time left", &format!("{} fills it if T is", problem.name(job))]
        .map(Heading::new)
        .into();
    let mut explanation = Explanation::new(
        line,
        sentence,
        Candidates { caption, corner: "Stair", columns, rows: rows.collect() },
    );
    let tried = attempt(problem, probe.deadline);
    let verdict = tried.failure(replay).unwrap_or_else(|| {
        say("With the deadline {}, Feasibility places every job.", [plain(problem.unit.show(probe.deadline))])
    });
    explanation.remarks.push(verdict);
    explanation.remarks.extend(consequence(replay, &search, probe.verdict));
    let stairs = search.stairs.iter().map(|stair| stair.processors.clone());
    explanation.remarks.extend(range_spelled_out(replay, stairs));
    let stuck = tried.turn(problem);
    // The chart's stairs would be those after every job, and so not the table's.
    Moment { latest: Some(job), stairs: Vec::new(), explanation: Some(explanation), ..tried.moment(stuck) }
}
