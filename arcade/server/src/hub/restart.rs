//! Reading back the rooms, tournaments and places of before a restart.
//!
//! No match is read here. A room does that when it is needed, so a restart takes little time
//! however many are in play.

use std::collections::{BTreeMap, HashMap};
use std::time::Instant;

use arcade_game::engine::Cabinet;
use arcade_game::engine::referee::Presence;
use arcade_game::{Refusal, Rng};
use arcade_store::matches::Write;
use arcade_store::{Error, Name, Store, TextTable};

use super::clients::visitors::{StoredPlace, Visitor, Visitors};
use super::effect::Member;
use super::hall::{Hall, Life};
use super::ids::{RoomId, fresh_key};
use super::room::Room;
use super::uptime::Uptime;
use crate::tournaments;

#[derive(Default)]
pub struct Restored {
    pub visitors: Visitors,
    pub rooms: BTreeMap<RoomId, Box<Room>>,
    pub tournaments: BTreeMap<RoomId, Hall>,
    /// They remove the rows that lead nowhere.
    pub writes: Vec<Write>,
    pub log: Vec<String>,
}

/// By where they are, and whose.
type Places = HashMap<(RoomId, Option<Name>), (String, StoredPlace)>;

/// A tournament or a room that can't be read is reported, and its row is left as it is.
pub fn restore(
    store: &Store,
    cabinets: &[Cabinet],
    rng: &mut Rng,
    uptime: Uptime,
    now: Instant,
) -> Result<Restored, Refusal> {
    let mut restored = Restored::default();
    let (mut places, mut unused) = (Places::new(), Vec::new());
    for (ticket, text) in store.server().rows(TextTable::Places)? {
        match serde_json::from_str::<StoredPlace>(&text) {
            Ok(place) => {
                let twin = places.insert((place.at.clone(), place.name.clone()), (ticket, place));
                unused.extend(twin.map(|(ticket, _)| ticket));
            }
            Err(_) => unused.push(ticket),
        }
    }
    let mut seat = |visitors: &mut Visitors, member: &mut Member, at: &RoomId, is_named: bool| {
        let name = if is_named {
            member.player.name.parse().ok()
        } else {
            None
        };
        let stored = places.remove(&(at.clone(), name.clone()));
        member.visitor = Some(visitors.restore(name, stored, now));
        member.set_presence(Presence::Away(now));
    };

    for (id, text) in store.server().rows(TextTable::Tournaments)? {
        let rng = Rng::keyed(fresh_key(rng));
        let tournament = match tournaments::read(&text, store, cabinets) {
            Ok(tournament) => tournament,
            Err(Error::Refused(cause)) => {
                restored
                    .log
                    .push(format!("The tournament {id} is not resumed: {cause}"));
                continue;
            }
            Err(error) => return Err(error.into()),
        };
        let id = tournament.id().to_owned();
        let life = if tournament.facts().started {
            Life::AwaitingReturn
        } else {
            Life::Open
        };
        let mut tournament = Hall::new(tournament, life, rng, now);
        for entrant in people(tournament.entrants_mut()) {
            seat(&mut restored.visitors, entrant, &id, true);
            place(&mut restored.visitors, entrant, |visitor| {
                visitor.place.tournament = Some(id.clone())
            });
        }
        restored.tournaments.insert(id, tournament);
    }

    for (id, text) in store.server().live_rooms()? {
        let mut room = match Room::restored(
            id.clone(),
            &text,
            cabinets,
            Rng::keyed(fresh_key(rng)),
            uptime,
            now,
        ) {
            Ok(room) => Box::new(room),
            Err(cause) => {
                restored
                    .log
                    .push(format!("The room {id} is not resumed: {cause}"));
                continue;
            }
        };
        if let Some(by) = room.purpose().arranged_by().cloned() {
            let is_over = room.is_over();
            let tournament = restored.tournaments.get_mut(&by);
            if !tournament.is_some_and(|by| by.restore_room(&id, room.members_mut(), is_over)) {
                continue;
            }
        } else {
            let is_named = !room.purpose().is_anonymous();
            for member in people(room.members_mut()) {
                seat(&mut restored.visitors, member, &id, is_named);
            }
        }
        for member in people(room.members_mut()) {
            place(&mut restored.visitors, member, |visitor| {
                visitor.place.room = Some(id.clone())
            });
        }
        restored.rooms.insert(id, room);
    }

    unused.extend(places.into_values().map(|(ticket, _)| ticket));
    let removal = |ticket| Write::Row(TextTable::Places, ticket, None);
    restored.writes = unused.into_iter().map(removal).collect();
    Ok(restored)
}

fn people(members: &mut [Member]) -> impl Iterator<Item = &mut Member> {
    members.iter_mut().filter(|member| !member.player.is_bot())
}

fn place(visitors: &mut Visitors, member: &Member, put: impl FnOnce(&mut Visitor)) {
    if let Some(visitor) = member.visitor.and_then(|id| visitors.get(id)) {
        put(visitor);
    }
}
