//! The classics against their worked examples, plain transcriptions and theorems.

use proptest::prelude::*;

use crate::base::fraction::Fraction;
use crate::base::parameter::ParameterValues;
use crate::lab::{Problem, Schedule};
use crate::labs;
use crate::labs::bag::objectives::OTHERS;
use crate::labs::bag::run::BagRun;
use crate::testing::{command, example, given, own, read, seeded};
use crate::text::options::Options;
use crate::text::slots;

fn run(problem: &Problem, text: &str) -> BagRun {
    let (id, given) = command(text);
    let run: BagRun = own(problem.solve(id, &given));
    assert_eq!(Schedule::check(&run), Ok(()), "{text}");
    run
}

fn end(problem: &Problem, text: &str) -> Fraction {
    run(problem, text).finish().makespan
}

fn said(lengths: &[i64], machines: usize) -> Problem {
    let lengths: String = lengths.iter().map(|length| format!("{length} ")).collect();
    read(format!("{lengths}on {machines}").as_bytes(), &Options::default())
}

#[test]
fn the_worked_examples_hold() {
    for (id, results) in [
        (
            "equal-machines",
            &[("round-robin", "12"), ("list", "11"), ("lpt", "11"), ("multifit", "9"), ("mcnaughton", "9")][..],
        ),
        ("cutting-tasks", &[("mcnaughton", "16/3")]),
        (
            "triangular-loop",
            &[
                ("static", "58"),
                ("static chunk=1", "40"),
                ("static chunk=2", "46"),
                ("dynamic", "40"),
                ("guided", "39"),
            ],
        ),
        (
            "triangular-loop",
            &[
                ("dynamic overhead=2", "48"),
                ("guided overhead=2", "45"),
                ("static chunk=1 overhead=2", "40"),
                ("dynamic overhead=1/3", "124/3"),
            ],
        ),
    ] {
        results.iter().for_each(|(text, expected)| {
            assert_eq!(end(&example(id), text).to_string(), *expected, "{text}")
        });
    }
    let cut = run(&example("cutting-tasks"), "mcnaughton");
    let pieces = cut.slots()[1..3].iter().map(|slot| {
        (
            slot.task,
            slot.machine,
            [slot.start, slot.end].map(|time| cut.problem.scale.exact(time)).join(" to "),
        )
    });
    assert_eq!(pieces.collect::<Vec<_>>(), [(1, 0, "4 to 16/3".into()), (1, 1, "0 to 8/3".into())]);
    let guided = run(&example("triangular-loop"), "guided");
    assert_eq!(
        (guided.classic().unwrap().as_loop.unwrap().blocks)(&guided.problem, &guided.settings),
        [4, 3, 3, 2, 1, 1, 1, 1]
    );
    for (at, (id, order, figure)) in [
        ("spt", "CDBEA", "10"),
        ("wspt", "DCABE", "90"),
        ("edd", "ABDCE", "3"),
        ("moore-hodgson", "BDCEA", "1"),
    ]
    .into_iter()
    .enumerate()
    {
        let run = example("due-dates").solve(id, &ParameterValues::new()).unwrap();
        let metrics = run.metrics();
        let score = OTHERS[at].among(&metrics).unwrap();
        assert_eq!(
            (&*run.placements().iter().map(|at| at.task).collect::<String>(), &*score.text, score.is_least),
            (order, figure, true)
        );
    }
}

#[test]
fn the_worst_cases_reach_their_ratios() {
    for m in 2..=16_i128 {
        let multifit = if m >= 13 {
            (78, 66)
        } else if m >= 4 {
            (20, 17)
        } else {
            (8, 7)
        };
        for (id, (ends, optimum)) in
            [("list", (2 * m - 1, m)), ("lpt", (4 * m - 1, 3 * m)), ("multifit", multifit)]
        {
            let document =
                labs::generate(&format!("{id}-worst"), &given(&[("machines", &m.to_string())]), 1).unwrap();
            let problem = Problem::new(document).unwrap();
            assert_eq!(
                [end(&problem, id), end(&problem, "mcnaughton")],
                [ends.into(), optimum.into()],
                "{id} on {m}"
            );
        }
    }
}

