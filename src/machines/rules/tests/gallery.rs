//! Each rule of the gallery against its built-in, or against a plain transcription here.

use serde_json::{Value, json};

use super::{order, problem, run};
use crate::base::parameter::ParameterValues;
use crate::base::random::Random;
use crate::labs;

const PROBLEMS: u64 = 1000;

/// Few different times, so that ties are common. Some are fractions, and some tasks cannot run everywhere.
fn drawn(kind: &str, seed: u64) -> Value {
    let mut random = Random::new(seed);
    let tasks = 1 + random.index(9);
    let machines = 1 + random.index(6);
    let unit = [1.0, 0.5, 0.1][random.index(3)];
    let task = |at: usize| {
        let sure = random.index(machines);
        let mut time = |machine| {
            (machine == sure || random.index(8) > 0)
                .then(|| (10.0 * unit * random.index(6) as f64).round() / 10.0)
        };
        json!({ "name": format!("T{}", at + 1), "times": (0..machines).map(&mut time).collect::<Vec<_>>() })
    };
    let all: Vec<_> = (0..tasks).map(task).collect();
    let machine =
        |at: usize| json!({ "name": format!("M{}", at + 1), "ready": random.index(8).saturating_sub(5) });
    let mut file =
        json!({ "kind": kind, "tasks": all, "machines": (0..machines).map(machine).collect::<Vec<_>>() });
    if kind == "graph" {
        let pairs: Vec<_> = (1..=tasks)
            .flat_map(|to| (1..to).map(move |from| (from, to)))
            .filter(|_| random.index(3) == 0)
            .collect();
        let edge = |(from, to)| json!({ "from": format!("T{from}"), "to": format!("T{to}"), "data": random.index(4) });
        file["edges"] = pairs.into_iter().map(edge).collect();
        file["network"] = json!(["full", "line", "star"][random.index(3)]);
    } else {
        // EDD needs a due date, and puts the tasks without one last.
        for at in (0..tasks).step_by(2) {
            file["tasks"][at]["due"] = json!(random.index(6));
        }
    }
    file
}

#[test]
fn a_rule_that_is_a_built_in_decides_and_explains_as_it_does() {
    for (lab, typed) in labs::ALL.into_iter().filter_map(|lab| Some((lab, lab.typed?))) {
        for seed in 0..PROBLEMS {
            let file = drawn(lab.kind, seed).to_string();
            let problem = problem(&file);
            for (text, id) in typed.gallery.iter().filter_map(|sample| Some((sample.text, sample.same_as?))) {
                let own = run(&problem, text).unwrap();
                let built_in = problem.solve(id, &ParameterValues::new()).unwrap();
                assert_eq!(own.placements(), built_in.placements(), "{id} on {file}");
                let step = 1 + seed as usize % own.placements().len();
                assert!(
                    own.explain(step)
                        .unwrap()
                        .sentence
                        .to_string()
                        .starts_with(own.placements()[step - 1].task)
                );
            }
        }
    }
}

/// In twentieths of a unit, so that a median of tenths is whole.
struct Plain {
    times: Vec<Vec<Option<i64>>>,
    ready: Vec<i64>,
    edges: Vec<(usize, usize, i64)>,
    hops: fn(usize, usize) -> i64,
}

fn median(mut values: Vec<i64>) -> i64 {
    values.sort_unstable();
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2
}

impl Plain {
    fn new(file: &Value) -> Self {
        let whole = |value: &Value| value.as_f64().map(|value| (20.0 * value).round() as i64);
        let list = |key: &str| file[key].as_array().cloned().unwrap_or_default().into_iter();
        let task = |name: &Value| name.as_str().unwrap()[1..].parse::<usize>().unwrap() - 1;
        Self {
            times: list("tasks")
                .map(|task| task["times"].as_array().unwrap().iter().map(whole).collect())
                .collect(),
            ready: list("machines").map(|machine| whole(&machine["ready"]).unwrap()).collect(),
            edges: list("edges")
                .map(|edge| (task(&edge["from"]), task(&edge["to"]), whole(&edge["data"]).unwrap()))
                .collect(),
            hops: match file["network"].as_str() {
                Some("line") => |a, b| a.abs_diff(b) as i64,
                Some("star") => |a, b| {
                    if a == b {
                        0
                    } else if a.min(b) == 0 {
                        1
                    } else {
                        2
                    }
                },
                _ => |a, b| i64::from(a != b),
            },
        }
    }

    fn own_times(&self, task: usize) -> Vec<i64> {
        self.times[task].iter().flatten().copied().collect()
    }

