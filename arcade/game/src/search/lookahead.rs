//! Alpha-beta search, for two seats that take turns with nothing hidden or drawn.

use std::mem;

use super::memory::{Bound, Entry, Memory};
use super::mover::Mover;
use super::moves::Search;
use super::payoff;
use crate::{Seat, Status};

/// A win, less the number of moves that it takes. A loss is the negative.
pub const WIN: i32 = 30_000;
/// Values beyond this are results, and those within it are estimates.
pub const PROVEN: i32 = 29_000;
/// The value of an estimate of 1.
pub const UNIT: f32 = 1000.0;
/// The depth that stands for looking to the end of the match.
pub const TO_THE_END: i32 = 255;
/// Where a match can last longer, there is no hope to see all its ends.
const LONGEST_TO_THE_END: usize = 35;
/// Past this many moves, a position that still has no estimate counts as level.
const LONGEST: usize = 100;

pub struct Lookahead<'a, 'b, G: Search> {
    pub mover: &'a mut Mover<'b, G>,
    /// It gives up once the mover has made this many moves.
    pub limit: u64,
    /// Whether it has met neither chance nor a simultaneous move, which would void its proofs.
    pub is_sound: bool,
    has_estimate: bool,
    memory: Memory,
    plies: Vec<Ply<G>>,
}

/// What is kept for each distance from the start, so that a position allocates nothing.
struct Ply<G: Search> {
    moves: Vec<G::Move>,
    /// Each move's promise and its place among the `moves`, best last.
    order: Vec<(i32, usize)>,
    /// The move that last refuted a position here. It often refutes the next one too.
    refutation: Option<G::Move>,
}

impl<G: Search> Default for Ply<G> {
    fn default() -> Self {
        Self {
            moves: Vec::new(),
            order: Vec::new(),
            refutation: None,
        }
    }
}

/// The values that matter. Of one outside them, it is enough to know on which side it lies.
#[derive(Clone, Copy)]
pub struct Window(pub i32, pub i32);

impl Window {
    /// It only asks whether a value is above this one.
    pub fn above(value: i32) -> Self {
        Self(value, value + 1)
    }
}

impl<'a, 'b, G: Search> Lookahead<'a, 'b, G> {
    pub fn new(mover: &'a mut Mover<'b, G>, has_estimate: bool, budget: u64) -> Self {
        Self {
            mover,
            limit: 0,
            is_sound: true,
            has_estimate,
            memory: Memory::for_budget(budget),
            plies: (0..=LONGEST).map(|_| Ply::default()).collect(),
        }
    }

    #[inline]
    pub fn after(&mut self, game: &G, seat: Seat, chosen: &G::Move) -> G {
        let mut next = game.clone();
        self.is_sound &= self.mover.make(&mut next, seat, chosen);
        next
    }

    /// What a position is worth to `seat`, `ply` moves from the start. `None` if it has given up.
    #[inline]
    pub fn value(
        &mut self,
        game: &G,
        seat: Seat,
        depth: i32,
        window: Window,
        ply: usize,
    ) -> Option<i32> {
        match game.status() {
            Status::Turn(turn) if turn == seat => self.choose(game, seat, depth, window, ply),
            Status::Turn(other) => {
                let value = self.choose(game, other, depth, Window(-window.1, -window.0), ply)?;
                Some(-value)
            }
            Status::Over(outcome) => {
                let sign = 2.0 * payoff::of_outcome(outcome, 2)[seat] - 1.0;
                Some(sign as i32 * (WIN - ply as i32))
            }
            Status::Several(_) => {
                self.is_sound = false;
                Some(0)
            }
        }
    }

    /// The value for the seat whose turn it is.
    fn choose(
        &mut self,
        game: &G,
        seat: Seat,
        depth: i32,
        window: Window,
        ply: usize,
    ) -> Option<i32> {
        if game.can_win_at_once() == Some(true) {
            return Some(WIN - ply as i32 - 1);
        }
        if self.mover.made > self.limit || depth == TO_THE_END && ply > LONGEST_TO_THE_END {
            return None;
        }
        if depth <= 0 || ply >= LONGEST {
            match game.estimate(seat) {
                Some(estimate) => return Some(value_of(estimate)),
                None if !self.has_estimate || ply >= LONGEST => return Some(0),
                None => {}
            }
        }
        let key = game.key().filter(|_| depth > 0);
        let known = key.and_then(|key| self.memory.get(key));
        if let Some(value) = known.and_then(|entry| settled_by(entry, depth, window, ply)) {
            return Some(value);
        }

        let mut lists = mem::take(&mut self.plies[ply]);
        self.list(game, seat, depth, known, &mut lists);
        let found = self.try_moves(game, seat, depth, window, ply, &mut lists);
        self.plies[ply] = lists;
        let (value, best) = found?;
        if let Some(key) = key {
            self.memory.put(key, entry(value, best, depth, window, ply));
        }
        Some(value)
    }

