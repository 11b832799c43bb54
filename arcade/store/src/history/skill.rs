//! How well someone plays a game against other people, by Glicko-2.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};
use skillratings::glicko2::Glicko2Rating;

/// A rating that is less sure than this is provisional.
const SURE: f64 = 110.0;

/// A player's skill at one game. It prints as `1662`, or as `1662?` while it is provisional.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Skill {
    /// It starts at 1500.
    pub rating: f64,
    /// How far off the rating may be. It starts at 350, and grows again while the player is idle.
    pub deviation: f64,
}

impl Skill {
    /// Whether it rests on too few recent matches to be trusted.
    pub fn is_provisional(self) -> bool {
        self.deviation > SURE
    }

    /// To a tenth, which is all that is shown.
    pub(crate) fn of(exact: Glicko2Rating) -> Self {
        let tenths = |number: f64| (10.0 * number).round() / 10.0;
        Self {
            rating: tenths(exact.rating),
            deviation: tenths(exact.deviation),
        }
    }

    /// The order of a ranking: established players first, and then the higher rating.
    pub(crate) fn ranking_order(self, other: Self) -> Ordering {
        let by_certainty = self.is_provisional().cmp(&other.is_provisional());
        by_certainty.then(other.rating.total_cmp(&self.rating))
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mark = if self.is_provisional() { "?" } else { "" };
        write!(f, "{}{mark}", self.rating.round())
    }
}
