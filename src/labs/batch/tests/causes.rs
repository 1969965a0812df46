//! When a sentence names a cause, changing that cause changes the effect.

use proptest::prelude::*;

use super::plain::{WhatIf, start_of};
use super::{Case, RULES, cases, problem, run, starts, whole};
use crate::lab::Run as _;
use crate::labs::batch::causes::{Hold, hold, waited};

/// The jobs that a text names, which are J1, J2 and so on.
fn named(text: &str) -> Vec<usize> {
    let words = text.split([' ', ',', '.']);
    words.filter_map(|word| Some(word.strip_prefix('J')?.parse::<usize>().ok()? - 1)).collect()
}

/// When the job could start at the earliest, if the jobs that hold processors at `now` ran for their estimates.
fn earliest((processors, jobs): &Case, starts: &[i64], job: usize, now: i64) -> i64 {
    let is_running = |&at: &usize| (starts[at]..starts[at] + jobs[at][1].min(jobs[at][2])).contains(&now);
    let running: Vec<_> = (0..jobs.len()).filter(is_running).collect();
    let held = |time| {
        running.iter().filter(|&&at| starts[at] + jobs[at][2] > time).map(|&at| jobs[at][0]).sum::<i64>()
    };
    (now..).find(|&time| held(time) + jobs[job][0] <= i64::from(*processors)).unwrap()
}

#[test]
fn the_job_that_ended_last_is_not_always_the_cause() {
    let case = (8, vec![[5, 3, 5, 0], [1, 2, 5, 1], [5, 2, 3, 1], [1, 1, 1, 1], [3, 2, 2, 1]]);
    let told = run(&problem(&case), "conservative").explain(4).unwrap().sentence.to_string();
    assert_eq!(
        told,
        "J3 was promised a start at time 5. It starts at time 3 instead, because J1 ended before its estimate."
    );
}

proptest! {
    #![proptest_config(crate::testing::seeded(150))]

    #[test]
    fn without_the_early_end_that_is_named_the_job_starts_later(case in cases()) {
        let run = run(&problem(&case), "conservative");
        for (start, step) in run.record.starts.iter().zip(1..) {
            let told = run.explain(step).unwrap().sentence.to_string();
            let Some((_, cause)) = told.split_once("because") else { continue };
            for helper in named(cause) {
                let mut changed = case.clone();
                changed.1[helper][1] = changed.1[helper][2];
                prop_assert!(start_of(&changed, start.job, None) > whole(&run, start.time.start), "{}", told);
            }
        }
    }

    #[test]
    fn a_job_is_held_back_by_just_those_that_are_named(case in cases()) {
        for rule in RULES {
            let run = run(&problem(&case), rule);
            let starts = starts(&run);
            for job in 0..case.1.len() {
                let Some(ticks) = waited(&run, job).first_held else { continue };
                let time = whole(&run, ticks);
                match (rule, hold(&run, job, ticks)) {
                    ("conservative", Hold::Reservations(all)) => {
                        let start = |without: Vec<usize>| start_of(&case, job, Some(WhatIf { time, job, without }));
                        prop_assert_eq!(start(all.clone()), time);
                        for kept in &all {
                            prop_assert!(start(all.iter().copied().filter(|other| other != kept).collect()) > time);
                        }
                    }
                    ("easy", Hold::Reservations(heads)) => {
                        let mut with_job = starts.clone();
                        with_job[job] = time;
                        prop_assert!(earliest(&case, &with_job, heads[0], time) > earliest(&case, &starts, heads[0], time));
                    }
                    ("fcfs" | "sjf", Hold::Behind(head)) => {
                        let is_waiting = case.1[head][3] <= time && starts[head] > time;
                        prop_assert!(is_waiting && earliest(&case, &starts, head, time) > time);
                    }
                    (_, other) => prop_assert!(false, "{rule}: {other:?}"),
                }
            }
        }
    }
}
