//! The rules as their sources state them, with fractions, recursion and no shortcut.

use num_rational::Ratio;

type Exact = Ratio<i128>;

#[derive(Debug, Clone)]
pub struct Graph {
    pub times: Vec<Vec<Option<i64>>>,
    /// From, to and data.
    pub edges: Vec<(usize, usize, i64)>,
    pub hops: Vec<Vec<i64>>,
    pub ready: Vec<i64>,
}

/// Task, machine, start and end.
pub type Slot = (usize, usize, i64, i64);

fn exact(number: i64) -> Exact {
    Exact::from(i128::from(number))
}

fn mean(values: impl Iterator<Item = Exact>) -> Exact {
    let values: Vec<_> = values.collect();
    values.iter().sum::<Exact>() / values.len().max(1) as i128
}

/// The first with the greatest key.
fn first_best<T, K: Ord>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> T {
    items.reduce(|best, next| if key(&next) > key(&best) { next } else { best }).unwrap()
}

impl Graph {
    fn tasks(&self) -> std::ops::Range<usize> {
        0..self.times.len()
    }

    fn machines(&self, task: usize) -> impl Iterator<Item = usize> {
        (0..self.ready.len()).filter(move |&machine| self.times[task][machine].is_some())
    }

    fn time(&self, task: usize, machine: usize) -> Exact {
        exact(self.times[task][machine].unwrap())
    }

    fn parents(&self, task: usize) -> impl Iterator<Item = (usize, i64)> {
        self.tasks().filter_map(move |other| Some((other, self.data(other, task)?)))
    }

    fn children(&self, task: usize) -> impl Iterator<Item = (usize, i64)> {
        self.tasks().filter_map(move |other| Some((other, self.data(task, other)?)))
    }

    fn data(&self, from: usize, to: usize) -> Option<i64> {
        self.edges.iter().find(|edge| (edge.0, edge.1) == (from, to)).map(|edge| edge.2)
    }

    fn w(&self, task: usize) -> Exact {
        mean(self.machines(task).map(|machine| self.time(task, machine)))
    }

    fn c(&self, data: i64) -> Exact {
        let pairs = (0..self.ready.len()).flat_map(|a| (0..self.ready.len()).map(move |b| (a, b)));
        mean(pairs.filter(|(a, b)| a != b).map(|(a, b)| exact(data * self.hops[a][b])))
    }

    /// `weight` is 0 for the static level.
    fn up(&self, task: usize, weight: i64) -> Exact {
        let ways = self.children(task).map(|(child, data)| self.c(data * weight) + self.up(child, weight));
        self.w(task) + ways.max().unwrap_or_default()
    }

    fn down(&self, task: usize) -> Exact {
        let ways = self.parents(task).map(|(parent, data)| self.down(parent) + self.w(parent) + self.c(data));
        ways.max().unwrap_or_default()
    }

    fn depth(&self, task: usize) -> i64 {
        1 + self.parents(task).map(|(parent, _)| self.depth(parent)).max().unwrap_or(0)
    }

    /// PEFT's table, by task and machine.
    fn oct(&self) -> Vec<Vec<Exact>> {
        let mut table = vec![vec![exact(0); self.ready.len()]; self.times.len()];
        let mut order: Vec<_> = self.tasks().collect();
        order.sort_by_key(|&task| -self.depth(task));
        for task in order {
            for p in self.machines(task) {
                let ways = self.children(task).map(|(child, data)| {
                    let on =
                        |q| table[child][q] + self.time(child, q) + self.c(if q == p { 0 } else { data });
                    self.machines(child).map(on).min().unwrap()
                });
                table[task][p] = ways.max().unwrap_or_default();
            }
        }
        table
    }

    fn tp(&self, task: usize) -> Exact {
        let divisor = |value: Exact| if value == exact(0) { exact(1) } else { value };
        let most = |data: Option<i64>| divisor(exact(data.unwrap_or(0)));
        self.children(task).map(|(child, _)| exact(1) / exact(self.depth(child))).sum::<Exact>()
            / most(self.children(task).map(|link| link.1).max())
            / most(self.parents(task).map(|link| link.1).max())
            / divisor(self.w(task))
    }

    pub fn ready_tasks(&self, done: &[Slot]) -> Vec<usize> {
        let is_done = |task| done.iter().any(|slot| slot.0 == task);
        self.tasks()
            .filter(|&task| !is_done(task) && self.parents(task).all(|link| is_done(link.0)))
            .collect()
    }

    pub fn offers(&self, done: &[Slot], task: usize, inserts: bool) -> Vec<Slot> {
        let offer = |machine: usize| {
            let time = self.times[task][machine].unwrap();
            let arrivals = done
                .iter()
                .filter_map(|slot| Some(slot.3 + self.data(slot.0, task)? * self.hops[slot.1][machine]));
            let earliest = arrivals.fold(self.ready[machine], i64::max);
            let own = || done.iter().filter(|slot| slot.1 == machine);
            let is_free =
                |&start: &i64| own().all(|slot| slot.3 <= start || (inserts && start + time <= slot.2));
            let starts = own().map(|slot| slot.3.max(earliest)).chain([earliest]);
            let start = starts.filter(is_free).min().unwrap();
            (task, machine, start, start + time)
        };
        self.machines(task).map(offer).collect()
    }

