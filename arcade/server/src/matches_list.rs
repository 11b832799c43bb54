//! A player's list of their matches against people, in the order in which they want attention.

use std::time::{Duration, SystemTime};

use arcade_game::Seat;
use arcade_game::text::{lasting, listed};
use arcade_store::matches::InRoom;
use arcade_store::{Error, Name, Store, age, timestamp};

use crate::hub::StoredRoom;
use crate::wire::{Room, Waits};

/// `uptime` is the server's, in milliseconds.
pub fn of(store: &Store, player: &Name, uptime: u64) -> Result<Vec<Room>, Error> {
    let found = store.matches().in_rooms(player)?.into_iter();
    let mut rooms: Vec<Room> = found
        .filter_map(|found| row(found, player, uptime))
        .collect();
    rooms.sort_by_key(|room| room.waits);
    Ok(rooms)
}

fn row(found: InRoom, player: &Name, uptime: u64) -> Option<Room> {
    let stored = StoredRoom::parse(&found.text).ok()?;
    let own = stored
        .members
        .iter()
        .position(|member| member.is_called(player));
    let waits = waits(&stored, own.and_then(Seat::new), found.awaited)?;
    let mut players: Vec<String> = stored
        .members
        .iter()
        .map(|it| it.player.name.clone())
        .collect();
    players.extend(stored.invited().into_iter().map(String::from));
    let others = stored.people().into_iter().filter(|name| name != player);
    let left = stored
        .state
        .deadline
        .map(|at| Duration::from_millis(at.saturating_sub(uptime)));
    Some(Room {
        id: found.id,
        game: stored.purpose.request()?.order.game.clone(),
        vs: listed(others.map(String::from), "and"),
        age: found.updated.map(age).unwrap_or_default(),
        arranged: stored.purpose.arranged_by().is_some(),
        your_turn: waits == Waits::Turn,
        deadline: left
            .and_then(|left| SystemTime::now().checked_add(left))
            .map(timestamp),
        time_left: left.map(|left| lasting(left.as_secs())),
        players,
        waits,
    })
}

/// `None` for a room that holds nothing for this player.
fn waits(room: &StoredRoom, own: Option<Seat>, awaited: u8) -> Option<Waits> {
    let state = &room.state;
    let Some(own) = own else {
        return Some(Waits::Invitation);
    };
    match state.rematch {
        _ if room.is_waiting() => room.purpose.is_for_friends().then_some(Waits::Guest),
        _ if !state.is_over && awaited & (1 << own.index()) != 0 => Some(Waits::Turn),
        _ if state.offer.is_some_and(|offer| offer.by() != own) => Some(Waits::Offer),
        _ if !state.is_over => Some(Waits::Opponent),
        Some(by) if !by.contains(own) => Some(Waits::Rematch),
        Some(_) => Some(Waits::Guest),
        None => state.unseen_by.contains(&own).then_some(Waits::Result),
    }
}
