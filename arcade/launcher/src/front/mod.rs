//! The front ends. Each shows a match's frames, and sends it what the player types.

pub mod link;
pub mod plain;
pub mod qr;
mod spoken;
pub mod tui;

use anyhow::Result;
use arcade_store::Session;

use link::Link;
use plain::Form;
pub use tui::Exit;

#[derive(Clone, Copy, PartialEq)]
pub enum FrontEnd {
    FullScreen,
    Plain,
    /// Plain, for a screen reader.
    Spoken,
    Json,
}

impl FrontEnd {
    pub fn for_text(is_spoken: bool, is_plain: bool) -> Self {
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        if is_spoken {
            Self::Spoken
        } else if is_plain || is_dumb || !plain::is_interactive() {
            Self::Plain
        } else {
            Self::FullScreen
        }
    }

    /// Runs until the player leaves.
    pub fn attend(self, link: &mut dyn Link) -> Result<Exit> {
        let exit = match self {
            Self::FullScreen => tui::play(link),
            _ => plain::play(link, self.form()).map(|()| Exit::Quit),
        };
        link.check_nothing_dropped()?;
        exit
    }

    /// A full screen steps through a replay. The others print all of it.
    pub fn replay(self, session: Session) -> Result<()> {
        match self {
            Self::FullScreen => tui::play(&mut link::Local::new(session)).map(drop),
            _ => plain::replay(session, self.form()),
        }
    }

    /// Whether a person, and not a program, reads what is shown.
    pub fn is_watched(self) -> bool {
        self != Self::Json && plain::is_interactive()
    }

    fn form(self) -> Form {
        match self {
            Self::Json => Form::Json,
            Self::Spoken => Form::Spoken,
            Self::FullScreen | Self::Plain => Form::Drawn,
        }
    }
}
