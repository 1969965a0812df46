//! The four rules in the plainest way: a clock that ticks by 1, and a list of who is on each processor.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::{Case, RULES, cases, problem, run, whole};
use crate::labs::batch::moment::Moment;

#[derive(Debug, PartialEq)]
struct Started {
    job: usize,
    start: i64,
    end: i64,
    processors: Vec<u32>,
    /// Conservative's, of the jobs that still wait.
    reservations: BTreeMap<usize, i64>,
}

#[derive(Default)]
struct Plain {
    /// Size, time, estimate and release.
    jobs: Vec<[i64; 4]>,
    now: i64,
    /// Each processor's job, and when that started.
    on: Vec<Option<(usize, i64)>>,
    queue: Vec<usize>,
    reserved: BTreeMap<usize, i64>,
    started: Vec<Started>,
    what_if: Option<WhatIf>,
}

/// At this instant, this job is weighed as if some others neither waited nor had a reservation.
#[derive(Clone)]
pub struct WhatIf {
    pub time: i64,
    pub job: usize,
    pub without: Vec<usize>,
}

impl Plain {
    fn size(&self, job: usize) -> i64 {
        self.jobs[job][0]
    }

    fn estimate(&self, job: usize) -> i64 {
        self.jobs[job][2]
    }

    fn lasts(&self, job: usize) -> i64 {
        self.jobs[job][1].min(self.estimate(job))
    }

    fn expected_free(&self, time: i64) -> i64 {
        self.on.iter().filter(|on| on.is_none_or(|(job, start)| start + self.estimate(job) <= time)).count()
            as i64
    }

    fn fits(&self, job: usize) -> bool {
        self.size(job) <= self.on.iter().filter(|on| on.is_none()).count() as i64
    }

    fn start(&mut self, job: usize) {
        let free = (0..self.on.len() as u32).filter(|&at| self.on[at as usize].is_none());
        let processors: Vec<_> = free.take(self.size(job) as usize).collect();
        processors.iter().for_each(|&at| self.on[at as usize] = Some((job, self.now)));
        self.queue.retain(|&other| other != job);
        self.reserved.remove(&job);
        let start = self.now;
        let end = self.now + self.lasts(job);
        let reservations = self.reserved.clone();
        self.started.push(Started { job, start, end, processors, reservations });
    }

    fn fcfs(&mut self) {
        while let Some(&head) = self.queue.first().filter(|&&head| self.fits(head)) {
            self.start(head);
        }
    }

    fn easy(&mut self) {
        self.fcfs();
        let Some(&head) = self.queue.first() else { return };
        let shadow = (self.now..).find(|&time| self.expected_free(time) >= self.size(head)).unwrap();
        let mut extra = self.expected_free(shadow) - self.size(head);
        for job in self.queue.clone().split_off(1) {
            if self.fits(job) && self.now + self.estimate(job) <= shadow {
                self.start(job);
            } else if self.fits(job) && self.size(job) <= extra {
                extra -= self.size(job);
                self.start(job);
            }
        }
    }

    fn reserve(&mut self, job: usize) {
        self.reserved.remove(&job);
        let has_room = |time: i64| {
            let held = self
                .reserved
                .iter()
                .filter(|&(&other, &from)| (from..from + self.estimate(other)).contains(&time));
            self.expected_free(time) - held.map(|(&other, _)| self.size(other)).sum::<i64>() >= self.size(job)
        };
        let earliest = (self.now..).find(|&from| (from..from + self.estimate(job)).all(has_room)).unwrap();
        self.reserved.insert(job, earliest);
    }

    /// Takes the jobs of the what-if away, if it is about this job now.
    fn suppose(&mut self, job: usize) -> bool {
        let what_if = self.what_if.take_if(|own| (own.time, own.job) == (self.now, job));
        let Some(WhatIf { without, .. }) = what_if else { return false };
        self.queue.retain(|other| !without.contains(other));
        self.reserved.retain(|other, _| !without.contains(other));
        true
    }

    fn conservative(&mut self, has_ended: bool) {
        for job in self.queue.clone() {
            if !self.queue.contains(&job) {
                continue;
            }
            if self.suppose(job) || has_ended || !self.reserved.contains_key(&job) {
                self.reserve(job);
            }
        }
        for job in self.queue.clone() {
            if self.reserved[&job] == self.now {
                self.start(job);
            }
        }
    }
}

fn transcribed(case: &Case, rule: &str) -> Vec<Started> {
    supposing(case, rule, None)
}

/// When the job starts under conservative backfilling.
pub fn start_of(case: &Case, job: usize, what_if: Option<WhatIf>) -> i64 {
    supposing(case, "conservative", what_if).iter().find(|each| each.job == job).unwrap().start
}

fn supposing((processors, jobs): &Case, rule: &str, what_if: Option<WhatIf>) -> Vec<Started> {
    let starts = jobs.len() - what_if.as_ref().map_or(0, |own| own.without.len());
    let on = vec![None; *processors as usize];
    let mut plain = Plain { jobs: jobs.clone(), on, what_if, ..Plain::default() };
    while plain.started.len() < starts {
        let before = plain.on.clone();
        plain.on =
            before.iter().map(|on| on.filter(|&(job, start)| start + plain.lasts(job) > plain.now)).collect();
        plain.queue.extend((0..jobs.len()).filter(|&job| jobs[job][3] == plain.now));
        if rule == "sjf" {
            plain.queue.sort_by_key(|&job| (jobs[job][2], jobs[job][3], job));
        }
        match rule {
            "easy" => plain.easy(),
            "conservative" => plain.conservative(plain.on != before),
            _ => plain.fcfs(),
        }
        plain.now += 1;
    }
    plain.started
}

fn ours(case: &Case, rule: &str) -> Vec<Started> {
    let run = run(&problem(case), rule);
    let started = run.record.starts.iter().zip(1..).map(|(start, step)| {
        let reservations = Moment::of(&run, step).unwrap().reservations().to_vec();
        let kept = reservations.into_iter().filter(|_| rule.starts_with("conservative"));
        Started {
            job: start.job,
            start: whole(&run, start.time.start),
            end: whole(&run, start.time.end),
            processors: start.seats.iter().cloned().flatten().collect(),
            reservations: kept.map(|each| (each.job, whole(&run, each.start))).collect(),
        }
    });
    started.collect()
}

proptest! {
    #![proptest_config(crate::testing::seeded(400))]

    #[test]
    fn each_rule_equals_its_plain_transcription(case in cases()) {
        let with = |estimate: fn([i64; 4]) -> i64| (case.0, case.1.iter().map(|&job| [job[0], job[1], estimate(job), job[3]]).collect());
        for rule in RULES {
            prop_assert_eq!(ours(&case, rule), transcribed(&case, rule), "{}", rule);
            prop_assert_eq!(ours(&case, &format!("{rule} estimates=exact")), transcribed(&with(|job| job[1]), rule));
            prop_assert_eq!(ours(&case, &format!("{rule} inflate=200")), transcribed(&with(|job| 2 * job[2]), rule));
        }
    }
}
