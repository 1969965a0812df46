//! What a column's heading says of it. Letter case, style, a number and a unit make no difference.

use heck::ToSnakeCase;

use super::units::Unit;
pub use super::vocabulary::Meaning;
use super::vocabulary::{self, is_in, is_known};

/// A longer text is a sentence, and no heading.
const LONGEST: usize = 120;

#[derive(Debug, Clone)]
pub struct Heading {
    pub meaning: Meaning,
    /// What it may bear on, where only some of its words are understood.
    pub hint: Option<Meaning>,
    /// What "Unit 1" and "Unit 2", or "Node A" and "Node B", have in common. `None` if it is not numbered.
    pub stem: Option<String>,
    pub unit: Option<Unit>,
    /// Its letters, if it is only a symbol such as `p` or `d_j`, whose meaning is a convention.
    pub symbol: Option<String>,
}

/// The symbols of the textbooks on scheduling and on operating systems.
const SYMBOLS: [(Meaning, &str); 6] = [
    (Meaning::Time, "p pj pi t tj ti te bt pt et"),
    (Meaning::Arrival, "r rj ri at"),
    (Meaning::Due, "dj di"),
    (Meaning::Weight, "w wj wi"),
    (Meaning::Dimension, "d"),
    (Meaning::Name, "j i"),
];

/// PERT's three estimates, which are known only all together.
const THREE_ESTIMATES: [[&str; 3]; 3] = [["a", "m", "b"], ["o", "m", "p"], ["to", "tm", "tp"]];

impl Heading {
    pub fn new(text: &str) -> Self {
        let mut heading =
            Self { meaning: Meaning::Unknown, hint: None, stem: None, unit: None, symbol: None };
        // pandas gives this name to an index that it once saved without one.
        if text.is_empty() || text == "Unnamed: 0" {
            heading.meaning = Meaning::Blank;
        } else if text.len() <= LONGEST {
            heading.understand(text);
        }
        heading
    }

    fn understand(&mut self, text: &str) {
        let (bare, bracketed) = text.split_once(['(', '[']).unwrap_or((text, ""));
        let mut aside = words(bracketed);
        self.unit = aside.last().and_then(|last| Unit::named(last));
        if self.unit.is_some() {
            aside.clear();
        }
        let has_digit = bare.contains(|c: char| c.is_numeric());
        let mut own = words(bare);
        // "Server H" is a name, and "time_h" has a unit.
        let ends_in_capital = bare.trim_end().ends_with(char::is_uppercase);
        let may_be_unit = |word: &&String| match own.len() {
            1 => word.len() > 1 && *word != "min" && !has_digit,
            _ => word.len() > 1 || !ends_in_capital,
        };
        if let Some(unit) = own.last().filter(may_be_unit).and_then(|last| Unit::named(last)) {
            self.unit = Some(unit);
            own.pop();
            if own.is_empty() || meaning_of(&own) == Some(Meaning::Task) {
                own.push("time".into());
            }
        }
        let letters = own.concat();
        if !has_digit && (1..=2).contains(&letters.chars().count()) && letters != "id" && letters != "no" {
            let known = SYMBOLS.iter().find(|(_, list)| is_in(list, &letters));
            self.symbol = Some(letters);
            if let Some(&(meaning, _)) = known {
                self.meaning = meaning;
                return;
            }
        }
        // The letter of "Time on M1" says what is numbered, and that of "Node A" is the number.
        let is_tag = |last: &mut String| last.chars().count() == 1 && !(has_digit && is_in("m p", last));
        let has_tag = own.len() > 1 && own.pop_if(is_tag).is_some();
        // The letter of "Job j" stands for any job.
        let is_any = bare.trim_end().ends_with(['i', 'j']) && meaning_of(&own) == Some(Meaning::Task);
        self.stem = (has_digit || (has_tag && !is_any)).then(|| own.join(" "));
        let found = meaning_of(&[&own[..], &aside].concat()).or_else(|| meaning_of(&own));
        let is_label = self.stem.is_none() && own.last().is_some_and(|last| is_in("id name no number", last));
        self.hint = if found.is_none() { vocabulary::hint(&as_strs(&own)) } else { None };
        let bears_on_links = matches!(self.hint, Some(Meaning::Predecessors | Meaning::Successors));
        if is_label && found.is_none() && !bears_on_links {
            self.hint = None;
            self.meaning = Meaning::Label;
        } else {
            self.meaning = found.unwrap_or(Meaning::Unknown);
        }
    }

    pub fn is_understood(&self) -> bool {
        !matches!(self.meaning, Meaning::Blank | Meaning::Unknown)
    }

    /// Whether it stands above the names of the rows. "Task 1" does not.
    pub fn is_of_names(&self) -> bool {
        matches!(self.meaning, Meaning::Task | Meaning::Name) && self.stem.is_none()
    }
}

