//! Letter case and accents.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// `text` as the game spells it, or `None` if it holds anything but letters.
///
/// In a Turkish or Azeri list, which has a dotless ı, that is the small letter of I.
pub fn spelled(text: &str, has_dotless_i: bool) -> Option<Cow<'_, str>> {
    if text.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return (!text.is_empty()).then_some(text.into());
    }
    let small = |letter| match letter {
        'I' if has_dotless_i => 'ı',
        // It would turn into two characters.
        'İ' => 'i',
        // The sigma of a word's end is the same letter.
        'ς' => 'σ',
        other => other,
    };
    let text = text.replace("i\u{307}", "i");
    let word: String = text
        .nfc()
        .map(small)
        .flat_map(char::to_lowercase)
        .nfc()
        .collect();
    word.chars()
        .all(|c| c.is_alphabetic() || is_combining_mark(c))
        .then_some(word.into())
}

/// A word or a pattern as its readers write it.
pub fn written(word: &str) -> String {
    match word.strip_suffix('σ') {
        Some(start) if !start.is_empty() => format!("{start}ς"),
        _ => word.to_owned(),
    }
}

/// Each letter without its accent, so the length stays.
pub fn unaccented(word: &str) -> String {
    let plain = |letter: char| match (letter, letter.nfd().last()) {
        ('ø', _) => 'o',
        ('ł', _) => 'l',
        ('đ', _) => 'd',
        ('ı', _) => 'i',
        (_, Some(mark)) if is_combining_mark(mark) => letter.nfd().next().unwrap_or(letter),
        _ => letter,
    };
    word.chars().map(plain).collect()
}
