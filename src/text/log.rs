//! Jobs as a cluster records them. It is what the readers of logs give, and what passes from one lab to another.

use std::collections::BTreeMap;

use crate::base::limits;
use crate::base::message::{Notice, Result, counted};
use crate::base::number::Number;
use crate::base::ordering::OrderBy;

pub struct Logged {
    pub name: String,
    pub processors: u64,
    pub time: Number,
    pub estimate: Option<Number>,
    pub release: Number,
}

pub struct Log {
    pub jobs: Vec<Logged>,
    /// The machine's, where it says.
    pub processors: Option<u64>,
    pub nodes: Option<u64>,
    /// The most processors that were in use at once, or 0 if the log does not say when jobs started.
    pub at_once: u64,
    /// First what became of whole jobs, and then the reader's own remarks.
    skipped: Vec<Notice>,
    remarks: Vec<Notice>,
}

fn notice(count: usize, done: &str, noun: &str, cause: &str) -> Option<Notice> {
    (count > 0).then(|| Notice::new(format!("{done} {}{cause}", counted(count, noun))))
}

/// The most processors in use at one moment, by jobs given as their start, their time and their size.
pub fn most_at_once(jobs: impl Iterator<Item = (f64, f64, u64)>) -> u64 {
    let changes =
        |(start, time, size): (f64, f64, u64)| [(start, i128::from(size)), (start + time, -i128::from(size))];
    let mut changes: Vec<_> = jobs.filter(|job| job.1 > 0.0).flat_map(changes).collect();
    // A job that ends frees its processors for one that starts at that moment.
    changes.order_by(|&change| change);
    let in_use = changes.into_iter().scan(0, |in_use, (_, change)| {
        *in_use += change;
        Some(*in_use)
    });
    u64::try_from(in_use.max().unwrap_or(0)).unwrap_or(u64::MAX)
}

impl Log {
    pub fn new(jobs: Vec<Logged>) -> Self {
        Self { jobs, processors: None, nodes: None, at_once: 0, skipped: Vec::new(), remarks: Vec::new() }
    }

    pub fn of(processors: u64, jobs: Vec<Logged>) -> Self {
        Self { processors: Some(processors), ..Self::new(jobs) }
    }

    /// Such as "Skipped 3 lines for steps of jobs.", unless the count is 0.
    pub fn remark(&mut self, count: usize, done: &str, noun: &str, cause: &str) {
        self.remarks.extend(notice(count, done, noun, cause));
    }

    pub fn say(&mut self, text: String) {
        self.remarks.push(Notice::new(text));
    }

    fn keep(&mut self, passes: &dyn Fn(&Logged) -> bool, cause: &str) {
        let count = self.jobs.len();
        self.jobs.retain(passes);
        self.skipped.extend(notice(count - self.jobs.len(), "Skipped", "job", cause));
    }

    pub fn without_unknown(mut self) -> Result<Self> {
        let is_known =
            |job: &Logged| job.processors > 0 && job.time.numerator() > 0 && job.release.numerator() >= 0;
        self.keep(&is_known, " whose time is 0, or whose time, size or arrival is unknown.");
        limits::check_jobs(self.jobs.len()).map(|()| self)
    }

    pub fn widest(&self) -> u64 {
        self.jobs.iter().map(|job| job.processors).max().unwrap_or(1)
    }

    pub fn keep_within(&mut self, processors: u64, cause: &str) {
        self.keep(&|job| job.processors <= processors, cause);
    }

    /// The jobs, each with a name of its own, and all that is to be said of them.
    pub fn finish(mut self) -> (Vec<Logged>, Vec<Notice>) {
        let mut uses = BTreeMap::<&str, usize>::new();
        let counts =
            self.jobs.iter().map(|job| *uses.entry(&job.name).and_modify(|count| *count += 1).or_insert(1));
        let repeats: Vec<_> = counts.enumerate().filter(|&(_, count)| count > 1).collect();
        self.remark(repeats.len(), "Renamed", "job", " whose number was used before.");
        repeats.into_iter().for_each(|(at, count)| self.jobs[at].name += &format!(" ({count})"));
        (self.jobs, [self.skipped, self.remarks].concat())
    }
}
