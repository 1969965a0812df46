//! Reads one sheet of an xlsx, ods or xls workbook into cells.

use std::io::{Cursor, Read};

use calamine::{Data, DataType, Range, Reader, SheetVisible};
use quick_xml::events::Event;

use super::Reading;
use super::cells::{Cells, Source};
use super::options::Options;
use crate::base::decimal::is_number;
use crate::base::limits;
use crate::base::message::{Error, Notice, Result, quoted, refuse};
use crate::base::number::Number;

const ZIP: &[u8] = b"PK\x03\x04";
const OLD_EXCEL: &[u8] = b"\xd0\xcf\x11\xe0";

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(OLD_EXCEL)
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("The file cannot be read as a workbook: {cause}."))
}

pub fn read(bytes: &[u8], options: &Options, reading: &mut Reading) -> Result<Cells> {
    let formulas = if bytes.starts_with(ZIP) { survey(bytes)? } else { Formulas::default() };
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    reading.sheets = workbook.sheet_names();
    if let Some(wanted) = options.sheet.as_ref().filter(|wanted| !reading.sheets.contains(wanted)) {
        let sheets: Vec<_> = reading.sheets.iter().map(|name| quoted(name)).collect();
        refuse!("The workbook has no sheet {}. It has {}.", quoted(wanted), sheets.join(", "));
    }
    let (shown, hidden): (Vec<_>, Vec<_>) =
        workbook.sheets_metadata().iter().cloned().partition(|sheet| sheet.visible == SheetVisible::Visible);
    for name in options
        .sheet
        .clone()
        .map_or_else(|| shown.into_iter().map(|sheet| sheet.name).collect(), |wanted| vec![wanted])
    {
        let mut range = workbook.worksheet_range(&name).map_err(unreadable)?;
        if formulas.exist {
            show_uncalculated(
                &mut range,
                &workbook.worksheet_formula(&name).map_err(unreadable)?,
                formulas.are_stale,
            );
        }
        let is_figure =
            |cell: &Data| Some(text(cell)).is_some_and(|text| is_number(&text) || text.starts_with('='));
        if options.sheet.is_none() && !range.used_cells().any(|(_, _, cell)| is_figure(cell)) {
            continue;
        }
        if reading.sheets.len() > 1 {
            let text = format!("Read sheet {}, one of {}.", quoted(&name), reading.sheets.len());
            reading.guess(Notice::new(text).changed_by("--sheet"));
        }
        reading.understood.sheet = Some(name.clone());
        let (top, left) = range.start().unwrap_or((0, 0));
        let has_fractions =
            range.used_cells().any(|(_, _, cell)| cell.get_float().is_some_and(|value| value.fract() != 0.0));
        let mut cells = Cells::new(Source::Sheet { name, has_fractions });
        for (row, line) in range.rows().zip(top as usize + 1..) {
            cells.push(line, (0..left).map(|_| String::new()).chain(row.iter().map(text)))?;
        }
        return Ok(cells);
    }
    match hidden.first() {
        Some(sheet) => Err(Error::new(format!(
            "No visible sheet holds numbers. The sheet {} is hidden.",
            quoted(&sheet.name)
        ))
        .settled_by("--sheet")),
        None => refuse!("No sheet of the workbook holds numbers."),
    }
}

fn text(cell: &Data) -> String {
    let clock = |seconds: f64| {
        let whole = (seconds / 60.0) as u64;
        let rest = Number::ratio((seconds % 60.0 * 1000.0).round() as i64, 1000);
        format!("{}:{:02}:{:0>2}", whole / 60, whole % 60, rest.to_string())
    };
    match cell {
        // A spreadsheet shows 15 digits, and so hides what a formula leaves in the last two.
        Data::Float(value) => format!("{value:.14e}").parse().unwrap_or(*value).to_string(),
        // Early in 1900, a date is a duration that was formatted as a time of day.
        Data::DateTime(time) if (time.is_duration() || time.as_f64() < 60.0) && time.as_f64() >= 0.0 => {
            clock((time.as_f64() * 86_400_000.0).round() / 1000.0)
        }
        Data::DurationIso(iso) => iso.trim_start_matches("PT").trim_end_matches('S').replace(['H', 'M'], ":"),
        Data::DateTime(_) | Data::DateTimeIso(_) => "a date".into(),
        other => other.to_string(),
    }
}

