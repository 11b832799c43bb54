//! What a player asks for, and what that resolves to.

use std::path::PathBuf;

use arcade_game::{Question, Refusal, Table};
use serde::{Deserialize, Serialize};

use crate::level::Level;
use crate::{Cheat, Dictionary};

const USUAL_GUESSES: usize = 10;
pub const MOST_GUESSES: usize = 26;

#[derive(clap::Args)]
pub struct Options {
    /// How hard it is. This sets how often you may miss [default: none]
    #[arg(long, value_enum)]
    level: Option<Level>,
    /// The word's length: any, or 3 to 12 with the built-in list [default: it asks]
    #[arg(long, value_name = "N", value_parser = length)]
    length: Option<Length>,
    /// How many misses lose the match, 1 to 26 [default: the level's, or 10]
    #[arg(long, value_name = "N")]
    guesses: Option<usize>,
    /// How the computer cheats [default: greedy at a level, or hinky]
    #[arg(long, value_enum)]
    cheat: Option<Cheat>,
    /// A file of words to use in place of the built-in list [default: none]
    #[arg(long, value_name = "FILE")]
    dictionary: Option<PathBuf>,
    /// A letter also finds its accented forms
    #[arg(long)]
    loose_accents: bool,
    /// Show how many words remain
    #[arg(long)]
    show_count: bool,
    /// Show the word that the computer has in mind; the match is practice
    #[arg(long)]
    show_word: bool,
}

#[derive(Clone, Copy)]
enum Length {
    Any,
    Of(usize),
}

fn length(text: &str) -> Result<Length, std::num::ParseIntError> {
    match text.eq_ignore_ascii_case("any") {
        true => Ok(Length::Any),
        false => text.parse().map(Length::Of),
    }
}

#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub rules: Rules,
    /// Every word that the computer knows, with spaces between, so that a save outlives the file.
    pub words: String,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Rules {
    pub guesses: usize,
    pub cheat: Cheat,
    pub show_count: bool,
    pub show_word: bool,
    pub own_dictionary: bool,
    /// How many entries of the file weren't words.
    pub skipped: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub loose_accents: bool,
}

impl Rules {
    pub fn checked(self) -> Result<Self, Refusal> {
        Refusal::unless_within("--guesses", self.guesses, 1..=MOST_GUESSES)?;
        Ok(self)
    }

    pub fn prize(self, length: usize) -> u64 {
        let usual = self
            .level
            .map_or(USUAL_GUESSES, |level| level.misses(length));
        match (self.level, self.cheat) {
            _ if self.own_dictionary || self.guesses > usual => 100,
            (Some(_), Cheat::None | Cheat::Hinky) => 100,
            (Some(level), _) => level.prize(),
            (None, Cheat::None) => 200,
            (None, _) => 500,
        }
    }
}

impl Options {
    pub fn resolve(self, table: &Table) -> Result<Setup, Refusal> {
        let dictionary = match &self.dictionary {
            Some(path) => Dictionary::read(&table.read(path)?)?,
            None => Dictionary::english(),
        };
        let rules = Rules {
            guesses: self.guesses.unwrap_or(USUAL_GUESSES),
            cheat: self.cheat.unwrap_or(if self.level.is_some() {
                Cheat::Greedy
            } else {
                Cheat::Hinky
            }),
            level: self.level,
            loose_accents: self.loose_accents,
            show_count: self.show_count,
            show_word: self.show_word,
            own_dictionary: self.dictionary.is_some(),
            skipped: dictionary.skipped(),
        };
        let mut rules = rules.checked()?;
        let lengths = dictionary.lengths();
        if lengths.is_empty() {
            let skipped = format!("Entries skipped for other characters: {}.", rules.skipped);
            return Err(format!("The dictionary has no word made of letters. {skipped}").into());
        }
        let mut rng = table.rng();
        let length = match self.length {
            Some(Length::Of(length)) => length,
            Some(Length::Any) => dictionary.any_length(&mut rng),
            None => {
                let prompt = format!("How many letters: {}?", dictionary.span());
                return Err(Question::new("length", prompt).offering(lengths).into());
            }
        };
        let mut words: Vec<String> = dictionary.of_length(length)?.iter().collect();
        if let Some(level) = self.level {
            rules.guesses = self.guesses.unwrap_or(level.misses(length));
            rng.shuffle(&mut words);
            words.truncate(level.words_known(length));
        }
        Ok(Setup {
            rules,
            words: words.join(" "),
        })
    }
}
