//! A student who runs a batch queue by the clock.

use super::{Answer, Shown, Student};
use crate::lab::question::Question;

/// Times are counted in halves, since a slip may fall between two whole times.
struct Job {
    name: String,
    size: i64,
    time: i64,
    estimate: i64,
    arrives: i64,
}

type Starts = Vec<(usize, i64)>;

pub struct Queuer {
    id: &'static str,
    processors: i64,
    /// In order of arrival.
    jobs: Vec<Job>,
    made: Starts,
    /// The starts still to come.
    plan: Starts,
}

impl Queuer {
    pub fn new(id: &'static str, shown: &Shown) -> Self {
        let [time, arrives] = ["Time", "Arrives"].map(|name| shown.numbers(name).unwrap());
        let size = shown.numbers("Size").unwrap_or(vec![1.0; time.len()]);
        let estimate = shown.numbers("Estimate").unwrap_or(time.clone());
        let job = |(at, name): (usize, String)| Job {
            name,
            size: size[at] as i64,
            time: 2 * time[at] as i64,
            estimate: 2 * estimate[at] as i64,
            arrives: 2 * arrives[at] as i64,
        };
        let jobs = shown.texts("Job").unwrap().into_iter().enumerate().map(job).collect();
        let processors = shown.setting("Processors") as i64;
        let mut student = Self { id, processors, jobs, made: Vec::new(), plan: Vec::new() };
        student.plan = student.planned();
        student
    }

    /// The processors that these starts leave free at a time, going by the estimates.
    fn free(&self, starts: &[(usize, i64)], time: i64) -> i64 {
        let holding =
            starts.iter().filter(|&&(job, start)| (start..start + self.jobs[job].estimate).contains(&time));
        self.processors - holding.map(|&(job, _)| self.jobs[job].size).sum::<i64>()
    }

    fn earliest(&self, job: usize, around: &[(usize, i64)], from: i64) -> i64 {
        let Job { size, estimate, .. } = self.jobs[job];
        (from..).find(|&start| (start..start + estimate).all(|time| self.free(around, time) >= size)).unwrap()
    }

    fn planned(&self) -> Starts {
        let mut starts = self.made.clone();
        let mut reserved = Starts::new();
        let mut now = starts.iter().map(|start| start.1).max().unwrap_or(0);
        while starts.len() < self.jobs.len() {
            let end = |&(job, start): &(usize, i64)| start + self.jobs[job].time;
            let has_ending = starts.iter().any(|start| end(start) == now);
            let mut running: Starts = starts.iter().copied().filter(|start| end(start) > now).collect();
            let is_waiting =
                |job: &usize| self.jobs[*job].arrives <= now && starts.iter().all(|own| own.0 != *job);
            let mut queue: Vec<_> = (0..self.jobs.len()).filter(is_waiting).collect();
            if self.id == "sjf" {
                queue.sort_by_key(|&job| self.jobs[job].estimate);
            }
            if self.id == "conservative" && self.free(&running, now) >= 0 {
                for job in queue {
                    if has_ending || reserved.iter().all(|own| own.0 != job) {
                        reserved.retain(|own| own.0 != job);
                        reserved.push((job, self.earliest(job, &[&running[..], &reserved].concat(), now)));
                    }
                }
                starts.extend(reserved.extract_if(.., |own| own.1 == now));
            } else if self.id != "conservative" {
                for job in queue {
                    // The head's reservation stands among the running jobs.
                    let start = self.earliest(job, &running, now);
                    let is_head = running.iter().all(|own| own.1 <= now);
                    if start == now || is_head {
                        running.push((job, start));
                    }
                    if start == now {
                        starts.push((job, now));
                    } else if self.id != "easy" {
                        break;
                    }
                }
            }
            now += 1;
        }
        starts.split_off(self.made.len())
    }

    fn written(&self, (job, start): (usize, i64)) -> Answer {
        vec![self.jobs[job].name.clone(), (start as f64 / 2.0).to_string()]
    }
}

impl Student for Queuer {
    fn right(&mut self, _: &Question) -> Vec<Answer> {
        self.plan.iter().filter(|start| start.1 == self.plan[0].1).map(|&start| self.written(start)).collect()
    }

    fn slips(&mut self, question: &Question) -> Vec<Answer> {
        let right = self.right(question);
        let starts = [-8, -2, -1, 0, 1, 2, 4, 10].map(|error| (self.plan[0].1 + error).max(0));
        let all = self.plan.iter().flat_map(|own| starts.map(|start| self.written((own.0, start))));
        all.filter(|answer| !right.contains(answer)).collect()
    }

    fn gave(&mut self, answer: &Answer) {
        let job = self.jobs.iter().position(|job| job.name == answer[0]).unwrap();
        let start = (job, (2.0 * answer[1].parse::<f64>().unwrap()) as i64);
        let is_as_planned = self.plan.contains(&start) && start.1 == self.plan[0].1;
        self.made.push(start);
        self.plan.retain(|own| own.0 != job);
        if !is_as_planned {
            self.plan = self.planned();
        }
    }
}
