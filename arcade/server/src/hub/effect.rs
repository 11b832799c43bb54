//! What rooms and tournaments ask of the hub.

use std::sync::Arc;
use std::time::Instant;

use arcade_game::engine::referee::Presence;
use arcade_game::engine::{Frame, Notice};
use arcade_game::{Carried, Player, Refusal, Seats};
use arcade_store::Name;
use arcade_store::matches::Write;
use arcade_tournament::Score;
use serde::{Deserialize, Serialize};

use super::checked_request::CheckedRequest;
use super::ids::{RoomId, VisitorId};
use super::jobs::job::{Lane, Task};
use crate::wire::{Destination, MatchRequest, Part, Sheet};

pub const WRITE_FAILED: &str =
    "The server can't write to its disk. It keeps trying, and play goes on.";

pub const FOLDER_GONE: &str =
    "The server has lost its data folder, so it takes no moves for now. Its owner has been told.";

pub const WRITE_LOST: &str =
    "The server has met a fault in its own code while storing this match, which has ended.";

pub const NO_DISK: &str = "The server can't write to its disk, so that has to wait.";

/// Whether a line was accepted.
pub type Reply = Result<(), Refusal>;

pub enum Effect {
    /// The visitor is now in the room or tournament that says so.
    Admit(VisitorId),
    /// Adds to the news in the visitor's next frame.
    Notify(VisitorId, Vec<Notice>),
    /// The visitor's next frame announces the link that leads here.
    Invite(VisitorId),
    /// The visitor's next frame has these standings. Unlike news, they are not sent again.
    Standings(VisitorId, Notice),
    /// The visitor's next frame answers the line that is being played.
    Answer(VisitorId, Reply),
    /// The visitor's next frame is their last.
    Dismiss(VisitorId),
    /// Sends a frame, with the wish that leads back if that has changed. Its link is only the last part.
    Show(VisitorId, Box<Frame>, Option<Destination>),
    /// Sends a tournament as data, to a client that has asked for that.
    Sheet(VisitorId, Arc<Sheet>, Part),
    /// Answers `!rating` from `rating.txt`.
    TellPoints(VisitorId),
    /// Ends the visitor's stay, and says why.
    Evict(VisitorId, Refusal),
    /// A job, which is charged to this visitor or else to the room's tournament.
    Work(Option<VisitorId>, Lane, Task),
    /// Stores these together with the places of these visitors. The receipt is that of the first.
    Store(Vec<Write>, Vec<VisitorId>),
    /// Stores something that nobody waits for.
    Write(Write),
    /// Stores the visitor's place, and nobody waits for that.
    StorePlace(VisitorId),
    Log(String),
    /// A player has left this room to look for a stranger.
    Seek(Member, Arc<CheckedRequest>),
    /// A player has left this room to play the computer.
    PlayAlone(VisitorId, MatchRequest),
    Pass(Message),
}

/// What a room or a hall has asked for since its last input.
#[derive(Default)]
pub struct Effects(Vec<Effect>);

impl Effects {
    pub fn push(&mut self, effect: Effect) {
        self.0.push(effect);
    }

    pub fn extend(&mut self, effects: impl IntoIterator<Item = Effect>) {
        self.0.extend(effects);
    }

    pub fn notify(&mut self, visitor: VisitorId, notice: Notice) {
        self.push(Effect::Notify(visitor, vec![notice]));
    }

    pub fn accept(&mut self, visitor: VisitorId) {
        self.push(Effect::Answer(visitor, Ok(())));
    }

    pub fn refuse(&mut self, visitor: VisitorId, cause: impl Into<Refusal>) {
        self.push(Effect::Answer(visitor, Err(cause.into())));
    }

    pub fn pass(&mut self, message: Message) {
        self.push(Effect::Pass(message));
    }

    pub fn take(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.0)
    }
}

/// What passes between rooms and tournaments, neither of which knows the other.
pub enum Message {
    /// It is empty and done.
    Closed,
    /// From a room: it has loaded this match, which another room may have had.
    Opened(String),
    /// From a room: its match has ended, and that is stored.
    Ended(Score),
    /// From a tournament: opens a room for a match.
    Arrange(RoomId, Box<Arrangement>),
    /// From a tournament: gives a name its seat in this room. Anyone else watches.
    Seat(VisitorId, Option<Name>, RoomId),
    /// From a tournament: has this room show its frame to a visitor.
    Refresh(VisitorId, RoomId),
    /// From a tournament: starts this room's clocks again after a restart.
    Wake(RoomId),
    /// From a tournament: a spectator has left this room.
    Release(VisitorId, RoomId),
    /// From a tournament: the players in these seats are out, and forfeit.
    Unseat(Seats, RoomId),
    /// From a tournament: this room's match counts for nobody.
    CallOff(RoomId),
}

/// A match that a tournament asks for.
pub struct Arrangement {
    pub options: Arc<CheckedRequest>,
    pub members: [Member; 2],
    /// What its round is called.
    pub round: String,
}

/// A player in a room or a tournament.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    pub player: Player,
    /// What they bring from their last match.
    pub carried: Option<Carried>,
    /// `None` for a bot, and for someone who has left.
    #[serde(skip)]
    pub visitor: Option<VisitorId>,
    #[serde(skip)]
    pub presence: Presence,
    /// Whether they have lost their connection, and haven't been seen since.
    #[serde(skip)]
    pub has_dropped_out: bool,
}

impl Member {
    pub fn new(player: Player, visitor: Option<VisitorId>) -> Self {
        Self {
            player,
            carried: None,
            visitor,
            presence: Presence::Here,
            has_dropped_out: false,
        }
    }

    pub fn is_called(&self, name: &Name) -> bool {
        name.matches(&self.player.name)
    }

    /// Time away counts only from then on.
    pub fn excuse_until(&mut self, then: Instant) {
        if let Presence::Away(since) = &mut self.presence {
            *since = then;
        }
    }

    /// A bot is always here.
    pub fn set_presence(&mut self, presence: Presence) {
        if self.player.is_bot() {
            return;
        }
        self.has_dropped_out = match presence {
            Presence::Here => false,
            Presence::Away(_) => true,
            Presence::Left => self.has_dropped_out,
        };
        self.presence = presence;
        if presence == Presence::Left {
            self.visitor = None;
        }
    }
}
