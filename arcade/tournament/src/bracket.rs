//! The rounds of a tournament, and what its results add up to. Entrants are numbers from 0.

use arcade_game::{Rng, Seat, Verdict};
use arcade_store::Tally;

use crate::request::Format;
use crate::sheet::Progress;
use crate::stored::Pair;

/// A tied knockout match is replayed this often, and then drawn by lot.
const REPLAYS: u32 = 3;

pub struct Bracket {
    pub format: Format,
    seed: u64,
    /// The entrants in the order of the draw.
    pub draw: Vec<usize>,
    pub rounds: Vec<Vec<Pairing>>,
    pub round_count: usize,
    pub totals: Vec<Total>,
}

#[derive(Clone, Copy)]
pub struct Pairing {
    /// In a knockout, either is missing where both players of an earlier match lost.
    pub entrants: [Option<usize>; 2],
    pub ties: u32,
    pub progress: Progress,
    /// Who won, or goes on.
    pub winner: Option<usize>,
    /// Whether neither came, so that both have lost.
    is_abandoned: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Total {
    pub points: u64,
    pub tally: Tally,
}

impl Total {
    /// The score, doubled so that a tie is whole.
    pub fn halves(&self) -> u64 {
        2 * self.tally.wins + self.tally.ties
    }
}

impl Pairing {
    fn new(first: Option<usize>, second: Option<usize>) -> Self {
        let (progress, winner) = match first.xor(second) {
            Some(alone) => (Progress::Won, Some(alone)),
            None if first.is_some() => (Progress::Playing, None),
            None => (Progress::Void, None),
        };
        let entrants = [first, second];
        Self {
            entrants,
            ties: 0,
            progress,
            winner,
            is_abandoned: false,
        }
    }

    /// The two entrants, unless it is a bye.
    pub fn pair(&self) -> Option<[usize; 2]> {
        Some([self.entrants[0]?, self.entrants[1]?])
    }

    pub fn has(&self, entrant: usize) -> bool {
        self.entrants.contains(&Some(entrant))
    }

    /// The entrants by seat, if a match is due. They change seats for a replay.
    pub fn due(&self) -> Option<[usize; 2]> {
        let mut seated = self.pair().filter(|_| self.progress == Progress::Playing)?;
        seated.rotate_left(self.ties as usize % 2);
        Some(seated)
    }

    /// How it went for one of its entrants, as [`Row::results`](crate::wire::Row::results) has it.
    pub fn letter(&self, entrant: usize) -> char {
        match self.progress {
            Progress::Playing => '?',
            Progress::Tied => 'T',
            Progress::Void if !self.is_abandoned => '-',
            _ if self.pair().is_none() => 'B',
            _ if self.winner == Some(entrant) => 'W',
            _ => 'L',
        }
    }
}

impl Bracket {
    /// Takes two or more entrants. No round is open yet.
    pub fn new(format: Format, entrants: usize, swiss_rounds: Option<usize>, seed: u64) -> Self {
        let mut draw: Vec<usize> = (0..entrants).collect();
        Rng::new(seed).shuffle(&mut draw);
        let halvings = entrants.next_power_of_two().ilog2() as usize;
        let round_count = match format {
            Format::RoundRobin => entrants.next_multiple_of(2) - 1,
            Format::Knockout => halvings,
            Format::Swiss => swiss_rounds.unwrap_or(halvings),
        };
        let totals = vec![Total::default(); entrants];
        Self {
            format,
            seed,
            draw,
            rounds: Vec::new(),
            round_count,
            totals,
        }
    }

    pub fn add_latecomer(&mut self) {
        self.draw.push(self.totals.len());
        self.totals.push(Total::default());
    }

    /// Those of the present round.
    pub fn pairings(&self) -> &[Pairing] {
        self.rounds.last().map_or(&[], Vec::as_slice)
    }

