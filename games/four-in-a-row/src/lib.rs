//! Four in a row: drop discs into a rack of 7 columns by 6 rows.
//!
//! It has no secrets and no chance, and shows all that can make [`Search`] strong at such a game.

use arcade_game::screen::{Brush, Grid, Mark, Screen, Tone};
use arcade_game::{Game, Info, NoOptions, Opponent, Outcome, Refusal, Rng, Search, key_of};
use arcade_game::{Seat, Square, Status, Table, Viewer};
use serde::{Deserialize, Serialize, Serializer};

const COLUMNS: usize = 7;
const ROWS: usize = 6;
/// A column's bits run from its bottom up. A spare one on top keeps a line from going on in the next.
const STRIDE: usize = ROWS + 1;
/// From one disc of a line to the next: up, across, and along the two diagonals.
const STEPS: [usize; 4] = [1, STRIDE, STRIDE - 1, STRIDE + 1];
const BOTTOM_ROW: u64 = 0x0408_1020_4081;
const RACK: u64 = BOTTOM_ROW * 0b11_1111;
/// The first, third and fifth row from the bottom.
const ODD_ROWS: u64 = BOTTOM_ROW * 0b01_0101;
const LOWER_HALF: u64 = BOTTOM_ROW * 0b00_0111;
/// In the units of `strength`: having the move, and a lead that wins three matches in four.
const TEMPO: i32 = 5;
const GOOD_LEAD: f32 = 10.0;
const FROM_THE_MIDDLE: [u8; COLUMNS] = [3, 2, 4, 1, 5, 0, 6];
const SYMBOLS: [char; 2] = ['X', 'O'];
const DRAWINGS: [&str; 2] = [
    "M17 17 31 31M31 17 17 31",
    "M16 24a8 8 0 1 0 16 0 8 8 0 1 0-16 0",
];

/// A position. There are no secrets, so it is its own view.
#[derive(Clone, Copy, Debug, Default)]
pub struct FourInARow {
    /// The discs of the seat to move, with one bit for each square.
    own: u64,
    other: u64,
    turn: Seat,
    /// The bit of the latest disc.
    last: u64,
}

/// What can happen.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Event {
    /// A disc falls to the lowest free square of a column.
    Drop {
        /// Whose it is.
        seat: Seat,
        /// The column's letter.
        column: String,
    },
}

impl Game for FourInARow {
    const INFO: Info = Info::new("four-in-a-row", "Four in a row", "Drop discs, and line up four.")
        .in_group("Board games")
        .with_emblem("M5 9h38v31H5zM11 33a3 3 0 1 0 6 0 3 3 0 1 0-6 0M21 25a3 3 0 1 0 6 0 3 3 0 1 0-6 0M31 17a3 3 0 1 0 6 0 3 3 0 1 0-6 0M24 33h.1M34 33h.1M34 25h.1")
        .with_instant_moves();

    type Options = NoOptions;
    type Setup = ();
    type Event = Event;
    type News = Event;
    type View = Self;

    fn prepare(_: NoOptions, _: &Table) -> Result<(), Refusal> {
        Ok(())
    }

    fn new(_: &()) -> Result<Self, Refusal> {
        Ok(Self::default())
    }

    fn decide(&self, seat: Seat, line: &str, _: &mut Rng) -> Result<Vec<Event>, Refusal> {
        let column = Square::column_name(Square::parse_column(line, COLUMNS)?);
        Ok(vec![Event::Drop { seat, column }])
    }

    fn apply(&mut self, Event::Drop { seat, column }: &Event) -> Result<(), Refusal> {
        let x = Square::parse_column(column, COLUMNS)?;
        if self.status() != Status::Turn(*seat) {
            return Err("It is not that player's turn.".into());
        } else if self.is_full(x) {
            return Err(format!("Column {column} is full.").into());
        }
        self.drop_into(x);
        Ok(())
    }

    #[inline]
    fn status(&self) -> Status {
        if STEPS
            .iter()
            .any(|&step| starts_of_fours(self.other, step) != 0)
        {
            Status::Over(Outcome::Won(self.turn.other()))
        } else if self.taken() & row(0) == row(0) {
            Status::Over(Outcome::Tied)
        } else {
            Status::Turn(self.turn)
        }
    }

