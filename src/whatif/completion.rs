//! Branch and bound for the shortest schedule that keeps some placements exactly. The others may use idle gaps.
//!
//! In some best completion every task starts as early as its data, the task before it and the kept placements
//! allow. So it is enough to add tasks in the order of their starts, each at its earliest.

use super::constraints::{Constraints, Spot};
use crate::base::slot::{Slot, makespan};
use crate::base::time::{LONGEST, Ticks};
use crate::machines::problem::NEVER;

/// What is known of the best makespan still possible.
#[derive(Clone)]
pub struct Range {
    pub at_least: Ticks,
    pub at_most: Ticks,
    /// This whole schedule ends at `at_most`.
    pub witness: Vec<Slot>,
}

impl Range {
    pub fn up_to(witness: Vec<Slot>) -> Self {
        Self { at_least: 0, at_most: makespan(&witness), witness }
    }

    pub fn is_proved(&self) -> bool {
        self.at_least == self.at_most
    }
}

struct Search<'a> {
    constraints: &'a Constraints,
    /// By row, these are the kept slots in the order of their starts.
    kept: Vec<Vec<Slot>>,
    placed: Vec<Option<Slot>>,
    /// By row, this is when the last task that the search put there ends.
    free: Vec<Ticks>,
    /// Where the order on a machine cannot matter, each row has the first row that is just like it.
    twins: Option<Vec<usize>>,
    /// By task and spot, this is the earliest end that is still of use.
    ends: Vec<Vec<Ticks>>,
    /// Every makespan that matters is a multiple of this.
    grain: Ticks,
    best: Range,
    effort: &'a mut usize,
}

/// A slot's start, its end and its task's turn. Slots are added in the order of these.
type Key = (Ticks, Ticks, usize);

/// Narrows the range until it is proved or the effort is spent. The witness of `known` must keep the slots too.
pub fn narrow(constraints: &Constraints, kept: &[Slot], known: Range, effort: &mut usize) -> Range {
    let mut search = Search::new(constraints, kept, known, effort);
    search.raise_floor();
    if search.explore(None) {
        search.best.at_least = search.best.at_most;
    }
    search.best
}

impl<'a> Search<'a> {
    fn new(constraints: &'a Constraints, kept: &[Slot], known: Range, effort: &'a mut usize) -> Self {
        let spots = || constraints.tasks.iter().flat_map(|task| &task.spots);
        let release = |row| spots().filter(|spot| spot.rows.contains(&row)).map(|spot| spot.release).min();
        let times = constraints.times().chain(kept.iter().map(|slot| slot.start)).chain([known.at_most]);
        let mut search = Self {
            constraints,
            kept: vec![Vec::new(); constraints.rows],
            placed: vec![None; constraints.tasks.len()],
            free: (0..constraints.rows).map(|row| release(row).unwrap_or(LONGEST)).collect(),
            twins: None,
            ends: constraints.tasks.iter().map(|task| vec![NEVER; task.spots.len()]).collect(),
            grain: times.fold(0, num_integer::gcd).max(1),
            best: Range { at_least: known.at_least.max(makespan(kept)), ..known },
            effort,
        };
        for &slot in kept {
            search.placed[slot.task] = Some(slot);
            constraints.spot(slot).rows.clone().for_each(|row| search.kept[row].push(slot));
        }
        search.kept.iter_mut().for_each(|slots| slots.sort_by_key(|slot| (slot.start, slot.end)));
        search.simplify_if_unordered();
        search
    }

    /// Independent tasks that find no gaps can run in any order, so only their machines need to be chosen.
    fn simplify_if_unordered(&mut self) {
        let tasks = &self.constraints.tasks;
        let is_plain = |spot: &Spot| spot.rows.len() == 1 && spot.release == self.free[spot.rows.start];
        let end_without_gaps = |(slots, &release): (&Vec<Slot>, &Ticks)| {
            slots.iter().try_fold(release, |end, slot| (slot.start == end).then_some(slot.end))
        };
        let ends: Option<Vec<_>> = self.kept.iter().zip(&self.free).map(end_without_gaps).collect();
        let are_independent =
            tasks.iter().all(|task| task.parents.is_empty() && task.spots.iter().all(is_plain));
        let Some(ends) = ends.filter(|_| are_independent) else { return };
        let column = |row: usize| {
            tasks
                .iter()
                .map(move |task| task.spots.iter().find(|spot| spot.rows.start == row).map(|spot| spot.time))
        };
        let twin = |row| (0..row).find(|&other| column(other).eq(column(row))).unwrap_or(row);
        self.twins = Some((0..ends.len()).map(twin).collect());
        self.free = ends;
        self.kept.iter_mut().for_each(Vec::clear);
    }

    /// Finds by bisection the least makespan that the bounds allow before any branching.
    fn raise_floor(&mut self) {
        let mut low = self.best.at_least / self.grain;
        let mut high = self.best.at_most / self.grain;
        while low < high {
            let middle = low + (high - low) / 2;
            match self.moves(None, middle * self.grain) {
                Some(_) => high = middle,
                None => low = middle + 1,
            }
        }
        self.best.at_least = self.best.at_least.max(low * self.grain);
    }

