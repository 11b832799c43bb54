//! What every level sees, however small its budget: a win in one, and a loss in one.

use super::moves::{Search, advance};
use crate::{Rng, Seat, Status, Verdict};

/// The moves that win at once in all the imagined `positions`. Without any, those that don't lose
/// at once in all of them. Without any of those either, every move.
pub fn worth_trying<G: Search>(positions: &[G], seat: Seat, rng: &mut Rng) -> Vec<G::Move> {
    let mut moves = Vec::new();
    if let Some(first) = positions.first() {
        first.candidates(seat, &mut moves);
    }
    let mut those = |is_wanted: &dyn Fn(&G::Move, &mut Rng) -> bool| {
        let wanted = moves.iter().filter(|chosen| is_wanted(chosen, rng));
        Some(wanted.cloned().collect::<Vec<_>>()).filter(|wanted| !wanted.is_empty())
    };
    let wins = |chosen: &G::Move, rng: &mut Rng| {
        let mut positions = positions.iter();
        positions.all(|game| verdict(&after(game, seat, chosen, rng), seat) == Some(Verdict::Won))
    };
    let survives = |chosen: &G::Move, rng: &mut Rng| {
        !positions.iter().all(|game| loses(game, seat, chosen, rng))
    };
    those(&wins).or_else(|| those(&survives)).unwrap_or(moves)
}

fn loses<G: Search>(game: &G, seat: Seat, chosen: &G::Move, rng: &mut Rng) -> bool {
    let next = after(game, seat, chosen, rng);
    let other = match (game.status(), next.status()) {
        // An opponent who moves at the same time can't answer the move.
        (Status::Turn(_), Status::Turn(other)) if other != seat => other,
        _ => return is_last(&next, seat),
    };
    let mut replies = Vec::new();
    next.candidates(other, &mut replies);
    let mut ends = replies.iter().map(|reply| after(&next, other, reply, rng));
    ends.any(|end| is_last(&end, seat) && verdict(&end, other) == Some(Verdict::Won))
}

/// Whether the match has ended, and nobody has done worse.
fn is_last<G: Search>(game: &G, seat: Seat) -> bool {
    game.status().outcome().is_some_and(|outcome| {
        let is_no_worse = |other| outcome.place(other) <= outcome.place(seat);
        outcome.verdict(seat) == Verdict::Lost && Seat::all(game.seats()).all(is_no_worse)
    })
}

fn after<G: Search>(game: &G, seat: Seat, chosen: &G::Move, rng: &mut Rng) -> G {
    let mut next = game.clone();
    advance(&mut next, seat, chosen, rng);
    next
}

fn verdict<G: Search>(game: &G, seat: Seat) -> Option<Verdict> {
    Some(game.status().outcome()?.verdict(seat))
}
