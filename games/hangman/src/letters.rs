//! Letter case and accents.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Letters that are written in another way at the end of a word.
const FINAL_FORMS: [(char, char); 6] = [
    ('σ', 'ς'),
    ('כ', 'ך'),
    ('מ', 'ם'),
    ('נ', 'ן'),
    ('פ', 'ף'),
    ('צ', 'ץ'),
];
/// Letters that people also spell with two.
const LIGATURES: [(char, &str); 4] = [('ß', "ss"), ('æ', "ae"), ('œ', "oe"), ('ĳ', "ij")];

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
        other => FINAL_FORMS
            .iter()
            .find(|forms| forms.1 == other)
            .map_or(other, |forms| forms.0),
    };
    let text = text.replace("i\u{307}", "i");
    let word: String = text
        .nfc()
        .flat_map(without_typography)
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
    let with_final_form = |&(usual, last): &(char, char)| {
        let start = word.strip_suffix(usual).filter(|start| !start.is_empty())?;
        Some(format!("{start}{last}"))
    };
    FINAL_FORMS
        .iter()
        .find_map(with_final_form)
        .unwrap_or_else(|| word.to_owned())
}

pub fn without_ligatures(word: &str) -> String {
    LIGATURES
        .iter()
        .fold(word.to_owned(), |word, &(ligature, letters)| {
            word.replace(ligature, letters)
        })
}

/// A long s, a printer's ligature and the shapes of an Arabic letter become the plain letters.
fn without_typography(letter: char) -> Vec<char> {
    match letter {
        'ſ' | '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}' => letter.nfkc().collect(),
        _ => vec![letter],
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
