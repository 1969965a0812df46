//! Homework: the exercises that a lecturer sets, and each student's own problems.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::draw::{Purpose, canonical, checksum};
use super::exercise::exercise_for;
use super::hand_in::HandIn;
use super::quiz::check_filled;
use crate::base::message::{Error, Result, printable, refuse};
use crate::base::parameter::ParameterValues;
use crate::lab::attempt::{Attempt, DECISIONS, Edition};
use crate::lab::entrant::{Choice, Entrant};
use crate::lab::exercise::Level;
use crate::lab::question::Question;
use crate::lab::{Lab, Problem, Run};
use crate::labs;
use crate::open::link;
use crate::open::problem_file::open_json;
use crate::text::json::parse;

const MOST_EXERCISES: usize = 12;
const LONGEST_ID: usize = 80;
/// The number of the [`Edition`] that new homework gets.
pub const LATEST_EDITION: u32 = 2;

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(expecting = "homework")]
pub struct Homework {
    pub title: String,
    /// It makes this homework's problems other than another's.
    pub salt: String,
    pub exercises: Vec<Exercise>,
    /// The number of its [`Edition`]. The first has none, so that a kept draft still gives the link that it gave.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "web", tsify(optional))]
    pub edition: Option<u32>,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Exercise {
    pub kind: String,
    pub choice: Choice,
    pub level: Level,
    /// A problem file, for all students. Without one, each gets a fresh problem of that level.
    pub problem: Option<String>,
}

#[derive(Clone)]
pub struct Assignment {
    pub homework: Homework,
    pub fingerprint: String,
    pub edition: Edition,
}

/// One student's exercise, as far as they have answered it.
pub struct Worked {
    pub problem: Problem,
    pub choice: Choice,
    pub run: Arc<dyn Run>,
    pub names: Vec<String>,
    pub are_right: Vec<bool>,
    attempt: Box<dyn Attempt>,
}

/// Letter case and spaces make no difference.
fn folded(typed: &str) -> Result<String> {
    let id = printable(typed).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    match id.chars().count() {
        1..=LONGEST_ID => Ok(id),
        _ => refuse!("A student’s id has from 1 to {LONGEST_ID} characters."),
    }
}

/// Who a student is. Nor does it matter how a keyboard composes accents, or how wide it makes digits.
pub fn identity(typed: &str) -> Result<String> {
    Ok(folded(&typed.nfkc().collect::<String>())?.nfkc().collect())
}

/// The lab's short run, made so many times as long.
fn run_length(lab: &Lab, times: u64) -> impl Iterator<Item = (String, String)> {
    lab.short_run.iter().map(move |&(name, value)| {
        (name.into(), value.parse().map_or(value.into(), |count: u64| (count * times).to_string()))
    })
}

impl Exercise {
    /// With the choice as it is run.
    pub fn problem(&self, seed: u32) -> Result<(Problem, Choice)> {
        let lab = labs::of_kind(&self.kind)?;
        let mut entrant = Entrant::new(lab, &self.choice)?;
        entrant.given.extend(run_length(lab, 1));
        if !entrant.about.can.is_predictable {
            refuse!("{} has no steps to work out by hand.", entrant.about.name);
        }
        let problem = match &self.problem {
            Some(file) => open_json(file)?,
            None => Problem::new(exercise_for(Purpose::Homework, lab, &entrant, self.level, seed)?)?,
        };
        problem.checked.check_exercise()?;
        let parameters: ParameterValues =
            if self.problem.is_some() { entrant.given } else { lab.portable(&entrant.given) };
        Ok((problem, Choice { algorithm: entrant.about.id.into(), parameters }))
    }

    /// A simulation is run for longer until it has made enough decisions.
    fn begin(&self, seed: u32, edition: Edition) -> Result<Worked> {
        let (problem, choice) = self.problem(seed)?;
        let (first, longer, enough): (_, &[u64], _) = match edition {
            Edition::First => (1, &[8, 64], usize::from(self.problem.is_some())),
            Edition::Second => (8, &[64], DECISIONS),
        };
        let run_for = |times| {
            let mut choice = choice.clone();
            choice.parameters.extend(run_length(problem.lab(), times));
            Worked::new(problem.clone(), choice, edition)
        };
        let mut worked = run_for(first)?;
        for &times in longer {
            if problem.lab().is_simulation && worked.names.len() < enough {
                worked = run_for(times)?;
            }
        }
        Ok(worked)
    }
}

impl Worked {
    fn new(problem: Problem, choice: Choice, edition: Edition) -> Result<Self> {
        let run = problem.solve(&choice.algorithm, &choice.parameters)?;
        let (about, settings) = problem.lab().choose(&choice.algorithm, &choice.parameters)?;
        let Some(attempt) = run.clone().attempt(&settings, edition) else {
            refuse!(
                "{} cannot be homework here, since its steps could not be followed after a slip. Try it with its usual settings, or take a worksheet.",
                about.name
            )
        };
        Ok(Self { names: attempt.names(), are_right: Vec::new(), problem, choice, run, attempt })
    }

