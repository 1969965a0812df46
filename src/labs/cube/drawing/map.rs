//! The cube as a Karnaugh map. Its rows and columns are in Gray order, so neighbouring cells differ in one bit.

use std::ops::Range;

use super::{Pen, SMALL_TEXT};
use crate::figure::palette::ON_TASK;
use crate::figure::scene::{Rect, Shape, Stroke};
use crate::figure::text;
use crate::labs::cube::order::Order;
use crate::labs::cube::subcube::Subcube;

/// Up to this dimension, the rows have the high bits of an address and the columns have the low bits. Above it, a
/// small job would be a sliver of one row. So the bits then go to the columns and the rows in turn.
const MOST_IN_HALVES: u32 = 8;
/// A smaller cell gets no lines round it, and cannot be pointed at by itself.
const LEAST_CELL_PX: f64 = 5.0;
const LARGEST_CELL_PX: (f64, f64) = (130.0, 64.0);

/// The rows or the columns tell these bits of an address, lowest first.
struct Side(Vec<u32>);

struct Map {
    columns: Side,
    rows: Side,
    frame: Rect,
}

impl Side {
    fn count(&self) -> u32 {
        1 << self.0.len()
    }

    fn stretches(&self, subcube: Subcube) -> Vec<Range<u32>> {
        let own = |bits: u32| self.0.iter().zip(0..).map(|(bit, place)| (bits >> bit & 1) << place).sum();
        Order::Gray.stretches(Subcube { base: own(subcube.base), free: own(subcube.free) })
    }

    /// Gives the address bits that one row or column stands for.
    fn bits(&self, position: u32) -> u32 {
        let own = Order::Gray.address(position);
        self.0.iter().zip(0..).map(|(bit, place)| (own >> place & 1) << bit).sum()
    }

    fn mask(&self) -> u32 {
        self.0.iter().map(|bit| 1 << bit).sum()
    }
}

impl Map {
    fn cell(&self) -> (f64, f64) {
        (
            self.frame.width() / f64::from(self.columns.count()),
            self.frame.height() / f64::from(self.rows.count()),
        )
    }

    fn rect(&self, columns: &Range<u32>, rows: &Range<u32>) -> Rect {
        let (width, height) = self.cell();
        let left = self.frame.left + width * f64::from(columns.start);
        let top = self.frame.top + height * f64::from(rows.start);
        // On a very large cube, a small job must still be seen.
        let right = left + (width * columns.len() as f64).max(1.5);
        let bottom = top + (height * rows.len() as f64).max(1.5);
        Rect { left, top, right, bottom }
    }

    /// The map wraps round at its edges and mirrors in its middle, so one subcube may be several rectangles.
    fn rects(&self, subcube: Subcube) -> Vec<Rect> {
        let rows = self.rows.stretches(subcube);
        let columns = self.columns.stretches(subcube);
        rows.iter().flat_map(|rows| columns.iter().map(|columns| self.rect(columns, rows))).collect()
    }
}

pub fn draw(pen: &mut Pen, room: Rect) {
    let occupancy = pen.occupancy;
    let dimension = occupancy.notation.dimension;
    let is_of_columns = |&bit: &u32| {
        if dimension <= MOST_IN_HALVES { bit < dimension.div_ceil(2) } else { bit.is_multiple_of(2) }
    };
    let (columns, rows) = (0..dimension).partition(is_of_columns);
    let frame = pen.title("Map: neighbours differ in one bit", room);
    let map = with_headings(pen, Map { columns: Side(columns), rows: Side(rows), frame });
    let (width, height) = map.cell();
    let has_cells = width.min(height) >= LEAST_CELL_PX;

    pen.scene.rounded(
        map.frame,
        0.0,
        pen.tint(pen.palette.grid, 0.35),
        Some(Stroke::solid(pen.palette.grid, 1.0)),
    );
    if has_cells {
        grid(pen, &map);
    }
    for tenant in &occupancy.tenants {
        for rect in map.rects(tenant.subcube) {
            let shape = padded(rect);
            pen.scene.rounded(shape, rounding(shape), tenant.colour, None);
            let size = (shape.height() * 0.5).clamp(10.0, 15.0);
            let name = text::fitted_by_end(tenant.name, size, shape.width() - 2.0);
            pen.label_within(name.as_slice(), shape, size, ON_TASK);
            pen.spot(rect, tenant.subcube, true);
        }
    }
    for processor in occupancy.faulty.iter().copied().map(Subcube::processor) {
        for rect in map.rects(processor) {
            pen.scene.rounded(padded(rect), rounding(rect), pen.tint(pen.palette.alarm, 0.16), None);
            pen.cross_out(Rect::round(rect.middle(), (width.min(height) * 0.28).max(2.0)));
            pen.spot(rect, processor, false);
        }
    }
    highlight(pen, &map);
    if has_cells {
        for (row, column) in
            (0..map.rows.count()).flat_map(|row| (0..map.columns.count()).map(move |column| (row, column)))
        {
            let processor = Subcube::processor(map.rows.bits(row) | map.columns.bits(column));
            pen.spot(map.rect(&(column..column + 1), &(row..row + 1)), processor, false);
        }
    }
}

