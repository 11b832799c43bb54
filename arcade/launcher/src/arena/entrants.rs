//! Who plays, and what.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use arcade_game::Player;
use arcade_game::engine::Cabinet;

pub struct Arena {
    pub cabinet: Cabinet,
    /// One for each seat.
    pub entrants: Vec<Entrant>,
    pub flags: Vec<String>,
    pub seed: u64,
    pub is_stopped: Arc<AtomicBool>,
}

pub struct Entrant {
    /// Its command, or the bot's name.
    pub name: String,
    pub kind: Kind,
}

pub enum Kind {
    /// With the words of its command.
    Program(Vec<String>),
    Bot,
}

impl Entrant {
    pub fn player(&self, index: usize) -> Player {
        let (mut player, title) = match self.kind {
            Kind::Program(_) => (Player::person(""), "Program"),
            Kind::Bot => (Player::computer(&self.name), "Bot"),
        };
        player.name = format!("{title} {}", index + 1);
        player
    }
}
