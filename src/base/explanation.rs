//! Why a step was made, in one shape for every algorithm, so that the page has code for none.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::message::printable;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Explanation {
    pub sentence: Sentence,
    /// These say how each tie was settled.
    pub ties: Vec<Sentence>,
    pub remarks: Vec<Sentence>,
    /// This is the index of the pseudocode line that decided.
    pub line: usize,
    pub table: Candidates,
}

impl Explanation {
    pub fn new(line: usize, sentence: Sentence, table: Candidates) -> Self {
        Self { sentence, ties: Vec::new(), remarks: Vec::new(), line, table }
    }
}

/// A table with more candidates than this shows only the leading ones.
pub const MOST_ROWS: usize = 12;

/// Returns the rows of a long table to show, around the one that matters, and a caption that says so.
pub fn window(caption: &str, rows: usize, focus: usize) -> (std::ops::Range<usize>, String) {
    const MOST: usize = 6;
    let first = focus.saturating_sub(MOST / 2).min(rows.saturating_sub(MOST));
    match rows {
        0 => (0..0, format!("{caption} (none yet)")),
        1..=MOST => (0..rows, caption.into()),
        _ => (first..first + MOST, format!("{caption} ({} to {} of {rows})", first + 1, first + MOST)),
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Sentence(pub Vec<Phrase>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Phrase {
    pub text: String,
    pub strong: bool,
}

pub fn plain(text: impl ToString) -> Phrase {
    Phrase { text: text.to_string(), strong: false }
}

pub fn strong(text: impl ToString) -> Phrase {
    Phrase { text: text.to_string(), strong: true }
}

/// Fills each `{}` of the template with the next phrase. Users' names go in phrases, never in templates.
pub fn say<const N: usize>(template: &'static str, phrases: [Phrase; N]) -> Sentence {
    debug_assert_eq!(template.matches("{}").count(), N, "{template}");
    let mut phrases = phrases.into_iter();
    Sentence(template.split("{}").flat_map(|words| [Some(plain(words)), phrases.next()]).flatten().collect())
}

/// Joins names, as in "T2", "T2 and T3", or "T2, T3, T4 and 5 more".
pub fn listed(names: &[impl AsRef<str>]) -> String {
    listed_of(names, names.len())
}

/// Joins names as [`listed`] does, given at least the first four of `count`.
pub fn listed_of(names: &[impl AsRef<str>], count: usize) -> String {
    let names: Vec<&str> = names.iter().take(4).map(AsRef::as_ref).collect();
    match &names[..] {
        [] => String::new(),
        [only] => (*only).into(),
        [first @ .., last] if count <= 4 => format!("{} and {last}", first.join(", ")),
        _ => format!("{} and {} more", names[..3].join(", "), count - 3),
    }
}

/// This is what the algorithm weighed, as things stood before the step.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Candidates {
    pub caption: String,
    /// This says what the rows are.
    pub corner: &'static str,
    pub columns: Vec<Heading>,
    pub rows: Vec<Candidate>,
}

impl Candidates {
    /// Gives the table as text, under its header. Each cell has its sum, and says whether it was chosen.
    pub fn spelled_out(&self) -> Vec<Vec<String>> {
        let text = |cell: &Figure| {
            let sum = cell.working.as_ref().map(|working| format!("{working} = ")).unwrap_or_default();
            let mark = match cell.mark {
                Mark::Winner => " (chosen)",
                Mark::Tie => " (tie)",
                _ => "",
            };
            format!("{sum}{}{mark}", cell.value)
        };
        let header =
            [self.corner.into()].into_iter().chain(self.columns.iter().map(|column| column.text.clone()));
        let row = |row: &Candidate| {
            [row.heading.text.clone()].into_iter().chain(row.cells.iter().map(text)).collect()
        };
        [header.collect()].into_iter().chain(self.rows.iter().map(row)).collect()
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Heading {
    pub text: String,
    pub definition: Option<&'static str>,
    pub task: Option<usize>,
    /// It stands for the subcube with this pattern, however its text writes that.
    pub place: Option<String>,
}

impl Heading {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), definition: None, task: None, place: None }
    }

    pub fn of_task(name: &str, task: usize) -> Self {
        Self { task: Some(task), ..Self::new(name) }
    }

    pub fn defined(text: &str, definition: &'static str) -> Self {
        Self { definition: Some(definition), ..Self::new(text) }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Candidate {
    pub heading: Heading,
    pub cells: Vec<Figure>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Figure {
    pub value: String,
    /// This is the sum that gives the value, such as "6 + 14".
    pub working: Option<String>,
    pub mark: Mark,
}

impl Figure {
    pub fn new(value: impl Into<String>) -> Self {
        Self { value: value.into(), working: None, mark: Mark::Plain }
    }

    pub fn marked(self, mark: Mark) -> Self {
        Self { mark, ..self }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Plain,
    /// It was not allowed, or not considered.
    Out,
    /// It is the best of its row.
    Best,
    /// It is as good as the winner, and beaten only by the tie rule.
    Tie,
    Winner,
}

impl fmt::Display for Sentence {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|phrase| out.write_str(&printable(&phrase.text)))
    }
}
