//! The order of the standings.

use std::cmp::Reverse;

use crate::bracket::Bracket;
use crate::request::Format;

/// The entrants, best first, in groups that share a place.
pub fn places(bracket: &Bracket, by_points: bool) -> Vec<Vec<usize>> {
    let everyone: Vec<usize> = (0..bracket.totals.len()).collect();
    let score = |entrant: usize| {
        let total = &bracket.totals[entrant];
        if by_points {
            (total.points, total.tally.wins)
        } else {
            (total.halves(), 0)
        }
    };
    if bracket.format != Format::Knockout {
        let records = Records::of(bracket);
        return parted(&everyone, score)
            .iter()
            .flat_map(|level| records.part(level))
            .collect();
    }
    let mut reach = vec![0; everyone.len()];
    for (round, pairings) in (1..).zip(&bracket.rounds) {
        for pairing in pairings {
            for entrant in pairing.entrants.into_iter().flatten() {
                reach[entrant] = 2 * round + i32::from(pairing.letter(entrant) != 'L');
            }
        }
    }
    let in_order = parted(&everyone, score).concat();
    parted(&in_order, |entrant| reach[entrant])
}

/// Groups of equal keys, the greatest first.
fn parted<K: Ord>(entrants: &[usize], key: impl Fn(usize) -> K) -> Vec<Vec<usize>> {
    let mut keyed: Vec<_> = entrants
        .iter()
        .map(|&entrant| (Reverse(key(entrant)), entrant))
        .collect();
    keyed.sort_by(|a, b| a.0.cmp(&b.0));
    let groups = keyed.chunk_by(|a, b| a.0 == b.0);
    groups
        .map(|group| group.iter().map(|(_, entrant)| *entrant).collect())
        .collect()
}

struct Records {
    /// For each entrant against each other: 1 for a win, and -1 for a loss.
    leads: Vec<Vec<i8>>,
    /// In Swiss, the sum of each entrant's opponents' scores.
    opposition: Vec<u64>,
}

impl Records {
    fn of(bracket: &Bracket) -> Self {
        let size = bracket.totals.len();
        let (mut leads, mut opposition) = (vec![vec![0; size]; size], vec![0; size]);
        for pairing in bracket
            .rounds
            .iter()
            .flatten()
            .filter(|pairing| pairing.due().is_none())
        {
            let Some([first, second]) = pairing.pair() else {
                continue;
            };
            for (own, other) in [(first, second), (second, first)] {
                leads[own][other] = pairing
                    .winner
                    .map_or(0, |winner| if winner == own { 1 } else { -1 });
                if bracket.format == Format::Swiss {
                    opposition[own] += bracket.totals[other].halves();
                }
            }
        }
        Self { leads, opposition }
    }

    /// Parts those who are level by the matches between them, and else by their opposition. Any who
    /// are still level then are tried again among themselves.
    fn part(&self, level: &[usize]) -> Vec<Vec<usize>> {
        let lead = |entrant: usize| {
            level
                .iter()
                .map(|&rival| i32::from(self.leads[entrant][rival]))
                .sum::<i32>()
        };
        let mut groups = parted(level, lead);
        if groups.len() == 1 {
            groups = parted(level, |entrant| self.opposition[entrant]);
        }
        if groups.len() == 1 {
            return groups;
        }
        groups.iter().flat_map(|group| self.part(group)).collect()
    }
}
