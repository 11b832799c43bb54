//! The rounds of a tournament. Entrants are numbers from 0.

use arcade_game::{Rng, Verdict};

use crate::pairing::Pairing;
use crate::request::Format;
use crate::score::Score;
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
        Self {
            format,
            seed,
            draw,
            rounds: Vec::new(),
            round_count,
        }
    }

    pub fn add_latecomer(&mut self) {
        self.draw.push(self.draw.len());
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

    /// The next round of a round-robin or a knockout, as far as it is known. In a knockout, only
    /// those go on who are still in.
    pub fn next_round(&self, is_in: impl Fn(usize) -> bool) -> Vec<Pairing> {
        match self.format {
            Format::Knockout if self.rounds.is_empty() => self.first_knockout_round(),
            Format::Knockout => {
                let goes_on = |earlier: &Pairing| earlier.winner.filter(|&winner| is_in(winner));
                let feeders = self.pairings().chunks_exact(2);
                feeders
                    .map(|two| Pairing::new(goes_on(&two[0]), goes_on(&two[1])))
                    .collect()
            }
            Format::RoundRobin => self.circle_round(),
            Format::Swiss => Vec::new(),
        }
    }

    pub fn open_swiss_round(&mut self, pairs: &[Pair]) {
        let pairing = |&(first, second): &Pair| Pairing::new(Some(first), second);
        self.rounds.push(pairs.iter().map(pairing).collect());
    }

    /// An entrant's pairing in the present round.
    pub fn pairing_of(&mut self, entrant: usize) -> Option<&mut Pairing> {
        let round = self.rounds.last_mut()?;
        round.iter_mut().find(|pairing| pairing.has(entrant))
    }

    /// Counts a match, if it is due.
    pub fn record(&mut self, entrants: [usize; 2], score: &Score) {
        let (format, seed) = (self.format, self.seed);
        let pairing = self.pairing_of(entrants[0]);
        let Some(pairing) = pairing.filter(|pairing| pairing.due() == Some(entrants)) else {
            return;
        };
        pairing.count(score);
        let is_decided = pairing.winner.is_some() || score.verdicts == Some([Verdict::Lost; 2]);
        if format != Format::Knockout || is_decided {
            return;
        }
        if pairing.replays < REPLAYS {
            pairing.replays += 1;
            pairing.progress = Progress::Playing;
        } else {
            let mut lot = Rng::keyed([seed, 1, entrants[0] as u64, entrants[1] as u64]);
            pairing.winner = Some(entrants[lot.below(2)]);
            pairing.progress = Progress::Drawn;
        }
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
