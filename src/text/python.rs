//! Lists as Python and NumPy write them: a list of rows, or a named list for each column.

use super::cells::{Cells, Source};
use super::markup::{Marked, is_fence};
use crate::base::message::{Result, quoted, refuse};

/// What may stand before a list on its line: `times = np.array(`. It gives the name, which may be empty.
fn opening(line: &str) -> Option<(&str, &str)> {
    let (before, list) = line.split_at(line.find('[')?);
    let (name, call) = before.split_once('=').unwrap_or(("", before));
    let is_name = |text: &str| text.chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
    let call = call.trim();
    let is_call = call.is_empty() || call.strip_suffix('(').is_some_and(is_name);
    (is_name(name.trim()) && is_call).then_some((name.trim(), list))
}

fn code_lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.lines()
        .map(|line| line.split('#').next().unwrap_or("").trim())
        .filter(|line| !line.is_empty() && !is_fence(line))
}

pub fn is_list(text: &str) -> bool {
    let is_setup = |line: &&str| {
        line.starts_with("import ")
            || line.starts_with("from ")
            || (line.contains('=') && !line.contains('['))
    };
    let first = code_lines(text).take(20).find(|line| !is_setup(line)).and_then(opening);
    // "[1] Smith 1956" above a table is no list, and nor is "[x],3,4".
    first.is_some_and(|(name, _)| {
        !name.is_empty() || code_lines(text).next_back().is_some_and(|last| last.ends_with([']', ')']))
    }) && !text.contains('{')
}

#[derive(Default)]
struct List<'a> {
    name: &'a str,
    /// Each with its line.
    rows: Vec<(usize, Vec<&'a str>)>,
    has_rows: bool,
    /// How many brackets are open.
    depth: usize,
    is_in_row: bool,
}

impl<'a> List<'a> {
    /// Takes in a line, and gives what is left of it once the list is closed.
    fn scan(&mut self, mut text: &'a str, line: usize) -> Result<&'a str> {
        while let Some(sign) = text.chars().next().filter(|&sign| sign != '#') {
            let mut length = sign.len_utf8();
            match sign {
                '[' | '(' if self.depth == 2 => {
                    refuse!("Line {line}: a table is a list of rows, and this list lies inside a row.")
                }
                '[' | '(' => {
                    self.depth += 1;
                    self.has_rows |= self.depth == 2;
                    self.is_in_row = false;
                }
                ']' | ')' | ';' => {
                    self.depth -= usize::from(sign != ';');
                    self.has_rows |= sign == ';';
                    self.is_in_row = false;
                    if self.depth == 0 {
                        return Ok(&text[1..]);
                    }
                }
                _ if sign == ',' || sign.is_whitespace() => {}
                _ => {
                    let (item, taken) = item(text, sign);
                    length = taken;
                    if !std::mem::replace(&mut self.is_in_row, true) {
                        self.rows.push((line, Vec::new()));
                    }
                    self.rows.last_mut().into_iter().for_each(|(_, row)| row.push(item));
                }
            }
            text = &text[length..];
        }
        Ok("")
    }
}

/// The string or the number that the text starts with, and how many bytes it takes.
fn item(text: &str, first: char) -> (&str, usize) {
    if let Some((inside, _)) = text[first.len_utf8()..].split_once(first).filter(|_| "'\"".contains(first)) {
        return (inside, inside.len() + 2);
    }
    let infinities = ["float('inf')", "float(\"inf\")", "math.inf", "np.inf", "None"];
    if let Some(word) = infinities.iter().find(|word| text.starts_with(**word)) {
        return ("null", word.len());
    }
    let length = text.find(|c: char| c.is_whitespace() || ",;[]()".contains(c)).unwrap_or(text.len());
    // NumPy prints the float 6 as "6.".
    (text[..length].strip_suffix('.').unwrap_or(&text[..length]), length)
}

pub fn read(text: &str) -> Result<Marked> {
    let mut lists: Vec<List> = Vec::new();
    let mut skipped = Vec::new();
    for (mut rest, line) in text.lines().map(str::trim).zip(1..) {
        if lists.last().is_none_or(|list| list.depth == 0) {
            let Some((name, list)) = opening(rest) else {
                skipped.extend((rest.contains(char::is_alphanumeric) && !is_fence(rest)).then_some(line));
                continue;
            };
            lists.push(List { name, ..List::default() });
            rest = list;
        }
        let after = lists.last_mut().map_or(Ok(""), |list| list.scan(rest, line))?;
        let after = after.split('#').next().unwrap_or("").trim_matches([')', ';', ',', ' ']);
        if !after.is_empty() && !after.starts_with("dtype") {
            refuse!(
                "Line {line}: {} follows the list. Schedlab reads Python’s lists, and runs no code.",
                quoted(after)
            );
        }
    }
    if lists.last().is_some_and(|list| list.depth > 0) {
        refuse!("The file ends inside a Python list, which needs its “]”.");
    }
    let are_columns = lists.len() > 1 && lists.iter().all(|list| !list.name.is_empty());
    if lists.len() > 1 && lists.iter().any(|list| list.has_rows) {
        refuse!(
            "The file holds {} Python lists, and one of them is a whole table. Keep only that one.",
            lists.len()
        );
    }
    let mut cells = Cells::new(Source::Code);
    for list in &lists {
        for (line, row) in &list.rows {
            cells.push(*line, are_columns.then_some(&list.name).into_iter().chain(row))?;
        }
    }
    if are_columns {
        cells = cells.turned(&cells.rows())?;
    }
    Ok(Marked { cells, skipped })
}
