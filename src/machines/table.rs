//! Reads the tasks of a table, once its columns have their roles.

use std::collections::BTreeMap;

use super::document::{Machine, Task, Work};
use crate::base::limits;
use crate::base::message::{Error, Notice, Result, quoted, refuse};
use crate::base::names::numbered;
use crate::base::number::Number;
use crate::text::Reading;
use crate::text::cells::{Cell, Row, SAMPLE};
use crate::text::columns::{Columns, Role, in_cell};
use crate::text::headings::{Meaning, is_setting, meaning, stem, time_unit};
use crate::text::layout::Layout;
use crate::text::options::Options;
use crate::text::roles::{self, LENGTH, MACHINE, PREDECESSORS, SUCCESSORS};
use crate::text::summaries::without_summaries;

const READY: [&str; 4] = ["ready", "ready at", "ready time", "free at"];

pub struct Table<'a> {
    pub columns: Columns,
    /// The rows that are tasks, unless the table is turned.
    pub rows: Vec<Row<'a>>,
    pub tasks: Vec<Task>,
    /// `None` where each task has one length.
    pub machines: Option<Vec<Machine>>,
}

/// A row or a column of the file that stands for a task or a machine.
#[derive(Clone, Copy)]
struct Line<'a> {
    index: usize,
    name: Option<Cell<'a>>,
}

fn is_ready(name: &str) -> bool {
    READY.iter().any(|word| word.eq_ignore_ascii_case(name))
}

/// The user's roles if there are any, and else the guess.
pub fn has_edges(layout: &Layout, options: &Options) -> bool {
    let is_edges =
        |name: &str| [PREDECESSORS, SUCCESSORS].iter().any(|role| role.0.eq_ignore_ascii_case(name.trim()));
    match &options.columns {
        Some(given) => given.iter().any(|name| is_edges(name)),
        None => {
            layout.width <= limits::MACHINES
                && roles::guess(layout, options, false).iter().any(|role| is_edges(role.0))
        }
    }
}

