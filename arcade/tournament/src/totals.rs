//! What each entrant's results add up to.

use arcade_game::Verdict;
use arcade_store::Tally;

use crate::bracket::Bracket;
use crate::pairing::Pairing;
use crate::request::Format;

#[derive(Clone, Copy, Default)]
pub struct Total {
    pub points: u64,
    pub tally: Tally,
    pub byes: u64,
}

impl Total {
    /// The score, doubled so that a tie is whole.
    pub fn halves(&self) -> u64 {
        2 * self.tally.wins + self.tally.ties
    }
}

/// By entrant. Where the standings go `by_points`, a walkover counts as much as the best win that
/// anyone has had, so that it never costs its winner a place.
pub fn totals(bracket: &Bracket, by_points: bool) -> Vec<Total> {
    let pairings = || bracket.rounds.iter().flatten();
    let best_win = pairings().filter_map(points_of_winner).max();
    let best_win = best_win.filter(|_| by_points).unwrap_or(0);
    let mut totals = vec![Total::default(); bracket.draw.len()];
    for pairing in pairings() {
        for (side, entrant) in pairing.entrants.into_iter().enumerate() {
            let Some(entrant) = entrant else { continue };
            let total = &mut totals[entrant];
            let verdict = pairing.verdicts.map(|verdicts| verdicts[side]);
            let has_walked_over = pairing.is_walkover && verdict == Some(Verdict::Won);
            let least = if has_walked_over { best_win } else { 0 };
            total.points = total.points.saturating_add(pairing.points[side].max(least));
            total.tally.ties += pairing.earlier_ties;
            let is_bye = pairing.pair().is_none();
            total.byes += u64::from(is_bye);
            let bye = (is_bye && bracket.format == Format::Swiss).then_some(Verdict::Won);
            if let Some(verdict) = verdict.or(bye) {
                total.tally.count(verdict);
            }
        }
    }
    totals
}

fn points_of_winner(pairing: &Pairing) -> Option<u64> {
    let side = pairing
        .verdicts?
        .iter()
        .position(|&it| it == Verdict::Won)?;
    Some(pairing.points[side])
}
