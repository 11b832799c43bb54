//! A page of the menu, and what asks about it.

use anyhow::Result;
use arcade_game::Refusal;
use arcade_game::text::printable;

/// One list to pick from, with a `T` for each row.
pub struct Page<T> {
    /// Empty for the main menu, which has the sign above it.
    pub title: String,
    /// Lines between the title and the list.
    pub notes: Vec<String>,
    /// Why the last choice came to nothing.
    pub complaint: Option<String>,
    /// A line of little weight, below the list.
    pub footnote: String,
    pub selected: usize,
    /// Each with a label and a remark.
    items: Vec<(String, String)>,
    /// `None` for the row that goes back.
    values: Vec<Option<T>>,
}

/// What a prompter shows of a page.
pub struct Listing<'a> {
    pub title: &'a str,
    pub notes: &'a [String],
    pub complaint: &'a Option<String>,
    pub footnote: &'a str,
    pub items: &'a [(String, String)],
    pub selected: usize,
}

/// Asks questions: with dialoguer on a terminal, and as numbered lists elsewhere.
pub trait Prompter {
    /// `None` means back.
    fn pick(&self, page: &Listing) -> Result<Option<usize>>;
    /// Asks for a line below the page's notes. `None` means that the input has ended.
    fn ask(&self, page: &Listing, prompt: &str) -> Result<Option<String>>;
}

impl<T: Clone> Page<T> {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            notes: Vec::new(),
            complaint: None,
            footnote: String::new(),
            selected: 0,
            items: Vec::new(),
            values: Vec::new(),
        }
    }

    pub fn add(&mut self, value: T, label: impl AsRef<str>, remark: impl AsRef<str>) {
        self.add_row(Some(value), label.as_ref(), remark.as_ref());
    }

    /// Adds a row that does what Esc does.
    pub fn add_back(&mut self, label: &str) {
        self.add_row(None, label, "");
    }

    /// Puts the cursor on the first row whose value is wanted, if there is one.
    pub fn select(&mut self, is_wanted: impl Fn(&T) -> bool) {
        let mut values = self.values.iter();
        let found = values.position(|value| value.as_ref().is_some_and(&is_wanted));
        self.selected = found.unwrap_or(self.selected);
    }

    /// `None` means back. The cursor stays on the row, for the next time.
    pub fn pick(&mut self, prompter: &dyn Prompter) -> Result<Option<T>> {
        self.selected = self.selected.min(self.items.len().saturating_sub(1));
        let picked = prompter.pick(&self.listing())?;
        self.selected = picked.unwrap_or(self.selected);
        Ok(picked.and_then(|row| self.values[row].clone()))
    }

    fn add_row(&mut self, value: Option<T>, label: &str, remark: &str) {
        let one_line = |text: &str| printable(text).replace('\n', " ");
        self.items.push((one_line(label), one_line(remark)));
        self.values.push(value);
    }

    fn listing(&self) -> Listing<'_> {
        Listing {
            title: &self.title,
            notes: &self.notes,
            complaint: &self.complaint,
            footnote: &self.footnote,
            items: &self.items,
            selected: self.selected,
        }
    }
}

impl Page<()> {
    /// Asks for a line. `None` means that the input has ended.
    pub fn ask(&self, prompter: &dyn Prompter, prompt: &str) -> Result<Option<String>> {
        prompter.ask(&self.listing(), prompt)
    }
}

/// A refusal is shown on the next page. Any other error ends the program.
pub fn complaint_of<T>(result: Result<T>) -> Result<Option<String>> {
    match result {
        Ok(_) => Ok(None),
        Err(error) if error.is::<Refusal>() || error.is::<arcade_store::Error>() => {
            Ok(Some(error.to_string()))
        }
        Err(error) => Err(error),
    }
}
