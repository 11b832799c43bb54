//! The new names that a server refuses, because they could pass for another's or for nobody's.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use arcade_game::Refusal;
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;
use unicode_width::UnicodeWidthStr;

use crate::name::Name;
use crate::points::ratings::Ratings;

/// What the arcade calls those who have no name.
const RESERVED: [&str; 2] = ["Computer", "You"];
/// With a number, what a player who has been forgotten is called in their opponents' results.
pub const FORMER_PLAYER: &str = "Former player";
/// These too, with a number after them.
const NUMBERED: [&str; 2] = ["Bot", FORMER_PLAYER];
/// What makes an emoji of a digit.
const KEYCAP: &str = "\u{fe0f}\u{20e3}";
const BLANK_BRAILLE: char = '\u{2800}';

/// How the names that are taken look. Only hashes are kept, since a server may have many thousands.
#[derive(Default)]
pub struct Lookalikes {
    names: HashSet<u64>,
    shapes: HashSet<u64>,
    hasher: RandomState,
}

impl Lookalikes {
    /// Catches up with `rating.txt`, which people edit too.
    pub fn learn(&mut self, ratings: &Ratings) {
        for name in ratings.names() {
            self.add(name);
        }
        if self.names.len() > ratings.names().len() {
            *self = Self::default();
            self.learn(ratings);
        }
    }

    pub fn add(&mut self, name: &Name) {
        if self.names.insert(self.hasher.hash_one(name.as_str())) {
            let shapes = shapes(&with_rn_apart(name.as_str()))
                .into_iter()
                .enumerate();
            self.shapes
                .extend(shapes.map(|shape| self.hasher.hash_one(shape)));
        }
    }

    pub fn check(&self, name: &Name) -> Result<(), Refusal> {
        let text = name.as_str();
        let own = shapes(&with_rn_apart(text));
        // In another letter case, plain names such as "B0" and "Bo" would be too often alike.
        let cases = if text.is_ascii() { 1 } else { own.len() };
        let is_taken = |shape| self.shapes.contains(&self.hasher.hash_one(shape));
        let fault = if own[0].width() == 0 {
            "shows nothing"
        } else if has_hidden_character(text) {
            "holds an invisible character"
        } else if is_reserved(text) {
            "looks like one that the arcade uses for the computer or for the reader"
        } else if own.into_iter().enumerate().take(cases).any(is_taken) {
            "looks too much like one that is taken"
        } else {
            return Ok(());
        };
        Err(format!("That name {fault}. Choose another.").into())
    }
}

/// How a name looks as it is, in small letters, and in capitals.
fn shapes(name: &str) -> [String; 3] {
    let name: String = name.replace(BLANK_BRAILLE, " ").nfkc().collect();
    let shape = |text: String| {
        let shape: String = skeleton(&text).collect();
        shape.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    [name.clone(), name.to_lowercase(), name.to_uppercase()].map(shape)
}

/// Unicode takes "rn" for "m", but too many honest names differ by just that.
fn with_rn_apart(name: &str) -> String {
    name.replace("rn", "r-n")
}

fn is_reserved(name: &str) -> bool {
    let unnumbered = name.trim_end_matches(char::is_numeric);
    let looks_like = |text: &str, other: &str| {
        let mut pairs = shapes(text).into_iter().zip(shapes(other));
        pairs.any(|(own, other)| own == other)
    };
    RESERVED.iter().any(|reserved| looks_like(name, reserved))
        || unnumbered != name
            && unnumbered.ends_with(' ')
            && NUMBERED.iter().any(|stem| looks_like(unnumbered, stem))
}

/// Joiners and selectors shape emoji, and scripts such as Persian. Elsewhere they only hide.
fn has_hidden_character(name: &str) -> bool {
    let name = name.replace(KEYCAP, "");
    let is_invisible = |c: char| skeleton(c.encode_utf8(&mut [0; 4])).next().is_none();
    let shapes_others = |c: char| matches!(c, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0020}'..='\u{e01ef}');
    let mut pairs = name.chars().zip([' '].into_iter().chain(name.chars()));
    pairs.any(|(c, before)| is_invisible(c) && (before.is_ascii() || !shapes_others(c)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(taken: &str, name: &str) -> String {
        let mut lookalikes = Lookalikes::default();
        lookalikes.learn(&Ratings::parse("Gone 1\nAway 2\n"));
        lookalikes.learn(&Ratings::parse(&format!("{taken} 1\n")));
        let checked = lookalikes.check(&name.parse::<Name>().unwrap().capitalized());
        checked
            .err()
            .map(|refusal| refusal.to_string())
            .unwrap_or_default()
    }

    #[test]
    fn a_name_that_could_deceive_is_refused_with_its_cause() {
        for (name, cause) in [
            ("\u{410}da", "one that is taken"),
            ("\u{430}d\u{430}", "one that is taken"),
            ("\u{391}D\u{391}", "one that is taken"),
            ("\u{ff21}\u{ff44}\u{ff41}", "one that is taken"),
            ("Ada\u{2800}", "one that is taken"),
            ("A\u{200b}da", "invisible"),
            ("Bo\u{200d}", "invisible"),
            ("B\u{ad}o", "invisible"),
            ("\u{200b}", "shows nothing"),
            ("\u{3164}\u{2800}", "shows nothing"),
            ("\u{301}", "shows nothing"),
            ("computer", "the computer"),
            ("C\u{43e}mputer", "the computer"),
            ("Cornputer", "the computer"),
            ("bot 12", "the computer"),
            ("YOU", "the reader"),
        ] {
            assert!(verdict("Ada", name).contains(cause), "{name:?}");
        }
    }

    #[test]
    fn honest_names_of_every_script_pass() {
        for (taken, name) in [
            ("Ian", "Lan"),
            ("Al", "Ai"),
            ("Arnie", "Amie"),
            ("Amie", "Arnie"),
            ("Ada", "Bo 1\u{fe0f}\u{20e3}"),
            ("Bo", "B0"),
            ("Anna", "Анна"),
            ("Jose", "José"),
            ("Ada", "G\u{43e}ne"),
            ("Ada", "Botha"),
            ("Ada", "علی\u{200c}رضا"),
            ("Ada", "प्रिया"),
            ("Ada", "Bo \u{1f469}\u{200d}\u{1f680}"),
        ] {
            assert_eq!(verdict(taken, name), "", "{name}");
        }
    }
}
