//! Reads one sheet of an xlsx, ods or xls workbook into cells.

use std::io::{Cursor, Read};

use calamine::{Data, DataType, Reader};
use quick_xml::events::Event;

use super::Reading;
use super::cells::{Cells, Source};
use super::options::Options;
use crate::base::limits;
use crate::base::message::{Error, Result, quoted, refuse};

const ZIP: &[u8] = b"PK\x03\x04";
const OLD_EXCEL: &[u8] = b"\xd0\xcf\x11\xe0";

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(OLD_EXCEL)
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("The file cannot be read as a workbook: {cause}."))
}

pub fn read(bytes: &[u8], options: &Options, reading: &mut Reading) -> Result<Cells> {
    if bytes.starts_with(ZIP) {
        check_unpacked_size(bytes)?;
    }
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    reading.sheets = workbook.sheet_names();
    if let Some(wanted) = options.sheet.as_ref().filter(|wanted| !reading.sheets.contains(wanted)) {
        let sheets: Vec<_> = reading.sheets.iter().map(|name| quoted(name)).collect();
        refuse!("The workbook has no sheet {}. It has {}.", quoted(wanted), sheets.join(", "));
    }
    for name in options.sheet.clone().map_or(reading.sheets.clone(), |wanted| vec![wanted]) {
        let range = workbook.worksheet_range(&name).map_err(unreadable)?;
        if options.sheet.is_none() && range.used_cells().all(|(_, _, cell)| cell.as_f64().is_none()) {
            continue;
        }
        if reading.sheets.len() > 1 {
            let text = format!("Read sheet {}, one of {}.", quoted(&name), reading.sheets.len());
            reading.note(text, "--sheet");
        }
        reading.understood.sheet = Some(name.clone());
        let (top, left) = range.start().unwrap_or((0, 0));
        let mut cells = Cells::new(Source::Sheet { name });
        for (row, line) in range.rows().zip(top as usize + 1..) {
            cells.push(line, (0..left).map(|_| String::new()).chain(row.iter().map(text)))?;
        }
        return Ok(cells);
    }
    refuse!("No sheet of the workbook holds numbers.")
}

fn text(cell: &Data) -> String {
    match cell {
        // With an exponent, 1.234 cannot be mistaken for a thousand and more.
        Data::Float(value) if value.fract() != 0.0 => format!("{value:e}"),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => "a date or clock time".into(),
        other => other.to_string(),
    }
}

/// Unpacks to count, because the sizes that a zip file declares may be false.
fn check_unpacked_size(bytes: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut total = 0;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(unreadable)?.take(limits::FILE_BYTES as u64 + 1);
        total += std::io::copy(&mut part, &mut std::io::sink()).map_err(unreadable)?;
        limits::check_file(total)?;
        drop(part);
        check_extent(std::io::BufReader::new(archive.by_index(index).map_err(unreadable)?))?;
    }
    Ok(())
}

/// The library fills in the whole rectangle around a sheet's cells, which a few bytes can make vast.
fn check_extent(part: impl std::io::BufRead) -> Result<()> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(part), Vec::new());
    let (mut row, mut column, mut rows, mut columns) = (0.0, 0.0, 0.0_f64, 0.0_f64);
    // A part that is not XML is no sheet, or else the library will say what is wrong with it.
    while let Ok(event) = reader.read_event_into(&mut buffer)
        && event != Event::Eof
    {
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            let value = |name: &str| Some(tag.try_get_attribute(name).ok()??.value.to_string());
            let repeats = |name| value(name).and_then(|count| count.parse().ok()).unwrap_or(1.0);
            let mut is_filled = false;
            match tag.local_name().as_ref() {
                "table" => row = 0.0,
                "table-row" => (row, column) = (row + repeats("table:number-rows-repeated"), 0.0),
                "table-cell" | "covered-table-cell" => {
                    (column, is_filled) = (
                        column + repeats("table:number-columns-repeated"),
                        value("office:value-type").is_some(),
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
