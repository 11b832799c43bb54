//! Who plays whom in a tournament, and the standings. It is rebuilt from the results after a restart.

use std::cmp::Reverse;
use std::collections::HashMap;

use arcade_game::{Rng, Seat, Verdict};
use arcade_store::Tally;

use crate::wire::Format;

/// A tied knockout match is replayed this often, and then drawn by lot.
const REPLAYS: u32 = 3;

/// Entrants are numbers from 0.
pub struct Bracket {
    format: Format,
    seed: u64,
    /// The entrants in the order of the draw.
    draw: Vec<usize>,
    /// The rounds so far. A round-robin keeps only its present one.
    pub rounds: Vec<Vec<Pairing>>,
    pub round: usize,
    pub rows: Vec<Row>,
    /// How many more matches the first has won against the second than lost.
    leads: HashMap<(usize, usize), i32>,
}

#[derive(Clone, Copy)]
pub struct Pairing {
    /// The second is `None` for a bye.
    pub entrants: (usize, Option<usize>),
    pub ties: u32,
    pub is_settled: bool,
    /// Who won, or goes on.
    pub winner: Option<usize>,
}

#[derive(Clone, Copy, Default)]
pub struct Row {
    pub points: u64,
    pub tally: Tally,
}

impl Pairing {
    fn new(first: usize, second: Option<usize>) -> Self {
        let is_bye = second.is_none();
        Self {
            entrants: (first, second),
            ties: 0,
            is_settled: is_bye,
            winner: is_bye.then_some(first),
        }
    }

    pub fn is_by_lot(&self) -> bool {
        self.ties > REPLAYS
    }

    /// The entrants by seat, if a match is due. They change seats for a replay.
    pub fn due(&self) -> Option<[usize; 2]> {
        let ((first, Some(second)), false) = (self.entrants, self.is_settled) else {
            return None;
        };
        Some(if self.ties.is_multiple_of(2) {
            [first, second]
        } else {
            [second, first]
        })
    }
}

impl Bracket {
    /// Takes two or more entrants.
    pub fn new(format: Format, entrants: usize, seed: u64) -> Self {
        let mut draw: Vec<usize> = (0..entrants).collect();
        Rng::new(seed).shuffle(&mut draw);
        let rows = vec![Row::default(); entrants];
        let mut bracket = Self {
            format,
            seed,
            draw,
            rounds: Vec::new(),
            round: 0,
            rows,
            leads: HashMap::new(),
        };
        bracket.open_round();
        bracket
    }

    pub fn round_count(&self) -> usize {
        match self.format {
            Format::RoundRobin => self.draw.len().next_multiple_of(2) - 1,
            Format::Knockout => self.draw.len().next_power_of_two().ilog2() as usize,
        }
    }

    pub fn pairings(&self) -> &[Pairing] {
        self.rounds.last().map_or(&[], Vec::as_slice)
    }

    pub fn is_finished(&self) -> bool {
        self.round == self.round_count() && self.pairings().iter().all(|pairing| pairing.is_settled)
    }

    /// Opens the next round, if this one is settled and isn't the last.
    pub fn advance(&mut self) -> bool {
        let is_due =
            !self.is_finished() && self.pairings().iter().all(|pairing| pairing.is_settled);
        if is_due {
            self.open_round();
        }
        is_due
    }

    pub fn champion(&self) -> Option<usize> {
        match self.format {
            _ if !self.is_finished() => None,
            Format::RoundRobin => self.ranking().first().copied(),
            Format::Knockout => self.pairings().first()?.winner,
        }
    }

    /// Counts a match that is due. Without `verdicts` it was void, and counts for nobody.
    pub fn record(
        &mut self,
        entrants: [usize; 2],
        verdicts: Option<[Verdict; 2]>,
        points: [u64; 2],
    ) {
        let due = self.rounds.last_mut().and_then(|round| {
            round
                .iter_mut()
                .find(|pairing| pairing.due() == Some(entrants))
        });
        let Some(pairing) = due else { return };
        for (seat, verdict) in Seat::BOTH.into_iter().zip(verdicts.into_iter().flatten()) {
            let row = &mut self.rows[entrants[seat]];
            row.points = row.points.saturating_add(points[seat]);
            row.tally.count(verdict);
            if verdict == Verdict::Won {
                pairing.winner = Some(entrants[seat]);
                *self
                    .leads
                    .entry((entrants[seat], entrants[seat.other()]))
                    .or_default() += 1;
                *self
                    .leads
                    .entry((entrants[seat.other()], entrants[seat]))
                    .or_default() -= 1;
            }
        }
        if pairing.winner.is_none() && self.format == Format::Knockout {
            pairing.ties += 1;
            let mut lot = Rng::keyed([self.seed, 1, entrants[0] as u64, entrants[1] as u64]);
            pairing.winner = (pairing.ties > REPLAYS).then(|| entrants[lot.below(2)]);
        }
        pairing.is_settled = pairing.winner.is_some() || self.format == Format::RoundRobin;
    }

