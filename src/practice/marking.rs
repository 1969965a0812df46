//! Marks hand-ins, by working each student's problems and answers through again.

use serde::Serialize;

use super::homework::{Assignment, CODE, HandIn, Worked, student_id};
use crate::base::explanation::listed;
use crate::base::limits;
use crate::base::message::{Error, Result, printable, refuse};
use crate::base::ordering::OrderBy;
use crate::text::decode;
use crate::text::spreadsheet::{self, guarded};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum HandInState {
    Marked,
    Damaged,
    Repeated,
    Foreign,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Marked {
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

impl Marks {
    /// A file is one hand-in, or holds any number of codes among other text, as a form's export does.
    pub fn add(&mut self, assignment: &Assignment, name: &str, file: &[u8]) {
        let text = match limits::check_file(file.len() as u64).and_then(|()| decode(file)) {
            Ok(text) => text,
            Err(error) => return self.add_one(assignment, name, Err(error)),
        };
        let code =
            |at: usize| text[at..].split(|c: char| !c.is_ascii_alphanumeric() && !"._-".contains(c)).next();
        let codes =
            text.match_indices(CODE).filter_map(|(at, _)| code(at)).map(|code| code.trim_end_matches('.'));
        let codes: Vec<_> = codes
            .filter(|code| code[CODE.len().min(code.len())..].starts_with(|c: char| c.is_ascii_digit()))
            .collect();
        match &codes[..] {
            [_, _, ..] => {
                for (code, number) in codes.iter().zip(1..) {
                    self.add_one(assignment, &format!("{name}, code {number}"), HandIn::read(code));
                }
            }
            [code] if !text.trim_start().starts_with('{') => {
                self.add_one(assignment, name, HandIn::read(code))
            }
            _ => self.add_one(assignment, name, HandIn::read(&text)),
        }
    }

    fn add_one(&mut self, assignment: &Assignment, source: &str, read: Result<HandIn>) {
        let student = read.as_ref().ok().and_then(|own| student_id(&own.student).ok()).unwrap_or_default();
        let earlier =
            self.students.iter().find(|other| other.state == HandInState::Marked && other.student == student);
        let (mut marks, mut percent) = (Vec::new(), None);
        let (state, note) = match read {
            Ok(own) if own.homework != assignment.fingerprint => {
                (HandInState::Foreign, "It answers other homework.".into())
            }
            read => match (read.and_then(|own| work_through(assignment, &own)), earlier) {
                (Err(error), _) => (HandInState::Damaged, error.to_string()),
                (Ok(all), Some(first)) => {
                    let would = share(&counted(&all));
                    (
                        HandInState::Repeated,
                        format!("Only the first counts, {}. This one would get {would}%.", first.source),
                    )
                }
                (Ok(all), None) => {
                    marks = counted(&all);
                    percent = Some(share(&marks));
                    self.tally(&all);
                    (HandInState::Marked, slips(&all))
                }
            },
        };
        self.students.push(Marked { source: printable(source), student, state, note, marks, percent });
    }

    fn tally(&mut self, all: &[Worked]) {
        self.exercises.resize_with(all.len(), ClassResult::default);
        for (class, worked) in self.exercises.iter_mut().zip(all) {
            class.algorithm = worked.run.about().name_with(&worked.choice.parameters);
            class
                .questions
                .resize_with(class.questions.len().max(worked.names.len()), QuestionResult::default);
            for (at, (question, name)) in class.questions.iter_mut().zip(&worked.names).enumerate() {
                // Students with problems of their own may be asked about other tasks.
                let is_shared = question.name.is_empty() || question.name == *name;
                question.name = if is_shared { name.clone() } else { format!("Question {}", at + 1) };
                *match worked.are_right.get(at) {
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

fn work_through(assignment: &Assignment, hand_in: &HandIn) -> Result<Vec<Worked>> {
    let count = assignment.homework.exercises.len();
    if hand_in.answers.len() > count {
        refuse!("It answers more exercises than there are.");
    }
    let work = |at: usize| {
        let answers = hand_in.answers.get(at).map_or(&[][..], Vec::as_slice);
        assignment
            .work(&hand_in.student, at, answers)
            .map_err(|error: Error| error.at(format!("Exercise {}", at + 1)))
    };
    (0..count).map(work).collect()
}

fn counted(all: &[Worked]) -> Vec<(usize, usize)> {
    all.iter()
        .map(|worked| (worked.are_right.iter().filter(|&&is_right| is_right).count(), worked.names.len()))
        .collect()
}

/// "Wrong in exercise 1: Step 2 and Step 5."
fn slips(all: &[Worked]) -> String {
    let of = |(worked, number): (&Worked, usize)| {
        let wrong = worked.names.iter().zip(&worked.are_right).filter(|(_, is_right)| !**is_right);
        let names: Vec<_> = wrong.map(|(name, _)| name.as_str()).collect();
        (!names.is_empty()).then(|| format!("Wrong in exercise {number}: {}.", listed(&names)))
    };
    all.iter().zip(1..).filter_map(of).collect::<Vec<_>>().join(" ")
}

fn totals(marks: &[(usize, usize)]) -> (usize, usize) {
    marks.iter().fold((0, 0), |sums, mark| (sums.0 + mark.0, sums.1 + mark.1))
}

/// In percent, to a tenth. Every question counts alike.
fn share(marks: &[(usize, usize)]) -> f64 {
    let (right, questions) = totals(marks);
    (1000.0 * right as f64 / questions.max(1) as f64).round() / 10.0
}
