//! Questions on a balancing policy. The first columns of a decision's table are given, and the rest is asked for.

use super::replay::Moment;
use super::run::BalanceRun;
use super::story::{Answer, Story, answers};
use crate::base::explanation::{Candidates, Figure, Mark, plain, say};
use crate::base::ordering::OrderBy;
use crate::base::time::significant;
use crate::lab::attempt::Edition;
use crate::lab::question::{Field, Judge, MOST_DECISIONS, Question, Stop, choice};

/// The hosts or groups that the policy itself chose.
pub fn chosen(story: &Story) -> Vec<Answer> {
    let rows = story.explanation.table.rows.iter().enumerate();
    let marked = rows.filter(|(_, row)| row.cells.iter().any(|cell| story.question.1.contains(&cell.mark)));
    let mut chosen = answers(marked.map(|(at, row)| row.heading.task.unwrap_or(at)));
    chosen.sort_unstable();
    chosen
}

pub fn of_decision<'a>(run: &BalanceRun, step: usize, edition: Edition) -> Option<(Question, Judge<'a>)> {
    let moment = run.at_decision(step);
    let story = moment.story?;
    let mut right = [chosen(&story), story.also_right].concat();
    if edition == Edition::First {
        right.extend(story.seemed_right);
    }
    let mut table = story.explanation.table;
    // Those that act may have been put first.
    table.rows.order_by(|row| row.heading.task);
    let subjects: Vec<_> =
        table.rows.iter().enumerate().map(|(at, row)| row.heading.task.unwrap_or(at)).collect();
    let option = |answer: Answer| match answer {
        Some(subject) => subjects.iter().position(|&each| each == subject),
        None => Some(subjects.len()),
    };
    let right = right.into_iter().filter_map(option).collect();
    let field = Field::among(
        table.corner,
        table.rows.iter().map(|row| row.heading.text.as_str()).chain(["none of them"]),
    );
    let about = &run.setup.policy.about;
    let thresholds: Vec<_> = story.thresholds.iter().map(|threshold| threshold.label.as_str()).collect();
    let hints = [about.idea.into()].into_iter().chain(
        (!thresholds.is_empty())
            .then(|| format!("Compare each queue with these limits: {}.", thresholds.join(", "))),
    );
    let words = format!("{} {}", story.occasion, story.question.0);
    let prompt =
        say("It is time {}. {}", [plain(significant(moment.world.now, 5)), plain(words.trim_start())]);
    let (question, judge) = choice(prompt, field, right, hints.collect());
    table.columns.truncate(story.given);
    for (row, &subject) in table.rows.iter_mut().zip(&subjects) {
        row.cells.truncate(story.given);
        row.cells.iter_mut().for_each(|cell| cell.mark = Mark::Plain);
        row.cells.extend(story.further.iter().map(|(_, texts)| Figure::new(&texts[subject])));
    }
    table.columns.extend(story.further.into_iter().map(|(heading, _)| heading));
    Some((
        Question { givens: Some(Candidates { caption: "Before the decision".into(), ..table }), ..question },
        judge,
    ))
}

/// Early decisions, passing over any that would have the same answer as the one before.
/// Homework of the first edition asks about these, so which they are must never change.
pub fn varied_decisions(run: &BalanceRun) -> Vec<Stop> {
    let mut all: Vec<_> =
        (1..=run.record.course.decisions.min(80)).map(|step| (step, run.at_decision(step))).collect();
    all.dedup_by_key(|(_, moment)| {
        let story = moment.story.as_ref()?;
        let marked = story
            .explanation
            .table
            .rows
            .iter()
            .filter(|row| row.cells.iter().any(|cell| story.question.1.contains(&cell.mark)));
        Some((story.question.0, marked.map(|row| row.heading.text.clone()).collect::<Vec<_>>()))
    });
    let stop = |(step, moment): (usize, Moment)| Stop {
        worked_out: None,
        ranks: false,
        step,
        before: (moment.world.now > 0.0).then(|| moment.world.now.next_down()),
    };
    all.into_iter().take(MOST_DECISIONS).map(stop).collect()
}
