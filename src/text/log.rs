//! Jobs as a cluster records them. It is what the readers of logs give, and what passes from one lab to another.

use std::collections::BTreeMap;

use crate::base::limits;
use crate::base::message::{Notice, Result, counted};
use crate::base::number::Number;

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
    /// First what became of whole jobs, and then the reader's own remarks.
    skipped: Vec<Notice>,
    remarks: Vec<Notice>,
}

fn notice(count: usize, done: &str, noun: &str, cause: &str) -> Option<Notice> {
    (count > 0).then(|| Notice::new(format!("{done} {}{cause}", counted(count, noun))))
}

impl Log {
    pub fn new(jobs: Vec<Logged>) -> Self {
        Self { jobs, processors: None, nodes: None, skipped: Vec::new(), remarks: Vec::new() }
    }

    pub fn of(processors: u64, jobs: Vec<Logged>) -> Self {
        Self { processors: Some(processors), ..Self::new(jobs) }
    }

    /// Such as "Skipped 3 lines for steps of jobs.", unless the count is 0.
    pub fn remark(&mut self, count: usize, done: &str, noun: &str, cause: &str) {
        self.remarks.extend(notice(count, done, noun, cause));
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
