//! How a tournament's match has ended, and how that is stored with its result.

use arcade_game::engine::referee::{End, Ending};
use arcade_game::{Carried, Verdict};
use arcade_store::MatchResult;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// How a match has ended, by seat.
#[derive(Clone, Debug, Default)]
pub struct Score {
    /// `None` where it counts for nobody.
    pub verdicts: Option<[Verdict; 2]>,
    /// The game's points.
    pub points: [u64; 2],
    /// What each takes to their next match.
    pub carried: [Option<Carried>; 2],
    /// Whether the loser has resigned or forfeited.
    pub is_walkover: bool,
}

/// A tournament's part of a result.
#[derive(Serialize, Deserialize)]
struct StoredPart {
    id: String,
    entrants: [usize; 2],
    carried: [Option<Carried>; 2],
    /// Release 2 didn't note it, so the standings of its tournaments stay as they were.
    #[serde(default)]
    is_walkover: bool,
}

impl Score {
    /// Without two verdicts it counts for nobody.
    pub fn new(verdicts: &[Verdict], points: &[u64], carried: [Option<Carried>; 2]) -> Self {
        Self {
            verdicts: verdicts.try_into().ok(),
            points: points.try_into().unwrap_or_default(),
            carried,
            is_walkover: false,
        }
    }

    /// That of a match which a referee has ended.
    pub fn of_end(end: &End) -> Self {
        Self {
            is_walkover: matches!(end.how, Ending::Resigned | Ending::Forfeited),
            ..Self::new(
                &end.verdicts,
                &end.points,
                end.carried.clone().try_into().unwrap_or_default(),
            )
        }
    }

    /// What has to be stored with the result, for the tournament with this id.
    pub fn part_of_result(&self, id: &str, entrants: [usize; 2]) -> Option<Value> {
        let part = StoredPart {
            id: id.to_owned(),
            entrants,
            carried: self.carried.clone(),
            is_walkover: self.is_walkover,
        };
        serde_json::to_value(part).ok()
    }

    /// A stored result, with its entrants.
    pub(crate) fn of_result(result: &MatchResult) -> Option<([usize; 2], Self)> {
        let part = StoredPart::deserialize(result.tournament.as_ref()?).ok()?;
        let score = Self {
            is_walkover: part.is_walkover,
            ..Self::new(&result.verdicts, &result.points, part.carried)
        };
        Some((part.entrants, score))
    }
}
