//! The line editor, and the lines that it has sent.

use arcade_game::engine::MAX_LINE_BYTES;
use arcade_game::text::is_control;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tui_input::{Input, InputRequest};
use unicode_width::UnicodeWidthStr;

const MOST_REMEMBERED: usize = 100;

#[derive(Default)]
pub struct Editor {
    input: Input,
    /// Whether keys go here and not to the game's choices.
    pub is_open: bool,
    /// Oldest first, and how many back the player has gone.
    history: Vec<String>,
    recalled: usize,
}

impl Editor {
    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn insert(&mut self, text: &str) {
        let text = text
            .replace(['\n', '\r', '\t'], " ")
            .replace(is_control, "");
        let room = (MAX_LINE_BYTES + 1).saturating_sub(self.text().len());
        let (text, (before, after)) = (&text[..text.ceil_char_boundary(room)], self.halves());
        let cursor = self.input.cursor() + text.chars().count();
        self.input = Input::new([before, text, after].concat()).with_cursor(cursor);
        self.is_open = true;
    }

    /// Empties and closes the editor, and gives its line.
    pub fn take(&mut self) -> String {
        (self.is_open, self.recalled) = (false, 0);
        self.input.value_and_reset()
    }

    pub fn remember(&mut self, line: &str) {
        if self.history.last().is_none_or(|last| last != line) {
            self.history
                .drain(..self.history.len().saturating_sub(MOST_REMEMBERED));
            self.history.push(line.to_owned());
        }
    }

    /// Takes a key as a shell would. Deleting the last character closes it, unless it `stays_open`.
    pub fn edit(&mut self, key: KeyEvent, stays_open: bool) {
        use InputRequest::{
            DeleteFromStart, DeleteNextChar, DeletePrevChar, DeletePrevWord, DeleteTillEnd,
            GoToEnd, GoToNextChar, GoToNextWord, GoToPrevChar, GoToPrevWord, GoToStart,
        };
        let [control, alt] =
            [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|held| key.modifiers.contains(held));
        let request = match key.code {
            // Windows reports AltGr, which types characters, as Ctrl and Alt together.
            KeyCode::Char(character) if control == alt => {
                return self.insert(&character.to_string());
            }
            KeyCode::Up => return self.recall(self.recalled + 1),
            KeyCode::Down if self.recalled > 0 => return self.recall(self.recalled - 1),
            KeyCode::Char('b') if alt => GoToPrevWord,
            KeyCode::Char('f') if alt => GoToNextWord,
            KeyCode::Char(_) if alt => return,
            KeyCode::Left if control || alt => GoToPrevWord,
            KeyCode::Right if control || alt => GoToNextWord,
            KeyCode::Backspace if alt => DeletePrevWord,
            KeyCode::Left | KeyCode::Char('b') => GoToPrevChar,
            KeyCode::Right | KeyCode::Char('f') => GoToNextChar,
            KeyCode::Home | KeyCode::Char('a') => GoToStart,
            KeyCode::End | KeyCode::Char('e') => GoToEnd,
            KeyCode::Backspace | KeyCode::Char('h') => DeletePrevChar,
            KeyCode::Delete | KeyCode::Char('d') => DeleteNextChar,
            KeyCode::Char('w') => DeletePrevWord,
            KeyCode::Char('u') => DeleteFromStart,
            KeyCode::Char('k') => DeleteTillEnd,
            _ => return,
        };
        self.input.handle(request);
        self.is_open = stays_open || !self.text().is_empty();
    }

    /// The part that shows in `width` columns, and the cursor's column in it.
    pub fn visible(&self, width: usize) -> (&str, usize) {
        let (text, cursor) = (self.text(), self.halves().0.len());
        let mut start = text.floor_char_boundary(cursor.saturating_sub(4 * width));
        while start < cursor && text[start..cursor].width() >= width {
            start = text.ceil_char_boundary(start + 1);
        }
        (&text[start..], text[start..cursor].width())
    }

    fn recall(&mut self, back: usize) {
        if let Some(index) = self.history.len().checked_sub(back) {
            self.recalled = back;
            self.input = Input::new(self.history.get(index).cloned().unwrap_or_default());
            self.is_open = back > 0;
        }
    }

    /// The text before the cursor, and after it.
    fn halves(&self) -> (&str, &str) {
        let cursor = self.text().char_indices().nth(self.input.cursor());
        self.text()
            .split_at(cursor.map_or(self.text().len(), |(at, _)| at))
    }
}
