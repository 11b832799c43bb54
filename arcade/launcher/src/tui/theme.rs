//! How each tone looks.
//!
//! Blue against orange tells the sides apart under every common colour blindness, and the text
//! colours read on dark and light backgrounds. Symbols and brackets say the same without colour.

use arcade_game::screen::Tone;
use ratatui::style::{Color, Style};

pub const BLUE: u8 = 39;
pub const GREY: u8 = 244;
pub const RED: u8 = 204;
const ORANGE: u8 = 208;
const GREEN: u8 = 36;
const BLACK: u8 = 16;
const WHITE: u8 = 231;
const YELLOW: u8 = 220;
const SEA: [u8; 2] = [17, 18];

#[derive(Clone, Copy)]
pub struct Theme {
    pub colour: bool,
}

impl Theme {
    pub fn text(self, tone: Tone) -> Style {
        match tone {
            Tone::Faint | Tone::Blocked | Tone::Gone if !self.colour => Style::new().dim(),
            Tone::Faint | Tone::Blocked | Tone::Gone => self.ink(GREY),
            Tone::Strong => Style::new().bold(),
            Tone::Mine | Tone::Miss => self.ink(BLUE),
            Tone::Theirs => self.ink(ORANGE),
            Tone::Hit => self.ink(ORANGE).bold(),
            Tone::Good => self.ink(GREEN).bold(),
            Tone::Bad => self.ink(RED).bold(),
            _ => Style::new(),
        }
    }

    /// A square of a grid. Open water is chequered, which helps the eye along a row.
    pub fn tile(self, tone: Tone, is_odd: bool) -> Style {
        if !self.colour {
            return self.text(tone);
        }
        let sea = SEA[usize::from(is_odd)];
        let (ink, paper) = match tone {
            Tone::Faint => (61, sea),
            Tone::Miss => (159, sea),
            Tone::Mine => (BLACK, BLUE),
            Tone::Theirs => (BLACK, 215),
            Tone::Good => (BLACK, 43),
            Tone::Hit | Tone::Bad => (WHITE, 202),
            Tone::Gone => (250, 239),
            Tone::Blocked => (GREY, 235),
            Tone::Light => (153, 25),
            Tone::Medium => (BLACK, 110),
            Tone::Heavy => (BLACK, 229),
            _ => (WHITE, sea),
        };
        self.filled(ink, paper)
    }

    /// The squares under the cursor.
    pub fn cursor(self, is_allowed: bool) -> Style {
        match is_allowed {
            true => self.filled(BLACK, YELLOW).bold(),
            false => self.filled(WHITE, 161).bold(),
        }
    }

    /// The cursor on one square where nothing can be done. It rests there after every move, so it
    /// mustn't look like an alarm.
    pub fn resting_cursor(self) -> Style {
        self.filled(BLACK, 252).bold()
    }

    /// A phone needs true black and white, whatever the terminal's own colours are.
    pub fn qr_code(self) -> Style {
        if self.colour {
            self.filled(WHITE, BLACK)
        } else {
            Style::new()
        }
    }

    /// The header.
    pub fn bar(self) -> Style {
        self.filled(WHITE, 24)
    }

    /// A key's name.
    pub fn key(self) -> Style {
        self.ink(BLUE).bold()
    }

    fn ink(self, code: u8) -> Style {
        if self.colour {
            Style::new().fg(Color::Indexed(code))
        } else {
            Style::new()
        }
    }

    fn filled(self, ink: u8, paper: u8) -> Style {
        if self.colour {
            self.ink(ink).bg(Color::Indexed(paper))
        } else {
            Style::new().reversed()
        }
    }
}
