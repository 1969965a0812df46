//! What is wrong with a rule's text, and where.

use crate::base::message::Error;

/// In bytes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    /// Counted from 0.
    pub fn line(self, text: &str) -> usize {
        text[..self.start].matches('\n').count()
    }

    /// On one line, and without comments.
    pub fn quote(self, text: &str) -> String {
        let lines = text[self.start..self.end].lines().filter_map(|line| line.split('#').next());
        lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
    }
}

#[derive(Debug)]
pub struct Mistake {
    pub span: Span,
    pub advice: String,
}

pub type OrMistake<T> = Result<T, Mistake>;

impl Mistake {
    pub fn error(&self, text: &str) -> Error {
        Error::new(format!("line {}: {}", self.span.line(text) + 1, self.advice))
    }
}

/// Returns a [`Mistake`] made from a span and a format string.
macro_rules! advise {
    ($span:expr, $($text:tt)*) => {
        return Err($crate::machines::rules::mistake::Mistake { span: $span, advice: format!($($text)*) })
    };
}
pub(super) use advise;

/// The known word that the typed one is likeliest a slip for.
pub fn nearest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let slips = known.map(|word| (strsim::osa_distance(&typed, &word.to_lowercase()), word));
    slips.filter(|&(slips, word)| 3 * slips <= word.len().max(typed.len())).min().map(|(_, word)| word)
}
