//! Setting a finished match's moves beside the hints.
//!
//! Each function looks at the move that comes next in a replay, as its seat saw the position.

use super::{Match, Notice};
use crate::search::Level;
use crate::{Refusal, Seat};

/// A move is marked if it has lost this much of the chance to win.
const WORTH_A_MARK: f64 = 0.1;
const MOST_MARKS: usize = 3;
/// These two bound the work. A glance is a twentieth of a full search.
const MOST_GLANCES: usize = 100;
const MOST_FULL_SEARCHES: usize = 5;

/// Whose moves are looked at: one seat's, or every person's.
#[derive(Clone, Copy)]
pub(super) struct Reviewer(pub Option<Seat>);

impl Reviewer {
    /// The next move beside the hint. `None` for a move that is not this reviewer's.
    pub fn remark(self, game: &Match) -> Option<Notice> {
        let seat = self.mover(game)?;
        let (hint, line) = (game.peek_at_hint(seat)?, &game.redoable()?.line);
        let (name, agrees) = (
            game.timeline.viewer(self.0).name(seat),
            game.is_next_move(&hint.line),
        );
        let text = match agrees {
            true => format!("{name} played {line}, as the hint would: {}", hint.reason),
            false => format!(
                "{name} played {line}. The hint was {}: {}",
                hint.line, hint.reason
            ),
        };
        let notice = Notice::new("review", text)
            .with("seat", seat.index())
            .with("played", line.as_str());
        Some(
            notice
                .with("line", hint.line)
                .with("reason", hint.reason)
                .with("agrees", agrees),
        )
    }

    /// The moves that have lost the most, in their order, each with its number and its loss. A game
    /// without the search has none. It leaves `game` anywhere.
    pub fn worst_moves(self, game: &mut Match) -> Result<Vec<(usize, f64)>, Refusal> {
        let mut losses = Vec::new();
        game.timeline.seek(0)?;
        while game.redoable().is_some() && losses.len() < MOST_GLANCES {
            losses.extend(
                self.loss(game, Level::Glance)
                    .map(|loss| (game.timeline.at(), loss)),
            );
            game.timeline.advance(false)?;
        }
        keep_worst(&mut losses, WORTH_A_MARK / 2.0, MOST_FULL_SEARCHES);
        for (number, loss) in &mut losses {
            game.timeline.seek(*number)?;
            *loss = self.loss(game, Level::Hard).unwrap_or(0.0);
        }
        keep_worst(&mut losses, WORTH_A_MARK, MOST_MARKS);
        losses.sort_by_key(|&(number, _)| number);
        Ok(losses)
    }

    fn mover(self, game: &Match) -> Option<Seat> {
        let next = game.redoable()?;
        let mover = next.seat?;
        let is_wanted = self.0.map_or(!game.is_bot(mover), |seat| seat == mover);
        (is_wanted && next.concession.is_none()).then_some(mover)
    }

    fn loss(self, game: &Match, level: Level) -> Option<f64> {
        let prospects = game.search(level, self.mover(game)?)?.prospects;
        // The search leaves a move out only if it loses at once, or passes a forced win by.
        let played = prospects
            .iter()
            .find(|prospect| game.is_next_move(&prospect.line));
        let best = prospects.first()?;
        let unknown = if best.is_proven { 0.5 } else { 0.0 };
        Some(best.chance - played.map_or(unknown, |played| played.chance))
    }
}

fn keep_worst(losses: &mut Vec<(usize, f64)>, least: f64, most: usize) {
    losses.retain(|&(_, loss)| loss >= least);
    losses.sort_by(|one, other| other.1.total_cmp(&one.1));
    losses.truncate(most);
}
