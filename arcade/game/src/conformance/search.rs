//! Whether a game's [`Search`] agrees with its rules.

use serde_json::{Value, to_value};

use super::basics::{Checked, difference, try_line, whole_picture};
use crate::search::advance;
use crate::{Outcome, Rng, Search, Status, Viewer};

const MOST_MOVES_TRIED: usize = 100;

pub(crate) fn audit_search<G: Search>(game: &G, viewer: &Viewer, rng: &mut Rng) -> Checked {
    let (seat, view) = (viewer.near(), game.view(viewer));
    let imagined = G::imagine(&view, viewer, rng);
    let [real, seen] = [view, imagined.view(viewer)].map(|view| to_value(view).unwrap_or_default());
    if let Some(place) = difference(&real, &seen) {
        return Err(format!(
            "What `imagine` gives has the view that it came from, but they differ: {place}."
        ));
    } else if !imagined.status().awaits(seat) {
        return Err("What `imagine` gives awaits the viewer, but this doesn't.".to_owned());
    }

    let listed = |game: &G| {
        let mut moves = Vec::new();
        game.moves(seat, &mut moves);
        moves
    };
    let (moves, imagined_moves) = (listed(game), listed(&imagined));
    if moves.is_empty() {
        return Err("An awaited seat has a move, but `moves` lists none.".to_owned());
    } else if let Some(extra) = imagined_moves.iter().find(|chosen| !moves.contains(chosen)) {
        let line = G::line(extra);
        return Err(format!(
            "`imagine` leaves a seat its own moves, but it adds {line:?}."
        ));
    }

    let mut candidates = Vec::new();
    game.candidates(seat, &mut candidates);
    if candidates.is_empty() || !candidates.iter().all(|chosen| moves.contains(chosen)) {
        return Err("`candidates` lists some of the legal moves, but here it doesn't.".to_owned());
    }

    let (seed, mut played) = (rng.seed(), Vec::<Value>::new());
    for chosen in moves.iter().take(MOST_MOVES_TRIED) {
        let line = G::line(chosen);
        let (events, applied) = try_line(game, seat, &line, seed).map_err(|refusal| {
            format!("`moves` lists legal moves, but {line:?} is refused: {refusal}")
        })?;
        played.push(to_value(events).unwrap_or_default());
        let mut made = game.clone();
        let is_certain = advance(&mut made, seat, chosen, rng);
        let [applied, made] = [applied, made].map(|game| whole_picture(&game, viewer.players));
        if is_certain && let Some(place) = difference(&applied, &made) {
            return Err(format!(
                "`make` does what `apply` does, but after {line:?} they differ: {place}."
            ));
        }
    }
    if let Some(said) = game.can_win_at_once() {
        let wins = |chosen: &G::Move| {
            let mut next = game.clone();
            let is_certain = advance(&mut next, seat, chosen, rng);
            is_certain && next.status() == Status::Over(Outcome::Won(seat))
        };
        if said != moves.iter().any(wins) {
            return Err(format!(
                "`can_win_at_once` says {said}, but the moves say otherwise."
            ));
        }
    }
    let is_unlisted = |line: &&String| {
        let tried = try_line(game, seat, line, seed);
        tried.is_ok_and(|(events, _)| !played.contains(&to_value(events).unwrap_or_default()))
    };
    let offered = G::draw(&game.view(viewer), viewer).lines();
    match offered.iter().find(is_unlisted) {
        Some(line) if moves.len() <= MOST_MOVES_TRIED => Err(format!(
            "`moves` lists every legal move, but it lacks {line:?}, which the screen offers."
        )),
        _ => Ok(()),
    }
}
