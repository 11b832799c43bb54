//! What one person can propose to the other during a match.

use serde::{Deserialize, Serialize};

use super::placement::Placement;
use crate::engine::Decision;
use crate::{Refusal, Seat, Table};

/// A proposal that waits for the other player's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub(super) by: Seat,
    pub(super) of: Deal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Deal {
    Tie,
    Takeback,
}

impl Deal {
    /// Refuses it in a match where nobody can offer it.
    pub(super) fn check(self, table: &Table, placement: Placement) -> Result<(), Refusal> {
        match self {
            _ if !table.is_between_people() => {
                Err("That is for a match between two people.".into())
            }
            Self::Takeback if placement.is_private() => {
                Err("At one keyboard, !undo takes a move back.".into())
            }
            Self::Takeback if !placement.is_between_friends() => {
                Err("Only friends can take a move back.".into())
            }
            Self::Takeback | Self::Tie => Ok(()),
        }
    }
}

impl Offer {
    /// Who has made it.
    pub fn by(self) -> Seat {
        self.by
    }

    /// A move answers an offer with no. One's own move leaves only the offer of a tie standing.
    pub(super) fn outlasts_a_move_of(self, mover: Seat) -> bool {
        self.by == mover && self.of == Deal::Tie
    }

    pub(super) fn text(self, offerer: &str) -> String {
        match self.of {
            Deal::Tie => format!("{offerer} offers a tie."),
            Deal::Takeback => format!("{offerer} asks to take a move back."),
        }
    }

    pub(super) fn decision(self, offerer: &str, may_accept: bool) -> Decision {
        let line = match self.of {
            Deal::Tie => "!draw",
            Deal::Takeback => "!takeback",
        };
        let own = match self.of {
            Deal::Tie => "You have offered a tie.",
            Deal::Takeback => "You have asked to take your move back.",
        };
        match may_accept {
            true => Decision::new(
                self.text(offerer),
                &[(line, "Accept"), ("!decline", "Decline")],
            ),
            false => Decision::new(own.to_owned(), &[("!decline", "Withdraw")]),
        }
    }
}
