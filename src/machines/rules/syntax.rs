//! A rule as it is written. Operators bind as in Python.

use super::mistake::{OrMistake, Span, advise, nearest};
use super::tokens::{Class, Token, statements};
use crate::base::message::quoted;
use crate::base::number::Number;

/// Of an expression's tree. It bounds every recursion over one.
pub const MOST_DEPTH: usize = 50;

pub enum Statement<'a> {
    Definition { name: Token<'a>, parameters: Vec<Token<'a>>, body: Expression<'a> },
    Pick(Clause<'a>),
    Place(Clause<'a>),
    UseGaps,
}

pub struct Clause<'a> {
    pub span: Span,
    pub variable: Token<'a>,
    pub filter: Option<Expression<'a>>,
    /// Each with whether the greatest wins.
    pub keys: Vec<(bool, Expression<'a>)>,
}

pub struct Expression<'a> {
    pub span: Span,
    pub depth: usize,
    pub form: Form<'a>,
    pub parts: Vec<Expression<'a>>,
}

pub enum Form<'a> {
    Number(Number),
    /// Its parts are its arguments.
    Name {
        name: Token<'a>,
        has_brackets: bool,
    },
    /// Its parts are any leading arguments, the item, the set, and perhaps a condition.
    Aggregate {
        name: Token<'a>,
        variable: Token<'a>,
        leading: usize,
    },
    /// `-` or `not` before one part, or another between two.
    Operator(Token<'a>),
    /// One between each two parts.
    Comparison(Vec<Token<'a>>),
    /// A if C else B, in that order.
    Conditional,
}

pub fn parse(text: &str) -> OrMistake<Vec<Statement<'_>>> {
    let statement = |tokens| {
        check_indented(text, tokens)?;
        Parser { tokens, at: 0, nesting: 0 }.statement()
    };
    statements(text).iter().map(Vec::as_slice).map(statement).collect()
}

/// An indented definition has been joined to the line before it, where it would look like a missing sign.
fn check_indented(text: &str, tokens: &[Token]) -> OrMistake<()> {
    let ends_a_line = |token: Token| {
        matches!(token.class, Class::Name | Class::Number) || [")", "gaps"].contains(&token.text)
    };
    let is_in_head = |token: &&Token| token.class == Class::Name || ["(", ",", ")"].contains(&token.text);
    for at in 1..tokens.len() {
        let before = tokens[at - 1];
        let name = tokens[at];
        let begins_a_line = text[before.span.end..name.span.start].contains('\n');
        let defines =
            || tokens[at..].iter().find(|token| !is_in_head(token)).is_some_and(|next| next.text == "=");
        if begins_a_line && ends_a_line(before) && name.class == Class::Name && defines() {
            advise!(
                name.span,
                "an indented line goes on from the line before; to define {}, remove the spaces in front of it",
                name.text
            );
        }
    }
    Ok(())
}

/// Of one statement, which has at least one token.
struct Parser<'a, 't> {
    tokens: &'t [Token<'a>],
    at: usize,
    nesting: usize,
}

fn joined<'a>(span: Span, form: Form<'a>, parts: Vec<Expression<'a>>) -> OrMistake<Expression<'a>> {
    let depth = 1 + parts.iter().map(|part| part.depth).max().unwrap_or(0);
    if depth > MOST_DEPTH {
        advise!(span, "{TOO_DEEP}");
    }
    Ok(Expression { span, depth, form, parts })
}

const TOO_DEEP: &str =
    "this has more than 50 levels of operators and brackets; give a part of it a name of its own";
const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

