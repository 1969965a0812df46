//! A table of hosts.

use super::LAB;
use super::document::{Document, Field, Host};
use crate::base::limits;
use crate::base::message::{Result, counted, refuse};
use crate::base::names::numbered;
use crate::base::number::Number;
use crate::lab::reader::{Reader, Reads, Sign};
use crate::text::Reading;
use crate::text::cells::{Row, usual_size};
use crate::text::columns::{check_unused, column, in_cell, name_column, without_summary};
use crate::text::decimal::is_value;
use crate::text::layout::Layout;
use std::sync::Arc;

pub const HOSTS: Reader = Reader {
    id: "hosts",
    aliases: &[],
    help: "A row per host, with its time between arrivals and its service time",
    name: "hosts to balance",
    counts: "Hosts",
    sign: Sign::Keyword,
    reads: Reads::Cells {
        fits: |header, body, options| {
            header.map_or(options.is_in(LAB.kind) && by_position(body).is_ok(), is_header)
        },
        read: |layout, _, reading| Ok(Arc::new(read(&without_summary(layout, reading), reading)?)),
    },
};

/// The headings of each of [`Field::ALL`], and those of its reciprocal.
const HEADINGS: [[&[&str]; 2]; 5] = [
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
];
const GROUP: &[&str] = &["group", "cluster"];

#[derive(Clone, Copy)]
struct Column {
    field: Field,
    at: usize,
    is_rate: bool,
}

fn headed(header: Row) -> Option<Vec<Column>> {
    let find = |(field, [means, rates]): (Field, [&[&str]; 2])| {
        let mean = column(header, means);
        Some(Column { field, at: mean.or(column(header, rates))?, is_rate: mean.is_none() })
    };
    let columns: Vec<_> = Field::ALL.into_iter().zip(HEADINGS).filter_map(find).collect();
    (columns.get(1)?.field == Field::Service).then_some(columns)
}

/// One of the two means is enough, so that the lack of the other is named.
fn is_header(header: Row) -> bool {
    let unmistakable = HEADINGS[..2].iter().flatten().flat_map(|words| words.iter().copied());
    headed(header).is_some()
        || column(header, &unmistakable.filter(|word| word.len() > 6).collect::<Vec<_>>()).is_some()
}

/// Without headings: a name if the first cell is no number, and then the two means.
fn by_position(body: &[Row]) -> Result<Vec<Column>> {
    let first = usize::from(!is_value(body[0].cell(0).text));
    if usual_size(body, Row::width) != Some(first + 2) {
        refuse!(
            "{}: a host needs two means. Head their columns “interarrival” and “service”.",
            body[0].place()
        );
    }
    Ok(Field::ALL
        .into_iter()
        .zip(first..first + 2)
        .map(|(field, at)| Column { field, at, is_rate: false })
        .collect())
}

fn read(layout: &Layout, reading: &mut Reading) -> Result<Document> {
    let Layout { header, body, mark } = *layout;
    limits::check_hosts(body.len())?;
    let columns = match header.map(|header| (header, headed(header))) {
        Some((_, Some(columns))) => columns,
        Some((header, None)) if is_header(header) => {
            refuse!("{}: a table of hosts needs the columns “interarrival” and “service”.", header.place())
        }
        _ => by_position(body)?,
    };
    let group = header.and_then(|header| column(header, GROUP));
    let mut used: Vec<_> = columns.iter().map(|column| Some(column.at)).chain([group]).collect();
    let names = name_column(layout, &used);
    used.push(names);
    check_unused(layout, &used, reading)?;

    let host = |(index, row): (usize, &Row)| {
        let name = names.map_or_else(|| numbered('H', index), |at| row.cell(at).text.into());
        let mut host = Host::new(name, Number::ONE, Number::ONE);
        host.group = group.map_or("", |at| row.cell(at).text).into();
        for &Column { field, at, is_rate } in &columns {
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
    let how = match columns.iter().any(|column| column.is_rate) {
        true => ". Rates were turned into mean times",
        false if header.and_then(headed).is_none() => {
            ", with the time between arrivals before the service time"
        }
        false => "",
    };
    reading.note(format!("Read as {}{how}.", counted(hosts.len(), "host")), "--format");
    Ok(Document { hosts, ..Document::default() })
}
