//! A table of hosts.

use super::LAB;
use super::document::{Document, Field, Host};
use crate::base::decimal::is_value;
use crate::base::limits;
use crate::base::message::{Result, counted, refuse};
use crate::base::names::numbered;
use crate::base::number::Number;
use crate::lab::reader::{Reader, Reads, Sign};
use crate::text::Reading;
use crate::text::cells::Row;
use crate::text::columns::{Columns, Role, column, in_cell, with_name};
use crate::text::layout::Layout;
use crate::text::options::Options;
use crate::text::summaries::without_summaries;
use std::sync::Arc;

pub const HOSTS: Reader = Reader {
    id: "hosts",
    aliases: &[],
    help: "A row per host, with its time between arrivals and its service time",
    name: "hosts to balance",
    counts: "Hosts",
    sign: Sign::Keyword,
    reads: Reads::Cells {
        fits,
        read: |layout, options, reading| Ok(Arc::new(read(layout, options, reading)?)),
    },
};

/// The headings of each of [`Field::ALL`], and those of its reciprocal.
const HEADINGS: [[&[&str]; 2]; 6] = [
    [
        &[
            "interarrival",
            "interarrivaltime",
            "meaninterarrival",
            "meaninterarrivaltime",
            "timebetweenarrivals",
            "arrivesevery",
            "gap",
        ],
        &["arrivalrate", "lambda", "λ"],
    ],
    [&["service", "servicetime", "meanservice", "meanservicetime", "size"], &["servicerate", "mu", "μ"]],
    [&["queue", "waiting", "waitingatthestart"], &[]],
    [&["burst", "tasksinaburst"], &[]],
    [&["slowdown", "timesslower"], &[]],
    [&["weight"], &[]],
];
const GROUP: &[&str] = &["group", "cluster"];

const GROUPED: Role = Role("group");
const RATES: [Role; 2] = [Role("arrival-rate"), Role("service-rate")];

/// As a mean, and for the first two also as a rate.
fn roles_of(field: Field) -> Vec<Role> {
    [Role(field.key())].into_iter().chain(RATES.get(field as usize).copied()).collect()
}

fn headed(layout: &Layout) -> Option<Vec<Role>> {
    let header = layout.header?;
    let find = |(field, headings): (Field, [&[&str]; 2])| {
        headings
            .into_iter()
            .zip(roles_of(field))
            .find_map(|(words, role)| Some((column(header, words)?, role)))
    };
    let found: Vec<_> = Field::ALL.into_iter().zip(HEADINGS).map(find).collect();
    found[0].and(found[1])?;
    Some(with_name(layout, found.into_iter().flatten().chain(column(header, GROUP).map(|at| (at, GROUPED)))))
}

/// One of the two means is enough, so that the lack of the other is named. But a job that arrives has a service time too.
fn names_a_mean(header: Row) -> bool {
    let unmistakable = HEADINGS[..2].iter().flatten().flat_map(|words| words.iter().copied());
    column(header, &unmistakable.filter(|word| word.len() > 6).collect::<Vec<_>>()).is_some()
        && column(header, &["arrival", "arrivaltime", "arrives", "at"]).is_none()
}

fn fits(layout: &Layout, options: &Options) -> bool {
    match (&options.columns, layout.header) {
        (Some(names), _) => {
            names.iter().any(|name| roles_of(Field::Service).iter().any(|role| role.0 == name))
        }
        (None, Some(header)) => headed(layout).is_some() || names_a_mean(header),
        (None, None) => options.is_in(LAB.kind) && by_position(layout).is_ok(),
    }
}

/// Without headings: a name if the first cell is no number, and then the two means.
fn by_position(layout: &Layout) -> Result<Vec<Role>> {
    let first = usize::from(!is_value(layout.body[0].cell(0).text));
    if let Some(header) = layout.header.filter(|&header| names_a_mean(header)) {
        refuse!("{}: a table of hosts needs the columns “interarrival” and “service”.", header.place());
    }
    if layout.width != first + 2 {
        refuse!(
            "{}: a host needs two means. Head their columns “interarrival” and “service”.",
            layout.body[0].place()
        );
    }
    Ok(with_name(layout, (first..).zip(Field::ALL.map(|field| Role(field.key())))))
}

fn read(layout: &Layout, options: &Options, reading: &mut Reading) -> Result<Document> {
    limits::check_hosts(layout.body.len())?;
    let offered: Vec<_> = Field::ALL.into_iter().flat_map(roles_of).chain([GROUPED]).collect();
    let columns = Columns::settle(
        layout,
        &offered,
        headed(layout).map_or_else(|| by_position(layout), Ok),
        options,
        reading,
    )?;
    let is_read = |field: &Field| field.default().is_none() || columns.first(Role(field.key())).is_some();
    let fields = Field::ALL
        .into_iter()
        .filter(is_read)
        .map(|field| columns.needed(&roles_of(field)).map(|(at, role)| (field, at, RATES.contains(&role))));
    let (fields, names, group) =
        (fields.collect::<Result<Vec<_>>>()?, columns.first(Role::NAME), columns.first(GROUPED));
    columns.check_within(layout.body)?;
    let numbers: Vec<_> = fields.iter().map(|field| field.1).collect();
    let (body, mark) = (
        without_summaries(layout.body, names, &numbers, reading),
        layout.mark(&|at| numbers.contains(&at), options, reading)?,
    );

    let host = |(index, row): (usize, &Row)| {
        let name = names.map_or_else(|| numbered('H', index), |at| row.cell(at).text.into());
        let mut host = Host::new(name, Number::ONE, Number::ONE);
        host.group = group.map_or("", |at| row.cell(at).text).into();
        for &(field, at, is_rate) in &fields {
            in_cell(row.cell(at), |text| match field.default() {
                Some(_) if text.is_empty() => Ok(()),
                _ if is_rate => match mark.signed(text)? {
                    rate if rate.numerator() <= 0 => refuse!("A rate must be more than 0, not {rate}."),
                    rate => field.set(&mut host, Number::ONE.divided_by(rate)?),
                },
                _ => field.set(&mut host, mark.signed(text)?),
            })?;
        }
        Ok(host)
    };
    let hosts: Vec<_> = body.iter().enumerate().map(host).collect::<Result<_>>()?;
    let how = match RATES.iter().any(|&rate| columns.first(rate).is_some()) {
        true => ". Rates were turned into mean times",
        false if headed(layout).is_none() && options.columns.is_none() => {
            ", with the time between arrivals before the service time"
        }
        false => "",
    };
    reading.note(format!("Read as {}{how}.", counted(hosts.len(), "host")), "--format");
    Ok(Document { hosts, ..Document::default() })
}
