use serde::{Deserialize, Serialize};

use super::cards::{Card, Cards};
use super::{Drawing, Grid, Keypad, Players, Text, Tone};

/// One part of a [`Screen`](super::Screen). Each kind converts into it, as does a string.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Widget {
    /// A paragraph.
    Text(Text),
    /// A few characters, as large as they fit.
    Banner(Banner),
    /// A drawing made of characters.
    Picture(Picture),
    /// A table.
    List(List),
    /// A bar.
    Meter(Meter),
    /// Buttons.
    Choices(Choices),
    /// A board.
    Grid(Grid),
    /// Other widgets, side by side or stacked.
    Group(Group),
}

macro_rules! into_widget {
    ($($kind:ident),*) => {$(
        impl From<$kind> for Widget {
            fn from(widget: $kind) -> Self {
                Self::$kind(widget)
            }
        }
    )*};
}

into_widget!(Text, Banner, Picture, List, Meter, Choices, Grid, Group);

impl From<&str> for Widget {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Widget {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

/// The one word or number that the player looks at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Banner {
    /// The word or number.
    pub text: String,
    /// What it means.
    pub tone: Tone,
}

impl Banner {
    /// Shows `text` large.
    pub fn new(text: impl Into<Text>) -> Self {
        let Text { text, tone } = text.into();
        Self { text, tone }
    }
}

/// A drawing in a fixed-width font.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Picture {
    /// What it shows, for screen readers.
    pub description: String,
    /// The rows of the drawing.
    pub lines: Vec<String>,
    /// What it means.
    pub tone: Tone,
    /// What the page shows in place of the characters, unless it is empty.
    #[serde(default, skip_serializing_if = "Drawing::is_empty")]
    pub drawing: Drawing,
}

impl Picture {
    /// A picture of the lines of `drawing`.
    pub fn new(description: impl Into<String>, drawing: impl Into<Text>) -> Self {
        let Text { text, tone } = drawing.into();
        let lines = text.lines().map(str::to_owned).collect();
        Self {
            description: description.into(),
            lines,
            tone,
            drawing: Drawing::default(),
        }
    }

    /// Gives the page a drawing to show in place of the characters.
    pub fn drawn(self, drawing: impl Into<Drawing>) -> Self {
        Self {
            drawing: drawing.into(),
            ..self
        }
    }
}

/// A table. Where it is too long for the screen, its last rows give way, so a history
/// puts its newest row first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct List {
    /// The columns' headings.
    pub headings: Vec<String>,
    /// The cells, row by row.
    pub rows: Vec<Vec<Text>>,
}

impl List {
    /// A table with no rows yet.
    pub fn new(headings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            headings: headings.into_iter().map(Into::into).collect(),
            rows: Vec::new(),
        }
    }

    /// Adds a row.
    pub fn push(&mut self, cells: impl IntoIterator<Item = impl Into<Text>>) {
        self.rows.push(cells.into_iter().map(Into::into).collect());
    }
}

/// How much of something there is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Meter {
    /// What is measured.
    pub label: String,
    /// How much there is.
    pub value: usize,
    /// How much there could be.
    pub most: usize,
    /// What it means.
    pub tone: Tone,
}

impl Meter {
    /// A bar that is filled to `value` of `most`.
    pub fn new(label: impl Into<Text>, value: usize, most: usize) -> Self {
        let Text { text, tone } = label.into();
        Self {
            label: text,
            value,
            most,
            tone,
        }
    }
}

/// A set of buttons.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choices {
    /// The buttons, in order.
    pub items: Vec<Choice>,
    /// Whether none can be pressed now, because the viewer isn't awaited.
    pub frozen: bool,
    /// What the page shows in place of the buttons.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub keypad: Option<Keypad>,
}

impl Choices {
    /// Buttons with the keys that they were given.
    pub fn new(items: impl IntoIterator<Item = Choice>) -> Self {
        Self {
            items: items.into_iter().collect(),
            frozen: false,
            keypad: None,
        }
    }

    /// Gives the page a keypad to show in place of the buttons.
    pub fn keypad(self, keypad: Keypad) -> Self {
        Self {
            keypad: Some(keypad),
            ..self
        }
    }

    /// Buttons with the keys 1 to 9. They get none where there are more than nine, or where
    /// a choice's line starts with a digit.
    pub fn numbered(items: impl IntoIterator<Item = Choice>) -> Self {
        let mut choices = Self::new(items);
        let numeric = |choice: &Choice| choice.line.starts_with(|c: char| c.is_ascii_digit());
        if choices.items.len() <= 9 && !choices.items.iter().any(numeric) {
            for (choice, key) in choices.items.iter_mut().zip('1'..='9') {
                choice.key = Some(key);
            }
        }
        choices
    }
}

