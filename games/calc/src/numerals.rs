//! Numbers with a point or a comma, and with their digits in groups.

use arcade_game::Refusal;
use arcade_game::text::quoted;
use dashu::integer::UBig;
use dashu::rational::RBig;

use crate::Number;
use crate::number::{MOST_DIGITS, out_of_range, scale};

const MARKS: [char; 2] = ['.', ','];

/// How much of the start of `text` is a numeral.
pub fn length(text: &str) -> usize {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| {
            c.is_ascii_digit() || matches!(c, '.' | ',' | '_' | '\'')
        });
        // A space groups only before exactly three digits.
        match rest.strip_prefix(' ') {
            Some(group)
                if group.len() - group.trim_start_matches(|c: char| c.is_ascii_digit()).len()
                    == 3 =>
            {
                rest = group
            }
            _ => break,
        }
    }
    let exponent = rest
        .strip_prefix(['e', 'E'])
        .map(|rest| rest.strip_prefix(['+', '-']).unwrap_or(rest));
    if let Some(digits) = exponent.filter(|digits| digits.starts_with(|c: char| c.is_ascii_digit()))
    {
        rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    }
    text.len() - rest.len()
}

/// The marks that can be the decimal one in all of a line's numerals.
pub fn marks_that_fit<'a>(numerals: impl Iterator<Item = &'a str> + Clone) -> Vec<char> {
    let fits = |&mark: &char| {
        numerals
            .clone()
            .all(|numeral| digits(numeral, mark).is_some())
    };
    MARKS.into_iter().filter(fits).collect()
}

/// `1,000` is settled by the line's other numerals, or else refused. `1.000` alone is 1.
pub fn value(numeral: &str, marks_that_fit: &[char]) -> Result<Number, Refusal> {
    let (whole, fraction) = match (MARKS.map(|mark| digits(numeral, mark)), marks_that_fit) {
        ([None, None], _) => {
            return Err(Refusal::invalid(format_args!(
                "{} is not a number.",
                quoted(numeral)
            )));
        }
        ([Some(only), None] | [None, Some(only)], _)
        | ([Some(only), _], ['.'])
        | ([_, Some(only)], [',']) => only,
        ([Some(by_point), Some(by_comma)], both)
            if by_point == by_comma || !both.is_empty() && !numeral.contains(',') =>
        {
            by_point
        }
        _ => {
            let (grouped, decimal) = (numeral.replace(MARKS, ""), numeral.replace(',', "."));
            return Err(format!("The separator in {} is ambiguous: a decimal comma, or thousands? Write {grouped} or {decimal}0.", quoted(numeral)).into());
        }
    };
    let digits = format!("{whole}{fraction}");
    if digits.trim_matches('0').len() > MOST_DIGITS as usize {
        return Err("That number is too long: the limit is 10,000 digits.".into());
    }
    let value = digits.parse::<UBig>().unwrap_or_default();
    if value.is_zero() {
        return Ok(Number::ZERO);
    }
    let exponent = numeral
        .split_once(['e', 'E'])
        .map_or("0", |(_, exponent)| exponent);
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

/// The digits before and after the decimal `mark`, if the numeral can be read with that one.
fn digits(numeral: &str, mark: char) -> Option<(String, String)> {
    let mantissa = numeral.split(['e', 'E']).next()?.replace('_', "");
    let (whole, fraction) = mantissa.split_once(mark).unwrap_or((&mantissa, ""));
    let separator = whole.chars().find(|c| !c.is_ascii_digit()).unwrap_or(' ');
    let groups: Vec<&str> = whole.split(separator).collect();
    let is_grouped = match groups[..] {
        [first, ref middle @ .., last] => {
            // India has groups of two before the last.
            let all =
                |length| middle.iter().all(|group| group.len() == length) && first.len() <= length;
            !first.is_empty() && !first.starts_with('0') && last.len() == 3 && (all(3) || all(2))
        }
        _ => true,
    };
    let (whole, fraction) = (groups.concat(), fraction.replace([' ', '\''], ""));
    let all_digits = whole
        .bytes()
        .chain(fraction.bytes())
        .all(|byte| byte.is_ascii_digit());
    let is_whole = whole.len() + fraction.len() > 0 && !mantissa.ends_with(',');
    (is_grouped && all_digits && is_whole).then_some((whole, fraction))
}
