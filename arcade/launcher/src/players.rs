//! Who plays, before the people have given their names.

use anyhow::Result;
use arcade_game::engine::Cabinet;
use arcade_game::{Player, Table, Venue};
use arcade_store::read_text;

use crate::cli::HUMAN;

/// Plays a game that pays no points, when no name is given.
pub const GUEST: &str = "Guest";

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
