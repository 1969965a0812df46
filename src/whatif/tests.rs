use std::sync::Arc;

use serde_json::json;

use super::forcing::{Forced, Original};
use super::review::{EFFORT, Review, Reviewer};
use super::slots_of;
use super::varying::vary;
use crate::base::parameter::ParameterValues;
use crate::base::random::Random;
use crate::base::slot::{Slot, makespan};
use crate::lab::entrant::Choice;
use crate::lab::gesture::Dial;
use crate::lab::view::{self, Cursor, Lens, Picture, Surface};
use crate::lab::{Phase, Problem, Run};
use crate::practice::building::Building;
use crate::testing::{command, example, read};
use crate::text::options::Options;

fn choice(text: &str) -> Choice {
    let (algorithm, parameters) = command(text);
    Choice { algorithm: algorithm.into(), parameters }
}

fn original(problem: &Problem, text: &str) -> Original {
    let choice = choice(text);
    Original::new(problem, &choice, problem.solve(&choice.algorithm, &choice.parameters).unwrap()).unwrap()
}

fn changed(original: &Original, forced: &[&str]) -> Result<Arc<dyn Run>, String> {
    let forced: Result<Vec<_>, _> = forced.iter().map(|text| original.read(text)).collect();
    forced.and_then(|forced| original.with_all(&forced)).map_err(|error| error.to_string())
}

fn review(problem: &Problem, original: &Original, effort: usize) -> Review {
    Reviewer::new(problem, &[], effort).unwrap().of_run(&original.run, original).unwrap()
}

fn texts(review: &Review) -> Vec<&str> {
    review.steps.iter().map(|step| step.text.as_str()).collect()
}

fn listed(run: &Arc<dyn Run>) -> Vec<String> {
    run.placements().iter().map(|at| format!("{} {} {}-{}", at.task, at.machine, at.start, at.end)).collect()
}

/// A small problem as bare numbers, with the textbook's rules written out plainly.
struct Plain {
    kind: &'static str,
    /// By task and row, this is the run time, if the task can begin on that row.
    times: Vec<Vec<Option<i64>>>,
    /// A task takes so many rows.
    sizes: Vec<usize>,
    ready: Vec<i64>,
    edges: Vec<(usize, usize, i64)>,
}

impl Plain {
    fn random(kind: &'static str, tasks: usize, rows: usize, random: &mut Random) -> Self {
        let is_cube = kind == "cube";
        let are_alike = is_cube || random.index(3) == 0;
        let sizes: Vec<usize> = (0..tasks).map(|_| if is_cube { 1 << random.index(3) } else { 1 }).collect();
        let mut times = Vec::new();
        for &size in &sizes {
            let usual = 1 + random.index(9) as i64;
            let time = |row: usize| match are_alike {
                true => row.is_multiple_of(size).then_some(usual),
                false => (row == 0 || random.index(8) > 0).then(|| random.index(10) as i64),
            };
            times.push((0..rows).map(time).collect());
        }
        let ready =
            (0..rows).map(|_| if is_cube { 0 } else { 3 * i64::from(random.index(4) == 0) }).collect();
        let pairs = (0..tasks).flat_map(|to| (0..to).map(move |from| (from, to)));
        let edge = |(from, to)| {
            (kind == "graph" && random.index(3) == 0).then(|| (from, to, random.index(8) as i64))
        };
        Self { kind, times, sizes, ready, edges: pairs.filter_map(edge).collect() }
    }

    fn problem(&self) -> Problem {
        let name = |task: usize| format!("T{task}");
        let task = |task: usize| match self.kind {
            "cube" => {
                json!({"name": name(task), "dimension": self.sizes[task].ilog2(), "time": self.times[task][0]})
            }
            _ => json!({"name": name(task), "times": self.times[task]}),
        };
        let tasks: Vec<_> = (0..self.times.len()).map(task).collect();
        let machine = |(row, ready)| json!({"name": format!("M{row}"), "ready": ready});
        let machines: Vec<_> = self.ready.iter().enumerate().map(machine).collect();
        let edge = |&(from, to, data): &(usize, usize, i64)| json!({"from": name(from), "to": name(to), "data": data});
        let edges: Vec<_> = self.edges.iter().map(edge).collect();
        let file = match self.kind {
            "cube" => json!({"kind": "cube", "dimension": self.ready.len().ilog2(), "jobs": tasks}),
            "bag" => json!({"kind": "bag", "machines": machines, "tasks": tasks}),
            _ => json!({"kind": "graph", "machines": machines, "tasks": tasks, "edges": edges}),
        };
        read(file.to_string().as_bytes(), &Options::default())
    }

