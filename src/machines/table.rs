//! Reads the tasks of a table, once its columns have their roles.

use std::collections::BTreeMap;

use super::document::{Machine, Task, Work};
use crate::base::limits;
use crate::base::message::{Notice, Result, quoted, refuse};
use crate::base::names::numbered;
use crate::base::number::Number;
use crate::text::Reading;
use crate::text::cells::{Cell, Row, SAMPLE};
use crate::text::columns::{in_cell, is_none};
use crate::text::headings::{Meaning, is_setting, meaning};
use crate::text::numbers::{Numbers, sum};
use crate::text::options::Options;
use crate::text::roles::{ASK, Role, Roles, listed, number_columns, question};
use crate::text::table::Table;
use crate::text::task_roles::{self, DUE, ESTIMATES, OVERRUN, PREDECESSORS, SUCCESSORS, WEIGHT, Wanted};

const READY: [&str; 4] = ["ready", "ready at", "ready time", "free at"];

pub struct Tasks {
    pub roles: Roles,
    /// They are the table's first rows, unless it is turned.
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

/// Which columns hold the tasks' times.
#[derive(Clone, Copy, PartialEq)]
enum Times {
    Machines,
    Lengths,
    Estimates,
}

fn is_ready(name: &str) -> bool {
    READY.iter().any(|word| word.eq_ignore_ascii_case(name))
}

fn settle(table: &Table, mut wanted: Wanted, options: &Options, reading: &mut Reading) -> Result<Roles> {
    let rows = table.rows().len();
    limits::check_at_least(rows.max(table.width).saturating_sub(2), rows.min(table.width).saturating_sub(2))?;
    let is_turned = *reading.understood.transpose.insert(options.transpose == Some(true));
    if !is_turned {
        limits::check_at_least(0, table.width.saturating_sub(SAMPLE))?;
    }
    wanted.one_is_a_machine |=
        table.rows().rev().take(3).any(|row| row.filled().any(|cell| is_ready(cell.text)));
    wanted.dates &= !is_turned;
    let form = match (is_turned, wanted.dates) {
        (true, _) => task_roles::TURNED,
        (false, true) => task_roles::WITH_DATES,
        (false, false) => task_roles::WITHOUT_DATES,
    };
    let roles = form.settle(table, Ok(task_roles::guess(table, wanted, options)), options, reading)?;
    reading.understood.labels = Some(roles.first(Role::NAME).is_some());
    // A list of predecessors that was not quoted runs on into further cells.
    if !roles.0.last().is_some_and(|last| [PREDECESSORS, SUCCESSORS].contains(last)) {
        roles.check_within(table)?;
    }
    Ok(roles)
}

pub fn read(table: &Table, wanted: Wanted, options: &Options, reading: &mut Reading) -> Result<Tasks> {
    let roles = settle(table, wanted, options, reading)?;
    let is_turned = options.transpose == Some(true);
    let (mut kind, columns) = time_columns(table, &roles)?;
    let names = roles.first(Role::NAME);
    let due = roles.first(DUE);
    let weight = roles.first(WEIGHT);
    let times = [&columns[..], due.as_slice()].concat();
    let factors: Vec<_> = weight.into_iter().chain(roles.first(OVERRUN)).collect();
    let numbers = Numbers::of(table, &times, &factors, options, reading)?;

    let rows: Vec<_> = table.rows().collect();
    let down = rows.iter().enumerate().map(|(index, row)| Line { index, name: names.map(|at| row.cell(at)) });
    let across = columns.iter().map(|&index| Line { index, name: table.heading(index) });
    let (mut tasks, mut machines): (Vec<_>, Vec<_>) =
        if is_turned { (across.collect(), down.collect()) } else { (down.collect(), across.collect()) };
    let overruns = match is_turned {
        true => take_row_of_overruns(&mut machines),
        false => roles.first(OVERRUN).map(|index| Line { index, name: table.heading(index) }),
    };
    let cell = |task: &Line, machine: &Line| {
        if is_turned { rows[machine.index].cell(task.index) } else { rows[task.index].cell(machine.index) }
    };
    let ready =
        tasks.pop_if(|line| kind != Times::Estimates && line.name.is_some_and(|name| is_ready(name.text)));
    limits::check_table(tasks.len(), machines.len())?;
    if kind == Times::Lengths && (machines.len() > 1 || ready.is_some()) {
        kind = Times::Machines;
    }
    let work = |task: &Line| match kind {
        Times::Lengths => numbers.time(cell(task, &machines[0])).map(Work::Length),
        Times::Estimates => expected(rows[task.index], &columns, &numbers).map(Work::Length),
        Times::Machines => {
            let times = machines.iter().map(|machine| numbers.time_or_never(cell(task, machine)));
            times.collect::<Result<_>>().map(Work::Times)
        }
    };
    let task = |(task, name): (&Line, String)| {
        let given =
            |at: Option<usize>| at.map(|at| rows[task.index].cell(at)).filter(|cell| !is_none(cell.text));
        let weight = given(weight).map(|cell| in_cell(cell, |text| numbers.mark.number(text))).transpose()?;
        let due = given(due).map(|cell| numbers.time(cell)).transpose()?;
        let overrun = overruns.map(|line| cell(task, &line)).filter(|cell| !is_none(cell.text));
        let overrun = overrun.map(|cell| in_cell(cell, |text| overrun_in(text, &numbers))).transpose()?;
        Ok(Task { due, overrun, weight: weight.unwrap_or(Number::ONE), ..Task::new(name, work(task)?) })
    };
    let read = tasks.iter().zip(self::names('T', "task", &tasks)?).map(task).collect::<Result<_>>()?;
    if let Some(name) = tasks.last().and_then(|last| last.name).filter(|name| is_setting(name.text)) {
        let advice = "Set the machines and their speeds once the table is open.";
        reading.guess(Notice::new(format!(
            "{}: {} was read as a task. {advice}",
            name.place(),
            quoted(name.text)
        )));
    }
    if let Some(heading) = overruns.and_then(|line| line.name) {
        reading.notices.push(Notice::new(format!(
            "The tasks’ overruns were read from {}. A task really takes its time multiplied by its overrun.",
            quoted(heading.text)
        )));
    }
    if kind == Times::Estimates {
        let text = "Each task’s length is PERT’s expected time: (optimistic + 4 × likely + pessimistic) ÷ 6.";
        reading.guess(Notice::new(text).changed_by("--columns"));
    }
    if kind != Times::Machines {
        return Ok(Tasks { roles, tasks: read, machines: None });
    }
    let mut own: Vec<_> = self::names('M', "machine", &machines)?.into_iter().map(Machine::named).collect();
    if !is_turned && options.columns.is_none() {
        tell_of_machines(table, &columns, reading);
    }
    if let Some(ready) = ready {
        for (machine, line) in own.iter_mut().zip(&machines) {
            machine.ready = numbers.time(cell(&ready, line))?;
        }
        let per = if is_turned { "column" } else { "row" };
        reading.notices.push(Notice::new(format!("The last {per} gives the machines’ ready times.")));
    }
    Ok(Tasks { roles, tasks: read, machines: Some(own) })
}

/// In a turned table, the overruns stand among the machines' rows.
fn take_row_of_overruns<'a>(rows: &mut Vec<Line<'a>>) -> Option<Line<'a>> {
    let is_of_overruns = |row: &Line| row.name.is_some_and(|name| meaning(name.text) == Meaning::Overrun);
    let at = rows.iter().position(is_of_overruns).filter(|_| rows.len() > 1)?;
    Some(rows.remove(at))
}

