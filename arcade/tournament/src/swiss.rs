//! Pairing a round of a Swiss tournament, as the cheapest perfect matching.

use std::collections::HashSet;

use mwmatching::Matching;

use crate::bracket::Bracket;
use crate::stored::Pair;
use crate::totals::totals;

/// For each squared half point between two opponents. It outweighs all the seats of a round.
const UNEQUAL: i32 = 4096;
/// More than any pairing costs, since the matching wants weights that are positive.
const CEILING: i32 = 1 << 25;

/// `None` where no round is left in which nobody meets twice or has a second bye.
pub fn pair(bracket: &Bracket, is_in: impl Fn(usize) -> bool) -> Option<Vec<Pair>> {
    let players: Vec<usize> = bracket
        .draw
        .iter()
        .copied()
        .filter(|&entrant| is_in(entrant))
        .collect();
    if players.len() < 2 {
        return None;
    }
    let (met, seats) = history(bracket);
    let totals = totals(bracket, false);
    let halves = |entrant: usize| totals[entrant].halves() as i32;
    let lowest = players.iter().map(|&entrant| halves(entrant)).min()?;
    // With an odd number, one more place stands for the bye.
    let places = players.len().next_multiple_of(2);
    let mut edges = Vec::new();
    for (place, &first) in players.iter().enumerate() {
        for other in place + 1..places {
            let second = players.get(other).copied();
            let cost = match second {
                _ if met.contains(&(first, second)) => continue,
                Some(second) => {
                    let clash = (seats[first].signum() * seats[second].signum()).max(0)
                        * seats[first].abs().min(seats[second].abs());
                    UNEQUAL * (halves(first) - halves(second)).pow(2) + clash.pow(2).min(30)
                }
                // As if against someone below the whole field, so that it goes to the weakest.
                None => UNEQUAL * (halves(first) - lowest + 2).pow(2),
            };
            edges.push((place, other, CEILING - cost));
        }
    }
    let mates = Matching::new(edges).max_cardinality().solve();
    let mut pairs = Vec::new();
    for (place, &first) in players.iter().enumerate() {
        let mate = mates.get(place).copied().filter(|&mate| mate < places)?;
        match players.get(mate) {
            _ if mate < place => {}
            Some(&second) if seats[second] < seats[first] => pairs.push((second, Some(first))),
            second => pairs.push((first, second.copied())),
        }
    }
    pairs.sort_by_key(|&(first, second)| {
        std::cmp::Reverse(second.map(|second| halves(first) + halves(second)))
    });
    Some(pairs)
}

/// Who has met whom or had a bye, and how far each is due the second seat: 2 for each time more that
/// they have had the first, and 1 for having had it last. It is negative the other way round.
fn history(bracket: &Bracket) -> (HashSet<Pair>, Vec<i32>) {
    let (mut met, mut seats) = (HashSet::new(), vec![(0, 0); bracket.draw.len()]);
    for pairing in bracket.rounds.iter().flatten() {
        let [first, second] = pairing.entrants;
        met.extend(first.map(|first| (first, second)));
        met.extend(second.map(|second| (second, first)));
        for (entrant, side) in pairing.pair().into_iter().flatten().zip([1, -1]) {
            seats[entrant] = (seats[entrant].0 + side, side);
        }
    }
    (
        met,
        seats
            .into_iter()
            .map(|(balance, last)| 2 * balance + last)
            .collect(),
    )
}
