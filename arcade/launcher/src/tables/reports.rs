//! The lists of games, saves and players.

use arcade_game::engine::Cabinet;
use arcade_game::screen::{List, Screen, Text, Tone};
use arcade_game::text::printable;
use arcade_server::wire::{Room, Waits};
use arcade_store::{Name, SaveInfo, Standing, Tally};
use arcade_tournament::Stored;
use serde_json::{Value, json};

/// How many rows a page of a long list has.
pub const PAGE: usize = 20;

pub fn games(cabinets: &[Cabinet]) -> String {
    let width = cabinets
        .iter()
        .map(|cabinet| cabinet.info().id.len())
        .max()
        .unwrap_or(0);
    let line = |cabinet: &Cabinet| {
        let info = cabinet.info();
        format!("{:width$}  {}: {}\n", info.id, info.title, info.description)
    };
    cabinets.iter().map(line).collect()
}

pub fn game_json(cabinet: &Cabinet) -> Value {
    let info = cabinet.info();
    json!({
        "id": info.id,
        "title": info.title,
        "description": info.description,
        "seats": info.seats,
        "fewest_seats": info.fewest_seats,
        "most_seats": info.most_seats,
        "rated": info.rated,
    })
}

/// One that can't be read has no game, and an `error`.
pub fn save_json(save: &SaveInfo) -> Value {
    let summary = save.summary.as_ref().ok();
    let players = summary.iter().flat_map(|summary| &summary.players);
    json!({
        "name": save.name,
        "game": summary.map(|summary| &summary.game),
        "players": players.map(|player| &player.name).collect::<Vec<_>>(),
        "over": summary.is_some_and(|summary| summary.over),
        "progress": summary.map(|summary| &summary.progress),
        "error": save.summary.as_ref().err().map(ToString::to_string),
    })
}

pub fn tournament_json(tournament: &Stored) -> Value {
    json!({
        "name": tournament.id,
        "game": tournament.order.game,
        "players": tournament.entrants.iter().map(|player| &player.name).collect::<Vec<_>>(),
        "over": false,
        "progress": "Tournament",
        "error": null,
    })
}

/// The saves, and then the unfinished tournaments.
pub fn saves(saves: &[SaveInfo], tournaments: &[Stored]) -> List {
    let mut list = List::new(["GAME", "PLAYERS", "PROGRESS", "SAVED", "NAME"]);
    for save in saves {
        let [game, players, progress] = match &save.summary {
            Ok(summary) => {
                let players = summary
                    .players
                    .iter()
                    .map(|it| it.bot.as_deref().unwrap_or(&it.name));
                let players = match summary.players.len() {
                    ..=2 => players.collect::<Vec<_>>().join(" vs "),
                    seats => {
                        let people = save.people().map(String::as_str);
                        format!("{}, {seats} seats", people.collect::<Vec<_>>().join(", "))
                    }
                };
                let daily = if save.is_daily { "daily " } else { "" };
                [
                    format!("{daily}{}", summary.game),
                    players,
                    summary.progress.clone(),
                ]
            }
            Err(_) => ["?".to_owned(), "?".to_owned(), "can't be read".to_owned()],
        };
        let cells = [game, players, progress, save.age(), save.name.clone()];
        list.push(cells.map(|cell| printable(&cell).replace('\n', " ")));
    }
    for Stored {
        id,
        order,
        organiser,
        entrants,
        ..
    } in tournaments
    {
        let players = format!("{organiser} and {} more", entrants.len() - 1);
        list.push([&*order.game, &players, "Tournament", "", id]);
    }
    list
}

/// What a match on a server waits for.
pub fn waiting(room: &Room) -> String {
    let state = match room.waits {
        Waits::Turn => "Your turn",
        Waits::Offer => "They have made you an offer",
        Waits::Invitation => "You are invited",
        Waits::Rematch => "A rematch is on offer",
        Waits::Guest => "Waiting for an answer",
        Waits::Result => "It has ended",
        _ => "Their turn",
    };
    match &room.time_left {
        Some(left) => format!("{state}, {left} left"),
        None => state.to_owned(),
    }
}

/// Marks the row of `player`. A game gets a column once someone has finished a match of it.
pub fn leaderboard(rows: &[Standing], player: Option<&Name>) -> List {
    let mut games: Vec<&String> = rows.iter().flat_map(|row| row.games.keys()).collect();
    games.sort();
    games.dedup();
    let headings = ["#", "PLAYER", "POINTS"].map(str::to_owned).into_iter();
    let mut list = List::new(headings.chain(games.iter().map(|game| printable(game))));
    let width = rows
        .iter()
        .map(|row| row.rating.to_string().len())
        .fold("POINTS".len(), usize::max);
    for row in rows {
        let is_own = player == Some(&row.name);
        let (tone, mark) = if is_own {
            (Tone::Mine, " (you)")
        } else {
            (Tone::Plain, "")
        };
        let cells = [
            row.rank.to_string(),
            format!("{}{mark}", row.name),
            format!("{:>width$}", row.rating),
        ];
        let tallies = games.iter().map(|&game| tally(row.games.get(game), tone));
        list.push(cells.into_iter().map(|cell| tone.on(cell)).chain(tallies));
    }
    list
}

pub fn tally(tally: Option<&Tally>, tone: Tone) -> Text {
    match tally {
        None => Tone::Faint.on("-"),
        Some(Tally {
            wins,
            losses,
            ties: 0,
        }) => tone.on(format!("{wins}W {losses}L")),
        Some(Tally { wins, losses, ties }) => tone.on(format!("{wins}W {losses}L {ties}T")),
    }
}

/// The heading, then a line for each row.
pub fn text(list: List) -> String {
    Screen::default().with(list).to_string()
}
