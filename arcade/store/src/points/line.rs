//! One line of `rating.txt`, as editors and spreadsheets write it.

use std::ops::Range;

const SEPARATORS: [char; 3] = [',', ';', ':'];

pub struct Line<'a> {
    pub name: &'a str,
    pub value: i64,
    /// Where the number stands in the line.
    pub digits: Range<usize>,
}

pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c)
}

/// `None` for a line that isn't a name and a score, or could be read in two ways.
pub fn read_line(line: &str) -> Option<Line<'_>> {
    // A spreadsheet may add empty cells, and put quotation marks around any cell.
    let content = line.trim_end_matches(is_padding);
    let unquoted = content.strip_suffix('"').unwrap_or(content);
    let before_digits = unquoted.trim_end_matches(|c: char| c.is_ascii_digit());
    let before_number = before_digits
        .strip_suffix(['-', '+'])
        .unwrap_or(before_digits);
    let digits = before_number.len()..unquoted.len();
    let value = line[digits.clone()].parse().ok()?;

    let head = match unquoted.len() < content.len() {
        true => before_number.strip_suffix('"')?,
        false => before_number,
    };
    let name = head.trim_end_matches(is_padding);
    let separator = &head[name.len()..];
    if separator.is_empty() || could_be_one_number(name, separator) {
        return None;
    }
    let name = name.trim_start();
    let name = match name.strip_prefix('"') {
        Some(quoted) => quoted.strip_suffix('"')?,
        None => name,
    };
    if name.trim_start().starts_with(['#', '"']) || name.ends_with(is_padding) {
        return None;
    }
    Some(Line {
        name,
        value,
        digits,
    })
}

/// `Tim 1,200` is a player called "Tim 1", or Tim with 1200, or with 1.2.
fn could_be_one_number(name: &str, separator: &str) -> bool {
    let is_numeral = |c: char| c.is_ascii_digit() || matches!(c, '.' | '-' | '+' | '"');
    let ends_in_number = name.ends_with(|c: char| c.is_ascii_digit())
        && name.trim_end_matches(is_numeral).ends_with(is_padding);
    ends_in_number && matches!(separator, "," | "\u{a0}" | "\u{202f}" | "\u{2009}")
}
