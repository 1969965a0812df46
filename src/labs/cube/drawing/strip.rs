//! The Gray sequence as a strip of processors, and under it the runs that the Gray code strategy tries.

use std::ops::Range;

use super::{Pen, SMALL_TEXT, Trial};
use crate::figure::scene::{Rect, Stroke};
use crate::figure::text;
use crate::labs::cube::order::Order;
use crate::labs::cube::subcube::Subcube;

const NAME_HEIGHT: f64 = 14.0;
const RUN_HEIGHT: f64 = 16.0;
const DIGIT_SIZE: f64 = 10.0;

pub fn draw(pen: &mut Pen, room: Rect) {
    let occupancy = pen.occupancy;
    let dimension = occupancy.notation.dimension;
    let title =
        if occupancy.trials.is_empty() { "The Gray sequence" } else { "The Gray sequence and its runs" };
    let room = pen.title(title, room);
    let width = room.width() / f64::from(1 << dimension);
    let over = |positions: &Range<u32>, top: f64, height: f64| Rect {
        left: room.left + width * f64::from(positions.start),
        right: room.left + width * f64::from(positions.end),
        top,
        bottom: top + height,
    };
    let top = room.top + NAME_HEIGHT;
    let most = room.height() - NAME_HEIGHT - 2.0 * RUN_HEIGHT - 4.0;
    let height = most.min(14.0 * f64::from(dimension) + 8.0).max(8.0);

    for position in 0..1 << dimension {
        cell(pen, Order::Gray.address(position), over(&(position..position + 1), top, height));
    }
    for tenant in &occupancy.tenants {
        for positions in Order::Gray.stretches(tenant.subcube) {
            let rect = over(&positions, room.top - 1.0, NAME_HEIGHT);
            let name = text::fitted_by_end(tenant.name, SMALL_TEXT, rect.width() - 2.0);
            pen.label_within(name.as_slice(), rect, SMALL_TEXT, pen.palette.ink);
            pen.spot(rect, tenant.subcube, true);
        }
    }
    for (subcube, stroke) in pen.highlights() {
        for positions in Order::Gray.stretches(subcube) {
            pen.outline(over(&positions, top, height), 2.0, Stroke { width: 2.0, ..stroke });
        }
    }
    for (index, &(subcube, trial)) in occupancy.trials.iter().enumerate() {
        // Each run overlaps the one before it by half, so they take two lines in turn.
        let line = if subcube.size() > 1 { (index % 2) as f64 } else { 0.0 };
        for positions in Order::Gray.stretches(subcube) {
            let rect = over(&positions, top + height + 4.0 + line * RUN_HEIGHT, RUN_HEIGHT - 2.0);
            run(pen, subcube, trial, rect.inset(1.0, 0.0));
        }
    }
}

/// An address is written downwards, so that the one bit in which neighbours differ can be seen.
fn cell(pen: &mut Pen, address: u32, rect: Rect) {
    let notation = pen.occupancy.notation;
    let (fill, ink) = pen.colours_of(address);
    pen.scene.rounded(rect, 0.0, fill, Some(Stroke::solid(pen.tint(pen.palette.muted, 0.4), 1.0)));
    let written = notation.address(address);
    let pitch = (rect.height() - 2.0) / written.len() as f64;
    if pen.occupancy.is_faulty(address) {
        pen.cross_out(Rect::round(rect.middle(), rect.width().min(rect.height()) * 0.3));
    } else if !notation.binary {
        pen.label_within(&[written], rect, DIGIT_SIZE, ink);
    } else if pitch >= DIGIT_SIZE - 1.0 && rect.width() >= 8.0 {
        for (digit, line) in written.chars().zip(0..) {
            let y = rect.top + 1.0 + pitch * (f64::from(line) + 0.5);
            pen.label(digit.into(), (rect.middle().0, y), DIGIT_SIZE.min(pitch), ink);
        }
    }
    pen.spot(rect, Subcube::processor(address), false);
}

fn run(pen: &mut Pen, subcube: Subcube, trial: Trial, rect: Rect) {
    let palette = pen.palette;
    let (fill, ink) = match trial {
        Trial::Taken => (palette.ink, palette.ground),
        Trial::Occupied => (pen.tint(palette.alarm, 0.16), palette.alarm),
        Trial::NotTried => (palette.grid, palette.muted),
    };
    let lit = (pen.occupancy.lit == Some(subcube)).then(|| Stroke::solid(palette.accent, 2.0));
    pen.scene.rounded(rect, 3.0_f64.min(rect.width() / 2.0).max(0.0), fill, lit);
    let pattern = pen.occupancy.notation.subcube(subcube);
    let texts = match trial {
        Trial::Occupied => {
            vec![format!("{pattern} is not free"), format!("× {pattern}"), pattern, "×".into()]
        }
        Trial::Taken => vec![format!("{pattern} is chosen"), pattern],
        Trial::NotTried => vec![pattern],
    };
    pen.label_within(&texts, rect, DIGIT_SIZE, ink);
    pen.spot(rect, subcube, false);
}
