//! The algorithms in their plainest form, a processor at a time, with none of the crate's code.

/// Dimension, time and release.
pub type Job = (u32, i64, i64);
/// Job, processors and start.
pub type Placed = (usize, Vec<u32>, i64);

fn blocks(m: u32, d: u32) -> impl Iterator<Item = Vec<u32>> {
    (0..1 << m).step_by(1 << d).map(move |first| (first..first + (1 << d)).collect())
}

fn sorted_by<K: Ord>(jobs: &[Job], key: impl Fn(Job) -> K) -> Vec<usize> {
    let mut order: Vec<usize> = (0..jobs.len()).collect();
    order.sort_by_key(|&job| key(jobs[job]));
    order
}

fn latest(free: &[i64], block: &[u32]) -> i64 {
    block.iter().map(|&processor| free[processor as usize]).max().unwrap()
}

/// Each job, in order, goes to the first of its candidate subcubes that lets it start soonest.
fn soonest(
    m: u32,
    jobs: &[Job],
    order: Vec<usize>,
    queued: bool,
    candidates: impl Fn(u32) -> Vec<Vec<u32>>,
) -> Vec<Placed> {
    let (mut free, mut previous) = (vec![0; 1 << m], 0);
    let place = |job: usize| {
        let (d, time, release) = jobs[job];
        let start_on =
            |block: &Vec<u32>| latest(&free, block).max(if queued { release.max(previous) } else { 0 });
        let mut block = candidates(d).into_iter().min_by_key(start_on).unwrap();
        previous = start_on(&block);
        block.iter().for_each(|&processor| free[processor as usize] = previous + time);
        block.sort();
        (job, block, previous)
    };
    order.into_iter().map(place).collect()
}

pub fn run(id: &str, m: u32, jobs: &[Job]) -> Vec<Placed> {
    let aligned = |d| blocks(m, d).collect();
    match id {
        "ldf" => soonest(m, jobs, sorted_by(jobs, |job| m - job.0), false, aligned),
        "ldlpt" => soonest(m, jobs, sorted_by(jobs, |job| (m - job.0, -job.1)), false, aligned),
        "buddy" => soonest(m, jobs, sorted_by(jobs, |job| job.2), true, aligned),
        "gray-code" => {
            let reflect = |order: Vec<u32>, bit: u32| {
                order.iter().copied().chain(order.iter().rev().map(|p| p + (1_u32 << bit))).collect()
            };
            let order: Vec<u32> = (0..m).fold(vec![0], reflect);
            let run_from = |start, d: u32| order.iter().copied().cycle().skip(start).take(1 << d).collect();
            let runs = |d: u32| {
                (0..order.len()).step_by(1 << d.saturating_sub(1)).map(|start| run_from(start, d)).collect()
            };
            soonest(m, jobs, sorted_by(jobs, |job| job.2), true, runs)
        }
        _ => ffdh(m, jobs),
    }
}

fn ffdh(m: u32, jobs: &[Job]) -> Vec<Placed> {
    let (mut levels, mut top) = (Vec::<(i64, Vec<u32>)>::new(), 0);
    let place = |job: usize| loop {
        for (start, used) in &mut levels {
            if let Some(block) =
                blocks(m, jobs[job].0).find(|block| block.iter().all(|processor| !used.contains(processor)))
            {
                used.extend(&block);
                return (job, block, *start);
            }
        }
        levels.push((top, Vec::new()));
        top += jobs[job].1;
    };
    sorted_by(jobs, |job| -job.1).into_iter().map(place).collect()
}

/// The least heaviest load, over every assignment of jobs to blocks.
pub fn optimum(m: u32, jobs: &[Job], loads: &[i64]) -> i64 {
    let Some((&(d, time, _), rest)) = jobs.split_first() else { return *loads.iter().max().unwrap() };
    let with = |block: Vec<u32>| {
        let mut loads = loads.to_vec();
        block.iter().for_each(|&processor| loads[processor as usize] += time);
        optimum(m, rest, &loads)
    };
    blocks(m, d).map(with).min().unwrap()
}
