//! Homework: the exercises that a lecturer sets, each student's own problems, and what they hand in.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::draw::{Purpose, checksum};
use super::exercise::exercise_for;
use super::quiz::check_filled;
use crate::base::message::{Error, Result, printable, refuse};
use crate::base::parameter::Given;
use crate::lab::attempt::{Attempt, numbered};
use crate::lab::entrant::{Choice, Entrant};
use crate::lab::exercise::Level;
use crate::lab::question::{Question, Stop};
use crate::lab::{Problem, Run};
use crate::labs;
use crate::open::link;
use crate::open::problem_file::open_json;
use crate::text::json::parse;

const MOST_EXERCISES: usize = 12;
const LONGEST_ID: usize = 80;
/// Of a simulation.
const DECISIONS: usize = 4;
pub const CODE: &str = "handin.";

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(expecting = "homework")]
pub struct Homework {
    pub title: String,
    /// It makes this homework's problems other than another's.
    pub salt: String,
    pub exercises: Vec<Exercise>,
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

/// It holds no marks, and any other key is passed over.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(expecting = "a hand-in")]
pub struct HandIn {
    /// Its [`Assignment::fingerprint`].
    pub homework: String,
    pub student: String,
    /// By exercise, by question, by field.
    pub answers: Vec<Vec<Vec<String>>>,
}

pub struct Assignment {
    pub homework: Homework,
    pub fingerprint: String,
}

/// One student's exercise, as far as they have answered it.
pub struct Worked {
    pub problem: Problem,
    pub choice: Choice,
    pub run: Rc<dyn Run>,
    pub names: Vec<String>,
    pub are_right: Vec<bool>,
    attempt: Box<dyn Attempt>,
}

/// Letter case and spaces make no difference, so that a student gets the same problems each time.
pub fn student_id(typed: &str) -> Result<String> {
    let id = printable(typed).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    match id.chars().count() {
        1..=LONGEST_ID => Ok(id),
        _ => refuse!("A student’s id has from 1 to {LONGEST_ID} characters."),
    }
}

/// A policy's decisions each come with the queues as they stand, so none depends on an earlier answer.
struct Decisions {
    run: Rc<dyn Run>,
    stops: Vec<Stop>,
    answered: usize,
}

impl Attempt for Decisions {
    fn names(&self) -> Vec<String> {
        numbered("Decision", self.stops.len()).collect()
    }

    fn question(&self) -> Question {
        self.run.ask(self.stops[self.answered]).expect("only stops with a question are kept").0
    }

    fn answer(&mut self, answer: &[String]) -> Result<bool> {
        let judged = self.run.ask(self.stops[self.answered]).map(|(_, judge)| judge(answer)).transpose()?;
        self.answered += 1;
        Ok(judged.is_some_and(|judgement| judgement.is_right))
    }
}

impl Exercise {
    /// With the choice as it is run.
    pub fn problem(&self, seed: u32) -> Result<(Problem, Choice)> {
        let lab = labs::of_kind(&self.kind)?;
        let mut entrant = Entrant::new(lab, &self.choice)?;
        entrant.given.extend(lab.short_run.iter().map(|&(name, value)| (name.into(), value.into())));
        if !entrant.about.can.is_predictable {
            refuse!("{} has no steps to work out by hand.", entrant.about.name);
        }
        let problem = match &self.problem {
            Some(file) => open_json(file)?,
            None => Problem::new(exercise_for(Purpose::Homework, lab, &entrant, self.level, seed)?)?,
        };
        problem.checked.check_exercise()?;
        let parameters: Given =
            if self.problem.is_some() { entrant.given } else { lab.portable(&entrant.given) };
        Ok((problem, Choice { algorithm: entrant.about.id.into(), parameters }))
    }

    fn begin(&self, seed: u32) -> Result<Worked> {
        let (problem, choice) = self.problem(seed)?;
        let (run, (about, settings)) = (
            problem.solve(&choice.algorithm, &choice.parameters)?,
            problem.lab().choose(&choice.algorithm, &choice.parameters)?,
        );
        let attempt = match problem.lab().is_simulation {
            true => {
                let stops =
                    run.stops().into_iter().filter(|&stop| run.ask(stop).is_some()).take(DECISIONS).collect();
                Some(Box::new(Decisions { run: run.clone(), stops, answered: 0 }) as Box<dyn Attempt>)
            }
            false => run.clone().attempt(&settings),
        };
        let Some(attempt) = attempt else {
            refuse!(
                "{} cannot be homework here, since its steps could not be followed after a slip. Try it with its usual settings, or take a worksheet.",
                about.name
            )
        };
        Ok(Worked { names: attempt.names(), are_right: Vec::new(), problem, choice, run, attempt })
    }
}

impl Worked {
    /// `None` once all are answered.
    pub fn question(&self) -> Option<Question> {
        (self.are_right.len() < self.names.len())
            .then(|| Question { hints: Vec::new(), ..self.attempt.question() })
    }

    fn answer(&mut self, answer: &[String]) -> Result<()> {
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
        let packed = link.trim().rsplit('=').next().unwrap_or_default();
        let damaged = |_| Error::new("The homework’s link is damaged. Was it cut short when it was copied?");
        let text = link::unpack(packed).map_err(damaged)?;
        let homework: Homework = parse(&text).map_err(|_| Error::new("That link is not to homework."))?;
        if !(1..=MOST_EXERCISES).contains(&homework.exercises.len()) {
            refuse!("Homework has from 1 to {MOST_EXERCISES} exercises.");
        }
        for (exercise, number) in homework.exercises.iter().zip(1..) {
            let first = exercise.begin(0).map_err(|error| error.at(format!("Exercise {number}")))?;
            if first.names.is_empty() {
                refuse!("Exercise {number}: {} makes no decision on this problem.", first.run.about().name);
            }
        }
        Ok(Self { homework, fingerprint: format!("{:08x}", checksum(&text)) })
    }

    pub fn work(&self, student: &str, exercise: usize, answers: &[Vec<String>]) -> Result<Worked> {
        let own =
            self.homework.exercises.get(exercise).ok_or_else(|| Error::new("There is no such exercise."))?;
        let mut worked =
            own.begin(checksum(&format!("{} {exercise} {}", self.homework.salt, student_id(student)?)))?;
        answers.iter().try_for_each(|answer| worked.answer(answer))?;
        Ok(worked)
    }
}

impl HandIn {
    pub fn file(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }

    pub fn code(&self) -> String {
        format!("{CODE}{}", link::pack(&self.file()).unwrap_or_default())
    }

    /// A file's text, or one code.
    pub fn read(text: &str) -> Result<Self> {
        match text.strip_prefix(CODE) {
            Some(packed) => {
                parse(&link::unpack(packed).map_err(|_| Error::new("The code is cut short or mistyped."))?)
            }
            None => parse(text),
        }
    }
}
