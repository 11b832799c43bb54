//! The test that every game runs.

mod damage;
mod offers;
mod search;
mod secrets;
mod strict;
mod trial;

use std::panic::{self, AssertUnwindSafe};

use crate::engine::Cabinet;
use crate::{Game, Player, Table, Venue};
pub(crate) use search::audit_search;
pub use strict::Strict;
use trial::Trial;

/// Its error is the rule that was broken.
pub(crate) type Checked<T = ()> = Result<T, String>;

/// Plays seeded random matches of a game, and checks what the arcade relies on:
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
pub struct Conformance {
    cabinet: Cabinet,
    bots: Vec<&'static str>,
    flag_sets: Vec<Vec<String>>,
    typed: Vec<String>,
    seeds: u64,
}

impl Conformance {
    /// The test of game `G`, with its default options and its suggested ones.
    pub fn of<G: Game>() -> Self {
        // The search's levels differ only in how long they take.
        let bots = G::opponents().into_iter();
        let bots = bots.filter(|bot| bot.searcher.is_none() || bot.name == "easy");
        let test = Self {
            cabinet: Cabinet::with_own_hints_of::<G>(),
            bots: bots.map(|bot| bot.name).collect(),
            flag_sets: vec![],
            typed: vec![],
            seeds: 4,
        };
        let suggested = G::INFO.suggestions.iter().map(|(_, flags)| *flags);
        suggested.fold(test.flags(""), Self::flags)
    }

    /// The same test and more. See [`Strict`].
    pub fn strict<G: Game>() -> Strict<G> {
        Strict::new(Self::of::<G>())
    }

    /// Also plays with these flags, such as `"--size 4x4 --extra-shot"`.
    pub fn flags(mut self, flags: &str) -> Self {
        self.flag_sets
            .push(flags.split_whitespace().map(str::to_owned).collect());
        self
    }

    /// Also tries these lines, for a game whose moves are typed and not picked.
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
        for flags in &self.flag_sets {
            let mut playable = false;
            let mut refusal = None;
            for table in self.tables() {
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
                    "No match starts with the flags {flags:?}: {refusal}"
                ));
            }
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
    fn tables(&self) -> Vec<Table> {
        let seated = |players| Table::new(players, Venue::Local);
        if self.cabinet.info().seats == 1 {
            return vec![seated(vec![Player::person("Ada")])];
        }
        let bots = self.bots.iter().map(|&bot| Player::computer(bot));
        let opponents = bots.chain([Player::person("Bo")]);
        let tables = opponents.map(|opponent| seated(vec![Player::person("Ada"), opponent]));
        tables.collect()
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
