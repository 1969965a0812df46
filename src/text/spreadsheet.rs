//! Text on its way to a spreadsheet, where it must stay text.

/// What a spreadsheet would take for the start of a formula.
const FORMULA_SIGNS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

pub fn guarded(name: &str) -> String {
    if name.starts_with(FORMULA_SIGNS) { format!("'{name}") } else { name.into() }
}

pub fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|name| name.starts_with(FORMULA_SIGNS)).unwrap_or(text)
}

/// The rows are of one length.
pub fn write(separator: u8, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    rows.for_each(|row| writer.write_record(row).expect("rows of one length, written to memory"));
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}
