//! What both halves of a room work with.

use arcade_game::Refusal;
use arcade_game::engine::Notice;
use arcade_store::TextTable;
use arcade_store::matches::Write;
use serde::{Deserialize, Serialize};

use super::audience::Audience;
use super::purpose::Purpose;
use super::rematch::Rematch;
use crate::hub::effect::{Effect, Member, Message};
use crate::hub::ids::{RoomId, VisitorId};

pub struct Context {
    pub id: RoomId,
    pub purpose: Purpose,
    pub audience: Audience,
    pub rematch: Rematch,
    pub effects: Vec<Effect>,
    /// The match that the room's row names, once it has a row.
    pub stored_with: Option<Option<String>>,
}

/// A row of `rooms`.
#[derive(Serialize, Deserialize)]
pub struct StoredRoom {
    pub purpose: Purpose,
    pub members: Vec<Member>,
    /// `None` until its first match has started.
    #[serde(rename = "match")]
    pub match_id: Option<String>,
    pub is_over: bool,
}

impl Context {
    pub fn new(id: RoomId, purpose: Purpose, members: Vec<Member>) -> Self {
        let watchers = Vec::new();
        let audience = Audience { members, watchers };
        Self {
            id,
            purpose,
            effects: audience.seated().map(Effect::Admit).collect(),
            audience,
            rematch: Rematch::default(),
            stored_with: None,
        }
    }

    pub fn notify(&mut self, visitor: VisitorId, notice: Notice) {
        self.effects.push(Effect::Notify(visitor, vec![notice]));
    }

    pub fn accept(&mut self, visitor: VisitorId) {
        self.effects.push(Effect::Answer(visitor, Ok(())));
    }

    pub fn refuse(&mut self, visitor: VisitorId, cause: impl Into<Refusal>) {
        self.effects
            .push(Effect::Answer(visitor, Err(cause.into())));
    }

    pub fn pass(&mut self, message: Message) {
        self.effects.push(Effect::Pass(message));
    }

    /// The write that lets the room outlast a restart.
    pub fn row(&mut self, match_id: Option<String>, is_over: bool) -> Write {
        self.stored_with = Some(match_id.clone());
        let (purpose, members) = (self.purpose.clone(), self.audience.members.clone());
        let stored = StoredRoom {
            purpose,
            members,
            match_id,
            is_over,
        };
        Write::Row(
            TextTable::Rooms,
            self.id.clone(),
            serde_json::to_string(&stored).ok(),
        )
    }
}
