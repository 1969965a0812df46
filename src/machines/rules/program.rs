//! A checked rule: its names are resolved, and its types agree.

use std::cmp::Ordering;

use super::mistake::{OrMistake, Span, advise};
use super::value::Value;
use super::vocabulary::{Cell, Fold, Function, Set, Type};
use super::{check, syntax};

pub const MOST_CHARACTERS: usize = 4000;
pub const MOST_PARAMETERS: usize = 4;

pub struct Program {
    pub text: String,
    pub definitions: Vec<Definition>,
    /// Its variable is 0.
    pub pick: Clause,
    /// The task is variable 0, and the machine 1.
    pub place: Clause,
    pub uses_gaps: bool,
}

pub struct Definition {
    pub name: String,
    pub span: Span,
    /// Its parameters are its first variables.
    pub takes: Vec<Type>,
    pub body: Node,
    pub depth: usize,
    /// Whether it depends on the schedule so far.
    pub changes: bool,
    pub is_recursive: bool,
}

pub struct Clause {
    pub span: Span,
    pub filter: Option<Shown>,
    pub keys: Vec<Key>,
    /// The definitions that the keys use on the candidate.
    pub uses: Vec<Shown>,
    pub changes: bool,
}

pub struct Key {
    /// How the winner compares with the others.
    pub wins: Ordering,
    pub shown: Shown,
}

/// An expression that explanations quote.
pub struct Shown {
    pub text: String,
    pub gives: Type,
    pub node: Node,
}

/// A span says where to put the blame if it cannot be worked out.
pub enum Node {
    Constant(Value),
    Variable(usize),
    Call(usize, Vec<Node>),
    Function(Function, Vec<Node>, Span),
    Arithmetic(Operator, Box<[Node; 2]>, Span),
    /// Each later part comes with how it may compare with the one before: less, equal, greater.
    Comparison(Box<Node>, Vec<([bool; 3], Node)>),
    /// The condition, and the value if it holds and if not. `and`, `or` and `not` are made of this.
    If(Box<[Node; 3]>),
    /// `min(a, b)` or `max(a, b)`.
    Extreme(Ordering, Vec<Node>),
    Aggregate(Box<Aggregate>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Over,
    Modulo,
}

/// Each member of the set is the next variable.
pub struct Aggregate {
    pub span: Span,
    pub fold: Fold,
    pub k: Option<Node>,
    pub set: Set,
    /// The task whose neighbours the set is.
    pub of: Option<Node>,
    pub item: Node,
    pub condition: Option<Node>,
    /// Where the items are simply one row of the table, which is much quicker to read: of what, and of which variable.
    pub row: Option<(Cell, usize)>,
}

impl Program {
    pub fn new(text: &str) -> OrMistake<Self> {
        if let Some((start, _)) = text.char_indices().nth(MOST_CHARACTERS) {
            advise!(
                Span { start, end: text.len() },
                "a rule has at most {MOST_CHARACTERS} characters; shorten it"
            );
        }
        check::program(text, &syntax::parse(text)?)
    }
}
