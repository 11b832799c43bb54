use serde::{Deserialize, Serialize};

use super::Tone;

/// Keys that put a line together, as a desk calculator's do.
///
/// A front end that has a keypad shows it in place of the [`Choices`](super::Choices) that carry it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Keypad {
    /// The keys, row by row.
    pub rows: Vec<Vec<Key>>,
    /// The word for the current value. It stands in where a key needs a number and none is typed.
    #[serde(default)]
    pub current: String,
}

impl Keypad {
    /// A keypad of these rows.
    pub fn new(rows: impl IntoIterator<Item = impl IntoIterator<Item = Key>>) -> Self {
        Self {
            rows: rows.into_iter().map(Vec::from_iter).collect(),
            current: String::new(),
        }
    }

    /// Names the word for the current value, so that `5 × =` can send `* ans`.
    pub fn with_current(self, word: impl Into<String>) -> Self {
        let current = word.into();
        Self { current, ..self }
    }
}

/// One key of a [`Keypad`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Key {
    /// What is printed on it.
    pub label: String,
    /// What a screen reader calls it.
    pub name: String,
    /// What it does.
    pub press: Press,
    /// What it does that with.
    pub text: String,
    /// Its part in writing a number, where it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    /// What it means, such as a letter that has been found.
    #[serde(default)]
    pub tone: Tone,
}

/// What a [`Key`] is to the number that is being typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// Turns its sign, and digits may still follow. With nothing typed the key sends its text, or
    /// starts a negative number if it has no text.
    Sign,
    /// Its decimal point, of which it has one.
    Point,
    /// Ends it, as `%` does.
    Suffix,
}

/// What a [`Key`] does with its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Press {
    /// Adds it to what is typed.
    Type,
    /// Sends what is typed, and starts the next line with it.
    Start,
    /// Sends it, around whatever is typed: `9` becomes `sqrt(9)`. In a line that a key has started
    /// it sends nothing yet: `+ 9` becomes `+ sqrt(9)`.
    Apply,
    /// Drops what is typed, and sends it.
    Reset,
    /// Sends what is typed.
    Enter,
    /// Takes the last character back.
    Erase,
}

impl Key {
    /// A key that shows its text.
    pub fn new(press: Press, text: impl Into<String>) -> Self {
        let text = text.into();
        Self {
            label: text.trim().to_owned(),
            name: text.trim().to_owned(),
            press,
            text,
            role: None,
            tone: Tone::Plain,
        }
    }

    /// Gives it a part in writing a number.
    pub fn role(self, role: Role) -> Self {
        let role = Some(role);
        Self { role, ..self }
    }

    /// Shows a sign, and has a name for it.
    pub fn label(self, label: impl Into<String>, name: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            name: name.into(),
            ..self
        }
    }

    /// Colours it.
    pub fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }
}
