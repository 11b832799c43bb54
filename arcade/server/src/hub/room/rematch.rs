//! Offering another match, and what each player is shown of that.

use std::time::{Duration, Instant};

use arcade_game::Seat;
use arcade_game::engine::Decision;
use arcade_game::engine::referee::Presence;

use super::audience::Audience;
use super::purpose::Purpose;
use crate::hub::effect::Member;
use crate::hub::ids::VisitorId;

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

/// What follows from `!again` or `!decline`.
#[derive(Clone, Copy)]
pub enum Sequel {
    Offered,
    Agreed,
    /// The stranger is not to be asked, or not again.
    SeekAnother,
    Withdrawn,
    Declined,
    Unchanged,
}

/// An offer to a stranger that comes to nothing.
pub struct Lapse {
    pub at: Instant,
    /// Whose offer it is.
    pub seat: Seat,
    pub visitor: VisitorId,
    pub why: String,
}

impl Rematch {
    /// `stranger` is the opponent, unless the two are friends.
    pub fn want(&mut self, seat: Seat, stranger: Option<&Member>, now: Instant) -> Sequel {
        let is_gone = stranger.is_some_and(|stranger| stranger.presence != Presence::Here);
        match *self {
            Self::Offered(by, _) if by != seat => {
                *self = Self::Open;
                Sequel::Agreed
            }
            Self::Declined(_) | Self::Withdrawn(_) if stranger.is_some() => Sequel::SeekAnother,
            _ if is_gone => Sequel::SeekAnother,
            Self::Offered(..) => Sequel::Unchanged,
            _ => {
                *self = Self::Offered(seat, now);
                Sequel::Offered
            }
        }
    }

    /// `None` where nothing is on offer.
    pub fn turn_down(&mut self, seat: Seat) -> Option<Sequel> {
        let Self::Offered(by, _) = *self else {
            return None;
        };
        if by == seat {
            *self = Self::Withdrawn(seat);
            Some(Sequel::Withdrawn)
        } else {
            *self = Self::Declined(seat);
            Some(Sequel::Declined)
        }
    }

    pub fn offered_by(self) -> Option<Seat> {
        match self {
            Self::Offered(by, _) => Some(by),
            _ => None,
        }
    }

    pub fn forget_offer_of(&mut self, seat: Seat) {
        if self.offered_by() == Some(seat) {
            *self = Self::Open;
        }
    }

    pub fn lapse(self, purpose: &Purpose, audience: &Audience, now: Instant) -> Option<Lapse> {
        let (seat, at, why) = match self {
            Self::Offered(seat, since) => (seat, since + OFFER_TO_A_STRANGER, "hasn't answered"),
            Self::Declined(by) => (by.other(), now, "has declined"),
            Self::Open | Self::Withdrawn(_) => return None,
        };
        let own = audience.members.get(seat.index())?;
        let other = audience.members.get(seat.other().index())?;
        if !purpose.is_for_strangers() || own.presence != Presence::Here {
            return None;
        }
        let (at, why) = match self {
            Self::Offered(..) if other.presence == Presence::Left => (now, "has left"),
            _ => (at, why),
        };
        let name = &other.player.name;
        Some(Lapse {
            at,
            seat,
            visitor: own.visitor?,
            why: format!("{name} {why}, so you wait for another opponent."),
        })
    }

    pub fn decision(self, seat: Seat, purpose: &Purpose, audience: &Audience) -> Option<Decision> {
        let Purpose::Pair(request) = purpose else {
            return None;
        };
        let other = audience.members.get(seat.other().index())?;
        let withdraw = [("!decline", "Withdraw")];
        let next = match request.is_for_friends() {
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
            (_, Presence::Left) if request.is_for_friends() => ("is away.", &next),
            (_, Presence::Left) => ("has left.", &next),
            (Self::Declined(by), _) if by != seat => ("has declined a rematch.", &next),
            (Self::Withdrawn(by), _) if by != seat => ("has withdrawn the offer.", &next),
            (_, Presence::Away(_)) => ("is away.", &next),
            (Self::Declined(_) | Self::Withdrawn(_), _) => ("is still here.", &next),
            (Self::Open, Presence::Here) => return None,
        };
        let text = format!("{} {what}", other.player.name);
        Some(Decision::new(text, choices))
    }
}
