//! Cuts a rule into words, numbers, signs and comments. Any text can be cut, so that a wrong rule is coloured too.

use winnow::ascii::{digit0, digit1, multispace0};
use winnow::combinator::{alt, opt, preceded, repeat};
use winnow::error::EmptyError;
use winnow::token::{any, one_of, take_till, take_while};
use winnow::{LocatingSlice, Parser};

use super::mistake::Span;

pub const KEYWORDS: [&str; 17] = [
    "pick", "place", "on", "with", "where", "least", "greatest", "then", "use", "gaps", "for", "in", "if",
    "else", "and", "or", "not",
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Class {
    Keyword,
    Name,
    Number,
    Sign,
    Comment,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub class: Class,
    pub text: &'a str,
    pub span: Span,
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let is_letter = |c: char| c.is_alphabetic() || c == '_';
    let class = alt((
        ('#', take_till(0.., '\n')).value(Class::Comment),
        (one_of(is_letter), take_while(0.., |c: char| is_letter(c) || c.is_numeric())).value(Class::Name),
        alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void())).value(Class::Number),
        alt(("==", "!=", "<=", ">=", "**", "&&", "||", "//")).value(Class::Sign),
        any.value(Class::Sign),
    ));
    let token = class.with_span().map(|(class, span)| {
        let text = &text[span.clone()];
        let span = Span { start: span.start, end: span.end };
        Token { class: if KEYWORDS.contains(&text) { Class::Keyword } else { class }, text, span }
    });
    let all: Result<Vec<_>, EmptyError> =
        repeat(0.., preceded(multispace0, token)).parse_next(&mut LocatingSlice::new(text));
    // Text from a web page may hold spaces that do not break, and a file may begin with a mark.
    all.into_iter().flatten().filter(|token| !token.text.chars().all(is_blank)).collect()
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// A line that is indented further than the first goes on with the one before.
pub fn statements(text: &str) -> Vec<Vec<Token<'_>>> {
    let mut all = Vec::<Vec<Token>>::new();
    let mut margin = None;
    for token in tokens(text).into_iter().filter(|token| token.class != Class::Comment) {
        let before = text[..token.span.start].rsplit('\n').next().unwrap_or_default();
        let indent = before.chars().all(is_blank).then(|| before.chars().count());
        match all.last_mut() {
            Some(statement) if indent.is_none() || indent > margin => statement.push(token),
            _ => {
                margin = margin.or(indent);
                all.push(vec![token]);
            }
        }
    }
    all
}