/// A program that cannot calculate stores a formula with no result, or with 0 and a request to work it out on opening.
fn show_uncalculated(range: &mut Range<Data>, formulas: &Range<String>, is_stale: bool) {
    let (top, left) = formulas.start().unwrap_or((0, 0));
    for (row, column, formula) in formulas.used_cells() {
        let place = (top + row as u32, left + column as u32);
        let is_within = range.start().is_some_and(|start| start.0 <= place.0 && start.1 <= place.1);
        let is_blank = |value: &Data| value.is_empty() || (is_stale && value.as_f64() == Some(0.0));
        if is_within && range.get_value(place).is_none_or(is_blank) {
            range.set_value(
                place,
                Data::String(format!("={}", formula.trim_start_matches("of:").trim_start_matches('='))),
            );
        }
    }
}

/// What the parts of a workbook say of its formulas.
#[derive(Default)]
struct Formulas {
    exist: bool,
    are_stale: bool,
}

/// Unpacks to count, because the sizes that a zip file declares may be false.
fn survey(bytes: &[u8]) -> Result<Formulas> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut total = 0;
    let mut formulas = Formulas::default();
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(unreadable)?.take(limits::FILE_BYTES as u64 + 1);
        total += std::io::copy(&mut part, &mut std::io::sink()).map_err(unreadable)?;
        limits::check_file(total)?;
        drop(part);
        check_extent(std::io::BufReader::new(archive.by_index(index).map_err(unreadable)?), &mut formulas)?;
    }
    Ok(formulas)
}

/// The library fills in the whole rectangle around a sheet's cells, which a few bytes can make vast.
fn check_extent(part: impl std::io::BufRead, formulas: &mut Formulas) -> Result<()> {
    let mut reader = quick_xml::Reader::from_reader(part);
    let mut buffer = Vec::new();
    let mut row = 0.0;
    let mut column = 0.0;
    let mut rows = 0.0_f64;
    let mut columns = 0.0_f64;
    // A part that is not XML is no sheet, or else the library will say what is wrong with it.
    while let Ok(event) = reader.read_event_into(&mut buffer)
        && event != Event::Eof
    {
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            let value = |name: &str| Some(tag.try_get_attribute(name).ok()??.value.to_string());
            let repeats = |name| value(name).and_then(|count| count.parse().ok()).unwrap_or(1.0);
            let mut is_filled = false;
            formulas.exist |= tag.local_name().as_ref() == "f" || value("table:formula").is_some();
            match tag.local_name().as_ref() {
                "calcPr" => {
                    formulas.are_stale |=
                        value("fullCalcOnLoad").is_some_and(|flag| flag != "0" && flag != "false")
                }
                "table" => row = 0.0,
                "table-row" => (row, column) = (row + repeats("table:number-rows-repeated"), 0.0),
                "table-cell" | "covered-table-cell" => {
                    (column, is_filled) = (
                        column + repeats("table:number-columns-repeated"),
                        value("office:value-type").or(value("table:formula")).is_some(),
                    )
                }
                "c" => {
                    let address = value("r").unwrap_or_default();
                    let digits = address.trim_start_matches(|c: char| c.is_ascii_alphabetic());
                    let letters = address[..address.len() - digits.len()].bytes();
                    column = letters.fold(0.0, |sum, letter| 26.0 * sum + f64::from(letter % 32));
                    (row, is_filled) = (digits.parse().unwrap_or(0.0), matches!(event, Event::Start(_)));
                }
                _ => {}
            }
            if is_filled {
                (rows, columns) = (rows.max(row), columns.max(column));
            }
        }
        buffer.clear();
    }
    if rows * columns > 2.0 * limits::CELLS as f64 {
        refuse!(
            "A sheet reaches to row {rows} and column {columns}, more than the limit of 10 million cells."
        );
    }
    Ok(())
}
