//! Where a match stands, and how it has ended.

use serde::{Deserialize, Serialize};

use crate::{Seat, Seats};

/// Where a match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// One seat is awaited.
    Turn(Seat),
    /// These seats are awaited, and may move in any order. [`Status::awaiting_among`] makes it.
    Several(Seats),
    /// The match has ended.
    Over(Outcome),
}

#[expect(
    non_upper_case_globals,
    reason = "they stand in patterns, as variants do"
)]
impl Status {
    /// Both seats of a game for two are awaited, and may move in either order.
    pub const Both: Self = Self::Several(Seats::BOTH);
    /// Nobody is awaited, since something has yet to happen by [chance](crate::Game::chance).
    pub const Nobody: Self = Self::Several(Seats::NONE);

    /// Awaits each of two seats that is still `due`, for moves that are made at the same time.
    #[inline]
    pub fn awaiting(due: impl Fn(Seat) -> bool) -> Self {
        Self::awaiting_among(2, due)
    }

    /// The same at a table of so many `seats`.
    #[inline]
    pub fn awaiting_among(seats: usize, due: impl Fn(Seat) -> bool) -> Self {
        let awaited: Seats = Seat::all(seats).filter(|&seat| due(seat)).collect();
        match awaited.first() {
            Some(seat) if awaited.len() == 1 => Self::Turn(seat),
            _ => Self::Several(awaited),
        }
    }

    /// The seats that may move now.
    #[inline]
    pub fn awaited(self) -> Seats {
        match self {
            Self::Turn(seat) => seat.into(),
            Self::Several(seats) => seats,
            Self::Over(_) => Seats::NONE,
        }
    }

    /// Whether `seat` may move now.
    #[inline]
    pub fn awaits(self, seat: Seat) -> bool {
        self.awaited().contains(seat)
    }

    /// The outcome, once the match has ended.
    #[inline]
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Over(outcome) => Some(outcome),
            Self::Turn(_) | Self::Several(_) => None,
        }
    }
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This seat won, and all the others share the next place.
    Won(Seat),
    /// Nobody won or lost.
    Tied,
    /// The player of a one-seat game lost.
    Lost,
    /// A run for one has ended with its [score](crate::Game::score), and no winner.
    Scored,
    /// Each seat has a place. [`Outcome::by_score`] makes it.
    Ranked(Places),
}

impl Outcome {
    /// The highest score wins, by seat. Equal scores share a place, so give partners the same one.
    ///
    /// ```
    /// # use arcade_game::{Outcome, Seat};
    /// assert_eq!(Outcome::by_score([3, 5]), Outcome::Won(Seat::Second));
    /// assert_eq!(Outcome::by_score([7, 9, 7, 2]).places(4), [2, 1, 2, 4]);
    /// ```
    #[inline]
    pub fn by_score<T: Ord>(scores: impl AsRef<[T]>) -> Self {
        Self::by_order(scores.as_ref(), T::gt)
    }

    /// The lowest score wins, as with penalties.
    #[inline]
    pub fn by_lowest<T: Ord>(scores: impl AsRef<[T]>) -> Self {
        Self::by_order(scores.as_ref(), T::lt)
    }

    /// The seat that won alone, if one did.
    pub fn winner(self) -> Option<Seat> {
        match self {
            Self::Won(seat) => Some(seat),
            Self::Ranked(places) => places
                .firsts()
                .first()
                .filter(|_| places.firsts().len() == 1),
            Self::Tied | Self::Lost | Self::Scored => None,
        }
    }

    /// The outcome from one seat's side. A share of first place is a win, unless everyone has one.
    #[inline]
    pub fn verdict(self, seat: Seat) -> Verdict {
        match self {
            Self::Tied | Self::Scored => Verdict::Tied,
            _ if self.place(seat) == 1 => Verdict::Won,
            _ => Verdict::Lost,
        }
    }

    /// The same, unless the match has a score in place of a result.
    pub fn result(self, seat: Seat) -> Option<Verdict> {
        (self != Self::Scored).then(|| self.verdict(seat))
    }

    /// A seat's place, from 1. Someone who has lost alone is second.
    #[inline]
    pub fn place(self, seat: Seat) -> u8 {
        match self {
            Self::Won(winner) => 1 + u8::from(winner != seat),
            Self::Tied | Self::Scored => 1,
            Self::Lost => 2,
            Self::Ranked(places) => places.0[seat],
        }
    }

    /// The place of each of so many `seats`.
    pub fn places(self, seats: usize) -> Vec<u8> {
        Seat::all(seats).map(|seat| self.place(seat)).collect()
    }

    #[inline]
    fn by_order<T>(scores: &[T], is_better: impl Fn(&T, &T) -> bool) -> Self {
        let mut places = [0; Seat::MOST];
        for (place, own) in places.iter_mut().zip(scores) {
            *place = 1 + scores.iter().filter(|other| is_better(other, own)).count() as u8;
        }
        match places {
            [1, 2, 0, ..] => Self::Won(Seat::First),
            [2, 1, 0, ..] => Self::Won(Seat::Second),
            _ if places.iter().all(|&place| place <= 1) => Self::Tied,
            _ => Self::Ranked(Places(places)),
        }
    }
}

/// The places of three or more seats, not all of which are equal. Read them with [`Outcome::place`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Places([u8; Seat::MOST]);

impl Places {
    fn firsts(self) -> Seats {
        Seat::all(Seat::MOST)
            .filter(|&seat| self.0[seat] == 1)
            .collect()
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
