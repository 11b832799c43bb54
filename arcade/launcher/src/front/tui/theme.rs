//! How each tone looks.
//!
//! Each colour of text has a contrast of 4.5:1 on both black and white, which leaves one narrow band
//! of brightness. A square brings its own background. Symbols and brackets say the same without colour.

use arcade_game::screen::{Card, Tone};
use ratatui::style::{Color, Style};

use crate::terminal::{Colours, colours};

/// Each as one of the 256 colours, and as a truer shade for a terminal that has any.
pub const BLUE: (u8, u32) = (63, 0x1a74e0);
pub const GREY: (u8, u32) = (243, 0x767676);
pub const RED: (u8, u32) = (163, 0xdf2a5f);
const ORANGE: (u8, u32) = (131, 0xb95c00);
const GREEN: (u8, u32) = (29, 0x00875f);
const PURPLE: (u8, u32) = (97, 0x9655d7);
const TEAL: (u8, u32) = (30, 0x008195);
const OLIVE: (u8, u32) = (64, 0x767b00);
const BLACK: u8 = 16;
const WHITE: u8 = 231;
const YELLOW: u8 = 220;
const SEA: [u8; 2] = [17, 18];

#[derive(Clone, Copy)]
pub struct Theme {
    colours: Colours,
}

impl Theme {
    pub fn of_terminal() -> Self {
        Self { colours: colours() }
    }

    pub fn text(self, tone: Tone) -> Style {
        match tone {
            Tone::Faint | Tone::Blocked | Tone::Gone => self.ink(GREY),
            Tone::Strong => Style::new().bold(),
            Tone::Mine | Tone::Miss => self.ink(BLUE),
            Tone::Theirs => self.ink(ORANGE),
            Tone::Third => self.ink(GREEN),
            Tone::Fourth => self.ink(PURPLE),
            Tone::Fifth => self.ink(RED),
            Tone::Sixth => self.ink(TEAL),
            Tone::Seventh => self.ink(OLIVE),
            Tone::Eighth => self.ink(GREY),
            Tone::Hit => self.ink(ORANGE).bold(),
            Tone::Good => self.ink(GREEN).bold(),
            Tone::Bad => self.ink(RED).bold(),
            _ if self.colours == Colours::None => Style::new(),
            _ => colour(tone).map_or(Style::new(), |paper| self.filled(BLACK, paper)),
        }
    }

    /// A square of a grid. Open water is chequered, which helps the eye along a row.
    pub fn tile(self, tone: Tone, is_odd: bool) -> Style {
        if self.colours == Colours::None {
            return self.text(tone);
        }
        let sea = SEA[usize::from(is_odd)];
        let (ink, paper) = match tone {
            Tone::Faint => (111, sea),
            Tone::Miss => (159, sea),
            Tone::Mine => (BLACK, 39),
            Tone::Theirs => (BLACK, 215),
            Tone::Third => (BLACK, 77),
            Tone::Fourth => (BLACK, 177),
            Tone::Fifth => (BLACK, 211),
            Tone::Sixth => (BLACK, 87),
            Tone::Seventh => (BLACK, 185),
            Tone::Eighth => (BLACK, 252),
            Tone::Good => (BLACK, 43),
            Tone::Hit | Tone::Bad => (BLACK, 202),
            Tone::Gone => (253, 239),
            Tone::Blocked => (247, 235),
            Tone::Light => (195, 25),
            Tone::Medium => (BLACK, 110),
            Tone::Heavy => (BLACK, 229),
            _ => (colour(tone).unwrap_or(WHITE), sea),
        };
        self.filled(ink, paper)
    }

    /// A square that its tone fills. `None` where there is no colour.
    pub fn block(self, tone: Tone) -> Option<Style> {
        let style = colour(tone).map_or(self.tile(tone, false), |paper| self.filled(BLACK, paper));
        (self.colours != Colours::None).then_some(style)
    }

    /// The light squares of a chequered board.
    pub fn light_square(self) -> Style {
        self.paper(67)
    }

    /// A piece or a card that has been picked.
    pub fn raised(self) -> Style {
        self.paper(YELLOW).bold()
    }

    /// A square that the piece can go to.
    pub fn target(self) -> Style {
        self.filled(BLACK, 43)
    }

    pub fn card(self, card: &Card, is_barred: bool) -> Style {
        let ink = if card.is_red { 124 } else { BLACK };
        match card.face {
            _ if is_barred && self.colours == Colours::None => Style::new(),
            None => self.filled(111, SEA[1]),
            Some(_) => self.filled(ink, if is_barred { 247 } else { WHITE }),
        }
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
        match self.colours {
            Colours::None => Style::new(),
            _ => self.filled(WHITE, BLACK),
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

    /// Without colours no code is written at all: crossterm's empty ones wipe reverse video.
    fn ink(self, (index, shade): (u8, u32)) -> Style {
        match self.colours {
            Colours::None => Style::new(),
            Colours::Indexed => Style::new().fg(Color::Indexed(index)),
            Colours::Any => Style::new().fg(Color::from_u32(shade)),
        }
    }

    fn paper(self, paper: u8) -> Style {
        match self.colours {
            Colours::None => Style::new(),
            _ => Style::new().bg(Color::Indexed(paper)),
        }
    }

    fn filled(self, ink: u8, paper: u8) -> Style {
        match self.colours {
            Colours::None => Style::new().reversed(),
            _ => Style::new()
                .fg(Color::Indexed(ink))
                .bg(Color::Indexed(paper)),
        }
    }
}

fn colour(tone: Tone) -> Option<u8> {
    let place = Tone::COLOURS.iter().position(|&own| own == tone)?;
    Some(
        [
            203, 215, 221, 149, 77, 43, 81, 75, 105, 177, 212, 180, 230, 248,
        ][place],
    )
}
