//! A progress bar is not drawn into a pipe, so there long work says in words how far it is.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

/// The threads of a study share one.
pub struct Progress<'a> {
    name: &'a str,
    is_in_pipe: bool,
    started: Instant,
    next_notice_ms: AtomicU64,
}

impl<'a> Progress<'a> {
    pub fn start(name: &'a str, bar: &ProgressBar) -> Self {
        let next_notice_ms = AtomicU64::new(1000);
        Self { name, is_in_pipe: bar.is_hidden(), started: Instant::now(), next_notice_ms }
    }

    pub fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    /// Gives a notice if one is due, and returns the seconds so far. `done` is the share of the work, from 0 to 1.
    pub fn tick(&self, done: impl FnOnce() -> f64) -> f64 {
        let elapsed = self.started.elapsed();
        if self.is_in_pipe && self.claim_notice(elapsed) {
            eprintln!("{} is still running, and is {:.0}% done.", self.name, 100.0 * done());
        }
        elapsed.as_secs_f64()
    }

    /// Later steps may be slower than the first, so a notice is due again each time the wait has doubled.
    fn claim_notice(&self, elapsed: Duration) -> bool {
        let now = elapsed.as_millis() as u64;
        self.next_notice_ms.fetch_update(Relaxed, Relaxed, |due| (now >= due).then_some(2 * now)).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_notice_is_due_after_a_second_and_whenever_the_wait_has_doubled() {
        let progress = Progress::start("A run", &ProgressBar::hidden());
        let ticks = [0, 999, 1000, 1000, 1999, 2500, 4999, 5000];
        let due = ticks.into_iter().filter(|&ms| progress.claim_notice(Duration::from_millis(ms)));
        assert_eq!(due.collect::<Vec<_>>(), [1000, 2500, 5000]);
    }
}
