//! Working out an expression as it is read.

use arcade_game::Refusal;
use arcade_game::text::quoted;

use crate::Number;
use crate::tokens::{self, Function, Kind, Token};

const DEEPEST: usize = 200;
/// Bounds a line's arithmetic to a fraction of a second. One small addition costs 1.
const MOST_WORK: usize = 100_000;
const POWER_WORK: usize = 200;

/// Works out one line, in which `ans` stands for the current value.
///
/// A line that starts with a binary operator reads as if `ans` stood before it, unless `=` comes
/// first. A function's name alone applies to `ans`, and `clear` gives 0.
pub fn evaluate(line: &str, ans: &Number) -> Result<Number, Refusal> {
    if line.trim().eq_ignore_ascii_case("clear") {
        return Ok(Number::ZERO);
    }
    let mut parser = Parser {
        tokens: completed(line)?,
        next: 0,
        ans,
        depth: 0,
        work: 0,
    };
    let value = parser.sum()?;
    match parser.take() {
        None => Ok(value),
        Some(Token {
            kind: Kind::Close, ..
        }) => Err("A closing bracket has no opening one.".into()),
        Some(token) => Err(missing_operator(token)),
    }
}

/// The line's tokens, with the `ans` that it leaves out.
pub(crate) fn completed(line: &str) -> Result<Vec<Token<'_>>, Refusal> {
    use Kind::{Minus, Over, Plus, Power, Times};
    let stated = line.trim_start().strip_prefix('=');
    let expression = stated.unwrap_or(line).trim_end();
    let mut tokens = tokens::tokens(expression.strip_suffix('=').unwrap_or(expression))?;
    let ans = Token {
        kind: Kind::Ans,
        text: "ans",
    };
    match tokens[..] {
        [] => {
            return Err(Refusal::invalid(
                "type a number, an expression or an operation.",
            ));
        }
        [
            Token {
                kind: Kind::Function(_),
                ..
            },
        ] => tokens.push(ans),
        [
            Token {
                kind: Plus | Minus | Times | Over | Power,
                ..
            },
            ..,
        ] if stated.is_none() => {
            tokens.insert(0, ans);
        }
        _ => {}
    }
    Ok(tokens)
}

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    next: usize,
    ans: &'a Number,
    depth: usize,
    work: usize,
}

type Value = Result<Number, Refusal>;

impl<'a> Parser<'a> {
    fn sum(&mut self) -> Value {
        let mut sum = self.product()?;
        while let Some(operator) = self.take_one_of(&[Kind::Plus, Kind::Minus]) {
            let term = self.product()?;
            self.charge(1, &sum)?;
            sum = sum.plus(&if operator == Kind::Plus {
                term
            } else {
                term.negated()
            })?;
        }
        Ok(sum)
    }

    fn product(&mut self) -> Value {
        let mut product = self.signed()?;
        while let Some(operator) = self.take_one_of(&[Kind::Times, Kind::Over]) {
            let factor = self.signed()?;
            self.charge(1, &product)?;
            product = match operator {
                Kind::Times => product.times(&factor)?,
                _ => product.over(&factor)?,
            };
        }
        Ok(product)
    }

    /// A sign binds less tightly than a power: `-2^2` is -4.
    fn signed(&mut self) -> Value {
        let mut is_negative = false;
        while let Some(sign) = self.take_one_of(&[Kind::Plus, Kind::Minus]) {
            is_negative ^= sign == Kind::Minus;
        }
        let mut value = self.operand()?;
        if self.take_one_of(&[Kind::Power]).is_some() {
            value = value.power(&self.nested(Self::signed)?)?;
            self.charge(POWER_WORK, &value)?;
        }
        Ok(if is_negative { value.negated() } else { value })
    }

    fn operand(&mut self) -> Value {
        let token = self
            .take()
            .ok_or("The line ends where a number should follow.")?;
        let value = match token.kind {
            Kind::Number => tokens::number(token.text)?,
            Kind::Ans => self.ans.clone(),
            Kind::Open => self.bracketed()?,
            Kind::Function(function) => {
                let argument = self.nested(Self::operand)?;
                match function {
                    Function::Negate => argument.negated(),
                    Function::Abs => argument.absolute(),
                    Function::Square => argument.times(&argument)?,
                    Function::Sqrt => {
                        self.charge(POWER_WORK, &argument)?;
                        argument.square_root()?
                    }
                }
            }
            _ => return Err(format!("A number is missing before {}.", quoted(token.text)).into()),
        };
        self.charge(1, &value)?;
        Ok(value)
    }

    fn bracketed(&mut self) -> Value {
        let value = self.nested(Self::sum)?;
        match self.take() {
            Some(Token {
                kind: Kind::Close, ..
            }) => Ok(value),
            Some(token) => Err(missing_operator(token)),
            None => Err("A bracket is never closed.".into()),
        }
    }

    fn nested(&mut self, inner: fn(&mut Self) -> Value) -> Value {
        if self.depth == DEEPEST {
            return Err(format!("That nests too deeply: the limit is {DEEPEST}.").into());
        }
        self.depth += 1;
        let value = inner(self);
        self.depth -= 1;
        value
    }

    /// Reducing a fraction takes time with the square of its length.
    fn charge(&mut self, steps: usize, number: &Number) -> Result<(), Refusal> {
        let approximate = if number.is_exact() { 0 } else { 5 };
        self.work += steps + approximate + number.bits() / 300 + (number.bits() / 2000).pow(2);
        match self.work > MOST_WORK {
            true => Err("That is too much arithmetic for one line. Split it up.".into()),
            false => Ok(()),
        }
    }

    fn take(&mut self) -> Option<Token<'a>> {
        self.next += 1;
        self.tokens.get(self.next - 1).copied()
    }

    fn take_one_of(&mut self, kinds: &[Kind]) -> Option<Kind> {
        let kind = self
            .tokens
            .get(self.next)
            .map(|it| it.kind)
            .filter(|it| kinds.contains(it))?;
        self.next += 1;
        Some(kind)
    }
}

fn missing_operator(token: Token) -> Refusal {
    format!("An operator is missing before {}.", quoted(token.text)).into()
}
