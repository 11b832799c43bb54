use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use arcade_game::Refusal;
use arcade_game::text::{fold, is_control, quoted};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::points::line::read_line;

const LONGEST: usize = 64;

/// A name that is safe in `rating.txt` and on a screen.
///
/// Two names are equal whatever their letter case or accent composition.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Name {
    spelling: String,
    key: String,
}

impl Name {
    /// The name as it is written.
    pub fn as_str(&self) -> &str {
        &self.spelling
    }

    /// Whether `text` spells this name.
    pub fn matches(&self, text: &str) -> bool {
        self.key == fold(text)
    }

    /// The name with a capital first letter, as a newcomer's is written.
    pub fn capitalized(&self) -> Self {
        let mut letters = self.spelling.chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        let capitalized: Result<Self, _> = first.chain(letters).collect::<String>().parse();
        capitalized
            .ok()
            .filter(|name| name == self)
            .unwrap_or_else(|| self.clone())
    }

    /// Equal for equal names.
    pub(crate) fn key(&self) -> &str {
        &self.key
    }

    /// Checks all but that the name reads back, which a name from the file just has.
    pub(crate) fn tidy(text: &str) -> Result<Self, Refusal> {
        if text.contains(is_control) {
            return Err("A name can't hold control characters.".into());
        }
        let spaced = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let spelling = if spaced.is_ascii() {
            spaced
        } else {
            spaced.nfc().collect()
        };
        match spelling.chars().count() {
            0 => Err("A name can't be empty.".into()),
            1..=LONGEST => Ok(Self {
                key: fold(&spelling),
                spelling,
            }),
            _ => Err(format!("A name has at most {LONGEST} characters.").into()),
        }
    }
}

impl FromStr for Name {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let name = Self::tidy(text.trim_start_matches('\u{feff}').trim())?;
        if name.spelling.contains(char::REPLACEMENT_CHARACTER) {
            return Err("A name has to be UTF-8 text.".into());
        }
        match read_line(&format!("{name} 0")) {
            Some(line) if name.matches(line.name) => Ok(name),
            _ => Err(format!(
                "{} would not read back from rating.txt. A name can't start with # or a \
                 quotation mark, or end with , ; or :",
                quoted(&name.spelling)
            )
            .into()),
        }
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Name {}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.spelling
    }
}

impl TryFrom<String> for Name {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}
