use crate::Screen;

/// A good move, with its reason.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// The line to type.
    pub line: String,
    /// Why it is good. It follows "Try d4: ", so it starts in lower case.
    pub reason: String,
    /// A screen that is shown in place of the usual one, until the next line.
    pub screen: Option<Screen>,
}

impl Hint {
    /// Recommends `line`.
    pub fn new(line: impl Into<String>, reason: impl Into<String>) -> Self {
        Self {
            line: line.into(),
            reason: reason.into(),
            screen: None,
        }
    }

    /// Illustrates the hint, for instance with a shaded board.
    pub fn showing(self, screen: Screen) -> Self {
        Self {
            screen: Some(screen),
            ..self
        }
    }
}
