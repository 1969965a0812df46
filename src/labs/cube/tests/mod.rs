mod allocation;
mod changing;
mod errata;
mod laws;
mod plain;
mod words;
mod worked;

use std::sync::Arc;

use super::document::{CubeDocument, Job};
use super::problem::CubeProblem;
use super::run::CubeRun;
use super::subcube::Notation;
use crate::base::fraction::exact;
use crate::base::names::numbered;
use crate::base::number::Number;
use crate::open::problem_file::open_example;
use crate::{lab, testing};

/// Jobs as the thesis writes them: "(1,1) (0,2.5)".
fn cube(dimension: u32, jobs: &str) -> Arc<CubeProblem> {
    let jobs = jobs.split_whitespace().enumerate().map(|(index, job)| {
        let (dimension, time) = job.trim_matches(['(', ')']).split_once(',').unwrap();
        let dimension = dimension.parse().unwrap();
        let time = Number::parse(time).unwrap();
        Job { name: numbered('J', index), dimension, time, release: Number::ZERO }
    });
    checked(CubeDocument { dimension, jobs: jobs.collect(), faulty: Vec::new() })
}

fn checked(document: CubeDocument) -> Arc<CubeProblem> {
    Arc::new(CubeProblem::new(Arc::new(document)).unwrap())
}

fn inner(problem: lab::Problem) -> Arc<CubeProblem> {
    problem.own().unwrap()
}

fn example(id: &str) -> Arc<CubeProblem> {
    inner(open_example(id).unwrap())
}

/// "feasibility deadline=4". The clock moves by the work done, so that a slow search fails and does not hang.
fn run(problem: &Arc<CubeProblem>, command: &str) -> CubeRun {
    let (id, given) = testing::command(command);
    let mut clock = (0..).map(|bursts| f64::from(bursts) / 1000.0);
    testing::own(
        testing::whole(problem.document.clone(), problem.clone())
            .run(id, &given, &mut |_| clock.next().unwrap()),
    )
}

fn makespan(problem: &Arc<CubeProblem>, command: &str) -> String {
    exact(run(problem, command).record.schedule.makespan())
}

fn preemptions(problem: &Arc<CubeProblem>, command: &str) -> usize {
    run(problem, command).record.schedule.preemptions()
}

/// "J2[8–11] 0–1, …"
fn pieces(run: &CubeRun) -> String {
    let schedule = &run.record.schedule;
    let decimal = Notation { dimension: run.problem.dimension, binary: false };
    let each = schedule.pieces.iter().map(|piece| {
        let [start, end] = [piece.start, piece.end].map(|ticks| schedule.unit.show(ticks));
        format!("{}[{}] {start}–{end}", run.problem.name(piece.job), decimal.subcube(piece.subcube))
    });
    each.collect::<Vec<_>>().join(", ")
}

fn probes(run: &CubeRun) -> String {
    let each = run
        .record
        .probes()
        .iter()
        .map(|probe| format!("{} {:?}", run.problem.unit.show(probe.deadline), probe.verdict));
    each.collect::<Vec<_>>().join(", ")
}

/// The rows of a step's table, without their headings.
fn table(run: &CubeRun, step: usize) -> Vec<String> {
    let rows = run.moment(step, false).explanation.unwrap().table.rows;
    let is_probing = !run.record.probes().is_empty();
    rows.iter()
        .map(|row| {
            format!(
                "{} {}",
                if is_probing { &row.cells[0].value } else { &row.heading.text },
                row.cells[1].value
            )
        })
        .collect()
}