    fn ready_tasks(&self, made: &[Slot]) -> Vec<usize> {
        let is_placed = |task| made.iter().any(|slot| slot.task == task);
        let has_parents = |task| self.edges.iter().all(|&(from, to, _)| to != task || is_placed(from));
        (0..self.times.len()).filter(|&task| !is_placed(task) && has_parents(task)).collect()
    }

    fn offers(&self, made: &[Slot], task: usize, uses_gaps: bool) -> Vec<Slot> {
        let offer = |machine: usize| {
            let time = self.times[task][machine]?;
            let arrival = |slot: &Slot| {
                let edge = self.edges.iter().find(|edge| (edge.0, edge.1) == (slot.task, task))?;
                Some(slot.end + if slot.machine == machine { 0 } else { edge.2 })
            };
            let earliest = made.iter().filter_map(arrival).fold(self.ready[machine], i64::max);
            let is_clear = |start: &i64| {
                made.iter().all(|slot| {
                    let is_elsewhere = slot.machine >= machine + self.sizes[task]
                        || machine >= slot.machine + self.sizes[slot.task];
                    is_elsewhere || slot.end <= *start || (uses_gaps && start + time <= slot.start)
                })
            };
            (earliest..).find(is_clear).map(|start| Slot { task, machine, start, end: start + time })
        };
        (0..self.ready.len()).filter_map(offer).collect()
    }

    fn upward_rank(&self, task: usize) -> i64 {
        // Six is a multiple of every count of machines here, so the means stay whole.
        let times: Vec<_> = self.times[task].iter().flatten().collect();
        let ways =
            self.edges.iter().filter(|edge| edge.0 == task).map(|edge| 6 * edge.2 + self.upward_rank(edge.1));
        6 * times.iter().copied().sum::<i64>() / times.len() as i64 + ways.max().unwrap_or(0)
    }

    fn own_move(&self, id: &str, made: &[Slot]) -> Slot {
        let offers = |task| self.offers(made, task, id == "heft").into_iter();
        let soonest = |task| offers(task).min_by_key(|slot| slot.end).unwrap();
        let shortest = |task: usize| *self.times[task].iter().flatten().min().unwrap();
        let priority = |&task: &usize| match id {
            "min-min" => soonest(task).end,
            "max-min" => -soonest(task).end,
            "lpt" => -shortest(task),
            "spt" => shortest(task),
            "heft" => -self.upward_rank(task),
            _ => 0,
        };
        let task = self.ready_tasks(made).into_iter().min_by_key(priority).unwrap();
        match id {
            "olb" => offers(task).min_by_key(|slot| slot.start).unwrap(),
            "met" => offers(task).min_by_key(|slot| slot.end - slot.start).unwrap(),
            _ => soonest(task),
        }
    }

    /// Tries every order of the other tasks, and every place for each.
    fn brute_force(&self, made: &[Slot]) -> i64 {
        let moves = self.ready_tasks(made).into_iter().flat_map(|task| self.offers(made, task, true));
        moves.map(|slot| self.brute_force(&[made, &[slot]].concat())).min().unwrap_or(makespan(made))
    }

    fn any_move(&self, made: &[Slot], uses_gaps: bool, random: &mut Random) -> Slot {
        let ready = self.ready_tasks(made);
        let offers = self.offers(made, ready[random.index(ready.len())], uses_gaps);
        offers[random.index(offers.len())]
    }
}

fn forced(step: usize, slot: Slot) -> Forced {
    Forced { step, task: format!("T{}", slot.task), place: format!("M{}", slot.machine) }
}

#[test]
fn forced_steps_give_the_schedules_that_were_worked_by_hand() {
    let lecture = changed(&original(&example("lecture"), "min-min"), &["2:T3:M1"]).unwrap();
    assert_eq!(listed(&lecture), ["T2 0 0-20", "T3 0 20-80", "T1 1 0-100"]);
    assert_eq!([lecture.name(), lecture.id()], ["Min-min, changed", "min-min-changed"]);
    let told = lecture.explain(2).unwrap();
    assert_eq!(told.sentence.to_string(), "You put T3 on M1, where it runs from time 20 to time 80.");
    assert_eq!(
        told.remarks[0].to_string(),
        "Min-min would have put T3 on M2, where it would end at time 70."
    );

    let disagree = changed(&original(&example("heuristics-disagree"), "min-min"), &["5:T7:M2"]).unwrap();
    assert_eq!(listed(&disagree)[4..], ["T7 1 12-32", "T2 2 15-31", "T6 0 16-31"]);

    let heft = original(&example("heft-paper"), "heft");
    for (step, end) in [("1:T1:P1", 82), ("1:T1:P2", 87), ("1:T1:1", 87)] {
        assert_eq!(changed(&heft, &[step]).unwrap().makespan(), end.into());
    }
}

