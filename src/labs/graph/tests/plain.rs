//! The rules as their sources state them, with fractions, recursion and no shortcut.

use num_rational::Ratio;

use crate::base::random::Random;

type Exact = Ratio<i128>;

/// Of Uniform's draws.
pub const SEED: u64 = 7;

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

    /// When a parent's data is on the machine, from its nearest copy.
    fn arrival(&self, done: &[Slot], (parent, data): (usize, i64), machine: usize) -> i64 {
        let copies = done.iter().filter(|slot| slot.0 == parent);
        copies.map(|slot| slot.3 + data * self.hops[slot.1][machine]).min().unwrap()
    }

    pub fn offers(&self, done: &[Slot], task: usize, inserts: bool) -> Vec<Slot> {
        let offer = |machine: usize| {
            let time = self.times[task][machine].unwrap();
            let arrivals = self.parents(task).map(|link| self.arrival(done, link, machine));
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
                let task = highest(&|task| self.up(task, 1) + self.down(task));
                let path = self.critical_path();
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
            "list" => first_best(pairs(), |slot| -slot.2),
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
            "butt-uniform" | "butt-simple" | "butt-precedence" => self.by_release(id, done),
            _ => panic!("{id} has no plain transcription"),
        }
    }

    fn by_release(&self, id: &str, done: &[Slot]) -> Slot {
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
        if id == "butt-uniform" {
            return offers[Random::stream(SEED, 0, task).below(offers.len())];
        }
        let joins = id == "butt-precedence";
        let beside = parents.iter().filter_map(|link| offers.iter().find(|slot| slot.1 == slot_of(link.0).1));
        let joined = beside.copied().find(|slot| joins && exact(rpt(slot.1) + slot.3 - slot.2) <= threshold);
        let hops = |machine: usize| parents.first().map_or(0, |link| self.hops[slot_of(link.0).1][machine]);
        joined.unwrap_or(first_best(offers.iter().copied(), |slot| (-rpt(slot.1), -hops(slot.1))))
    }

    /// Again and again, the ready task of highest upward rank.
    fn by_rank(&self) -> Vec<usize> {
        let mut done = Vec::new();
        for _ in self.tasks() {
            done.push((first_best(self.ready_tasks(&done).into_iter(), |&task| self.up(task, 1)), 0, 0, 0));
        }
        done.iter().map(|slot| slot.0).collect()
    }

    /// With one machine for each cluster, and mean times.
    fn length(&self, order: &[usize], cluster: &[usize]) -> Exact {
        let mut end = vec![exact(0); order.len()];
        let mut free = vec![exact(0); order.len()];
        for &task in order {
            let arrivals = self.parents(task).map(|(parent, data)| {
                end[parent] + self.c(if cluster[parent] == cluster[task] { 0 } else { data })
            });
            end[task] = arrivals.fold(free[cluster[task]], Exact::max) + self.w(task);
            free[cluster[task]] = end[task];
        }
        end.into_iter().max().unwrap_or_default()
    }

    /// Of the task's cluster on the machine, if that can run all of it.
    fn work(&self, cluster: &[usize], task: usize, machine: usize) -> Option<i64> {
        let members = self.tasks().filter(|&other| cluster[other] == cluster[task]);
        members.map(|member| self.times[member][machine]).sum()
    }

    fn clustering(&self, inserts: bool) -> Vec<Slot> {
        let order = self.by_rank();
        let mut edges = self.edges.clone();
        let mut cluster: Vec<_> = self.tasks().collect();
        edges.sort_by_key(|&(from, to, data)| (-data, from, to));
        for (from, to, _) in edges {
            let merged: Vec<_> =
                cluster.iter().map(|&each| if each == cluster[to] { cluster[from] } else { each }).collect();
            if self.machines(to).any(|machine| self.work(&merged, to, machine).is_some())
                && self.length(&order, &merged) <= self.length(&order, &cluster)
            {
                cluster = merged;
            }
        }
        let mut done: Vec<Slot> = Vec::new();
        for task in order {
            let home = done.iter().find(|slot| cluster[slot.0] == cluster[task]).map(|slot| slot.1);
            let offers = self.offers(&done, task, inserts).into_iter();
            let costs = offers.filter(|slot| home.is_none_or(|home| slot.1 == home)).filter_map(|slot| {
                let remaining = self.work(&cluster, task, slot.1)? - (slot.3 - slot.2);
                Some((slot.3 + remaining, slot))
            });
            done.push(costs.min().unwrap().1);
        }
        done
    }

    /// `done`, then the copies that bring the task's finish on the machine forward, then the task.
    fn with_copies(&self, done: &[Slot], task: usize, machine: usize) -> Vec<Slot> {
        let offer =
            |done: &[Slot], task| self.offers(done, task, true).into_iter().find(|slot| slot.1 == machine);
        let own = offer(done, task).unwrap();
        if self.parents(task).count() > 0 {
            let last = first_best(self.parents(task), |&link| self.arrival(done, link, machine)).0;
            let copied = [done, offer(done, last).as_slice()].concat();
            if offer(&copied, task).unwrap().3 < own.3 {
                return self.with_copies(&copied, task, machine);
            }
        }
        [done, &[own]].concat()
    }

    pub fn run(&self, id: &str, inserts: bool) -> Vec<Slot> {
        match id {
            "clustering" => self.clustering(inserts),
            "work-stealing" => super::stealing::plainly(self),
            "duplication" => self.by_rank().into_iter().fold(Vec::new(), |done, task| {
                let tries = self.machines(task).map(|machine| self.with_copies(&done, task, machine));
                first_best(tries, |slots| -slots[slots.len() - 1].3)
            }),
            _ => self
                .tasks()
                .fold(Vec::new(), |done, _| [&done[..], &[self.next(id, &done, inserts)]].concat()),
        }
    }

    /// By trying every order on every machine.
    pub fn optimum(&self, done: &[Slot]) -> i64 {
        let offers = self.ready_tasks(done).into_iter().flat_map(|task| self.offers(done, task, false));
        let ends = offers.map(|slot| self.optimum(&[done, &[slot]].concat()));
        ends.min().unwrap_or_else(|| done.iter().map(|slot| slot.3).max().unwrap_or(0))
    }
}
