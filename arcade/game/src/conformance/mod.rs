//! The test that every game runs.

pub(crate) mod basics;
mod damage;
mod offers;
pub(crate) mod search;
mod secrets;
mod strict;
mod trial;

use std::panic::{self, AssertUnwindSafe};

use crate::engine::Cabinet;
use crate::{Game, Player, Rng, Seat, Table, Venue};
use basics::Checked;
use secrets::Secret;
use strict::Inspector;
use trial::Trial;

const NAMES: [&str; Seat::MOST] = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"];

/// Plays seeded random matches of a game, at each size of table, and checks what the arcade relies on:
///
/// - a refused line changes nothing, and no line panics;
/// - an awaited player always has a move, and the bots' and the hints' lines are legal;
/// - undo, redo, a replay, and saving then loading all give the views that play gave;
/// - the same seed and the same lines give the same match;
/// - points never fall;
/// - a damaged save is refused or played, without a panic.
///
/// It finds its moves among the choices and grids of the game's [`Screen`](crate::Screen). A new
/// game should pass the [strict](Conformance::strict) form, which finds much more.
///
/// Call it from a `#[test]`:
///
/// ```
/// # fn conforms<MyGame: arcade_game::Game>() {
/// arcade_game::Conformance::of::<MyGame>().flags("--size 4x4").run();
/// # }
/// ```
#[must_use = "call `run`"]
pub struct Conformance<G = ()> {
    cabinet: Cabinet,
    bots: Vec<&'static str>,
    flag_sets: Vec<Vec<String>>,
    typed: Vec<String>,
    seeds: u64,
    is_strict: bool,
    secrets: Vec<Secret<G>>,
}

impl Conformance {
    /// The test of game `G`, with its default options and its suggested ones.
    pub fn of<G: Game>() -> Conformance<G> {
        // The search's levels differ only in how long they take.
        let bots = G::opponents().into_iter();
        let bots = bots.filter(|bot| bot.searcher.is_none() || bot.name == "easy");
        let test = Conformance {
            cabinet: Cabinet::with_own_hints_of::<G>(),
            bots: bots.map(|bot| bot.name).collect(),
            flag_sets: vec![],
            typed: vec![],
            seeds: 4,
            is_strict: false,
            secrets: vec![],
        };
        let suggested = G::INFO.suggestions.iter().map(|(_, flags)| *flags);
        suggested.fold(test.flags(""), Conformance::flags)
    }

    /// The same test, and the mistakes that a game can have and still run:
    ///
    /// - every match ends, unless it is [endless](Game::is_endless), and without a panic;
    /// - every line that a screen offers is legal, and nonsense is refused;
    /// - no two choices share a key, and a screen fits 80 columns;
    /// - no view, screen or news gives a [secret](Conformance::secret) away;
    /// - a [`Search`](crate::Search) agrees with the rules: `imagine` with the view, `moves` with
    ///   `decide`, and `make` with `apply`;
    /// - the computer can start.
    pub fn strict<G: Game>() -> Conformance<G> {
        Conformance {
            is_strict: true,
            ..Self::of::<G>()
        }
    }
}

impl<G: Game> Conformance<G> {
    /// Says what a seat must not know: `vary` changes that, and nothing else, in a position. At a
    /// table, have it change every other seat's secrets. It is called for each seat in turn.
    ///
    /// The seat and a spectator then have to get the view and the screen that they had. It is
    /// called at each position of a match that is still on, and makes the test strict.
    pub fn secret(mut self, vary: impl Fn(&mut G, Seat, &mut Rng) + 'static) -> Self {
        self.secrets.push(Box::new(vary));
        Self {
            is_strict: true,
            ..self
        }
    }

    /// Also plays with these flags, such as `"--size 4x4 --extra-shot"`. Under flags a board may be
    /// wider than 80 columns, since it scrolls.
    pub fn flags(mut self, flags: &str) -> Self {
        self.flag_sets
            .push(flags.split_whitespace().map(str::to_owned).collect());
        self
    }

    /// Also tries these lines, for a game whose moves are typed and not picked. None of them counts
    /// as nonsense.
    pub fn typing(mut self, lines: &[&str]) -> Self {
        self.typed.extend(lines.iter().map(|&line| line.to_owned()));
        self
    }

