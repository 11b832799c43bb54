use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::words::WordId;
use crate::{Words, lookahead};

/// How the computer answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Cheat {
    /// Picks one word and keeps it
    None,
    /// Denies letters for as long as it can, then plays honestly
    Hinky,
    /// Keeps the largest family of words
    Greedy,
    /// Searches for the answer that forces the most misses
    Lookahead,
}

impl Cheat {
    /// The family of `words` that a computer that has fixed no word keeps, when `letter` is guessed.
    ///
    /// `None` and `Hinky` keep the words without the letter, where there are any.
    pub fn keep(self, words: &Words, letter: char) -> Words {
        let Some(letter) = words.letter_id(letter) else {
            return words.clone();
        };
        let lexicon = &words.lexicon;
        let mut families = lexicon.families(&words.ids, letter);
        let shown = |family: &[WordId]| {
            let first = family.first().map_or(&[][..], |&id| lexicon.word(id));
            first.iter().filter(|&&other| other == letter).count()
        };
        // Families arrive in the order of their patterns, and the stable sort keeps that for ties.
        match self {
            Self::None | Self::Hinky => {}
            Self::Greedy | Self::Lookahead => {
                families.sort_by_key(|family| (Reverse(family.len()), shown(family)));
            }
        }
        let best = match self {
            Self::Lookahead => lookahead::best_family(lexicon, &families, letter),
            _ => 0,
        };
        let ids = families
            .into_iter()
            .nth(best)
            .map_or_else(|| words.ids.clone(), Into::into);
        Words {
            lexicon: lexicon.clone(),
            ids,
        }
    }
}
