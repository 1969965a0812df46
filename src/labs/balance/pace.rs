//! How fast one host works over time, given its slowdowns and stops.

use super::events::{Effect, Event};
use crate::base::ordering::OrderBy;

/// During a spell, a host works at one unusual speed.
#[derive(Debug, Clone, Copy)]
pub struct Spell {
    pub start: f64,
    pub end: f64,
    /// Slowdowns that overlap are multiplied.
    pub slowdown: f64,
    pub is_stopped: bool,
}

/// The spells are in order, and none overlaps another.
#[derive(Debug, Default)]
pub struct Pace(pub Vec<Spell>);

impl Spell {
    fn of(event: &Event) -> Option<Self> {
        let (slowdown, is_stopped) = match event.effect {
            Effect::Burst { .. } => return None,
            Effect::Slowdown { times, .. } => (times.to_float(), false),
            Effect::Stop { .. } => (1.0, true),
        };
        let end = event.until().map_or(f64::INFINITY, |until| until.to_float());
        Some(Self { start: event.at.to_float(), end, slowdown, is_stopped })
    }

    fn holds_at(self, time: f64) -> bool {
        (self.start..self.end).contains(&time)
    }

    fn speed(self) -> f64 {
        if self.is_stopped { 0.0 } else { 1.0 / self.slowdown }
    }
}

impl Pace {
    pub fn new<'a>(events: impl Iterator<Item = &'a Event>) -> Self {
        let given: Vec<_> = events.filter_map(Spell::of).collect();
        let mut changes: Vec<_> = given.iter().flat_map(|spell| [spell.start, spell.end]).collect();
        changes.order_by(|&time| time);
        changes.dedup();
        let between = |pair: &[f64]| {
            let holding = || given.iter().filter(|spell| spell.holds_at(pair[0]));
            Spell {
                start: pair[0],
                end: pair[1],
                slowdown: holding().map(|spell| spell.slowdown).product(),
                is_stopped: holding().any(|spell| spell.is_stopped),
            }
        };
        Self(
            changes
                .windows(2)
                .map(between)
                .filter(|spell| spell.is_stopped || spell.slowdown != 1.0)
                .collect(),
        )
    }

    pub fn spell_at(&self, time: f64) -> Option<Spell> {
        self.0.iter().copied().find(|spell| spell.holds_at(time))
    }

    /// Says how many times slower the host works in the end.
    pub fn lasting_slowdown(&self) -> f64 {
        self.0.last().filter(|spell| spell.end.is_infinite()).map_or(1.0, |spell| spell.slowdown)
    }

    /// Says when a task of this size ends, if the host starts it at `start`.
    #[inline]
    pub fn end_of(&self, start: f64, size: f64) -> f64 {
        let mut now = start;
        let mut left = size;
        for spell in self.0.iter().skip_while(|spell| spell.end <= start) {
            if now + left <= spell.start {
                break;
            }
            let from = now.max(spell.start);
            left -= from - now;
            if !spell.is_stopped {
                let room = (spell.end - from) / spell.slowdown;
                if left <= room {
                    return from + left * spell.slowdown;
                }
                left -= room;
            }
            now = spell.end;
        }
        now + left
    }

    /// Gives the work that the host could have done from time 0. It rests on nothing that happens later.
    #[inline]
    pub fn work_by(&self, time: f64) -> f64 {
        let begun = self.0.iter().take_while(|spell| spell.start < time);
        begun.fold(time, |work, spell| work - (time.min(spell.end) - spell.start) * (1.0 - spell.speed()))
    }
}
