//! The places at a table.

use std::cell::Cell;
use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::Refusal;

thread_local! {
    /// How many seats the match has whose JSON is being read.
    static SEATS_READ: Cell<usize> = const { Cell::new(Seat::MOST) };
}

/// A place at the table. It indexes an array, a slice or a `Vec`, and is 0 to 7 in JSON.
///
/// The arcade refuses a setup or an event that names a seat which the match lacks.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub struct Seat(u8);

#[expect(
    non_upper_case_globals,
    reason = "they stand in patterns, as variants do"
)]
impl Seat {
    /// Seat 0. Against the computer it is the person's, unless they ask to be second.
    pub const First: Self = Self(0);
    /// Seat 1.
    pub const Second: Self = Self(1);
    /// The two seats of a game for two, in order.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];
    /// How many seats a table can have.
    pub const MOST: usize = 8;

    /// The seat with this index. `None` from [`MOST`](Self::MOST) on.
    pub fn new(index: usize) -> Option<Self> {
        (index < Self::MOST).then_some(Self(index as u8))
    }

    /// The seats of a table of so many, in order.
    #[inline]
    pub fn all(seats: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..seats.min(Self::MOST) as u8).map(Self)
    }

    /// The opponent's seat, in a game for two.
    #[inline]
    pub fn other(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// The seat to its left, at a table of so many. That is the next in order.
    #[inline]
    pub fn next(self, seats: usize) -> Self {
        self.after(1, seats)
    }

    /// The seat so many `steps` to its left, at a table of so many.
    #[inline]
    pub fn after(self, steps: usize, seats: usize) -> Self {
        Self(((self.index() + steps) % seats.clamp(1, Self::MOST)) as u8)
    }

    /// Each seat of a table of so many, from this one on.
    pub fn around(self, seats: usize) -> impl Iterator<Item = Self> + Clone {
        (0..seats).map(move |steps| self.after(steps, seats))
    }

    /// From 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Has `read` refuse any seat that a table of so many lacks, wherever in its JSON that stands. So
    /// no edited save makes a game index past its seats. A game for one may use the second for itself.
    pub(crate) fn limited<T>(seats: usize, read: impl FnOnce() -> T) -> T {
        /// A game's `Deserialize` may panic.
        struct Restore(usize);
        impl Drop for Restore {
            fn drop(&mut self) {
                SEATS_READ.set(self.0);
            }
        }
        let _restore = Restore(SEATS_READ.replace(seats.max(2)));
        read()
    }
}

impl fmt::Debug for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = [
            "First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth",
        ];
        f.write_str(names[*self])
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> Self {
        seat.0
    }
}

impl TryFrom<u8> for Seat {
    type Error = Refusal;

    fn try_from(number: u8) -> Result<Self, Refusal> {
        let seat = Self::new(number.into()).filter(|seat| seat.index() < SEATS_READ.get());
        seat.ok_or_else(|| format!("there is no seat {number}").into())
    }
}

/// An array is indexed through its slice.
macro_rules! index_by_seat {
    ($($container:ty),*) => {$(
        impl<T> Index<Seat> for $container {
            type Output = T;

            #[inline]
            fn index(&self, seat: Seat) -> &T {
                &self[seat.index()]
            }
        }

        impl<T> IndexMut<Seat> for $container {
            #[inline]
            fn index_mut(&mut self, seat: Seat) -> &mut T {
                &mut self[seat.index()]
            }
        }
    )*};
}

index_by_seat!([T], Vec<T>);

/// A set of seats. Collect one from an iterator.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seats(u8);

impl Seats {
    /// No seat.
    pub const NONE: Self = Self(0);
    /// The first and the second.
    pub const BOTH: Self = Self(0b11);

    /// Whether `seat` is one of them.
    #[inline]
    pub fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    /// These and `seat`.
    #[inline]
    pub fn with(self, seat: Seat) -> Self {
        Self(self.0 | 1 << seat.0)
    }

    /// These but for `seat`.
    pub fn without(self, seat: Seat) -> Self {
        Self(self.0 & !(1 << seat.0))
    }

    /// In order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Seat> + Clone {
        Seat::all(Seat::MOST).filter(move |&seat| self.contains(seat))
    }

    /// The one with the lowest index.
    #[inline]
    pub fn first(self) -> Option<Seat> {
        Seat::new(self.0.trailing_zeros() as usize)
    }

    /// How many they are.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is none.
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// A bit for each, with the first seat's lowest.
    #[doc(hidden)]
    pub fn bits(self) -> u8 {
        self.0
    }
}

impl From<Seat> for Seats {
    fn from(seat: Seat) -> Self {
        Self::NONE.with(seat)
    }
}

impl FromIterator<Seat> for Seats {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, Self::with)
    }
}

impl fmt::Debug for Seats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
