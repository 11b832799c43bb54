use std::borrow::Cow;
use std::collections::BTreeSet;

use arcade_game::Refusal;
use arcade_game::text::{counted, listed};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::Words;

/// Made by `words/make.sh`, from SCOWL. `words/SCOWL-NOTICES` has the licence.
const ENGLISH: &str = include_str!("../words/english.txt");

/// A list of words of any length.
#[derive(Clone, Debug)]
pub struct Dictionary {
    /// One word a line. A single string keeps a 64 MB list from taking a gigabyte.
    lines: Cow<'static, str>,
    skipped: usize,
}

impl Dictionary {
    /// The built-in list: common English words of 3 to 12 letters, fit for children.
    pub fn english() -> Self {
        Self {
            lines: ENGLISH.into(),
            skipped: 0,
        }
    }

    /// Reads words with spaces, commas, semicolons or line ends between them, in any letter case.
    pub fn parse(text: &str) -> Self {
        let (mut lines, mut skipped) = (String::new(), 0);
        let entries = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
        for entry in entries
            .map(|entry| entry.trim_matches('"'))
            .filter(|it| !it.is_empty())
        {
            match spelled(entry) {
                Some(word) => lines.extend([&word, "\n"]),
                None => skipped += 1,
            }
        }
        Self {
            lines: lines.into(),
            skipped,
        }
    }

    /// How many entries held something other than letters.
    pub fn skipped(&self) -> usize {
        self.skipped
    }

    /// The lengths that can be played.
    pub fn lengths(&self) -> BTreeSet<usize> {
        let mut lengths = BTreeSet::new();
        lengths.extend(self.lines.lines().map(|word| word.chars().count()));
        lengths
    }

    /// The words of one length.
    pub fn of_length(&self, length: usize) -> Result<Words, Refusal> {
        let words = self
            .lines
            .lines()
            .filter(|word| word.chars().count() == length);
        Words::new(words).map_err(|_| {
            let letters = counted(length, "letter");
            format!(
                "The list has no word of {letters}. Its words have {}.",
                self.span()
            )
            .into()
        })
    }

    /// The lengths, in words.
    pub(crate) fn span(&self) -> String {
        let lengths = self.lengths();
        match (lengths.first(), lengths.last()) {
            (Some(first), Some(last)) if lengths.len() > 2 && last - first < lengths.len() => {
                format!("{first} to {last}")
            }
            _ => listed(lengths, "or"),
        }
    }
}

/// `text` as the game spells it, or `None` if it holds anything but letters.
pub(crate) fn spelled(text: &str) -> Option<Cow<'_, str>> {
    if text.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return (!text.is_empty()).then_some(text.into());
    }
    // Turkish İ would turn into two characters, and Greek has a second sigma for a word's end.
    let text = text.replace("i\u{307}", "i");
    let lower = text
        .nfc()
        .map(|c| if c == 'İ' { 'i' } else { c })
        .flat_map(char::to_lowercase);
    let word: String = lower
        .map(|c| if c == 'ς' { 'σ' } else { c })
        .nfc()
        .collect();
    word.chars()
        .all(|c| c.is_alphabetic() || is_combining_mark(c))
        .then_some(word.into())
}
