//! Whole LaTeX documents, in which users' text stays text.

use std::collections::BTreeSet;

use crate::base::message::printable;

/// `preamble` starts with the class. `note` stands above it as a comment.
pub fn document(note: &str, preamble: &str, body: &str) -> String {
    let note: String = note.lines().map(|line| format!("% {}\n", printable(line))).collect();
    let is_foreign = |&c: &char| c > '\u{7f}' && !c.is_alphabetic() || c > 'ÿ';
    let declared = |c: char| format!("  \\DeclareUnicodeCharacter{{{0:04X}}}{{[{0:04X}]}}\n", u32::from(c));
    let codes: String =
        body.chars().filter(is_foreign).collect::<BTreeSet<_>>().into_iter().map(declared).collect();
    let fallback = match codes.as_str() {
        "" => String::new(),
        _ => format!(
            "% pdflatex lacks some of the letters, and prints their codes. XeLaTeX with a suitable font prints them.\n\\ifpdftex\n{codes}\\fi\n"
        ),
    };
    format!(
        "{note}{preamble}\n\\usepackage{{iftex}}\n\\ifpdftex\\usepackage[T1]{{fontenc}}\\usepackage{{lmodern}}\\fi\n{fallback}\
         \\begin{{document}}\n{body}\\end{{document}}\n"
    )
}

pub fn escaped(text: &str) -> String {
    let one = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        // Two of these in a row would become a ligature.
        '<' | '>' | '-' | '`' | '\'' | ',' => format!("{c}{{}}"),
        // The end of a table's row would take these for its options.
        '[' | '*' => format!("{{{c}}}"),
        '→' => "$\\to$".into(),
        '≈' => "$\\approx$".into(),
        '′' => "$'$".into(),
        '−' => "$-$".into(),
        '±' => "$\\pm$".into(),
        '×' => "$\\times$".into(),
        '÷' => "$\\div$".into(),
        '·' => "$\\cdot$".into(),
        '…' => "\\dots{}".into(),
        '–' => "--".into(),
        '’' => "'".into(),
        '“' => "``".into(),
        '”' => "''".into(),
        _ => c.into(),
    };
    printable(text).chars().map(one).collect()
}
