//! A table of run times, with or without names along its top and side.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{LENGTHS, lists};
use crate::base::limits;
use crate::base::message::{Notice, Result, counted, quoted, refuse};
use crate::base::names::numbered;
use crate::machines::document::{Document, Machine, Task, Work};
use crate::text::Reading;
use crate::text::cells::{Cell, Row, SAMPLE, usual_size};
use crate::text::columns::SUMMARIES;
use crate::text::decimal::{DecimalMark, is_value};
use crate::text::layout::{Layout, is_corner};
use crate::text::options::Options;

const READY: [&str; 4] = ["ready", "ready at", "ready time", "free at"];

/// A row or a column of the file that stands for a task or a machine.
#[derive(Clone, Copy)]
struct Line<'a> {
    index: usize,
    name: Option<Cell<'a>>,
}

impl Line<'_> {
    fn is_named(&self, words: &[&str]) -> bool {
        self.name.is_some_and(|name| words.iter().any(|word| word.eq_ignore_ascii_case(name.text)))
    }

    /// Whether its name is one of `stems` and a number, such as M1 or Machine 2.
    fn is_numbered(&self, stems: &[&str]) -> bool {
        self.name.is_some_and(|name| {
            let stem = name.text.trim_end_matches(|c: char| c.is_ascii_digit() || " _-".contains(c));
            stems.iter().any(|word| word.eq_ignore_ascii_case(stem))
        })
    }

    fn is_like_machine(&self) -> bool {
        self.is_numbered(&["m", "p", "machine", "processor", "host", "vm", "cpu"])
    }
}

pub fn read(layout: &Layout, options: &Options, reading: &mut Reading) -> Result<Document> {
    let (mut tasks, mut machines) = rows_and_columns(layout, options, reading)?;
    let turned = *reading.understood.transpose.insert(options.transpose == Some(true));
    if turned {
        std::mem::swap(&mut tasks, &mut machines);
    }
    let cell = |task: &Line, machine: &Line| {
        let (row, column) = if turned { (machine, task) } else { (task, machine) };
        layout.body[row.index].cell(column.index)
    };
    for lines in [&mut tasks, &mut machines] {
        if let Some(Line { name: Some(name), .. }) = lines.pop_if(|line| line.is_named(&SUMMARIES)) {
            reading.notices.push(Notice::new(format!(
                "{}: {} was left out.",
                name.place(),
                quoted(name.text)
            )));
        }
    }
    let ready = tasks.pop_if(|line| line.is_named(&READY));
    limits::check_table(tasks.len(), machines.len())?;
    let task_names = names('T', "task", &tasks)?;

    let is_lengths = match (options.names(LENGTHS.id), &machines[..]) {
        (true, [_]) => true,
        (true, _) => {
            refuse!("A list of task lengths has one column of numbers, not {}.", machines.len())
        }
        (false, lines) => {
            options.format.is_none() && ready.is_none() && matches!(lines, [only] if !only.is_like_machine())
        }
    };
    let work = |task: &Line| match is_lengths {
        true => parse(cell(task, &machines[0]), layout.mark, DecimalMark::number).map(Work::Length),
        false => (machines.iter().map(|machine| parse(cell(task, machine), layout.mark, DecimalMark::time)))
            .collect::<Result<_>>()
            .map(Work::Times),
    };
    let mut document = Document::default();
    for (task, name) in tasks.iter().zip(task_names) {
        document.tasks.push(Arc::new(Task::new(name, work(task)?)));
    }
    if is_lengths {
        reading.understood.format = Some(LENGTHS.id.into());
        document.machines = Machine::numbered(lists::equal_machines(tasks.len(), options, reading)?);
        return Ok(document);
    }
    document.machines = names('M', "machine", &machines)?.into_iter().map(Machine::named).collect();
    let shape = format!("{} on {}", counted(tasks.len(), "task"), counted(machines.len(), "machine"));
    let (per, doubt) =
        (if turned { "column" } else { "row" }, tasks.first().is_some_and(Line::is_like_machine));
    let doubt = if doubt { " The tasks are named like machines: is each row a machine?" } else { "" };
    reading.note(
        format!("Read as a table of {shape}, a {per} per task.{doubt}"),
        "--transpose, --header, --labels",
    );
    if let Some(ready) = ready {
        for (machine, line) in document.machines.iter_mut().zip(&machines) {
            machine.ready = parse(cell(&ready, line), layout.mark, DecimalMark::number)?;
        }
        reading.notices.push(Notice::new(format!("The last {per} gives the machines’ ready times.")));
    }
    Ok(document)
}

