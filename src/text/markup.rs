//! Tables as they are copied from Markdown, from a terminal's frame of lines, or from LaTeX.

use super::cells::{Cells, SAMPLE, Source};
use super::separator::Separator;
use crate::base::message::Result;

/// The cells, and the lines of other text around them.
pub struct Marked {
    pub cells: Cells,
    pub skipped: Vec<usize>,
}

const BARS: [char; 3] = ['|', '│', '┃'];

/// A line that only draws the table, such as `|--|:-:|` or `+====+`.
pub fn is_rule(line: &str) -> bool {
    let is_stroke = |c: char| "-=+|: \t".contains(c) || ('─'..='╿').contains(&c);
    let is_drawn =
        ["--", "==", "|-|", ":-", "-:", "─", "━", "═"].iter().any(|strokes| line.contains(strokes));
    line.chars().all(is_stroke) && is_drawn
}

pub fn is_fence(line: &str) -> bool {
    line.starts_with("```") || line.starts_with("~~~")
}

fn first_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).take(SAMPLE)
}

pub fn is_markdown(text: &str) -> bool {
    let barred: Vec<_> = first_lines(text).filter(|line| line.contains(BARS)).collect();
    let is_framed = barred.iter().all(|line| line.starts_with(BARS) && line.ends_with(BARS));
    barred.len() > 1 && (is_framed || barred.iter().any(|line| is_rule(line)))
}

/// `row` gives a line's cells, or none if it only draws the table, or `None` if it is other text.
fn by_line(text: &str, row: impl Fn(&str) -> Option<Vec<String>>) -> Result<Marked> {
    let mut marked =
        Marked { cells: Cells::new(Source::Text { separator: Separator::Bar }), skipped: Vec::new() };
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        match row(line) {
            _ if line.is_empty() || is_fence(line) => {}
            Some(cells) => marked.cells.push(number, cells.into_iter())?,
            None => marked.skipped.push(number),
        }
    }
    Ok(marked)
}

pub fn markdown(text: &str) -> Result<Marked> {
    let is_framed = first_lines(text).filter(|line| line.contains(BARS)).all(|line| line.starts_with(BARS));
    by_line(text, |line| {
        if is_rule(line) {
            return Some(Vec::new());
        }
        let inside = line.strip_prefix(BARS).filter(|_| is_framed).unwrap_or(line).replace("\\|", "\0");
        let plain = |cell: &str| without_emphasis(cell.trim()).replace('\0', "|").replace("<br>", " ");
        line.contains(BARS).then(|| inside.split(BARS).map(plain).collect())
    })
}

fn without_emphasis(cell: &str) -> String {
    let cell = cell.replace("**", "").replace('`', "");
    if cell.matches('$').count() > 1 {
        return without_commands(&cell);
    }
    let inside = |mark: &str| cell.strip_prefix(mark)?.strip_suffix(mark).filter(|rest| !rest.is_empty());
    ["__", "*", "_"].into_iter().find_map(inside).unwrap_or(&cell).into()
}

pub fn is_latex(text: &str) -> bool {
    first_lines(text).any(|line| line.contains('&') && line.contains("\\\\"))
}

pub fn latex(text: &str) -> Result<Marked> {
    by_line(text, |line| {
        let line = line.replace("\\&", "\0").replace("\\%", "");
        let code = line.split('%').next().unwrap_or("");
        if !code.contains('&') {
            // A line without cells either sets the table up, or says something, as a caption does.
            return (!code.is_empty() && without_commands(code).is_empty()).then(Vec::new);
        }
        // A further row on this line makes this one too wide, which is an error and not a loss.
        let row = code.replace("\\\\", "&");
        let mut cells = Vec::new();
        for cell in row.split('&') {
            cells.push(without_commands(cell).replace('\0', "&"));
            let span =
                cell.split_once("\\multicolumn{").and_then(|(_, rest)| rest.split('}').next()?.parse().ok());
            cells.extend((1..span.unwrap_or(1_usize).min(SAMPLE)).map(|_| String::new()));
        }
        Some(cells)
    })
}

/// The text that LaTeX would print: `\textbf{$T_{1}$}` is `T_1`.
fn without_commands(code: &str) -> String {
    let mut pieces = code.split('\\');
    let mut text = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        let mut rest = piece.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let (printed, hidden_arguments) = match &piece[..piece.len() - rest.len()] {
            "infty" => ("∞", 0),
            "times" => ("×", 0),
            "lambda" => ("λ", 0),
            "mu" => ("μ", 0),
            "begin" | "multicolumn" | "multirow" => ("", 2),
            "end" | "label" | "cline" | "cmidrule" | "rowcolor" | "cellcolor" | "textcolor" => ("", 1),
            "frac" | "tfrac" | "dfrac" => {
                text += &rest.replacen("}{", "/", 1);
                continue;
            }
            // A thin space, or a space after a full stop.
            "" => {
                rest = rest.trim_start_matches([',', ';', '!']);
                ("", 0)
            }
            _ => ("", 0),
        };
        for _ in 0..hidden_arguments {
            rest = after_group(rest);
        }
        text += printed;
        text += rest;
    }
    let text = text.replace(['$', '{', '}'], "").replace('~', " ");
    match text.trim() {
        "--" | "---" => "-".into(),
        // What is left of `\\[2pt]`.
        spacing if spacing.starts_with('[') && spacing.ends_with(']') => String::new(),
        other => other.into(),
    }
}

/// What follows the first `{…}`, with any options before it.
fn after_group(code: &str) -> &str {
    let mut depth = 0_i32;
    let closes = |c: char| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == '}' && depth == 0
    };
    code.split_once(closes).map_or(code, |(_, rest)| rest)
}
