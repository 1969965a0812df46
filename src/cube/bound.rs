//! Proved lower bounds on the makespan, one for each model.

use crate::ordering::OrderBy;
use serde::{Deserialize, Serialize};

use super::method::Model;
use super::methods::minimum_finish::least_deadline;
use super::problem::Problem;
use super::search::Search;
use crate::explanation::{Sentence, say, strong};
use crate::fraction::{self, Fraction};

/// Enough to settle a class-sized problem, in a few milliseconds.
const SHORT_SEARCH: usize = 50_000;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Bound {
    /// In the user's units.
    pub time: Fraction,
    proof: Proof,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Proof {
    Search,
    LeastDeadline,
    EvenWithPreemption,
    Arrivals,
}

impl Bound {
    pub fn searched(time: Fraction) -> Self {
        Self { time, proof: Proof::Search }
    }

    /// Whether some schedule meets it.
    pub fn is_optimum(self) -> bool {
        matches!(self.proof, Proof::Search | Proof::LeastDeadline)
    }

    pub fn reason(self) -> Sentence {
        let template = match self.proof {
            Proof::Search => "The best schedule without preemption ends at {}, as a full search proves.",
            Proof::LeastDeadline => {
                "The best schedule with preemption ends at {}: no earlier deadline can be met."
            }
            Proof::EvenWithPreemption => {
                "No schedule beats {}: even preemption could gain only a fraction on that."
            }
            Proof::Arrivals => {
                "No schedule beats {}: the jobs that arrive from some moment on need that long."
            }
        };
        say(template, [strong(fraction::show(self.time))])
    }
}

pub fn lower_bound(problem: &Problem, model: Model) -> Bound {
    let (ticks, proof) = match model {
        Model::Preemptive => (least_deadline(problem), Proof::LeastDeadline),
        Model::Arriving => (after_arrivals(problem), Proof::Arrivals),
        Model::Unbroken => {
            let mut search = Search::new(problem);
            search.advance(SHORT_SEARCH);
            if search.is_proved() {
                (search.best().into(), Proof::Search)
            } else {
                (search.floor().into(), Proof::EvenWithPreemption)
            }
        }
    };
    Bound { time: problem.unit.value(ticks), proof }
}

/// No job ends before its release plus its time, and the work released from any moment on must be
/// shared out after that moment.
fn after_arrivals(problem: &Problem) -> Fraction {
    let mut jobs = problem.jobs.clone();
    jobs.order_by(|job| -job.release);
    let mut area = 0_u128;
    let ends = jobs.iter().map(|job| {
        area += job.area() as u128;
        job.release + job.time.max(area.div_ceil(problem.processors().into()) as i128)
    });
    ends.max().unwrap_or(0).into()
}
