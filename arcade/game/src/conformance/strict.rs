//! The strict test's look at each position of a match.

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::basics::Checked;
use super::offers;
use super::secrets::{self, Secret};
use super::trial::Trial;
use crate::bot::Searcher;
use crate::engine::Match;
use crate::foresee::Cause;
use crate::{Game, Rng, Seat, Viewer};

pub struct Inspector<'a, G> {
    pub secrets: &'a [Secret<G>],
    pub typed: &'a [String],
}

impl<G: Game> Inspector<'_, G> {
    /// Follows a match with a position of the game's own type.
    pub fn inspect(&self, trial: &mut Trial, has_usual_size: bool) -> Checked {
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
        secrets::check_views(game, players, self.secrets, rng)?;
        offers::check_width(&played.screen(None), has_usual_size)?;
        for seat in Seat::all(players.len()) {
            let screen = played.screen(Some(seat));
            offers::check_width(&screen, has_usual_size)?;
            if !game.status().awaits(seat) {
                continue;
            }
            offers::check_keys(&screen)?;
            offers::check_lines(game, seat, &screen, self.typed, rng)?;
            if let Some(searcher) = Searcher::<G>::of_game() {
                (searcher.audit)(game, &Viewer::new(Some(seat), players), rng)?;
            }
            let mut lines = screen.lines();
            lines.extend_from_slice(self.typed);
            secrets::check_moves(game, seat, lines, players, self.secrets, rng)?;
        }
        Ok(())
    }
}

fn read<T: DeserializeOwned>(json: &RawValue) -> Checked<T> {
    serde_json::from_str(json.get()).map_err(|error| error.to_string())
}
