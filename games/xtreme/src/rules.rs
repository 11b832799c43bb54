use std::fmt;

use arcade_game::{Outcome, Refusal, Seat};
use serde::{Deserialize, Serialize};

/// A match in progress, without its bonuses and its secrets.
///
/// ```
/// # use arcade_game::Seat;
/// # use arcade_xtreme::{Duel, Hand, Move, Throw};
/// let mut duel = Duel::new([Hand::FRESH; 2], [false; 2], 5);
/// let winner = duel.play([Throw::Rock, Throw::Scissors])?;
/// assert_eq!(winner, Some(Seat::First));
/// assert_eq!(duel.hand(Seat::First).count(Move::Scissors), 2);
/// # Ok::<(), arcade_game::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Duel {
    pub(crate) hands: [Hand; 2],
    pub(crate) nukes: [bool; 2],
    pub(crate) wins: [u32; 2],
    pub(crate) ties: u32,
    pub(crate) turns_left: u32,
}

impl Duel {
    /// A match of `turns` turns. `nukes` says who has one.
    pub fn new(hands: [Hand; 2], nukes: [bool; 2], turns: u32) -> Self {
        Self {
            hands,
            nukes,
            wins: [0; 2],
            ties: 0,
            turns_left: turns,
        }
    }

    /// The moves that `seat` holds.
    pub fn hand(&self, seat: Seat) -> Hand {
        self.hands[seat]
    }

    /// What `seat` may throw.
    pub fn throws(&self, seat: Seat) -> impl Iterator<Item = Throw> + use<> {
        let (hand, nuke) = (self.hands[seat], self.nukes[seat]);
        Throw::ALL
            .into_iter()
            .filter(move |it| it.as_move().map_or(nuke, |it| hand.count(it) > 0))
    }

    /// Refuses a throw that `seat` doesn't hold.
    pub fn check(&self, seat: Seat, throw: Throw) -> Result<(), Refusal> {
        match self.throws(seat).any(|held| held == throw) {
            true => Ok(()),
            false => Err(format!("You hold no {throw}.").into()),
        }
    }

    /// Gives `seat` a bonus move.
    pub fn give(&mut self, seat: Seat, bonus: Move) {
        let count = self.hands[seat].count_mut(bonus);
        *count = count.saturating_add(1);
    }

    /// Plays a turn, and gives its winner.
    pub fn play(&mut self, throws: [Throw; 2]) -> Result<Option<Seat>, Refusal> {
        if self.outcome().is_some() {
            return Err("The match is over.".into());
        }
        Seat::BOTH
            .into_iter()
            .try_for_each(|seat| self.check(seat, throws[seat]))?;
        self.turns_left -= 1;
        for seat in Seat::BOTH {
            self.nukes[seat] &= throws[seat] != Throw::Nuke;
        }
        let winner = Seat::BOTH
            .into_iter()
            .find(|&seat| throws[seat].beats(throws[seat.other()]));
        match winner.and_then(|winner| Some((winner, throws[winner.other()].as_move()?))) {
            Some((winner, taken)) => {
                self.wins[winner] += 1;
                *self.hands[winner.other()].count_mut(taken) -= 1;
                self.give(winner, taken);
            }
            None => self.ties += 1,
        }
        Ok(winner)
    }

    /// `None` while the match is on. An empty hand loses, whatever the score and the nukes.
    pub fn outcome(&self) -> Option<Outcome> {
        let alive = self.hands.map(|hand| !hand.is_empty());
        if alive != [true; 2] {
            return Some(Outcome::by_score(alive));
        }
        (self.turns_left == 0).then(|| Outcome::by_score(self.wins))
    }

    /// What `seat` earns for the turns so far, and for `outcome`.
    pub fn points(&self, seat: Seat, outcome: Outcome) -> u64 {
        let for_the_match = match outcome {
            Outcome::Won(winner) if winner == seat => 10,
            Outcome::Tied => 2,
            _ => 0,
        };
        2 * u64::from(self.wins[seat]) + u64::from(self.ties) + for_the_match
    }
}

/// How many of each move a player holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each field is the count of its move")]
pub struct Hand {
    pub rock: u32,
    pub paper: u32,
    pub scissors: u32,
}

impl Hand {
    /// The opening hand: one of each.
    pub const FRESH: Self = Self {
        rock: 1,
        paper: 1,
        scissors: 1,
    };

    /// How many of one move it holds.
    pub fn count(mut self, kind: Move) -> u32 {
        *self.count_mut(kind)
    }

    /// Whether it holds nothing.
    pub fn is_empty(self) -> bool {
        Move::ALL.into_iter().all(|kind| self.count(kind) == 0)
    }

    pub(crate) fn count_mut(&mut self, kind: Move) -> &mut u32 {
        match kind {
            Move::Rock => &mut self.rock,
            Move::Paper => &mut self.paper,
            Move::Scissors => &mut self.scissors,
        }
    }
}

/// A move that can be owned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Move {
    Rock,
    Paper,
    Scissors,
}

impl Move {
    /// The three moves. Each beats the one before it.
    pub const ALL: [Self; 3] = [Self::Rock, Self::Paper, Self::Scissors];
}

/// A move, or the nuke.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Throw {
    Rock,
    Paper,
    Scissors,
    Nuke,
}

impl Throw {
    /// The four throws.
    pub const ALL: [Self; 4] = [Self::Rock, Self::Paper, Self::Scissors, Self::Nuke];

    /// Whether it wins a turn against `other`.
    pub fn beats(self, other: Self) -> bool {
        use Throw::{Nuke, Paper, Rock, Scissors};
        matches!(
            (self, other),
            (Rock, Scissors) | (Paper, Rock) | (Scissors, Paper) | (Nuke, Rock | Paper | Scissors)
        )
    }

    /// `None` for the nuke.
    pub fn as_move(self) -> Option<Move> {
        Move::ALL.get(self as usize).copied()
    }

    /// The word that throws it.
    pub fn name(self) -> &'static str {
        ["rock", "paper", "scissors", "nuke"][self as usize]
    }
}

impl From<Move> for Throw {
    fn from(kind: Move) -> Self {
        Self::ALL[kind as usize]
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
