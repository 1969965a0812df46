//! What a lesson asks, and its reply to an answer. Typed and picked answers go to the judges of Practise and homework.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::reached::Reached;
use crate::base::decimal;
use crate::base::explanation::say;
use crate::base::message::{Result, refuse};
use crate::base::time::significant;
use crate::lab::question::{self, Field, Judge, Question};
use crate::practice::quiz::check_filled;

/// It has exactly one of `number`, `choices` and `at_most`.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Check {
    pub(super) number: Option<f64>,
    /// A number that is this far off still counts.
    #[serde(default)]
    within: f64,
    pub(super) choices: Option<Vec<String>>,
    right: Option<RightChoices>,
    /// The student must bring the result of their schedule, or of the run on screen, down to this.
    pub(super) at_most: Option<f64>,
    /// Whether any answer leads on.
    #[serde(default)]
    pub(super) is_guess: bool,
    /// Each likely wrong answer has its own words.
    #[serde(default)]
    #[cfg_attr(feature = "web", tsify(type = "Record<string, string>"))]
    pub(super) replies: BTreeMap<String, String>,
    /// Any other wrong answer gets these words.
    pub(super) hint: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(untagged, expecting = "The right choice is a text, or a list of texts")]
pub enum RightChoices {
    One(String),
    Several(Vec<String>),
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Reply {
    pub kind: ReplyKind,
    pub words: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum ReplyKind {
    Right,
    /// The question stays open.
    Wrong,
    /// A guess was wrong, and leads on all the same.
    Guessed,
    /// The student asked for the answer.
    Shown,
}

const NUMBER_LABEL: &str = "Your answer";

impl Reply {
    /// Empty sentences are left out.
    fn new(kind: ReplyKind, sentences: &[&str]) -> Self {
        let said: Vec<_> = sentences.iter().copied().filter(|sentence| !sentence.is_empty()).collect();
        Self { kind, words: said.join(" ") }
    }
}

impl Check {
    pub(super) fn validate(&self) -> Result<()> {
        let kinds = [self.number.is_some(), self.choices.is_some(), self.at_most.is_some()];
        if kinds.into_iter().filter(|&is_there| is_there).count() != 1 {
            refuse!("A check has exactly one of number, choices and atMost.");
        }
        let Some(choices) = &self.choices else { return Ok(()) };
        if self.right_choices().is_empty() {
            refuse!("Say which of the choices is right.");
        }
        for right in self.right_choices() {
            question::picked(right, choices.iter(), |choice| choice.to_string())?;
        }
        Ok(())
    }

    pub(super) fn right_choices(&self) -> &[String] {
        match &self.right {
            Some(RightChoices::One(right)) => std::slice::from_ref(right),
            Some(RightChoices::Several(all)) => all,
            None => &[],
        }
    }

    /// `None` where a result is to be reached, since then nothing is typed or picked.
    fn ask(&self) -> Option<(Question, Judge<'static>)> {
        let Some(choices) = &self.choices else { return self.number.map(ask_number) };
        let right = (0..choices.len()).filter(|&at| self.right_choices().contains(&choices[at])).collect();
        Some(question::choice(say("", []), Field::among("Choice", choices), right, Vec::new()))
    }

    pub fn fields(&self) -> Vec<Field> {
        self.ask().map_or(Vec::new(), |(question, _)| question.fields)
    }

    /// The error is that the answer cannot be read.
    pub fn judge(&self, answer: &[String]) -> Result<Reply> {
        let Some((question, judge)) = self.ask() else { refuse!("This question takes no typed answer.") };
        check_filled(&question, answer)?;
        match self.number {
            Some(value) => self.reply_to_number(answer[0].trim(), value),
            None => Ok(self.reply_to_choice(&answer[0], judge(answer)?.is_right)),
        }
    }

    fn reply_to_choice(&self, choice: &str, is_right: bool) -> Reply {
        let echo = format!("You chose “{choice}”.");
        if is_right {
            return Reply::new(ReplyKind::Right, &[&echo]);
        }
        if self.is_guess {
            return Reply::new(ReplyKind::Guessed, &[&echo, &self.solution()]);
        }
        let help = self.replies.get(choice).or(self.hint.as_ref());
        Reply::new(ReplyKind::Wrong, &[&echo, help.map_or("Try another.", String::as_str)])
    }

    fn reply_to_number(&self, text: &str, value: f64) -> Result<Reply> {
        let typed = decimal::typed(text)?.to_float();
        // A lesson does not ask for three digits, so 1023 must not pass for 1024.
        let counts_as = |meant: f64| {
            let is_rounded = || ask_number(meant).1(&[text.into()]).is_ok_and(|judged| judged.is_right);
            self.is_within(typed, meant) || (meant.fract() != 0.0 && is_rounded())
        };
        let echo = format!("You said {text}.");
        if counts_as(value) {
            return Ok(Reply::new(ReplyKind::Right, &[&self.solution()]));
        }
        if self.is_guess {
            return Ok(Reply::new(ReplyKind::Guessed, &[&echo, &self.solution()]));
        }
        Ok(match self.reply_where(counts_as) {
            Some(reply) => Reply::new(ReplyKind::Wrong, &[&echo, reply]),
            None => {
                let direction = if typed > value { "That is too high." } else { "That is too low." };
                Reply::new(ReplyKind::Wrong, &[&echo, direction, self.hint.as_deref().unwrap_or_default()])
            }
        })
    }

    /// The error in `reached` says why there is no result, which is a wrong answer like any other.
    pub fn judge_result(&self, reached: Result<Reached>) -> Result<Reply> {
        let Some(target) = self.at_most else { refuse!("This question takes a typed answer.") };
        let reached = match reached {
            Ok(reached) => reached,
            Err(lack) => return Ok(Reply::new(ReplyKind::Wrong, &[&lack.to_string()])),
        };
        if reached.is_at_most(target) {
            return Ok(Reply::new(ReplyKind::Right, &[&reached.sentence]));
        }
        let reply = self.reply_where(|meant| reached.is(meant) || self.is_within(reached.value, meant));
        let help = reply.or(self.hint.as_deref()).unwrap_or("Keep trying.");
        Ok(Reply::new(ReplyKind::Wrong, &[&reached.sentence, help]))
    }

    pub fn shown(&self) -> Reply {
        Reply::new(ReplyKind::Shown, &[&self.solution()])
    }

    /// It is empty where a result is to be reached, since only a picture can show how.
    fn solution(&self) -> String {
        match (self.number, &self.choices) {
            (Some(value), _) => format!("The answer is {}.", significant(value, 5)),
            (None, Some(_)) => format!("The answer is “{}”.", self.right_choices().join("” or “")),
            (None, None) => String::new(),
        }
    }

    fn is_within(&self, value: f64, meant: f64) -> bool {
        // Decimals such as 0.1 are not exact in binary.
        (value - meant).abs() <= self.within.max(0.0) + 1e-9
    }

    fn reply_where(&self, is_meant: impl Fn(f64) -> bool) -> Option<&str> {
        let matches = |key: &str| decimal::typed(key).is_ok_and(|wrong| is_meant(wrong.to_float()));
        self.replies.iter().find(|(key, _)| matches(key)).map(|(_, words)| words.as_str())
    }
}

/// The lesson puts the question in its own words.
fn ask_number(value: f64) -> (Question, Judge<'static>) {
    question::number(say("", []), NUMBER_LABEL, value, &[], Vec::new())
}
