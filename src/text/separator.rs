//! Which character parts a text's cells. Each is tried, and the one that gives whole rows of sound cells wins.

use serde::{Deserialize, Serialize};

/// In order of preference: the first three are never part of a number. The space also serves a single column.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Separator {
    Tab,
    Semicolon,
    Bar,
    Comma,
    Space,
}

use Separator::{Comma, Space};

use super::headings::{Meaning, meaning, plain_header};
use super::options::Options;
use super::split;
use crate::base::decimal::{DecimalMark, is_number, is_value};
use crate::base::message::{Error, quoted};

impl Separator {
    pub const ALL: [Self; 5] = [Self::Tab, Self::Semicolon, Self::Bar, Comma, Space];

    pub fn sign(self) -> char {
        ['\t', ';', '|', ',', ' '][self as usize]
    }

    /// Whether the cell is what a wrong separator leaves: a piece of a number, or several cells in one.
    fn is_debris(self, column: usize, cell: &str) -> bool {
        // "127,000" is one number, since nobody writes a time as 000.
        let is_tail = column > 0 && cell.len() > 1 && cell.starts_with('0') && cell.parse::<u64>().is_ok();
        let holds = |other: &Self| {
            cell.contains(other.sign()) && (*other < self || !cell.contains(char::is_alphabetic))
        };
        (self == Comma && is_tail)
            || (self == Space && cell.ends_with(','))
            || (!is_value(cell) && Self::ALL.iter().any(holds))
    }
}

/// The first lines, as one separator splits them.
struct Trial {
    separator: Separator,
    /// The lines that are as wide as most, with a digit and no debris.
    sound: Vec<Vec<String>>,
    /// The line above the first of them.
    above: Vec<String>,
}

impl Trial {
    fn new(text: &str, separator: Separator) -> Self {
        let mut lines = split::sample(text, separator);
        lines.drain(..plain_header(lines.iter().map(|line| line.iter().map(String::as_str))).unwrap_or(0));
        let has_digit =
            |line: &&Vec<String>| line.iter().any(|cell| cell.contains(|c: char| c.is_ascii_digit()));
        // A title or a source line may have a digit too, but is not parted as the rows are.
        let is_parted = |width: &usize| *width > 1 || separator == Space;
        let widths: Vec<_> = lines.iter().filter(has_digit).map(Vec::len).filter(is_parted).collect();
        let usual = widths.iter().max_by_key(|width| widths.iter().filter(|other| other == width).count());
        let is_sound = |line: &Vec<String>| {
            let is_whole = Some(&line.len()) == usual;
            is_whole
                && line.iter().any(|cell| is_number(cell))
                && !line.iter().enumerate().any(|(at, cell)| separator.is_debris(at, cell))
        };
        let above = lines.iter().take_while(|line| !is_sound(line)).last().cloned().unwrap_or_default();
        Self { separator, above, sound: lines.into_iter().filter(is_sound).collect() }
    }

    fn width(&self) -> usize {
        self.sound.first().map_or(0, Vec::len)
    }

    fn has_header(&self) -> bool {
        self.above.len() > 1 && self.above.len() == self.width()
    }

    fn repeats_a_name(&self) -> bool {
        let names = || self.sound.iter().map(|line| &line[0]).filter(|name| !is_value(name));
        names().enumerate().any(|(at, name)| names().take(at).any(|earlier| earlier == name))
    }
}

/// With the question that it leaves, if it is no clear winner.
pub fn find(text: &str, options: &Options) -> (Separator, Option<Error>) {
    let trials = Separator::ALL.map(|separator| Trial::new(text, separator));
    let most = trials.iter().map(|trial| trial.sound.len()).max().unwrap_or(0);
    if most == 0 {
        // The reader will name the fault, if the rows are at least split.
        let splits =
            |separator: &Separator| split::sample(text, *separator).last().is_some_and(|line| line.len() > 1);
        return (Separator::ALL.into_iter().find(splits).unwrap_or(Space), None);
    }
    match &trials.iter().filter(|trial| trial.sound.len() == most).collect::<Vec<_>>()[..] {
        [by_comma, by_space] if by_comma.separator == Comma => comma_or_space(by_comma, by_space, options),
        best => (best[0].separator, None),
    }
}

/// Either the commas part cells, or they stand inside numbers.
fn comma_or_space(by_comma: &Trial, by_space: &Trial, options: &Options) -> (Separator, Option<Error>) {
    let heading = by_space.above.join(" ");
    let is_open = match by_space.width() {
        _ if options.decimal == Some(DecimalMark::Comma) => return (Space, None),
        _ if options.decimal.is_some() || by_comma.has_header() || by_space.repeats_a_name() => false,
        1 if by_comma.width() == 2 && meaning(&heading) == Meaning::Time => return (Space, None),
        1 => by_comma.width() == 2 && !heading.is_empty(),
        _ if by_space.has_header() => return (Space, None),
        _ => true,
    };
    let example = by_space.sound[0].iter().find(|cell| cell.contains(',')).map_or("", String::as_str);
    let question = format!(
        "The comma in {} could part two cells, or be a decimal mark. Choose the decimal mark.",
        quoted(example)
    );
    (Comma, is_open.then(|| Error::new(question).settled_by("--decimal")))
}
