//! The public Rust items, as a crate that depends on the release uses them.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;

use schedlab::{Error, Placement, Problem, Run};

type Parameters<'a> = &'a [(&'a str, &'a str)];

const _SIGNATURES: () = {
    let _: fn(&[u8]) -> Result<Problem, Error> = Problem::read;
    let _: fn(&str, Parameters, u64) -> Result<Problem, Error> = Problem::generate;
    let _: fn(&Problem) -> &[String] = Problem::notices;
    let _: fn(&Problem) -> String = Problem::to_json;
    let _: fn(&Problem, &str, Parameters) -> Result<Run, Error> = Problem::run;
    let _: fn(&Run) -> f64 = Run::makespan;
    let _: fn(&Run) -> String = Run::makespan_exact;
    let _: fn(&Run) -> bool = Run::is_feasible;
    let _: fn(&Run, &str) -> Option<f64> = Run::figure;
    let _: fn(&Run) -> Vec<Placement<'_>> = Run::placements;
    let _: fn() -> ExitCode = schedlab::command_line;
};

/// The compiler infers most of these, so a private field can take one away.
const _TRAITS: () = {
    const fn crosses_threads<T: Send + Sync + UnwindSafe + RefUnwindSafe + Unpin + 'static>() {}
    const fn is_unpin<T: Unpin + 'static>() {}
    const fn is_a_value<T: Debug + Clone + PartialEq>() {}
    const fn is_an_error<T: std::error::Error>() {}
    crosses_threads::<Problem>();
    crosses_threads::<Placement>();
    crosses_threads::<Error>();
    is_unpin::<Run>();
    is_a_value::<Placement>();
    is_a_value::<Error>();
    is_an_error::<Error>();
};

fn run(example: &str, algorithm: &str, parameters: Parameters) -> Result<Run, Error> {
    Problem::read(&std::fs::read(format!("examples/{example}.json")).unwrap())?.run(algorithm, parameters)
}

fn fields(run: &Run) -> Vec<(&str, usize, Option<String>, f64, f64)> {
    let all = run.placements().into_iter();
    all.map(|Placement { task, machine, subcube, start, end, .. }| (task, machine, subcube, start, end))
        .collect()
}

#[test]
fn a_problem_is_read_with_its_notices_and_written() {
    let problem = Problem::read(b"5\n3.5").unwrap();
    assert_eq!(problem.notices(), ["Read as 2 task lengths, on 4 equal machines."]);
    let file = r#"{
  "kind": "bag",
  "version": 1,
  "machines": ["M1", "M2", "M3", "M4"],
  "tasks": [
    {"name": "T1", "time": 5},
    {"name": "T2", "time": 3.5}
  ]
}
"#;
    assert_eq!(problem.to_json(), file);
    assert!(Problem::read(file.as_bytes()).unwrap().notices().is_empty());
}

#[test]
fn a_generator_follows_its_parameters_and_seed() {
    let problem = Problem::generate("braun", &[("tasks", "3"), ("machines", "2")], 7).unwrap();
    assert_eq!(problem.run("mct", &[]).unwrap().makespan_exact(), "746752.05");
    assert!(problem.notices().is_empty());
}

#[test]
fn tasks_are_placed_on_machines_in_the_order_decided() {
    let bag = run("lecture", "min-min", &[]).unwrap();
    assert_eq!((bag.makespan(), bag.makespan_exact().as_str(), bag.is_feasible()), (160.0, "160", true));
    assert_eq!(
        fields(&bag),
        [("T2", 0, None, 0.0, 20.0), ("T3", 1, None, 0.0, 70.0), ("T1", 0, None, 20.0, 160.0)]
    );
    let graph = run("insertion", "heft", &[]).unwrap();
    assert_eq!(
        fields(&graph),
        [("A", 0, None, 0.0, 2.0), ("B", 1, None, 6.0, 8.0), ("C", 1, None, 0.0, 3.0)]
    );
    let search = run("lecture", "best", &[("iterations", "100")]).unwrap();
    assert_eq!(
        fields(&search),
        [("T2", 0, None, 0.0, 20.0), ("T1", 1, None, 0.0, 100.0), ("T3", 0, None, 20.0, 80.0)]
    );
}

#[test]
fn a_run_takes_no_parameters_from_the_file() {
    assert_eq!(run("zhu-feasibility", "feasibility", &[]).unwrap().makespan_exact(), "3.5");
}

#[test]
fn jobs_are_placed_on_subcubes_if_the_deadline_allows() {
    let cube = run("zhu-feasibility", "feasibility", &[("deadline", "4")]).unwrap();
    assert_eq!(fields(&cube)[1], ("J2", 8, Some("10**".into()), 0.0, 1.0));
    let met = run("four-thirds", "feasibility", &[("deadline", "4/3")]).unwrap();
    assert_eq!((met.makespan(), met.makespan_exact().as_str(), met.is_feasible()), (4.0 / 3.0, "4/3", true));
    assert!(!run("four-thirds", "feasibility", &[("deadline", "1.33")]).unwrap().is_feasible());
}

#[test]
fn a_simulation_has_figures_and_no_placements() {
    let simulation = run("butt-4-hosts", "random", &[("tasks", "200")]).unwrap();
    for (key, figure) in [
        ("mean_response", Some(51.94678382121239)),
        ("p95_response", Some(149.0)),
        ("p99_response", Some(177.0)),
        ("transfer_percent", Some(4.5)),
        ("messages_per_task", Some(0.18)),
        ("link_overhead_percent", Some(0.0)),
        ("utilisation_percent", Some(75.18867741334111)),
        ("mean_imbalance", Some(48.931535034382065)),
        ("nonesuch", None),
    ] {
        assert_eq!(simulation.figure(key), figure, "{key}");
    }
    assert_eq!((simulation.makespan_exact().as_str(), simulation.is_feasible()), ("785.516403", true));
    assert_eq!(simulation.placements(), []);
    assert_eq!(run("lecture", "mct", &[]).unwrap().figure("mean_response"), None);
}

#[test]
fn an_error_says_its_cause() {
    let refusal = |k| run("lecture", "kpb", &[("k", k)]).err().unwrap();
    assert_eq!(refusal("0").to_string(), "KPB: k must be a whole number from 1 to 100, not “0”.");
    assert_eq!(refusal("0"), refusal("0"));
    assert_ne!(refusal("0"), Problem::read(b"{").err().unwrap());
    assert!(Problem::generate("nonesuch", &[], 1).is_err() && run("lecture", "nonesuch", &[]).is_err());
}