    /// Best first: by points, then wins, then the matches between those who are level.
    pub fn ranking(&self) -> Vec<usize> {
        let score =
            |entrant: usize| Reverse((self.rows[entrant].points, self.rows[entrant].tally.wins));
        let mut ranking: Vec<usize> = (0..self.rows.len()).collect();
        ranking.sort_by_key(|&entrant| score(entrant));
        for level in ranking.chunk_by_mut(|&a, &b| score(a) == score(b)) {
            let rivals = level.to_vec();
            let lead = |entrant: usize| {
                rivals
                    .iter()
                    .filter_map(|&rival| self.leads.get(&(entrant, rival)))
                    .sum::<i32>()
            };
            level.sort_by_cached_key(|&entrant| Reverse(lead(entrant)));
        }
        ranking
    }

    fn open_round(&mut self) {
        let round = match self.format {
            Format::RoundRobin => self.circle_round(),
            Format::Knockout if self.round == 0 => self.first_knockout_round(),
            Format::Knockout => {
                let winners: Vec<usize> = self
                    .pairings()
                    .iter()
                    .filter_map(|pairing| pairing.winner)
                    .collect();
                winners
                    .chunks(2)
                    .map(|pair| Pairing::new(pair[0], pair.get(1).copied()))
                    .collect()
            }
        };
        if self.format == Format::RoundRobin {
            self.rounds.clear();
        }
        self.rounds.push(round);
        self.round += 1;
    }

    /// The circle method. With an odd field the fixed place is empty, so each entrant has one bye.
    fn circle_round(&self) -> Vec<Pairing> {
        let (ring, turn) = (self.round_count(), self.round);
        let at = |place: usize| self.draw[place % ring];
        let fixed = match self.draw.get(ring) {
            Some(&fixed) if turn.is_multiple_of(2) => Pairing::new(fixed, Some(at(turn))),
            fixed => Pairing::new(at(turn), fixed.copied()),
        };
        let others =
            (1..=ring / 2).map(|step| Pairing::new(at(turn + step), Some(at(turn + ring - step))));
        others.chain([fixed]).collect()
    }

    /// Every bye falls in the first round, spread evenly over the bracket.
    fn first_knockout_round(&self) -> Vec<Pairing> {
        let places = self.draw.len().next_power_of_two() / 2;
        let byes = 2 * places - self.draw.len();
        let mut draw = self.draw.iter().copied();
        let pairing = |place: usize| {
            let is_bye = place * byes / places < (place + 1) * byes / places;
            Some(Pairing::new(
                draw.next()?,
                if is_bye { None } else { draw.next() },
            ))
        };
        (0..places).filter_map(pairing).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_size_pairs_as_its_format_says() {
        for entrants in (2..=20).chain([255, 256]) {
            for format in [Format::RoundRobin, Format::Knockout] {
                let (mut bracket, mut byes) =
                    (Bracket::new(format, entrants, 1), vec![0; entrants]);
                loop {
                    for pairing in bracket.pairings().to_vec() {
                        match pairing.due() {
                            Some(due) => {
                                bracket.record(due, Some([Verdict::Won, Verdict::Lost]), [1, 0]);
                            }
                            None => byes[pairing.entrants.0] += 1,
                        }
                    }
                    if !bracket.advance() {
                        break;
                    }
                }
                let pairs = if format == Format::Knockout {
                    entrants - 1
                } else {
                    entrants * (entrants - 1) / 2
                };
                let points: u64 = bracket.rows.iter().map(|row| row.points).sum();
                assert_eq!((bracket.leads.len() / 2, points as usize), (pairs, pairs));
                assert!(bracket.champion().is_some() && byes.iter().all(|&count| count <= 1));
            }
        }
    }

    #[test]
    fn the_match_between_two_who_are_level_ranks_them() {
        let mut bracket = Bracket::new(Format::RoundRobin, 4, 1);
        let winners = [(1, 0), (0, 2), (0, 3), (1, 2), (3, 1), (2, 3)];
        for _ in 0..3 {
            for due in bracket
                .pairings()
                .iter()
                .filter_map(Pairing::due)
                .collect::<Vec<_>>()
            {
                let verdict = |a, b| {
                    if winners.contains(&(a, b)) {
                        Verdict::Won
                    } else {
                        Verdict::Lost
                    }
                };
                bracket.record(
                    due,
                    Some([verdict(due[0], due[1]), verdict(due[1], due[0])]),
                    [0; 2],
                );
            }
            bracket.advance();
        }
        assert_eq!(bracket.ranking(), [1, 0, 2, 3]);
    }
}
