use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::Refusal;

/// A place at the table. It indexes a `[T; 2]`, and is 0 or 1 in JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Seat {
    /// Seat 0. Against the computer it is the person's, unless they ask to be second.
    #[default]
    First,
    /// Seat 1.
    Second,
}

impl Seat {
    /// The two seats, in order.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The opponent's seat.
    #[inline]
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// 0 or 1.
    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> Self {
        seat as Self
    }
}

impl TryFrom<u8> for Seat {
    type Error = Refusal;

    fn try_from(number: u8) -> Result<Self, Refusal> {
        let seat = Self::BOTH.get(usize::from(number)).copied();
        seat.ok_or_else(|| format!("there is no seat {number}").into())
    }
}

impl<T> Index<Seat> for [T; 2] {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self[seat.index()]
    }
}

impl<T> IndexMut<Seat> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat.index()]
    }
}

/// Where a match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// One seat is awaited.
    Turn(Seat),
    /// Both seats are awaited, and may move in either order.
    Both,
    /// Nobody is awaited, since something has yet to happen by [chance](crate::Game::chance).
    Nobody,
    /// The match has ended.
    Over(Outcome),
}

impl Status {
    /// Awaits each seat that is still `due`, for moves that are made at the same time.
    pub fn awaiting(due: impl Fn(Seat) -> bool) -> Self {
        match Seat::BOTH.map(due) {
            [true, false] => Self::Turn(Seat::First),
            [false, true] => Self::Turn(Seat::Second),
            [true, true] => Self::Both,
            [false, false] => Self::Nobody,
        }
    }

    /// Whether `seat` may move now.
    pub fn awaits(self, seat: Seat) -> bool {
        self == Self::Both || self == Self::Turn(seat)
    }

    /// The outcome, once the match has ended.
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Over(outcome) => Some(outcome),
            Self::Turn(_) | Self::Both | Self::Nobody => None,
        }
    }
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This seat won.
    Won(Seat),
    /// Nobody won or lost.
    Tied,
    /// The player of a one-seat game lost.
    Lost,
}

impl Outcome {
    /// The higher score wins.
    pub fn by_score<T: Ord>([first, second]: [T; 2]) -> Self {
        match first.cmp(&second) {
            std::cmp::Ordering::Greater => Self::Won(Seat::First),
            std::cmp::Ordering::Less => Self::Won(Seat::Second),
            std::cmp::Ordering::Equal => Self::Tied,
        }
    }

    /// The seat that won, if one did.
    pub fn winner(self) -> Option<Seat> {
        match self {
            Self::Won(seat) => Some(seat),
            Self::Tied | Self::Lost => None,
        }
    }

    /// The outcome from one seat's side.
    pub fn verdict(self, seat: Seat) -> Verdict {
        match self {
            Self::Won(winner) if winner == seat => Verdict::Won,
            Self::Tied => Verdict::Tied,
            Self::Won(_) | Self::Lost => Verdict::Lost,
        }
    }
}

/// How a match ended for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The player won.
    Won,
    /// The player lost.
    Lost,
    /// The match was tied.
    Tied,
}
