//! Trying a line on a copy of a position.

use crate::{Game, Refusal, Rng, Seat};

/// Stops a game whose `chance` never returns `None`.
pub(crate) const MOST_CHANCE_EVENTS: usize = 10_000;

/// What sets events off.
#[derive(Clone, Copy)]
pub(crate) enum Cause<'a> {
    Opening,
    Line(Seat, &'a str),
    Tick,
    Concession(Seat),
}

/// The events that `cause` would lead to, and the position after them.
pub(crate) fn foresee<G: Game>(
    game: &G,
    cause: Cause,
    rng: &mut Rng,
    chance: &mut Rng,
) -> Result<(Vec<G::Event>, G), Refusal> {
    let mut events = match cause {
        Cause::Opening => Vec::new(),
        Cause::Line(seat, line) => game.decide(seat, line, rng)?,
        Cause::Tick => game.tick(rng),
        Cause::Concession(seat) => game.concede(seat),
    };
    let mut trial = game.clone();
    events.iter().try_for_each(|event| trial.apply(event))?;
    if !matches!(cause, Cause::Concession(_)) {
        let most = events.len() + MOST_CHANCE_EVENTS;
        while let Some(event) = next_by_chance(&trial, chance) {
            if events.len() == most {
                return Err("This game's `chance` never returns `None`.".into());
            }
            trial.apply(&event)?;
            events.push(event);
        }
    }
    Ok((events, trial))
}

/// What happens by itself next. Nothing does once the match has ended.
#[inline]
pub(crate) fn next_by_chance<G: Game>(game: &G, rng: &mut Rng) -> Option<G::Event> {
    match game.status().outcome() {
        Some(_) => None,
        None => game.chance(rng),
    }
}
