//! The tables of finished matches, skill and the daily challenges.

use arcade_game::screen::{List, Tone};
use arcade_game::text::{counted, listed, printable};
use arcade_game::{Info, Verdict};
use arcade_server::wire::Posting;
use arcade_store::{Attempt, Daily, Finished, Name, Profile, Rival, ScoreTable, Standing};

use crate::tables::reports::{tally, text};

pub const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const CHART_WIDTH: usize = 30;

pub fn matches(rows: &[Finished]) -> List {
    let mut list = List::new(["ID", "GAME", "PLAYERS", "RESULT", "ENDED"]);
    for row in rows {
        let names: Vec<String> = row
            .bots
            .iter()
            .zip(&row.players)
            // A single bot goes by its level, and several by their names.
            .map(|(bot, name)| {
                bot.as_ref()
                    .filter(|_| row.players.len() == 2)
                    .unwrap_or(name)
                    .clone()
            })
            .collect();
        let winners = names
            .iter()
            .zip(&row.verdicts)
            .filter(|(_, verdict)| **verdict == Verdict::Won);
        let winners = listed(winners.map(|(name, _)| name), "and");
        let result = match &row.verdicts[..] {
            [] => format!("scored {}", row.score.unwrap_or(0)),
            [Verdict::Won] => "won".to_owned(),
            [Verdict::Tied, ..] => "tie".to_owned(),
            _ if winners.is_empty() => "lost".to_owned(),
            _ => format!("{winners} won"),
        };
        let players = if names.len() > 2 {
            let mut ranked: Vec<_> = row.places.iter().zip(&names).collect();
            ranked.sort_by_key(|&(place, _)| place);
            ranked
                .iter()
                .map(|(place, name)| format!("{place}. {name}"))
                .collect::<Vec<_>>()
                .join(" ")
        } else {
            names.join(" vs ")
        };
        let id = if row.has_replay { short(&row.id) } else { "-" };
        let result = result + if row.practice { ", practice" } else { "" };
        let cells = [
            id,
            &row.game,
            &players,
            &result,
            row.age.as_deref().unwrap_or("-"),
        ];
        list.push(cells.map(|cell| printable(cell).replace('\n', " ")));
    }
    list
}

/// The start of a random id is enough to tell it from the rest.
pub fn short(id: &str) -> &str {
    let is_random = id.bytes().all(|byte| byte.is_ascii_hexdigit());
    id.get(..8).filter(|_| is_random).unwrap_or(id)
}

/// A player's page without their matches. A screen reader gets no chart.
pub fn profile(profile: &Profile, has_charts: bool) -> String {
    let mut games = List::new(["GAME", "RECORD", "SKILL", "OVER TIME"]);
    for record in &profile.games {
        let skill = record
            .skill
            .map_or("-".to_owned(), |skill| skill.to_string());
        let chart = match (record.chart.first(), has_charts) {
            (Some(first), false) => format!("from {first}"),
            _ => chart(&record.chart),
        };
        games.push([
            printable(&record.game),
            tally(Some(&record.tally), Tone::Plain).text,
            skill,
            chart,
        ]);
    }
    let mut rivals = List::new(["AGAINST", "GAME", "RECORD"]);
    for rival in &profile.rivals {
        let name = if rival.is_bot {
            format!("{} (bot)", rival.name)
        } else {
            rival.name.clone()
        };
        rivals.push([
            printable(&name),
            printable(&rival.game),
            record_against(rival),
        ]);
    }
    let heading = format!("{} has {}.", profile.name, counted(profile.rating, "point"));
    let tables = [games, rivals]
        .into_iter()
        .filter(|list| !list.rows.is_empty());
    [heading]
        .into_iter()
        .chain(tables.map(text))
        .collect::<Vec<_>>()
        .join("\n\n")
}

/// The finished tournaments that a player has entered.
pub fn tournaments(entered: &[Posting]) -> String {
    let mut list = List::new(["TOURNAMENT", "GAME", "RESULT"]);
    for posting in entered {
        list.push([&posting.title, &posting.game, &posting.remark].map(|cell| printable(cell)));
    }
    text(list)
}

