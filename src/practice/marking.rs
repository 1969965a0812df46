//! Marks hand-ins, by working each student's problems and answers through again.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::hand_in::HandIn;
use super::homework::{Assignment, Worked, identity};
use crate::base::message::{Error, Result, counted, printable, quoted, refuse};
use crate::base::ordering::OrderBy;
use crate::lab::attempt::Edition;
use crate::lab::entrant::distinct_by;
use crate::text::spreadsheet::{self, guarded};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum HandInState {
    Marked,
    Damaged,
    Repeated,
    Foreign,
    Mismatched,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Marked {
    /// No two hand-ins have the same.
    pub source: String,
    pub student: String,
    pub state: HandInState,
    pub note: String,
    /// For each exercise: the right answers, and the questions. It is empty unless the hand-in counts.
    pub marks: Vec<(usize, usize)>,
    pub percent: Option<f64>,
}

/// How the class did on one exercise.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct ClassResult {
    pub algorithm: String,
    pub questions: Vec<QuestionResult>,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct QuestionResult {
    pub name: String,
    pub right: usize,
    pub wrong: usize,
    pub unanswered: usize,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Marks {
    /// In the order given.
    pub students: Vec<Marked>,
    pub exercises: Vec<ClassResult>,
}

/// One exercise of a hand-in.
struct Judged {
    algorithm: String,
    names: Vec<String>,
    /// As far as it was answered.
    are_right: Vec<bool>,
}

/// Why a hand-in has no marks.
struct Unmarked(HandInState, String);

struct Received {
    source: String,
    student: String,
    exercises: std::result::Result<Vec<Judged>, Unmarked>,
}

/// The hand-ins to one homework. Every one that is added comes out as a row.
pub struct Marking {
    pub assignment: Assignment,
    file_names: BTreeSet<String>,
    received: Vec<Received>,
    /// By student, the place of the hand-in that the lecturer wants counted.
    chosen: BTreeMap<String, usize>,
}

impl Marking {
    pub fn new(assignment: Assignment) -> Self {
        Self { assignment, file_names: BTreeSet::new(), received: Vec::new(), chosen: BTreeMap::new() }
    }

    /// A file is one hand-in, or holds any number among other text. The error is why it could not be opened.
    pub fn add(&mut self, name: &str, file: Result<&[u8]>) {
        let name = distinct_by(printable(name), |name| self.file_names.contains(name));
        let all = file.map_or_else(|error| vec![Err(error)], HandIn::all_in);
        let is_alone = all.len() == 1;
        for (read, number) in all.into_iter().zip(1..) {
            let source = if is_alone { name.clone() } else { format!("{name}, code {number}") };
            let student = read.as_ref().ok().and_then(|own| identity(&own.student).ok()).unwrap_or_default();
            let exercises = read.map_err(Unmarked::from).and_then(|own| judge(&self.assignment, &own));
            self.received.push(Received { source, student, exercises });
        }
        self.file_names.insert(name);
    }

    /// Counts this one of a student's hand-ins, whichever is the fullest.
    pub fn choose(&mut self, source: &str) -> Result<()> {
        let Some(at) = self.received.iter().position(|own| own.source == source) else {
            refuse!("There is no hand-in {}. Name it as the column “file” does.", quoted(source));
        };
        if let Err(Unmarked(_, why)) = &self.received[at].exercises {
            refuse!("{source} cannot be counted. {why}");
        }
        self.chosen.insert(self.received[at].student.clone(), at);
        Ok(())
    }

    /// Gives each student the place of the hand-in that counts: the chosen one, or else the first of the fullest.
    fn counting(&self) -> BTreeMap<&str, usize> {
        let mut fullest = BTreeMap::new();
        for (at, each) in self.received.iter().enumerate() {
            let Ok(exercises) = &each.exercises else { continue };
            let own = (Reverse(answered(exercises)), at);
            fullest.entry(each.student.as_str()).and_modify(|best| *best = own.min(*best)).or_insert(own);
        }
        let counted = |(student, (_, at))| (student, self.chosen.get(student).copied().unwrap_or(at));
        fullest.into_iter().map(counted).collect()
    }

    fn why_repeated(&self, own: &[Judged], counting: &Received) -> String {
        let answers = |exercises: &[Judged]| counted(answered(exercises), "answer");
        let theirs = counting.exercises.as_deref().unwrap_or_default();
        let reason = if self.chosen.contains_key(&counting.student) {
            "it was chosen".into()
        } else if answered(theirs) > answered(own) {
            format!("it has {}", answers(theirs))
        } else {
            "it is as full and came first".into()
        };
        let would = share(&scores(own));
        format!(
            "{} counts instead, since {reason}. This one has {}, and would get {would}%.",
            counting.source,
            answers(own)
        )
    }

    pub fn marks(&self) -> Marks {
        let mut all = Marks::default();
        let counting = self.counting();
        for (at, own) in self.received.iter().enumerate() {
            let mut marks = Vec::new();
            let (state, note) = match (&own.exercises, counting.get(own.student.as_str()).copied()) {
                (Err(Unmarked(state, why)), _) => (*state, why.clone()),
                (Ok(exercises), Some(other)) if other != at => {
                    (HandInState::Repeated, self.why_repeated(exercises, &self.received[other]))
                }
                (Ok(exercises), _) => {
                    marks = scores(exercises);
                    all.tally(exercises);
                    (HandInState::Marked, slips(exercises))
                }
            };
            let percent = (state == HandInState::Marked).then(|| share(&marks));
            let source = own.source.clone();
            all.students.push(Marked { source, student: own.student.clone(), state, note, marks, percent });
        }
        all
    }
}

impl Marks {
    fn tally(&mut self, all: &[Judged]) {
        self.exercises.resize_with(all.len(), ClassResult::default);
        for (class, judged) in self.exercises.iter_mut().zip(all) {
            class.algorithm.clone_from(&judged.algorithm);
            class
                .questions
                .resize_with(class.questions.len().max(judged.names.len()), QuestionResult::default);
            for (at, (question, name)) in class.questions.iter_mut().zip(&judged.names).enumerate() {
                // Students with problems of their own may be asked about other tasks.
                let is_shared = question.name.is_empty() || question.name == *name;
                question.name = if is_shared { name.clone() } else { format!("Question {}", at + 1) };
                *match judged.are_right.get(at) {
                    Some(true) => &mut question.right,
                    Some(false) => &mut question.wrong,
                    None => &mut question.unanswered,
                } += 1;
            }
        }
    }

    /// For a gradebook: the students by id, and after them the hand-ins that do not count.
    pub fn csv(&self, assignment: &Assignment) -> String {
        let exercises = assignment.homework.exercises.len();
        let header = ["student", "percent", "right", "questions"].map(String::from).into_iter();
        let header = header
            .chain((1..=exercises).map(|number| format!("exercise {number}")))
            .chain(["status", "file", "note"].map(String::from));
        let mut all: Vec<_> = self.students.iter().collect();
        all.order_by(|own| (own.percent.is_none(), own.student.clone()));
        let rows = all.into_iter().map(|own| {
            let (right, questions) = totals(&own.marks);
            let figures = [right, questions]
                .into_iter()
                .chain((0..exercises).map(|at| own.marks.get(at).map_or(0, |mark| mark.0)));
            let figures = [own.percent.unwrap_or(0.0)].into_iter().chain(figures.map(|count| count as f64));
            let status = format!("{:?}", own.state).to_lowercase();
            let figures = figures.map(|figure| own.percent.map_or(String::new(), |_| figure.to_string()));
            [guarded(&own.student)]
                .into_iter()
                .chain(figures)
                .chain([status, guarded(&own.source), guarded(&own.note)])
                .collect()
        });
        spreadsheet::write(b',', [header.collect()].into_iter().chain(rows))
    }
}

impl From<Error> for Unmarked {
    fn from(error: Error) -> Self {
        Self(HandInState::Damaged, error.to_string())
    }
}

fn judge(assignment: &Assignment, hand_in: &HandIn) -> std::result::Result<Vec<Judged>, Unmarked> {
    if hand_in.homework != assignment.fingerprint {
        return Err(Unmarked(HandInState::Foreign, "It answers other homework.".into()));
    }
    let count = assignment.homework.exercises.len();
    if hand_in.answers.len() > count {
        return Err(Error::new("It answers more exercises than there are.").into());
    }
    // The page that wrote no checksums knew only the first edition, whatever the link said.
    let edition = if hand_in.problems.is_some() { assignment.edition } else { Edition::First };
    let assignment = Assignment { edition, ..assignment.clone() };
    let judge_one = |at: usize| {
        let in_place = |error: Error| error.at(format!("Exercise {}", at + 1));
        let mut worked = assignment.work(&hand_in.student, at, &[]).map_err(in_place)?;
        if hand_in
            .problems
            .as_ref()
            .is_some_and(|seen| seen.get(at) != Some(&assignment.checksum_of(at, &worked)))
        {
            let why = format!(
                "In exercise {}, the student answered another problem than the one that their id gives here. Either the hand-in was edited, or it must be marked by the copy of Schedlab that they used.",
                at + 1
            );
            return Err(Unmarked(HandInState::Mismatched, why));
        }
        for answer in hand_in.answers.get(at).into_iter().flatten() {
            worked.answer(answer).map_err(in_place)?;
        }
        let Worked { run, choice, names, are_right, .. } = worked;
        Ok(Judged { algorithm: run.about().name_with(&choice.parameters), names, are_right })
    };
    (0..count).map(judge_one).collect()
}

fn answered(all: &[Judged]) -> usize {
    all.iter().map(|judged| judged.are_right.len()).sum()
}

fn scores(all: &[Judged]) -> Vec<(usize, usize)> {
    all.iter()
        .map(|judged| (judged.are_right.iter().filter(|&&is_right| is_right).count(), judged.names.len()))
        .collect()
}

/// "Wrong in exercise 1: Step 2, Step 5. Exercise 2 has 3 questions unanswered."
fn slips(all: &[Judged]) -> String {
    let mut sentences = Vec::new();
    for (judged, number) in all.iter().zip(1..) {
        let wrong = judged.names.iter().zip(&judged.are_right).filter(|(_, is_right)| !**is_right);
        let wrong: Vec<_> = wrong.map(|(name, _)| name.as_str()).collect();
        if !wrong.is_empty() {
            sentences.push(format!("Wrong in exercise {number}: {}.", wrong.join(", ")));
        }
        let unanswered = judged.names.len() - judged.are_right.len();
        if unanswered > 0 {
            sentences.push(format!("Exercise {number} has {} unanswered.", counted(unanswered, "question")));
        }
    }
    sentences.join(" ")
}

fn totals(marks: &[(usize, usize)]) -> (usize, usize) {
    marks.iter().fold((0, 0), |sums, mark| (sums.0 + mark.0, sums.1 + mark.1))
}

/// In percent, to a tenth. Every question counts alike.
fn share(marks: &[(usize, usize)]) -> f64 {
    let (right, questions) = totals(marks);
    (1000.0 * right as f64 / questions.max(1) as f64).round() / 10.0
}
