//! Guesses the roles in a table of tasks. A column of numbers is a machine only if nothing speaks against it;
//! where the headings and the cells do not settle it, it is left unclear, and the user is asked.

use super::cells::{Row, SAMPLE};
use super::columns::{Role, column};
use super::headings::{Meaning, is_corner, is_like_machine, is_summary, meaning, stem};
use super::layout::Layout;
use super::options::Options;
use super::summaries::sums_up;
use crate::base::decimal::{is_number, is_value, roughly};

pub const MACHINE: Role = Role("machine");
pub const LENGTH: Role = Role("length");
pub const PREDECESSORS: Role = Role("predecessors");
pub const SUCCESSORS: Role = Role("successors");
pub const ALL: [Role; 4] = [MACHINE, LENGTH, PREDECESSORS, SUCCESSORS];

pub const DUE: Role = Role("due");
pub const WEIGHT: Role = Role("weight");
pub const DATES: [Role; 2] = [DUE, WEIGHT];
const DATE_HEADINGS: [&[&str]; 2] = [
    &["due", "duedate", "duetime", "deadline", "dj", "frist", "termin", "échéance", "plazo"],
    &["weight", "wj", "gewicht", "poids", "peso"],
];

/// Finds the due dates and the weights among the columns that would be left out. Calendar dates stay so.
pub fn with_dates(layout: &Layout, mut roles: Vec<Role>) -> Vec<Role> {
    for (role, headings) in DATES.into_iter().zip(DATE_HEADINGS) {
        let holds_numbers = |at| {
            let mut cells = layout.body.iter().take(SAMPLE).map(|row| row.cell(at).text);
            cells.all(|text| is_none(text) || is_number(text))
        };
        let found = layout.header.and_then(|header| column(header, headings));
        if let Some(at) = found.filter(|&at| roles.get(at) == Some(&Role::IGNORED) && holds_numbers(at)) {
            roles[at] = role;
        }
    }
    roles
}

/// The ways of writing that a task waits for none.
pub fn is_none(text: &str) -> bool {
    ["", "-", "–", "—", "na", "n/a", "none", "null", "nil", "keine", "aucun", "ninguna", "[]", "/"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(text))
}

/// The names in a cell of predecessors.
pub fn listed_names(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', '|', '&'])
        .map(|name| name.trim_matches([' ', '[', ']', '{', '}', '\'', '"']))
        .filter(|name| !is_none(name))
}

struct Column<'a> {
    title: &'a str,
    meaning: Meaning,
    /// Its first filled cells.
    cells: Vec<&'a str>,
}

impl Column<'_> {
    /// A slip among numbers must stay an error, so a column is one of words only by a majority.
    fn is_mostly_words(&self) -> bool {
        // "1." numbers a list.
        2 * self.cells.iter().filter(|text| !is_value(text) || text.ends_with('.')).count() > self.cells.len()
    }

    fn is_all_words(&self) -> bool {
        let is_word = |text: &&str| {
            text.starts_with(char::is_alphabetic) && !is_value(text) && !text.eq_ignore_ascii_case("nan")
        };
        self.cells.iter().all(is_word)
    }

    fn wholes(&self) -> Vec<u64> {
        self.cells.iter().map(|text| text.parse().ok()).collect::<Option<_>>().unwrap_or_default()
    }

    /// 1, 2, 3 or 0, 1, 2, for at least so many rows.
    fn counts(&self, rows: usize) -> bool {
        let wholes = self.wholes();
        wholes.len() >= rows
            && wholes[0] <= 1
            && wholes.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
    }

    fn names_others_of(&self, names: &Self) -> bool {
        let mut listed = self.cells.iter().flat_map(|text| listed_names(text)).peekable();
        listed.peek().is_some()
            && listed.all(|name| {
                name.split(' ').all(|part| names.cells.contains(&part)) || names.cells.contains(&name)
            })
    }
}

fn columns<'a>(layout: &Layout<'a>) -> Vec<Column<'a>> {
    let column = |at| {
        let cells = layout.body.iter().map(|row| row.cell(at).text).filter(|text| !text.is_empty());
        Column {
            title: layout.title(at),
            meaning: meaning(layout.title(at)),
            cells: cells.take(SAMPLE).collect(),
        }
    };
    (0..layout.width).map(column).collect()
}

/// `one_is_a_machine` says that even a single column of times is no list of lengths.
pub fn guess(layout: &Layout, options: &Options, one_is_a_machine: bool) -> Vec<Role> {
    let all = columns(layout);
    let used: Vec<_> =
        (0..all.len()).filter(|&at| !all[at].cells.is_empty() || !all[at].title.is_empty()).collect();
    let (mut roles, names) = (vec![Role::IGNORED; all.len()], name_column(layout, &all, &used, options));
    let mut numbers = Vec::new();
    for (at, column) in used.into_iter().map(|at| (at, &all[at])) {
        let refers =
            || names.is_some_and(|names| all[names].is_mostly_words() && column.names_others_of(&all[names]));
        let is_remarks = !column.title.is_empty()
            && layout.body.len() > 1
            && !column.cells.is_empty()
            && column.is_all_words();
        match column.meaning {
            _ if Some(at) == names => roles[at] = Role::NAME,
            Meaning::Predecessors if options.transpose != Some(true) => roles[at] = PREDECESSORS,
            Meaning::Successors if options.transpose != Some(true) => roles[at] = SUCCESSORS,
            // A list that was not quoted runs on past the last heading.
            Meaning::Unknown
                if column.title.is_empty()
                    && at > 0
                    && [PREDECESSORS, SUCCESSORS].contains(&roles[at - 1])
                    && layout.header.is_some() =>
            {
                roles[at] = roles[at - 1]
            }
            Meaning::Unknown if refers() => {
                roles[at] = if column.title.is_empty() { PREDECESSORS } else { Role::UNCLEAR }
            }
            _ if is_remarks && !is_like_machine(column.title) => {}
            _ => numbers.push(at),
        }
    }
    let numbers = without_summaries(layout, &all, numbers);
    match options.transpose {
        Some(true) => numbers.into_iter().for_each(|at| roles[at] = MACHINE),
        _ => share_out(&all, &numbers, &mut roles),
    }
    if let [only] =
        (0..roles.len()).filter(|&at| [MACHINE, LENGTH].contains(&roles[at])).collect::<Vec<_>>()[..]
    {
        roles[only] = if one_is_a_machine || is_like_machine(all[only].title) { MACHINE } else { LENGTH };
    }
    roles
}

