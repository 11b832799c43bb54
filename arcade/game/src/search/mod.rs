//! Opponents and hints for any game that lists its moves.

mod dice;
mod mover;
mod moves;
mod payoff;
mod prospect;
mod tactics;
mod tree;

use crate::{Hint, Rng, Viewer};
pub use moves::Search;
pub(crate) use moves::advance;
pub use prospect::Prospect;
use tree::Tree;

/// The moves that `hard` makes for one answer, where a move has a [`Search::COST`] of 1.
const HARD: u64 = 24_000_000;
const NORMAL: u64 = 20_000;
const EASY: u64 = 400;
const MOST_NAMED_IN_A_HINT: usize = 4;

/// What a search has made of a position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Findings {
    /// The moves that it has tried. The one that it would play comes first.
    pub prospects: Vec<Prospect>,
    /// How many matches it has played out.
    pub simulations: u64,
}

impl Findings {
    /// Searches as `hard` does, for the seat of an awaited `viewer`.
    pub fn of<G: Search>(view: &G::View, viewer: &Viewer, rng: &mut Rng) -> Self {
        Level::Hard.search::<G>(view, viewer, rng)
    }

    pub(crate) fn hint(&self) -> Option<Hint> {
        let (best, others) = self.prospects.split_first()?;
        let verdict = match (best.is_proven, best.chance) {
            _ if best.is_rating => format!("the search rates it {} out of 100.", best.odds()),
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
        let (prospects, simulations) = Tree::<G>::search(view, viewer, self.budget::<G>(), rng);
        Findings {
            prospects,
            simulations,
        }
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