    fn tell(&self, event: &Event, viewer: &Viewer) -> Vec<(Event, String)> {
        let Event::Drop { seat, column } = event;
        vec![(
            event.clone(),
            format!("{} dropped a disc into {column}.", viewer.name(*seat)),
        )]
    }

    fn view(&self, _: &Viewer) -> Self {
        *self
    }

    fn draw(rack: &Self, viewer: &Viewer) -> Screen {
        let fours = rack.fours();
        let mark = |square| match rack.owner(square) {
            None => Mark::new('.', Tone::Faint).named("empty").open(),
            Some(seat) => {
                let tone = if fours & bit(square) == 0 {
                    viewer.tone(seat)
                } else {
                    Tone::Good
                };
                Mark::new(SYMBOLS[seat], tone)
                    .named(viewer.name(seat))
                    .drawn(DRAWINGS[seat])
            }
        };
        let grid = Grid::of(COLUMNS, ROWS, mark)
            .last(squares().find(|&square| bit(square) == rack.last))
            .brush(Brush::column("{}").verb("drop"));
        Screen::new(format!("Pick a column for your {}.", SYMBOLS[rack.turn]))
            .status(format!("Move {}", rack.taken().count_ones() / 2 + 1))
            .with(grid)
    }

    fn opponents() -> Vec<Opponent<Self>> {
        Opponent::searching()
    }

    fn rules(&self) -> String {
        "Take turns to drop a disc into a column: type its letter or its number. It falls to the lowest \
         free square.\nFour of your discs in a line win: across, upright or slanting. A full rack \
         is a tie."
            .to_owned()
    }
}

impl Search for FourInARow {
    /// The column.
    type Move = u8;
    const COST: u32 = 20;

    fn imagine(rack: &Self, _: &Viewer, _: &mut Rng) -> Self {
        *rack
    }

    #[inline]
    fn moves(&self, _: Seat, out: &mut Vec<u8>) {
        out.extend(0..COLUMNS as u8);
        if self.taken() & row(0) != 0 {
            out.retain(|&x| !self.is_full(x.into()));
        }
    }

    fn line(&x: &u8) -> String {
        Square::column_name(x.into())
    }

    #[inline]
    fn make(&mut self, _: Seat, &x: &u8, _: &mut Rng) {
        self.drop_into(x.into());
    }

    /// A win, or else the moves that don't hand the other seat one.
    #[inline]
    fn candidates(&self, _: Seat, out: &mut Vec<u8>) {
        let (landings, dangers) = (self.landings(), self.threats(self.other));
        let choices = [self.threats(self.own), dangers, !(dangers >> 1), RACK]
            .map(|squares| squares & landings);
        let best = choices
            .into_iter()
            .find(|&squares| squares != 0)
            .unwrap_or(0);
        out.extend(
            FROM_THE_MIDDLE
                .into_iter()
                .filter(|&x| best >> (usize::from(x) * STRIDE) & 0b11_1111 != 0),
        );
    }

    #[inline]
    fn can_win_at_once(&self) -> Option<bool> {
        Some(self.threats(self.own) & self.landings() != 0)
    }

    #[inline]
    fn estimate(&self, seat: Seat) -> Option<f32> {
        let threats = [self.own, self.other].map(|discs| self.threats(discs));
        // A column is decided before a threat above one of the other seat's can be reached.
        let own = self.strength(self.own, threats[0] & !above(threats[1]), self.turn);
        let other = self.strength(
            self.other,
            threats[1] & !above(threats[0]),
            self.turn.other(),
        );
        let lead = own + TEMPO - other;
        Some(if seat == self.turn { lead } else { -lead } as f32 / GOOD_LEAD)
    }

    #[inline]
    fn key(&self) -> Option<u64> {
        Some(key_of(self.own + self.taken()))
    }
}

impl FourInARow {
    /// Whose disc is on a square.
    pub fn owner(&self, square: Square) -> Option<Seat> {
        square.index_in(COLUMNS, ROWS).ok()?;
        let seat = if self.own & bit(square) == 0 {
            self.turn.other()
        } else {
            self.turn
        };
        (self.taken() & bit(square) != 0).then_some(seat)
    }