#[test]
fn a_step_that_cannot_be_forced_is_refused_with_its_reason() {
    let cases: [(&str, &str, &[&str], &str); 12] = [
        ("heft-paper", "heft", &["1:T2:P1"], "T2 is not ready, because its parent T1"),
        ("heft-paper", "heft", &["3:T1:P1"], "T1 was already placed at step 1"),
        ("lecture", "mct", &["4:T1:M1"], "The run has 3 steps"),
        ("lecture", "mct", &["0:T1:M1"], "counted from 1"),
        ("lecture", "mct", &["1:T9:M1"], "There is no task “T9”"),
        ("lecture", "mct", &["1:T1:2"], "There is no machine “2”"),
        ("lecture", "mct", &["1:T1:M1", "1:T2:M1"], "forced twice"),
        ("lecture", "mct", &["T1:M1"], "STEP:TASK:PLACE"),
        ("lecture", "duplex", &["1:T1:M1"], "Duplex cannot go on"),
        ("lecture", "best", &["1:T1:M1"], "searches among whole schedules"),
        ("lecture", "kpb k=70", &["1:T1:M1"], "only with its usual parameters"),
        ("shared-file", "mct", &["1:T1:0"], "files or replanning"),
    ];
    for (id, algorithm, steps, reason) in cases {
        let refusal = changed(&original(&example(id), algorithm), steps).err().unwrap();
        assert!(refusal.contains(reason), "{refusal}");
    }
    let narrow = read(b"Task,M1,M2\na:b,1,-\n", &Options::default());
    let refusal = changed(&original(&narrow, "mct"), &["1:a:b:M2"]).err().unwrap();
    assert_eq!(refusal, "Step 1 cannot be forced: a:b cannot run on M2.");
}

#[test]
fn forced_runs_equal_a_plain_transcription() {
    let random = &mut Random::new(1);
    for id in ["olb", "met", "mct", "lpt", "spt", "min-min", "max-min", "heft"].repeat(15) {
        let plain = Plain::random(if id == "heft" { "graph" } else { "bag" }, 7, 3, random);
        let mut made = Vec::new();
        let mut steps = Vec::new();
        for step in 1..=7 {
            let mut slot = plain.own_move(id, &made);
            if random.index(3) == 0 {
                slot = plain.any_move(&made, id == "heft", random);
                steps.push(forced(step, slot));
            }
            made.push(slot);
        }
        let run = original(&plain.problem(), id).with_all(&steps).unwrap();
        assert_eq!(slots_of(&*run), made, "{id} {steps:?}");
    }
}

#[test]
fn every_rule_explains_its_changed_run_and_is_unchanged_by_its_own_choices() {
    let random = &mut Random::new(2);
    for kind in ["bag", "graph"].repeat(6) {
        let plain = Plain::random(kind, 6, 3, random);
        let problem = plain.problem();
        let gallery = problem.lab().typed.unwrap().gallery.iter().filter_map(|sample| sample.same_as);
        for id in gallery.chain(["rule"]).filter(|id| problem.solve(id, &ParameterValues::new()).is_ok()) {
            let original = original(&problem, id);
            let own = slots_of(&*original.run);
            let steps: Vec<_> = own.iter().zip(1..).map(|(&slot, step)| forced(step, slot)).collect();
            let same = original.with_all(&steps).unwrap();
            assert!(same.changes().is_none() && slots_of(&*same) == own, "{id}");

            let run = original.with_all(&[forced(1, plain.any_move(&[], false, random))]).unwrap();
            assert_eq!(run.check(), Ok(()), "{id}");
            assert_eq!(run.explanations(Phase::Deciding).count(), 6);
            for (told, slot) in run.explanations(Phase::Deciding).zip(slots_of(&*run)) {
                let sentence = told.sentence.to_string();
                let is_named = |name: String| sentence.contains(&name);
                assert!(
                    is_named(format!("T{}", slot.task)) && is_named(format!("M{}", slot.machine)),
                    "{id}: {sentence}"
                );
                assert_ne!(told.table.caption, "As the schedule has it", "{id}");
            }
        }
    }
}

