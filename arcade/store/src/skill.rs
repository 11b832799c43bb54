//! How well someone plays a game, by Glicko-2.

use std::fmt;

use arcade_game::engine::OpponentInfo;
use serde::{Deserialize, Serialize};
use skillratings::glicko2::Glicko2Rating;

/// A rating that is less sure than this is provisional.
const SURE: f64 = 110.0;
const UNPLAYED: f64 = 350.0;

/// A player's or a bot's skill at one game. It prints as `1662`, or as `1662?` while it is provisional.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Skill {
    /// It starts at 1500.
    pub rating: f64,
    /// How far off the rating may be. It starts at 350.
    pub deviation: f64,
}

impl Skill {
    /// Whether it rests on too few matches to be trusted.
    pub fn is_provisional(self) -> bool {
        self.deviation > SURE
    }

    /// To a tenth, which is all that is shown.
    pub(crate) fn of(exact: Glicko2Rating) -> Self {
        let [rating, deviation] =
            [exact.rating, exact.deviation].map(|number| (10.0 * number).round() / 10.0);
        Self { rating, deviation }
    }

    /// The bot that is nearest to this. They come from the weakest up, so one that nobody has played
    /// is taken to lie between its neighbours.
    pub(crate) fn nearest(self, bots: &[(OpponentInfo, Self)]) -> Option<&'static str> {
        let known = |bots: &[(OpponentInfo, Self)]| -> Vec<f64> {
            let played = bots.iter().filter(|(_, bot)| bot.deviation < UNPLAYED);
            played.map(|(_, bot)| bot.rating).collect()
        };
        let distance = |&place: &usize| {
            let Self {
                mut rating,
                deviation,
            } = bots[place].1;
            if deviation >= UNPLAYED {
                rating = known(&bots[..place]).into_iter().fold(rating, f64::max);
                rating = known(&bots[place..]).into_iter().fold(rating, f64::min);
            }
            let lead = (self.rating - rating).round() as i32;
            (lead.abs(), -lead.signum() * place as i32)
        };
        (0..bots.len())
            .min_by_key(distance)
            .map(|place| bots[place].0.name)
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}{}",
            self.rating.round(),
            if self.is_provisional() { "?" } else { "" }
        )
    }
}
