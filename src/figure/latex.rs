//! Whole LaTeX documents, in which users' text stays text.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::base::message::printable;

/// `preamble` starts with the class. `note` stands above it as a comment.
pub fn document(note: &str, preamble: &str, body: &str) -> String {
    let note: String = note.lines().map(|line| format!("% {}\n", printable(line))).collect();
    let letters: BTreeSet<char> = body.chars().filter(|c| !c.is_ascii()).collect();
    let for_pdftex = letters_for_pdftex(&letters);
    let for_others = letters_for_other_engines(&letters);
    format!(
        "{note}{preamble}\n\\usepackage{{iftex}}\n\\ifpdftex\n  \\usepackage[T1]{{fontenc}}\\usepackage{{lmodern}}\n\
         {for_pdftex}{for_others}\\fi\n\\begin{{document}}\n{body}\\end{{document}}\n"
    )
}

/// XeLaTeX and LuaLaTeX read any letter, but their usual font has only the Latin ones, and they print a box or nothing
/// for a letter that the font lacks. So each letter is sought in two fonts, and its code is printed if neither has it.
const WIDE_FONT: &str = r##"\else
  % If a letter is printed as its code, put a font that has it in place of DejaVu Sans.
  \usepackage{fontspec}
  \IfFontExistsTF{DejaVu Sans}{\setmainfont{DejaVu Sans}\setsansfont{DejaVu Sans}}{}
  \def\secondfont{}
  \def\letterorcode#1{\iffontchar\font"#1 \char"#1 \else{\secondfont\iffontchar\font"#1 \char"#1 \else[#1]\fi}\fi}
"##;

/// DejaVu Sans has no Chinese, Japanese or Korean. The first of these fonts that is installed is used for them.
const EAST_ASIAN_FONTS: [&str; 4] =
    ["Noto Sans CJK SC", "WenQuanYi Micro Hei", "PingFang SC", "Microsoft YaHei"];
const FIRST_EAST_ASIAN: char = '\u{2E80}';
const LAST_IN_USUAL_FONT: char = 'ſ';

fn letters_for_other_engines(letters: &BTreeSet<char>) -> String {
    let unusual: Vec<_> = letters.iter().filter(|&&letter| letter > LAST_IN_USUAL_FONT).collect();
    let Some(&&last) = unusual.last() else { return String::new() };
    let mut lines = String::from(WIDE_FONT);
    if last >= FIRST_EAST_ASIAN {
        for font in EAST_ASIAN_FONTS {
            lines += &format!(
                "  \\ifx\\secondfont\\empty\\IfFontExistsTF{{{font}}}{{\\setfontfamily\\secondfont{{{font}}}}}{{}}\\fi\n"
            );
        }
    }
    for &letter in unusual {
        let code = format!("{:04X}", u32::from(letter));
        lines +=
            &format!("  \\catcode\"{code}=\\active \\protected\\def{letter}{{\\letterorcode{{{code}}}}}\n");
    }
    lines
}

/// Each alphabet that pdflatex can print has a font encoding, which is installed apart.
/// The ranges are whole blocks of Unicode, since an encoding also makes known rare letters such as ϛ, which fail in any other.
const ALPHABETS: [(RangeInclusive<char>, &str); 3] =
    [('\u{370}'..='\u{3FF}', "LGR"), ('\u{1F00}'..='\u{1FFF}', "LGR"), ('\u{400}'..='\u{4FF}', "T2A")];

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
        // The Greek encoding knows these variant letters, but stops pdflatex at them outside mathematics.
        'ϐ' => "$\\beta$".into(),
        'ϑ' => "$\\vartheta$".into(),
        'ϕ' => "$\\phi$".into(),
        'ϖ' => "$\\varpi$".into(),
        'ϰ' => "$\\kappa$".into(),
        'ϱ' => "$\\varrho$".into(),
        'ϴ' => "$\\Theta$".into(),
        'ϵ' => "$\\epsilon$".into(),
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
    use super::{document, escaped};

    #[test]
    fn an_alphabet_is_loaded_only_for_a_name_that_needs_it() {
        let loads = |name| ["T2A", "LGR", "fontspec"].map(|part| document("", "", name).contains(part));
        assert_eq!(loads("T1"), [false, false, false]);
        assert_eq!(loads("Łódź"), [false, false, false]);
        assert_eq!(loads("Задача"), [true, false, true]);
        for greek in ["έργο", "ϛ", "ἀ"] {
            assert_eq!(loads(greek), [false, true, true]);
        }
        assert_eq!(loads("任务"), [false, false, true]);
    }

    #[test]
    fn a_variant_greek_letter_is_set_as_mathematics() {
        assert_eq!(escaped("ϵϕ"), r"$\epsilon$$\phi$");
        assert!(escaped("ϐϑϖϰϱϴ").is_ascii());
    }

    #[test]
    fn no_engine_drops_a_letter_that_its_font_lacks() {
        let chinese = document("", "", "任");
        assert!(chinese.contains(r"\DeclareUnicodeCharacter{4EFB}{[4EFB]}"));
        assert!(chinese.contains(r"\protected\def任{\letterorcode{4EFB}}"));
        assert!(chinese.contains("Noto Sans CJK"));
        assert!(!document("", "", "έργο").contains("Noto Sans CJK"));
    }
}