#[test]
fn a_rule_that_does_not_apply_says_why() {
    for (id, algorithm, cause) in [
        ("lecture", "multifit", "MULTIFIT needs equal machines, but T1 is slower on M1."),
        ("lecture", "edd", "EDD needs due dates, and no task has one."),
        ("lecture", "moore-hodgson", "Moore–Hodgson needs one machine, and here are 2."),
        ("restrictions", "guided", "Guided needs tasks that can run anywhere, but"),
        ("replanning", "spt", "SPT places each task once"),
    ] {
        assert!(
            example(id)
                .solve(algorithm, &ParameterValues::new())
                .err()
                .unwrap()
                .to_string()
                .starts_with(cause),
            "{algorithm}"
        );
    }
}

#[test]
fn another_programs_pieces_are_checked() {
    let judge = |second: &str| {
        let slot = |text: &str| {
            text.split(' ')
                .collect::<Vec<_>>()
                .chunks(4)
                .map(|s| {
                    format!(r#"{{"task":"{}","machine":{},"start":{},"end":{}}}"#, s[0], s[1], s[2], s[3])
                })
                .collect::<Vec<_>>()
                .join(",")
        };
        let file = format!(
            r#"{{"algorithm":"mcnaughton","slots":[{}]}}"#,
            slot(&format!("T1 0 0 2 T2 0 2 3 {second}"))
        );
        said(&[2, 2, 2], 2)
            .judge(&slots::read(file.as_bytes()).unwrap())
            .map_or_else(|error| error.to_string(), |run| run.makespan().to_string())
    };
    assert_eq!(judge("T2 1 0 1 T3 1 1 3"), "3");
    assert_eq!(judge("T2 1 2 3 T3 1 0 2"), "T2 runs on two machines at once.");
    assert_eq!(judge("T2 1 0 0.5 T3 1 1 3"), "T2 takes 2, but its pieces add up to 1.5.");
}

/// Each task's machine and end, in table order.
fn plain_loop(id: &str, lengths: &[i64], m: usize, chunk: Option<usize>, overhead: i64) -> Vec<(usize, i64)> {
    let n = lengths.len();
    let mut free = vec![0; m];
    let mut all = Vec::new();
    let mut block = 0;
    while all.len() < n {
        let size = match (id, chunk) {
            ("static", None) => n / m + usize::from(block < n % m),
            ("guided", _) => (n - all.len()).div_ceil(m).max(chunk.unwrap_or(1)),
            _ => chunk.unwrap_or(1),
        };
        let machine = if id == "static" {
            block % m
        } else {
            free.iter().position(|own| Some(own) == free.iter().min()).unwrap()
        };
        free[machine] += if id == "static" { 0 } else { overhead };
        for length in lengths.iter().skip(all.len()).take(size) {
            free[machine] += length;
            all.push((machine, free[machine]));
        }
        block += 1;
    }
    all
}

/// The machines' loads. Capacities are counted in 1 / (1024 m).
fn plain_multifit(lengths: &[i64], m: usize) -> Vec<i64> {
    let mut sorted = lengths.to_vec();
    let unit = 1024 * m as i64;
    sorted.sort_unstable_by_key(|length| -length);
    let pack = |capacity: i64| {
        sorted.iter().try_fold(vec![0; m], |mut loads, length| {
            *loads.iter_mut().find(|load| (**load + length) * unit <= capacity)? += length;
            Some(loads)
        })
    };
    let [mut low, mut high] =
        [1, 2].map(|times| (sorted[0] * unit).max(times * 1024 * lengths.iter().sum::<i64>()));
    for _ in 0..10 {
        let middle = (low + high) / 2;
        if pack(middle).is_some() { high = middle } else { low = middle }
    }
    pack(high).unwrap()
}

fn orders(count: usize) -> Vec<Vec<usize>> {
    let longer =
        |order: Vec<usize>| (0..count).map(move |at| [&order[..at], &[count - 1], &order[at..]].concat());
    if count == 0 { vec![Vec::new()] } else { orders(count - 1).into_iter().flat_map(longer).collect() }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_rules_for_equal_machines_are_their_transcriptions_and_keep_their_guarantees(
        lengths in proptest::collection::vec(0..12_i64, 1..9), m in 1..4_usize, chunk in proptest::option::of(1..4_usize), overhead in 0..3_i64,
    ) {
        let problem = said(&lengths, m);
        for id in ["static", "dynamic", "guided"] {
            let run = run(&problem, &format!("{id} overhead={overhead}{}", chunk.map_or(String::new(), |chunk| format!(" chunk={chunk}"))));
            prop_assert_eq!(run.slots().iter().map(|slot| (slot.machine, slot.end)).collect::<Vec<_>>(), plain_loop(id, &lengths, m, chunk, overhead));
            prop_assert!((1..=lengths.len()).all(|step| run.stage(step).explanation.is_some()));
        }
        let mut loads = vec![0; m];
        run(&problem, "multifit").slots().iter().for_each(|slot| loads[slot.machine] = slot.end);
        prop_assert_eq!(loads, plain_multifit(&lengths, m));

        // On one line of time, a task begins where the earlier ones end; the machines are its stretches of length C.
        let level = Fraction::new(lengths.iter().sum::<i64>().into(), m as i128).max(i128::from(*lengths.iter().max().unwrap()).into());
        let cut = run(&problem, "mcnaughton");
        for (step, slot) in (0..lengths.len()).map(|task| (task, cut.slots()[cut.made_by(task)])) {
            let before = i128::from(lengths[..step].iter().sum::<i64>());
            prop_assert_eq!(level * slot.machine as i128 + cut.problem.scale.value(slot.start), before.into());
            prop_assert!(cut.stage(step + 1).explanation.is_some());
        }
        prop_assert_eq!(end(&problem, "mcnaughton"), level);

        let load = |code: usize, machine| (0..lengths.len()).filter(|&task| code / m.pow(task as u32) % m == machine).map(|task| lengths[task]).sum::<i64>();
        let optimum = (0..m.pow(lengths.len() as u32)).filter_map(|code| (0..m).map(|machine| load(code, machine)).max()).min().unwrap();
        let m = m as i128;
        for (id, ratio) in [("list", Fraction::new(2 * m - 1, m)), ("lpt", Fraction::new(4 * m - 1, 3 * m)), ("multifit", Fraction::new(13, 11) + Fraction::new(1, 1024))] {
            prop_assert_eq!(run(&problem, id).guarantee(), Some(ratio));
            prop_assert!(end(&problem, id) <= ratio * i128::from(optimum));
        }
    }

    #[test]
    fn on_one_machine_no_order_beats_a_rule_at_its_own_figure(tasks in proptest::collection::vec((0..7_i64, 0..20_i64, 1..4_i64), 1..7)) {
        let rows: Vec<_> = tasks.iter().enumerate().map(|(at, (time, due, weight))| format!(r#"{{"name":"T{at}","time":{time},"due":{due},"weight":{weight}}}"#)).collect();
        let problem = read(format!(r#"{{"kind":"bag","machines":1,"tasks":[{}]}}"#, rows.join(",")).as_bytes(), &Options::default());
        let figures = |order: &[usize]| {
            let ends = order.iter().scan(0, |end, &task| { *end += tasks[task].0; Some((*end, tasks[task])) });
            let lateness = ends.clone().map(|(end, task)| end - task.1);
            [ends.clone().map(|(end, _)| end).sum(), ends.map(|(end, task)| end * task.2).sum(), lateness.clone().max().unwrap(), lateness.filter(|&late| late > 0).count() as i64]
        };
        let (all, mut by_due): (Vec<_>, Vec<_>) = (orders(tasks.len()).iter().map(|order| figures(order)).collect(), (0..tasks.len()).collect());
        by_due.sort_by_key(|&task| tasks[task].1);
        let mut kept = Vec::new();
        let mut aside = Vec::new();
        for &task in &by_due {
            kept.push(task);
            if kept.iter().map(|&each| tasks[each].0).sum::<i64>() > tasks[task].1 {
                aside.push(kept.remove((0..kept.len()).max_by_key(|&at| tasks[kept[at]].0).unwrap()));
            }
        }
        kept.extend(by_due.iter().filter(|task| aside.contains(task)));
        for (at, id) in ["spt", "wspt", "edd", "moore-hodgson"].into_iter().enumerate() {
            let run = run(&problem, id);
            let (order, least): (Vec<_>, _) = (run.slots().iter().map(|slot| slot.task).collect(), all.iter().map(|figures| figures[at]).min().unwrap());
            prop_assert_eq!(figures(&order)[at], least, "{}", id);
            let reported = OTHERS[at].among(&crate::lab::Run::metrics(&run)).unwrap().rank().unwrap() * if at == 0 { tasks.len() as i128 } else { 1 };
            prop_assert_eq!(reported, i128::from(least).into());
            prop_assert!(at < 3 || order == kept);
        }
    }
}
