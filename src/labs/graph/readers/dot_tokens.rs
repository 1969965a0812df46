//! DOT's words and signs, as Graphviz's scanner cuts them.

use std::borrow::Cow;

use winnow::ascii::{digit0, digit1, multispace1, till_line_ending};
use winnow::combinator::{alt, delimited, opt, preceded, repeat};
use winnow::error::{EmptyError, ParserError};
use winnow::prelude::*;
use winnow::token::{any, none_of, one_of, take_until, take_while};

type Scanned<T> = Result<T, EmptyError>;

#[derive(Clone, Copy, PartialEq)]
pub enum Keyword {
    Strict,
    Graph,
    Digraph,
    Subgraph,
    Node,
    Edge,
}

#[derive(Clone, PartialEq)]
pub enum Token<'a> {
    Keyword(Keyword),
    Id(Cow<'a, str>),
    Html(&'a str),
    /// Such as `1e3` or `2nd`, which Graphviz would cut in two.
    NumberWithLetters(&'a str),
    Arrow,
    Line,
    Sign(char),
    End,
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii()
}

/// Spaces and comments.
pub fn blank(text: &mut &str) {
    let comment = preceded(alt(("//", "#")), till_line_ending);
    let _: Scanned<()> =
        repeat(0.., alt((multispace1, comment, delimited("/*", take_until(0.., "*/"), "*/"))))
            .parse_next(text);
}

fn word<'a>(text: &mut &'a str) -> Scanned<Token<'a>> {
    use Keyword::*;
    let word = take_while(1.., is_in_word).parse_next(text)?;
    let keywords = [
        ("strict", Strict),
        ("graph", Graph),
        ("digraph", Digraph),
        ("subgraph", Subgraph),
        ("node", Node),
        ("edge", Edge),
    ];
    let keyword = keywords.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    Ok(keyword.map_or(Token::Id(word.into()), |(_, keyword)| Token::Keyword(keyword)))
}

fn numeral<'a>(text: &mut &'a str) -> Scanned<Token<'a>> {
    let number = (opt('-'), alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void())));
    let exponent = (one_of(['e', 'E']), one_of(['+', '-']), digit1);
    let rest = (opt(exponent), take_while(0.., |c| is_in_word(c) || c == '.')).take();
    let ((_, rest), whole) = (number, rest).with_taken().parse_next(text)?;
    Ok(if rest.is_empty() { Token::Id(whole.into()) } else { Token::NumberWithLetters(whole) })
}

/// Only a quote and a line's end are escaped here. The other escapes belong to labels.
fn quoted<'a>(text: &mut &'a str) -> Scanned<Cow<'a, str>> {
    let inside = repeat::<_, _, (), _, _>(0.., alt((none_of(['"', '\\']), preceded('\\', any)))).take();
    let raw: &str = delimited('"', inside, '"').parse_next(text)?;
    let plain = |part: &str| part.replace("\\\"", "\"").replace("\\\r\n", "").replace("\\\n", "");
    Ok(if raw.contains('\\') {
        raw.split("\\\\").map(plain).collect::<Vec<_>>().join("\\\\").into()
    } else {
        raw.into()
    })
}

fn joined<'a>(text: &mut &'a str) -> Scanned<Token<'a>> {
    let gap = |text: &mut &str| {
        blank(text);
        Ok(())
    };
    let mut whole = quoted(text)?;
    while let Some(more) = opt(preceded((gap, '+', gap), quoted)).parse_next(text)? {
        whole.to_mut().push_str(&more);
    }
    Ok(Token::Id(whole))
}

fn html<'a>(text: &mut &'a str) -> Scanned<Token<'a>> {
    let inner = text.strip_prefix('<').ok_or(EmptyError)?;
    let mut depth = 1;
    let end = inner.find(|c| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        depth == 0
    });
    let end = end.ok_or_else(|| EmptyError::from_input(text))?;
    *text = &inner[end + 1..];
    Ok(Token::Html(&inner[..end]))
}

/// A quote that is never closed is a mere sign, which no statement takes.
pub fn token<'a>(text: &mut &'a str) -> Token<'a> {
    let mut any_token = alt((
        "->".value(Token::Arrow),
        "--".value(Token::Line),
        numeral,
        word,
        joined,
        html,
        any.map(Token::Sign),
    ));
    any_token.parse_next(text).unwrap_or(Token::End)
}
