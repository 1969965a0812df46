//! A Mermaid flowchart. Times are in the boxes' labels, and data on the arrows.

use std::sync::Arc;

use winnow::ascii::{multispace0, space0, till_line_ending};
use winnow::combinator::{alt, delimited, fail, not, opt, peek, preceded, repeat, separated, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{one_of, take_till, take_until, take_while};

use super::drawn::{Drawn, Marks, Node, without_tags};
use crate::base::message::{Error, Result, quoted, refuse};
use crate::lab::reader::{Reader, Reads, Sign};
use crate::labs::graph::document::Document;
use crate::text::Reading;
use crate::text::options::Options;

pub const READER: Reader = Reader {
    id: "mermaid",
    aliases: &[],
    help: "A Mermaid flowchart",
    name: "a Mermaid flowchart",
    counts: "Machines",
    sign: Sign::Keyword,
    reads: Reads::Text {
        fits: |text| body(text).is_some(),
        read: |text, options, reading| Ok(Arc::new(read(text, options, reading)?)),
    },
};

type Scanned<T> = std::result::Result<T, EmptyError>;

/// Statements that only change the looks.
const LOOKS: [&str; 9] =
    ["end", "direction", "classDef", "class", "style", "linkStyle", "click", "accTitle", "accDescr"];
/// How a box opens and closes, the longer first.
const SHAPES: [(&str, &str); 10] = [
    ("(((", ")))"),
    ("((", "))"),
    ("([", "])"),
    ("[[", "]]"),
    ("[(", ")]"),
    ("{{", "}}"),
    ("[", "]"),
    ("(", ")"),
    ("{", "}"),
    (">", "]"),
];

/// What follows `flowchart TD`. Above that may be a Markdown fence, front matter and comments.
fn body(text: &str) -> Option<&str> {
    text.lines().take(40).find_map(|line| {
        let mut rest = line.trim_start();
        let direction = alt(("TB", "TD", "BT", "LR", "RL"));
        let heading: Scanned<_> =
            (alt(("flowchart-elk", "flowchart", "graph")), space0, opt(direction), space0)
                .parse_next(&mut rest);
        let ((kind, _, direction, _), end) = (heading.ok()?, rest.as_ptr().addr() - text.as_ptr().addr());
        let is_whole = rest.is_empty() || rest.starts_with([';', '%']);
        (is_whole && (direction.is_some() || kind != "graph")).then(|| &text[end..])
    })
}

fn id<'a>(text: &mut &'a str) -> Scanned<&'a str> {
    let part = || take_while(1.., |c: char| c.is_alphanumeric() || c == '_');
    (part(), repeat::<_, _, (), _, _>(0.., (one_of(['-', '.']), part()))).take().parse_next(text)
}

fn in_quotes<'a>(text: &mut &'a str) -> Scanned<&'a str> {
    delimited((space0, '"'), take_till(0.., '"'), ('"', space0)).parse_next(text)
}

fn label<'a>(text: &mut &'a str) -> Scanned<&'a str> {
    if let Some(mut settings) = opt(delimited("@{", take_till(0.., '}'), '}')).parse_next(text)? {
        return Ok(preceded((take_until(0.., "label:"), "label:"), in_quotes)
            .parse_next(&mut settings)
            .unwrap_or(""));
    }
    let Some(&(open, close)) = SHAPES.iter().find(|(open, _)| text.starts_with(open)) else {
        return fail(text);
    };
    let slant = || opt(one_of(['/', '\\']));
    let bare = take_until(0.., close)
        .verify(|label: &str| !label.contains('\n'))
        .map(|label: &str| label.trim_end_matches(['/', '\\']));
    delimited((open, slant()), alt((terminated(in_quotes, slant()), bare)), close).parse_next(text)
}

/// `a["fetch"] & b`: ids, with their labels.
fn boxes<'a>(text: &mut &'a str) -> Scanned<Vec<(&'a str, Option<&'a str>)>> {
    separated(1.., delimited(space0, (id, opt(label)), (opt((":::", id)), space0)), '&').parse_next(text)
}