fn name_column(layout: &Layout, all: &[Column], used: &[usize], options: &Options) -> Option<usize> {
    let (&first, rest) =
        used.split_first().filter(|(_, rest)| !rest.is_empty() || options.labels.is_some())?;
    if let Some(given) = options.labels {
        return given.then_some(first);
    }
    let is_headed = |at: usize| all[at].meaning == Meaning::Name;
    let (opening, has_header) = (&all[first], layout.header.is_some());
    let mut by_words =
        used.iter().copied().filter(|&at| all[at].is_mostly_words() && (at == first || is_headed(at)));
    // Predecessors may be given by number, although the tasks also have names.
    let is_cited = |at: &usize| {
        is_headed(*at)
            && all.iter().any(|other| {
                matches!(other.meaning, Meaning::Predecessors | Meaning::Successors)
                    && other.names_others_of(&all[*at])
            })
    };
    let is_numbering = has_header
        && opening.meaning == Meaning::Unknown
        && stem(opening.title).is_none()
        && rest.iter().any(|&at| all[at].meaning != Meaning::Unknown || stem(all[at].title).is_some())
        && !rest.iter().all(|&at| all[at].meaning == Meaning::Machine && stem(all[at].title).is_none())
        && opening.wholes().len() > 1
        && opening.wholes().windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    let is_first_named = is_headed(first) || (has_header && is_corner(opening.title)) || is_numbering;
    used.iter()
        .copied()
        .find(is_cited)
        .or_else(|| by_words.next())
        .or(is_first_named.then_some(first))
        .or_else(|| rest.iter().copied().find(|&at| is_headed(at) && stem(all[at].title).is_none()))
}

fn without_summaries(layout: &Layout, all: &[Column], numbers: Vec<usize>) -> Vec<usize> {
    let plain: Vec<_> = numbers
        .iter()
        .copied()
        .filter(|&at| matches!(all[at].meaning, Meaning::Machine | Meaning::Time | Meaning::Unknown))
        .collect();
    let sums = |at: usize| {
        let others = |row: &Row| plain.iter().filter_map(|&other| roughly(row.cell(other).text)).collect();
        // The first rows, since the last may be totals themselves.
        let rows = layout
            .sample()
            .iter()
            .take_while(|row| !row.filled().any(|cell| meaning(cell.text) == Meaning::Summary));
        sums_up(rows.map(|row| (row.cell(at).text, others(row))), false)
    };
    let is_left_out = |at: usize| {
        all[at].meaning == Meaning::Summary && !plain.is_empty() && (is_summary(all[at].title) || sums(at))
    };
    numbers.into_iter().filter(|&at| !is_left_out(at)).collect()
}

/// Settles the columns of numbers.
fn share_out(all: &[Column], numbers: &[usize], roles: &mut [Role]) {
    let stems: Vec<_> = numbers.iter().map(|&at| stem(all[at].title)).collect();
    let in_family = |place: usize| {
        stems[place].is_some() && stems.iter().filter(|other| **other == stems[place]).nth(1).is_some()
    };
    let (mut machines, mut times, mut amounts, mut open, mut has_family) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new(), false);
    for (place, &at) in numbers.iter().enumerate() {
        match all[at].meaning {
            Meaning::Arrival | Meaning::Attribute => {}
            _ if in_family(place) => {
                has_family = true;
                machines.push(at);
            }
            Meaning::Machine => machines.push(at),
            Meaning::Unknown if all[at].title.is_empty() => machines.push(at),
            Meaning::Time => times.push(at),
            Meaning::Amount => amounts.push(at),
            Meaning::Name if stems[place].is_none() => {}
            _ => open.push(at),
        }
    }
    let mut give = |columns: &[usize], role| columns.iter().for_each(|&at| roles[at] = role);
    give(&machines, MACHINE);
    give(&times, if machines.is_empty() && times.len() == 1 { LENGTH } else { Role::UNCLEAR });
    give(&open, if has_family || !times.is_empty() { Role::UNCLEAR } else { MACHINE });
    if machines.len() + times.len() + open.len() == 0 {
        give(&amounts, if amounts.len() == 1 { LENGTH } else { Role::UNCLEAR });
    }
    // Row numbers, or by chance a machine's times.
    let first = numbers
        .first()
        .filter(|&&at| numbers.len() > 1 && all[at].meaning == Meaning::Unknown && !in_family(0));
    if let Some(&first) = first.filter(|&&at| {
        !roles.contains(&Role::NAME) && all[at].counts(if all[at].title.is_empty() { 4 } else { 3 })
    }) {
        roles[first] = Role::UNCLEAR;
    }
}
