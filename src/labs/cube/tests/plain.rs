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
/// The error is the first job that has no candidate.
fn soonest(
    m: u32,
    jobs: &[Job],
    order: Vec<usize>,
    queued: bool,
    candidates: impl Fn(u32) -> Vec<Vec<u32>>,
) -> Result<Vec<Placed>, usize> {
    let mut free = vec![0; 1 << m];
    let mut previous = 0;
    let candidates: Vec<_> = (0..=m).map(candidates).collect();
    let place = |job: usize| {
        let (d, time, release) = jobs[job];
        let start_on =
            |block: &&Vec<u32>| latest(&free, block).max(if queued { release.max(previous) } else { 0 });
        let block = candidates[d as usize].iter().min_by_key(start_on).ok_or(job)?;
        previous = start_on(&block);
        block.iter().for_each(|&processor| free[processor as usize] = previous + time);
        Ok((job, block.clone(), previous))
    };
    order.into_iter().map(place).collect()
}

/// Lists the subcubes that a strategy tries, in order, each as its sorted processors.
pub fn recognised(id: &str, m: u32, d: u32) -> Vec<Vec<u32>> {
    let mut all: Vec<Vec<u32>> = match id {
        "buddy" => blocks(m, d).collect(),
        "gray-code" => {
            let reflect = |order: Vec<u32>, bit: u32| {
                order.iter().copied().chain(order.iter().rev().map(|p| p + (1_u32 << bit))).collect()
            };
            let order: Vec<u32> = (0..m).fold(vec![0], reflect);
            let run_from = |start| order.iter().copied().cycle().skip(start).take(1 << d).collect();
            (0..order.len()).step_by(1 << d.saturating_sub(1)).map(run_from).collect()
        }
        _ => {
            let shapes = (0..1_u32 << m).filter(|stars| stars.count_ones() == d);
            let places = shapes.flat_map(|stars| (0..1 << m).map(move |corner| (stars, corner)));
            let processors =
                |(stars, corner): (u32, u32)| (0..1 << m).filter(|p| p & !stars == corner).collect();
            let mut all: Vec<Vec<u32>> =
                places.filter(|(stars, corner)| stars & corner == 0).map(processors).collect();
            all.sort();
            all
        }
    };
    all.iter_mut().for_each(|processors| processors.sort());
    all.dedup();
    all
}

pub fn run(id: &str, m: u32, jobs: &[Job], faulty: &[u32]) -> Result<Vec<Placed>, usize> {
    let aligned = |d| blocks(m, d).collect();
    let sound =
        |d| recognised(id, m, d).into_iter().filter(|own| !faulty.iter().any(|p| own.contains(p))).collect();
    match id {
        "ldf" => soonest(m, jobs, sorted_by(jobs, |job| m - job.0), false, aligned),
        "ldlpt" => soonest(m, jobs, sorted_by(jobs, |job| (m - job.0, -job.1)), false, aligned),
        "ffdh" => Ok(ffdh(m, jobs)),
        _ => soonest(m, jobs, sorted_by(jobs, |job| job.2), true, sound),
    }
}

fn ffdh(m: u32, jobs: &[Job]) -> Vec<Placed> {
    let mut levels = Vec::<(i64, Vec<u32>)>::new();
    let mut top = 0;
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