/// A button.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// What it says.
    pub label: String,
    /// What it sends.
    pub line: String,
    /// The key that presses it.
    pub key: Option<char>,
    /// What it means.
    pub tone: Tone,
    /// Whether it can be pressed.
    pub enabled: bool,
    /// Whether it only starts a line, which the player finishes.
    pub partial: bool,
    /// Whether Enter presses it, rather than acting on a grid.
    pub primary: bool,
    /// What the page shows above the label, unless it is empty.
    #[serde(default, skip_serializing_if = "Drawing::is_empty")]
    pub emblem: Drawing,
}

impl Choice {
    /// A button that sends what it says.
    pub fn new(line: impl Into<String>) -> Self {
        let line = line.into();
        Self {
            label: line.clone(),
            line,
            key: None,
            tone: Tone::Plain,
            enabled: true,
            partial: false,
            primary: false,
            emblem: Drawing::default(),
        }
    }

    /// `left`, `up`, `down` and `right`, which the arrow keys press, and on the page a swipe.
    pub fn arrows() -> [Self; 4] {
        [("left", '←'), ("up", '↑'), ("down", '↓'), ("right", '→')]
            .map(|(line, key)| Self::new(line).key(key))
    }

    /// Gives it a drawing, which the page shows above the label.
    pub fn emblem(self, emblem: impl Into<Drawing>) -> Self {
        Self {
            emblem: emblem.into(),
            ..self
        }
    }

    /// Says something other than its line.
    pub fn label(self, label: impl Into<Text>) -> Self {
        let Text { text, tone } = label.into();
        Self {
            label: text,
            tone,
            ..self
        }
    }

    /// Colours it, as a letter that has been found.
    pub fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    /// Gives it a key. A letter works in either case. Once any choice has a small letter, no
    /// letter starts a typed line; with capitals, the other letters still do. `←`, `↑`, `↓` and `→`
    /// stand for the arrow keys.
    pub fn key(self, key: char) -> Self {
        Self {
            key: Some(key),
            ..self
        }
    }

    /// Greys it out unless `enabled`.
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Makes it put its line in the editor, for the player to finish.
    pub fn partial(self) -> Self {
        Self {
            partial: true,
            ..self
        }
    }

    /// Makes Enter press it, and Space too where no board takes that.
    pub fn primary(self) -> Self {
        Self {
            primary: true,
            ..self
        }
    }
}

/// Widgets that belong together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    /// Whether they stand side by side, as far as the screen's width allows.
    pub across: bool,
    /// The widgets, in reading order.
    pub widgets: Vec<Widget>,
    /// What is drawn in their place. Its cards that have a line are the group's choices, in order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cards: Option<Cards>,
    /// Or this is drawn in their place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub players: Option<Players>,
}

impl Group {
    /// Widgets side by side.
    pub fn row() -> Self {
        Self {
            across: true,
            widgets: Vec::new(),
            cards: None,
            players: None,
        }
    }

    /// Widgets one below the other.
    pub fn column() -> Self {
        Self {
            across: false,
            widgets: Vec::new(),
            cards: None,
            players: None,
        }
    }

    /// Adds a widget after the others.
    pub fn with(mut self, widget: impl Into<Widget>) -> Self {
        self.widgets.push(widget.into());
        self
    }
}

/// It travels as a group of a picture and buttons, which a client that knows no cards can draw.
impl From<Cards> for Widget {
    fn from(row: Cards) -> Self {
        let text = format!("{}: {}", row.title, row.faces());
        let button = |card: &Card| {
            let choice = Choice::new(card.line.as_ref()?).enabled(card.enabled);
            Some(choice.label(card.shown()))
        };
        let buttons = Choices::new(row.cards.iter().filter_map(button));
        let mut group = Group::column().with(Picture::new(row.description(), text));
        if !buttons.items.is_empty() {
            group = group.with(buttons);
        }
        group.cards = Some(row);
        group.into()
    }
}

/// It travels as a group with a picture, which a client that knows no table can draw.
impl From<Players> for Widget {
    fn from(players: Players) -> Self {
        let (lines, description) = players.in_words();
        let mut group = Group::column().with(Picture::new(description, lines));
        group.players = Some(players);
        group.into()
    }
}
