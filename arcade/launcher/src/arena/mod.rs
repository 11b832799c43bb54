//! Many matches between programs and bots. Nothing here touches the data folder.

mod entrants;
mod pitch;
mod program;
pub mod tally;

use std::num::NonZero;
use std::sync::atomic::Ordering;
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

pub use entrants::{Arena, Entrant, Kind};
pub use pitch::Bout;
use pitch::Pitch;

/// Hands each match to `note` as it ends.
pub fn run(arena: &Arena, matches: usize, mut note: impl FnMut(Bout) -> Result<()>) -> Result<()> {
    let cores = thread::available_parallelism()
        .map_or(1, NonZero::get)
        .min(matches);
    let (sender, bouts) = mpsc::sync_channel(cores);
    thread::scope(|scope| {
        for core in 0..cores {
            let sender = sender.clone();
            scope.spawn(move || {
                let mut pitch = Pitch::new(arena);
                // The shares are fixed, so that a seeded program meets the same matches in every run.
                let share = core * matches / cores..(core + 1) * matches / cores;
                share
                    .map_while(|number| pitch.play(number).transpose())
                    .try_for_each(|bout| sender.send(bout).ok())
            });
        }
        drop(sender);
        let noted = bouts.into_iter().try_for_each(|bout| note(bout?));
        arena.is_stopped.store(true, Ordering::Relaxed);
        noted
    })
}
