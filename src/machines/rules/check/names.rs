//! Finds what a name stands for, and checks the arguments that it is given.

use std::cmp::Ordering;

use super::{Checker, Signature};
use crate::base::message::{counted, quoted};
use crate::machines::rules::mistake::{OrMistake, Span, advise, nearest};
use crate::machines::rules::program::{Aggregate, Node};
use crate::machines::rules::syntax::{Expression, Form};
use crate::machines::rules::tokens::Token;
use crate::machines::rules::types::Slot;
use crate::machines::rules::vocabulary::{Fold, Function, Meaning, SYNONYMS, Set, Type, WORDS, Word};

fn is_set(expression: &Expression) -> bool {
    let Form::Name { name, .. } = expression.form else { return false };
    Word::find(name.text).is_some_and(|word| matches!(word.meaning, Meaning::Set(_)))
}

impl<'a> Checker<'a> {
    /// The user's definition comes first, so that a word added later breaks no rule. With other arguments, the word is meant.
    pub(super) fn own(&self, name: &str, arguments: usize) -> Option<usize> {
        let at = self.signatures.iter().position(|each| each.name.text == name)?;
        (self.signatures[at].takes.len() == arguments || Word::find(name).is_none()).then_some(at)
    }

    pub(super) fn name(
        &mut self,
        name: Token<'a>,
        has_brackets: bool,
        parts: &[Expression<'a>],
        span: Span,
    ) -> OrMistake<(Node, Slot)> {
        if let Some(at) = self.variables.iter().rposition(|&(own, _)| own == name.text && !has_brackets) {
            return Ok((Node::Variable(at), self.variables[at].1));
        }
        if let Some(at) = self.own(name.text, parts.len()) {
            let Signature { parameters, ref takes, gives, .. } = self.signatures[at];
            let names: Vec<_> = parameters.iter().map(|each| each.text).collect();
            let usage = if names.is_empty() {
                name.text.into()
            } else {
                format!("{}({})", name.text, names.join(", "))
            };
            self.reach.calls.push(at);
            return Ok((Node::Call(at, self.arguments(name, &usage, &takes.clone(), parts, span)?), gives));
        }
        let word = self.word(name)?;
        let node = match word.meaning {
            Meaning::Function(Function::Index) if parts.len() == 1 => {
                let (node, slot) = self.node(&parts[0])?;
                self.indexed.push((parts[0].span, slot));
                Node::Function(Function::Index, vec![node], span)
            }
            Meaning::Function(function) => {
                Node::Function(function, self.arguments_of(name, word, parts, span)?, span)
            }
            Meaning::Fold(Fold::Min) if parts.len() > 1 => {
                Node::Extreme(Ordering::Less, self.all(parts, Type::Number)?)
            }
            Meaning::Fold(Fold::Max) if parts.len() > 1 => {
                Node::Extreme(Ordering::Greater, self.all(parts, Type::Number)?)
            }
            Meaning::Fold(Fold::Count) if matches!(parts, [only] if is_set(only)) => advise!(
                span,
                "count goes through a set; write count(x for x in {})",
                parts[0].span.quote(self.text)
            ),
            Meaning::Fold(_) => advise!(span, "{} goes through a set; write {}", name.text, word.usage),
            Meaning::Set(_) => advise!(
                span,
                "{} is a set, which goes after “in”; to count it, write count(x for x in {})",
                name.text,
                word.usage
            ),
        };
        Ok((
            node,
            if word.meaning == Meaning::Function(Function::CanRun) { Type::Truth } else { Type::Number }
                as Slot,
        ))
    }

    fn word(&mut self, Token { text, span, .. }: Token) -> OrMistake<&'static Word> {
        if let Some(word) = Word::find(text) {
            self.reach.changes |= word.changes();
            return Ok(word);
        }
        // The manual calls the candidates t and m, and beginners copy those after choosing other names.
        let usual = ["t", "m"].iter().position(|&usual| usual == text).filter(|_| self.inside.is_none());
        if let Some(at) = usual.filter(|&at| self.candidates[at] != text)
            && self.variables.get(at).is_some_and(|variable| variable.0 == self.candidates[at])
        {
            let given = self.candidates[at];
            advise!(
                span,
                "this rule calls the {} “{given}”; write {given} in place of {text}",
                ["task", "machine"][at]
            );
        }
        let own =
            self.signatures.iter().map(|each| each.name.text).chain(self.variables.iter().map(|each| each.0));
        let synonym =
            SYNONYMS.iter().find(|(typed, _)| typed.eq_ignore_ascii_case(text)).map(|&(_, word)| word);
        let inside = self.inside.map(|at| &self.signatures[at]).map(|own| (own.name.text, own.parameters));
        match (inside, synonym.or_else(|| nearest(text, own.chain(WORDS.iter().map(|word| word.name()))))) {
            (Some((name, parameters)), _) if self.candidates.contains(&text) => {
                let all: Vec<_> = parameters.iter().map(|each| each.text).chain([text]).collect();
                advise!(
                    span,
                    "{name} does not know {text}; write {name}({}) = …, or go through them all with “for {text} in …”",
                    all.join(", ")
                )
            }
            (None, _) if self.candidates[1] == text && self.variables.iter().all(|each| each.0 != text) => {
                advise!(
                    span,
                    "no machine is chosen yet when the task is picked; go through them, as in min(… for {text} in machines)"
                )
            }
            (_, Some(word)) if word != text => {
                advise!(span, "there is no {}; did you mean {word}?", quoted(text))
            }
            (_, Some(_)) => {
                advise!(span, "{text} takes no arguments; leave out the brackets, or write * before them")
            }
            (_, None) => advise!(
                span,
                "there is no {}; define it on a line of its own, as in “{text}(t) = {}”",
                quoted(text),
                if text.starts_with("second") { "kth(2, … for m in machines)" } else { "…" }
            ),
        }
    }

