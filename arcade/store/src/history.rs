//! What a data folder knows of the matches that have ended.

use std::collections::{BTreeMap, BTreeSet};

use arcade_game::Refusal;
use arcade_game::engine::{Cabinet, OpponentInfo, Record};
use arcade_game::text::quoted;

use crate::daily::Daily;
use crate::database::dailies::Challenge;
use crate::database::{Database, Outlast, history, matches, results, rivals, skills};
use crate::fault::Fault;
use crate::ledger::Ledger;
use crate::name::Name;
use crate::profile::{Finished, GameRecord, Profile};
use crate::results::Standing;
use crate::skill::Skill;

/// The start of an id stands for it, from this length on.
const SHORTEST_ID: usize = 6;
const FIRST_RATING: i32 = 1500;

/// Finished matches, skill and the daily challenges. [`Store::history`](crate::Store::history) gives it.
#[derive(Clone, Copy)]
pub struct History<'a> {
    pub(crate) db: &'a Database,
    pub(crate) ledger: &'a Ledger,
}

impl History<'_> {
    /// How many matches a page has.
    pub const PAGE: usize = history::PAGE;

    /// One page of matches, newest first. Pages count from 1.
    pub fn page(
        self,
        player: Option<&Name>,
        game: Option<&str>,
        page: usize,
    ) -> Result<Vec<Finished>, Refusal> {
        Ok(self
            .db
            .read(|db| history::page(db, player.map(Name::key), game, page))?)
    }

    /// The match that has this id, or an id that starts so.
    pub fn find(self, id: &str) -> Result<Option<Finished>, Refusal> {
        let mut found = self.db.read(|db| history::starting_with(db, id))?;
        found.retain(|found| found.id == id || id.len() >= SHORTEST_ID);
        match found.len() {
            0 | 1 => Ok(found.pop()),
            _ => Err(format!(
                "Several matches' ids start with {}. Give more of it.",
                quoted(id)
            )
            .into()),
        }
    }

    /// A finished match as a save, by its whole id.
    pub fn record(self, id: &str) -> Result<Record, Refusal> {
        Ok(self.read_record(id)?)
    }

    /// Deletes a player's replays, or only that of the match with this id, and says how many. The
    /// results stay, and an opponent keeps their own replay.
    pub fn delete_replays(self, player: &Name, id: Option<&str>) -> Result<usize, Refusal> {
        Ok(self.db.write(Outlast::PowerCut, |db| {
            history::drop_replays(db, player.key(), 0, id)
        })?)
    }

    /// A player's page, with one page of their history.
    pub fn profile(self, player: &Name, page: usize) -> Result<Profile, Refusal> {
        self.count_overdue(Some(player));
        let (ratings, key) = (self.ledger.ratings()?, player.key());
        let profile = self.db.read(|db| {
            let mut tallies = results::tallies(db, Some(key))?
                .remove(key)
                .unwrap_or_default();
            let skills = skills::all(db, Some(key))?.remove(key).unwrap_or_default();
            let ids: BTreeSet<String> = tallies.keys().chain(skills.keys()).cloned().collect();
            let record =
                |game: String| {
                    let (skill, mut chart) =
                        (skills.get(&game).copied(), history::chart(db, key, &game)?);
                    // A dropped match has changed the skill, and is in no history.
                    let present = skill.map(|skill| skill.rating.round() as i32);
                    chart.extend(present.filter(|&present| {
                        chart.last().is_none_or(|last| (last - present).abs() > 1)
                    }));
                    if chart.len() == 1 {
                        chart.insert(0, FIRST_RATING);
                    }
                    Ok(GameRecord {
                        tally: tallies.remove(&game).unwrap_or_default(),
                        game,
                        skill,
                        chart,
                    })
                };
            Ok(Profile {
                games: ids
                    .into_iter()
                    .map(record)
                    .collect::<rusqlite::Result<_>>()?,
                rivals: rivals::latest(db, player)?,
                matches: history::page(db, Some(key), None, page)?,
                ..Profile::default()
            })
        })?;
        Ok(Profile {
            name: ratings.spelling(player).to_string(),
            rating: ratings.score(player).unwrap_or(0),
            ..profile
        })
    }

    /// Those who have a skill at a game, the best first, and ranked by that.
    pub fn ranking(self, game: &str) -> Result<Vec<Standing>, Refusal> {
        let mut rows = self.leaderboard()?;
        rows.retain(|row| row.skill.contains_key(game));
        rows.sort_by(|one, other| other.skill[game].rating.total_cmp(&one.skill[game].rating));
        let ratings: Vec<f64> = rows.iter().map(|row| row.skill[game].rating).collect();
        for row in &mut rows {
            row.rank = 1 + ratings.partition_point(|&rating| rating > row.skill[game].rating);
        }
        Ok(rows)
    }

    /// Each of a game's bots, with its skill.
    pub fn bots(self, cabinet: &Cabinet) -> Result<Vec<(OpponentInfo, Skill)>, Refusal> {
        let bots = cabinet.opponents().into_iter();
        Ok(self.db.read(|db| {
            bots.map(|bot| Ok((bot, skills::of_bot(db, bot.name, cabinet.info().id)?)))
                .collect()
        })?)
    }

    /// By the game's id, where the player has a skill: that, and the bot which is nearest to it.
    pub fn suggestions(
        self,
        cabinets: &[Cabinet],
        player: &Name,
    ) -> Result<BTreeMap<String, (Skill, String)>, Refusal> {
        self.count_overdue(Some(player));
        let mut skills = self.db.read(|db| skills::all(db, Some(player.key())))?;
        let mut suggestions = BTreeMap::new();
        for (game, skill) in skills.remove(player.key()).unwrap_or_default() {
            if let Ok(cabinet) = Cabinet::find(cabinets, &game)
                && let Some(bot) = skill.nearest(&self.bots(&cabinet)?)
            {
                suggestions.insert(game, (skill, bot.to_owned()));
            }
        }
        Ok(suggestions)
    }

    /// Today's challenges: those of the folder's server if `is_served`, or else those at a keyboard.
    pub fn dailies(
        self,
        cabinets: &[Cabinet],
        player: Option<&Name>,
        is_served: bool,
    ) -> Result<Vec<Daily>, Refusal> {
        let games = cabinets
            .iter()
            .map(Cabinet::info)
            .filter(|info| info.daily.is_some());
        let state = |info: arcade_game::Info| {
            let daily = self
                .db
                .read(|db| Challenge::today(info.id, is_served).state(db, player))?;
            Ok(Daily {
                game: info.id.to_owned(),
                ..daily
            })
        };
        games.map(state).collect()
    }

    pub(crate) fn leaderboard(self) -> Result<Vec<Standing>, Refusal> {
        self.count_overdue(None);
        let (mut tallies, mut skills) = self
            .db
            .read(|db| Ok((results::tallies(db, None)?, skills::all(db, None)?)))?;
        let mut rows = self.ledger.ratings()?.standings();
        for row in &mut rows {
            row.games = tallies.remove(row.name.key()).unwrap_or_default();
            row.skill = skills.remove(row.name.key()).unwrap_or_default();
        }
        Ok(rows)
    }

    pub(crate) fn read_record(self, id: &str) -> Result<Record, Fault> {
        let (found, stored) = self
            .db
            .read(|db| Ok((history::starting_with(db, id)?, matches::read(db, id)?)))?;
        match (found.iter().any(|found| found.id == id), stored) {
            (true, Some((text, _))) => Ok(Record::parse(&text)?),
            (true, None) => Err("That match's moves are not kept, so it has no replay.".into()),
            // An unfinished one gets the same answer.
            (false, _) => Err("There is no such finished match.".into()),
        }
    }

    /// Nothing runs when a match has been left for a week, so its loss is counted when skill is read.
    /// A folder that can't be written can still be read.
    fn count_overdue(self, player: Option<&Name>) {
        let owner = player.map(Name::key);
        if self
            .db
            .read(|db| skills::overdue(db, owner))
            .is_ok_and(|due| !due.is_empty())
        {
            self.db
                .write(Outlast::Kill, |db| skills::forfeit_overdue(db, owner))
                .ok();
        }
    }
}