/// An arrow's line and head, and its text: `-->`, `-. 3 .->` or `==>|3|`.
fn link<'a>(text: &mut &'a str) -> Scanned<(&'a str, &'a str)> {
    let stroke = |c| matches!(c, '-' | '=' | '.' | '~');
    let line = || (opt('<'), take_while(2.., stroke), opt(one_of(['>', 'o', 'x']))).take();
    let opening = (
        alt(("--", "==", "-.")),
        not(one_of(['-', '=', '.', '>'])),
        not((one_of(['o', 'x']), one_of([' ', '|']))),
    );
    let words =
        repeat::<_, _, (), _, _>(1.., (not(alt(("--", "==", ".-", "\n"))), winnow::token::any)).take();
    let around = preceded(opening, (words, line())).map(|(words, line)| (line, words));
    let barred = (
        line(),
        opt(delimited((space0, '|'), take_till(0.., ['|', '\n']), '|')).map(Option::unwrap_or_default),
    );
    terminated(alt((around, barred)), multispace0).parse_next(text)
}

fn plain(label: &str) -> String {
    without_tags(&label.trim().trim_matches(['"', '`']).replace("\\n", "\n").replace("#quot;", "\""))
}

#[derive(Default)]
struct Chart<'a> {
    drawn: Drawn,
    subgraphs: Vec<&'a str>,
    /// An arrow can have an id, by which a later line styles it.
    arrows: Vec<&'a str>,
}

impl<'a> Chart<'a> {
    fn tasks(&mut self, text: &mut &'a str) -> Result<Vec<usize>> {
        let Ok(found) = boxes(text) else { return Err(out_of_place(text)) };
        let task = |(id, label): (&str, Option<&str>)| {
            let task = self.drawn.find_or_add(id, &Node::default())?;
            label.map_or(Ok(()), |label| self.drawn.nodes[task].set("label", &plain(label))).map(|()| task)
        };
        found.into_iter().map(task).collect()
    }

    fn statement(&mut self, text: &mut &'a str) -> Result<()> {
        let first = peek(id).parse_next(text).unwrap_or("");
        if first == "subgraph" || LOOKS.contains(&first) || self.arrows.contains(&first) {
            let (line, rest) = text.split_at(text.find(['\n', ';']).unwrap_or(text.len()));
            self.subgraphs
                .extend(line.strip_prefix("subgraph").and_then(|name| id(&mut name.trim_start()).ok()));
            *text = rest;
            return Ok(());
        }
        let mut from = self.tasks(text)?;
        while let Ok(Some((arrow, (line, words)))) = opt((opt(terminated(id, '@')), link)).parse_next(text) {
            self.arrows.extend(arrow);
            let (to, mut marks) = (self.tasks(text)?, Marks::default());
            marks.set("label", &plain(words))?;
            // An invisible line only arranges the boxes.
            if !line.contains('~') {
                if line.starts_with('<') || !line.ends_with(['>', 'o', 'x']) {
                    refuse!("{} does not say which task comes first. Write “-->”.", quoted(line));
                }
                from.iter()
                    .try_for_each(|&from| to.iter().try_for_each(|&to| self.drawn.join(from, to, marks)))?;
            }
            from = to;
        }
        if text.is_empty() || text.starts_with([';', '\r', '\n', '%']) {
            Ok(())
        } else {
            Err(out_of_place(text))
        }
    }
}

fn out_of_place(text: &str) -> Error {
    let found = text.lines().next().filter(|line| !line.is_empty()).map_or("The line’s end".into(), quoted);
    Error::new(format!("{found} is out of place. A line looks like: a[\"fetch (2)\"] -->|1| b"))
}

fn read(text: &str, options: &Options, reading: &mut Reading) -> Result<Document> {
    let Some(mut rest) = body(text) else {
        refuse!("A flowchart begins with a line such as “flowchart TD”.")
    };
    let mut chart = Chart::default();
    loop {
        let gap = take_while(1.., |c: char| c.is_whitespace() || c == ';');
        let _: Scanned<()> = repeat(0.., alt((gap, preceded("%%", till_line_ending)))).parse_next(&mut rest);
        if rest.is_empty() || rest.starts_with("```") {
            break;
        }
        let before = &text[..text.len() - rest.len()];
        chart
            .statement(&mut rest)
            .map_err(|error| error.at(format!("Line {}", before.matches('\n').count() + 1)))?;
    }
    if body(rest).is_some() {
        refuse!("The file holds more than one flowchart. Keep one in a file.");
    }
    if let Some(name) = chart.subgraphs.iter().find(|name| chart.drawn.workflow.position(name).is_some()) {
        refuse!(
            "{} is a subgraph, and an arrow joins two tasks. Draw the arrows of the tasks in it.",
            quoted(name)
        );
    }
    chart.drawn.labels_are_names = true;
    chart.drawn.finish(options, reading)
}
