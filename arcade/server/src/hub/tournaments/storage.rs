//! What is stored of a tournament, and resuming it after a restart.
//!
//! Its file holds the roster and the draw's seed. Its results are in the results file, written in
//! one step with their points. The two give the whole state back.

use std::sync::Arc;

use arcade_game::engine::Cabinet;
use arcade_game::{Carried, Player, Refusal};
use arcade_store::MatchResult;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{MOST_ENTRANTS, Tournament};
use crate::hub::rooms::{Offer, Room};
use crate::hub::{Hub, RoomId};
use crate::wire::Order;

const FORMAT: u32 = 1;

/// A tournament's file.
#[derive(Serialize, Deserialize)]
pub struct Charter {
    format: u32,
    id: RoomId,
    order: Order,
    pub seed: u64,
    /// The first person among them may start it.
    pub entrants: Vec<Player>,
    pub started: bool,
}

impl Charter {
    pub fn new(id: RoomId, order: Order, seed: u64, entrants: Vec<Player>) -> Self {
        Self {
            format: FORMAT,
            id,
            order,
            seed,
            entrants,
            started: false,
        }
    }
}

/// A tournament's part of a result.
#[derive(Serialize, Deserialize)]
pub struct Leg {
    pub id: RoomId,
    pub entrants: [usize; 2],
    pub carried: [Option<Carried>; 2],
}

impl Leg {
    /// `None` for a room outside any tournament.
    pub fn json(room: &Room) -> Option<Value> {
        let fixture = room.fixture.as_ref()?;
        let leg = Self {
            id: fixture.tournament.clone(),
            entrants: fixture.entrants,
            carried: room.carried(),
        };
        serde_json::to_value(leg).ok()
    }

    pub fn of(result: &MatchResult) -> Option<Self> {
        Self::deserialize(result.tournament.as_ref()?).ok()
    }
}

impl Hub {
    /// A file that can't be read is reported, and left as it is.
    pub(crate) fn restore_tournaments(&mut self) -> Result<(), Refusal> {
        for (file, text) in self.store.tournaments() {
            match text.and_then(|text| self.restored(&text)) {
                Ok(tournament) => {
                    let id = tournament.charter.id.clone();
                    self.tournaments.insert(id, tournament);
                }
                Err(cause) => self.log(format!("The tournament {file} is not resumed: {cause}")),
            }
        }
        if self.tournaments.is_empty() {
            return Ok(());
        }
        self.store.each_result("\"tournament\"", |result| {
            let Some(leg) = Leg::of(&result) else { return };
            if let Some(tournament) = self.tournaments.get_mut(&leg.id) {
                if let Some(bracket) = &mut tournament.bracket {
                    bracket.advance();
                }
                tournament.record(leg, &result);
            }
        })
    }

    fn restored(&self, text: &str) -> Result<Tournament, Refusal> {
        let charter: Charter = serde_json::from_str(text).map_err(|error| error.to_string())?;
        if charter.format != FORMAT {
            let found = charter.format;
            return Err(format!("it has format {found}, and this arcade reads {FORMAT}.").into());
        }
        let least = if charter.started { 2 } else { 1 };
        let is_sound = (least..=MOST_ENTRANTS).contains(&charter.entrants.len())
            && charter.id.chars().all(|c| c.is_ascii_alphanumeric());
        let format = charter.order.tournament.filter(|_| is_sound);
        let format = format.ok_or("it is damaged.")?;
        let offer = Offer {
            cabinet: Cabinet::find(&self.cabinets, &charter.order.game)?,
            order: charter.order.clone(),
            setup: 0,
        };
        let mut tournament = Tournament::new(charter, Arc::new(offer), format, self.now);
        tournament.expect_everyone(self.now);
        tournament.paused_since = Some(self.now);
        Ok(tournament)
    }
}
