//! Whether pasted text is some cells, the table on show, or a problem of its own.

use std::collections::BTreeMap;

use serde::Serialize;

use super::sheet::{Block, Edit, Sheet};
use crate::base::decimal::is_value;
use crate::base::message::Result;
use crate::text::split::split_block;
use crate::text::spreadsheet::{self, unguarded};

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Pasted {
    Cells,
    Problem,
    /// One that lacks what the other tabs hold, so the user should be asked.
    LesserProblem,
}

/// `None` for a problem of its own. `is_all` says that the sheet is all there is to the problem on show.
pub fn as_edit(sheet: &dyn Sheet, block: Option<Block>, text: &str, is_all: bool) -> Result<Option<Edit>> {
    let start: String = text.trim_start_matches(['\r', '\n']).split_inclusive('\n').take(3).collect();
    let first_rows = split_block(&start).unwrap_or_default();
    if let [header, _, ..] = &first_rows[..]
        && is_own_header(sheet, header)
    {
        return Ok(under_own_header(sheet, split_block(text)?, is_all));
    }
    let values = |row: &[String]| row.iter().filter(|cell| is_value(cell)).count();
    let has_header = matches!(&first_rows[..], [first, .., last] if last.len() > 1 && values(first) == 0 && values(last) > 0);
    let is_at_corner = |block: &Block| (block.top, block.left) == (0, 0) && text.trim().contains('\n');
    Ok(block
        .filter(|block| !has_header && !is_at_corner(block))
        .map(|block| Edit::Paste { block, text: text.into() }))
}

fn is_own_header(sheet: &dyn Sheet, row: &[String]) -> bool {
    let is_same = |(column, text): (usize, &String)| {
        (column == 0 && text.is_empty()) || sheet.cell(0, column).text.eq_ignore_ascii_case(unguarded(text))
    };
    (2..=sheet.shape().columns).contains(&row.len()) && row.iter().enumerate().all(is_same)
}

/// Rows go to their names if all are known, and else in order.
fn under_own_header(sheet: &dyn Sheet, mut rows: Vec<Vec<String>>, is_all: bool) -> Option<Edit> {
    let (shape, width) = (sheet.shape(), rows.remove(0).len());
    rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
    let by_name: BTreeMap<_, _> = (1..shape.rows).map(|row| (sheet.cell(row, 0).text, row)).collect();
    let places: Option<Vec<_>> = rows.iter().map(|row| by_name.get(unguarded(&row[0])).copied()).collect();
    let places = places.filter(|_| by_name.len() + 1 == shape.rows);
    // Where nothing else would be lost, a table with other rows, or in another order, takes the place of this one.
    if is_all
        && !(width == shape.columns
            && places.as_ref().is_some_and(|places| places.len() >= shape.tasks && places.is_sorted()))
    {
        return None;
    }
    if let Some(places) = places {
        let mut all: Vec<Vec<_>> = (1..=places.iter().copied().max()?)
            .map(|row| (0..width).map(|column| sheet.cell(row, column).text).collect())
            .collect();
        places.into_iter().zip(rows).for_each(|(place, row)| all[place - 1] = row);
        rows = all;
    }
    Some(Edit::Paste {
        block: Block { top: 1, bottom: 1, left: 0, right: 0 },
        text: spreadsheet::write(b'\t', rows.into_iter()),
    })
}
