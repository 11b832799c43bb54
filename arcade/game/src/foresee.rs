//! Trying a line on a copy of a position.

use crate::{Game, Refusal, Rng, Seat, Status};

/// Stops a game whose `chance` never returns `None`.
const MOST_CHANCE_EVENTS: usize = 10_000;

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
        let decided = events.len();
        let drawn = follow_chance(&mut trial, chance, |event| events.push(event))?;
        events.truncate(decided + drawn);
    }
    Ok((events, trial))
}

/// Applies what happens by itself, and hands each event to `note`. Returns how many of those count.
///
/// A position before a deal may look like the end. So an end is real only if chance leaves it
/// standing, and then whatever was drawn after it is undone.
#[inline]
pub(crate) fn follow_chance<G: Game>(
    game: &mut G,
    rng: &mut Rng,
    mut note: impl FnMut(G::Event),
) -> Result<usize, Refusal> {
    let mut end = None;
    let mut count = 0;
    let followed = loop {
        let Some(event) = game.chance(rng) else {
            break Ok(count);
        };
        if count == MOST_CHANCE_EVENTS {
            break Err("This game's `chance` never returns `None`.".into());
        }
        end = match game.status() {
            Status::Over(_) => end.or_else(|| Some((game.clone(), count))),
            _ => None,
        };
        if let Err(refusal) = game.apply(&event) {
            break Err(refusal);
        }
        note(event);
        count += 1;
    };
    match end {
        Some((ended, count)) if ended.status() == game.status() => {
            *game = ended;
            Ok(count)
        }
        _ => followed,
    }
}
