//! What a rule's operators and aggregates make of their values.

use std::cmp::Ordering;

use super::evaluator::{Outcome, fault};
use super::mistake::Span;
use super::program::Operator;
use super::value::Value;
use super::vocabulary::Fold;

pub fn better(wins: Ordering, best: Value, other: Value) -> Value {
    if other.compare(best) == wins { other } else { best }
}

fn defined(value: Value, span: Span) -> Outcome {
    if value.is_nan() {
        fault(span, "infinity has no value in this sum; use “A if C else B” to keep it out")
    } else {
        Ok(value)
    }
}

pub fn arithmetic(operator: Operator, left: Value, right: Value, span: Span) -> Outcome {
    let value = match operator {
        Operator::Plus => left.plus(right),
        Operator::Minus => left.plus(right.negated()),
        Operator::Times => left.times(right),
        _ if right.compare(Value::ZERO).is_eq() => return fault(span, "this divides by zero"),
        Operator::Over => left.divided(right),
        Operator::Modulo => left.modulo(right),
    };
    defined(value, span)
}

pub fn folded(fold: Fold, k: Option<Value>, items: &mut [Value], span: Span) -> Outcome {
    let count = items.len();
    let sum = |items: &[Value]| items.iter().copied().reduce(Value::plus).unwrap_or(Value::ZERO);
    let mean = |items: &[Value]| sum(items).divided(items.len().into());
    let value = match (fold, k) {
        (_, Some(k)) if k.to_float() < 1.0 || k.floor().compare(k).is_ne() => {
            return fault(span, format!("kth counts 1, 2, 3 and so on, not {}", k.show()));
        }
        (_, Some(k)) if k.to_float() > count as f64 => Value::INFINITY,
        (_, Some(k)) => kth(items, k.to_float() as usize - 1),
        _ if count == 0 => Value::ZERO,
        (Fold::Min, _) => items.iter().fold(items[0], |best, &item| better(Ordering::Less, best, item)),
        (Fold::Max, _) => items.iter().fold(items[0], |best, &item| better(Ordering::Greater, best, item)),
        (Fold::Sum, _) => sum(items),
        (Fold::Mean, _) => mean(items),
        (Fold::Median, _) => mean(&[kth(items, (count - 1) / 2), kth(items, count / 2)]),
        (Fold::Deviation, _) => {
            let middle = mean(items).negated();
            items.iter_mut().for_each(|item| *item = item.plus(middle).times(item.plus(middle)));
            Value::float(mean(items).to_float().sqrt())
        }
        (Fold::Count | Fold::Kth, _) => count.into(),
    };
    defined(value, span)
}

/// Counted from 0.
fn kth(items: &mut [Value], k: usize) -> Value {
    let order = Value::order_among(items, |&item| item);
    *items.select_nth_unstable_by(k, order).1
}
