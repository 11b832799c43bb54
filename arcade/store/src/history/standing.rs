//! Finished matches, and the leaderboard's rows.

use std::collections::{BTreeMap, HashMap};

use arcade_game::engine::Match;
use arcade_game::{Player, Verdict};
use serde::{Deserialize, Serialize};

use super::skill::Skill;
use crate::name::Name;
use crate::points::ratings::Ratings;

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
        Some(Self {
            id: game.id().to_owned(),
            game: game.cabinet().info().id.to_owned(),
            players: game.players().to_vec(),
            verdicts: game.seats().map(|seat| outcome.verdict(seat)).collect(),
            points: game.seats().map(|seat| game.points(seat)).collect(),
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
    /// Their skill, by the game's id.
    pub skill: BTreeMap<String, Skill>,
}

impl Standing {
    /// Every player, with the most points first, and without their results.
    pub fn by_points(ratings: &Ratings) -> Vec<Self> {
        Self::ranked(
            ratings
                .ranked()
                .into_iter()
                .map(|(name, points)| (name, points, points)),
        )
    }

    /// Those who have one of these `skills`, the best first.
    pub(crate) fn by_skill(ratings: &Ratings, skills: &HashMap<String, Skill>) -> Vec<Self> {
        let players = ratings.ranked().into_iter();
        let mut players: Vec<_> = players
            .filter_map(|(name, points)| Some((name, points, *skills.get(name.key())?)))
            .collect();
        players.sort_by(|one, other| one.2.ranking_order(other.2));
        let merit = |skill: Skill| (skill.is_provisional(), skill.rating);
        Self::ranked(
            players
                .into_iter()
                .map(|(name, points, skill)| (name, points, merit(skill))),
        )
    }

    /// Numbers players who are in order, each with their points. Equal merits share a place.
    fn ranked<'a, M: PartialEq>(players: impl Iterator<Item = (&'a Name, i64, M)>) -> Vec<Self> {
        let mut above: Option<(usize, M)> = None;
        let mut rows = Vec::new();
        for (name, rating, merit) in players {
            let equal = above.filter(|(_, other)| *other == merit);
            let rank = equal.map_or(rows.len() + 1, |(rank, _)| rank);
            above = Some((rank, merit));
            rows.push(Self {
                rank,
                name: name.clone(),
                rating,
                games: BTreeMap::new(),
                skill: BTreeMap::new(),
            });
        }
        rows
    }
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
