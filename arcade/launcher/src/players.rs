//! Who plays, before the people have given their names.

use anyhow::Result;
use arcade_game::engine::Cabinet;
use arcade_game::{Player, Refusal, Table, Venue};
use arcade_server::wire::MatchRequest;
use arcade_store::{Name, read_text};

use crate::output::usage;

/// The value of `--vs` for people in every seat, at one keyboard.
pub const HUMAN: &str = "human";
/// Plays a game that pays no points, when no name is given.
pub const GUEST: &str = "Guest";

/// A name from the command line.
pub fn parse_name(given: &str) -> Result<Name> {
    given.parse().map_err(usage)
}

/// How many people play a match at this keyboard, of whom so many are `named`.
pub fn count_people(
    cabinet: &Cabinet,
    request: &MatchRequest,
    named: usize,
) -> Result<usize, Refusal> {
    match request.vs.as_deref() {
        Some(HUMAN) => cabinet.info().table_for(request.seats, named.max(2), false),
        _ => Ok(named.max(1)),
    }
}

/// These people, and the bots that take the other seats.
pub fn seated(
    cabinet: &Cabinet,
    request: &MatchRequest,
    people: Vec<Player>,
) -> Result<Vec<Player>, Refusal> {
    let bot = request.vs.as_deref().filter(|&vs| vs != HUMAN);
    let seats = cabinet
        .info()
        .table_for(request.seats, people.len(), bot.is_some())?;
    let mut players = cabinet.fill(people, seats, bot)?;
    if request.second {
        cabinet.seat_second(&mut players)?;
    }
    Ok(players)
}

/// The players of a match, with stand-in names for the people.
pub fn stand_ins(
    cabinet: &Cabinet,
    request: &MatchRequest,
    named: usize,
) -> Result<Vec<Player>, Refusal> {
    let people = count_people(cabinet, request, named)?;
    seated(cabinet, request, vec![Player::person(GUEST); people])
}

/// A question that the game would ask first is no fault.
pub fn check_options(
    cabinet: &Cabinet,
    flags: &[String],
    players: Vec<Player>,
) -> Result<(), Refusal> {
    match cabinet.check(flags, &local_table(players)) {
        Err(refusal) if refusal.question().is_none() => Err(refusal),
        _ => Ok(()),
    }
}

/// A table at which a game may read the files that its flags name.
pub fn local_table(players: Vec<Player>) -> Table {
    Table::new(players, Venue::Local).reading_with(read_text)
}
