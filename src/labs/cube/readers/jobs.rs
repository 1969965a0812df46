//! A table of hypercube jobs, whose columns are found by their headings.

use crate::base::limits;
use crate::base::message::{Notice, Result, counted, refuse};
use crate::base::names::numbered;
use crate::base::number::Number;
use crate::labs::cube::document::{Document, Job};
use crate::labs::cube::problem::{check_dimension, check_fits, check_time};
use crate::text::Reading;
use crate::text::cells::{Row, usual_size};
use crate::text::columns::{check_unused, column, in_cell, name_column};
use crate::text::decimal::is_value;
use crate::text::layout::Layout;
use crate::text::options::Options;

const DIMENSION: &[&str] = &["dimension", "dim", "d"];
const PROCESSORS: &[&str] = &["processors", "procs", "nodes", "cpus", "cores", "size"];
const TIME: &[&str] = &["time", "t", "runtime", "duration", "length"];
const RELEASE: &[&str] =
    &["release", "releasetime", "arrives", "arrival", "arrivaltime", "submit", "submittime", "r"];

#[derive(Default)]
pub struct Columns {
    size: usize,
    /// Whether the size is a number of processors, and not a dimension.
    counts_processors: bool,
    time: usize,
    release: Option<usize>,
}

fn headed(header: Row) -> Option<Columns> {
    let dimension = column(header, DIMENSION);
    Some(Columns {
        size: dimension.or(column(header, PROCESSORS))?,
        counts_processors: dimension.is_none(),
        time: column(header, TIME)?,
        release: column(header, RELEASE),
    })
}

pub fn is_header(header: Row) -> bool {
    headed(header).is_some()
}

/// Without headings that we know: a name if the first cell is no number, a dimension, a time, and perhaps a release.
pub fn by_position(body: &[Row]) -> Result<Columns> {
    let size = usize::from(!is_value(body[0].cell(0).text));
    let numbers = usual_size(body, Row::width).unwrap_or(0).saturating_sub(size);
    if !(2..=3).contains(&numbers) {
        refuse!(
            "{}: a job needs a dimension and a time, and may have an arrival. Head the columns with those words.",
            body[0].place()
        );
    }
    Ok(Columns { size, time: size + 1, release: (numbers == 3).then_some(size + 2), ..Columns::default() })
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
    let Layout { header, body, mark } = *layout;
    limits::check_jobs(body.len())?;
    let columns = header.and_then(headed).map_or_else(|| by_position(body), Ok)?;
    let numbers = [Some(columns.size), Some(columns.time), columns.release];
    let names = name_column(layout, &numbers);
    check_unused(layout, &[&numbers[..], &[names]].concat(), reading)?;
    let size = |row: &Row| {
        in_cell(row.cell(columns.size), |text| match mark.signed(text)? {
            dimension if !columns.counts_processors => Ok(1 << check_dimension(dimension)?),
            count if count.denominator() == 1 && count.numerator() > 0 => Ok(count.numerator() as u64),
            count => refuse!("A job needs a whole number of processors, 1 or more, and not {count}."),
        })
    };
    let sizes: Vec<u64> = body.iter().map(size).collect::<Result<_>>()?;
    let largest = sizes.iter().copied().max().unwrap_or(1).min(1 << limits::DIMENSION);
    let cube = cube_for(largest, options, reading)?;
    let job = |(index, (row, size)): (usize, (&Row, &u64))| {
        let release = columns.release.map(|at| in_cell(row.cell(at), |text| mark.number(text)));
        Ok(Job {
            name: names.map_or_else(|| numbered('J', index), |at| row.cell(at).text.into()),
            dimension: in_cell(row.cell(columns.size), |_| {
                check_fits(size.next_power_of_two().ilog2(), cube)
            })?,
            time: in_cell(row.cell(columns.time), |text| check_time(mark.signed(text)?))?,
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
