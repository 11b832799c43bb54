//! What a room is for, and what follows from that.

use std::sync::Arc;

use arcade_game::engine::Cabinet;
use arcade_game::engine::referee::{Placement, Referee};
use arcade_game::screen::{Choice, Choices, Screen, Tone};
use arcade_game::{Player, Refusal};
use arcade_store::Name;
use arcade_store::matches::autosave_name_of;
use serde::{Deserialize, Serialize};

use crate::hub::checked_request::CheckedRequest;
use crate::hub::ids::RoomId;
use crate::wire::{Destination, MatchRequest};

/// The line with which someone who waits for an opponent takes the computer.
pub const TAKE_A_BOT: &str = "bot";

/// Who plays in a room, and how its matches come about.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    /// One person, who came with this wish.
    Alone {
        wish: Destination,
        is_anonymous: bool,
    },
    /// Two people, who have found each other by a link or by their options.
    Pair(Arc<CheckedRequest>),
    /// Two whom someone else has sent here for one match. Links lead there.
    Arranged {
        options: Arc<CheckedRequest>,
        by: RoomId,
    },
}

impl Purpose {
    pub fn options(&self) -> Option<&Arc<CheckedRequest>> {
        match self {
            Self::Pair(options) | Self::Arranged { options, .. } => Some(options),
            Self::Alone { .. } => None,
        }
    }

    pub fn placement(&self) -> Placement {
        match self {
            Self::Alone {
                is_anonymous: true, ..
            } => Placement::Guest,
            Self::Alone { .. } => Placement::Solo,
            Self::Pair(options) => Placement::Pair {
                clock: options.clock(),
            },
            Self::Arranged { options, .. } => Placement::Tournament {
                clock: options.clock(),
            },
        }
    }

    pub fn arranged_by(&self) -> Option<&RoomId> {
        match self {
            Self::Arranged { by, .. } => Some(by),
            Self::Alone { .. } | Self::Pair(_) => None,
        }
    }

    pub fn is_for_one(&self) -> bool {
        matches!(self, Self::Alone { .. })
    }

    pub fn is_anonymous(&self) -> bool {
        matches!(
            self,
            Self::Alone {
                is_anonymous: true,
                ..
            }
        )
    }

    pub fn is_for_friends(&self) -> bool {
        matches!(self, Self::Pair(options) if options.is_for_friends())
    }

    pub fn is_for_strangers(&self) -> bool {
        matches!(self, Self::Pair(options) if !options.is_for_friends())
    }

    /// Whether it is for two people who want these options.
    pub fn suits(&self, options: &CheckedRequest) -> bool {
        matches!(self, Self::Pair(own) if own.suit(options))
    }

    /// The wish that leads to a room without a ticket. A room that waits has no referee.
    pub fn way_back(&self, room: &str, referee: Option<&Referee>, watch: bool) -> Destination {
        match self {
            Self::Alone { wish, is_anonymous } => {
                let save = referee.and_then(Referee::stored_game).map(autosave_name_of);
                let (Some(Ok(save)), false) = (save, is_anonymous) else {
                    return wish.clone();
                };
                Destination::Load {
                    save,
                    replay: false,
                    otherwise: order_in(wish).filter(|order| !order.daily).cloned(),
                }
            }
            Self::Pair(options) if referee.is_none() && !options.is_for_friends() => {
                Destination::Play(options.order.clone())
            }
            Self::Pair(_) => Destination::room(room, watch),
            Self::Arranged { by, .. } => Destination::room(by, watch),
        }
    }

    pub fn waiting_screen(&self, is_watching: bool) -> Screen {
        let (prompt, note) = match self.is_for_friends() {
            _ if is_watching => return Screen::new("Waiting for the match to start."),
            true => (
                "Waiting for your friend.",
                "Send them the link. Whoever comes later watches.",
            ),
            false => (
                "Waiting for an opponent.",
                "You will play the next person who asks for the same options.",
            ),
        };
        let bot = Choice::new(TAKE_A_BOT).label("Play the computer instead");
        Screen::new(prompt)
            .with(Tone::Plain.on(note))
            .with(Choices::numbered([bot]))
    }
}

/// What one person has asked to play.
pub struct Alone {
    pub wish: Destination,
    pub name: Option<Name>,
    /// The match to start, unless a save is found.
    pub new: Option<(MatchRequest, Vec<Player>)>,
}

impl Alone {
    pub fn new(
        wish: Destination,
        name: Option<Name>,
        cabinets: &[Cabinet],
    ) -> Result<Self, Refusal> {
        let mut needs_name = matches!(wish, Destination::Load { .. });
        let mut alone = Self {
            wish,
            name,
            new: None,
        };
        if let Some(order) = order_in(&alone.wish) {
            let cabinet = Cabinet::find(cabinets, &order.game)?;
            let mut players = vec![alone.person()];
            players.extend(cabinet.computer(order.vs.as_deref())?);
            if order.second {
                cabinet.seat_second(&mut players)?;
            }
            alone.new = Some((order.clone(), players));
            needs_name |= cabinet.info().rated || order.daily;
        }
        if needs_name && alone.name.is_none() {
            return Err("Sign in with a name first.".into());
        }
        Ok(alone)
    }

    /// A game that pays no points asks for no name.
    pub fn person(&self) -> Player {
        Player::person(self.name.as_ref().map_or("Guest", Name::as_str))
    }
}

fn order_in(wish: &Destination) -> Option<&MatchRequest> {
    match wish {
        Destination::Play(order) => Some(order),
        Destination::Load { otherwise, .. } => otherwise.as_ref(),
        Destination::Room { .. } | Destination::Visit { .. } | Destination::Replay { .. } => None,
    }
}
