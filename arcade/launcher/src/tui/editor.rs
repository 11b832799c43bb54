//! The line editor.

use arcade_game::engine::MAX_LINE_BYTES;
use arcade_game::text::is_control;
use ratatui::crossterm::event::KeyCode;
use unicode_width::UnicodeWidthStr;

#[derive(Default)]
pub struct Editor {
    text: String,
    /// A byte offset, always between two characters.
    cursor: usize,
    /// Whether keys go here and not to the game's choices.
    pub is_open: bool,
}

impl Editor {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn insert(&mut self, text: &str) {
        let text = text
            .replace(['\n', '\r', '\t'], " ")
            .replace(is_control, "");
        let room = (MAX_LINE_BYTES + 1).saturating_sub(self.text.len());
        let text = &text[..text.ceil_char_boundary(room)];
        self.text.insert_str(self.cursor, text);
        self.cursor += text.len();
        self.is_open = true;
    }

    /// Empties and closes the editor, and gives its line.
    pub fn take(&mut self) -> String {
        std::mem::take(self).text
    }

    /// Deleting the last character closes it, unless it `stays_open`.
    pub fn edit(&mut self, key: KeyCode, stays_open: bool) {
        let before = self.text.floor_char_boundary(self.cursor.saturating_sub(1));
        let after = self.text.ceil_char_boundary(self.cursor + 1);
        match key {
            KeyCode::Left => self.cursor = before,
            KeyCode::Right => self.cursor = after,
            KeyCode::Home => self.cursor = 0,
            KeyCode::End => self.cursor = self.text.len(),
            KeyCode::Delete => self.text.replace_range(self.cursor..after, ""),
            KeyCode::Backspace => {
                self.text.replace_range(before..self.cursor, "");
                self.cursor = before;
            }
            _ => {}
        }
        self.is_open = stays_open || !self.text.is_empty();
    }

    /// The part that shows in `width` columns, and the cursor's column in it.
    pub fn visible(&self, width: usize) -> (&str, usize) {
        let mut start = self
            .text
            .floor_char_boundary(self.cursor.saturating_sub(4 * width));
        while start < self.cursor && self.text[start..self.cursor].width() >= width {
            start = self.text.ceil_char_boundary(start + 1);
        }
        (&self.text[start..], self.text[start..self.cursor].width())
    }
}
