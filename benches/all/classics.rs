//! How the classics' times grow from 20,000 tasks to 200,000.

use schedlab::Problem;
use serde_json::json;

use crate::Outcome;
use crate::timing::median_ms;

type Made = Outcome<Problem>;

const SIZES: [usize; 2] = [20_000, 200_000];

/// Random lengths, weights and due dates, of which about half can be met.
fn dated(tasks: usize, machines: usize) -> Made {
    let mut state = 1_usize;
    let mut below = |limit: usize| {
        state = state * 48_271 % 2_147_483_647;
        state % limit
    };
    let task = |at| {
        let (time, weight, due) = (1 + below(1000), 1 + below(10), below(250 * tasks / machines));
        json!({"name": format!("T{at}"), "time": time, "weight": weight, "due": due})
    };
    let file =
        json!({"kind": "bag", "machines": machines, "tasks": (0..tasks).map(task).collect::<Vec<_>>()});
    Ok(Problem::read(file.to_string().as_bytes())?)
}

fn row(id: &str, on: &str, [small, large]: [f64; 2]) {
    println!("| `{id}` | {on} | {small:.1} | {large:.1} | {:.1} |", large / small);
}

fn rows(ids: &[&str], on: &str, make: impl Fn(usize) -> Made) -> Outcome<()> {
    let problems = [make(SIZES[0])?, make(SIZES[1])?];
    for id in ids {
        problems[0].run(id, &[])?;
        row(id, on, problems.each_ref().map(|problem| median_ms(|| problem.run(id, &[]))));
    }
    Ok(())
}

pub fn print() -> Outcome<()> {
    println!("| Rule | On | 20,000 tasks, ms | 200,000 tasks, ms | Ratio |\n|---|---|--:|--:|--:|");
    let ids = [
        "list",
        "round-robin",
        "multifit",
        "mcnaughton",
        "static",
        "dynamic",
        "guided",
        "spt",
        "wspt",
        "edd",
    ];
    rows(&ids, "16 machines", |tasks| dated(tasks, 16))?;
    rows(&["moore-hodgson"], "1 machine", |tasks| dated(tasks, 1))?;
    for (generator, on) in [("layered", "a narrow graph"), ("tree", "a tree")] {
        let make = |tasks: usize| {
            Problem::generate(generator, &[("tasks", &tasks.to_string()), ("machines", "16")], 1)
        };
        rows(&["list"], on, |tasks| Ok(make(tasks)?))?;
    }
    let hosts = Problem::generate("random-hosts", &[("hosts", "16"), ("spread", "0")], 1)?;
    for rule in ["random", "round-robin", "weighted", "least-connections", "choices"] {
        let id = format!("dispatch-{rule}");
        hosts.run(&id, &[])?;
        row(
            &id,
            "16 hosts",
            SIZES.map(|tasks| median_ms(|| hosts.run(&id, &[("tasks", &tasks.to_string())]))),
        );
    }
    Ok(())
}
