//! A student who works priorities and time slices by the clock.

use super::{Answer, Shown, Student};
use crate::lab::question::Question;

/// It is a job, and the time at which it gets a processor.
type Start = (usize, i64);

pub struct Sharer {
    id: &'static str,
    processors: usize,
    quantum: i64,
    names: Vec<String>,
    /// Each job is its arrival, its time and its priority. They stand in order of arrival.
    jobs: Vec<[i64; 3]>,
    answered: usize,
    plan: Vec<Start>,
    mean_wait: f64,
}

impl Sharer {
    pub fn new(id: &'static str, shown: &Shown) -> Self {
        let columns = ["Arrives", "Time", "Priority"].map(|name| shown.numbers(name).unwrap());
        let mut student = Self {
            id,
            processors: shown.setting("Processors") as usize,
            quantum: if id == "time-slices" { shown.setting("Quantum") as i64 } else { i64::MAX },
            names: shown.texts("Job").unwrap(),
            jobs: (0..columns[0].len()).map(|job| columns.each_ref().map(|own| own[job] as i64)).collect(),
            answered: 0,
            plan: Vec::new(),
            mean_wait: 0.0,
        };
        (student.plan, student.mean_wait) = student.worked(None).unwrap();
        student
    }

    /// The student starts no job between their last answer and the slip. Returns `None` if the slip cannot happen.
    fn worked(&self, slip: Option<Start>) -> Option<(Vec<Start>, f64)> {
        let last_answer = self.plan[..self.answered].last().map_or(-1, |start| start.1);
        let mut left: Vec<_> = self.jobs.iter().map(|job| job[1]).collect();
        let mut slice_left = vec![0; left.len()];
        let mut on: Vec<Option<usize>> = vec![None; self.processors];
        let mut queue = Vec::new();
        let mut starts = Vec::new();
        let mut waits = 0;
        let mut now = 0;
        while left.iter().any(|&time| time > 0) {
            let ended = on.iter_mut().filter_map(|job| job.take_if(|job| left[*job] == 0)).count();
            let arrived: Vec<_> = (0..left.len()).filter(|&job| self.jobs[job][0] == now).collect();
            queue.extend(&arrived);
            let rank = |job: usize| (if self.id == "srtf" { left[job] } else { self.jobs[job][2] }, job);
            let worst = |on: &[Option<usize>]| (0..on.len()).max_by_key(|&at| on[at].map(rank)).unwrap();
            let idle = |on: &[Option<usize>]| on.iter().position(Option::is_none);
            let slipping = slip.filter(|slip| slip.1 == now);
            let mut displaced = Vec::new();
            if let Some((job, _)) = slipping {
                queue.remove(queue.iter().position(|&other| other == job)?);
                let has_slice_end = |at: &usize| on[*at].is_some_and(|own| slice_left[own] < left[own]);
                let soonest =
                    (0..on.len()).filter(has_slice_end).min_by_key(|&at| on[at].map(|own| slice_left[own]));
                let latest = (0..on.len()).max_by_key(|&at| on[at]);
                let taken = match self.id {
                    "priority" => None,
                    "time-slices" => soonest.or(latest),
                    _ => Some(worst(&on)),
                };
                let at = idle(&on).or(taken)?;
                displaced.extend(on[at].replace(job).map(|loser| (at, loser)));
                slice_left[job] = self.quantum;
                starts.push((job, now));
            }
            let is_asleep = slip.is_some_and(|slip| last_answer < now && now < slip.1);
            if self.id == "time-slices" && !is_asleep {
                let expired: Vec<_> = (0..on.len())
                    .filter_map(|at| Some((at, on[at].filter(|&job| slice_left[job] == 0)?)))
                    .collect();
                let free = on.iter().filter(|job| job.is_none()).count() + expired.len();
                let kept = free.saturating_sub(queue.len() + displaced.len());
                for &(at, job) in expired.iter().skip(kept) {
                    on[at] = None;
                    displaced.push((at, job));
                }
                displaced.sort_unstable();
            }
            queue.extend(displaced.iter().map(|&(_, job)| job));
            let is_event = slipping.is_none() && ended + arrived.len() > 0;
            let may_preempt = is_event && ["srtf", "priority-preemptive"].contains(&self.id);
            while !is_asleep && !queue.is_empty() {
                if self.id != "time-slices" {
                    queue.sort_by_key(|&job| rank(job));
                }
                let is_better = on[worst(&on)].is_some_and(|job| rank(queue[0]).0 < rank(job).0);
                let Some(at) = idle(&on).or((may_preempt && is_better).then(|| worst(&on))) else { break };
                let job = queue.remove(0);
                queue.extend(on[at].replace(job));
                slice_left[job] = 0;
                starts.push((job, now));
            }
            for &job in on.iter().flatten() {
                left[job] -= 1;
                slice_left[job] = if slice_left[job] == 0 { self.quantum } else { slice_left[job] } - 1;
            }
            waits += queue.len();
            now += 1;
        }
        Some((starts, waits as f64 / left.len() as f64))
    }

    fn written(&self, (job, time): Start) -> Answer {
        vec![self.names[job].clone(), time.to_string()]
    }
}

impl Student for Sharer {
    fn right(&mut self, question: &Question) -> Vec<Answer> {
        match question.fields.len() {
            1 => vec![vec![format!("{:.4}", self.mean_wait)]],
            _ => vec![self.written(self.plan[self.answered])],
        }
    }

    /// A slip comes only at the first start of an instant, since a tie would give it several meanings.
    fn slips(&mut self, question: &Question) -> Vec<Answer> {
        if question.fields.len() == 1 {
            return vec![vec![format!("{:.4}", self.mean_wait + 1.0)]];
        }
        let last_answer = self.plan[..self.answered].last().map_or(-1, |start| start.1);
        let due = self.plan[self.answered].1;
        let all = (0..self.jobs.len()).flat_map(|job| [-1, 0, 1, 3].map(|error| (job, due + error)));
        let is_slip = |start: &Start| {
            due > last_answer && start.1 > last_answer && !(start.1 == due && self.plan.contains(start))
        };
        all.filter(is_slip).map(|start| self.written(start)).collect()
    }

    fn gave(&mut self, answer: &Answer) {
        let [name, time] = &answer[..] else { return };
        let start = (self.names.iter().position(|own| own == name).unwrap(), time.parse().unwrap());
        if start != self.plan[self.answered]
            && let Some(followed) = self.worked(Some(start))
        {
            (self.plan, self.mean_wait) = followed;
        }
        self.answered += 1;
    }
}