/// The headings of one table, where a symbol is read in the light of the others.
/// `wants_due` says that an algorithm which goes by due dates was asked for.
pub fn of_header(texts: &[&str], wants_due: bool) -> Vec<Heading> {
    let mut all: Vec<_> = texts.iter().map(|text| Heading::new(text)).collect();
    let with_symbol = |all: &[Heading], symbol: &str| {
        all.iter().position(|heading| heading.symbol.as_deref() == Some(symbol))
    };
    for symbols in THREE_ESTIMATES {
        if let [Some(least), Some(likely), Some(most)] = symbols.map(|symbol| with_symbol(&all, symbol)) {
            // Thirteen machines called A to M are no estimates.
            if with_symbol(&all, "l").is_none() {
                all[least].meaning = Meaning::Optimistic;
                all[likely].meaning = Meaning::Likely;
                all[most].meaning = Meaning::Pessimistic;
            }
        }
    }
    for at in lettered(texts, &all) {
        all[at] = Heading { stem: Some(String::new()), unit: all[at].unit, ..Heading::new("?") };
    }
    // The hypercube's `d` is a dimension, and that of the books on one machine is a due date.
    if let Some(at) = with_symbol(&all, "d") {
        let is_of_one_machine = |(heading, text): (&Heading, &&str)| {
            heading.meaning == Meaning::Weight
                || (heading.meaning == Meaning::Time && text.starts_with(['p', 'P']))
        };
        if wants_due || all.iter().zip(texts).any(is_of_one_machine) {
            all[at].meaning = Meaning::Due;
        }
    }
    all
}

/// The columns that are lettered as others are numbered: A, B, C, or x, y.
fn lettered(texts: &[&str], headings: &[Heading]) -> Vec<usize> {
    let letter = |at: usize| match headings[at].symbol.as_ref()?.as_bytes() {
        &[letter] => Some((at, letter)),
        _ => None,
    };
    let letters: Vec<_> = (0..headings.len()).filter_map(letter).collect();
    let starts_well =
        |&(at, first): &(usize, u8)| b"ax".contains(&first) || texts[at].starts_with(['P', 'U']);
    let is_run = letters.len() > 1
        && starts_well(&letters[0])
        && letters.windows(2).all(|pair| pair[0].1 + 1 == pair[1].1);
    letters.into_iter().filter(|_| is_run).map(|(at, _)| at).collect()
}

fn as_strs(words: &[String]) -> Vec<&str> {
    words.iter().map(String::as_str).collect()
}

pub fn meaning_of(words: &[String]) -> Option<Meaning> {
    vocabulary::meaning(&as_strs(words))
}

pub fn meaning(heading: &str) -> Meaning {
    Heading::new(heading).meaning
}

/// In lower case, split at spaces, signs, digits and capitals, and where known words were run together.
pub fn words(text: &str) -> Vec<String> {
    let text = text.replace('#', " number ").replace("I/O", "io").replace("i/o", "io").replace("I/o", "io");
    let mut all = Vec::new();
    for token in text.split(|c: char| !c.is_alphabetic()).filter(|token| !token.is_empty()) {
        let lower = token.to_lowercase();
        // "CPUs" is one word, whatever its capitals say.
        if is_known(&lower) || Unit::named(&lower).is_some() {
            all.push(lower);
            continue;
        }
        for piece in token.to_snake_case().split('_') {
            all.extend(run_together(piece, 3).unwrap_or(vec![piece]).into_iter().map(String::from));
        }
    }
    all
}

/// "arrivaltime" as at most so many known words. Short ones would be found in any name.
fn run_together(text: &str, most: usize) -> Option<Vec<&str>> {
    if is_known(text) {
        return Some(vec![text]);
    }
    let is_telling = |word: &str| word.len() > 2 || word == "id" || word == "io";
    text.char_indices().rev().filter(|_| most > 1).find_map(|(cut, _)| {
        let (first, rest) = text.split_at(cut);
        let others = (is_telling(first) && is_telling(rest) && is_known(first)).then_some(rest)?;
        Some([vec![first], run_together(others, most - 1)?].concat())
    })
}

/// The first of a table's top lines that is nothing but headings that we understand.
/// Whatever stands above it is a title, even if it looks like a row, as "Exercise 4" does.
pub fn plain_header<'a, Line: Iterator<Item = &'a str>>(lines: impl Iterator<Item = Line>) -> Option<usize> {
    const TOP: usize = 4;
    lines.take(TOP).position(|line| {
        let headings: Vec<_> = line.take(TOP).map(Heading::new).collect();
        headings.len() > 1 && headings[0].is_of_names() && headings.iter().all(Heading::is_understood)
    })
}

/// Such as M1 or Machine 2.
pub fn is_like_machine(name: &str) -> bool {
    let is_symbol = name.eq_ignore_ascii_case("p");
    !is_symbol && matches!(&words(name)[..], [word] if is_in("m p machine processor host vm cpu", word))
}

/// A word that can stand in the corner, above a column of names and beside numbers.
pub fn is_corner(text: &str) -> bool {
    let is_of_machines = is_in("machine machines host hosts server", &text.to_lowercase());
    text.is_empty() || is_of_machines || Heading::new(text).is_of_names()
}

/// Such a row says something of the machines, and is no task.
pub fn is_setting(name: &str) -> bool {
    matches!(&words(name)[..], [word] if is_in("machines processors cpus speed speeds maschinen", word))
}
