//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::algorithm::Algorithm;
use crate::lab::{Problem, Run, Searched};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn search(problem: &Problem, id: &str, given: &[(&str, &str)]) -> Box<Searched> {
    let given = given.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    let Ok(Run::Search(run)) = problem.run(id, &given, |_| 0.0) else { panic!("{id} is no search") };
    run
}

/// A search that is cut short, by the clock if it has one, is replayed by its count of iterations.
pub fn assert_replays(problem: &Problem, about: &Algorithm, length: u64) -> Box<Searched> {
    let mut given: Vec<_> =
        [("seed", "7"), ("population", "8")].into_iter().filter(|each| about.has(each.0)).collect();
    let mut first =
        given.iter().map(|&(name, value)| (name.into(), value.into())).collect::<crate::parameter::Given>();
    first.extend((!about.has("seconds")).then(|| ("iterations".into(), length.to_string())));
    let mut clock = (length % 5) as f64 * 0.5;
    let tick = |_| {
        clock += 0.3;
        clock
    };
    let Ok(Run::Search(run)) = problem.run(about.id, &first, tick) else {
        panic!("{} is no search", about.id)
    };
    let iterations = run.search.record.iterations.to_string();
    given.push(("iterations", &iterations));
    let again = search(problem, about.id, &given);
    assert_eq!(again.search.record.improvements, run.search.record.improvements, "{}", about.id);
    assert_eq!(run.best.check(), Ok(()));
    let moves = run.search.moves();
    assert!((1..=moves).step_by(1 + moves / 8).all(|step| run.search.tell(step).is_some()));
    run
}
