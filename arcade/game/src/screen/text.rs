use serde::{Deserialize, Serialize};

/// What a text or a cell means. Never rely on it alone: some screens have no colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Tone {
    /// Nothing special.
    #[default]
    Plain,
    /// In the background: an empty square, a side note.
    Faint,
    /// Worth noticing.
    Strong,
    /// The viewer's own.
    Mine,
    /// The opponent's.
    Theirs,
    /// Good for the viewer.
    Good,
    /// Bad for the viewer.
    Bad,
    /// A try that struck something.
    Hit,
    /// A try that struck nothing.
    Miss,
    /// Destroyed, or out of play.
    Gone,
    /// Ruled out.
    Blocked,
    /// The lightest of three shades, as on a heat map.
    Light,
    /// The middle shade.
    Medium,
    /// The heaviest shade.
    Heavy,
}

impl Tone {
    /// `text` in this tone.
    pub fn on(self, text: impl Into<String>) -> Text {
        Text {
            text: text.into(),
            tone: self,
        }
    }
}

/// Words with a tone. Make one from a string, or with [`Tone::on`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Text {
    /// The words.
    pub text: String,
    /// What they mean.
    pub tone: Tone,
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Tone::Plain.on(text)
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Tone::Plain.on(text)
    }
}