fn parse<T>(cell: Cell, mark: DecimalMark, read: fn(DecimalMark, &str) -> Result<T>) -> Result<T> {
    read(mark, cell.text).map_err(|error| error.at(cell.place()))
}

fn rows_and_columns<'a>(
    layout: &Layout<'a>,
    options: &Options,
    reading: &mut Reading,
) -> Result<(Vec<Line<'a>>, Vec<Line<'a>>)> {
    let Layout { header, body, .. } = *layout;
    reading.understood.header = Some(header.is_some());
    let width = usual_size(body, Row::width).unwrap_or(0).max(header.map_or(0, Row::width));
    limits::check_table(body.len().max(width).saturating_sub(2), body.len().min(width).saturating_sub(2))?;
    if let Some(extra) = body.iter().find_map(|row| row.filled().find(|cell| cell.column >= width)) {
        refuse!(
            "{}: {} lies beyond the table, which has {}.",
            extra.place(),
            quoted(extra.text),
            counted(width, "column")
        );
    }
    let is_used = |&column: &usize| body.iter().chain(&header).any(|row| !row.cell(column).text.is_empty());
    let used: Vec<usize> = (0..width).filter(is_used).collect();
    let label = label_column(layout, &used, options);
    reading.understood.labels = Some(label.is_some());

    // A header without a corner cell is one cell short, and starts above the names.
    let lacks_corner = |row: Row| {
        row.width() + 1 == width && label.is_some_and(|at| at == used[0] && !is_corner(row.cell(at).text))
    };
    let shift = usize::from(header.is_some_and(lacks_corner));
    let columns = used.iter().filter(|&&index| Some(index) != label);
    let mut columns: Vec<_> =
        columns.map(|&index| Line { index, name: header.map(|row| row.cell(index - shift)) }).collect();
    columns.retain(|column| match column.name {
        Some(name) if is_remarks(body, column) => {
            let text = format!(
                "{}: the column {} holds no numbers, and was left out.",
                name.place(),
                quoted(name.text)
            );
            reading.notices.push(Notice::new(text));
            false
        }
        _ => true,
    });
    if columns.is_empty() {
        refuse!("{}: the table has names, but no run times beside them.", body[0].place());
    }
    let rows = body
        .iter()
        .enumerate()
        .map(|(index, row)| Line { index, name: label.map(|column| row.cell(column)) });
    Ok((rows.collect(), columns))
}

/// The column of names: the first, or a later one that the header calls "Task" or the like.
fn label_column(layout: &Layout, used: &[usize], options: &Options) -> Option<usize> {
    let first = used.first().copied()?;
    if let Some(given) = options.labels {
        return given.then_some(first);
    }
    let sample = &layout.body[..layout.body.len().min(SAMPLE)];
    let is_words = |column: usize| {
        let cells = sample.iter().map(|row| row.cell(column).text);
        2 * cells.filter(|text| !text.is_empty() && !is_value(text)).count() > sample.len()
    };
    let heading = |column: usize| layout.header.map(|row| row.cell(column).text);
    if used.len() > 1 && (is_words(first) || heading(first).is_some_and(is_corner)) {
        return Some(first);
    }
    used[1..]
        .iter()
        .copied()
        .find(|&at| is_words(at) && heading(at).is_some_and(|text| !text.is_empty() && is_corner(text)))
}

/// Whether a column holds only words, as one of notes does.
fn is_remarks(body: &[Row], column: &Line) -> bool {
    let mut cells =
        body.iter().map(|row| row.cell(column.index).text).filter(|text| !text.is_empty()).peekable();
    let is_word = |text: &str| {
        text.starts_with(char::is_alphabetic) && !is_value(text) && !text.eq_ignore_ascii_case("nan")
    };
    body.len() > 1 && !column.is_like_machine() && cells.peek().is_some() && cells.all(is_word)
}

fn names(prefix: char, noun: &str, lines: &[Line]) -> Result<Vec<String>> {
    let mut seen = BTreeMap::new();
    let name = |(index, line): (usize, &Line<'_>)| match line.name {
        None => Ok(numbered(prefix, index)),
        Some(cell) if cell.text.is_empty() => refuse!("{}: the {noun} needs a name.", cell.place()),
        Some(cell) => match seen.insert(cell.text.to_string(), index).and_then(|earlier| lines[earlier].name)
        {
            Some(first) => {
                refuse!(
                    "{}: a second {noun} is named {} (first: {}).",
                    cell.place(),
                    quoted(cell.text),
                    first.place()
                )
            }
            None => Ok(cell.text.into()),
        },
    };
    lines.iter().enumerate().map(name).collect()
}
