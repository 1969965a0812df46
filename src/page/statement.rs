//! A problem and an algorithm's settings, stated for paper.

use crate::base::message::{Result, counted};
use crate::lab::entrant::Choice;
use crate::lab::sheet::{self, Block};
use crate::lab::{Document, Problem};

const MOST_ROWS: usize = 200;
const MOST_COLUMNS: usize = 65;

/// Each is its caption and its rows. The caption of one that is cut short says so.
pub fn tables(document: &Document) -> Vec<(String, Vec<Vec<String>>)> {
    let stated = document.content.stated();
    let table = |tab| {
        let sheet = document.content.clone().sheet(tab, document.content.uses_optional());
        let cells =
            sheet::cells(&*sheet, Block { top: 0, left: 0, bottom: MOST_ROWS, right: MOST_COLUMNS - 1 });
        let sizes =
            [(sheet.shape().rows - 1, MOST_ROWS, "row"), (sheet.shape().columns, MOST_COLUMNS, "column")];
        let cuts = sizes
            .into_iter()
            .filter(|(size, most, _)| size > most)
            .map(|(size, most, noun)| format!(", only the first {most} of {}", counted(size, noun)));
        (
            cuts.fold(sheet.about().label.to_string(), |caption, cut| caption + &cut),
            cells.into_iter().map(|row| row.into_iter().map(|cell| cell.text).collect()).collect(),
        )
    };
    let settings =
        stated.settings.iter().map(|setting| vec![setting.parameter.label.into(), setting.value.clone()]);
    let settings = (!stated.settings.is_empty()).then(|| {
        ("Settings".into(), [vec!["Setting".into(), "Value".into()]].into_iter().chain(settings).collect())
    });
    stated.tabs.iter().copied().map(table).chain(settings).collect()
}

/// " With k = 20." for each parameter, set or not. It solves the problem, and so is only for an exercise.
pub fn parameters(problem: &Problem, choice: &Choice) -> Result<String> {
    let run = problem.solve(&choice.algorithm, &choice.parameters)?;
    let assumed = run.assumed();
    let told = run.about().parameters.iter().filter_map(|each| {
        let value =
            assumed.get(each.name).or(choice.parameters.get(each.name)).map_or(each.default, String::as_str);
        (!value.is_empty()).then(|| format!(" With {} = {value}.", each.name))
    });
    Ok(told.collect())
}
