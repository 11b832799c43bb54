//! The arcade's commands, menu and front ends, for any list of games.
//!
//! ```no_run
//! # fn example<Chess: arcade_launcher::Game, Go: arcade_launcher::Game>() {
//! arcade_launcher::Arcade::new().game::<Chess>().game::<Go>().run();
//! # }
//! ```

mod arena;
mod cli;
mod commands;
mod context;
mod front;
mod menu;
mod output;
mod players;
mod serving;
mod source;
mod tables;
mod terminal;

use std::process::ExitCode;

pub use arcade_game::Game;
use arcade_game::engine::Cabinet;

/// A list of games, and the program that plays them.
#[derive(Clone, Default)]
#[must_use = "call `run`"]
pub struct Arcade {
    cabinets: Vec<Cabinet>,
    examples: Vec<commands::Example>,
}

impl Arcade {
    /// An arcade with no games yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game to the end of the menu.
    pub fn game<G: Game>(mut self) -> Self {
        self.cabinets.push(Cabinet::of::<G>());
        self
    }

    /// Adds a save that `load NAME` finds in any data folder. `save` is the text of its file.
    pub fn example(mut self, name: &'static str, save: &'static str) -> Self {
        self.examples.push(commands::Example { name, save });
        self
    }

    /// Does what the process's arguments say.
    pub fn run(self) -> ExitCode {
        let command = cli::command(&self.cabinets, |name| {
            cfg!(debug_assertions) || std::env::args_os().any(|word| word == name)
        });
        // A release build lets a game's flag clash with the arcade's in silence.
        #[cfg(debug_assertions)]
        command.clone().debug_assert();
        let matches = cli::parse(command);
        match commands::run(&self.cabinets, &self.examples, &matches) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => output::report(&error),
        }
    }
}
