//! Two entrants in one round, and what has come of their meeting.

use arcade_game::Verdict;

use crate::score::Score;
use crate::sheet::Progress;

#[derive(Clone, Copy)]
pub struct Pairing {
    /// In a knockout, either is missing where nobody has come through an earlier match.
    pub entrants: [Option<usize>; 2],
    /// How often a knockout has had it played again.
    pub replays: u32,
    pub progress: Progress,
    /// Who won, or goes on.
    pub winner: Option<usize>,
    /// That of its last match, in the order of `entrants`. `None` where that counts for nobody.
    pub verdicts: Option<[Verdict; 2]>,
    /// The game's points from all its matches, in the same order.
    pub points: [u64; 2],
    /// Its tied matches before the last.
    pub earlier_ties: u64,
    /// Whether its verdicts didn't come from play to the end.
    pub is_walkover: bool,
}

impl Pairing {
    pub fn new(first: Option<usize>, second: Option<usize>) -> Self {
        let (progress, winner) = match first.xor(second) {
            Some(alone) => (Progress::Won, Some(alone)),
            None if first.is_some() => (Progress::Playing, None),
            None => (Progress::Void, None),
        };
        Self {
            entrants: [first, second],
            replays: 0,
            progress,
            winner,
            verdicts: None,
            points: [0; 2],
            earlier_ties: 0,
            is_walkover: false,
        }
    }

    /// The two entrants, unless it is a bye.
    pub fn pair(&self) -> Option<[usize; 2]> {
        Some([self.entrants[0]?, self.entrants[1]?])
    }

    pub fn has(&self, entrant: usize) -> bool {
        self.entrants.contains(&Some(entrant))
    }

    /// The entrants by seat, if a match is due.
    pub fn due(&self) -> Option<[usize; 2]> {
        let pair = self.pair().filter(|_| self.progress == Progress::Playing)?;
        Some(self.by_seat(pair))
    }

    /// Counts the match that was due.
    pub fn count(&mut self, score: &Score) {
        self.earlier_ties += u64::from(self.verdicts == Some([Verdict::Tied; 2]));
        if score.verdicts.is_some() {
            let earned = self.by_seat(score.points);
            self.points = [0, 1].map(|side| self.points[side].saturating_add(earned[side]));
        }
        self.is_walkover = score.is_walkover;
        self.settle(score.verdicts.map(|verdicts| self.by_seat(verdicts)));
    }

    /// Replaces its result by the organiser's, in which `winner` has won or else nobody has.
    pub fn correct(&mut self, winner: Option<usize>) {
        let verdict = |entrant| match winner {
            None => Verdict::Tied,
            Some(_) if winner == entrant => Verdict::Won,
            Some(_) => Verdict::Lost,
        };
        let verdicts = self.entrants.map(verdict);
        // The points go with the result: the larger share to the winner, or half to each.
        let [one, other] = self.points;
        self.points = verdicts.map(|verdict| match verdict {
            Verdict::Won => one.max(other),
            Verdict::Tied => one.midpoint(other),
            Verdict::Lost => one.min(other),
        });
        self.is_walkover = true;
        self.settle(Some(verdicts));
    }

    /// How it went for one of its entrants, as [`Row::results`](crate::Row::results) has it.
    pub fn letter(&self, entrant: usize) -> char {
        match self.progress {
            Progress::Playing => '?',
            Progress::Tied => 'T',
            Progress::Void if self.verdicts.is_none() => '-',
            _ if self.pair().is_none() => 'B',
            _ if self.winner == Some(entrant) => 'W',
            _ => 'L',
        }
    }

    fn settle(&mut self, verdicts: Option<[Verdict; 2]>) {
        self.verdicts = verdicts;
        (self.progress, self.winner) = match verdicts {
            Some([Verdict::Won, _]) => (Progress::Won, self.entrants[0]),
            Some([_, Verdict::Won]) => (Progress::Won, self.entrants[1]),
            Some([Verdict::Lost, Verdict::Lost]) | None => (Progress::Void, None),
            Some(_) => (Progress::Tied, None),
        };
    }

    /// The entrants change seats for each replay. The same turn leads back.
    fn by_seat<T>(&self, mut sides: [T; 2]) -> [T; 2] {
        sides.rotate_left(self.replays as usize % 2);
        sides
    }
}
