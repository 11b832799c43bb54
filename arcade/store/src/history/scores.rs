//! The `scores` table: each player's best run, for each of a game's rule sets.

use arcade_game::engine::Cabinet;
use arcade_game::engine::referee::FinalScore;
use rusqlite::{Connection, Result, params};
use serde::{Deserialize, Serialize};

use super::remark::Remark;
use crate::db::values::integer;

/// The best runs under one set of rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ScoreTable {
    /// What the rule set is called.
    pub rules: String,
    /// What follows each score.
    pub unit: String,
    /// From the best.
    pub rows: Vec<HighScore>,
}

/// A player's best run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HighScore {
    /// From 1. Equal scores share one.
    pub place: u32,
    /// The player.
    pub name: String,
    /// What they have scored.
    pub score: u64,
    /// The run's id, unless its replay has been deleted.
    pub id: Option<String>,
}

/// Enters a rated run, where it is its player's best, and says how it stands.
pub fn enter(
    db: &Connection,
    game: &str,
    number: i64,
    player: &str,
    score: FinalScore,
) -> Result<Option<Remark>> {
    let Some(rule_set) = score.rule_set else {
        return Ok(None);
    };
    let changed = db
        .prepare_cached(
            "INSERT INTO scores VALUES (?1, ?2, ?3, ?4, ?5)
             ON CONFLICT DO UPDATE SET demerit = ?4, match = ?5 WHERE ?4 < demerit",
        )?
        .execute(params![game, rule_set, player, score.demerit, number])?;
    db.prepare_cached(
        "SELECT abs(demerit), 1 + (SELECT count(*) FROM scores WHERE game = ?1 AND rule_set = ?2 AND demerit < own.demerit)
         FROM scores own WHERE game = ?1 AND rule_set = ?2 AND player = ?3",
    )?
    .query_row([game, rule_set, player], |row| {
        Ok(Some(Remark::HighScore {
            score,
            is_best: changed > 0,
            best: row.get::<_, i64>(0)?.unsigned_abs(),
            place: row.get(1)?,
        }))
    })
}

/// The tables that have any rows, with up to the `most` best of each.
pub fn tables(db: &Connection, cabinet: &Cabinet, most: usize) -> Result<Vec<ScoreTable>> {
    let info = cabinet.info();
    let mut query = db.prepare_cached(
        "SELECT rank() OVER (ORDER BY demerit), name, score, iif(setup ISNULL, NULL, id)
         FROM scores s JOIN matches ON number = s.match JOIN seats ON seats.match = s.match
         WHERE s.game = ? AND rule_set = ? ORDER BY demerit, s.match LIMIT ?",
    )?;
    let (mut tables, mut listed) = (Vec::new(), Vec::new());
    for (rules, flags) in cabinet.rule_sets() {
        let rows = query.query_map(params![info.id, flags, integer(most)], |row| {
            let score = row.get::<_, i64>(2)?.unsigned_abs();
            Ok(HighScore {
                place: row.get(0)?,
                name: row.get(1)?,
                score,
                id: row.get(3)?,
            })
        })?;
        let rows: Vec<HighScore> = rows.collect::<Result<_>>()?;
        if !rows.is_empty() && !listed.contains(&flags) {
            let place = if flags == info.preferred {
                0
            } else {
                tables.len()
            };
            tables.insert(
                place,
                ScoreTable {
                    rules: rules.to_owned(),
                    unit: info.unit.to_owned(),
                    rows,
                },
            );
            listed.push(flags);
        }
    }
    Ok(tables)
}
