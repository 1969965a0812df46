//! Random problems, a file for each source.

pub mod braun;
pub mod classics;
pub mod grid;

use crate::lab::Like;
use crate::machines::problem::{Problem, possible};

pub fn like(problem: &Problem) -> Like {
    let is_barred = (0..problem.tasks()).any(|task| !problem.times(task).iter().all(|&time| possible(time)));
    if problem.grid.has_transfers { like_grid(problem) } else { like_table(problem) }
        .lacking("replanning", problem.planning.is_some())
        .lacking("ready times", problem.ready.iter().any(|&ready| ready > 0))
        .lacking("machines that cannot run a task", is_barred)
}

fn like_grid(problem: &Problem) -> Like {
    let (clusters, groups) = (problem.grid.names.len(), problem.document.grid.files.len().clamp(2, 100));
    Like::drawn(&grid::GRID)
        .with("clusters", clusters.clamp(2, 32))
        .with("hosts", problem.machines().div_ceil(clusters.max(1)).clamp(2, 32))
        .with("groups", groups)
        .with("tasks", problem.tasks().clamp(2, 2000))
}

fn like_table(problem: &Problem) -> Like {
    let rows = || (0..problem.tasks()).map(|task| problem.times(task));
    let consistency = [(1, "consistent"), (2, "partial")]
        .into_iter()
        .find(|&(stride, _)| problem.machines() > stride && problem.is_consistent(stride));
    // Braun's low heterogeneity spreads a row over a factor of 10 at most, and the rows' least over 1,000.
    let spread = |times: &[i64]| {
        let usable = || times.iter().filter(|&&time| time > 0 && possible(time));
        usable().max().zip(usable().min()).map_or(1.0, |(&most, &least)| most as f64 / least as f64)
    };
    let level = |is_high| if is_high { "high" } else { "low" };
    let least: Vec<_> = (0..problem.tasks()).map(|task| problem.least_time(task)).collect();
    Like::drawn(&braun::BRAUN)
        .with("tasks", problem.tasks())
        .with("machines", problem.machines())
        .with("task-heterogeneity", level(spread(&least) > 1000.0))
        .with(
            "machine-heterogeneity",
            level(2 * rows().filter(|row| spread(row) > 10.0).count() > problem.tasks()),
        )
        .with("consistency", consistency.map_or("inconsistent", |(_, name)| name))
        .lacking("equal machines", problem.machines() > 1 && rows().all(|row| spread(row) == 1.0))
}
