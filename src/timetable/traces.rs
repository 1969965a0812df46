//! After the user has taken over a step, the algorithm's own schedule stays on the chart as thin lines.

use std::collections::BTreeMap;

use crate::base::fraction::brief;
use crate::base::slot::Slot;
use crate::figure::gantt::{Bar, Style};
use crate::figure::marks::Trace;
use crate::lab::timetable::Timetable;

/// Each of the `bars` that has moved gets a trace. `tasks` holds the task of each bar.
pub fn traces(before: &[Slot], now: &Timetable, bars: &[Bar], tasks: &[Option<usize>]) -> Vec<Trace> {
    let placed = bars.iter().zip(tasks).filter(|(bar, _)| bar.style > Style::Ghost);
    let bars: BTreeMap<_, _> = placed.filter_map(|(bar, &task)| Some((task?, bar))).collect();
    let last = before.iter().max_by_key(|slot| slot.end);
    let trace = |slot: &Slot| {
        let bar = bars.get(&slot.task)?;
        let time = now.float(slot.start.into())..now.float(slot.end.into());
        let has_moved = bar.rows.start != slot.machine || bar.start != time.start;
        let label = || format!("before: {} ended at {}", bar.label, brief(now.value(slot.end.into())));
        has_moved.then(|| Trace {
            row: slot.machine,
            time,
            colour: bar.colour,
            label: (Some(slot) == last).then(label),
        })
    };
    before.iter().filter_map(trace).collect()
}
