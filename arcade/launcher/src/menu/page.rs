//! A page of the menu, and what asks about it.

use anyhow::Result;
use arcade_game::Refusal;
use arcade_game::text::printable;

/// One list to pick from.
#[derive(Default)]
pub struct Page {
    /// Empty for the main menu, which has the sign above it.
    pub title: String,
    /// Lines between the title and the list.
    pub notes: Vec<String>,
    /// Whether they head the columns of a table, and so mustn't wrap.
    pub is_table: bool,
    /// Why the last choice came to nothing.
    pub complaint: Option<String>,
    /// Each with a label and a remark.
    pub items: Vec<(String, String)>,
    pub selected: usize,
}

impl Page {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, label: impl AsRef<str>, remark: impl AsRef<str>) {
        let one_line = |text: &str| printable(text).replace('\n', " ");
        self.items
            .push((one_line(label.as_ref()), one_line(remark.as_ref())));
    }
}

/// Asks questions: with dialoguer on a terminal, and as numbered lists elsewhere.
pub trait Prompter {
    /// `None` means back.
    fn pick(&self, page: &Page) -> Result<Option<usize>>;
    /// Asks for a line below the page's notes. `None` means that the input has ended.
    fn ask(&self, page: &Page, prompt: &str) -> Result<Option<String>>;
}

/// A refusal is shown on the next page. Any other error ends the program.
pub fn complaint_of(result: Result<()>) -> Result<Option<String>> {
    match result {
        Ok(()) => Ok(None),
        Err(error) if error.is::<Refusal>() || error.is::<arcade_store::Error>() => {
            Ok(Some(error.to_string()))
        }
        Err(error) => Err(error),
    }
}
