//! Offering another match, and what each player is shown of that.

use std::time::{Duration, Instant};

use arcade_game::Seat;
use arcade_game::engine::Decision;
use arcade_game::engine::referee::Presence;

use crate::hub::effect::Member;

/// After this, an offer to a stranger gives way to the search for another.
const OFFER_TO_A_STRANGER: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Rematch {
    #[default]
    Open,
    Offered(Seat, Instant),
    /// This seat has turned the other's offer down.
    Declined(Seat),
    /// This seat has taken its own offer back.
    Withdrawn(Seat),
}

impl Rematch {
    pub fn offered_by(self) -> Option<Seat> {
        match self {
            Self::Offered(seat, _) => Some(seat),
            _ => None,
        }
    }

    /// Whether a stranger is not to be asked, or not again.
    pub fn is_off_with(self, stranger: &Member) -> bool {
        matches!(self, Self::Declined(_) | Self::Withdrawn(_))
            || stranger.presence != Presence::Here
    }

    /// The seat whose offer to a stranger has come to nothing, and why.
    pub fn lapsed(self, members: &[Member], now: Instant) -> Option<(Seat, String)> {
        let (seat, since) = match self {
            Self::Offered(seat, since) => (seat, since),
            Self::Declined(seat) => (seat.other(), now),
            Self::Open | Self::Withdrawn(_) => return None,
        };
        let (own, other) = (
            members.get(seat.index())?,
            members.get(seat.other().index())?,
        );
        let why = match self {
            _ if own.presence != Presence::Here => return None,
            Self::Declined(_) => "has declined",
            _ if other.presence == Presence::Left => "has left",
            _ if now >= since + OFFER_TO_A_STRANGER => "hasn't answered",
            _ => return None,
        };
        Some((
            seat,
            format!(
                "{} {why}, so you wait for another opponent.",
                other.player.name
            ),
        ))
    }

    pub fn decision(self, seat: Seat, other: &Member, is_for_friends: bool) -> Option<Decision> {
        let withdraw = [("!decline", "Withdraw")];
        let next = match is_for_friends {
            true => [("!again", "Offer a rematch")],
            false => [("!again", "Find another opponent")],
        };
        let (what, choices): (&str, &[_]) = match (self, other.presence) {
            (Self::Offered(by, _), _) if by != seat => (
                "offers a rematch.",
                &[("!again", "Accept"), ("!decline", "Decline")],
            ),
            (Self::Offered(..), Presence::Here) => ("has your offer of a rematch.", &withdraw),
            (Self::Offered(..), _) => ("will see your offer on coming back.", &withdraw),
            (_, Presence::Left) => ("has left.", &next),
            (Self::Declined(by), _) if by != seat => ("has declined a rematch.", &next),
            (Self::Withdrawn(by), _) if by != seat => ("has withdrawn the offer.", &next),
            (_, Presence::Away(_)) => ("is away.", &next),
            (Self::Declined(_) | Self::Withdrawn(_), _) => ("is still here.", &next),
            (Self::Open, Presence::Here) => return None,
        };
        Some(Decision::new(
            format!("{} {what}", other.player.name),
            choices,
        ))
    }
}