fn padded(rect: Rect) -> Rect {
    let gap = (rect.width().min(rect.height()) / 12.0).min(1.5);
    rect.inset(gap, gap)
}

fn rounding(rect: Rect) -> f64 {
    if rect.width().min(rect.height()) < 12.0 { 0.0 } else { 4.0 }
}

/// Heads each row and column with its pattern, where there is room, and returns the map in the room that is left.
fn with_headings(pen: &mut Pen, mut map: Map) -> Map {
    const HEADING_HEIGHT: f64 = 16.0;
    let dimension = pen.occupancy.notation.dimension;
    let pattern_width = text::width(&"0".repeat(dimension as usize), SMALL_TEXT);
    let row_height = (map.frame.height() - HEADING_HEIGHT) / f64::from(map.rows.count());
    if dimension > MOST_IN_HALVES || row_height < 10.0 {
        return map;
    }
    let left = map.frame.left + pattern_width + 6.0;
    let top = map.frame.top + HEADING_HEIGHT;
    let right = map.frame.right.min(left + LARGEST_CELL_PX.0 * f64::from(map.columns.count()));
    let bottom = map.frame.bottom.min(top + LARGEST_CELL_PX.1 * f64::from(map.rows.count()));
    let room = std::mem::replace(&mut map.frame, Rect { left, top, right, bottom });
    let rows = (0..map.rows.count()).map(|row| {
        let rect = Rect { left: room.left - 2.0, right: left - 3.0, ..map.rect(&(0..1), &(row..row + 1)) };
        (rect, Subcube { base: map.rows.bits(row), free: map.columns.mask() })
    });
    let columns = (0..map.columns.count()).map(|column| {
        let rect = Rect { top: room.top, bottom: top - 2.0, ..map.rect(&(column..column + 1), &(0..1)) };
        (rect, Subcube { base: map.columns.bits(column), free: map.rows.mask() })
    });
    for (rect, subcube) in rows.chain(columns) {
        let pattern = subcube.pattern(dimension);
        let digits = pattern.replace('*', "");
        let colour = if pen.occupancy.lit == Some(subcube) { pen.palette.accent } else { pen.palette.muted };
        pen.label_within(&[pattern, digits], rect, SMALL_TEXT.min(rect.height()), colour);
        pen.spot(rect, subcube, false);
    }
    map
}

fn grid(pen: &mut Pen, map: &Map) {
    let Rect { left, top, right, bottom } = map.frame;
    let (width, height) = map.cell();
    let upright = (1..map.columns.count())
        .map(|column| left + width * f64::from(column))
        .map(|x| [(x, top), (x, bottom)]);
    let level =
        (1..map.rows.count()).map(|row| top + height * f64::from(row)).map(|y| [(left, y), (right, y)]);
    let segments: Vec<_> = upright.chain(level).collect();
    pen.scene.shapes.push(Shape::Segments { segments, stroke: Stroke::solid(pen.palette.grid, 1.0) });
}

fn highlight(pen: &mut Pen, map: &Map) {
    if let Some(missed) = pen.occupancy.missed {
        let pattern = pen.occupancy.notation.subcube(missed);
        for rect in map.rects(missed).into_iter().map(padded) {
            pen.scene.rounded(rect, rounding(rect), pen.tint(pen.palette.accent, 0.13), None);
            pen.label_within(&[format!("{pattern} is free"), "free".into()], rect, 13.0, pen.palette.accent);
        }
    }
    for (subcube, stroke) in pen.highlights() {
        for rect in map.rects(subcube).into_iter().map(padded) {
            let width = stroke.width.min(rect.width().min(rect.height()) / 3.0).max(1.0);
            pen.outline(rect, rounding(rect), Stroke { width, ..stroke });
        }
    }
}
