//! Opponents and hints for any game that lists its moves.

mod dice;
mod mover;
mod tactics;
mod tree;

use crate::foresee::{MOST_CHANCE_EVENTS, next_by_chance};
use crate::{Game, Hint, Rng, Seat, Viewer};
use tree::Tree;

/// The moves that `hard` makes for one answer, where a move has a [`Search::COST`] of 1.
const HARD: u64 = 24_000_000;
const NORMAL: u64 = 20_000;
const EASY: u64 = 400;
const MOST_NAMED_IN_A_HINT: usize = 4;

/// What a tree search needs of a game. With [`Opponent::searching`](crate::Opponent::searching),
/// it gives the opponents `easy`, `normal` and `hard`, and `!hint`.
///
/// The search plays many random matches to their end, and tries more of the moves that do well.
/// Each starts from an [imagined](Search::imagine) position, so it can't peek.
pub trait Search: Game {
    /// A move. Two are equal where a player would call them the same.
    type Move: Clone + PartialEq;

    /// What listing the moves, making one and asking for the status cost together, in units of
    /// about 10 ns. `hard` makes fewer moves where they are dear.
    ///
    /// The default suits a small game that has no [`make`](Search::make) of its own.
    const COST: u32 = 60;

    /// A position that could lie behind this view. Draw whatever is hidden from `rng`.
    ///
    /// The search proves results only where nothing was drawn, so leave `rng` alone once nothing
    /// is hidden. A move that the opponent has made in secret is best left unmade.
    fn imagine(view: &Self::View, viewer: &Viewer, rng: &mut Rng) -> Self;

    /// Adds each legal move of an awaited seat to `out`, which is empty.
    fn moves(&self, seat: Seat, out: &mut Vec<Self::Move>);

    /// The line that plays a move.
    fn line(chosen: &Self::Move) -> String;

    /// Makes a legal move. [`Game::chance`] follows, as after any other.
    ///
    /// The default goes through text. One that changes the position directly is many times faster.
    fn make(&mut self, seat: Seat, chosen: &Self::Move, rng: &mut Rng) {
        // The strict test names a listed move that is refused.
        for event in self.decide(seat, &Self::line(chosen), rng).iter().flatten() {
            self.apply(event).ok();
        }
    }

    /// Whether the seat whose turn it is has a move that wins, or `None` if the game never says.
    ///
    /// Say it where one move can win out of the blue, as by making a line. The random matches then
    /// take each such win and block each such threat, which makes them worth many times as much.
    fn can_win_at_once(&self) -> Option<bool> {
        None
    }
}

/// What a search has made of a position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Findings {
    /// The moves that it has tried. The one that it would play comes first.
    pub prospects: Vec<Prospect>,
    /// How many matches it has played out.
    pub simulations: u64,
}

/// How well one move does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prospect {
    /// The line that plays it.
    pub line: String,
    /// Its chance to win, from 0 to 1. A tie counts as half a win.
    pub chance: f64,
    /// Whether best play leads to exactly that.
    pub is_proven: bool,
}

impl Findings {
    /// Searches as `hard` does, for the seat of an awaited `viewer`.
    pub fn of<G: Search>(view: &G::View, viewer: &Viewer, rng: &mut Rng) -> Self {
        Level::Hard.search::<G>(view, viewer, rng)
    }

    pub(crate) fn hint(&self) -> Option<Hint> {
        let (best, others) = self.prospects.split_first()?;
        let verdict = match (best.is_proven, best.chance) {
            (true, 1.0) => "it wins by force.".to_owned(),
            (true, 0.0) => "every move loses to best play, and it holds out longest.".to_owned(),
            (true, _) => "it holds a tie.".to_owned(),
            (false, _) => format!("the search gives it {}.", best.odds()),
        };
        let named = others.iter().take(MOST_NAMED_IN_A_HINT - 1);
        let named: Vec<String> = named
            .map(|other| format!("{} {}", other.line, other.odds()))
            .collect();
        Some(match named.is_empty() {
            true => Hint::new(&best.line, verdict),
            false => Hint::new(&best.line, format!("{verdict} Next: {}.", named.join(", "))),
        })
    }
}

impl Prospect {
    fn odds(&self) -> String {
        match (self.is_proven, self.chance) {
            (true, 1.0) => "wins".to_owned(),
            (true, 0.0) => "loses".to_owned(),
            (true, _) => "ties".to_owned(),
            (false, chance) => format!("{:.0}%", 100.0 * chance),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Level {
    Easy,
    Normal,
    /// For a first look at each move of a match.
    Glance,
    Hard,
}

impl Level {
    pub fn search<G: Search>(self, view: &G::View, viewer: &Viewer, rng: &mut Rng) -> Findings {
        Tree::<G>::search(view, viewer, self.budget::<G>(), rng)
    }

    /// It counts moves and not time, so a seed gives the same match on any machine.
    fn budget<G: Search>(self) -> u64 {
        let hard = HARD / u64::from(G::COST.max(1));
        match self {
            Self::Easy => EASY.min(hard / 100),
            Self::Normal => NORMAL.min(hard / 10),
            Self::Glance => hard / 20,
            Self::Hard => hard,
        }
    }
}

impl<G: Search> crate::Bot<G> for Level {
    fn choose(&self, view: &G::View, viewer: &Viewer, rng: &mut Rng) -> String {
        let findings = self.search::<G>(view, viewer, rng);
        let best = findings.prospects.into_iter().next();
        best.map(|best| best.line).unwrap_or_default()
    }
}

/// Makes a move, with all that follows by chance. Returns whether nothing was drawn.
#[inline]
pub(crate) fn advance<G: Search>(
    game: &mut G,
    seat: Seat,
    chosen: &G::Move,
    rng: &mut Rng,
) -> bool {
    let draws = rng.draws();
    game.make(seat, chosen, rng);
    for _ in 0..MOST_CHANCE_EVENTS {
        match next_by_chance(game, rng) {
            Some(event) if game.apply(&event).is_ok() => {}
            _ => break,
        }
    }
    rng.draws() == draws
}
