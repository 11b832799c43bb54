//! Who plays, before the people have given their names.

use anyhow::Result;
use arcade_game::engine::Cabinet;
use arcade_game::{Player, Table, Venue};
use arcade_store::{Name, read_text};

use crate::output::usage;

/// The value of `--vs` for a second person at the keyboard.
pub const HUMAN: &str = "human";
/// Plays a game that pays no points, when no name is given.
pub const GUEST: &str = "Guest";

/// A name from the command line.
pub fn parse_name(given: &str) -> Result<Name> {
    given.parse().map_err(usage)
}

/// The players of a match against `versus`, with stand-in names for the people.
pub fn stand_ins(cabinet: &Cabinet, versus: Option<&str>) -> Result<Vec<Player>> {
    let opponent = match versus {
        Some(HUMAN) => Some(Player::person(GUEST)),
        bot => cabinet.computer(bot)?.or(Some(Player::person(GUEST))),
    };
    Ok([Player::person(GUEST)]
        .into_iter()
        .chain(opponent)
        .take(cabinet.info().seats)
        .collect())
}

/// A question that the game would ask first is no fault.
pub fn check_options(
    cabinet: &Cabinet,
    flags: &[String],
    players: Vec<Player>,
) -> Result<(), arcade_game::Refusal> {
    match cabinet.check(
        flags,
        &Table::new(players, Venue::Local).reading_with(read_text),
    ) {
        Err(refusal) if refusal.question().is_none() => Err(refusal),
        _ => Ok(()),
    }
}
