//! What an editor shows of a rule as it is typed. Places are counted in UTF-16 units, as browsers count them.

use serde::Serialize;

use super::mistake::Span;
use super::program::{MOST_CHARACTERS, Program};
use super::tokens::{Class, KEYWORDS, statements, tokens};
use super::vocabulary::{WORDS, Word};

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct RuleReading {
    /// Each has the name of its class for its text.
    pub colours: Vec<Marked>,
    pub mistake: Option<Marked>,
    /// The user's own, and then the language's.
    pub names: Vec<Named>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Marked {
    pub from: usize,
    pub to: usize,
    pub text: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Named {
    pub name: String,
    pub usage: String,
    pub help: String,
}

fn help_on(keyword: &str) -> &'static str {
    match keyword {
        "pick" => "Chooses the next task among the ready ones.",
        "place" | "on" => "Chooses a machine for the task that was picked.",
        "where" => "Only candidates that meet the condition, or all if none does.",
        "with" | "least" | "greatest" => "The candidate with the least, or greatest, value wins.",
        "then" => "A further key, which decides ties.",
        "use" | "gaps" => "A task may go in an idle gap, and not only after a machine’s last.",
        "for" | "in" => "Goes through a set, inside min, max, sum and the like.",
        "if" | "else" => "“A if C else B”; or after a set, which of its items count.",
        _ => "Joins or denies conditions.",
    }
}

pub fn read(text: &str) -> RuleReading {
    let known = &text[..text.char_indices().nth(MOST_CHARACTERS).map_or(text.len(), |(at, _)| at)];
    let place = |at: usize| text[..at].encode_utf16().count();
    let marked = |span: Span, text: String| Marked { from: place(span.start), to: place(span.end), text };
    let colours = tokens(known).into_iter().filter_map(|token| {
        let class = match token.class {
            Class::Keyword => "keyword",
            Class::Number => "number",
            Class::Comment => "comment",
            Class::Name if Word::find(token.text).is_some() => "word",
            Class::Name | Class::Sign => return None,
        };
        Some(marked(token.span, class.into()))
    });
    let own =
        statements(known).into_iter().filter(|tokens| tokens[0].class == Class::Name).filter_map(|tokens| {
            let first = tokens[0];
            let equals = tokens.iter().position(|token| token.text == "=")?;
            let usage = first.span.to(tokens[equals - 1].span).quote(text);
            Some(Named {
                name: first.text.into(),
                usage,
                help: format!("Yours, from line {}.", first.span.line(text) + 1),
            })
        });
    let words = WORDS.iter().map(|word| Named {
        name: word.name().into(),
        usage: word.usage.into(),
        help: word.help.into(),
    });
    let keywords =
        KEYWORDS.map(|word| Named { name: word.into(), usage: word.into(), help: help_on(word).into() });
    RuleReading {
        colours: colours.collect(),
        mistake: Program::new(text)
            .err()
            .map(|mistake| marked(mistake.span, mistake.error(text).to_string())),
        names: own.chain(words).chain(keywords).collect(),
    }
}
