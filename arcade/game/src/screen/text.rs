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
    /// That of the third seat, counted from the viewer's.
    Third,
    /// That of the fourth.
    Fourth,
    /// That of the fifth.
    Fifth,
    /// That of the sixth.
    Sixth,
    /// That of the seventh.
    Seventh,
    /// That of the eighth.
    Eighth,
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
    /// Those of the seats, from the viewer's on. [`Viewer::tone`](crate::Viewer::tone) picks one.
    pub const SEATS: [Self; 8] = [
        Self::Mine,
        Self::Theirs,
        Self::Third,
        Self::Fourth,
        Self::Fifth,
        Self::Sixth,
        Self::Seventh,
        Self::Eighth,
    ];

    /// The sign that goes with a seat's tone, and tells it apart without colour. It suits that
    /// seat's pieces. Other tones have none.
    pub fn sign(self) -> Option<char> {
        let place = Self::SEATS.iter().position(|&tone| tone == self)?;
        Some(['●', '○', '▲', '□', '◆', '▽', '■', '◇'][place])
    }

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
