//! Splitting a line into numbers, operators and names.

use arcade_game::Refusal;
use arcade_game::text::quoted;

use crate::numerals;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Number,
    Plus,
    Minus,
    Times,
    Over,
    Mod,
    Percent,
    Power,
    Pi,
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
            '0' if rest[1..].starts_with(['x', 'X']) => {
                return Err("0x could start a hexadecimal number. Write 0 * to multiply.".into());
            }
            '0'..='9' | '.' | ',' => (Kind::Number, numerals::length(rest)),
            // No name starts with these, so they need no space after them.
            'x' | 'X' => (Kind::Times, 1),
            'π' => (Kind::Pi, first.len_utf8()),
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
        '-' => Kind::Minus,
        '*' => Kind::Times,
        '/' => Kind::Over,
        '%' => Kind::Percent,
        '^' => Kind::Power,
        '(' => Kind::Open,
        ')' => Kind::Close,
        '√' => Kind::Function(Function::Sqrt),
        other => return Err(unknown(&other.to_string())),
    })
}

fn word(word: &str) -> Result<Kind, Refusal> {
    Ok(match word.to_lowercase().as_str() {
        "ans" => Kind::Ans,
        "power" => Kind::Power,
        "pi" => Kind::Pi,
        "mod" => Kind::Mod,
        "of" => Kind::Times,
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