    /// Sets how many matches are played for each set of flags and each opponent. The default is 4.
    pub fn seeds(self, seeds: u64) -> Self {
        Self { seeds, ..self }
    }

    /// Runs the test.
    ///
    /// # Panics
    ///
    /// At the first broken rule, with the rule, the seed and the lines that lead there.
    pub fn run(self) {
        if let Err(report) = self.report() {
            panic!("{report}");
        }
    }

    /// Runs the test, and returns what [`run`](Self::run) would panic with.
    pub fn report(&self) -> Result<(), String> {
        self.check_flags()?;
        let info = self.cabinet.info();
        for seats in info.fewest_seats..=info.most_seats {
            self.check_table_of(seats)?;
        }
        Ok(())
    }

    fn check_table_of(&self, seats: usize) -> Checked {
        for flags in self.flag_sets.iter().filter(|_| self.is_strict) {
            self.check_strictly(flags, seats)?;
        }
        for flags in &self.flag_sets {
            let mut playable = false;
            let mut refusal = None;
            for table in self.tables(seats) {
                // Some options rule out some opponents, but each set has to suit one.
                match Trial::answer_questions(self.cabinet, flags.clone(), &table) {
                    Ok(flags) => {
                        self.play(&flags, &table, |trial| trial.run())?;
                        playable = true;
                    }
                    Err(refused) => refusal = Some(refused),
                }
            }
            if let Some(refusal) = refusal.filter(|_| !playable) {
                return Err(format!(
                    "No match for {seats} starts with the flags {flags:?}: {refusal}"
                ));
            }
        }
        Ok(())
    }

    fn check_strictly(&self, given: &[String], seats: usize) -> Checked {
        let answered = |table| {
            let flags = Trial::answer_questions(self.cabinet, given.to_vec(), &table).ok()?;
            Some((flags, table))
        };
        // Only people if the flags allow, so that every position can be looked at.
        if let Some((flags, table)) = self.tables(seats).into_iter().rev().find_map(answered) {
            let inspector = Inspector {
                secrets: &self.secrets,
                typed: &self.typed,
            };
            self.play(&flags, &table, |trial| {
                inspector.inspect(trial, given.is_empty())
            })?;
        }
        let mut table = self.tables(seats).swap_remove(0);
        if self.cabinet.seat_second(&mut table.players).is_ok()
            && let Some((flags, table)) = answered(table)
        {
            self.play(&flags, &table, |trial| trial.run())?;
        }
        Ok(())
    }

    fn play(
        &self,
        flags: &[String],
        table: &Table,
        run: impl Fn(&mut Trial) -> Checked,
    ) -> Checked {
        for seed in 1..=self.seeds {
            let mut trial = Trial::new(self.cabinet, table, flags, &self.typed, seed);
            let verdict = panic::catch_unwind(AssertUnwindSafe(|| run(&mut trial)));
            let broken = verdict.unwrap_or_else(|_| {
                Err("A game must refuse, never panic. The panic's message is above.".to_owned())
            });
            broken.map_err(|rule| trial.describe(&rule))?;
        }
        Ok(())
    }

    /// The last is without the computer.
    fn tables(&self, seats: usize) -> Vec<Table> {
        let people = |count| {
            NAMES[..count]
                .iter()
                .map(|&name| Player::person(name))
                .collect()
        };
        let bots = self.bots.iter().filter(|_| seats > 1);
        let with_bots = bots.flat_map(|&bot| self.cabinet.fill(people(1), seats, Some(bot)));
        with_bots
            .chain([people(seats)])
            .map(|players| Table::new(players, Venue::Local))
            .collect()
    }

    fn check_flags(&self) -> Result<(), String> {
        let command = self.cabinet.command();
        for arg in command.get_arguments() {
            match arg.get_long() {
                None => return Err(format!("The option `{}` needs #[arg(long)].", arg.get_id())),
                Some(long) if crate::engine::ARCADE_FLAGS.contains(&long) => {
                    return Err(format!(
                        "--{long} is one of the arcade's own flags. Rename it."
                    ));
                }
                Some(_) => {}
            }
        }
        command.debug_assert();
        Ok(())
    }
}