fn overrun_in(text: &str, numbers: &Numbers) -> Result<Number> {
    let overrun = numbers.mark.signed(text)?;
    if overrun.numerator() <= 0 {
        refuse!("An overrun must be more than 0. A task that takes just its estimate has the overrun 1.");
    }
    Ok(overrun)
}

/// Where the headings do not say that the columns are machines, the user is told that they were taken to be.
fn tell_of_machines(table: &Table, columns: &[usize], reading: &mut Reading) {
    let says_so = |at: &usize| matches!(table.columns[*at].meaning(), Meaning::Machine | Meaning::Blank);
    if columns.iter().all(says_so) {
        return;
    }
    let names = listed(columns.iter().map(|&at| quoted(table.title(at))), "and");
    reading.note(format!("Took {names} for the names of machines."), "--columns");
    let is_numbered_name = |at: &usize| {
        let column = &table.columns[*at];
        column.is_in_family && column.heading.stem == table.columns[columns[0]].heading.stem
    };
    reading.is_guess |= !columns.iter().all(is_numbered_name);
}

/// PERT's mean of a row's three estimates, whose columns are given from the least to the greatest.
fn expected(row: Row, columns: &[usize], numbers: &Numbers) -> Result<Number> {
    let estimates = columns.iter().map(|&at| numbers.time(row.cell(at))).collect::<Result<Vec<_>>>()?;
    if !estimates.is_sorted_by_key(|estimate| estimate.to_fraction()) {
        let text = "The optimistic, likely and pessimistic times must be in that order, from the least to the greatest.";
        return Err(question(text.into()).at(row.place()));
    }
    let weighted = estimates[1].divided_by(Number::ratio(1, 4))?;
    sum(sum(estimates[0], weighted)?, estimates[2])?.divided_by(Number::whole(6))
}

fn time_columns(table: &Table, roles: &Roles) -> Result<(Times, Vec<usize>)> {
    let estimates: Vec<_> = ESTIMATES.into_iter().filter_map(|role| roles.first(role)).collect();
    let mut kinds = vec![
        (Times::Machines, roles.all(Role::MACHINE)),
        (Times::Lengths, roles.all(Role::LENGTH)),
        (Times::Estimates, estimates),
    ];
    kinds.retain(|(_, columns)| !columns.is_empty());
    let has_unread_numbers = || number_columns(table).into_iter().any(|at| roles.0[at] == Role::IGNORED);
    Err(question(match kinds.pop() {
        Some(_) if !kinds.is_empty() => {
            "A table has one column of lengths, or three estimates, or a column for each machine, and only one of these.".into()
        }
        Some((Times::Estimates, columns)) if columns.len() < ESTIMATES.len() => {
            "PERT needs three estimates: “optimistic”, “likely” and “pessimistic”.".into()
        }
        Some(found) => return Ok(found),
        None if has_unread_numbers() => format!("It is not clear which column holds the run times. {ASK}"),
        None => format!("{}: the table has names, but no run times beside them.", table.first_row().place()),
    }))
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
