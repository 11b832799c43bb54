use super::level::{Aim, Level};
use super::moves::Search;
use super::prospect::Prospect;
use crate::text::listed;
use crate::{Hint, Rng, Viewer};

const MOST_NAMED_IN_A_HINT: usize = 4;

/// What a search has made of a position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Findings {
    /// The moves whose worth it knows. The one that it would play comes first.
    pub prospects: Vec<Prospect>,
    /// How many matches it has played out or, where it looks ahead, how many positions it has met.
    pub simulations: u64,
}

impl Findings {
    /// Searches as `hard` does, for the seat of an awaited `viewer`.
    pub fn of<G: Search>(view: &G::View, viewer: &Viewer, rng: &mut Rng) -> Self {
        Self::at::<G>(Level::Hard, Aim::Advise, view, viewer, rng)
    }

    pub(crate) fn at<G: Search>(
        level: Level,
        aim: Aim,
        view: &G::View,
        viewer: &Viewer,
        rng: &mut Rng,
    ) -> Self {
        let (prospects, simulations) = level.prospects::<G>(aim, view, viewer, rng);
        Self {
            prospects,
            simulations,
        }
    }

    pub(crate) fn hint(&self, is_alone: bool) -> Option<Hint> {
        let (best, others) = self.prospects.split_first()?;
        // A mark out of 100 means nothing to a player who has nobody to beat.
        if is_alone && best.is_rating && !best.is_proven {
            let others = others.iter().take(MOST_NAMED_IN_A_HINT - 1);
            return Some(match listed(others.map(|other| &other.line), "and") {
                others if others.is_empty() => Hint::new(&best.line, "nothing else will do."),
                others => Hint::new(&best.line, format!("it looks better than {others}.")),
            });
        }
        let verdict = match (best.is_proven, best.chance) {
            _ if best.is_rating => format!("the search rates it {} out of 100.", best.odds()),
            (true, 1.0) => "it wins by force.".to_owned(),
            (true, 0.0) => "every move loses to best play, and it holds out longest.".to_owned(),
            (true, _) => "it holds a tie.".to_owned(),
            (false, _) => format!("its chance to win is about {}.", best.odds()),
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
