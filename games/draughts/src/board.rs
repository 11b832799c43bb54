//! The pieces, and how they move. A set of squares has one bit for each, row by row from the top.

use arcade_game::{Seat, Square};

const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;
const RIGHT_EDGE: u64 = LEFT_EDGE << 7;
/// The row on which each seat starts, and on which the other's men are crowned.
const HOME_ROWS: [u64; 2] = [0xff << 56, 0xff];
const CENTRE: u64 = 0x0000_3c3c_3c3c_0000;
/// How far one diagonal step moves a bit. The first seat goes up, and the second down.
const WAYS: [i8; 4] = [-9, -7, 7, 9];

/// Each seat's pieces, and which of all are kings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub struct Board {
    pub pieces: [u64; 2],
    pub kings: u64,
}

/// Where a piece starts, and each square that it lands on. None can jump more than nine times.
///
/// The lowest four bits count the squares, and each six above them are one.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Move(u64);

impl Board {
    pub const START: Self = Self {
        pieces: [0x55aa_5500_0000_0000, 0x00aa_55aa],
        kings: 0,
    };

    /// Whose piece stands on a square, and whether it is a king.
    pub fn piece(&self, at: Square) -> Option<(Seat, bool)> {
        let bit = 1 << (8 * at.y + at.x);
        let seat = Seat::BOTH
            .into_iter()
            .find(|&seat| self.pieces[seat] & bit != 0)?;
        Some((seat, self.kings & bit != 0))
    }

    #[inline]
    pub fn can_jump(&self, seat: Seat) -> bool {
        self.jumpers(seat) != 0
    }

    #[inline]
    pub fn can_move(&self, seat: Seat) -> bool {
        WAYS.iter().any(|&way| self.steps(seat, way) != 0) || self.can_jump(seat)
    }

    /// The jumps, and only where there are none the steps.
    #[inline]
    pub fn moves(&self, seat: Seat, out: &mut Vec<Move>) {
        let jumpers = self.jumpers(seat);
        if jumpers != 0 {
            return each(jumpers).for_each(|at| self.jump_on(seat, Move::default().to(at), out));
        }
        for way in WAYS {
            let step = |to: u8| Move::default().to(to.wrapping_add_signed(-way)).to(to);
            out.extend(each(self.steps(seat, way)).map(step));
        }
    }

    /// Returns whether the move could be undone by another, as only a king's step can.
    #[inline]
    pub fn play(&mut self, seat: Seat, chosen: &Move) -> bool {
        let is_reversible = self.kings & 1 << chosen.at(0) != 0 && !chosen.is_jump();
        for step in 1..chosen.length() {
            self.hop(seat, chosen.at(step - 1), chosen.at(step));
        }
        self.kings |= self.pieces[seat] & HOME_ROWS[seat.other()];
        is_reversible
    }

    /// What a seat's pieces are worth, in hundredths of a man.
    #[inline]
    pub fn strength(&self, seat: Seat) -> i32 {
        let (own, enemy) = (self.pieces[seat], self.pieces[seat.other()]);
        // A man at home keeps the enemy's men from being crowned.
        let guards = if enemy & !self.kings == 0 {
            0
        } else {
            own & !self.kings & HOME_ROWS[seat]
        };
        let count = |set: u64| set.count_ones() as i32;
        100 * count(own)
            + 35 * count(own & self.kings)
            + 9 * count(guards)
            + 4 * count(own & CENTRE)
    }

    /// How far a seat's kings are from the enemy, and its men from being crowned, in steps.
    #[inline]
    pub fn distance_to_go(&self, seat: Seat) -> i32 {
        let apart = |one: u8, other: u8| {
            (one / 8)
                .abs_diff(other / 8)
                .max((one % 8).abs_diff(other % 8))
        };
        let to_go = |at: u8| match self.kings & 1 << at {
            0 => 7 + [at / 8, 7 - at / 8][seat],
            _ => each(self.pieces[seat.other()])
                .map(|enemy| apart(at, enemy))
                .min()
                .unwrap_or(0),
        };
        each(self.pieces[seat]).map(|at| i32::from(to_go(at))).sum()
    }

