//! Working out an expression as it is read.

use arcade_game::Refusal;
use arcade_game::text::quoted;

use crate::tokens::{self, Function, Kind, Token};
use crate::{Number, numerals, pasted};

const DEEPEST: usize = 200;
/// Bounds a line's arithmetic to a fraction of a second. One small addition costs 1.
const MOST_WORK: usize = 100_000;
const POWER_WORK: usize = 200;
const LONGEST_IN_A_SUM: usize = 24;

/// Works out one line, in which `ans` stands for the current value.
///
/// A line that starts with a binary operator reads as if `ans` stood before it, unless `=` comes
/// first. A function's name alone applies to `ans`, and `clear` gives 0.
pub fn evaluate(line: &str, ans: &Number) -> Result<Number, Refusal> {
    if line.trim().eq_ignore_ascii_case("clear") {
        return Ok(Number::ZERO);
    }
    let line = pasted::plain(line)?;
    let (tokens, _) = completed(&line)?;
    let numerals = tokens.iter().filter(|token| token.kind == Kind::Number);
    let mut parser = Parser {
        marks: numerals::marks_that_fit(numerals.map(|token| token.text)),
        tokens,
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

/// The sum that a line stands for, with the current value where the line leaves that out.
pub(crate) fn in_full(line: &str, ans: &Number) -> String {
    let sum = line.trim_matches(['=', ' ']);
    let value = ans.decimal();
    let value = match value.value {
        digits if digits.len() > LONGEST_IN_A_SUM => "ans".to_owned(),
        digits if value.exact => digits,
        digits => digits + "…",
    };
    let plain = pasted::plain(line).unwrap_or_default();
    match completed(&plain).map(|(_, implied)| implied) {
        Ok(Implied::Argument) if sum.eq_ignore_ascii_case("negate") => format!("-({value})"),
        Ok(Implied::Argument) => format!("{sum}({value})"),
        Ok(Implied::Start) => {
            let (sign, rest) = sum.split_at(sum.ceil_char_boundary(1));
            let gap = if rest.starts_with(' ')
                || rest.starts_with(char::is_alphabetic)
                || rest.starts_with('*')
            {
                ""
            } else {
                " "
            };
            let value = if value.starts_with('-') {
                format!("({value})")
            } else {
                value
            };
            format!("{value} {sign}{gap}{rest}")
        }
        Ok(Implied::Nothing) | Err(_) => sum.to_owned(),
    }
}

/// Where a line leaves `ans` out.
enum Implied {
    Nothing,
    Start,
    Argument,
}

fn completed(line: &str) -> Result<(Vec<Token<'_>>, Implied), Refusal> {
    use Kind::{Minus, Mod, Over, Percent, Plus, Power, Times};
    let stated = line.trim_start().strip_prefix('=');
    let expression = stated.unwrap_or(line).trim_end();
    let mut tokens = tokens::tokens(expression.strip_suffix('=').unwrap_or(expression))?;
    let first = tokens
        .first()
        .ok_or_else(|| Refusal::invalid("type a number, an expression or an operation."))?;
    let (implied, place) = match first.kind {
        Kind::Function(_) if tokens.len() == 1 => (Implied::Argument, 1),
        Plus | Minus | Times | Over | Mod | Percent | Power if stated.is_none() => {
            (Implied::Start, 0)
        }
        _ => return Ok((tokens, Implied::Nothing)),
    };
    let (kind, text) = (Kind::Ans, "ans");
    tokens.insert(place, Token { kind, text });
    Ok((tokens, implied))
}

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    /// Those that can be the line's decimal mark.
    marks: Vec<char>,
    next: usize,
    ans: &'a Number,
    depth: usize,
    work: usize,
}

type Value = Result<Number, Refusal>;

impl<'a> Parser<'a> {
    /// A term that is a percentage alone is that share of what stands before it, as on a desk
    /// calculator: `200+10%` is 220.
    fn sum(&mut self) -> Value {
        let (mut sum, mut is_all_shares) = self.product()?;
        while let Some(operator) = self.take_one_of(&[Kind::Plus, Kind::Minus]) {
            let (mut term, is_share) = self.product()?;
            is_all_shares &= is_share;
            if is_share && !is_all_shares {
                term = term.times(&sum)?;
            }
            self.charge(1, &sum)?;
            sum = sum.plus(&if operator == Kind::Plus {
                term
            } else {
                term.negated()
            })?;
        }
        Ok(sum)
    }

    /// Also gives whether it is a percentage alone.
    fn product(&mut self) -> Result<(Number, bool), Refusal> {
        let (mut product, mut last) = (self.signed()?, None);
        loop {
            let ends_in_percent = self
                .tokens
                .get(self.next - 1)
                .is_some_and(|token| token.kind == Kind::Percent);
            let operator = match (
                self.take_one_of(&[Kind::Times, Kind::Over, Kind::Mod]),
                self.tokens.get(self.next),
            ) {
                (Some(operator), _) => operator,
                (
                    None,
                    Some(Token {
                        kind: Kind::Number | Kind::Open,
                        ..
                    }),
                ) if ends_in_percent => {
                    return Err("% is a percentage here. Write mod for a remainder.".into());
                }
                (None, Some(next))
                    if self.implies_times(next) && matches!(last, Some(Kind::Over | Kind::Mod)) =>
                {
                    return Err("A product without a sign is ambiguous after a division. Add brackets, or write *.".into());
                }
                (None, Some(next)) if self.implies_times(next) => Kind::Times,
                (None, _) => return Ok((product, ends_in_percent && last.is_none())),
            };
            let factor = self.signed()?;
            self.charge(1, &product)?;
            product = match last.insert(operator) {
                Kind::Times => product.times(&factor)?,
                Kind::Over => product.over(&factor)?,
                _ => product.modulo(&factor)?,
            };
        }
    }

    /// As in `2(3+4)`, `2pi` and `(1+2)3`.
    fn implies_times(&self, next: &Token) -> bool {
        let follows_bracket = self
            .tokens
            .get(self.next - 1)
            .is_some_and(|token| token.kind == Kind::Close);
        matches!(
            next.kind,
            Kind::Open | Kind::Pi | Kind::Ans | Kind::Function(_)
        ) || next.kind == Kind::Number && follows_bracket
    }

    /// A sign binds less tightly than a power: `-2^2` is -4.
    fn signed(&mut self) -> Value {
        let mut is_negative = false;
        while let Some(sign) = self.take_one_of(&[Kind::Plus, Kind::Minus]) {
            is_negative ^= sign == Kind::Minus;
        }
        let mut value = self.operand()?;
        if self.take_one_of(&[Kind::Percent]).is_some() {
            value = value.hundredth()?;
        }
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
            Kind::Number => numerals::value(token.text, &self.marks)?,
            Kind::Pi => Number::pi()?,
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