    /// Returns false if the effort ran out.
    fn explore(&mut self, last: Option<Key>) -> bool {
        if self.best.is_proved() {
            return true;
        }
        if self.placed.iter().all(Option::is_some) {
            let witness: Vec<_> = self.placed.iter().flatten().copied().collect();
            if makespan(&witness) < self.best.at_most {
                self.best = Range { at_least: self.best.at_least, ..Range::up_to(witness) };
            }
            return true;
        }
        if *self.effort == 0 {
            return false;
        }
        let mut moves = self.moves(last, self.best.at_most - self.grain).unwrap_or_default();
        let is_ordered = self.twins.is_none();
        moves.sort_unstable_by_key(|&(slot, key, bound)| {
            (is_ordered.then_some(key.0), bound, slot.task, slot.machine)
        });
        for (slot, key, bound) in moves {
            if bound >= self.best.at_most {
                continue;
            }
            let rows = self.constraints.spot(slot).rows.clone();
            let free = self.free[rows.clone()].to_vec();
            self.free[rows.clone()].fill(slot.end);
            self.placed[slot.task] = Some(slot);
            let is_done = self.explore(is_ordered.then_some(key));
            self.placed[slot.task] = None;
            self.free[rows].copy_from_slice(&free);
            if !is_done {
                return false;
            }
        }
        true
    }

    /// Returns the first start from `earliest` on at which the task meets no kept slot.
    fn fit(&self, spot: &Spot, earliest: Ticks) -> Ticks {
        let mut start = earliest;
        loop {
            let is_in_the_way = |kept: &&Slot| start < kept.end && kept.start < start + spot.time;
            match self.kept[spot.rows.clone()].iter().flatten().find(is_in_the_way) {
                Some(kept) => start = kept.end,
                None => return start,
            }
        }
    }

    /// A parent that is not placed yet counts with the earliest ends that were just worked out for it.
    fn data_in(&self, task: usize, spot: usize) -> Ticks {
        let arrivals =
            self.constraints.tasks[task].parents.iter().map(|parent| match self.placed[parent.task] {
                Some(slot) => slot.end + parent.transfers[slot.machine][spot],
                None => {
                    let ways = self.ends[parent.task].iter().zip(&parent.transfers);
                    ways.map(|(end, transfers)| end + transfers[spot]).min().unwrap_or(NEVER)
                }
            });
        arrivals.max().unwrap_or(0)
    }

    /// Of machines that are alike and equally busy, only the first is tried.
    fn has_earlier_twin(&self, row: usize) -> bool {
        let Some(twins) = &self.twins else { return false };
        (0..row).any(|other| twins[other] == twins[row] && self.free[other] == self.free[row])
    }

    /// Lists the slots that may come next, each with the earliest that a schedule with it can end.
    /// Returns `None` if the schedule can no longer end by `target`.
    fn moves(&mut self, last: Option<Key>, target: Ticks) -> Option<Vec<(Slot, Key, Ticks)>> {
        let constraints = self.constraints;
        let now = last.map_or(0, |key| key.0);
        let mut moves = Vec::new();
        let mut work = 0;
        let mut shortest = NEVER;
        let mut is_first = true;
        for (turn, &task) in constraints.order.iter().enumerate() {
            if let Some(slot) = self.placed[task] {
                (slot.end <= target).then_some(())?;
                continue;
            }
            let own = &constraints.tasks[task];
            let is_ready = own.parents.iter().all(|parent| self.placed[parent.task].is_some());
            let may_go = is_ready && (std::mem::take(&mut is_first) || self.twins.is_none());
            let cost =
                own.spots.len() * (4 + own.parents.len() * own.spots.len() / 2 + own.spots[0].rows.len());
            *self.effort = self.effort.saturating_sub(cost);
            let mut least_work = None;
            for (machine, spot) in own.spots.iter().enumerate() {
                let ready = self.data_in(task, machine).max(spot.release);
                let start =
                    self.fit(spot, self.free[spot.rows.clone()].iter().copied().fold(ready, Ticks::max));
                let end = spot.time + if start < now { self.fit(spot, now) } else { start };
                let is_of_use = end + spot.tail <= target;
                self.ends[task][machine] = if is_of_use { end } else { NEVER };
                if !is_of_use {
                    continue;
                }
                let area = i128::from(spot.time) * spot.rows.len() as i128;
                least_work = Some(least_work.map_or(area, |least| area.min(least)));
                shortest = shortest.min(spot.time);
                let key = (start, start + spot.time, turn);
                if may_go && Some(key) > last && !self.has_earlier_twin(spot.rows.start) {
                    moves.push((Slot { task, machine, start, end }, key, end + spot.tail));
                }
            }
            work += least_work?;
        }
        let room = |(kept, &free): (&Vec<Slot>, &Ticks)| {
            let from = free.max(now);
            target - from - kept.iter().map(|slot| (slot.end - slot.start.max(from)).max(0)).sum::<Ticks>()
        };
        let rooms = self.kept.iter().zip(&self.free).map(room).filter(|&room| room >= shortest);
        (rooms.map(i128::from).sum::<i128>() >= work).then_some(moves)
    }
}
