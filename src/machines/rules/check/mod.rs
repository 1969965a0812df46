//! Checks a rule before it runs, one statement at a time. It tells tasks, machines, numbers and truths apart.

mod expressions;
mod names;

use std::cmp::Ordering;

use super::mistake::{OrMistake, Span, advise};
use super::program::{Clause, Definition, Key, MOST_PARAMETERS, Node, Program, Shown};
use super::syntax::{self, Expression, Form, Statement};
use super::tokens::Token;
use super::types::{Slot, Types};
use super::vocabulary::Type;

struct Signature<'a> {
    name: Token<'a>,
    parameters: &'a [Token<'a>],
    takes: Vec<Slot>,
    gives: Slot,
}

/// What an expression reaches.
#[derive(Default)]
struct Reach {
    calls: Vec<usize>,
    changes: bool,
}

struct Checker<'a> {
    text: &'a str,
    types: Types,
    signatures: Vec<Signature<'a>>,
    /// The names that `pick` and `place` give their candidates.
    candidates: [&'a str; 2],
    /// The definition being checked, if it is one.
    inside: Option<usize>,
    variables: Vec<(&'a str, Slot)>,
    reach: Reach,
    /// What must turn out to be a task or a machine, and what must not be a truth.
    indexed: Vec<(Span, Slot)>,
    counted: Vec<(Span, Slot)>,
}

fn only<'a, T>(
    text: &str,
    mut clauses: impl Iterator<Item = &'a syntax::Clause<'a>>,
    [word, model]: [T; 2],
) -> OrMistake<&'a syntax::Clause<'a>>
where
    T: std::fmt::Display,
{
    let end = Span { start: text.trim_end().len(), end: text.trim_end().len() };
    match (clauses.next(), clauses.next()) {
        (Some(clause), None) => Ok(clause),
        (None, _) => advise!(end, "the rule has no “{word}” line; add one, such as “{model}”"),
        (_, Some(second)) => advise!(
            second.span,
            "a rule has one “{word}” line; for a second key, write “…, then least …” on the first"
        ),
    }
}

pub fn program<'a>(text: &'a str, statements: &'a [Statement<'a>]) -> OrMistake<Program> {
    let picks = statements
        .iter()
        .filter_map(|each| if let Statement::Pick(clause) = each { Some(clause) } else { None });
    let places = statements
        .iter()
        .filter_map(|each| if let Statement::Place(clause) = each { Some(clause) } else { None });
    let pick = only(text, picks, ["pick", "pick t with least index(t)"])?;
    let place = only(text, places, ["place", "place on m with least finish(t, m)"])?;
    if place.variable.text == pick.variable.text {
        advise!(
            place.variable.span,
            "{} is the task already; call the machine something else, such as m",
            pick.variable.text
        );
    }
    let mut checker = Checker {
        text,
        types: Types::new(),
        signatures: Vec::new(),
        candidates: [pick.variable.text, place.variable.text],
        inside: None,
        variables: Vec::new(),
        reach: Reach::default(),
        indexed: Vec::new(),
        counted: Vec::new(),
    };
    let mut bodies = Vec::new();
    for statement in statements {
        if let Statement::Definition { name, parameters, body } = statement {
            checker.declare(*name, parameters)?;
            bodies.push(body);
        }
    }
    let (nodes, reaches): (Vec<_>, Vec<_>) =
        bodies.iter().enumerate().map(|(at, body)| checker.define(at, body)).collect::<OrMistake<_>>()?;
    checker.inside = None;
    checker.variables = vec![(pick.variable.text, Type::Task as Slot)];
    let pick = checker.clause(pick, &reaches)?;
    checker.variables.push((place.variable.text, Type::Machine as Slot));
    let place = checker.clause(place, &reaches)?;
    checker.check_late()?;

    let mut definitions = Vec::new();
    for (at, (body, Signature { name, takes, .. })) in nodes.into_iter().zip(&checker.signatures).enumerate()
    {
        let (changes, reached) = follow(&reaches[at], &reaches);
        if reached[at] && takes.is_empty() {
            advise!(
                name.span,
                "{} is defined by way of itself, which goes round in a circle; give it a value of its own",
                name.text
            );
        }
        let takes = takes.iter().map(|&slot| checker.types.of(slot).unwrap_or(Type::Number)).collect();
        let span = name.span;
        let name = name.text.into();
        let depth = bodies[at].depth;
        definitions.push(Definition { name, span, takes, body, depth, changes, is_recursive: reached[at] });
    }
    let uses_gaps = statements.iter().any(|each| matches!(each, Statement::UseGaps));
    Ok(Program { text: text.into(), definitions, pick, place, uses_gaps })
}

