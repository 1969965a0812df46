//! Rows and columns that only sum up the others.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::Reading;
use super::cells::{Cell, Row, SAMPLE};
use super::columns::is_none;
use super::headings::{Heading, words};
use super::vocabulary::{AGGREGATES, SUMMARIES, is_in, is_known};
use crate::base::decimal::{is_value, roughly};
use crate::base::message::{Notice, quoted};
use crate::base::ordering::OrderBy;

/// Whether each cell is the same aggregate of the numbers beside it, to the places that it shows.
pub fn sums_up<'a>(cells: impl Iterator<Item = (&'a str, Vec<f64>)>, only_by_sum: bool) -> bool {
    let mut holds = [true, !only_by_sum, !only_by_sum, !only_by_sum, !only_by_sum];
    let mut is_tried = false;
    for (text, mut others) in cells.filter(|(text, others)| !is_none(text) && !others.is_empty()) {
        let Some(value) = roughly(text) else { return false };
        others.order_by(|&other| other);
        let sum: f64 = others.iter().sum();
        let count = others.len();
        let median = (others[count / 2] + others[(count - 1) / 2]) / 2.0;
        let aggregates = [sum, sum / count as f64, others[0], others[count - 1], median];
        let places = text.rsplit_once(['.', ',']).map_or(0, |(_, places)| places.len());
        let slack = 0.51 * 0.1_f64.powi(places as i32) + 1e-9 * value;
        holds.iter_mut().zip(aggregates).for_each(|(holds, exact)| *holds &= (exact - value).abs() <= slack);
        if !holds.contains(&true) {
            return false;
        }
        is_tried = true;
    }
    is_tried
}

/// How far a name says that its row or column sums up others.
#[derive(Clone, Copy, PartialEq)]
pub enum Claim {
    None,
    /// "Find the average" may well be a task.
    Mention,
    /// "Max" may be a name, and a row may have lost its name.
    Aggregate,
    /// "Grand total" or "Average waiting time".
    Summary,
}

pub fn claim(name: &str) -> Claim {
    static ALL: LazyLock<BTreeSet<&str>> =
        LazyLock::new(|| [SUMMARIES, AGGREGATES].iter().flat_map(|list| list.split_whitespace()).collect());
    if !name.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| ALL.contains(word)) {
        return Claim::None;
    }
    let bare = name.split('(').next().unwrap_or(name);
    let words = words(bare);
    // "Compute average" is made of words that we know, but begins with a verb.
    let starts_well = words.first().is_some_and(|first| {
        ALL.contains(first.as_str()) || is_in("grand overall project sub standard row", first)
    });
    if !starts_well || !words.iter().all(|word| is_known(word)) || bare.contains(char::is_numeric) {
        Claim::Mention
    } else if words.iter().any(|word| is_in(SUMMARIES, word)) {
        Claim::Summary
    } else {
        Claim::Aggregate
    }
}

/// A table's body, with the columns that bear on its totals.
pub struct Body<'a> {
    pub rows: &'a [Row<'a>],
    pub names: Option<usize>,
    /// The columns that could be summed.
    pub numbers: Vec<usize>,
    /// The columns of predecessors or successors. A row that has some is a task, whatever its name.
    pub links: Vec<usize>,
}

impl<'a> Body<'a> {
    /// A total's name may stand in another column than the tasks' names.
    fn name(&self, at: usize) -> Cell<'a> {
        let row = self.rows[at];
        let own = row.cell(self.names.unwrap_or(0));
        if own.text.is_empty() { row.filled().find(|cell| !is_value(cell.text)).unwrap_or(own) } else { own }
    }

    fn claim(&self, at: usize) -> Claim {
        let name = self.name(at);
        // "Total" may stand just before its number, in the column of predecessors.
        let has_link = |&column: &usize| column != name.column && !is_none(self.rows[at].cell(column).text);
        match name.text {
            _ if self.links.iter().any(has_link) => Claim::None,
            "" if self.names.is_some() => Claim::Aggregate,
            name => claim(name),
        }
    }

    fn sums(&self, at: usize, others: &[usize], only_by_sum: bool) -> bool {
        let column = |&column: &usize| {
            let values = others.iter().filter_map(|&other| roughly(self.rows[other].cell(column).text));
            (self.rows[at].cell(column).text, values.collect())
        };
        others.len() > 1 && sums_up(self.numbers.iter().take(SAMPLE).map(column), only_by_sum)
    }

    /// The rows that sum up others, in order. Each gets a notice, and so does one that only seems to.
    pub fn totals(&self, reading: &mut Reading) -> Vec<usize> {
        let claims: Vec<_> = (0..self.rows.len()).map(|at| self.claim(at)).collect();
        let (plain, suspects): (Vec<usize>, Vec<usize>) =
            (0..claims.len()).partition(|&at| claims[at] == Claim::None);
        let Some(&last_plain) = plain.last() else { return Vec::new() };
        // One number is the least or the mean of others by mere chance too often.
        let is_thin = self.numbers.len() < 2;
        let mut totals: Vec<usize> = Vec::new();
        for &at in &suspects[suspects.len().saturating_sub(SAMPLE)..] {
            let is_last = at > last_plain;
            let tasks_from = |first| (first..at).filter(|row| !totals.contains(row)).collect::<Vec<_>>();
            let sums = |only_by_sum| {
                self.sums(at, &if at == 0 { plain.clone() } else { tasks_from(0) }, only_by_sum)
                    || totals.last().is_some_and(|&total| self.sums(at, &tasks_from(total), true))
            };
            let is_total = match claims[at] {
                Claim::Summary if is_last => true,
                Claim::Mention => is_last && sums(is_thin),
                _ => sums(is_thin && !is_last),
            };
            let name = self.name(at);
            if is_total {
                totals.push(at);
            } else if claims[at] == Claim::Summary
                || (claims[at] == Claim::Aggregate && at + 1 == claims.len())
            {
                let kept = format!("{} was kept, as its numbers do not sum up the others", quoted(name.text));
                reading.guess(Notice::new(format!("{}: {kept}.", name.place())));
            }
        }
        // In a language that we do not know, a total is still the last row, and named unlike the others.
        let stem = |at: usize| Heading::new(self.name(at).text).stem;
        if let [.., _, _, before, last] = plain[..]
            && !is_thin
            && self.names.is_some()
            && stem(before) != stem(last)
            && self.sums(last, &plain[..plain.len() - 1], true)
        {
            totals.insert(totals.partition_point(|&total| total < last), last);
        }
        for &at in &totals {
            let name = self.name(at);
            let what = if name.text.is_empty() { "a row without a name".into() } else { quoted(name.text) };
            reading
                .guess(Notice::new(format!("{}: {what} was left out, as it sums up others.", name.place())));
        }
        totals
    }
}
