//! What a data folder knows of the matches that have ended.

pub mod dailies;
pub mod daily;
pub mod finished;
pub mod ladders;
pub mod profile;
pub mod remark;
pub mod replays;
pub mod results;
pub mod rivals;
pub mod scores;
pub mod skill;
pub mod skills;
pub mod standing;

use std::collections::BTreeSet;

use arcade_game::engine::{Cabinet, Record};
use arcade_game::text::quoted;
use rusqlite::Connection;

use crate::calendar::time_until;
use crate::db::{Database, Outlast};
use crate::error::Error;
use crate::matches::records;
use crate::name::Name;
use crate::points::Points;
use dailies::Challenge;
use daily::Daily;
use profile::{Finished, GameRecord, Profile, Suggestion};
use standing::{MatchResult, Standing};

/// The start of an id stands for it, from this length on.
const SHORTEST_ID: usize = 6;

/// Finished matches, skill and the daily challenges. [`Store::history`](crate::Store::history) gives it.
#[derive(Clone, Copy)]
pub struct History<'a> {
    pub(crate) db: &'a Database,
    pub(crate) points: Points<'a>,
}

impl History<'_> {
    /// How many matches a page has.
    pub const PAGE: usize = finished::PAGE;

    /// One page of matches, newest first. Pages count from 1.
    pub fn page(
        self,
        player: Option<&Name>,
        game: Option<&str>,
        page: usize,
    ) -> Result<Vec<Finished>, Error> {
        self.db
            .read(|db| finished::page(db, player.map(Name::key), game, page))
    }

    /// The match that has this id, or an id that starts so.
    pub fn find(self, id: &str) -> Result<Option<Finished>, Error> {
        let mut found = self.db.read(|db| finished::starting_with(db, id))?;
        found.retain(|found| found.id == id || id.len() >= SHORTEST_ID);
        if found.len() > 1 {
            let id = quoted(id);
            return Err(format!("Several matches' ids start with {id}. Give more of it.").into());
        }
        Ok(found.pop())
    }

    /// A finished match by its whole id, for someone who has the data folder.
    pub fn record(self, id: &str) -> Result<Record, Error> {
        let read = |db: &_| Ok((finished::is_listed(db, id)?, records::read(db, id)?));
        match self.db.read(read)? {
            (true, Some(parts)) => Ok(parts.try_into()?),
            (true, None) => Err("That match's moves are not kept, so it has no replay.".into()),
            // An unfinished one gets the same answer.
            (false, _) => Err("There is no such finished match.".into()),
        }
    }

    /// The same for a server's visitor, who may have no name. Every way from a server to another
    /// player's moves leads through here: while a daily challenge is open, its moves are only for
    /// those who have had their attempt.
    pub fn record_for(self, id: &str, viewer: Option<&Name>) -> Result<Record, Error> {
        let record = self.record(id)?;
        let spoilt = |db: &_| dailies::spoilt_until(db, record.game(), record.seed(), viewer);
        match self.db.read(spoilt)? {
            None => Ok(record),
            Some(close) => Err(Error::OpenChallenge {
                closes_in: time_until(close),
            }),
        }
    }

    /// Deletes a player's replays, or only that of the match with this id, and says how many. The
    /// results stay, and an opponent keeps their own replay.
    pub fn delete_replays(self, player: &Name, id: Option<&str>) -> Result<usize, Error> {
        self.db.write(Outlast::PowerCut, |db| {
            replays::delete(db, player.key(), id)
        })
    }

    /// How many replays a player has.
    pub fn count_replays(self, player: &Name) -> Result<usize, Error> {
        self.db.read(|db| replays::count(db, player.key()))
    }

    /// A player's page, with one page of their history.
    pub fn profile(self, player: &Name, page: usize) -> Result<Profile, Error> {
        let ratings = self.points.read()?;
        let profile = self.db.read(|db| {
            Ok(Profile {
                games: game_records(db, player.key())?,
                rivals: rivals::all(db, player.key())?,
                matches: finished::page(db, Some(player.key()), None, page)?,
                ..Profile::default()
            })
        })?;
        Ok(Profile {
            name: ratings.spelling(player).to_string(),
            rating: ratings.score(player).unwrap_or(0),
            ..profile
        })
    }

    /// The `most` players with the most points, with their results and their skill by game.
    pub fn leaderboard(self, most: usize) -> Result<Vec<Standing>, Error> {
        let mut rows = Standing::by_points(&*self.points.read()?);
        rows.truncate(most);
        self.completed(rows)
    }

    /// The `most` best at one game, by their skill. Provisional players rank below the others.
    pub fn ranking(self, game: &str, most: usize) -> Result<Vec<Standing>, Error> {
        let ratings = self.points.read()?;
        let skills = self.db.read(|db| skills::at_game(db, game))?;
        let mut rows = Standing::by_skill(&ratings, &skills);
        rows.truncate(most);
        self.completed(rows)
    }

    /// A game's high scores: the `most` best for each of its rule sets that has any.
    pub fn scores(self, cabinet: &Cabinet, most: usize) -> Result<Vec<scores::ScoreTable>, Error> {
        self.db.read(|db| scores::tables(db, cabinet, most))
    }

    /// For each game in which the player has met the computer, the bot to play next.
    pub fn suggestions(
        self,
        cabinets: &[Cabinet],
        player: &Name,
    ) -> Result<Vec<Suggestion>, Error> {
        self.db.read(|db| {
            let suggestion = |cabinet| ladders::suggestion(db, player.key(), cabinet).transpose();
            cabinets.iter().filter_map(suggestion).collect()
        })
    }

    /// Today's challenges: those of the folder's server if `is_served`, or else those at a keyboard.
    pub fn dailies(
        self,
        cabinets: &[Cabinet],
        player: Option<&Name>,
        is_served: bool,
    ) -> Result<Vec<Daily>, Error> {
        let games = cabinets.iter().map(Cabinet::info);
        let state = |info: arcade_game::Info| {
            let challenge = Challenge::today(info.id, is_served);
            let state = self.db.read(|db| challenge.state(db, player))?;
            Ok(state.of(info.id, challenge.day))
        };
        games
            .filter(|info| info.daily.is_some())
            .map(state)
            .collect()
    }

    /// A tournament's results, oldest first.
    #[doc(hidden)]
    pub fn of_tournament(self, id: &str) -> Result<Vec<MatchResult>, Error> {
        self.db.read(|db| results::of_tournament(db, id))
    }

    fn completed(self, mut rows: Vec<Standing>) -> Result<Vec<Standing>, Error> {
        self.db.read(|db| {
            for row in &mut rows {
                row.games = results::tallies(db, row.name.key())?;
                row.skill = skills::of_player(db, row.name.key())?;
            }
            Ok(())
        })?;
        Ok(rows)
    }
}

fn game_records(db: &Connection, player: &str) -> rusqlite::Result<Vec<GameRecord>> {
    let tallies = results::tallies(db, player)?;
    let skills = skills::of_player(db, player)?;
    let games: BTreeSet<&String> = tallies.keys().chain(skills.keys()).collect();
    let record = |game: &String| {
        let skill = skills.get(game).copied();
        let chart = skill.map(|skill| skills::chart(db, player, game, skill));
        Ok(GameRecord {
            game: game.clone(),
            tally: tallies.get(game).copied().unwrap_or_default(),
            skill,
            chart: chart.transpose()?.unwrap_or_default(),
        })
    };
    games.into_iter().map(record).collect()
}
