//! Whole LaTeX documents, in which users' text stays text.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::base::message::printable;

/// `preamble` starts with the class. `note` stands above it as a comment.
pub fn document(note: &str, preamble: &str, body: &str) -> String {
    let note: String = note.lines().map(|line| format!("% {}\n", printable(line))).collect();
    let letters: BTreeSet<char> = body.chars().filter(|c| !c.is_ascii()).collect();
    let for_pdftex = letters_for_pdftex(&letters);
    let for_others = if letters.iter().any(|&c| c > 'ſ') { WIDE_FONT } else { "" };
    format!(
        "{note}{preamble}\n\\usepackage{{iftex}}\n\\ifpdftex\n  \\usepackage[T1]{{fontenc}}\\usepackage{{lmodern}}\n\
         {for_pdftex}{for_others}\\fi\n\\begin{{document}}\n{body}\\end{{document}}\n"
    )
}

/// XeLaTeX and LuaLaTeX read any letter, but their usual font has only the Latin ones.
const WIDE_FONT: &str = r"\else
  % If a letter is missing, name a font that has it here.
  \usepackage{fontspec}
  \IfFontExistsTF{DejaVu Sans}{\setmainfont{DejaVu Sans}\setsansfont{DejaVu Sans}}{}
";

/// Each alphabet that pdflatex can print has a font encoding, which is installed apart.
const ALPHABETS: [(RangeInclusive<char>, &str); 2] = [('Ά'..='ώ', "LGR"), ('Ѐ'..='ӿ', "T2A")];

/// Keeps each letter that pdflatex knows, and prints the code of any other, which would else stop it.
fn letters_for_pdftex(letters: &BTreeSet<char>) -> String {
    let mut lines = String::new();
    for (alphabet, encoding) in ALPHABETS {
        if letters.iter().any(|letter| alphabet.contains(letter)) {
            let file = encoding.to_lowercase();
            lines +=
                &format!("  \\IfFileExists{{{file}enc.def}}{{\\usepackage[{encoding},T1]{{fontenc}}}}{{}}\n");
        }
    }
    if !letters.is_empty() {
        lines +=
            "  % pdflatex prints the code of a letter that it lacks. XeLaTeX and LuaLaTeX can print more.\n";
    }
    for letter in letters {
        let code = format!("{:04X}", u32::from(*letter));
        let name = format!("u8:\\detokenize{{{letter}}}");
        lines += &format!("  \\ifcsname {name}\\endcsname");
        if let Some((_, encoding)) = ALPHABETS.iter().find(|(alphabet, _)| alphabet.contains(letter)) {
            let kept = format!("\\csname letter{code}\\endcsname");
            lines += &format!(
                "\\expandafter\\let\\csname letter{code}\\expandafter\\endcsname\\csname {name}\\endcsname\n    \
                 \\DeclareUnicodeCharacter{{{code}}}{{{{\\fontencoding{{{encoding}}}\\selectfont{kept}}}}}",
            );
        }
        lines += &format!("\\else\\DeclareUnicodeCharacter{{{code}}}{{[{code}]}}\\fi\n");
    }
    lines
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

#[cfg(test)]
mod tests {
    use super::document;

    #[test]
    fn an_alphabet_is_loaded_only_for_a_name_that_needs_it() {
        let loads = |name| ["T2A", "LGR", "fontspec"].map(|part| document("", "", name).contains(part));
        assert_eq!(loads("T1"), [false, false, false]);
        assert_eq!(loads("Łódź"), [false, false, false]);
        assert_eq!(loads("Задача"), [true, false, true]);
        assert_eq!(loads("έργο"), [false, true, true]);
        assert_eq!(loads("任务"), [false, false, true]);
    }
}
