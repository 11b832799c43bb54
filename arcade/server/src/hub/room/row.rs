//! What lets a room outlast a restart, or wait on the disk while nobody is in it.

use std::sync::Arc;

use arcade_game::engine::referee::Offer;
use arcade_game::{Refusal, Seat, Seats};
use arcade_store::Name;
use arcade_store::matches::{RoomRow, Write};
use serde::{Deserialize, Serialize};

use super::purpose::Purpose;
use crate::hub::effect::Member;

/// A row of `rooms`.
#[derive(Serialize, Deserialize)]
pub struct StoredRoom {
    pub purpose: Purpose,
    pub members: Vec<Member>,
    #[serde(flatten)]
    pub state: RoomState,
}

/// The part of the row that changes while the same people play.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RoomState {
    /// `None` until its first match has started.
    #[serde(rename = "match")]
    pub match_id: Option<String>,
    pub is_over: bool,
    /// When a long clock runs out, in the server's uptime.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadline: Option<u64>,
    /// The friends who want a rematch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rematch: Option<Seats>,
    /// A tie or a takeback that waits for its answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offer: Option<Offer>,
    /// The friends who have yet to see how the match has ended.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unseen_by: Vec<Seat>,
}

impl StoredRoom {
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let stored: Self = serde_json::from_str(text).map_err(|error| error.to_string())?;
        let seats = stored.purpose.seats().min(Seat::MOST);
        let fewest = if matches!(stored.purpose, Purpose::Pair(_)) {
            1
        } else {
            seats
        };
        match (fewest..=seats).contains(&stored.members.len()) {
            true => Ok(stored),
            false => Err("it is damaged.".into()),
        }
    }

    /// Whether it has a seat to fill before its match starts.
    pub fn is_waiting(&self) -> bool {
        self.members.len() < self.purpose.seats()
    }

    pub fn write(&self, id: &str) -> Write {
        let people = self.members.iter().map(|member| &member.player);
        // Someone who plays alone finds their match among their saves.
        let people = people.filter(|player| !player.is_bot() && !self.purpose.is_for_one());
        let row = serde_json::to_string(self).ok().map(|text| RoomRow {
            text,
            players: people.flat_map(|player| player.name.parse()).collect(),
            invited: self.invited(),
        });
        Write::Room(id.to_owned(), row)
    }

    /// The people who have seats in it, and whoever is invited.
    pub fn people(&self) -> Vec<Name> {
        let players = self.members.iter().map(|member| &member.player);
        let people = players.filter(|player| !player.is_bot() && !self.purpose.is_anonymous());
        people
            .flat_map(|person| person.name.parse())
            .chain(self.invited())
            .collect()
    }

    pub fn rename(&mut self, old: &Name, new: &Name) {
        let people = self
            .members
            .iter_mut()
            .filter(|member| !member.player.is_bot());
        for member in people.filter(|member| member.is_called(old)) {
            member.player.name = new.to_string();
        }
        if let Purpose::Pair(request) = &mut self.purpose {
            let invited = Arc::make_mut(request).order.invite.iter_mut();
            for name in invited.filter(|name| old.matches(name)) {
                *name = new.to_string();
            }
        }
    }

    /// Those who are asked to take its free seats.
    pub fn invited(&self) -> Vec<Name> {
        self.purpose.invited(&self.members)
    }
}
