//! The order of the standings.

use std::cmp::Reverse;

use arcade_game::text::counted;

use crate::bracket::Bracket;
use crate::request::Format;
use crate::totals::Total;

/// The entrants who share a place.
pub struct Level {
    pub entrants: Vec<usize>,
    /// What has parted them from others with the same score, in words.
    pub tiebreak: Option<String>,
}

/// These `entrants`, best first.
pub fn places(
    bracket: &Bracket,
    totals: &[Total],
    entrants: &[usize],
    by_points: bool,
) -> Vec<Level> {
    let measure = |entrant: usize| match by_points {
        true => totals[entrant].points,
        false => totals[entrant].halves(),
    };
    let level = |(_, entrants)| Level {
        entrants,
        tiebreak: None,
    };
    let equals = parted(entrants, measure).into_iter().map(level);
    if bracket.format == Format::Knockout {
        let in_order: Vec<usize> = equals.flat_map(|level| level.entrants).collect();
        let reach = reach(bracket);
        let groups = parted(&in_order, |entrant| reach[entrant]);
        return groups
            .into_iter()
            .map(|(_, entrants)| Level {
                entrants,
                tiebreak: None,
            })
            .collect();
    }
    let records = Records::of(bracket, totals, by_points);
    equals.flat_map(|level| records.part(level)).collect()
}

/// How far each entrant has got in a knockout.
fn reach(bracket: &Bracket) -> Vec<i32> {
    let mut reach = vec![0; bracket.draw.len()];
    for (round, pairings) in (1..).zip(&bracket.rounds) {
        for pairing in pairings {
            for entrant in pairing.entrants.into_iter().flatten() {
                reach[entrant] = 2 * round + i32::from(pairing.letter(entrant) != 'L');
            }
        }
    }
    reach
}

/// Groups of equal keys, the greatest first.
fn parted<K: Ord + Copy>(entrants: &[usize], key: impl Fn(usize) -> K) -> Vec<(K, Vec<usize>)> {
    let mut keyed: Vec<_> = entrants
        .iter()
        .map(|&entrant| (key(entrant), entrant))
        .collect();
    keyed.sort_by_key(|&(key, _)| Reverse(key));
    let groups = keyed.chunk_by(|one, other| one.0 == other.0);
    groups
        .map(|group| {
            (
                group[0].0,
                group.iter().map(|&(_, entrant)| entrant).collect(),
            )
        })
        .collect()
}

/// Parts a level by a key, unless that is the same for all of it.
fn tiebreak<K: Ord + Copy>(
    level: &Level,
    key: impl Fn(usize) -> K,
    in_words: impl Fn(K) -> String,
) -> Option<Vec<Level>> {
    let groups = parted(&level.entrants, key);
    let level = |(key, entrants)| Level {
        entrants,
        tiebreak: Some(in_words(key)),
    };
    (groups.len() > 1).then(|| groups.into_iter().map(level).collect())
}

struct Records {
    /// Where the standings go by points, each entrant's wins.
    wins: Vec<u64>,
    /// For each entrant against each other: 1 for a win, and -1 for a loss.
    leads: Vec<Vec<i8>>,
    /// In Swiss, the sum of each entrant's opponents' scores, in halves.
    opposition: Vec<u64>,
}

impl Records {
    fn of(bracket: &Bracket, totals: &[Total], by_points: bool) -> Self {
        let size = totals.len();
        let mut leads = vec![vec![0; size]; size];
        let mut opposition = vec![0; size];
        let pairings = bracket.rounds.iter().flatten();
        for pairing in pairings.filter(|pairing| pairing.due().is_none()) {
            let Some([first, second]) = pairing.pair() else {
                continue;
            };
            for (own, other) in [(first, second), (second, first)] {
                leads[own][other] = pairing
                    .winner
                    .map_or(0, |winner| if winner == own { 1 } else { -1 });
                if bracket.format == Format::Swiss {
                    opposition[own] += totals[other].halves();
                }
            }
        }
        let wins = |total: &Total| if by_points { total.tally.wins } else { 0 };
        Self {
            wins: totals.iter().map(wins).collect(),
            leads,
            opposition,
        }
    }

    /// Parts a level by the first tie-break that tells its entrants apart. Any who are still level
    /// then are tried again among themselves.
    fn part(&self, level: Level) -> Vec<Level> {
        let lead = |entrant: usize| {
            let rivals = level.entrants.iter();
            rivals
                .map(|&rival| i32::from(self.leads[entrant][rival]))
                .sum::<i32>()
        };
        let opposition = |entrant: usize| self.opposition[entrant];
        let by_opposition = |halves: u64| format!("opponents' score {}", halves as f64 / 2.0);
        let groups = tiebreak(
            &level,
            |entrant| self.wins[entrant],
            |wins| counted(wins, "win"),
        )
        .or_else(|| tiebreak(&level, lead, |lead| format!("head to head {lead:+}")))
        .or_else(|| tiebreak(&level, opposition, by_opposition));
        match groups {
            Some(groups) => groups
                .into_iter()
                .flat_map(|group| self.part(group))
                .collect(),
            None => vec![level],
        }
    }
}