    fn arguments_of(
        &mut self,
        name: Token,
        word: &Word,
        parts: &[Expression<'a>],
        span: Span,
    ) -> OrMistake<Vec<Node>> {
        self.arguments(
            name,
            word.usage,
            &word.takes.iter().map(|&each| each as Slot).collect::<Vec<_>>(),
            parts,
            span,
        )
    }

    fn arguments(
        &mut self,
        name: Token,
        usage: &str,
        takes: &[Slot],
        parts: &[Expression<'a>],
        span: Span,
    ) -> OrMistake<Vec<Node>> {
        if parts.len() != takes.len() {
            advise!(
                span,
                "{} takes {}, not {}; write {usage}",
                name.text,
                counted(takes.len(), "argument"),
                parts.len()
            );
        }
        let (nodes, found): (Vec<_>, Vec<_>) =
            parts.iter().map(|part| self.node(part)).collect::<OrMistake<_>>()?;
        let Some(wrong) = (0..takes.len()).find(|&at| !self.types.join(found[at], takes[at])) else {
            return Ok(nodes);
        };
        let wanted = takes.iter().map(|&slot| self.types.noun(slot)).collect::<Vec<_>>().join(" and then ");
        if found.iter().rev().zip(takes).all(|(&found, &taken)| self.types.of(found) == self.types.of(taken))
        {
            advise!(span, "{} takes {wanted}; these are the other way round, so write {usage}", name.text);
        }
        let span = parts[wrong].span;
        let noun = self.types.noun(found[wrong]);
        advise!(
            span,
            "{} takes {wanted}, but {} is {noun}; write {usage}",
            name.text,
            quoted(&span.quote(self.text))
        )
    }

    pub(super) fn aggregate(
        &mut self,
        name: Token<'a>,
        variable: Token<'a>,
        (leading, rest): (&[Expression<'a>], &[Expression<'a>]),
        span: Span,
    ) -> OrMistake<Node> {
        const SETS: &str = "after “in”, write machines, tasks, ready, successors(t) or predecessors(t)";
        let folds = "write min, max, sum, mean, median, deviation, count or kth";
        let is_own =
            self.signatures.iter().any(|each| each.name.text == name.text) && Word::find(name.text).is_none();
        let word = if is_own { None } else { Some(self.word(name)?) };
        let Some(word @ &Word { meaning: Meaning::Fold(fold), .. }) = word else {
            advise!(name.span, "{} cannot go through a set; {folds}", name.text)
        };
        if leading.len() != word.takes.len() {
            advise!(span, "write {}", word.usage);
        }
        let k = self.all(leading, Type::Number)?.pop();
        let Form::Name { name: set_name, .. } = rest[1].form else { advise!(rest[1].span, "{SETS}") };
        let known =
            Word::find(set_name.text).is_some() || self.own(set_name.text, rest[1].parts.len()).is_none();
        let Some(word @ &Word { meaning: Meaning::Set(set), .. }) =
            known.then(|| self.word(set_name)).transpose()?
        else {
            advise!(rest[1].span, "{SETS}")
        };
        let of = self.arguments_of(set_name, word, &rest[1].parts, rest[1].span)?.pop();

        let member = self.variables.len();
        self.variables
            .push((variable.text, if set == Set::Machines { Type::Machine } else { Type::Task } as Slot));
        let slot = if fold == Fold::Count { self.types.unknown() } else { Type::Number as Slot };
        let item = self.expect(&rest[0], slot)?;
        let condition = self.all(&rest[2..], Type::Truth)?.pop();
        self.counted.push((rest[0].span, slot));
        self.variables.pop();
        let row = match (&item, &condition) {
            (Node::Function(Function::Cell(cell), arguments, _), None) => match arguments[..] {
                [Node::Variable(task), Node::Variable(machine)] if machine == member => Some((*cell, task)),
                _ => None,
            },
            _ => None,
        };
        Ok(Node::Aggregate(Aggregate { span, fold, k, set, of, item, condition, row }.into()))
    }
}
