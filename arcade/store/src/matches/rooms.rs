//! A server's rooms. What a room's text holds is the server's business, but for the three fields
//! that the queries here name.

use std::time::SystemTime;

use rusqlite::{Connection, Result, params};

use crate::db::texts::TextTable;
use crate::db::values::{integer, time};
use crate::name::Name;

/// More than this wait for the next look.
const MOST_OVERDUE: u32 = 200;

/// A room's row, with the people in whose lists it stands.
#[derive(Clone, Debug)]
pub struct RoomRow {
    /// The room, as the server has written it.
    pub text: String,
    /// Those who have seats.
    pub players: Vec<Name>,
    /// Those who are asked to take one.
    pub invited: Vec<Name>,
}

/// A room in a player's list.
#[derive(Clone, Debug)]
pub struct InRoom {
    /// The last part of the room's link.
    pub id: String,
    /// The room, as the server has written it.
    pub text: String,
    /// A bit for each seat whose move it is.
    pub awaited: u8,
    /// When the last move of its match was made.
    pub updated: Option<SystemTime>,
}

/// `None` removes the room.
pub fn set(db: &Connection, id: &str, row: Option<&RoomRow>) -> Result<()> {
    TextTable::Rooms.set(db, id, row.map(|row| &*row.text))?;
    db.prepare_cached("DELETE FROM room_players WHERE room = ?")?
        .execute([id])?;
    let seated = row
        .iter()
        .flat_map(|row| &row.players)
        .map(|name| (name, false));
    let invited = row
        .iter()
        .flat_map(|row| &row.invited)
        .map(|name| (name, true));
    for (name, is_invited) in seated.chain(invited) {
        db.prepare_cached("INSERT OR IGNORE INTO room_players VALUES (?, ?, ?)")?
            .execute(params![name.key(), id, is_invited])?;
    }
    Ok(())
}

/// Newest first. In a match from release 2 both seats count as awaited until its next move.
pub fn of(db: &Connection, player: &Name) -> Result<Vec<InRoom>> {
    db.prepare_cached(
        "SELECT room, value, ifnull(awaited, 3), updated
         FROM room_players JOIN rooms ON rooms.id = room
         LEFT JOIN matches ON matches.id = rooms.match
         WHERE player = ? ORDER BY updated DESC, rooms.rowid DESC",
    )?
    .query_map([player.key()], |row| {
        Ok(InRoom {
            id: row.get(0)?,
            text: row.get(1)?,
            awaited: row.get(2)?,
            updated: row.get::<_, Option<_>>(3)?.map(time),
        })
    })?
    .collect()
}

pub fn count_seats(db: &Connection, player: &Name) -> Result<usize> {
    db.prepare_cached("SELECT count(*) FROM room_players WHERE player = ? AND NOT is_invited")?
        .query_row([player.key()], |row| Ok(row.get::<_, u32>(0)? as usize))
}

/// The rooms that a server needs at its start. One between friends stays on the disk, unless someone
/// was in it.
pub fn live(db: &Connection) -> Result<Vec<(String, String)>> {
    db.prepare(
        "SELECT id, value FROM rooms INDEXED BY live_rooms WHERE NOT is_for_friends
         UNION SELECT id, value FROM rooms WHERE id IN
             (SELECT value ->> '$.at' FROM places WHERE json_valid(value))",
    )?
    .query_map([], |row| row.try_into())?
    .collect()
}

pub fn has_deadlines(db: &Connection) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM rooms INDEXED BY deadlines WHERE deadline NOTNULL")?
        .exists([])
}

pub fn overdue(db: &Connection, uptime: u64) -> Result<Vec<(String, String)>> {
    db.prepare_cached("SELECT id, value FROM rooms WHERE deadline <= ? LIMIT ?")?
        .query_map(params![integer(uptime), MOST_OVERDUE], |row| row.try_into())?
        .collect()
}
