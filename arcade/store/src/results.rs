//! `results.jsonl`: one line for each finished match.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, BufRead, BufReader};

use arcade_game::engine::Match;
use arcade_game::{Player, Refusal, Seat, Verdict};
use serde::{Deserialize, Serialize};

use crate::disk::failure;
use crate::folder::RESULTS;
use crate::{Name, Store};

/// A finished match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchResult {
    /// The match's id.
    pub id: String,
    /// The game's id.
    pub game: String,
    /// The players, by seat.
    pub players: Vec<Player>,
    /// How it ended, by seat.
    pub verdicts: Vec<Verdict>,
    /// The points that the game gave, by seat.
    pub points: Vec<u64>,
    /// Whether it was practice, which pays nothing and isn't counted.
    pub practice: bool,
    /// What a tournament needs to resume after it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tournament: Option<serde_json::Value>,
}

impl MatchResult {
    /// `None` for a match that is still on, or is of the kind that has no end.
    pub fn of(game: &Match) -> Option<Self> {
        let outcome = game.status().outcome().filter(|_| !game.is_endless())?;
        let seats = || Seat::BOTH.into_iter().take(game.players().len());
        Some(Self {
            id: game.id().to_owned(),
            game: game.cabinet().info().id.to_owned(),
            players: game.players().to_vec(),
            verdicts: seats().map(|seat| outcome.verdict(seat)).collect(),
            points: seats().map(|seat| game.points(seat)).collect(),
            practice: game.is_practice(),
            tournament: None,
        })
    }

    /// The result of a match that broke off, and counts for nobody.
    pub fn void(id: &str, game: &str, players: Vec<Player>) -> Self {
        Self {
            id: id.to_owned(),
            game: game.to_owned(),
            players,
            verdicts: Vec::new(),
            points: Vec::new(),
            practice: true,
            tournament: None,
        }
    }
}

/// One row of the leaderboard.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The place, from 1. Equal ratings share one.
    pub rank: usize,
    /// The player.
    pub name: Name,
    /// Their score in `rating.txt`.
    pub rating: i64,
    /// Their rated matches, by the game's id.
    pub games: BTreeMap<String, Tally>,
}

/// How a number of matches ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Matches won.
    pub wins: u64,
    /// Matches tied.
    pub ties: u64,
    /// Matches lost.
    pub losses: u64,
}

impl Tally {
    /// Counts one more match.
    pub fn count(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Won => self.wins += 1,
            Verdict::Tied => self.ties += 1,
            Verdict::Lost => self.losses += 1,
        }
    }
}

impl Store {
    /// Every player, best first, with their wins and losses by game.
    pub fn leaderboard(&self) -> Result<Vec<Standing>, Refusal> {
        let mut tallies: HashMap<Name, BTreeMap<String, Tally>> = HashMap::new();
        self.each_result("", |result| {
            let counted = result
                .players
                .iter()
                .zip(result.verdicts)
                .filter(|_| !result.practice);
            for (player, verdict) in counted.filter(|(player, _)| !player.is_bot()) {
                if let Ok(name) = Name::tidy(&player.name) {
                    let games = tallies.entry(name).or_default();
                    games.entry(result.game.clone()).or_default().count(verdict);
                }
            }
        })?;
        let mut rows: Vec<Standing> = Vec::new();
        for (name, rating) in self.ratings()?.ranked() {
            let equal = rows.last().filter(|above| above.rating == rating);
            let rank = equal.map_or(rows.len() + 1, |above| above.rank);
            let games = tallies.remove(name).unwrap_or_default();
            rows.push(Standing {
                rank,
                name: name.clone(),
                rating,
                games,
            });
        }
        Ok(rows)
    }

    /// Whether the match with this id has been played to its end.
    pub(crate) fn has_result(&self, id: &str) -> Result<bool, Refusal> {
        let mut found = false;
        let needle = serde_json::Value::from(id).to_string();
        self.each_result(&needle, |result| found |= result.id == id)?;
        Ok(found)
    }

    /// Visits the results whose line holds `needle`, oldest first. Torn lines are skipped.
    pub fn each_result(
        &self,
        needle: &str,
        mut visit: impl FnMut(MatchResult),
    ) -> Result<(), Refusal> {
        let path = self.folder().join(RESULTS);
        let mut read = || {
            for line in BufReader::new(File::open(&path)?).split(b'\n') {
                let line = line?;
                let line = String::from_utf8_lossy(&line);
                if line.contains(needle)
                    && let Ok(result) = serde_json::from_str(line.trim_start_matches('\u{feff}'))
                {
                    visit(result);
                }
            }
            io::Result::Ok(())
        };
        match read() {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(failure("read", &path, error))
            }
            _ => Ok(()),
        }
    }
}
