//! The fields of sacct's lines. It never quotes, so a name may hold the very sign that parts the fields.

use crate::base::message::Result;
use crate::text::split::split;

pub struct Line {
    pub number: usize,
    /// There may be more or fewer than the header has.
    pub fields: Vec<String>,
}

fn is_rule(line: &str) -> bool {
    line.contains("--") && line.chars().all(|c| "- ".contains(c))
}

/// The header, and every line after it that holds anything. `header` counts from 0.
pub fn read(text: &str, header: usize) -> Result<Vec<Line>> {
    let lines = || text.lines().zip(1..).skip(header).filter(|(line, _)| !line.trim().is_empty());
    let headings = lines().next().map_or("", |(line, _)| line);
    if headings.starts_with('"') || (!headings.contains('|') && headings.contains([',', ';', '\t'])) {
        return as_saved_by_a_spreadsheet(text, header);
    }
    let rule = lines().nth(1).map(|(line, _)| line).filter(|line| is_rule(line));
    let widths: Vec<_> = rule.unwrap_or("").split_whitespace().map(str::len).collect();
    let fields = |line: &str| match headings.contains('|') {
        true => line.split('|').map(|field| field.trim().into()).collect(),
        false if line == headings => at_spaces(line),
        false => in_columns(line, &widths),
    };
    Ok(lines()
        .filter(|(line, _)| !is_rule(line))
        .map(|(line, number)| Line { number, fields: fields(line) })
        .collect())
}

fn as_saved_by_a_spreadsheet(text: &str, header: usize) -> Result<Vec<Line>> {
    let lines = text.lines().enumerate().map(|(at, line)| if at < header { "" } else { line });
    let cells = split(&lines.collect::<Vec<_>>().join("\n"))?;
    let least = cells.iter().next().map_or(0, |row| row.width());
    let lines = cells.iter().map(|row| Line {
        number: row.line(),
        fields: (0..row.width().max(least)).map(|at| row.cell(at).text.into()).collect(),
    });
    Ok(lines.collect())
}

fn at_spaces(line: &str) -> Vec<String> {
    line.replace("CANCELLED by ", "CANCELLED_by_").split_whitespace().map(String::from).collect()
}

/// The dashes under the header give each column's width in bytes, since a field may be empty or hold spaces.
/// A long duration is not cut, and pushes the rest of its line to the right.
fn in_columns(line: &str, widths: &[usize]) -> Vec<String> {
    let words = at_spaces(line);
    // On its way through a mail or a forum, a line may have lost its padding.
    let is_squeezed =
        line.len() < widths.iter().sum() && (words.len() == widths.len() || !line.contains("  "));
    if widths.is_empty() || is_squeezed {
        return words;
    }
    let mut rest = line.as_bytes();
    let field = |&width: &usize| {
        let overflow = rest.iter().skip(width).take_while(|&&byte| byte != b' ').count();
        let (field, after) = rest.split_at((width + overflow).min(rest.len()));
        rest = after.get(1..).unwrap_or_default();
        String::from_utf8_lossy(field).trim().to_owned()
    };
    let mut fields: Vec<_> = widths.iter().map(field).collect();
    fields.extend(at_spaces(&String::from_utf8_lossy(rest)));
    fields
}
