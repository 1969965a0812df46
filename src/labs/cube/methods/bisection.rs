//! Bisection for the least feasible deadline (Zhu 1990, section 3.6). It only approximates it: the exact
//! answer may be a fraction such as 4/3, which no halving reaches.

use super::{TABLE_ORDER, ZHU, feasibility};
use crate::base::explanation::{
    Candidate, Candidates, Explanation, Figure, Heading, Mark, Sentence, plain, say, window,
};
use crate::base::fraction::Fraction;
use crate::base::message::Result;
use crate::base::parameter::{Parameter, Range, Settings};
use crate::lab::algorithm::{Abilities, Algorithm};
use crate::lab::bound::Model;
use crate::labs::cube::deadline::Attempt;
use crate::labs::cube::method::{Method, Moment, Probe, Record, Replay, Trail, Verdict};
use crate::labs::cube::problem::CubeProblem;
use crate::labs::cube::schedule::Fine;

fn solve(problem: &CubeProblem, settings: &Settings) -> Result<Record> {
    let mut bracket = Bracket::new(problem);
    let mut probes = Vec::new();
    for _ in 0..if problem.jobs.is_empty() { 0 } else { settings.whole("rounds") } {
        let deadline = bracket.middle();
        let fits = feasibility::test(problem, deadline) != Verdict::Infeasible;
        let probe = Probe { deadline, verdict: if fits { Verdict::Feasible } else { Verdict::Infeasible } };
        bracket = bracket.after(&probe);
        probes.push(probe);
    }
    Ok(Record {
        schedule: attempt(problem, bracket.high).schedule,
        steps: probes.len(),
        trail: Trail::Probes(probes),
    })
}

/// The least feasible deadline lies from `low` to `high`.
#[derive(Clone, Copy)]
pub struct Bracket {
    pub low: Fraction,
    pub high: Fraction,
}

impl Bracket {
    pub fn new(problem: &CubeProblem) -> Self {
        let low = problem.simple_bound();
        Self { low, high: low * 2 }
    }

    pub fn middle(self) -> Fraction {
        (self.low + self.high) / 2
    }

    pub fn after(self, probe: &Probe) -> Self {
        match probe.verdict {
            Verdict::Infeasible => Self { low: self.low.max(probe.deadline), ..self },
            _ => Self { high: self.high.min(probe.deadline), ..self },
        }
    }
}

pub static METHOD: Method = Method {
    about: Algorithm {
        id: "bisection",
        name: "Bisection",
        family: Model::Preemptive.name(),
        idea: "It closes in on the least feasible deadline by halving a range again and again.",
        source: ZHU,
        addition: false,
        can: Abilities::within(Model::Preemptive),
        complexity: "O(rounds × jobs × log jobs)",
        pseudocode: &[
            "low = all the work (each job’s processors × run time) ÷ the cube’s processors, or the longest run time if that is more; high = 2 × low",
            "each round, run Feasibility with the deadline halfway between low and high",
            "  if it is feasible, it becomes the new high",
            "  if it is infeasible, it becomes the new low",
        ],
        ties: TABLE_ORDER,
        parameters: &[Parameter {
            name: "rounds",
            label: "Rounds",
            default: "20",
            range: Range::Whole { min: 1, max: 40 },
        }],
    },
    solve: Some(solve),
    show,
    strategy: None,
    list_rule: None,
    worst_case: None,
};

/// The feasibility test's schedule at a deadline, as far as it gets.
pub(super) fn attempt(problem: &CubeProblem, deadline: Fraction) -> Attempt {
    Attempt::new(problem, deadline).up_to(problem, usize::MAX, feasibility::place)
}

fn first_bracket(replay: &Replay) -> Sentence {
    let problem = replay.problem;
    let work: Fine = problem.jobs.iter().map(|job| job.area()).sum();
    let longest = problem.jobs.iter().map(|job| job.time).max().unwrap_or(0);
    let [work, longest] = [work, longest].map(|ticks| plain(problem.unit.show(ticks)));
    let Bracket { low, high } = Bracket::new(problem);
    let [low, high] = [low, high].map(|end| plain(problem.unit.show(end)));
    say(
        "The work ÷ the processors is {} ÷ {}, and the longest run time is {}. Low starts at the larger of these, {}, and high at {}.",
        [work, plain(problem.processors()), longest, low, high],
    )
}

fn show(replay: &Replay, step: usize) -> Moment {
    let problem = replay.problem;
    let probes = &replay.record.probes()[..step];
    let before = |count: usize| probes[..count].iter().fold(Bracket::new(problem), Bracket::after);
    let Some(probe) = probes.last() else { return Attempt::new(problem, before(0).high).moment(None) };
    let tried = attempt(problem, probe.deadline);
    let now = before(step);
    let stuck = tried.turn(problem);
    let deadline = replay.time(probe.deadline);
    let [low, high] = [now.low, now.high].map(|end| plain(replay.time(end).text));
    let (line, sentence) = match stuck {
        None => (
            2,
            say(
                "Every job can end by time {}, so the least deadline lies between {} and {}.",
                [deadline, low, high],
            ),
        ),
        Some(turn) => {
            let phrases = [replay.job(turn.job), deadline, low, high];
            (3, say("{} cannot end by time {}, so the least deadline lies between {} and {}.", phrases))
        }
    };
    let (shown, caption) = window("The rounds so far", step, step - 1);
    let rows = shown.map(|round| {
        let Bracket { low, high } = before(round);
        let mut cells: Vec<_> =
            [low, high, probes[round].deadline].map(|time| Figure::new(replay.time(time).text)).into();
        let verdict =
            Figure::new(if probes[round].verdict == Verdict::Infeasible { "infeasible" } else { "feasible" });
        cells.push(verdict.marked(if round + 1 == step { Mark::Best } else { Mark::Plain }));
        Candidate { heading: Heading::new(&(round + 1).to_string()), cells }
    });
    let low = Heading::defined(
        "Low",
        "At first this is the simple bound. That is the longest run time, or all the work shared evenly if that is more.",
    );
    let columns = [low].into_iter().chain(["High", "Halfway", "Verdict"].map(Heading::new)).collect();
    let mut explanation = Explanation::new(
        line,
        sentence,
        Candidates { caption, corner: "Round", columns, rows: rows.collect() },
    );
    explanation.remarks.extend((step == 1).then(|| first_bracket(replay)));
    explanation.remarks.extend(tried.failure(replay));
    if step < replay.record.steps {
        return Moment { explanation: Some(explanation), ..tried.moment(stuck) };
    }
    explanation.remarks.push(say(
        "That was the last round, so the chart shows the schedule for the deadline {}.",
        [plain(replay.time(now.high).text)],
    ));
    Moment { explanation: Some(explanation), ..attempt(problem, now.high).moment(None) }
}
