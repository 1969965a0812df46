//! A bank of numerical questions in Moodle's GIFT format.

use std::collections::BTreeSet;

use super::homework::Homework;
use super::statement;
use crate::base::message::{Result, printable, refuse};
use crate::base::time::significant;

/// GIFT's own signs are escaped in all text, and users' text is escaped as HTML first.
fn escaped(text: &str) -> String {
    let mut out = String::new();
    for sign in printable(text).chars() {
        out.extend("\\~=#{}:".contains(sign).then_some('\\'));
        out.push(sign);
    }
    out
}

fn html(text: &str) -> String {
    html_escape::encode_text(text).into()
}

fn table((caption, rows): &(String, Vec<Vec<String>>)) -> String {
    let row = |(cells, at): (&Vec<String>, usize)| {
        let tag = if at == 0 { "th" } else { "td" };
        let cells: String = cells.iter().map(|text| format!("<{tag}>{}</{tag}>", html(text))).collect();
        format!("<tr>{cells}</tr>")
    };
    let rows: String = rows.iter().zip(0..).map(row).collect();
    format!("<table border=\"1\" cellpadding=\"4\"><caption>{}</caption>{rows}</table>", html(caption))
}

/// A category for each exercise, with up to so many different problems, from which Moodle can draw one.
pub fn bank(homework: &Homework, variants: u32) -> Result<String> {
    let mut file = String::new();
    for (exercise, number) in homework.exercises.iter().zip(1..) {
        // A slash would begin another category.
        let category = printable(&homework.title).replace('/', "//");
        file += &format!("$CATEGORY: {category}/Exercise {number}\n\n");
        let mut seen = BTreeSet::new();
        for seed in 1..=variants {
            let (problem, choice) = exercise.problem(seed)?;
            if problem.lab().is_simulation {
                refuse!(
                    "Exercise {number} is a simulation, whose answers are not numbers. Leave it out of the bank."
                );
            }
            let run = problem.solve(&choice.algorithm, &choice.parameters)?;
            let (figure, tables) = (run.figures().swap_remove(0), statement::tables(&problem.document));
            let Some(value) = figure.value else {
                refuse!("Exercise {number} has no schedule that meets its deadline.")
            };
            let words = html(&statement::words(&problem, &choice, &*run));
            let code = choice.parameters.values().filter(|_| run.about().can.is_typed);
            let code: String =
                code.map(|text| format!("<pre>{}</pre>", html(text).replace('\n', "<br>"))).collect();
            let asked = format!("What is the {}? Give three digits.", figure.name.to_lowercase());
            let text =
                format!("<p>{words}</p>{code}{}<p>{asked}</p>", tables.iter().map(table).collect::<String>());
            // A whole number must be met exactly.
            let slack = if value.fract() == 0.0 { 0.0 } else { value * 0.005 };
            let name = escaped(&format!("{} {number}.{seed}", homework.title));
            if seen.insert(text.clone()) {
                file += &format!(
                    "::{name}::[html]{}{{#{}:{}}}\n\n",
                    escaped(&text),
                    significant(value, 9),
                    significant(slack, 2)
                );
            }
        }
    }
    Ok(file)
}