    fn critical_path(&self) -> Vec<usize> {
        let entries = self.tasks().filter(|&task| self.depth(task) == 1);
        let mut path = vec![first_best(entries, |&task| self.up(task, 1))];
        while self.children(path[path.len() - 1]).count() > 0 {
            let children = self.children(path[path.len() - 1]);
            path.push(first_best(children, |&(child, data)| self.c(data) + self.up(child, 1)).0);
        }
        path
    }

    fn next(&self, id: &str, done: &[Slot], inserts: bool) -> Slot {
        let ready = self.ready_tasks(done);
        let highest = |key: &dyn Fn(usize) -> Exact| first_best(ready.iter().copied(), |&task| key(task));
        let offers = |task| self.offers(done, task, inserts).into_iter();
        let soonest = |task| first_best(offers(task), |slot| -slot.3);
        let level = ready.iter().map(|&task| self.depth(task)).min().unwrap();
        let of_level = || ready.iter().copied().filter(|&task| self.depth(task) == level);
        let pairs = || ready.iter().flat_map(|&task| offers(task));
        match id {
            "heft" => soonest(highest(&|task| self.up(task, 1))),
            "hlfet" => soonest(highest(&|task| self.up(task, 0))),
            "cpop" => {
                let (task, path) =
                    (highest(&|task| self.up(task, 1) + self.down(task)), self.critical_path());
                let total =
                    |machine: usize| path.iter().map(|&task| self.times[task][machine]).sum::<Option<i64>>();
                let pinned = offers(task).filter_map(|slot| Some((total(slot.1)?, slot))).min();
                pinned.filter(|_| path.contains(&task)).map_or(soonest(task), |pinned| pinned.1)
            }
            "peft" => {
                let oct = self.oct();
                let task = highest(&|task| mean(self.machines(task).map(|machine| oct[task][machine])));
                first_best(offers(task), |slot| -(exact(slot.3) + oct[task][slot.1]))
            }
            "etf" => first_best(pairs(), |slot| (-slot.2, self.up(slot.0, 0))),
            "dls" => first_best(pairs(), |slot| self.up(slot.0, 0) + self.w(slot.0) - exact(slot.3)),
            "p-tsa" => soonest(first_best(of_level(), |&task| self.tp(task))),
            "min-min" => first_best(of_level().map(soonest), |slot| -slot.3),
            "max-min" => first_best(of_level().map(soonest), |slot| slot.3),
            "sufferage" => first_best(of_level().map(soonest), |best| {
                offers(best.0)
                    .filter(|slot| slot != best)
                    .map(|slot| slot.3 - best.3)
                    .min()
                    .unwrap_or(i64::MAX)
            }),
            _ => self.by_release(id == "butt-precedence", done),
        }
    }

    fn by_release(&self, joins: bool, done: &[Slot]) -> Slot {
        let slot_of = |task| *done.iter().find(|slot| slot.0 == task).unwrap();
        let release = |task| self.parents(task).map(|link| slot_of(link.0).3).max().unwrap_or(0);
        let task = first_best(self.ready_tasks(done).into_iter(), |&task| -release(task));
        let rpt = |machine: usize| {
            let ends = done.iter().filter(|slot| slot.1 == machine).map(|slot| slot.3);
            (ends.fold(self.ready[machine], i64::max) - release(task)).max(0)
        };
        let mut parents: Vec<_> = self.parents(task).collect();
        parents.sort_by_key(|&(parent, data)| -(slot_of(parent).3 + data));
        let levels = self.tasks().map(|task| self.depth(task)).max().unwrap();
        let threshold = mean(self.tasks().map(|task| self.w(task)))
            * exact(self.times.len() as i64 / levels / self.ready.len() as i64)
            + self.tasks().map(|task| self.w(task)).max().unwrap();
        let offers = self.offers(done, task, false);
        let beside = parents.iter().filter_map(|link| offers.iter().find(|slot| slot.1 == slot_of(link.0).1));
        let joined = beside.copied().find(|slot| joins && exact(rpt(slot.1) + slot.3 - slot.2) <= threshold);
        let hops = |machine: usize| parents.first().map_or(0, |link| self.hops[slot_of(link.0).1][machine]);
        joined.unwrap_or(first_best(offers.iter().copied(), |slot| (-rpt(slot.1), -hops(slot.1))))
    }

    pub fn run(&self, id: &str, inserts: bool) -> Vec<Slot> {
        let mut done = Vec::new();
        while done.len() < self.times.len() {
            done.push(self.next(id, &done, inserts));
        }
        done
    }

    /// By trying every order on every machine.
    pub fn optimum(&self, done: &[Slot]) -> i64 {
        let offers = self.ready_tasks(done).into_iter().flat_map(|task| self.offers(done, task, false));
        let ends = offers.map(|slot| self.optimum(&[done, &[slot]].concat()));
        ends.min().unwrap_or_else(|| done.iter().map(|slot| slot.3).max().unwrap_or(0))
    }
}
