//! What was told equals what is stored.

use std::collections::{BTreeMap, BTreeSet};

use arcade_game::Verdict;
use arcade_store::MatchResult;
use rusqlite::Connection;
use serde_json::json;

use super::client::Client;
use super::world::World;

pub fn audit(world: &World) {
    let db = Connection::open(world.store.folder().join("arcade.db")).unwrap();
    let ratings = world.store.points().read().unwrap();
    for client in &world.clients {
        let stored = stored_moves(&db, client);
        // Only where days pass does a place end with an answer still in it.
        let in_doubt = if world.order["clock"].as_u64() > Some(3600) {
            client.in_doubt
        } else {
            0
        };
        let mut rest = stored.iter();
        let has_all = client
            .played
            .iter()
            .all(|line| rest.any(|stored| stored == line));
        // A run keeps the events of its keys and not their lines, and a kill may lose the last second.
        let is_timed = world.order["game"] == "snake";
        assert!(
            (has_all || is_timed) && stored.len() <= client.played.len() + in_doubt,
            "{} played {:?}, and the database has {stored:?}",
            client.name,
            client.played
        );

        let mut verdicts =
            texts(&db, client, "verdict", "finished NOTNULL ORDER BY finished").into_iter();
        let is_stored = |end: &String| {
            let told = match end.as_str() {
                end if end
                    .split(" won.")
                    .next()
                    .is_some_and(|winners| winners.contains("You") && winners != end) =>
                {
                    Some("won")
                }
                "The match is a tie." | "The players have agreed on a tie." => Some("tied"),
                end if end.contains("called off") || end.contains("scored") => None,
                _ => Some("lost"),
            };
            verdicts.any(|verdict| verdict.as_deref() == told)
        };
        assert!(
            client.ends.iter().all(is_stored),
            "{} was told {:?}",
            client.name,
            client.ends
        );

        let losses = texts(&db, client, "verdict", "verdict = 'lost'");
        assert!(client.missed_losses <= losses.len());

        let sum = |query: &str| {
            db.query_row(query, [&client.name], |row| row.get::<_, i64>(0))
                .unwrap()
        };
        let earned = sum(
            "SELECT ifnull(sum(ifnull(points, paid)), 0) FROM seats JOIN matches ON match = number WHERE name = ? AND NOT practice",
        );
        let paid =
            sum("SELECT ifnull(sum(points), 0) FROM payments WHERE name = ? AND draft NOTNULL");
        let rating = ratings.score(&client.name.parse().unwrap()).unwrap_or(0);
        assert_eq!([paid, rating], [earned; 2], "the points of {}", client.name);
    }
    if let Some(format) = world.order["tournament"].as_str() {
        audit_tournament(world, format);
    }
}

/// The rows of a server that nobody uses. What friends have left waits for them.
pub fn leftovers(world: &World) -> i64 {
    let db = Connection::open(world.store.folder().join("arcade.db")).unwrap();
    let rows = "SELECT (SELECT count(*) FROM rooms WHERE NOT is_for_friends) + (SELECT count(*) FROM places) + (SELECT count(*) FROM tournaments)
        + (SELECT count(*) FROM matches WHERE holder NOT IN (SELECT id FROM rooms) AND holder NOTNULL AND finished ISNULL)";
    db.query_row(rows, [], |row| row.get(0)).unwrap()
}

fn texts(db: &Connection, client: &Client, column: &str, rest: &str) -> Vec<Option<String>> {
    let query = format!(
        "SELECT {column} FROM seats JOIN matches ON match = number WHERE name = ? AND {rest}"
    );
    let mut query = db.prepare(&query).unwrap();
    query
        .query_map([&client.name], |row| row.get(0))
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

fn stored_moves(db: &Connection, client: &Client) -> Vec<String> {
    let mut query = db
        .prepare(
            "SELECT iif(json ->> 'concession' ISNULL, ifnull(json ->> 'line', ''), '!resign') FROM moves JOIN seats USING (match)
             WHERE name = ? AND json ->> 'seat' = seat AND json ->> 'concession' IS NOT 'forfeited'
               AND NOT EXISTS (SELECT 1 FROM moves early WHERE early.match = moves.match AND early.number < moves.number
                 AND early.json ->> 'seat' = seat AND early.json ->> 'concession' NOTNULL)
             ORDER BY match, number",
        )
        .unwrap();
    query
        .query_map([&client.name], |row| row.get(0))
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

fn audit_tournament(world: &World, format: &str) {
    let link = world.clients[0].wish["id"].as_str().unwrap();
    let results = world.store.history().of_tournament(link).unwrap();
    let rows = world.clients[0].standings["rows"].as_array().unwrap();
    let mut meetings: BTreeMap<BTreeSet<&str>, Vec<bool>> = BTreeMap::new();
    for result in &results {
        let pair = result
            .players
            .iter()
            .map(|player| player.name.as_str())
            .collect();
        meetings
            .entry(pair)
            .or_default()
            .push(!result.verdicts.contains(&Verdict::Tied));
    }
    match format {
        "round-robin" => assert_eq!(meetings.len(), rows.len() * (rows.len() - 1) / 2),
        "knockout" => assert!((rows.len() / 2..rows.len()).contains(&meetings.len())),
        // Whoever comes late to a Swiss tournament misses its first rounds.
        _ => assert!(!meetings.is_empty()),
    }
    for is_decided in meetings.values() {
        let ties = is_decided
            .iter()
            .take_while(|&&is_decided| !is_decided)
            .count();
        assert_eq!(
            is_decided.len(),
            if format == "knockout" {
                4.min(ties + 1)
            } else {
                1
            }
        );
    }
    assert!(rows.is_sorted_by_key(|row| row["place"].as_u64()));
    let ratings = world.store.points().read().unwrap();
    for row in rows {
        let name = row["name"].as_str().unwrap();
        let own = |result: &MatchResult| {
            let seat = result
                .players
                .iter()
                .position(|player| player.name == name)?;
            Some((result.points[seat], result.verdicts[seat]))
        };
        let own: Vec<(u64, Verdict)> = results.iter().filter_map(own).collect();
        let count = |wanted| own.iter().filter(|(_, verdict)| *verdict == wanted).count();
        let points: u64 = own.iter().map(|(points, _)| points).sum();
        let byes = if format == "swiss" {
            row["byes"].as_u64().unwrap() as usize
        } else {
            0
        };
        let counted = [
            count(Verdict::Won) + byes,
            count(Verdict::Tied),
            count(Verdict::Lost),
        ];
        assert_eq!(
            json!([row["wins"], row["ties"], row["losses"]]),
            json!(counted)
        );
        let is_walkover =
            |result: &MatchResult| result.tournament.as_ref().unwrap()["is_walkover"] == true;
        match world.order["game"] == "xtreme" && results.iter().any(is_walkover) {
            true => assert!(row["points"].as_u64() >= Some(points)),
            false => assert_eq!(row["points"], points),
        }
        if !name.starts_with("Bot") {
            assert_eq!(ratings.score(&name.parse().unwrap()), Some(points as i64));
        }
    }
}