    /// `None` once all are answered.
    pub fn question(&self) -> Option<Question> {
        (self.are_right.len() < self.names.len())
            .then(|| Question { hints: Vec::new(), ..self.attempt.question() })
    }

    pub fn answer(&mut self, answer: &[String]) -> Result<()> {
        let question = self.question().ok_or_else(|| Error::new("There are more answers than questions."))?;
        check_filled(&question, answer)?;
        self.are_right.push(self.attempt.answer(answer)?);
        Ok(())
    }
}

impl Homework {
    /// For a link. It refuses homework that a student could not do.
    pub fn packed(&self) -> Result<String> {
        let packed = link::pack(&serde_json::to_string(self).unwrap_or_default()).ok_or_else(|| {
            Error::new("The homework is too large for a link. Take fewer or smaller problems.")
        })?;
        Assignment::open(&packed).map(|_| packed)
    }
}

impl Assignment {
    /// From a whole link, or just what follows its `=`.
    pub fn open(link: &str) -> Result<Self> {
        // An e-mail may have wrapped it.
        let packed: String = link.rsplit('=').next().unwrap_or_default().split_whitespace().collect();
        let damaged = |_| Error::new("The homework’s link is damaged. Was it cut short when it was copied?");
        let text = link::unpack(&packed).map_err(damaged)?;
        let homework: Homework = parse(&text).map_err(|_| Error::new("That link is not to homework."))?;
        if !(1..=MOST_EXERCISES).contains(&homework.exercises.len()) {
            refuse!("Homework has from 1 to {MOST_EXERCISES} exercises.");
        }
        let edition = match homework.edition {
            None => Edition::First,
            Some(LATEST_EDITION) => Edition::Second,
            Some(_) => refuse!("This homework comes from a later version of Schedlab."),
        };
        for (exercise, number) in homework.exercises.iter().zip(1..) {
            let first = exercise.begin(0, edition).map_err(|error| error.at(format!("Exercise {number}")))?;
            if first.names.is_empty() {
                refuse!("Exercise {number}: {} makes no decision on this problem.", first.run.about().name);
            }
        }
        Ok(Self { homework, fingerprint: format!("{:08x}", checksum(&text)), edition })
    }

    /// The id from which a student's problems follow. The first edition drew them from its letters as typed.
    pub fn student_id(&self, typed: &str) -> Result<String> {
        if self.edition == Edition::First { folded(typed) } else { identity(typed) }
    }

    pub fn work(&self, student: &str, exercise: usize, answers: &[Vec<String>]) -> Result<Worked> {
        let own =
            self.homework.exercises.get(exercise).ok_or_else(|| Error::new("There is no such exercise."))?;
        let seed = checksum(&format!("{} {exercise} {}", self.homework.salt, self.student_id(student)?));
        let mut worked = own.begin(seed, self.edition)?;
        answers.iter().try_for_each(|answer| worked.answer(answer))?;
        Ok(worked)
    }

    /// Of a student's problem in this exercise, and of what they are asked about it.
    pub fn checksum_of(&self, exercise: usize, worked: &Worked) -> String {
        let given = self.homework.exercises[exercise].problem.clone();
        let problem = given.unwrap_or_else(|| canonical(&worked.problem.document));
        let subjects: String = worked.attempt.subjects().iter().map(|number| format!(" {number}")).collect();
        format!("{:08x}", checksum(&(problem + &subjects)))
    }

    pub fn hand_in(&self, student: &str, answers: Vec<Vec<Vec<String>>>) -> Result<HandIn> {
        let summed = |exercise| Ok(self.checksum_of(exercise, &self.work(student, exercise, &[])?));
        Ok(HandIn {
            homework: self.fingerprint.clone(),
            student: self.student_id(student)?,
            problems: Some((0..self.homework.exercises.len()).map(summed).collect::<Result<_>>()?),
            answers,
        })
    }
}