/// `one_is_a_machine` is for [`roles::guess`].
pub fn read<'a>(
    layout: &Layout<'a>,
    one_is_a_machine: bool,
    takes_dates: bool,
    options: &Options,
    reading: &mut Reading,
) -> Result<Table<'a>> {
    let (long, short) = (layout.body.len().max(layout.width), layout.body.len().min(layout.width));
    limits::check_table(long.saturating_sub(2), short.saturating_sub(2))?;
    let turned = *reading.understood.transpose.insert(options.transpose == Some(true));
    if !turned {
        limits::check_table(0, layout.width.saturating_sub(SAMPLE))?;
    }
    let has_ready = layout.body.iter().rev().take(3).any(|row| row.filled().any(|cell| is_ready(cell.text)));
    let guess = roles::guess(layout, options, one_is_a_machine || has_ready);
    let (offered, guess) = match takes_dates && !turned {
        true => ([&roles::ALL[..], &roles::DATES].concat(), roles::with_dates(layout, guess)),
        false => (roles::ALL.into(), guess),
    };
    let columns = Columns::settle(layout, &offered, Ok(guess), options, reading)?;
    roles::DATES.into_iter().try_for_each(|role| columns.check_single(role))?;
    let dates = roles::DATES.map(|role| columns.first(role));
    let (names, numbers) = (columns.first(Role::NAME), numbers(layout, &columns)?);
    reading.understood.labels = Some(names.is_some());
    if !columns.0.last().is_some_and(|last| [PREDECESSORS, SUCCESSORS].contains(last)) {
        columns.check_within(layout.body)?;
    }
    check_units(layout, &numbers)?;
    let rows = without_summaries(layout.body, names, &numbers, reading);
    if let Some(name) =
        names.zip(rows.last()).map(|(at, row)| row.cell(at)).filter(|name| is_setting(name.text))
    {
        let text = format!(
            "{}: {} was read as a task. Set the machines and their speeds once the table is open.",
            name.place(),
            quoted(name.text)
        );
        reading.guess(Notice::new(text));
    }
    let mark = layout.mark(
        &|column| numbers.binary_search(&column).is_ok() || dates.contains(&Some(column)),
        options,
        reading,
    )?;

    let down: Vec<_> = rows
        .iter()
        .enumerate()
        .map(|(index, row)| Line { index, name: names.map(|at| row.cell(at)) })
        .collect();
    let across: Vec<_> = numbers.iter().map(|&index| Line { index, name: layout.heading(index) }).collect();
    let (mut tasks, machines) = if turned { (across, down) } else { (down, across) };
    let cell = |task: &Line, machine: &Line| {
        if turned { rows[machine.index].cell(task.index) } else { rows[task.index].cell(machine.index) }
    };
    let ready = tasks.pop_if(|line| line.name.is_some_and(|name| is_ready(name.text)));
    limits::check_table(tasks.len(), machines.len())?;
    let has_lengths = columns.first(LENGTH).is_some() && machines.len() == 1 && ready.is_none();
    let work = |task: &Line| match has_lengths {
        true => in_cell(cell(task, &machines[0]), |text| mark.number(text)).map(Work::Length),
        false => machines
            .iter()
            .map(|machine| in_cell(cell(task, machine), |text| mark.time(text)))
            .collect::<Result<_>>()
            .map(Work::Times),
    };
    let named = tasks.iter().zip(self::names('T', "task", &tasks)?);
    let task = |(task, name): (&Line, String)| {
        let [due, weight] = dates.map(|at| {
            let given = at.map(|at| rows[task.index].cell(at)).filter(|cell| !roles::is_none(cell.text));
            given.map(|cell| in_cell(cell, |text| mark.number(text))).transpose()
        });
        Ok(Task { due: due?, weight: weight?.unwrap_or(Number::ONE), ..Task::new(name, work(task)?) })
    };
    let tasks = named.map(task).collect::<Result<_>>()?;
    if has_lengths {
        return Ok(Table { columns, rows, tasks, machines: None });
    }
    let mut own: Vec<_> = self::names('M', "machine", &machines)?.into_iter().map(Machine::named).collect();
    let family = own.first().and_then(|first| stem(&first.name));
    reading.is_guess |= own.iter().any(|machine| {
        meaning(&machine.name) != Meaning::Machine && (family.is_none() || stem(&machine.name) != family)
    });
    if let Some(ready) = ready {
        for (machine, line) in own.iter_mut().zip(&machines) {
            machine.ready = in_cell(cell(&ready, line), |text| mark.number(text))?;
        }
        let per = if turned { "column" } else { "row" };
        reading.notices.push(Notice::new(format!("The last {per} gives the machines’ ready times.")));
    }
    Ok(Table { columns, rows, tasks, machines: Some(own) })
}

fn check_units(layout: &Layout, numbers: &[usize]) -> Result<()> {
    let mut units =
        numbers.iter().filter_map(|&at| Some((time_unit(layout.title(at))?, layout.heading(at)?)));
    let first = units.next().map(|(unit, _)| unit);
    match first.zip(units.find(|(unit, _)| Some(*unit) != first)) {
        Some((first, (other, cell))) => refuse!(
            "{}: the headings mix the units “{first}” and “{other}”. Use one throughout.",
            cell.place()
        ),
        None => Ok(()),
    }
}

/// The machines' columns, or else the one of lengths.
fn numbers(layout: &Layout, columns: &Columns) -> Result<Vec<usize>> {
    let text = match (columns.all(MACHINE), columns.all(LENGTH)) {
        (machines, lengths) if machines.is_empty() && lengths.len() == 1 => return Ok(lengths),
        (machines, lengths) if !machines.is_empty() && lengths.is_empty() => return Ok(machines),
        (_, lengths) if lengths.is_empty() => {
            format!("{}: the table has names, but no run times beside them.", layout.body[0].place())
        }
        _ => "A table has one column of lengths, or a column for each machine, and not both.".into(),
    };
    Err(Error::new(text).settled_by("--columns"))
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
