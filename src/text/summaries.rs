//! Rows and columns that only sum up the others.

use super::Reading;
use super::cells::{Row, SAMPLE};
use super::headings::{is_aggregate, is_summary, stem};
use crate::base::decimal::roughly;
use crate::base::message::{Notice, quoted};
use crate::base::ordering::OrderBy;

/// Whether each cell is the same aggregate of the numbers beside it, to the places that it shows.
pub fn sums_up<'a>(cells: impl Iterator<Item = (&'a str, Vec<f64>)>, only_by_sum: bool) -> bool {
    let (mut holds, mut is_tried) = ([true, !only_by_sum, !only_by_sum, !only_by_sum, !only_by_sum], false);
    for (text, mut others) in cells.filter(|(text, others)| !text.is_empty() && !others.is_empty()) {
        let Some(value) = roughly(text) else { return false };
        others.order_by(|&other| other);
        let (sum, count) = (others.iter().sum::<f64>(), others.len());
        let aggregates = [
            sum,
            sum / count as f64,
            others[0],
            others[count - 1],
            (others[count / 2] + others[(count - 1) / 2]) / 2.0,
        ];
        let places = text.rsplit_once(['.', ',']).map_or(0, |(_, places)| places.len());
        let slack = 0.51 * 0.1_f64.powi(places as i32) + 1e-9 * value;
        holds.iter_mut().zip(aggregates).for_each(|(holds, exact)| *holds &= (exact - value).abs() <= slack);
        is_tried = true;
    }
    is_tried && holds.contains(&true)
}

/// The rows that are left, after a notice for each of the others. `numbers` are the columns that could be summed.
pub fn without_summaries<'a>(
    body: &[Row<'a>],
    names: Option<usize>,
    numbers: &[usize],
    reading: &mut Reading,
) -> Vec<Row<'a>> {
    let Some(names) = names else { return body.to_vec() };
    let name = |row: &Row<'a>| row.cell(names).text;
    let is_plain =
        |row: &Row<'a>| !name(row).is_empty() && !is_summary(name(row)) && !is_aggregate(name(row));
    let (plain, suspects): (Vec<usize>, Vec<usize>) = (0..body.len()).partition(|&at| is_plain(&body[at]));
    let sums = |at: usize, only_by_sum| {
        let others = |column| {
            plain
                .iter()
                .filter(|&&other| other != at)
                .filter_map(|&other| roughly(body[other].cell(column).text))
                .collect()
        };
        plain.len() > 1
            && sums_up(
                numbers.iter().take(SAMPLE).map(|&column| (body[at].cell(column).text, others(column))),
                only_by_sum,
            )
    };
    let is_left_out = |&at: &usize| {
        (is_summary(name(&body[at])) && plain.last().is_some_and(|&last| last < at)) || sums(at, false)
    };
    let mut left_out: Vec<_> =
        suspects.iter().rev().take(SAMPLE).rev().copied().filter(is_left_out).collect();
    // In a language that we do not know, a total is still the last row, and named unlike the others.
    if let [.., _, _, before, last] = plain[..]
        && numbers.len() > 1
        && stem(name(&body[before])) != stem(name(&body[last]))
        && sums(last, true)
    {
        left_out.push(last);
    }
    for &at in &left_out {
        let what =
            if name(&body[at]).is_empty() { "a row of totals".into() } else { quoted(name(&body[at])) };
        reading.guess(Notice::new(format!("{}: {what} was left out.", body[at].cell(names).place())));
    }
    if let Some(kept) = suspects
        .last()
        .filter(|&&at| at + 1 == body.len() && !left_out.contains(&at) && !name(&body[at]).is_empty())
    {
        let cell = body[*kept].cell(names);
        reading.guess(Notice::new(format!(
            "{}: {} was kept, as its numbers do not sum up the others.",
            cell.place(),
            quoted(cell.text)
        )));
    }
    body.iter().enumerate().filter(|(at, _)| !left_out.contains(at)).map(|(_, &row)| row).collect()
}