#[test]
fn the_review_gives_the_values_that_were_worked_out_independently() {
    let cases = [
        ("lecture", "min-min", "100 100 160 160"),
        ("heuristics-disagree", "min-min", "32 32 32 32 32 43 43 43"),
        ("heuristics-disagree", "mct", "32 32 32 35 40 40 40 40"),
        ("heuristics-disagree", "max-min", "32 32 32 43 46 52 52 52"),
    ];
    for (id, algorithm, values) in cases {
        let problem = example(id);
        assert_eq!(texts(&review(&problem, &original(&problem, algorithm), EFFORT)).join(" "), values);
    }
    let problem = example("heft-paper");
    let heft = review(&problem, &original(&problem, "heft"), EFFORT / 30);
    assert_eq!(texts(&heft)[0], "73");
    assert_eq!(texts(&heft)[2..].join(" "), "76 76 76 76 80 80 80 80 80");

    let problem = example("heuristics-disagree");
    let min_min = original(&problem, "min-min");
    let mistake = review(&problem, &min_min, EFFORT).steps.remove(5).mistake.unwrap();
    assert_eq!(mistake.cost, "11");
    assert_eq!(min_min.with_all(&[mistake.better.unwrap()]).unwrap().makespan(), 32.into());
}

#[test]
fn the_review_equals_brute_force_and_its_best_move_loses_nothing() {
    let random = &mut Random::new(3);
    let cases = [
        ("bag", "olb", 5, 2),
        ("bag", "max-min", 4, 3),
        ("graph", "heft", 5, 2),
        ("graph", "etf", 5, 3),
        ("cube", "ldf", 4, 4),
    ];
    let mut mistakes = 0;
    for (kind, id, tasks, rows) in cases.repeat(12) {
        let plain = Plain::random(kind, tasks, rows, random);
        let problem = plain.problem();
        let original = original(&problem, id);
        let slots = slots_of(&*original.run);
        let hurried = review(&problem, &original, 60);
        for (step, own) in review(&problem, &original, EFFORT).steps.into_iter().enumerate() {
            let best = plain.brute_force(&slots[..step]) as f64;
            assert_eq!([own.at_least, own.at_most], [best; 2], "{id} {step}");
            let range = &hurried.steps[step];
            assert!((range.at_least..=range.at_most).contains(&best));
            assert!(range.mistake.is_none() || own.mistake.is_some());
            let Some(better) = own.mistake.and_then(|mistake| mistake.better) else { continue };
            let mended = slots_of(&*original.with_all(&[better]).unwrap());
            assert_eq!(plain.brute_force(&mended[..step]), plain.brute_force(&slots[..step - 1]));
            mistakes += 1;
        }
    }
    assert!(mistakes > 10, "{mistakes}");
}

#[test]
fn the_review_of_a_schedule_with_idle_time_equals_brute_force() {
    let random = &mut Random::new(4);
    for (kind, tasks, rows) in [("bag", 5, 2), ("graph", 5, 2), ("cube", 4, 4)].repeat(10) {
        let plain = Plain::random(kind, tasks, rows, random);
        let mut slots = Vec::new();
        for _ in 0..tasks {
            let slot = plain.any_move(&slots, false, random);
            let delay = 1 + random.index(6) as i64;
            slots.push(Slot { start: slot.start + delay, end: slot.end + delay, ..slot });
        }
        let review = Reviewer::new(&plain.problem(), &[], EFFORT).unwrap().of_schedule(&slots).unwrap();
        let mut kept = Vec::new();
        for step in review.steps {
            kept.extend(slots.iter().find(|slot| step.task == Some(format!("T{}", slot.task))));
            assert_eq!([step.at_least, step.at_most], [plain.brute_force(&kept) as f64; 2]);
        }
    }
}

