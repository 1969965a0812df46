//! Works out the type of an expression from those of its parts.

use super::Checker;
use crate::base::message::quoted;
use crate::machines::rules::mistake::{OrMistake, advise};
use crate::machines::rules::program::{Node, Operator};
use crate::machines::rules::syntax::{Expression, Form};
use crate::machines::rules::tokens::Token;
use crate::machines::rules::types::Slot;
use crate::machines::rules::value::Value;
use crate::machines::rules::vocabulary::Type;

impl<'a> Checker<'a> {
    pub(super) fn expect(&mut self, expression: &Expression<'a>, wanted: Slot) -> OrMistake<Node> {
        let (node, found) = self.node(expression)?;
        if self.types.join(found, wanted) {
            return Ok(node);
        }
        let text = expression.span.quote(self.text);
        let instead = match (self.types.of(found), self.types.of(wanted)) {
            (Some(Type::Truth), Some(Type::Number)) => {
                format!("; write (1 if {text} else 0), or use “where”")
            }
            (Some(Type::Task | Type::Machine), Some(Type::Number)) => {
                format!("; for its place in the list, write index({text})")
            }
            (Some(Type::Number), Some(Type::Truth)) => format!("; compare it, as in {text} > 0"),
            _ => String::new(),
        };
        advise!(
            expression.span,
            "{} is {}, but here must be {}{instead}",
            quoted(&text),
            self.types.noun(found),
            self.types.noun(wanted)
        )
    }

    pub(super) fn all(&mut self, parts: &[Expression<'a>], wanted: Type) -> OrMistake<Vec<Node>> {
        parts.iter().map(|part| self.expect(part, wanted as Slot)).collect()
    }

    pub(super) fn node(
        &mut self,
        &Expression { span, ref form, ref parts, .. }: &Expression<'a>,
    ) -> OrMistake<(Node, Slot)> {
        Ok(match *form {
            Form::Number(number) => (Node::Constant(number.into()), Type::Number as Slot),
            Form::Name { name, has_brackets } => self.name(name, has_brackets, parts, span)?,
            Form::Aggregate { name, variable, leading } => {
                (self.aggregate(name, variable, parts.split_at(leading), span)?, Type::Number as Slot)
            }
            Form::Operator(sign) => self.operation(sign, parts)?,
            Form::Comparison(ref signs) => {
                let is_ordering = signs.iter().any(|sign| sign.text.starts_with(['<', '>']));
                let slot = if is_ordering { Type::Number as Slot } else { self.types.unknown() };
                let first = self.expect(&parts[0], slot)?;
                let mut rest = Vec::new();
                for (sign, part) in signs.iter().zip(&parts[1..]) {
                    let allowed = if sign.text == "!=" {
                        [true, false, true]
                    } else {
                        ['<', '=', '>'].map(|each| sign.text.contains(each))
                    };
                    rest.push((allowed, self.expect(part, slot)?));
                }
                (Node::Comparison(first.into(), rest), Type::Truth as Slot)
            }
            Form::Conditional => {
                let (value, slot) = self.node(&parts[0])?;
                let condition = self.expect(&parts[1], Type::Truth as Slot)?;
                (Node::If([condition, value, self.expect(&parts[2], slot)?].into()), slot)
            }
        })
    }

    fn operation(&mut self, sign: Token, parts: &[Expression<'a>]) -> OrMistake<(Node, Slot)> {
        let slot =
            if sign.text.starts_with(char::is_alphabetic) { Type::Truth } else { Type::Number } as Slot;
        let first = parts[..parts.len() - 1].first().map(|first| self.expect(first, slot)).transpose()?;
        let first = first.unwrap_or(Node::Constant(Value::ZERO));
        let last = self.expect(&parts[parts.len() - 1], slot)?;
        let [yes, no] = [true, false].map(|truth| Node::Constant(truth.into()));
        let arithmetic = |operator, parts: [Node; 2]| Node::Arithmetic(operator, parts.into(), sign.span);
        let node = match sign.text {
            "not" => Node::If([last, no, yes].into()),
            "and" => Node::If([first, last, no].into()),
            "or" => Node::If([first, yes, last].into()),
            "+" => arithmetic(Operator::Plus, [first, last]),
            "-" => arithmetic(Operator::Minus, [first, last]),
            "*" => arithmetic(Operator::Times, [first, last]),
            "/" => arithmetic(Operator::Over, [first, last]),
            _ => arithmetic(Operator::Modulo, [first, last]),
        };
        Ok((node, slot))
    }
}
