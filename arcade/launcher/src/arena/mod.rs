//! Many matches between programs and bots. Nothing here touches the data folder.

mod pitch;
mod program;
pub mod tally;

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;

use anyhow::Result;
use arcade_game::Player;
use arcade_game::engine::Cabinet;

pub use pitch::Bout;
use pitch::Pitch;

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

impl Arena {
    /// Hands each match to `note` as it ends.
    pub fn run(&self, matches: usize, mut note: impl FnMut(Bout) -> Result<()>) -> Result<()> {
        let cores = thread::available_parallelism()
            .map_or(1, NonZero::get)
            .min(matches);
        let (sender, bouts) = mpsc::sync_channel(cores);
        thread::scope(|scope| {
            for core in 0..cores {
                let sender = sender.clone();
                scope.spawn(move || {
                    let mut pitch = Pitch::new(self);
                    // The shares are fixed, so that a seeded program meets the same matches in every run.
                    let share = core * matches / cores..(core + 1) * matches / cores;
                    share
                        .map_while(|number| pitch.play(number).transpose())
                        .try_for_each(|bout| sender.send(bout).ok())
                });
            }
            drop(sender);
            let noted = bouts.into_iter().try_for_each(|bout| note(bout?));
            self.is_stopped.store(true, Ordering::Relaxed);
            noted
        })
    }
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
