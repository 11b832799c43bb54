//! Helpers for text that people type and read.

use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

/// A time in the unit that suits it, such as `45 s`, `10 minutes` or `3 days`.
pub fn lasting(seconds: u64) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units.into_iter().find(|&(length, _)| seconds >= 2 * length) {
        Some((length, unit)) => counted((seconds + length / 2) / length, unit),
        None => format!("{seconds} s"),
    }
}

/// A key that is equal for texts that differ only in letter case or accent composition.
///
/// ```
/// # use arcade_game::text::fold;
/// assert_eq!(fold("JOSE\u{301}"), fold("José"));
/// assert_eq!(fold("STRASSE"), fold("Straße"));
/// ```
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let upper = text
        .chars()
        .flat_map(char::to_lowercase)
        .nfd()
        .flat_map(char::to_uppercase);
    upper.flat_map(char::to_lowercase).nfc().collect()
}

/// Whether a terminal would act on `c` instead of showing it, or let it reorder the line.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// `text` with each control character but the line feed made harmless.
pub fn printable(text: &str) -> String {
    let harmless = |c| match c {
        '\n' => c,
        '\t' => ' ',
        c if is_control(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(harmless).collect()
}

/// Someone's text in quotes for a message: printable, on one line, and cut short if it is long.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    let cut = if start.len() < text.len() { "..." } else { "" };
    format!("\"{}{cut}\"", printable(&start).replace('\n', " "))
}

/// A count with its noun: `1 ship`, `2 ships`, `3 misses`.
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let ending = match count == N::from(1) {
        true => "",
        false if noun.ends_with('s') || noun.ends_with("ch") => "es",
        false => "s",
    };
    format!("{count} {noun}{ending}")
}

/// Items in a sentence: `a, b or c`. A long list ends with how many more there are.
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    const MOST: usize = 9;
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > MOST {
        let more = items.drain(MOST - 1..).count();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// A place: `1st`, `2nd`, `11th`.
pub fn ordinal(place: usize) -> String {
    let ending = match (place % 10, place % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}
