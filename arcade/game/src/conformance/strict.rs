//! The strict form of the test.

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::secrets::{self, Secret};
use super::trial::Trial;
use super::{Checked, Conformance, offers};
use crate::bot::Searcher;
use crate::engine::{Cause, Match};
use crate::{Game, Rng, Seat, Viewer};

/// All that [`Conformance`] checks, and the mistakes that a game can have and still run:
///
/// - every match ends, unless it is [endless](Game::is_endless), and without a panic;
/// - every line that a screen offers is legal, and nonsense is refused;
/// - no two choices share a key, and a screen fits 80 columns;
/// - no view, screen or news gives a [secret](Strict::secret) away;
/// - a [`Search`](crate::Search) agrees with the rules: `imagine` with the view, `moves` with
///   `decide`, and `make` with `apply`;
/// - the computer can start.
///
/// ```
/// # fn conforms<MyGame: arcade_game::Game>() {
/// arcade_game::Conformance::strict::<MyGame>().flags("--size 4x4").run();
/// # }
/// ```
#[must_use = "call `run`"]
pub struct Strict<G> {
    test: Conformance,
    secrets: Vec<Secret<G>>,
}

impl<G: Game> Strict<G> {
    pub(super) fn new(test: Conformance) -> Self {
        Self {
            test,
            secrets: Vec::new(),
        }
    }

    /// Says what a seat must not know: `vary` changes that, and nothing else, in a position.
    ///
    /// The seat and a spectator then have to get the view and the screen that they had. It is
    /// called at each position of a match that is still on.
    pub fn secret(mut self, vary: impl Fn(&mut G, Seat, &mut Rng) + 'static) -> Self {
        self.secrets.push(Box::new(vary));
        self
    }

    /// As [`Conformance::flags`]. Under flags a board may be wider than 80 columns: it scrolls.
    pub fn flags(mut self, flags: &str) -> Self {
        self.test = self.test.flags(flags);
        self
    }

    /// As [`Conformance::typing`]. None of these lines counts as nonsense.
    pub fn typing(mut self, lines: &[&str]) -> Self {
        self.test = self.test.typing(lines);
        self
    }

    /// As [`Conformance::seeds`].
    pub fn seeds(mut self, seeds: u64) -> Self {
        self.test = self.test.seeds(seeds);
        self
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
        let test = &self.test;
        test.check_flags()?;
        for given in &test.flag_sets {
            let answered = |table| {
                let flags = Trial::answer_questions(test.cabinet, given.clone(), &table).ok()?;
                Some((flags, table))
            };
            // Two people if the flags allow, so that every position can be looked at.
            if let Some((flags, table)) = test.tables().into_iter().rev().find_map(answered) {
                test.play(&flags, &table, |trial| {
                    self.inspect(trial, given.is_empty())
                })?;
            }
            let mut table = test.tables().swap_remove(0);
            if test.cabinet.seat_second(&mut table.players).is_ok()
                && let Some((flags, table)) = answered(table)
            {
                test.play(&flags, &table, |trial| trial.run())?;
            }
        }
        test.report()
    }

    /// Follows a match with a position of the game's own type.
    fn inspect(&self, trial: &mut Trial, has_usual_size: bool) -> Checked {
        let (mut before, mut applied) = (None, 0);
        trial.run_to_the_end(|played, rng| {
            let (setup, events) = played.log();
            let mut game = match before.take() {
                Some(game) => game,
                None => {
                    let blank = G::new(&read(setup)?).map_err(|refusal| refusal.to_string())?;
                    secrets::check_news(&blank, &[Cause::Opening], played.players(), rng)?;
                    blank
                }
            };
            for event in events.skip(applied) {
                game.apply(&read(event)?)
                    .map_err(|refusal| refusal.to_string())?;
                applied += 1;
            }
            self.check(before.insert(game), played, has_usual_size, rng)
        })
    }

    fn check(&self, game: &G, played: &Match, has_usual_size: bool, rng: &mut Rng) -> Checked {
        let players = played.players();
        // First, since a leak would also make `imagine` disagree with the view.
        secrets::check_views(game, players, &self.secrets, rng)?;
        offers::check_width(&played.screen(None), has_usual_size)?;
        for seat in Seat::BOTH.into_iter().take(players.len()) {
            let screen = played.screen(Some(seat));
            offers::check_width(&screen, has_usual_size)?;
            if !game.status().awaits(seat) {
                continue;
            }
            offers::check_keys(&screen)?;
            offers::check_lines(game, seat, &screen, &self.test.typed, rng)?;
            if let Some(searcher) = Searcher::<G>::of_game() {
                (searcher.audit)(game, &Viewer::new(Some(seat), players), rng)?;
            }
            let mut lines = screen.lines();
            lines.extend_from_slice(&self.test.typed);
            secrets::check_moves(game, seat, lines, players, &self.secrets, rng)?;
        }
        Ok(())
    }
}

fn read<T: DeserializeOwned>(json: &RawValue) -> Checked<T> {
    serde_json::from_str(json.get()).map_err(|error| error.to_string())
}