impl<'a> Parser<'a, '_> {
    fn peek(&self) -> Option<Token<'a>> {
        self.tokens.get(self.at).copied()
    }

    fn take(&mut self, any_of: &[&str]) -> Option<Token<'a>> {
        let token = self.peek().filter(|token| any_of.contains(&token.text))?;
        self.at += 1;
        Some(token)
    }

    fn last(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].span
    }

    /// The next token, or else the last.
    fn here(&self) -> Span {
        self.peek().map_or(self.last(), |token| token.span)
    }

    fn name(&mut self, otherwise: &str) -> OrMistake<Token<'a>> {
        let Some(name) = self.peek().filter(|token| token.class == Class::Name) else {
            advise!(self.here(), "{otherwise}")
        };
        self.at += 1;
        Ok(name)
    }

    fn statement(&mut self) -> OrMistake<Statement<'a>> {
        let statement = match self.take(&["pick", "place", "use"]).map(|token| token.text) {
            Some("pick") => Statement::Pick(self.clause("pick t with least …")?),
            Some("place") if self.take(&["on"]).is_some() => {
                Statement::Place(self.clause("place on m with least …")?)
            }
            Some("place") => {
                advise!(self.here(), "write “place on m with least …”; the task is the one that was picked")
            }
            Some(_) if self.take(&["gaps"]).is_some() => Statement::UseGaps,
            Some(_) => advise!(self.here(), "the only thing to use is gaps; write “use gaps”"),
            None => self.definition()?,
        };
        self.peek().map_or(Ok(statement), |token| self.stray(token))
    }

    fn definition(&mut self) -> OrMistake<Statement<'a>> {
        let first = self.tokens[0];
        let mut parameters = Vec::new();
        if first.text == "//" {
            advise!(first.span, "a comment begins with #; write # in place of //");
        }
        if first.class != Class::Name {
            advise!(
                first.span,
                "a line cannot begin with {}; if it goes on from the line before, indent it",
                quoted(first.text)
            );
        }
        if self.tokens.iter().all(|token| token.text != "=")
            || self.tokens.get(1).is_some_and(|next| next.class == Class::Name)
        {
            match nearest(first.text, ["pick", "place", "use"].into_iter()) {
                Some(word) => advise!(first.span, "write “{word}” in place of {}", quoted(first.text)),
                None => advise!(
                    first.span,
                    "a line begins with “pick”, “place on” or “use gaps”, or is a definition such as “best(t) = …”"
                ),
            }
        }
        self.at += 1;
        if self.take(&["("]).is_some() {
            while self.take(&[")"]).is_none() {
                if !parameters.is_empty() && self.take(&[","]).is_none() {
                    advise!(
                        self.here(),
                        "part the names with commas, and close the bracket, as in “cost(t, m) = …”"
                    );
                }
                parameters
                    .push(self.name("before the =, the brackets hold plain names, as in “cost(t, m) = …”")?);
            }
        }
        if self.take(&["="]).is_none() {
            advise!(self.here(), "write = after the name, as in “{}(t) = …”", first.text);
        }
        Ok(Statement::Definition { name: first, parameters, body: self.expression()? })
    }

    fn clause(&mut self, model: &str) -> OrMistake<Clause<'a>> {
        let variable = self.name(&format!("give the candidate a name, as in “{model}”"))?;
        let filter = self.take(&["where"]).map(|_| self.expression()).transpose()?;
        let mut keys = Vec::new();
        let mut goes_on = self.take(&["with"]).is_some();
        if !goes_on && filter.is_none() && self.peek().is_some() {
            match self.peek().filter(|next| ["place", "use"].contains(&next.text)) {
                Some(next) => return self.stray(next),
                None => advise!(self.here(), "write “with” next, as in “{model}”"),
            }
        }
        while goes_on {
            let Some(way) = self.take(&["least", "greatest"]) else {
                advise!(self.here(), "say which wins: write “least” or “greatest” here, as in “{model}”");
            };
            keys.push((way.text == "greatest", self.expression()?));
            let comma = self.take(&[","]);
            goes_on = self.take(&["then"]).is_some();
            if !goes_on && comma.is_some() && self.peek().is_none_or(|next| next.class != Class::Number) {
                advise!(self.here(), "a second key begins with “then”, as in “least A, then greatest B”");
            }
            self.at -= usize::from(!goes_on && comma.is_some());
        }
        Ok(Clause { span: self.tokens[0].span.to(self.last()), variable, filter, keys })
    }

    /// A token that is not what comes after a whole expression.
    fn stray<T>(&self, Token { class, text, span }: Token) -> OrMistake<T> {
        let advice = match (text, class) {
            ("=", _) => "to compare, write ==",
            ("&&" | "&", _) => "write “and”",
            ("||" | "|", _) => "write “or”",
            ("!", _) => "write “not”",
            ("**" | "^", _) => "there are no powers; write x * x",
            ("//", _) => "a comment begins with #; to divide and round down, write floor(a / b)",
            ("[" | "]" | "{" | "}", _) => "write round brackets, as in time(t, m)",
            (".", _) => "write the name first, as in time(t, m)",
            (";" | ":", _) => "a line needs no sign at its end; leave it out",
            ("−" | "–" | "×" | "÷" | "≤" | "≥" | "≠", _) => {
                "write the keyboard’s signs: + - * / <= >= !="
            }
            (",", _) => "a comma parts arguments; in a number, write a point, as in 0.5",
            (")", _) => "this bracket was never opened; leave it out",
            ("for", _) => {
                "“for” belongs inside min, max, sum or the like, as in min(time(t, m) for m in machines)"
            }
            ("where", _) => {
                "“where” comes before “with”, as in “pick t where … with least …”; inside brackets, write “if”"
            }
            ("least" | "greatest", _) => "a second key begins with “then”, as in “least A, then greatest B”",
            ("pick" | "place" | "use", _) => {
                "this begins a statement, so write it at the start of a line, not indented"
            }
            (_, Class::Name | Class::Number) | ("(", _) => {
                advise!(span, "a sign is missing before {}; to multiply, write *", quoted(text))
            }
            _ => advise!(span, "{} has no meaning here; leave it out", quoted(text)),
        };
        advise!(span, "{advice}")
    }

    fn nested(&mut self, inner: fn(&mut Self) -> OrMistake<Expression<'a>>) -> OrMistake<Expression<'a>> {
        if self.nesting == MOST_DEPTH {
            advise!(self.here(), "{TOO_DEEP}");
        }
        self.nesting += 1;
        inner(self).inspect(|_| self.nesting -= 1)
    }

    fn expression(&mut self) -> OrMistake<Expression<'a>> {
        let value = self.nested(Self::either)?;
        let Some(word) = self.take(&["if"]) else { return Ok(value) };
        let condition = self.either()?;
        if self.take(&["else"]).is_none() {
            advise!(
                word.span,
                "write “A if C else B”; to leave items out, put “if” after the set, as in “… for m in machines if C”"
            );
        }
        let other = self.nested(Self::expression)?;
        joined(value.span.to(other.span), Form::Conditional, vec![value, condition, other])
    }

    fn chain(
        &mut self,
        signs: &[&str],
        operand: fn(&mut Self) -> OrMistake<Expression<'a>>,
    ) -> OrMistake<Expression<'a>> {
        let mut left = operand(self)?;
        while let Some(sign) = self.take(signs) {
            let right = operand(self)?;
            left = joined(left.span.to(right.span), Form::Operator(sign), vec![left, right])?;
        }
        Ok(left)
    }

    fn either(&mut self) -> OrMistake<Expression<'a>> {
        self.chain(&["or"], |own| own.chain(&["and"], Self::denial))
    }

    fn denial(&mut self) -> OrMistake<Expression<'a>> {
        let Some(word) = self.take(&["not"]) else { return self.comparison() };
        let denied = self.nested(Self::denial)?;
        joined(word.span.to(denied.span), Form::Operator(word), vec![denied])
    }

    fn comparison(&mut self) -> OrMistake<Expression<'a>> {
        let sum = |own: &mut Self| own.chain(&["+", "-"], |own| own.chain(&["*", "/", "%"], Self::signed));
        let mut parts = vec![sum(self)?];
        let mut signs = Vec::new();
        while let Some(sign) = self.take(&COMPARISONS) {
            signs.push(sign);
            parts.push(sum(self)?);
        }
        if signs.is_empty() {
            Ok(parts.remove(0))
        } else {
            joined(parts[0].span.to(self.last()), Form::Comparison(signs), parts)
        }
    }

    fn signed(&mut self) -> OrMistake<Expression<'a>> {
        let Some(sign) = self.take(&["-", "+"]) else { return self.atom() };
        let value = self.nested(Self::signed)?;
        joined(sign.span.to(value.span), Form::Operator(sign), vec![value])
    }

    fn close(&mut self, opening: Token) -> OrMistake<Span> {
        match (self.take(&[")"]), self.peek()) {
            (Some(closing), _) => Ok(closing.span),
            (None, Some(token)) if !["with", "then"].contains(&token.text) => self.stray(token),
            (None, _) => advise!(
                opening.span,
                "this bracket is never closed; add a ), or indent the line that goes on from it"
            ),
        }
    }

    fn atom(&mut self) -> OrMistake<Expression<'a>> {
        let Some(token) = self.peek() else {
            advise!(
                self.last(),
                "the line ends too soon; write a number or a name next, or indent the line that goes on from it"
            );
        };
        self.at += 1;
        match (token.class, token.text) {
            (Class::Number, text) => match Number::parse(text) {
                Ok(number) => joined(token.span, Form::Number(number), Vec::new()),
                Err(_) => {
                    advise!(token.span, "this number has too many digits; write a shorter one, or “infinity”")
                }
            },
            (Class::Name, _) => self.call(token),
            (_, "(") => {
                let inner = self.expression()?;
                Ok(Expression { span: token.span.to(self.close(token)?), ..inner })
            }
            (_, "if") => advise!(token.span, "the value comes first; write “A if C else B”"),
            (_, "!" | "[" | "−" | "–" | "//") => self.stray(token),
            _ => advise!(token.span, "write a number or a name before {}", quoted(token.text)),
        }
    }

    fn call(&mut self, name: Token<'a>) -> OrMistake<Expression<'a>> {
        let mut parts = Vec::new();
        let opening = self.take(&["("]);
        let mut form = Form::Name { name, has_brackets: opening.is_some() };
        let Some(opening) = opening else { return joined(name.span, form, parts) };
        while (parts.is_empty() && self.peek().is_none_or(|next| next.text != ")"))
            || self.take(&[","]).is_some()
        {
            parts.push(self.expression()?);
        }
        if self.take(&["for"]).is_some() {
            let variable = self.name("give each item a name, as in “for m in machines”")?;
            if self.take(&["in"]).is_none() {
                advise!(self.here(), "write “in” next, as in “for {} in machines”", variable.text);
            }
            form = Form::Aggregate { name, variable, leading: parts.len() - 1 };
            parts.push(self.nested(Self::either)?);
            parts.extend(self.take(&["if"]).map(|_| self.nested(Self::either)).transpose()?);
            if let Some(comma) = self.take(&[","]) {
                match name.text {
                    "kth" => advise!(comma.span, "the number comes first; write kth(2, … for m in machines)"),
                    fold => advise!(
                        comma.span,
                        "nothing may follow the set; close the bracket here, as in {fold}(… for m in machines)"
                    ),
                }
            }
            if let Some(second) = self.take(&["for"]) {
                advise!(
                    second.span,
                    "one “for” to a bracket; nest them, as in min(min(… for m in machines) for t in ready)"
                );
            }
        }
        joined(name.span.to(self.close(opening)?), form, parts)
    }
}
