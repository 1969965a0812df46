//! What the scheduler expects once a step is made, laid out on the processors.

use std::ops::Range;

use super::moment::Moment;
use super::rules::Reservation;
use super::run::Start;
use super::seating::{Seating, Seats};
use crate::base::ordering::OrderBy;
use crate::base::time::Ticks;

/// Only the earliest reservations are drawn.
const MOST_RESERVED: usize = 200;

#[derive(Default)]
pub struct Outlook {
    pub now: Ticks,
    pub running: Vec<usize>,
    pub queue: Vec<usize>,
    /// Each on the processors that it would get if every estimate held.
    pub reserved: Vec<Start>,
    /// The processors that are expected to idle in front of the head's reservation, and when.
    /// Other reservations may lie over it.
    pub hole: Vec<(Seats, Range<Ticks>)>,
}

impl Outlook {
    /// Without `shows_plans`, it has only what a student would know.
    pub fn new(moment: &Moment, shows_plans: bool) -> Self {
        let problem = moment.problem;
        let now = moment.now;
        let mut outlook = Self {
            now,
            running: moment.running_after().map(|start| start.job).collect(),
            queue: moment.queue_after().collect(),
            ..Self::default()
        };
        let Some(head) = shows_plans.then(|| moment.reservations().first()).flatten() else { return outlook };
        let mut seating = Seating::new(problem.processors);
        for start in moment.running_after() {
            seating.hold(&start.seats, moment.expected_end(start));
            outlook.hole.push((start.seats.clone(), moment.expected_end(start)..head.start));
        }
        outlook.hole.push((seating.free().collect(), now..head.start));
        outlook.hole.retain(|(_, time)| !time.is_empty());
        let mut reservations = moment.reservations().to_vec();
        reservations.order_by(|reservation| reservation.start);
        for Reservation { job, start } in reservations.into_iter().take(MOST_RESERVED) {
            let time = start..start + problem.jobs[job].estimate;
            outlook.reserved.push(Start {
                job,
                seats: seating.seat(problem.jobs[job].size, time.clone()),
                time,
            });
        }
        outlook
    }
}