    /// The ready task of least key goes where it ends first. A key is given the task, its ends and the round.
    fn schedule(&self, uses_gaps: bool, key: impl Fn(usize, Vec<i64>, usize) -> (i64, i64)) -> String {
        let mut placed: Vec<(usize, usize, i64, i64)> = Vec::new();
        while placed.len() < self.times.len() {
            let slot_of = |task| placed.iter().find(|slot| slot.0 == task);
            let offer = |task: usize, machine: usize| {
                let time = self.times[task][machine]?;
                let inputs = self.edges.iter().filter(|edge| edge.1 == task);
                let arrivals = inputs.map(|&(from, _, data)| {
                    slot_of(from).map(|slot| slot.3 + data * (self.hops)(slot.1, machine))
                });
                let earliest = arrivals.flatten().fold(self.ready[machine], i64::max);
                let own = || placed.iter().filter(|slot| slot.1 == machine);
                let fits =
                    |start: &i64| own().all(|slot| slot.3 <= *start || (uses_gaps && start + time <= slot.2));
                let start = own().map(|slot| slot.3.max(earliest)).chain([earliest]).filter(fits).min()?;
                Some((task, machine, start, start + time))
            };
            let offers = |task| (0..self.ready.len()).filter_map(move |machine| offer(task, machine));
            let is_ready = |&task: &usize| {
                slot_of(task).is_none()
                    && self.edges.iter().all(|edge| edge.1 != task || slot_of(edge.0).is_some())
            };
            let ready = (0..self.times.len()).filter(is_ready);
            let task = ready
                .min_by_key(|&task| key(task, offers(task).map(|slot| slot.3).collect(), placed.len() + 1))
                .unwrap();
            placed.push(offers(task).min_by_key(|slot| slot.3).unwrap());
        }
        placed.iter().map(|slot| format!("T{} M{}", slot.0 + 1, slot.1 + 1)).collect::<Vec<_>>().join(", ")
    }

    /// Times the number of pairs of machines, so that it is whole.
    fn rank(&self, task: usize, work: fn(Vec<i64>) -> i64) -> i64 {
        let machines = self.ready.len();
        let hops: i64 =
            (0..machines * machines).map(|pair| (self.hops)(pair / machines, pair % machines)).sum();
        let ways = self
            .edges
            .iter()
            .filter(|edge| edge.0 == task)
            .map(|edge| edge.2 * hops + self.rank(edge.1, work));
        work(self.own_times(task)) * (machines * (machines - 1)).max(1) as i64 + ways.max().unwrap_or(0)
    }

    fn by(&self, name: &str) -> String {
        let least: fn(Vec<i64>) -> i64 = |values| values.into_iter().min().unwrap();
        let heft = |work| self.schedule(true, |task, _, _| (-self.rank(task, work), 0));
        let mut by_length: Vec<_> = (0..self.times.len()).collect();
        by_length.sort_by_key(|&task| {
            -60 * self.own_times(task).iter().sum::<i64>() / self.own_times(task).len() as i64
        });
        let segment =
            |task| (4 * by_length.iter().position(|&each| each == task).unwrap() / by_length.len()) as i64;
        match name {
            "# RASA" => {
                self.schedule(false, |_, ends, round| (least(ends) * if round % 2 == 1 { 1 } else { -1 }, 0))
            }
            "# Segmented Min-min" => self.schedule(false, |task, ends, _| (segment(task), least(ends))),
            "# Sort-Mid" => self.schedule(false, |_, ends, _| (-median(ends), 0)),
            "# QoS-guided Min-min" => self.schedule(false, |_, ends, _| (ends.len() as i64, least(ends))),
            "# HEFT by median times" => heft(median),
            "# HEFT by best times" => heft(least),
            "# HEFT by worst times" => heft(|times| times.into_iter().max().unwrap()),
            _ => panic!("{name} has no plain transcription"),
        }
    }
}

#[test]
fn every_other_rule_decides_as_its_plain_transcription() {
    for (lab, typed) in labs::ALL.into_iter().filter_map(|lab| Some((lab, lab.typed?))) {
        for seed in 0..PROBLEMS {
            let file = drawn(lab.kind, seed);
            let problem = problem(&file.to_string());
            let plain = Plain::new(&file);
            for sample in typed.gallery.iter().filter(|sample| sample.same_as.is_none()) {
                let name = sample.text.lines().next().unwrap();
                assert_eq!(order(&*run(&problem, sample.text).unwrap()), plain.by(name), "{name} on {file}");
            }
        }
    }
}
