//! Questions on a balancing policy. The first column of a decision's table is given, and the rest is asked for.

use super::question::{Field, Judge, Question, choice};
use crate::balance::run::Run;
use crate::explanation::{Candidates, Mark, plain, say};
use crate::ordering::OrderBy;
use crate::time::significant;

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
    table.columns.truncate(1);
    for row in &mut table.rows {
        row.cells.truncate(1);
        row.cells.iter_mut().for_each(|cell| cell.mark = Mark::Plain);
    }
    Some((
        Question { givens: Some(Candidates { caption: "Before the decision".into(), ..table }), ..question },
        judge,
    ))
}