    #[inline]
    fn taken(&self) -> u64 {
        self.own | self.other
    }

    /// Where a disc would land in each column.
    #[inline]
    fn landings(&self) -> u64 {
        (self.taken() + BOTTOM_ROW) & RACK
    }

    /// The free squares that would give these discs a four.
    #[inline]
    fn threats(&self, discs: u64) -> u64 {
        let upright = discs << 1 & discs << 2 & discs << 3;
        let others = STEPS[1..]
            .iter()
            .fold(0, |gaps, &step| gaps | gaps_in_fours(discs, step));
        (upright | others) & RACK & !self.taken()
    }

    /// As the rack fills, the odd rows fall to the first seat and the even ones to the second.
    /// The weights were fitted to solved positions.
    #[inline]
    fn strength(&self, discs: u64, threats: u64, seat: Seat) -> i32 {
        let count = |squares: u64| squares.count_ones() as i32;
        let free = RACK & !self.taken();
        let due = free & [ODD_ROWS, !ODD_ROWS][seat];
        let (mut open_lines, mut due_lines) = (0, 0);
        for &step in &STEPS[1..] {
            open_lines += count(starts_of_fours(discs | free, step));
            due_lines |= starts_of_fours(discs | due, step);
        }
        let threats = match seat {
            Seat::First => 3 * count(threats) + 9 * count(threats & ODD_ROWS),
            _ => 4 + 6 * count(threats),
        };
        open_lines + 3 * count(due_lines & LOWER_HALF) + threats
    }

    #[inline]
    fn is_full(&self, x: usize) -> bool {
        self.taken() & bit(Square::new(x, 0)) != 0
    }

    #[inline]
    fn drop_into(&mut self, x: usize) {
        // The carry runs up the column's discs, and stops on its lowest free square.
        self.last = (self.taken() + bit(Square::new(x, ROWS - 1))) & !self.taken();
        (self.own, self.other) = (self.other, self.own | self.last);
        self.turn = self.turn.other();
    }

    /// The discs that have won the match.
    fn fours(&self) -> u64 {
        STEPS.into_iter().fold(0, |fours, step| {
            let starts = starts_of_fours(self.other, step);
            (0..4).fold(fours, |fours, place| fours | starts << (place * step))
        })
    }
}

/// Programs get the rows from the top, as text, and whose turn it is.
impl Serialize for FourInARow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Rack {
            rows: Vec<String>,
            turn: Seat,
        }
        let symbol = |square| self.owner(square).map_or('.', |seat| SYMBOLS[seat]);
        let (rows, turn) = (Grid::new(COLUMNS, ROWS, symbol).rows, self.turn);
        Rack { rows, turn }.serialize(serializer)
    }
}

#[inline]
fn starts_of_fours(discs: u64, step: usize) -> u64 {
    let pairs = discs & discs >> step;
    pairs & pairs >> (2 * step)
}

/// The squares that lie over any of these, in the same column.
#[inline]
fn above(squares: u64) -> u64 {
    // Subtracting flips the bits up to each column's lowest square, or else up to its spare bit.
    let stops = squares | BOTTOM_ROW << ROWS;
    !(stops ^ (stops - BOTTOM_ROW)) & RACK
}

/// The squares that have three discs in line with them: before, after, or on both sides.
#[inline]
fn gaps_in_fours(discs: u64, step: usize) -> u64 {
    let before = discs << step & discs << (2 * step);
    let after = discs >> step & discs >> (2 * step);
    before & (discs << (3 * step) | discs >> step) | after & (discs >> (3 * step) | discs << step)
}

#[inline]
fn bit(square: Square) -> u64 {
    1 << (square.x * STRIDE + ROWS - 1 - square.y)
}

#[inline]
fn row(y: usize) -> u64 {
    (0..COLUMNS).map(|x| bit(Square::new(x, y))).sum()
}

fn squares() -> impl Iterator<Item = Square> {
    (0..ROWS).flat_map(|y| (0..COLUMNS).map(move |x| Square::new(x, y)))
}

#[cfg(test)]
mod tests;
