use std::borrow::Cow;
use std::collections::BTreeSet;

use arcade_game::text::{counted, listed};
use arcade_game::{Refusal, Rng};

use crate::letters::spelled;
use crate::{Words, lists};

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

    /// Reads a list in any letter case: plain words, a table with counts, JSON or Hunspell's `.dic`.
    /// One that could be read in two ways is refused.
    pub fn read(text: &str) -> Result<Self, Refusal> {
        let (mut lines, mut skipped) = (String::new(), 0);
        let has_dotless_i = text.contains(['ı', 'İ']);
        lists::each_entry(text, |entry| match spelled(entry, has_dotless_i) {
            Some(word) => lines.extend([&word, "\n"]),
            None => skipped += 1,
        })?;
        let lines = lines.into();
        Ok(Self { lines, skipped })
    }

    /// As [`read`](Self::read), but an ambiguous list gives every word that is in it.
    pub fn parse(text: &str) -> Self {
        let one_a_line = || Self::read(&text.replace([' ', '\t', ',', ';'], "\n"));
        let (lines, skipped) = Default::default();
        Self::read(text)
            .or_else(|_| one_a_line())
            .unwrap_or(Self { lines, skipped })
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

    /// That of a word which is drawn from the list, so the common lengths come up most.
    pub(crate) fn any_length(&self, rng: &mut Rng) -> usize {
        let drawn = self
            .lines
            .lines()
            .nth(rng.below(self.lines.lines().count()));
        drawn.map_or(0, |word| word.chars().count())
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
