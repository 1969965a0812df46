//! The library, as another crate uses it.

use schedlab::{Edge, Host, Job, Placement, Problem};

const LECTURE: [[f64; 2]; 3] = [[140.0, 100.0], [20.0, 100.0], [60.0, 70.0]];

fn example(id: &str) -> Problem {
    Problem::read(&std::fs::read(format!("examples/{id}.json")).unwrap()).unwrap()
}

fn refusal(problem: Result<Problem, schedlab::Error>) -> String {
    problem.err().unwrap().to_string()
}

#[test]
fn heft_gives_the_papers_ranks_and_metrics() {
    let run = example("heft-paper").run("heft", &[]).unwrap();
    let rank = |name| run.ranks().into_iter().find(|&(task, _)| task == name).unwrap().1;
    assert_eq!([rank("T1"), rank("T2"), rank("T4")].map(f64::round), [108.0, 77.0, 80.0]);
    assert_eq!([run.preparation().count(), run.steps().count()], [10, 10]);
    // The quickest single machine takes 127.
    assert_eq!(run.figure("speed_up"), Some(127.0 / 80.0));
    // The optimum is 73.
    assert!(run.lower_bound().is_some_and(|bound| bound <= 73.0));
}

#[test]
fn the_curve_has_the_imbalance_after_each_step() {
    let run = Problem::from_matrix(&LECTURE).unwrap().run("min-min", &[]).unwrap();
    // The loads are 0 and 0, 20 and 0, 20 and 70, and then 160 and 70.
    let curve: Vec<_> =
        run.imbalance_curve().into_iter().map(|(step, value)| (step, value.round())).collect();
    assert_eq!(curve, [(0.0, 0.0), (1.0, 20.0), (2.0, 50.0), (3.0, 90.0)]);
}

#[test]
fn every_labs_own_schedule_passes_the_check_with_the_same_makespan() {
    for (id, algorithm) in
        [("lecture", "mct"), ("heft-paper", "cpop"), ("zhu-feasibility", "ldf"), ("busy-morning", "easy")]
    {
        let problem = example(id);
        let run = problem.run(algorithm, &[]).unwrap();
        let mut placements = run.placements();
        assert_eq!(problem.check(&placements).unwrap().makespan(), run.makespan(), "{id}");
        placements.pop();
        assert!(problem.check(&placements).is_err(), "{id}");
    }
    let untimed = [Placement::new("T1", 0, f64::NAN, f64::NAN)];
    assert!(Problem::from_matrix(&[[1.0]]).unwrap().check(&untimed).is_err());
}

#[test]
fn a_typed_rule_runs_and_a_mistake_has_its_line() {
    let problem = Problem::from_matrix(&LECTURE).unwrap();
    let rule = std::fs::read_to_string("rules/max-min.rule").unwrap();
    assert_eq!(problem.run_rule(&rule).unwrap().makespan(), 100.0);
    assert!(problem.run_rule("\npick nonsense").err().unwrap().to_string().contains("ine 2"));
    assert!(example("busy-morning").run_rule(&rule).is_err());
}

#[test]
fn wrong_values_are_refused_with_their_place() {
    let barred = Problem::from_matrix(&[[f64::INFINITY, 7.0]]).unwrap().run("olb", &[]).unwrap();
    assert_eq!(barred.placements()[0].machine, 1);
    assert!(refusal(Problem::from_matrix(&[vec![1.0, 2.0], vec![3.0]])).contains("T2"));
    assert!(refusal(Problem::from_matrix(&[[1.0, -2.0]])).contains("negative"));
    assert!(refusal(Problem::from_matrix(&Vec::<[f64; 2]>::new())).contains("no rows"));
    let edge = |from, to| Edge { from, to, data: 1.0 };
    assert!(refusal(Problem::from_graph(&LECTURE, &[edge(0, 3)])).starts_with("edges[0] names task 3"));
    assert!(refusal(Problem::from_graph(&LECTURE, &[edge(0, 1), edge(1, 0)])).contains("T1"));
    assert!(refusal(Problem::from_subcube_jobs(3, &[Job::new(3, 1.0)])).contains("power of two"));
    assert!(refusal(Problem::from_jobs(4, &[Job::new(1, 1.0).estimated(f64::NAN)])).contains("jobs[0]"));
    assert!(refusal(Problem::from_hosts(&[Host::new(f64::INFINITY, 1.0)])).contains("hosts[0]"));
}

#[test]
fn a_run_is_made_on_one_thread_and_read_on_others() {
    let problem = example("heft-paper");
    for algorithm in ["heft", "best"] {
        let run =
            std::thread::scope(|scope| scope.spawn(|| problem.run(algorithm, &[]).unwrap()).join().unwrap());
        let reason = || run.steps().next().unwrap().text();
        assert_eq!(std::thread::scope(|scope| scope.spawn(reason).join().unwrap()), reason());
    }
}
