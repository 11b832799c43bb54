//! What a room is for, and what follows from that.

use std::sync::Arc;

use arcade_game::engine::referee::{Placement, Presence, Referee};
use arcade_store::Name;
use arcade_store::matches::autosave_name_of;
use serde::{Deserialize, Serialize};

use super::audience::Audience;
use crate::hub::checked_request::CheckedRequest;
use crate::hub::effect::Member;
use crate::hub::ids::RoomId;
use crate::wire::{Destination, MatchRequest, Posting};

/// Who plays in a room, and how its matches come about.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    /// The people at one device, who came with this wish.
    Alone {
        wish: Destination,
        is_anonymous: bool,
    },
    /// People who have found each other by a link or by their options.
    Pair(Arc<CheckedRequest>),
    /// Two whom someone else has sent here for one match. Links lead there.
    Arranged {
        options: Arc<CheckedRequest>,
        by: RoomId,
        /// What its round is called.
        #[serde(default)]
        round: Option<String>,
    },
}

impl Purpose {
    pub fn request(&self) -> Option<&Arc<CheckedRequest>> {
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
            Self::Pair(options) if options.is_for_friends() => Placement::Friends {
                clock: options.clock(),
            },
            Self::Pair(options) => Placement::Pair {
                clock: options.clock(),
            },
            Self::Arranged { options, .. } if options.has_long_clock() => Placement::League {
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

    /// Whether its match goes on when its players leave.
    pub fn waits(&self) -> bool {
        self.placement().waits()
    }

    pub fn is_league(&self) -> bool {
        self.waits() && self.arranged_by().is_some()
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

    /// How many members the room has once its match starts.
    pub fn seats(&self) -> usize {
        self.request().map_or(1, |request| request.seats())
    }

    /// Those for whom a seat is still kept.
    pub fn invited(&self, members: &[Member]) -> Vec<Name> {
        let names = self
            .request()
            .into_iter()
            .flat_map(|request| &request.order.invite);
        let is_awaited = |name: &Name| {
            members.len() < self.seats() && !members.iter().any(|it| it.is_called(name))
        };
        names
            .flat_map(|name| name.parse())
            .filter(is_awaited)
            .collect()
    }

    /// Frees the seat that was kept for someone.
    pub fn uninvite(&mut self, name: &Name) {
        if let Self::Pair(request) = self {
            Arc::make_mut(request)
                .order
                .invite
                .retain(|invited| !name.matches(invited));
        }
    }

    /// Strangers who play over days come and go as friends do.
    pub fn befriend_if_slow(&mut self) {
        if let Self::Pair(request) = self
            && request.has_long_clock()
        {
            Arc::make_mut(request).order.vs = Some(MatchRequest::FRIEND.to_owned());
        }
    }

    pub fn has_long_clock(&self) -> bool {
        self.request()
            .is_some_and(|request| request.has_long_clock())
    }

    pub fn is_for_strangers(&self) -> bool {
        matches!(self, Self::Pair(options) if !options.is_for_friends())
    }

    /// Whether it is for people who want these options.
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

    /// Only strangers are in the lobby, and only while one of them is there.
    pub fn posting(&self, room: &str, audience: &Audience) -> Option<Posting> {
        let request = self.request().filter(|_| self.is_for_strangers())?;
        let is_here =
            |member: &Member| member.presence == Presence::Here && !member.player.is_bot();
        let names = audience.members.iter().map(|member| &*member.player.name);
        audience.members.iter().any(is_here).then(|| Posting {
            id: room.to_owned(),
            game: request.order.game.clone(),
            title: names
                .collect::<Vec<_>>()
                .join(if request.seats() > 2 { ", " } else { " vs " }),
            remark: request.summary(),
            is_due: false,
        })
    }
}

fn order_in(wish: &Destination) -> Option<&MatchRequest> {
    match wish {
        Destination::Play(order) => Some(order),
        Destination::Load { otherwise, .. } => otherwise.as_ref(),
        Destination::Room { .. } | Destination::Visit { .. } | Destination::Replay { .. } => None,
    }
}
