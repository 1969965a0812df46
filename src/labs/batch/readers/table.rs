//! A table of jobs that queue, such as an operating-system course's table of arrivals and bursts.

use super::{machine, tell};
use crate::base::decimal::is_value;
use crate::base::limits;
use crate::base::message::{Result, refuse};
use crate::base::names::numbered;
use crate::base::number::Number;
use crate::labs::batch::LAB;
use crate::labs::batch::document::{Document, Job, check_count, check_fits, check_length};
use crate::text::Reading;
use crate::text::cells::Row;
use crate::text::columns::{Columns, Role, column, in_cell, with_name};
use crate::text::headings::{Meaning, PROCESSOR_COUNT, meaning};
use crate::text::layout::Layout;
use crate::text::options::Options;
use crate::text::summaries::without_summaries;

const ESTIMATE: &[&str] =
    &["estimate", "estimatedtime", "walltime", "timelimit", "limit", "requestedtime", "requested"];

const NEEDS: Role = Role("processors");
const TAKES: Role = Role("time");
const ASKS_FOR: Role = Role("estimate");
const ARRIVES: Role = Role("arrival");

fn headed(layout: &Layout) -> Option<Vec<Role>> {
    let header = layout.header?;
    let mut found: Vec<_> = [(PROCESSOR_COUNT, NEEDS), (ESTIMATE, ASKS_FOR)]
        .into_iter()
        .filter_map(|(words, role)| Some((column(header, words)?, role)))
        .collect();
    let with = |wanted: &[Meaning]| -> Vec<usize> {
        let is_free = |at: &usize| found.iter().all(|(taken, _)| taken != at);
        (0..layout.width).filter(is_free).filter(|&at| wanted.contains(&meaning(layout.title(at)))).collect()
    };
    if !with(&[Meaning::Predecessors]).is_empty() || with(&[Meaning::Machine]).len() > 1 {
        return None;
    }
    // "CPU burst" reads like a machine's name.
    let times = [&[Meaning::Time][..], &[Meaning::Machine], &[Meaning::Amount]]
        .map(with)
        .into_iter()
        .find(|all| !all.is_empty())?;
    for (all, role) in [(with(&[Meaning::Arrival]), ARRIVES), (times, TAKES)] {
        found.extend(all.iter().map(|&at| (at, if all.len() == 1 { role } else { Role::UNCLEAR })));
    }
    let mut roles = with_name(layout, found);
    let named = (0..layout.width).find(|&at| meaning(layout.title(at)) == Meaning::Name);
    named.filter(|_| !roles.contains(&Role::NAME)).into_iter().for_each(|at| roles[at] = Role::NAME);
    Some(roles)
}

/// As the lab's own table has them, after a name if the first cell is no number.
fn by_position(layout: &Layout) -> Result<Vec<Role>> {
    let first = usize::from(!is_value(layout.body[0].cell(0).text));
    let roles: &[Role] = match layout.width.saturating_sub(first) {
        2 => &[ARRIVES, TAKES],
        3 => &[NEEDS, TAKES, ARRIVES],
        4 => &[NEEDS, TAKES, ASKS_FOR, ARRIVES],
        _ => refuse!(
            "{}: a job has a time, and may have a size, an estimate and an arrival. Head the columns with those words.",
            layout.body[0].place()
        ),
    };
    Ok(with_name(layout, (first..).zip(roles.iter().copied())))
}

pub fn fits(layout: &Layout, options: &Options) -> bool {
    let is_here = options.is_in(LAB.kind);
    if let Some(names) = &options.columns {
        let has = |role: Role| names.iter().any(|name| name == role.0);
        let is_sized = has(NEEDS) || has(Role("dimension"));
        return has(ASKS_FOR) || (has(TAKES) && if is_here { !has(Role("dimension")) } else { !is_sized });
    }
    match headed(layout) {
        _ if layout.header.is_some_and(|header| column(header, &["dimension", "dim"]).is_some()) => false,
        Some(roles) => {
            (0..layout.width).any(|at| meaning(layout.title(at)) == Meaning::Arrival)
                || (is_here && roles.contains(&NEEDS))
        }
        None => is_here && layout.header.is_none() && by_position(layout).is_ok(),
    }
}

pub fn read(layout: &Layout, options: &Options, reading: &mut Reading) -> Result<Document> {
    limits::check_jobs(layout.body.len())?;
    let optional = [NEEDS, ASKS_FOR, ARRIVES];
    let guess = headed(layout).map_or_else(|| by_position(layout), Ok);
    let columns = Columns::settle(layout, &[NEEDS, TAKES, ASKS_FOR, ARRIVES], guess, options, reading)?;
    let (names, time, [size, estimate, release]) =
        (columns.first(Role::NAME), columns.needed(&[TAKES])?.0, optional.map(|role| columns.first(role)));
    optional.into_iter().try_for_each(|role| columns.check_single(role))?;
    columns.check_within(layout.body)?;
    let body = without_summaries(layout.body, names, &[time], reading);
    let mark =
        layout.mark(&|at| [size, Some(time), estimate, release].contains(&Some(at)), options, reading)?;
    let job = |(index, row): (usize, &Row)| {
        let length = |noun, at| in_cell(row.cell(at), |text| check_length(noun, mark.signed(text)?));
        let estimate = estimate
            .filter(|&at| !row.cell(at).text.is_empty())
            .map(|at| length("estimate", at))
            .transpose()?;
        let time = length("time", time)?;
        Ok(Job {
            name: names.map_or_else(|| numbered('J', index), |at| row.cell(at).text.into()),
            processors: size
                .map_or(Ok(1), |at| in_cell(row.cell(at), |text| check_count(mark.signed(text)?)))?,
            time,
            estimate: estimate.filter(|&estimate| estimate != time),
            release: release
                .map_or(Ok(Number::ZERO), |at| in_cell(row.cell(at), |text| mark.number(text)))?,
        })
    };
    let jobs: Vec<Job> = body.iter().enumerate().map(job).collect::<Result<_>>()?;
    let widest = jobs.iter().map(|job| job.processors).max().unwrap_or(1);
    let (processors, why) = machine(
        options.processors.filter(|&own| size.is_some() && own >= widest).map(u64::from),
        widest.into(),
        options,
        reading,
    )?;
    for (row, job) in body.iter().zip(&jobs) {
        in_cell(row.cell(size.unwrap_or(0)), |_| check_fits(job.processors, processors))?;
    }
    let document = Document::new(processors, jobs);
    tell(&document, why, reading);
    Ok(document)
}
