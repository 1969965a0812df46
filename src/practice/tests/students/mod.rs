//! Students who work from what the page shows, with plain rules of their own, and make one slip.

mod balancing;
mod placing;
mod queueing;
mod sharing;

use super::homework::{exercise, set};
use crate::base::random::Random;
use crate::lab::algorithm::Needs;
use crate::lab::exercise::Level;
use crate::lab::question::Question;
use crate::labs;
use crate::practice::homework::{Exercise, Worked};
use crate::practice::statement;

/// For each algorithm and level. `STUDENTS` sets another number.
const CLASS: usize = 12;

type Answer = Vec<String>;

trait Student {
    /// All that they hold to be right, as with a tie.
    fn right(&mut self, question: &Question) -> Vec<Answer>;

    /// Some that are surely wrong.
    fn slips(&mut self, question: &Question) -> Vec<Answer> {
        let right = self.right(question);
        options(question).into_iter().filter(|answer| !right.contains(answer)).collect()
    }

    fn gave(&mut self, _answer: &Answer) {}
}

fn options(question: &Question) -> Vec<Answer> {
    let mut all = Vec::new();
    for (at, first) in question.fields[0].options[0].iter().enumerate() {
        match question.fields.get(1) {
            Some(field) => {
                all.extend(field.options[at].iter().map(|second| vec![first.clone(), second.clone()]))
            }
            None => all.push(vec![first.clone()]),
        }
    }
    all
}

/// The exercise as the page states it.
struct Shown {
    words: String,
    tables: Vec<(String, Vec<Vec<String>>)>,
}

impl Shown {
    /// From the first table that has this heading, without the rows that are about machines.
    fn texts(&self, heading: &str) -> Option<Vec<String>> {
        self.tables.iter().find_map(|(_, rows)| {
            let at = rows[0].iter().position(|text| text == heading)?;
            Some(
                rows[1..]
                    .iter()
                    .filter(|row| !["Ready at", "Machines"].contains(&&*row[0]))
                    .map(|row| row[at].clone())
                    .collect(),
            )
        })
    }

    fn numbers(&self, heading: &str) -> Option<Vec<f64>> {
        Some(self.texts(heading)?.iter().map(|text| text.parse().expect(heading)).collect())
    }

    fn setting(&self, label: &str) -> f64 {
        let mut rows = self.tables.iter().flat_map(|(_, rows)| rows);
        rows.find(|row| row[0] == label)
            .map_or_else(|| number_after(&self.words, &format!(" {label}: ")), |row| row[1].parse().unwrap())
    }
}

fn number_after(text: &str, words: &str) -> f64 {
    let rest = text.split_once(words).unwrap_or_else(|| panic!("“{words}” is not in “{text}”")).1;
    rest.split([' ', ',']).next().unwrap().trim_end_matches('.').parse().unwrap()
}

fn student_for(worked: &Worked, random: &mut Random) -> Box<dyn Student> {
    let shown = Shown {
        words: statement::words(&worked.problem, &worked.choice, &*worked.run),
        tables: statement::whole_tables(&worked.problem),
    };
    let id = worked.run.about().id;
    match worked.problem.lab().kind {
        "batch" if worked.run.about().can.needs == Needs::SerialJobs => {
            Box::new(sharing::Sharer::new(id, &shown))
        }
        "batch" => Box::new(queueing::Queuer::new(id, &shown)),
        "balance" => Box::new(balancing::Balancer { id, shown }),
        "cube" => Box::new(placing::CubeFiller::new(id, &shown)),
        kind => Box::new(placing::Placer::new(kind == "graph", id, &shown, random)),
    }
}

#[test]
fn a_student_who_slips_once_loses_exactly_one_mark() {
    let class = std::env::var("STUDENTS").map_or(CLASS, |count| count.parse().unwrap());
    let random = &mut Random::new(1);
    let mut faults = Vec::new();
    for lab in labs::ALL {
        for about in (lab.algorithms)() {
            let at_level = |level| Exercise { level, ..exercise(lab.kind, about.id, None) };
            let Ok(assignment) = set([Level::Easy, Level::Medium, Level::Hard].map(at_level).into()) else {
                continue;
            };
            let mut slips = 0;
            for (number, level) in (0..class).flat_map(|number| (0..3).map(move |level| (number, level))) {
                let mut worked = assignment.work(&number.to_string(), level, &[]).unwrap();
                assert!(!lab.is_simulation || worked.names.len() == 4, "{} {number} {level}", about.id);
                let mut student = student_for(&worked, random);
                let slip = random.index(worked.names.len());
                let mut given = Vec::new();
                let mut expected = Vec::new();
                while let Some(question) = worked.question() {
                    // A question may have no wrong answer, and then the slip comes at the next.
                    let is_due = given.len() >= slip && !expected.contains(&false);
                    let wrong = if is_due { student.slips(&question) } else { Vec::new() };
                    expected.push(wrong.is_empty());
                    let mut answers = if wrong.is_empty() { student.right(&question) } else { wrong };
                    let answer = answers.swap_remove(random.index(answers.len()));
                    student.gave(&answer);
                    worked.answer(&answer).unwrap();
                    given.push(answer.join(" "));
                }
                slips += usize::from(expected.contains(&false));
                if worked.are_right != expected {
                    let place = format!("{} {}, student {number}, level {level}", lab.kind, about.id);
                    faults.push(format!("{place}, slip {slip}: {given:?} got {:?}", worked.are_right));
                }
            }
            if slips < 2 * class {
                faults.push(format!("{} had only {slips} slips", about.id));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
