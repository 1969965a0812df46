//! Questions on a balancing policy. The first columns of a decision's table are given, and the rest is asked for.

use super::replay::Moment;
use super::run::Run;
use crate::base::explanation::{Candidates, Mark, plain, say};
use crate::base::ordering::OrderBy;
use crate::base::time::significant;
use crate::lab::question::{Field, Judge, MOST_DECISIONS, Question, Stop, choice};

pub fn of_decision<'a>(run: &Run, step: usize) -> Option<(Question, Judge<'a>)> {
    let moment = run.at_decision(step);
    let story = moment.story?;
    let (mut table, (words, marks)) = (story.explanation.table, story.question);
    // Those that act may have been put first.
    table.rows.order_by(|row| row.heading.task);
    let is_marked = |at: &usize| table.rows[*at].cells.iter().any(|cell| marks.contains(&cell.mark));
    let mut right: Vec<_> = (0..table.rows.len()).filter(is_marked).collect();
    right.extend(right.is_empty().then_some(table.rows.len()));
    let field = Field::among(
        table.corner,
        table.rows.iter().map(|row| row.heading.text.as_str()).chain(["none of them"]),
    );
    let about = &run.setup.policy.about;
    let thresholds: Vec<_> = story.thresholds.iter().map(|threshold| threshold.label.as_str()).collect();
    let hints = [about.idea.into()]
        .into_iter()
        .chain((!thresholds.is_empty()).then(|| format!("Compare with: {}.", thresholds.join(", "))));
    let prompt = say("It is time {}. {}", [plain(significant(moment.world.now, 5)), plain(words)]);
    let (question, judge) = choice(prompt, field, right, hints.collect());
    table.columns.truncate(story.given);
    for row in &mut table.rows {
        row.cells.truncate(story.given);
        row.cells.iter_mut().for_each(|cell| cell.mark = Mark::Plain);
    }
    Some((
        Question { givens: Some(Candidates { caption: "Before the decision".into(), ..table }), ..question },
        judge,
    ))
}

/// Early decisions, passing over any that would have the same answer as the one before.
pub fn varied_decisions(run: &Run) -> Vec<Stop> {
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
        ranks: false,
        step,
        before: (moment.world.now > 0.0).then(|| moment.world.now.next_down()),
    };
    all.into_iter().take(MOST_DECISIONS).map(stop).collect()
}
