//! The heuristics as their sources state them, with no tuning and none of the crate's code. The tests
//! compare decisions with these, and the benchmark compares speed.

/// The run time where a task cannot run.
pub const CANNOT: i64 = i64::MAX / 2;

#[derive(Debug, Clone)]
pub struct Table {
    pub etc: Vec<Vec<i64>>,
    pub ready: Vec<i64>,
}

/// Task, machine, start and end.
pub type Decision = (usize, usize, i64, i64);

pub fn makespan(decisions: &[Decision]) -> i64 {
    decisions.iter().map(|decision| decision.3).max().unwrap_or(0)
}

/// `k` is KPB's percentage.
pub fn run(algorithm: &str, table: &Table, k: usize) -> Vec<Decision> {
    let in_order: Vec<usize> = (0..table.etc.len()).collect();
    match algorithm {
        "olb" | "list" => {
            one_by_one(table, &in_order, |etc, free, m| if etc[m] == CANNOT { CANNOT } else { free[m] })
        }
        "met" => one_by_one(table, &in_order, |etc, _, m| etc[m]),
        "mct" => one_by_one(table, &in_order, |etc, free, m| free[m] + etc[m]),
        "kpb" => one_by_one(table, &in_order, |etc, free, m| {
            let faster = (0..etc.len()).filter(|&other| (etc[other], other) < (etc[m], m)).count();
            if faster * 100 < k * etc.len() { free[m] + etc[m] } else { CANNOT }
        }),
        "lpt" => {
            let mut order = in_order;
            order.sort_by_key(|&task| -table.etc[task].iter().min().unwrap_or(&0));
            one_by_one(table, &order, |etc, free, m| free[m] + etc[m])
        }
        "min-min" => by_rounds(table, |etc, free| -least_completion(etc, free).0),
        "max-min" => by_rounds(table, |etc, free| least_completion(etc, free).0),
        "sufferage" | "xsufferage" => by_rounds(table, sufferage),
        "duplex" => {
            let (min_min, max_min) = (run("min-min", table, k), run("max-min", table, k));
            if makespan(&min_min) <= makespan(&max_min) { min_min } else { max_min }
        }
        _ => panic!("{algorithm} has no plain transcription"),
    }
}

fn place(table: &Table, free: &mut [i64], task: usize, machine: usize) -> Decision {
    let start = free[machine];
    free[machine] += table.etc[task][machine];
    (task, machine, start, free[machine])
}

fn one_by_one(table: &Table, order: &[usize], cost: impl Fn(&[i64], &[i64], usize) -> i64) -> Vec<Decision> {
    let mut free = table.ready.clone();
    let mut decisions = Vec::new();
    for &task in order {
        let machine = (0..free.len()).min_by_key(|&m| cost(&table.etc[task], &free, m)).unwrap_or(0);
        decisions.push(place(table, &mut free, task, machine));
    }
    decisions
}

/// Each round, the first task with the highest score goes where it completes soonest.
fn by_rounds(table: &Table, score: impl Fn(&[i64], &[i64]) -> i64) -> Vec<Decision> {
    let mut free = table.ready.clone();
    let mut waiting: Vec<usize> = (0..table.etc.len()).collect();
    let mut decisions = Vec::new();
    while let Some(at) = (0..waiting.len()).min_by_key(|&at| -score(&table.etc[waiting[at]], &free)) {
        let task = waiting.remove(at);
        let (_, machine) = least_completion(&table.etc[task], &free);
        decisions.push(place(table, &mut free, task, machine));
    }
    decisions
}

fn least_completion(etc: &[i64], free: &[i64]) -> (i64, usize) {
    let mut best = (i64::MAX, 0);
    for (machine, (time, free)) in etc.iter().zip(free).enumerate() {
        if free + time < best.0 {
            best = (free + time, machine);
        }
    }
    best
}

fn sufferage(etc: &[i64], free: &[i64]) -> i64 {
    let (mut best, mut second) = (CANNOT, CANNOT);
    for (time, free) in etc.iter().zip(free) {
        if free + time < best {
            (best, second) = (free + time, best);
        } else if free + time < second {
            second = free + time;
        }
    }
    if second >= CANNOT { CANNOT } else { second - best }
}
