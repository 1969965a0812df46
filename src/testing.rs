//! What the unit tests share.

use std::any::Any;
use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};

use crate::base::message::Result;
use crate::base::parameter::ParameterValues;
use crate::lab::Schedule as _;
use crate::lab::algorithm::Algorithm;
use crate::lab::{Document, LabDocument, LabProblem, Problem, Run};
use crate::open::open;
use crate::open::problem_file::open_example;
use crate::search::run::SearchRun;
use crate::text::Reading;
use crate::text::options::Options;

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn given(values: &[(&str, &str)]) -> ParameterValues {
    values.iter().map(|&(name, value)| (name.into(), value.into())).collect()
}

/// "window lower=5 upper=20"
pub fn command(text: &str) -> (&str, ParameterValues) {
    let (id, rest) = text.split_once(' ').unwrap_or((text, ""));
    (id, given(&rest.split(' ').filter_map(|word| word.split_once('=')).collect::<Vec<_>>()))
}

pub fn read(file: &[u8], options: &Options) -> Problem {
    open(file, options, &mut Reading::default()).unwrap()
}

pub fn example(id: &str) -> Problem {
    open_example(id).unwrap()
}

/// A lab's own problem, behind the contract.
pub fn whole(content: Arc<dyn LabDocument>, checked: Arc<dyn LabProblem>) -> Problem {
    Problem { document: Document::bare(content), checked }
}

/// A run as its lab's own type.
pub fn own<T: Run>(run: Result<Arc<dyn Run>>) -> T {
    Arc::into_inner((run.unwrap() as Arc<dyn Any + Send + Sync>).downcast().unwrap()).unwrap()
}

pub fn search(problem: &Problem, id: &str, values: &[(&str, &str)]) -> SearchRun {
    own(problem.solve(id, &given(values)))
}

/// A search that is cut short, by the clock if it has one, is replayed by its count of iterations.
pub fn assert_replays(problem: &Problem, about: &Algorithm, length: u64) -> SearchRun {
    let mut values: Vec<_> =
        [("seed", "7"), ("population", "8")].into_iter().filter(|each| about.has(each.0)).collect();
    let mut first = given(&values);
    first.extend((!about.has("seconds")).then(|| ("iterations".into(), length.to_string())));
    let mut clock = (length % 5) as f64 * 0.5;
    let mut tick = |_| {
        clock += 0.3;
        clock
    };
    let run: SearchRun = own(problem.run(about.id, &first, &mut tick));
    let iterations = run.record.iterations.to_string();
    values.push(("iterations", &iterations));
    let again = search(problem, about.id, &values);
    assert_eq!(again.record.improvements, run.record.improvements, "{}", about.id);
    assert_eq!(run.check(), Ok(()));
    let moves = run.moves();
    assert!((1..=moves).step_by(1 + moves / 8).all(|step| run.tell(step).is_some()));
    run
}
