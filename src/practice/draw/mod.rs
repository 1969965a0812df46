//! The draw of format 1: which problem a seed gives.
//!
//! A hand-in is marked against a problem that is drawn again, and a worksheet is known by its seed. So nothing
//! here may ever change, and it rests only on what is promised to stay: the stream of random numbers, the small
//! problems of [`Small`], and the schedules of the algorithms that it names by id. It reads no sentence, pseudocode
//! or metric, and a new algorithm is no rival. `tests/released/` holds what the release drew.

mod cases;

use crate::base::message::Result;
use crate::base::parameter::ParameterValues;
use crate::base::random::Random;
use crate::lab::algorithm::Needs;
use crate::lab::bound::Model;
use crate::lab::entrant::Entrant;
use crate::lab::exercise::{Exercises, Level};
use crate::lab::small::{Small, SmallProblems};
use crate::lab::{Document, Lab, Problem, Run};
use crate::open::problem_file::write_json;

/// What a problem is drawn for.
#[derive(Clone, Copy)]
pub enum Purpose {
    Practice,
    Homework,
}

impl Purpose {
    /// Homework has fewer, since marking draws every student's problems again.
    fn candidates(self) -> usize {
        match self {
            Self::Practice => 24,
            Self::Homework => 4,
        }
    }
}

struct Shape {
    tasks: usize,
    size: usize,
    /// A seed's problems begin after so many random numbers.
    skipped: usize,
}

fn shape(level: Level) -> Shape {
    match level {
        Level::Easy => Shape { tasks: 4, size: 2, skipped: 5 },
        Level::Medium => Shape { tasks: 6, size: 3, skipped: 7 },
        Level::Hard => Shape { tasks: 9, size: 3, skipped: 15 },
    }
}

fn rivals(lab: &Lab, model: Model) -> &'static [&'static str] {
    match (lab.kind, model) {
        ("bag", Model::Unbroken) => {
            &["olb", "met", "mct", "kpb", "lpt", "min-min", "max-min", "duplex", "sufferage", "xsufferage"]
        }
        ("graph", _) => &[
            "heft",
            "cpop",
            "peft",
            "hlfet",
            "etf",
            "dls",
            "p-tsa",
            "min-min",
            "max-min",
            "sufferage",
            "butt-uniform",
            "butt-simple",
            "butt-precedence",
            "clustering",
            "duplication",
        ],
        ("cube", Model::Unbroken) => &["ldf", "ldlpt", "ffdh"],
        ("cube", Model::Preemptive) => &["feasibility", "chen-lai", "bisection", "minimum-finish"],
        ("cube", Model::Arriving) => &["buddy", "gray-code"],
        ("batch", _) => &["fcfs", "sjf", "easy", "conservative"],
        _ => &[],
    }
}

/// The problem alone, with no title or algorithm.
pub fn problem(
    purpose: Purpose,
    lab: &'static Lab,
    entrant: &Entrant,
    level: Level,
    seed: u32,
) -> Result<Document> {
    let random = &mut Random::new(seed.into());
    match &lab.exercises {
        Exercises::Drawn(draw) => Ok(Document::bare(draw(level, entrant.about, random))),
        Exercises::Picked(form) => most_telling(purpose, form, entrant, shape(level), random),
    }
}

/// Of equally telling candidates, the first is taken.
fn most_telling(
    purpose: Purpose,
    form: &'static SmallProblems,
    entrant: &Entrant,
    shape: Shape,
    random: &mut Random,
) -> Result<Document> {
    for _ in 0..shape.skipped {
        random.index(1);
    }
    let can = entrant.about.can;
    let mut candidate = || -> Result<_> {
        let has_arrivals = can.model == Model::Arriving;
        let small = Small::random(form, shape.tasks, shape.size, has_arrivals, random).suiting(can.needs);
        Ok((merit(&small, entrant)?, small))
    };
    let mut best = candidate()?;
    for _ in 1..purpose.candidates() {
        let other = candidate()?;
        if other.0 > best.0 {
            best = other;
        }
    }
    Ok(best.1.document())
}

/// High where the algorithm meets many cases of its rule, beats its rivals, and differs from them.
fn merit(small: &Small, Entrant { about, given }: &Entrant) -> Result<usize> {
    if about.can.is_search {
        return Ok(0);
    }
    let problem = Problem::new(small.document())?;
    // A loop's overhead would only set it apart from rivals that pay none.
    let mut given = given.clone();
    given.remove("overhead");
    let run = problem.solve(about.id, &given)?;
    let mut merit = 3 * cases::met(&problem, &*run) + 8 * small.edges.len().min(small.rows.len());
    for id in rivals(problem.lab(), about.can.model) {
        let rival = problem.solve(id, &ParameterValues::new())?;
        merit += 2 * usize::from(beats(problem.lab(), &*run, &*rival));
        merit += usize::from(run.placements() != rival.placements());
    }
    Ok(merit)
}

/// A batch queue goes by the mean wait, which differs from the sum of the starts by a constant.
fn beats(lab: &Lab, run: &dyn Run, rival: &dyn Run) -> bool {
    let starts = |run: &dyn Run| run.placements().iter().map(|placed| placed.start).sum::<f64>();
    match lab.kind {
        // A job that is preempted has several starts, so their sum says nothing of its wait.
        "batch" if run.about().can.needs == Needs::SerialJobs => false,
        "batch" => starts(run) < starts(rival) - 1e-9,
        _ => run.makespan() < rival.makespan(),
    }
}

pub fn checksum(text: &str) -> u32 {
    let mut sum = flate2::Crc::new();
    sum.update(text.as_bytes());
    sum.sum()
}

/// A problem's file without its title, and with sorted keys and no layout.
pub fn canonical(document: &Document) -> String {
    let file = write_json(&Document::bare(document.content.clone()));
    serde_json::from_str::<serde_json::Value>(&file).map_or(file, |value| value.to_string())
}
