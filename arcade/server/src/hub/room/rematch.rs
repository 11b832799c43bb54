//! Offering another match, and what each player is shown of that.

use std::time::{Duration, Instant};

use arcade_game::engine::Decision;
use arcade_game::engine::referee::Presence;
use arcade_game::{Seat, Seats};

use super::audience::Audience;
use super::purpose::Purpose;
use crate::hub::ids::VisitorId;

/// After this, an offer to a stranger gives way to the search for another.
const OFFER_TO_A_STRANGER: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Rematch {
    #[default]
    Open,
    /// These seats want one, since then.
    Offered(Seats, Instant),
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
    /// Others may still play, so a bot takes the seat.
    LeftOut,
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
    /// Two strangers can ask each other. At a table of them, each looks for the next by themselves.
    pub fn want(
        &mut self,
        seat: Seat,
        purpose: &Purpose,
        audience: &Audience,
        now: Instant,
    ) -> Sequel {
        let wanted = self.wanted_by().with(seat);
        let is_gone = !audience.absent().without(seat).is_empty();
        let is_refused = matches!(self, Self::Declined(_) | Self::Withdrawn(_));
        if purpose.is_for_strangers() && purpose.seats() > 2 {
            Sequel::SeekAnother
        } else if wanted == audience.people() {
            Sequel::Agreed
        } else if purpose.is_for_strangers() && (is_refused || is_gone) {
            Sequel::SeekAnother
        } else if wanted == self.wanted_by() {
            Sequel::Unchanged
        } else {
            *self = Self::Offered(wanted, now);
            Sequel::Offered
        }
    }

    /// `None` where nothing is on offer.
    pub fn turn_down(&mut self, seat: Seat, audience: &Audience) -> Option<Sequel> {
        let Self::Offered(by, since) = *self else {
            return None;
        };
        let (next, sequel) = match by.contains(seat) {
            true if by.len() == 1 => (Self::Withdrawn(seat), Sequel::Withdrawn),
            true => (Self::Offered(by.without(seat), since), Sequel::Withdrawn),
            false if audience.people().len() > 2 => (*self, Sequel::LeftOut),
            false => (Self::Declined(seat), Sequel::Declined),
        };
        *self = next;
        Some(sequel)
    }

    pub fn wanted_by(self) -> Seats {
        match self {
            Self::Offered(by, _) => by,
            _ => Seats::NONE,
        }
    }

    pub fn forget_offer_of(&mut self, seat: Seat) {
        if self.wanted_by() == seat.into() {
            *self = Self::Open;
        }
    }

    pub fn lapse(self, purpose: &Purpose, audience: &Audience, now: Instant) -> Option<Lapse> {
        let (seat, at, why) = match self {
            Self::Offered(by, since) => {
                (by.first()?, since + OFFER_TO_A_STRANGER, "hasn't answered")
            }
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
        let others = audience.people().without(seat);
        if request.is_for_friends() && others.len() > 1 {
            return self.decision_at_a_table(seat, audience);
        }
        let other = &audience.members[others
            .first()
            .filter(|_| request.is_for_friends() || request.seats() == 2)?];
        let withdraw = [("!decline", "Withdraw")];
        let next = match request.is_for_friends() {
            true => [("!again", "Offer a rematch")],
            false => [("!again", "Find another opponent")],
        };
        let (what, choices): (&str, &[_]) = match (self, other.presence) {
            (Self::Offered(by, _), _) if !by.contains(seat) => (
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

    fn decision_at_a_table(self, seat: Seat, audience: &Audience) -> Option<Decision> {
        let wanted = Some(self.wanted_by()).filter(|by| !by.is_empty())?;
        if !wanted.contains(seat) {
            let verb = if wanted.len() == 1 { "wants" } else { "want" };
            let text = format!("{} {verb} a rematch.", audience.names(wanted));
            return Some(Decision::new(
                text,
                &[("!again", "Accept"), ("!decline", "Decline")],
            ));
        }
        let awaited = audience
            .people()
            .iter()
            .filter(|&other| !wanted.contains(other));
        let text = format!(
            "The rematch waits for {}.",
            audience.names(awaited.collect())
        );
        Some(Decision::new(
            text,
            &[
                ("!start", "Start with bots in their place"),
                ("!decline", "Withdraw"),
            ],
        ))
    }
}
