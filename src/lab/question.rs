//! A step as a question, in one shape for every algorithm.

use serde::Serialize;

use crate::base::decimal;
use crate::base::explanation::{Candidates, Sentence, plain, say, strong};
use crate::base::message::{Result, quoted, refuse};
use crate::base::time::significant;

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Question {
    pub prompt: Sentence,
    pub fields: Vec<Field>,
    /// These are figures that the picture does not show.
    pub givens: Option<Candidates>,
    /// Each gives more away than the last.
    pub hints: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Field {
    pub label: &'static str,
    /// There is one list, or one for each option of the first field. Where a number is typed there is none.
    pub options: Vec<Vec<String>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Judgement {
    pub is_right: bool,
    /// These words are about the student's own choice.
    pub words: Sentence,
}

/// It is given a text for each field.
pub type Judge<'a> = Box<dyn Fn(&[String]) -> Result<Judgement> + 'a>;

impl Field {
    pub fn among(label: &'static str, options: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { label, options: vec![options.into_iter().map(|option| option.to_string()).collect()] }
    }
}

impl Judgement {
    pub fn right() -> Self {
        Self { is_right: true, words: say("That is the move.", []) }
    }

    pub fn tied(taken: String) -> Self {
        Self {
            is_right: true,
            words: say(
                "That is just as good. The tie rule takes {}, and we go on from there.",
                [strong(taken)],
            ),
        }
    }

    pub fn wrong(words: Sentence) -> Self {
        Self { is_right: false, words }
    }
}

/// Returns the item whose name was picked.
pub fn picked<T>(text: &str, mut items: impl Iterator<Item = T>, name: impl Fn(&T) -> String) -> Result<T> {
    match items.find(|item| name(item) == text) {
        Some(item) => Ok(item),
        None => refuse!("{} is not one of the choices.", quoted(text)),
    }
}

/// Rounds to so many significant digits.
pub fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// Returns half a unit in its third digit.
pub fn rounding(value: f64) -> f64 {
    if value == 0.0 { 0.0 } else { 0.5 * 10_f64.powf(value.abs().log10().floor() - 2.0) }
}

/// Says how far an answer may be off when it is rounded to three digits, and so are the `terms` that lead to it.
pub fn rounding_slack(value: f64, terms: &[f64]) -> f64 {
    let is_rounded = |term: &&f64| significant(**term, 3) != significant(**term, 9);
    1.02 * (rounding(value) + terms.iter().filter(is_rounded).map(|&term| rounding(term)).sum::<f64>())
}

/// Three digits are enough, in the answer and in the `terms` that lead to it.
pub fn number<'a>(
    prompt: Sentence,
    label: &'static str,
    value: f64,
    terms: &[f64],
    hints: Vec<String>,
) -> (Question, Judge<'a>) {
    let slack = rounding_slack(value, terms);
    let judge = move |answer: &[String]| {
        let text = answer[0].trim();
        let typed = decimal::typed(text)?.to_float();

        let phrases =
            [plain(text), plain(if typed > value { "high" } else { "low" }), strong(significant(value, 5))];
        Ok(match (typed - value).abs() <= slack {
            true => Judgement { is_right: true, words: say("It is {}.", [strong(significant(value, 5))]) },
            false => Judgement::wrong(say("{} is too {}: it is {}.", phrases)),
        })
    };
    (
        Question { prompt, fields: vec![Field { label, options: Vec::new() }], givens: None, hints },
        Box::new(judge),
    )
}

/// `right` holds the indices of the options that count, the algorithm's own first.
pub fn choice<'a>(
    prompt: Sentence,
    field: Field,
    right: Vec<usize>,
    hints: Vec<String>,
) -> (Question, Judge<'a>) {
    let options = field.options[0].clone();
    let judge = move |answer: &[String]| {
        let at = picked(&answer[0], 0..options.len(), |&at| options[at].clone())?;
        Ok(match right.contains(&at) {
            true => Judgement { is_right: true, words: say("It is {}.", [strong(&options[at])]) },
            false => Judgement::wrong(say(
                "You chose {}. The answer is: {}.",
                [plain(quoted(&options[at])), strong(&options[right[0]])],
            )),
        })
    };
    (Question { prompt, fields: vec![field], givens: None, hints }, Box::new(judge))
}

/// It is a step that is asked about.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Stop {
    pub ranks: bool,
    pub step: usize,
    /// In a simulation, this is an instant just before it.
    pub before: Option<f64>,
    /// A step that comes before placing works out this task's rank.
    #[serde(skip)]
    pub worked_out: Option<(usize, f64)>,
}

const MOST_TASKS: usize = 60;

pub const MOST_MACHINES: usize = 16;

pub const MOST_DIMENSION: u32 = 6;

/// So many of a simulation's decisions, or of a search's probes, are asked about.
pub const MOST_DECISIONS: usize = 8;

impl Stop {
    pub fn first(steps: usize, ranks: bool) -> impl Iterator<Item = Self> {
        (1..=steps).map(move |step| Self { ranks, step, before: None, worked_out: None })
    }
}

/// `is_narrow` says that it keeps to [`MOST_MACHINES`] or [`MOST_DIMENSION`].
pub fn check_size(tasks: usize, is_narrow: bool) -> Result<()> {
    if tasks == 0 {
        refuse!("There is nothing to place yet. Add a row, or take a fresh problem.");
    }
    if tasks > MOST_TASKS || !is_narrow {
        refuse!(
            "Exercises have at most {MOST_TASKS} tasks, on {MOST_MACHINES} machines or a {MOST_DIMENSION}-cube. Take a fresh problem."
        );
    }
    Ok(())
}