#[test]
fn what_cannot_be_reviewed_gets_a_reason() {
    let large = Plain::random("bag", 41, 2, &mut Random::new(5)).problem();
    assert!(Reviewer::new(&large, &[], EFFORT).err().unwrap().to_string().contains("at most 40 tasks"));
    for (id, algorithm, reason) in [
        ("shared-file", "mct", "cannot account for files"),
        ("cutting-tasks", "mcnaughton", "one whole task at each step"),
        ("lecture", "best", "no steps to review"),
    ] {
        let problem = example(id);
        let original = original(&problem, algorithm);
        let review =
            Reviewer::new(&problem, &[], EFFORT).and_then(|own| own.of_run(&original.run, &original));
        assert!(review.err().unwrap().to_string().contains(reason), "{id}");
        assert!(!Reviewer::takes_run(&problem, &original.run), "{id}");
    }
}

#[test]
fn a_review_is_offered_without_arrivals_and_not_with_them() {
    for (id, algorithm, is_offered) in
        [("lecture", "min-min", true), ("zhu-minimum-finish", "ldf", true), ("buddy-misses", "buddy", false)]
    {
        let problem = example(id);
        let run = original(&problem, algorithm).run;
        assert_eq!(Reviewer::takes_run(&problem, &run), is_offered, "{id}");
        assert_eq!(Reviewer::takes_schedule(&problem, &slots_of(&*run)), is_offered, "{id}");
    }
}

#[test]
fn a_heuristic_makes_its_next_move_on_the_board_or_finishes_it() {
    let problem = example("lecture");
    let min_min = original(&problem, "min-min");
    let mut building = Building::new(&problem).unwrap();
    building.hand_over(&min_min, 1).unwrap();
    assert_eq!(building.slots(), [Slot { task: 1, machine: 0, start: 0, end: 20 }]);
    building.put(2, 0, "").unwrap();
    assert!(building.hand_over(&original(&problem, "duplex"), 1).is_err());
    building.hand_over(&min_min, usize::MAX).unwrap();
    assert_eq!(building.makespan(), Ok(100.into()));

    let problem = example("zhu-minimum-finish");
    let ldf = original(&problem, "ldf");
    let mut building = Building::new(&problem).unwrap();
    (0..problem.checked.facts().tasks).for_each(|_| building.hand_over(&ldf, 1).unwrap());
    assert_eq!(building.makespan(), Ok(ldf.run.makespan()));
}

#[test]
fn the_curve_shows_where_a_longer_task_gives_a_shorter_schedule() {
    // At 90, Min-min can no longer end T3 sooner on M2 than on M1, so M2 stays free for T1.
    let values = ["70", "90", "x"].map(String::from);
    let curve =
        vary(&example("lecture"), &choice("min-min"), &[], Dial::RunTime { task: 2, row: 1 }, &values)
            .unwrap();
    let points: Vec<_> =
        curve.points.iter().map(|point| (point.value, point.result, point.optimum)).collect();
    assert_eq!(points, [(70.0, 160.0, Some(100.0)), (90.0, 100.0, Some(100.0))]);
}

#[test]
fn a_changed_chart_shows_the_old_schedule_and_a_typed_rule_shows_its_ranks() {
    let words = |run: Arc<dyn Run>, picture| {
        let mut view = view::of(run, "", &[]);
        view.seek(&Cursor { is_plain: Some(true), ..Cursor::default() });
        let scene = view.draw(picture, Surface { width: 900.0, height: 600.0, dark: false }, Lens::default());
        format!("{:?}", scene.unwrap().shapes)
    };
    let run = changed(&original(&example("heuristics-disagree"), "min-min"), &["5:T7:M2"]).unwrap();
    assert!(words(run, Picture::Chart).contains("before: T7 ended at 43"));

    // The paper gives T1 an upward rank of 108.
    let rule = ParameterValues::from([("text".into(), include_str!("../../rules/heft.rule").into())]);
    assert!(words(example("heft-paper").solve("rule", &rule).unwrap(), Picture::Diagram).contains("\"108\""));
}

#[test]
fn a_theorem_about_a_rule_is_not_claimed_for_a_changed_run() {
    let edd = original(&example("due-dates"), "edd");
    let claims_least = |run: &Arc<dyn Run>| run.metrics().iter().any(|metric| metric.is_least);
    assert!(claims_least(&edd.run) && !claims_least(&changed(&edd, &["1:E:M1"]).unwrap()));

    let lpt = original(&read(b"5 4 3 on 2", &Options::default()), "lpt");
    let promises = |run| view::of(run, "", &[]).summary().remarks.concat().contains("never more than");
    assert!(promises(lpt.run.clone()) && !promises(changed(&lpt, &["2:T2:M1"]).unwrap()));
}