    pub fn due(&self) -> impl Iterator<Item = [usize; 2]> {
        self.pairings().iter().filter_map(Pairing::due)
    }

    pub fn is_finished(&self) -> bool {
        self.rounds.len() >= self.round_count && self.due().next().is_none()
    }

    /// The next round of a round-robin or a knockout, as far as it is known.
    pub fn next_round(&self) -> Vec<Pairing> {
        match self.format {
            Format::Knockout if self.rounds.is_empty() => self.first_knockout_round(),
            Format::Knockout => {
                let feeders = self.pairings().chunks_exact(2);
                feeders
                    .map(|two| Pairing::new(two[0].winner, two[1].winner))
                    .collect()
            }
            Format::RoundRobin => self.circle_round(),
            Format::Swiss => Vec::new(),
        }
    }

    /// A bye counts as a win here, and in no other format.
    pub fn open_swiss_round(&mut self, pairs: &[Pair]) {
        for &(alone, _) in pairs.iter().filter(|(_, second)| second.is_none()) {
            self.totals[alone].tally.count(Verdict::Won);
        }
        let pairings = pairs
            .iter()
            .map(|&(first, second)| Pairing::new(Some(first), second));
        self.rounds.push(pairings.collect());
    }

    /// Counts a match that is due. Without `verdicts` it was void, and counts for nobody.
    pub fn record(
        &mut self,
        entrants: [usize; 2],
        verdicts: Option<[Verdict; 2]>,
        points: [u64; 2],
    ) {
        let mut round = self.rounds.last_mut().into_iter().flatten();
        let Some(pairing) = round.find(|pairing| pairing.due() == Some(entrants)) else {
            return;
        };
        for (seat, verdict) in Seat::BOTH.into_iter().zip(verdicts.into_iter().flatten()) {
            let total = &mut self.totals[entrants[seat]];
            total.points = total.points.saturating_add(points[seat]);
            total.tally.count(verdict);
            if verdict == Verdict::Won {
                pairing.winner = Some(entrants[seat]);
            }
        }
        pairing.is_abandoned = verdicts == Some([Verdict::Lost; 2]);
        pairing.progress = match (self.format, verdicts) {
            _ if pairing.winner.is_some() => Progress::Won,
            _ if pairing.is_abandoned => Progress::Void,
            (Format::Knockout, _) if pairing.ties < REPLAYS => {
                pairing.ties += 1;
                Progress::Playing
            }
            (Format::Knockout, _) => {
                let mut lot = Rng::keyed([self.seed, 1, entrants[0] as u64, entrants[1] as u64]);
                pairing.winner = Some(entrants[lot.below(2)]);
                Progress::Drawn
            }
            (_, Some(_)) => Progress::Tied,
            (_, None) => Progress::Void,
        };
    }

    /// The circle method. With an odd field the fixed place is empty, so each entrant has one bye.
    fn circle_round(&self) -> Vec<Pairing> {
        let (ring, turn) = (self.round_count, self.rounds.len());
        let at = |place: usize| Some(self.draw[place % ring]);
        let fixed = match self.draw.get(ring) {
            Some(&fixed) if turn.is_multiple_of(2) => Pairing::new(Some(fixed), at(turn)),
            fixed => Pairing::new(at(turn), fixed.copied()),
        };
        let others =
            (1..=ring / 2).map(|step| Pairing::new(at(turn + step), at(turn + ring - step)));
        others.chain([fixed]).collect()
    }

    /// Every bye falls in the first round, spread evenly over the bracket.
    fn first_knockout_round(&self) -> Vec<Pairing> {
        let places = self.draw.len().next_power_of_two() / 2;
        let byes = 2 * places - self.draw.len();
        let mut draw = self.draw.iter().copied();
        let pairing = |place: usize| {
            let is_bye = place * byes / places < (place + 1) * byes / places;
            Pairing::new(draw.next(), if is_bye { None } else { draw.next() })
        };
        (0..places).map(pairing).collect()
    }
}
