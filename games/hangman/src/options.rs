//! What a player asks for, and what that resolves to.

use std::path::PathBuf;

use arcade_game::{Question, Refusal, Table};
use serde::{Deserialize, Serialize};

use crate::{Cheat, Dictionary};

const USUAL_GUESSES: usize = 10;
pub const MOST_GUESSES: usize = 26;

#[derive(clap::Args)]
pub struct Options {
    /// The word's length: 3 to 12 with the built-in list
    #[arg(long, value_name = "N")]
    length: Option<usize>,
    /// How many misses lose the match, 1 to 26
    #[arg(long, value_name = "N", default_value_t = USUAL_GUESSES)]
    guesses: usize,
    /// How the host cheats
    #[arg(long, value_enum, default_value_t = Cheat::Lookahead)]
    cheat: Cheat,
    /// A file of words to use in place of the built-in list
    #[arg(long, value_name = "FILE")]
    dictionary: Option<PathBuf>,
    /// Show how many words remain
    #[arg(long)]
    show_count: bool,
    /// Show the word that the host has in mind; the match is practice
    #[arg(long)]
    show_word: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub rules: Rules,
    /// Every word of the chosen length, with spaces between, so that a save outlives the file.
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
}

impl Rules {
    pub fn checked(self) -> Result<Self, Refusal> {
        Refusal::unless_within("--guesses", self.guesses, 1..=MOST_GUESSES)?;
        Ok(self)
    }

    pub fn prize(self) -> u64 {
        match self.cheat {
            _ if self.own_dictionary || self.guesses > USUAL_GUESSES => 100,
            Cheat::None => 200,
            _ => 500,
        }
    }
}

impl Options {
    pub fn resolve(self, table: &Table) -> Result<Setup, Refusal> {
        let dictionary = match &self.dictionary {
            Some(path) => Dictionary::parse(&table.read(path)?),
            None => Dictionary::english(),
        };
        let rules = Rules {
            guesses: self.guesses,
            cheat: self.cheat,
            show_count: self.show_count,
            show_word: self.show_word,
            own_dictionary: self.dictionary.is_some(),
            skipped: dictionary.skipped(),
        };
        let rules = rules.checked()?;
        let lengths = dictionary.lengths();
        if lengths.is_empty() {
            let skipped = format!("Entries skipped for other characters: {}.", rules.skipped);
            return Err(format!("The dictionary has no word made of letters. {skipped}").into());
        }
        let Some(length) = self.length else {
            let prompt = format!("How many letters: {}?", dictionary.span());
            return Err(Question::new("length", prompt).offering(lengths).into());
        };
        let words: Vec<String> = dictionary.of_length(length)?.iter().collect();
        Ok(Setup {
            rules,
            words: words.join(" "),
        })
    }
}
