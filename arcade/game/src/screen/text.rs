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
    /// The viewer's own. It is blue.
    Mine,
    /// The opponent's. It is orange.
    Theirs,
    /// That of the third seat, counted from the viewer's. It is green.
    Third,
    /// That of the fourth. It is purple.
    Fourth,
    /// That of the fifth. It is pink.
    Fifth,
    /// That of the sixth. It is teal.
    Sixth,
    /// That of the seventh. It is olive.
    Seventh,
    /// That of the eighth. It is grey.
    Eighth,
    /// Good for the viewer. It is green.
    Good,
    /// Bad for the viewer. It is red.
    Bad,
    /// A try that struck something. It is orange.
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
    /// Just that colour, for tiles and shapes. It fills a square on the page with `#f2555a`.
    Red,
    /// Just that colour, for tiles and shapes. It fills a square on the page with `#ff9640`.
    Orange,
    /// Just that colour, for tiles and shapes. It fills a square on the page with `#f7cf3d`.
    Yellow,
    /// Just that colour, for tiles and shapes. It fills a square on the page with `#b2df4a`.
    Lime,
    /// Just that colour, for tiles and shapes. It fills a square on the page with `#46c06a`.
    Green,
    /// Just that colour, for tiles and shapes. It fills a square on the page with `#35c6b0`.
    Teal,
    /// Just that colour, for tiles and shapes. It fills a square on the page with `#56d3f2`.
    Cyan,
    /// Just that colour, for tiles and shapes. It fills a square on the page with `#5b9cff`.
    Blue,
    /// Just that colour, for tiles and shapes. It fills a square on the page with `#8f8cff`.
    Indigo,
    /// Just that colour, for tiles and shapes. It fills a square on the page with `#c47df5`.
    Purple,
    /// Just that colour, for tiles and shapes. It fills a square on the page with `#ff85c2`.
    Pink,
    /// Just that colour, for tiles and shapes. It fills a square on the page with `#c69a6d`.
    Brown,
    /// Just that colour, for tiles and shapes. It fills a square on the page with `#f1e6cf`.
    Cream,
    /// Just that colour, for tiles and shapes. It fills a square on the page with `#a5afbf`.
    Grey,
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

    /// The colours that have no meaning, for tiles and shapes. Dark text can be read on each.
    pub const COLOURS: [Self; 14] = [
        Self::Red,
        Self::Orange,
        Self::Yellow,
        Self::Lime,
        Self::Green,
        Self::Teal,
        Self::Cyan,
        Self::Blue,
        Self::Indigo,
        Self::Purple,
        Self::Pink,
        Self::Brown,
        Self::Cream,
        Self::Grey,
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
