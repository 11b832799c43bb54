//! Numbers as people read them.

use std::fmt;

use dashu::base::{Abs, BitTest};
use dashu::rational::RBig;

use crate::Number;
use crate::number::{scale, ten_to};

const MOST_DIGITS_IN_FULL: usize = 1000;
const DIGITS_SHOWN: i64 = 16;

/// A number in decimal digits.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Decimal {
    /// The digits, with `e` notation for very large and very small numbers.
    pub value: String,
    /// Whether they are the true value, to the last digit.
    pub exact: bool,
}

impl Number {
    /// The number in full if that takes at most 1,000 digits, and otherwise to 16.
    pub fn decimal(&self) -> Decimal {
        if self.value.is_zero() {
            return Decimal {
                value: "0".to_owned(),
                exact: self.is_exact(),
            };
        }
        let sign = if self.is_negative() { "-" } else { "" };
        let size = self.size();
        let (digits, first, exact) =
            match self.is_exact().then(|| all_digits(&self.value)).flatten() {
                Some(digits) => (digits, size, true),
                None => {
                    let known = self.error.map_or(DIGITS_SHOWN, |error| size - error);
                    let count = known.clamp(1, DIGITS_SHOWN);
                    let digits = (self.value.clone().abs() * scale(count - 1 - size))
                        .round()
                        .to_string();
                    // Rounding 9.99 up adds a digit.
                    let first = size + digits.len() as i64 - count;
                    (digits[..count as usize].to_owned(), first, false)
                }
            };
        let longest_plain = if exact {
            MOST_DIGITS_IN_FULL as i64
        } else {
            DIGITS_SHOWN
        };
        let value = match (-longest_plain..longest_plain).contains(&first) && (exact || first > -8)
        {
            true => plain(&digits, first),
            false if digits.len() == 1 => format!("{digits}e{first}"),
            false => format!("{}e{first}", plain(&digits, 0)),
        };
        Decimal {
            value: format!("{sign}{value}"),
            exact,
        }
    }
}

/// An approximate value is marked with `≈`.
impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", if self.exact { "" } else { "≈ " }, self.value)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.decimal().fmt(f)
    }
}

/// The significant digits of a fraction whose decimal ends soon enough.
fn all_digits(value: &RBig) -> Option<String> {
    // A denominator of twos and fives has no more of either than it has bits.
    let places = value.denominator().bit_len() as i64;
    let shifted = value.clone().abs() * RBig::from(ten_to(places));
    let digits = shifted
        .denominator()
        .is_one()
        .then(|| shifted.numerator().to_string())?;
    let digits = digits.trim_end_matches('0');
    (digits.len() <= MOST_DIGITS_IN_FULL).then(|| digits.to_owned())
}

/// Places the point, where the first of `digits` stands for `10^first`.
fn plain(digits: &str, first: i64) -> String {
    match usize::try_from(first + 1) {
        Ok(whole) if whole >= digits.len() => format!("{digits:0<whole$}"),
        Ok(whole @ 1..) => format!("{}.{}", &digits[..whole], &digits[whole..]),
        _ => format!("0.{}{digits}", "0".repeat((-first - 1) as usize)),
    }
}