    #[inline]
    pub fn count(&self) -> u32 {
        (!self.free()).count_ones()
    }

    /// Adds each way in which a piece can go on jumping. A man on the far row has none.
    fn jump_on(&self, seat: Seat, so_far: Move, out: &mut Vec<Move>) {
        let (found, at) = (out.len(), so_far.end());
        let landings = WAYS
            .iter()
            .fold(0, |all, &way| all | self.landings(seat, 1 << at, way));
        for to in each(landings) {
            let mut next = *self;
            next.hop(seat, at, to);
            next.jump_on(seat, so_far.to(to), out);
        }
        if out.len() == found && so_far.length() > 1 {
            out.push(so_far);
        }
    }

    #[inline]
    fn hop(&mut self, seat: Seat, from: u8, to: u8) {
        let ends = 1 << from | 1 << to;
        self.pieces[seat] ^= ends;
        if self.kings & ends != 0 {
            self.kings ^= ends;
        }
        if from.abs_diff(to) > 9 {
            let passed = 1 << from.midpoint(to);
            self.pieces[seat.other()] &= !passed;
            self.kings &= !passed;
        }
    }

    #[inline]
    fn jumpers(&self, seat: Seat) -> u64 {
        let one_way = |way: i8| {
            let exposed = shifted(self.free(), -way) & self.pieces[seat.other()];
            self.able(seat, shifted(exposed, -way) & self.pieces[seat], way)
        };
        one_way(-9) | one_way(-7) | one_way(7) | one_way(9)
    }

    #[inline]
    fn steps(&self, seat: Seat, way: i8) -> u64 {
        shifted(self.able(seat, self.pieces[seat], way), way) & self.free()
    }

    /// Where some of a seat's `pieces` land if they jump one way.
    #[inline]
    fn landings(&self, seat: Seat, pieces: u64, way: i8) -> u64 {
        let passed = shifted(self.able(seat, pieces, way), way) & self.pieces[seat.other()];
        shifted(passed, way) & self.free()
    }

    /// Only kings go backward.
    #[inline]
    fn able(&self, seat: Seat, pieces: u64, way: i8) -> u64 {
        if (way < 0) == (seat == Seat::First) {
            pieces
        } else {
            pieces & self.kings
        }
    }

    #[inline]
    fn free(&self) -> u64 {
        !(self.pieces[0] | self.pieces[1])
    }
}

impl Move {
    /// From where the piece starts to where it ends.
    pub fn squares(&self) -> Vec<Square> {
        let path = (0..self.length()).map(|step| usize::from(self.at(step)));
        path.map(|at| Square::new(at % 8, at / 8)).collect()
    }

    /// Whether it captures.
    #[inline]
    pub fn is_jump(&self) -> bool {
        self.at(0).abs_diff(self.at(1)) > 9
    }

    #[inline]
    pub(crate) fn end(self) -> u8 {
        self.at(self.length() - 1)
    }

    #[inline]
    fn length(self) -> u64 {
        self.0 & 15
    }

    #[inline]
    fn at(self, step: u64) -> u8 {
        (self.0 >> (4 + 6 * step)) as u8 & 63
    }

    #[inline]
    fn to(self, at: u8) -> Self {
        Self((self.0 | u64::from(at) << (4 + 6 * self.length())) + 1)
    }
}

#[inline]
fn shifted(set: u64, way: i8) -> u64 {
    match way {
        -9 => (set & !LEFT_EDGE) >> 9,
        -7 => (set & !RIGHT_EDGE) >> 7,
        7 => (set & !LEFT_EDGE) << 7,
        _ => (set & !RIGHT_EDGE) << 9,
    }
}

#[inline]
fn each(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        lowest
    })
}
