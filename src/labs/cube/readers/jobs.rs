//! A table of hypercube jobs, whose columns are found by their headings.

use crate::base::decimal::is_value;
use crate::base::limits;
use crate::base::message::{Notice, Result, counted, refuse};
use crate::base::names::numbered;
use crate::base::number::Number;
use crate::labs::cube::LAB;
use crate::labs::cube::document::{Document, Job};
use crate::labs::cube::problem::{check_dimension, check_fits, check_time};
use crate::text::Reading;
use crate::text::cells::Row;
use crate::text::columns::{Columns, Role, column, in_cell, with_name};
use crate::text::headings::PROCESSOR_COUNT;
use crate::text::layout::Layout;
use crate::text::options::Options;
use crate::text::summaries::without_summaries;

const DIMENSION: &[&str] = &["dimension", "dim", "d"];
const TIME: &[&str] = &["time", "t", "runtime", "duration", "length"];
const RELEASE: &[&str] =
    &["release", "releasetime", "arrives", "arrival", "arrivaltime", "submit", "submittime", "r"];

const BY_DIMENSION: Role = Role("dimension");
const BY_COUNT: Role = Role("processors");
const TAKES: Role = Role("time");
const ARRIVES: Role = Role("arrival");

fn headed(layout: &Layout) -> Option<Vec<Role>> {
    let find = |words, role| Some((column(layout.header?, words)?, role));
    let size = find(DIMENSION, BY_DIMENSION).or(find(PROCESSOR_COUNT, BY_COUNT))?;
    Some(with_name(layout, [size, find(TIME, TAKES)?].into_iter().chain(find(RELEASE, ARRIVES))))
}

pub fn fits(layout: &Layout, options: &Options) -> bool {
    let is_cube_on_screen = layout.header.is_none() && options.is_in(LAB.kind) && by_position(layout).is_ok();
    let is_named = |names: &Vec<String>| {
        let has = |role: Role| names.iter().any(|name| name == role.0);
        has(TAKES) && (has(BY_DIMENSION) || has(BY_COUNT) || options.is_in(LAB.kind))
    };
    options.columns.as_ref().map_or_else(|| is_cube_on_screen || headed(layout).is_some(), is_named)
}

/// Without headings that we know: a name if the first cell is no number, a dimension, a time, and perhaps a release.
fn by_position(layout: &Layout) -> Result<Vec<Role>> {
    let size = usize::from(!is_value(layout.body[0].cell(0).text));
    if !(2..=3).contains(&layout.width.saturating_sub(size)) {
        refuse!(
            "{}: a job needs a dimension and a time, and may have an arrival. Head the columns with those words.",
            layout.body[0].place()
        );
    }
    Ok(with_name(layout, (size..).zip([BY_DIMENSION, TAKES, ARRIVES])))
}

/// The dimension of the least cube that holds the processors: those asked for, or else `needed`.
pub fn cube_for(needed: u64, options: &Options, reading: &mut Reading) -> Result<u32> {
    let processors = options.machines.map_or(needed, |count| count as u64);
    reading.understood.machines = Some(processors.min(1 << limits::DIMENSION) as usize);
    if !(1..=1 << limits::DIMENSION).contains(&processors) {
        refuse!(
            "A cube has from 1 to 1,048,576 processors, which is the limit of dimension 20, and not {processors}."
        );
    }
    Ok(processors.next_power_of_two().ilog2())
}

pub fn rounded_up(sizes: impl Iterator<Item = u64>, reading: &mut Reading) {
    let count = sizes.filter(|size| !size.is_power_of_two()).count();
    if count > 0 {
        reading
            .notices
            .push(Notice::new(format!("Rounded {} up to a power of two.", counted(count, "size"))));
    }
}

pub fn read(layout: &Layout, options: &Options, reading: &mut Reading) -> Result<Document> {
    limits::check_jobs(layout.body.len())?;
    let guess = headed(layout).map_or_else(|| by_position(layout), Ok);
    let columns =
        Columns::settle(layout, &[BY_DIMENSION, BY_COUNT, TAKES, ARRIVES], guess, options, reading)?;
    let ((sizes_at, sized), (time, _)) =
        (columns.needed(&[BY_DIMENSION, BY_COUNT])?, columns.needed(&[TAKES])?);
    let (names, release) = (columns.first(Role::NAME), columns.first(ARRIVES));
    columns.check_single(ARRIVES).and_then(|()| columns.check_within(layout.body))?;
    let body = without_summaries(layout.body, names, &[time], reading);
    let mark =
        layout.mark(&|at| [Some(sizes_at), Some(time), release].contains(&Some(at)), options, reading)?;
    let size = |row: &Row| {
        in_cell(row.cell(sizes_at), |text| match mark.signed(text)? {
            dimension if sized == BY_DIMENSION => Ok(1 << check_dimension(dimension)?),
            count if count.denominator() == 1 && count.numerator() > 0 => Ok(count.numerator() as u64),
            count => refuse!("A job needs a whole number of processors, 1 or more, and not {count}."),
        })
    };
    let sizes: Vec<u64> = body.iter().map(size).collect::<Result<_>>()?;
    let largest = sizes.iter().copied().max().unwrap_or(1).min(1 << limits::DIMENSION);
    let cube = cube_for(largest, options, reading)?;
    let job = |(index, (row, size)): (usize, (&Row, &u64))| {
        let release = release.map(|at| in_cell(row.cell(at), |text| mark.number(text)));
        Ok(Job {
            name: names.map_or_else(|| numbered('J', index), |at| row.cell(at).text.into()),
            dimension: in_cell(row.cell(sizes_at), |_| check_fits(size.next_power_of_two().ilog2(), cube))?,
            time: in_cell(row.cell(time), |text| check_time(mark.signed(text)?))?,
            release: release.transpose()?.unwrap_or(Number::ZERO),
        })
    };
    let jobs: Vec<Job> = body.iter().zip(&sizes).enumerate().map(job).collect::<Result<_>>()?;
    let why = if options.machines.is_none() { ", the least that holds the largest" } else { "" };
    reading.note(
        format!("Read as {}, on a cube of dimension {cube}{why}.", counted(jobs.len(), "job")),
        "--machines",
    );
    rounded_up(sizes.into_iter(), reading);
    Ok(Document { dimension: cube, jobs })
}
