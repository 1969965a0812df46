//! The lecture's table, scheduled by a module that calls nothing outside itself.

fn makespan(algorithm: &str) -> f64 {
    let problem = schedlab::Problem::from_matrix(&[[140.0, 100.0], [20.0, 100.0], [60.0, 70.0]]).unwrap();
    problem.run(algorithm, &[]).unwrap().makespan()
}

#[unsafe(no_mangle)]
pub extern "C" fn heuristic() -> f64 {
    makespan("min-min")
}

#[unsafe(no_mangle)]
pub extern "C" fn search() -> f64 {
    makespan("best")
}