fn chart(points: &[i32]) -> String {
    let points = &points[points.len().saturating_sub(CHART_WIDTH)..];
    let (Some(low), Some(high)) = (points.iter().min(), points.iter().max()) else {
        return String::new();
    };
    let bar =
        |point: &i32| BARS[point.abs_diff(*low) as usize * 7 / high.abs_diff(*low).max(1) as usize];
    points.iter().map(bar).collect()
}

pub fn record_against(rival: &Rival) -> String {
    let beaten = if rival.beaten { ", beaten unaided" } else { "" };
    tally(Some(&rival.tally), Tone::Plain).text + beaten
}

/// The players of one game by their skill.
pub fn ranking(game: &Info, rows: &[Standing], player: Option<&Name>) -> String {
    if rows.is_empty() {
        return format!(
            "Nobody has finished a rated match of {} against another person yet.",
            game.title
        );
    }
    let mut list = List::new(["#", "PLAYER", "SKILL", "RECORD"]);
    for row in rows {
        let mark = if player == Some(&row.name) {
            " (you)"
        } else {
            ""
        };
        list.push([
            row.rank.to_string(),
            format!("{}{mark}", row.name),
            row.skill
                .get(game.id)
                .map_or(String::new(), ToString::to_string),
            tally(row.games.get(game.id), Tone::Plain).text,
        ]);
    }
    format!(
        "{}\n\nA skill with a ? is provisional, and ranks below the others.",
        text(list)
    )
}

pub fn next_daily(daily: &Daily) -> String {
    format!("The next challenge comes in {}.", daily.next_in)
}

/// What a player can do about a challenge.
pub fn attempt(daily: &Daily) -> String {
    let state = match daily.attempt {
        Attempt::Open => "The same match for everyone.".to_owned(),
        Attempt::Begun => "Continue your attempt.".to_owned(),
        _ if daily.summary.is_some() => "You have played it.".to_owned(),
        _ => "Your attempt no longer counts.".to_owned(),
    };
    match daily.streak {
        0 => state,
        days => format!("{state} Streak: {}.", counted(days, "day")),
    }
}

pub fn table_of_the_day(daily: &Daily) -> String {
    let has_tries = daily.table.iter().any(|row| row.hits + row.misses > 0);
    let columns = if has_tries { 5 } else { 3 };
    let mut list = List::new(
        ["#", "PLAYER", "RESULT", "HITS", "MISSES"]
            .into_iter()
            .take(columns),
    );
    for row in &daily.table {
        let result = match (row.score, row.verdict) {
            (Some(score), _) => score.to_string(),
            (_, Some(Verdict::Won)) => "won".to_owned(),
            (_, Some(Verdict::Tied)) => "tie".to_owned(),
            _ => "lost".to_owned(),
        };
        let cells = [
            row.place.to_string(),
            printable(&row.name),
            result,
            row.hits.to_string(),
            row.misses.to_string(),
        ];
        list.push(cells.into_iter().take(columns));
    }
    if list.rows.is_empty() {
        "Nobody has finished it yet.".to_owned()
    } else {
        text(list)
    }
}

pub const NO_SCORES: &str = "There is no high score yet. Practice doesn't count.";

pub fn high_scores(tables: &[ScoreTable]) -> String {
    let written = |table: &ScoreTable| {
        let mut list = List::new(["#", "PLAYER", "SCORE", "ID"]);
        for row in &table.rows {
            let id = row.id.as_deref().map_or("-", short).to_owned();
            list.push([
                row.place.to_string(),
                printable(&row.name),
                format!("{}{}", row.score, table.unit),
                id,
            ]);
        }
        format!("{}\n{}\n\n", table.rules, text(list))
    };
    match tables {
        [] => NO_SCORES.to_owned(),
        _ => {
            tables.iter().map(written).collect::<String>() + "`arcade replay ID` plays a run back."
        }
    }
}
