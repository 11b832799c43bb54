//! Splitting a line into numbers, operators and names.

use arcade_game::Refusal;
use arcade_game::text::quoted;
use dashu::integer::UBig;
use dashu::rational::RBig;

use crate::Number;
use crate::number::{MOST_DIGITS, out_of_range, scale};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Number,
    Plus,
    Minus,
    Times,
    Over,
    Power,
    Open,
    Close,
    Ans,
    Function(Function),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Function {
    Negate,
    Sqrt,
    Square,
    Abs,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

pub(crate) fn tokens(line: &str) -> Result<Vec<Token<'_>>, Refusal> {
    let mut tokens = Vec::new();
    let mut rest = line.trim_start();
    while let Some(first) = rest.chars().next() {
        let (kind, length) = match first {
            '0'..='9' | '.' => (Kind::Number, numeral_length(rest)),
            '*' if rest.starts_with("**") => (Kind::Power, 2),
            letter if letter.is_alphabetic() => {
                let length = rest
                    .find(|c: char| !c.is_alphabetic())
                    .unwrap_or(rest.len());
                (word(&rest[..length])?, length)
            }
            other => (symbol(other)?, other.len_utf8()),
        };
        tokens.push(Token {
            kind,
            text: &rest[..length],
        });
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

fn symbol(symbol: char) -> Result<Kind, Refusal> {
    Ok(match symbol {
        '+' => Kind::Plus,
        '-' | '−' | '–' => Kind::Minus,
        '*' | '×' | '·' => Kind::Times,
        '/' | '÷' => Kind::Over,
        '^' => Kind::Power,
        '(' => Kind::Open,
        ')' => Kind::Close,
        '√' => Kind::Function(Function::Sqrt),
        ',' => {
            return Err(
                "A comma is ambiguous. Write 1.5 for a decimal, and 1_000 to group digits.".into(),
            );
        }
        other => return Err(unknown(&other.to_string())),
    })
}

fn word(word: &str) -> Result<Kind, Refusal> {
    Ok(match word.to_lowercase().as_str() {
        "ans" => Kind::Ans,
        "power" => Kind::Power,
        "negate" => Kind::Function(Function::Negate),
        "sqrt" => Kind::Function(Function::Sqrt),
        "square" => Kind::Function(Function::Square),
        "abs" => Kind::Function(Function::Abs),
        _ => return Err(unknown(word)),
    })
}

fn unknown(text: &str) -> Refusal {
    Refusal::invalid(format_args!(
        "{} is not a number or an operation.",
        quoted(text)
    ))
}

fn numeral_length(text: &str) -> usize {
    let after_digits =
        text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '_');
    let exponent = after_digits.strip_prefix(['e', 'E']);
    let exponent = exponent.map(|rest| rest.strip_prefix(['+', '-', '−']).unwrap_or(rest));
    let rest = match exponent.filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
        Some(digits) => digits.trim_start_matches(|c: char| c.is_ascii_digit()),
        None => after_digits,
    };
    text.len() - rest.len()
}

/// The value of a [`Kind::Number`] token.
pub(crate) fn number(text: &str) -> Result<Number, Refusal> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let mantissa = mantissa.replace('_', "");
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((&mantissa, ""));
    let digits = format!("{whole}{fraction}");
    if digits.trim_matches('0').len() > MOST_DIGITS as usize {
        return Err("That number is too long: the limit is 10,000 digits.".into());
    }
    let malformed = |_| Refusal::invalid(format_args!("{} is not a number.", quoted(text)));
    let value = digits.parse::<UBig>().map_err(malformed)?;
    if value.is_zero() {
        return Ok(Number::ZERO);
    }
    let exponent = exponent.replace('−', "-");
    let power = exponent
        .parse::<i32>()
        .map_err(|_| out_of_range(!exponent.starts_with('-')))?;
    let power = i64::from(power) - fraction.len() as i64;
    let size = power + digits.trim_start_matches('0').len() as i64;
    if size.abs() > MOST_DIGITS + 1 {
        return Err(out_of_range(size > 0));
    }
    Number::new(RBig::from(value) * scale(power), None)
}
