//! A bank of numerical questions in Moodle's GIFT format.

use std::collections::BTreeSet;

use super::draw::checksum;
use super::homework::{Exercise, Homework};
use super::statement;
use crate::base::message::{Result, counted, printable, refuse};
use crate::lab::question::rounded;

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

/// What Moodle takes as right. A whole number must be exact, or be rounded to three digits or more.
fn accepted(value: f64) -> String {
    if value.fract() != 0.0 {
        return format!("{}:{}", rounded(value, 9), rounded(value.abs() * 0.00505, 3));
    }
    // A last digit of 5 may be rounded either way.
    let roundings = (3..=17).rev().flat_map(|digits| [-0.25, 0.25].map(|nudge| (digits, value + nudge)));
    let mut all = vec![value];
    for other in roundings.map(|(digits, near)| rounded(near, digits).round()) {
        if !all.contains(&other) {
            all.push(other);
        }
    }
    match all[..] {
        [only] => format!("{only}:0"),
        _ => all.iter().map(|each| format!("={each}:0")).collect::<Vec<_>>().join(" "),
    }
}

/// Its text in HTML, and its answer.
fn question(exercise: &Exercise, seed: u32) -> Result<(String, f64)> {
    let (problem, choice) = exercise.problem(seed)?;
    if problem.lab().is_simulation {
        refuse!("It is a simulation, whose answers are not numbers. Leave it out of the bank.");
    }
    let tables = statement::whole_tables(&problem);
    if let Some((caption, rows)) = tables.iter().find(|(_, rows)| rows.len() - 1 > statement::MOST_ROWS) {
        refuse!(
            "Its table “{caption}” has {}, and a question shows at most {}. Take a smaller problem.",
            counted(rows.len() - 1, "row"),
            statement::MOST_ROWS
        );
    }
    let run = problem.solve(&choice.algorithm, &choice.parameters)?;
    let figure = statement::result(&*run);
    let Some(value) = figure.value() else { refuse!("It has no schedule that meets its deadline.") };
    let words = html(&statement::words(&problem, &choice, &*run));
    let code = choice.parameters.values().filter(|_| run.about().can.is_typed);
    let code: String = code.map(|text| format!("<pre>{}</pre>", html(text).replace('\n', "<br>"))).collect();
    let tables: String = tables.iter().map(table).collect();
    let meaning = if figure.is_aim { format!(" {}", figure.meaning) } else { String::new() };
    let asked = format!("What is the {}?{meaning} Three digits are enough.", statement::noun(&figure));
    Ok((format!("<p>{words}</p>{code}{tables}<p>{asked}</p>"), value))
}

/// Moodle parts a category's path at each single slash, reads two as one, and trims each name.
fn category(title: &str) -> String {
    let name = title.replace('/', "//");
    if name.ends_with('/') { name + " " } else { name }
}

/// A category for each exercise, with up to so many different problems, from which Moodle can draw one.
pub fn bank(homework: &Homework, variants: u32) -> Result<String> {
    let title = printable(&homework.title);
    let title = Some(title.trim()).filter(|title| !title.is_empty()).unwrap_or("Homework");
    let mut file = String::new();
    for (exercise, number) in homework.exercises.iter().zip(1..) {
        file += &format!("$CATEGORY: {}/Exercise {number}\n\n", category(title));
        let mut seen = BTreeSet::new();
        for variant in 1..=variants {
            let seed = checksum(&format!("{} {number} variant {variant}", homework.salt));
            let (text, value) =
                question(exercise, seed).map_err(|error| error.at(format!("Exercise {number}")))?;
            if seen.insert(text.clone()) {
                let name = escaped(&format!("{title} {number}.{variant}"));
                file += &format!("::{name}::[html]{}{{#{}}}\n\n", escaped(&text), accepted(value));
            }
        }
    }
    Ok(file)
}