/// Whether anything that it reaches changes, and which definitions those are.
fn follow(from: &Reach, all: &[Reach]) -> (bool, Vec<bool>) {
    let mut changes = from.changes;
    let mut reached = vec![false; all.len()];
    let mut open = from.calls.clone();
    while let Some(at) = open.pop() {
        if !std::mem::replace(&mut reached[at], true) {
            changes |= all[at].changes;
            open.extend(&all[at].calls);
        }
    }
    (changes, reached)
}

impl<'a> Checker<'a> {
    fn declare(&mut self, name: Token<'a>, parameters: &'a [Token<'a>]) -> OrMistake<()> {
        if self.signatures.iter().any(|other| other.name.text == name.text) {
            advise!(name.span, "{} is defined twice; give this one another name", name.text);
        }
        if let Some(extra) = parameters.get(MOST_PARAMETERS) {
            advise!(extra.span, "a definition takes at most {MOST_PARAMETERS} arguments; split it in two");
        }
        if let Some(at) = (0..parameters.len())
            .find(|&at| parameters[..at].iter().any(|other| other.text == parameters[at].text))
        {
            advise!(
                parameters[at].span,
                "two arguments are called {}; give each its own name",
                parameters[at].text
            );
        }
        let takes = parameters.iter().map(|_| self.types.unknown()).collect();
        let gives = self.types.unknown();
        self.signatures.push(Signature { name, parameters, takes, gives });
        Ok(())
    }

    fn define(&mut self, at: usize, body: &Expression<'a>) -> OrMistake<(Node, Reach)> {
        let Signature { parameters, ref takes, gives, .. } = self.signatures[at];
        self.variables = parameters.iter().map(|each| each.text).zip(takes.iter().copied()).collect();
        self.inside = Some(at);
        Ok((self.expect(body, gives)?, std::mem::take(&mut self.reach)))
    }

    fn shown(&mut self, expression: &Expression<'a>, wanted: Option<Type>) -> OrMistake<Shown> {
        let slot = wanted.map_or_else(|| self.types.unknown(), |wanted| wanted as Slot);
        let node = self.expect(expression, slot)?;
        Ok(Shown {
            text: expression.span.quote(self.text),
            gives: self.types.of(slot).unwrap_or(Type::Number),
            node,
        })
    }

    fn clause(&mut self, clause: &syntax::Clause<'a>, reaches: &[Reach]) -> OrMistake<Clause> {
        let filter =
            clause.filter.as_ref().map(|filter| self.shown(filter, Some(Type::Truth))).transpose()?;
        let mut keys = Vec::new();
        let mut uses = Vec::<Shown>::new();
        for (is_greatest, key) in &clause.keys {
            let wins = if *is_greatest { Ordering::Greater } else { Ordering::Less };
            keys.push(Key { wins, shown: self.shown(key, Some(Type::Number))? });
        }
        // Not inside aggregates, whose own variables have no one value.
        let mut open: Vec<_> = clause.keys.iter().rev().map(|(_, key)| key).collect();
        while let Some(Expression { form, parts, span, .. }) = open.last().copied() {
            let part = open.pop();
            let text = span.quote(self.text);
            let is_new = keys.iter().map(|key| &key.shown).chain(&uses).all(|other| other.text != text);
            if matches!(form, Form::Name { name, .. } if is_new && self.own(name.text, parts.len()).is_some())
            {
                uses.extend(part.map(|part| self.shown(part, None)).transpose()?);
            }
            open.extend(parts.iter().rev().filter(|_| !matches!(form, Form::Aggregate { .. })));
        }
        let changes = follow(&std::mem::take(&mut self.reach), reaches).0;
        Ok(Clause { span: clause.span, filter, keys, uses, changes })
    }

    fn check_late(&self) -> OrMistake<()> {
        let is_plain =
            |&&(_, slot): &&(Span, Slot)| matches!(self.types.of(slot), Some(Type::Number | Type::Truth));
        if let Some(&(span, slot)) = self.indexed.iter().find(is_plain) {
            advise!(
                span,
                "index takes a task or a machine, and this is {}; write index(t) or index(m)",
                self.types.noun(slot)
            );
        }
        match self.counted.iter().find(|&&(_, slot)| self.types.of(slot) == Some(Type::Truth)) {
            Some(&(span, _)) => advise!(
                span,
                "count would count the false ones too; write count(x for x in … if {})",
                span.quote(self.text)
            ),
            None => Ok(()),
        }
    }
}
