//! Tournaments, from the first entrant to the final standings.

mod bracket;
mod fixtures;
mod hall;
mod roster;
mod standings;
mod storage;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use arcade_game::Carried;
use arcade_store::MatchResult;

use super::rooms::Offer;
use super::{Hub, RoomId, VisitorId, seconds};
use crate::wire::Format;
use bracket::Bracket;
use storage::Charter;
pub use storage::Leg;

const MOST_ENTRANTS: usize = 256;

pub struct Tournament {
    pub charter: Charter,
    pub offer: Arc<Offer>,
    pub format: Format,
    /// By entrant.
    pub entrants: Vec<Entrant>,
    pub watchers: BTreeSet<VisitorId>,
    /// `None` before the start.
    bracket: Option<Bracket>,
    board: hall::Board,
    /// When anyone was last here.
    last_visit: Instant,
    /// When the server restarted. Play waits for the first entrant to come back.
    paused_since: Option<Instant>,
}

#[derive(Clone, Default)]
pub struct Entrant {
    pub visitor: Option<VisitorId>,
    pub room: Option<RoomId>,
    carried: Option<Carried>,
    /// After a restart, how long they have to find their way back.
    expected_until: Option<Instant>,
}

impl Tournament {
    fn new(charter: Charter, offer: Arc<Offer>, format: Format, now: Instant) -> Self {
        let count = charter.entrants.len();
        Self {
            entrants: vec![Entrant::default(); count],
            bracket: charter
                .started
                .then(|| Bracket::new(format, count, charter.seed)),
            charter,
            offer,
            format,
            watchers: BTreeSet::new(),
            board: hall::Board::new(now),
            last_visit: now,
            paused_since: None,
        }
    }

    pub fn audience(&self) -> Vec<VisitorId> {
        self.entrants
            .iter()
            .filter_map(|it| it.visitor)
            .chain(self.watchers.iter().copied())
            .collect()
    }

    pub fn opener(&self) -> Option<usize> {
        self.charter
            .entrants
            .iter()
            .position(|player| !player.is_bot())
    }

    fn may_start(&self, id: VisitorId) -> bool {
        self.bracket.is_none()
            && self
                .opener()
                .is_some_and(|it| self.entrants[it].visitor == Some(id))
    }

    fn is_finished(&self) -> bool {
        self.bracket.as_ref().is_some_and(Bracket::is_finished)
    }

    /// Gives every entrant a whole clock in which to come back.
    fn expect_everyone(&mut self, now: Instant) {
        for entrant in &mut self.entrants {
            entrant.expected_until = self.offer.clock().map(|clock| now + clock);
        }
    }

    fn record(&mut self, leg: Leg, result: &MatchResult) {
        let Some(bracket) = &mut self.bracket else {
            return;
        };
        let points = result.points.as_slice().try_into().unwrap_or_default();
        bracket.record(
            leg.entrants,
            result.verdicts.as_slice().try_into().ok(),
            points,
        );
        for (entrant, carried) in leg.entrants.into_iter().zip(leg.carried) {
            if let Some(entrant) = self.entrants.get_mut(entrant) {
                entrant.carried = carried;
            }
        }
    }
}

impl Hub {
    pub(crate) fn tick_tournaments(&mut self) {
        let (now, patience) = (self.now, seconds(self.limits.max_away));
        for id in self.tournaments.keys().cloned().collect::<Vec<_>>() {
            let Some(tournament) = self.tournaments.get_mut(&id) else {
                continue;
            };
            let is_running = tournament.charter.started && !tournament.is_finished();
            if is_running || !tournament.audience().is_empty() {
                tournament.last_visit = now;
            }
            if tournament
                .paused_since
                .is_some_and(|since| now < since + patience)
            {
                tournament.expect_everyone(now);
            } else if tournament.board.unwritten == 0 {
                self.start_due_matches(&id);
            }
            self.update_board(&id);
            if self
                .tournaments
                .get(&id)
                .is_some_and(|it| now > it.last_visit + patience)
            {
                self.close_tournament(&id);
            }
        }
    }

    fn close_tournament(&mut self, id: &str) {
        let audience = self.tournaments.remove(id).map(|it| it.audience());
        for visitor in audience.unwrap_or_default() {
            self.evict(visitor, "The tournament's players have left.");
        }
        self.write_tournament(id, |_, _| {});
    }
}
