//! Keeping each player's and each bot's skill. Every match is a rating period of its own.

use std::collections::{BTreeMap, HashMap};

use arcade_game::Verdict;
use arcade_game::engine::Notice;
use rusqlite::{Connection, OptionalExtension, Result, Row, params};
use serde_json::json;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::seats::{self, Seated};
use super::tables::{DAY, now};
use crate::skill::Skill;

const MAY_COUNT: &str = "NOT (practice OR endless OR rewound OR counted)";
/// An unfinished match against the computer in which the player has made a second move.
const IS_AT_STAKE: &str = "finished IS NULL AND setup IS NOT NULL
    AND EXISTS (SELECT 1 FROM seats WHERE match = m.number AND bot NOTNULL)
    AND EXISTS (SELECT 1 FROM moves JOIN seats USING (match) WHERE match = m.number
        AND moves.number < position AND json ->> 'seat' = seat AND player NOTNULL LIMIT 1 OFFSET 1)";

/// Counts a match for two by its verdicts, unless it has been counted or can't be. Says what has changed.
pub fn count(db: &Connection, number: i64, game: &str, seats: &[Seated]) -> Result<Vec<Notice>> {
    let [first, second] = seats else {
        return Ok(Vec::new());
    };
    let outcome = match (first.verdict, second.verdict) {
        (Some(Verdict::Won), _) => Outcomes::WIN,
        (_, Some(Verdict::Won)) => Outcomes::LOSS,
        (Some(Verdict::Tied), _) => Outcomes::DRAW,
        _ => return Ok(Vec::new()),
    };
    let (Some(one), Some(other)) = (first.key(), second.key()) else {
        return Ok(Vec::new());
    };
    let mark = format!("UPDATE matches SET counted = 1 WHERE number = ? AND {MAY_COUNT}");
    if one == other || db.prepare_cached(&mark)?.execute([number])? == 0 {
        return Ok(Vec::new());
    }
    let before = [exact(db, &one, game)?, exact(db, &other, game)?];
    let config = Glicko2Config {
        tau: 0.5,
        ..Glicko2Config::new()
    };
    let after: [Glicko2Rating; 2] = glicko2(&before[0], &before[1], &outcome, &config).into();
    let mut remarks = Vec::new();
    for (seat, key) in [one, other].iter().enumerate() {
        let Glicko2Rating {
            rating,
            deviation,
            volatility,
        } = after[seat];
        db.prepare_cached("REPLACE INTO skills VALUES (?, ?, ?, ?, ?)")?
            .execute(params![key, game, rating, deviation, volatility])?;
        if seats[seat].person.is_some() {
            let [old, new] = [before[seat], after[seat]].map(Skill::of);
            let whose = match seats[1 - seat].person {
                Some(_) => format!("{}'s", seats[seat].name()),
                None => "Your".to_owned(),
            };
            let change = (new.rating.round() - old.rating.round()) as i64;
            let remark = if new.is_provisional() {
                ", still provisional"
            } else {
                ""
            };
            let notice = Notice::new(
                "skill",
                format!(
                    "{whose} skill: {} ({change:+}){remark}.",
                    new.rating.round()
                ),
            );
            remarks.push(
                notice
                    .with("seat", seat)
                    .with("change", change)
                    .with("skill", json!(new)),
            );
        }
    }
    Ok(remarks)
}

/// Counts a match against the computer that is being dropped as a loss.
pub fn forfeit(db: &Connection, number: i64) -> Result<()> {
    let query =
        format!("SELECT game FROM matches m WHERE number = ? AND {MAY_COUNT} AND {IS_AT_STAKE}");
    let Some(game) = db
        .prepare_cached(&query)?
        .query_row([number], |row| row.get::<_, String>(0))
        .optional()?
    else {
        return Ok(());
    };
    let mut seats = seats::of(db, number)?;
    for seated in &mut seats {
        seated.verdict = seated.player.is_bot().then_some(Verdict::Won);
    }
    count(db, number, &game, &seats).map(drop)
}

/// The matches that have been left for a week and have yet to count, oldest first: one player's, or all.
pub fn overdue(db: &Connection, owner: Option<&str>) -> Result<Vec<i64>> {
    let whose = if owner.is_some() { "=" } else { "IS NOT" };
    db.prepare_cached(&format!(
        "SELECT number FROM matches m INDEXED BY unfinished
         WHERE owner {whose} ? AND updated < ? AND {MAY_COUNT} AND {IS_AT_STAKE} ORDER BY updated"
    ))?
    .query_map(params![owner, now() - 7 * DAY], |row| row.get(0))?
    .collect()
}

pub fn forfeit_overdue(db: &Connection, owner: Option<&str>) -> Result<()> {
    overdue(db, owner)?
        .into_iter()
        .try_for_each(|number| forfeit(db, number))
}

/// Counts what the people of a match have left overdue, since that came first.
pub fn catch_up(db: &Connection, number: i64) -> Result<()> {
    let mut people = seats::of(db, number)?
        .into_iter()
        .filter_map(|seated| seated.person);
    people.try_for_each(|person| forfeit_overdue(db, Some(&person)))
}

/// By player, and then by game. With a `player`, only theirs.
pub fn all(
    db: &Connection,
    player: Option<&str>,
) -> Result<HashMap<String, BTreeMap<String, Skill>>> {
    let mut skills: HashMap<String, BTreeMap<String, Skill>> = HashMap::new();
    let whose = if player.is_some() { "=" } else { "IS NOT" };
    let mut query = db.prepare_cached(&format!("SELECT * FROM skills WHERE player {whose} ?"))?;
    let mut rows = query.query([player])?;
    while let Some(row) = rows.next()? {
        let games = skills.entry(row.get("player")?).or_default();
        games.insert(row.get("game")?, Skill::of(read(row)?));
    }
    Ok(skills)
}

pub fn of_bot(db: &Connection, bot: &str, game: &str) -> Result<Skill> {
    exact(db, &seats::bot_key(bot), game).map(Skill::of)
}

/// Someone new has 1500, 350 and 0.06.
fn exact(db: &Connection, key: &str, game: &str) -> Result<Glicko2Rating> {
    let mut query = db.prepare_cached("SELECT * FROM skills WHERE player = ? AND game = ?")?;
    Ok(query
        .query_row([key, game], read)
        .optional()?
        .unwrap_or_default())
}

fn read(row: &Row) -> Result<Glicko2Rating> {
    Ok(Glicko2Rating {
        rating: row.get(2)?,
        deviation: row.get(3)?,
        volatility: row.get(4)?,
    })
}