    /// The sooner the best move is tried, the less of the others has to be looked at.
    #[inline]
    fn list(&mut self, game: &G, seat: Seat, depth: i32, known: Option<Entry>, lists: &mut Ply<G>) {
        lists.moves.clear();
        game.candidates(seat, &mut lists.moves);
        let may_estimate = self.has_estimate && depth > 2 && lists.moves.len() > 1;
        let trusts_refutation = depth != TO_THE_END || !self.has_estimate;
        lists.order.clear();
        for (place, chosen) in lists.moves.iter().enumerate().rev() {
            let promise = if known.is_some_and(|entry| {
                entry.bound != Bound::AtMost && usize::from(entry.best) == place
            }) {
                WIN
            } else if trusts_refutation && lists.refutation.as_ref() == Some(chosen) {
                PROVEN
            } else if may_estimate {
                self.after(game, seat, chosen)
                    .estimate(seat)
                    .map_or(-PROVEN, value_of)
            } else {
                0
            };
            lists.order.push((promise, place));
        }
        lists.order.sort_by_key(|&(promise, _)| promise);
    }

    /// The best value, and the place of its move.
    #[inline]
    fn try_moves(
        &mut self,
        game: &G,
        seat: Seat,
        depth: i32,
        window: Window,
        ply: usize,
        lists: &mut Ply<G>,
    ) -> Option<(i32, usize)> {
        // A forced move uses up no depth.
        let deeper = depth - i32::from(depth != TO_THE_END && lists.moves.len() > 1);
        let mut best = (if lists.moves.is_empty() { 0 } else { -WIN }, 0);
        for (tried, &(_, place)) in lists.order.iter().rev().enumerate() {
            let next = self.after(game, seat, &lists.moves[place]);
            let floor = window.0.max(best.0);
            // A later move is seldom better, so a cheaper look has to suggest that first.
            let is_late = tried >= 2 && (3..TO_THE_END).contains(&depth) && self.has_estimate;
            let mut value = WIN;
            if is_late || tried > 0 && window.1 > floor + 1 {
                let glance = deeper - i32::from(is_late);
                value = self.value(&next, seat, glance, Window::above(floor), ply + 1)?;
            }
            if value > floor {
                value = self.value(&next, seat, deeper, Window(floor, window.1), ply + 1)?;
            }
            if value > best.0 {
                best = (value, place);
            }
            if value >= window.1 {
                lists.refutation = Some(lists.moves[place].clone());
                break;
            }
        }
        Some(best)
    }
}

#[inline]
fn value_of(estimate: f32) -> i32 {
    ((estimate * UNIT) as i32).clamp(1 - PROVEN, PROVEN - 1)
}

/// A result is remembered by its distance from its own position, which can be reached in many ways.
#[inline]
fn nearer(value: i32, plies: i32) -> i32 {
    if value.abs() > PROVEN {
        value + value.signum() * plies
    } else {
        value
    }
}

#[inline]
fn entry(value: i32, best: usize, depth: i32, window: Window, ply: usize) -> Entry {
    let bound = match value {
        _ if value >= window.1 => Bound::AtLeast,
        _ if value <= window.0 => Bound::AtMost,
        _ => Bound::Exactly,
    };
    let is_result =
        value > PROVEN && bound != Bound::AtMost || value < -PROVEN && bound != Bound::AtLeast;
    Entry {
        value: nearer(value, ply as i32) as i16,
        bound,
        depth: if is_result { TO_THE_END } else { depth } as u8,
        best: best as u8,
    }
}

/// The remembered value, if it is good enough to spare a new look.
#[inline]
fn settled_by(entry: Entry, depth: i32, window: Window, ply: usize) -> Option<i32> {
    let value = nearer(entry.value.into(), -(ply as i32));
    let settles = match entry.bound {
        Bound::Exactly => true,
        Bound::AtLeast => value >= window.1,
        Bound::AtMost => value <= window.0,
    };
    (settles && i32::from(entry.depth) >= depth).then_some(value)
}
