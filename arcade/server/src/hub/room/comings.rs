//! What it means for a room when one of its players comes or goes.

use std::sync::Arc;

use arcade_game::engine::referee::Presence;
use arcade_game::{Seat, Seats};

use super::audience::Audience;
use super::purpose::Purpose;
use crate::hub::checked_request::CheckedRequest;

/// A change of one player's presence.
pub struct Coming {
    pub seat: Seat,
    pub before: Presence,
    pub after: Presence,
}

pub enum Consequence {
    /// A room that has slept since a restart has to wake before it can let go of its match.
    Wake,
    /// The kind of the notice for the others, and what follows the player's name in it.
    Tell(&'static str, &'static str),
    Close,
    FreeSeat,
    /// Two strangers who each were away when the other came are paired on a return.
    SeekAgain(Arc<CheckedRequest>),
    Forfeit(Seats),
}

const AWAY: Consequence = Consequence::Tell("away", "is away");

impl Coming {
    pub fn consequence(
        &self,
        purpose: &Purpose,
        audience: &Audience,
        is_over: bool,
    ) -> Option<Consequence> {
        let is_waiting = audience.members.len() < purpose.seats();
        let is_alone = audience.members.len() == 1;
        let was_here = self.before == Presence::Here;
        Some(match (purpose, self.after) {
            _ if self.after == self.before => return None,
            (Purpose::Alone { .. }, Presence::Left) => Consequence::Wake,
            (Purpose::Alone { .. }, _) => return None,
            (_, Presence::Left) if purpose.waits() && !was_here => return None,
            (_, Presence::Left) if purpose.waits() && !is_over => AWAY,
            (_, Presence::Left) if is_waiting && is_alone => Consequence::Close,
            (_, Presence::Left) if is_waiting => Consequence::FreeSeat,
            (Purpose::Pair(request), Presence::Here) if is_alone && !request.is_for_friends() => {
                Consequence::SeekAgain(Arc::clone(request))
            }
            (_, Presence::Here) => Consequence::Tell("back", "is back"),
            (_, Presence::Away(_)) => AWAY,
            (_, Presence::Left) if is_over => Consequence::Tell("left", "has left"),
            // Its clocks see to that, and wait for an opponent who is away too.
            (Purpose::Arranged { .. }, Presence::Left) => return None,
            // Of two, a place that has expired gives no win to someone who is away too.
            (_, Presence::Left) if !was_here && purpose.seats() == 2 => {
                Consequence::Forfeit(audience.absent())
            }
            (_, Presence::Left) => Consequence::Forfeit(self.seat.into()),
        })
    }
}
