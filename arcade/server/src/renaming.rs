//! Changing a name in the stored rooms, places and tournaments.

use std::collections::BTreeMap;

use arcade_store::matches::Write;
use arcade_store::{Error, Name, Store, TextTable};
use arcade_tournament::Stored;

use crate::hub::{StoredPlace, StoredRoom};

pub struct Renaming<'a> {
    old: &'a Name,
    new: &'a Name,
    /// Whether the player is gone, and the new name only stands in for them.
    is_gone: bool,
}

impl<'a> Renaming<'a> {
    pub fn moving(old: &'a Name, new: &'a Name) -> Self {
        Self {
            old,
            new,
            is_gone: false,
        }
    }

    pub fn forgetting(old: &'a Name, new: &'a Name) -> Self {
        Self {
            old,
            new,
            is_gone: true,
        }
    }

    /// A row that can't be read is left as it is.
    pub fn writes(&self, store: &Store) -> Result<Vec<Write>, Error> {
        let mut writes = Vec::new();
        let waiting = store.matches().in_rooms(self.old)?.into_iter();
        let mut rooms: BTreeMap<_, _> = waiting.map(|room| (room.id, room.text)).collect();
        rooms.extend(store.server().live_rooms()?);
        for (id, text) in rooms {
            if let Ok(room) = StoredRoom::parse(&text) {
                writes.extend(self.room(&id, room)?);
            }
        }
        for (ticket, text) in store.server().rows(TextTable::Places)? {
            writes.extend(self.place(ticket, &text));
        }
        for table in [
            TextTable::Tournaments,
            TextTable::LocalTournaments,
            TextTable::PastTournaments,
        ] {
            for (_, text) in store.server().rows(table)? {
                if let Ok(facts) = Stored::parse(&text) {
                    writes.extend(self.tournament(table, facts)?);
                }
            }
        }
        Ok(writes)
    }

    fn room(&self, id: &str, mut room: StoredRoom) -> Result<Vec<Write>, Error> {
        let people = room.people();
        if !people.contains(self.old) {
            return Ok(Vec::new());
        }
        let is_against_themselves = self.old != self.new && people.contains(self.new);
        if is_against_themselves && !room.state.is_over {
            return Err(self.meeting("a match or an invitation"));
        }
        // A tournament sees to its own rooms.
        if !(self.is_gone || is_against_themselves) || room.purpose.arranged_by().is_some() {
            room.rename(self.old, self.new);
            return Ok(vec![room.write(id)]);
        }
        let mut writes = vec![Write::Room(id.to_owned(), None)];
        if !room.state.is_over {
            let window = id.to_owned();
            writes.extend(room.state.match_id.map(|id| Write::Leave { id, window }));
            let text =
                "One of your opponents has left the arcade for good, so your match is called off.";
            let others = people.into_iter().filter(|name| name != self.old);
            writes.extend(others.map(|other| Write::Message(other, text.to_owned())));
        }
        Ok(writes)
    }

    fn place(&self, ticket: String, text: &str) -> Option<Write> {
        let mut place: StoredPlace = serde_json::from_str(text).ok()?;
        place.name.take_if(|name| name == self.old)?;
        place.name = Some(self.new.clone());
        let text = serde_json::to_string(&place).ok().filter(|_| !self.is_gone);
        Some(Write::Row(TextTable::Places, ticket, text))
    }

    fn tournament(&self, table: TextTable, mut facts: Stored) -> Result<Option<Write>, Error> {
        let is_open = table != TextTable::PastTournaments;
        let entrant = facts.person_named(self.old).filter(|_| is_open);
        if entrant.is_some() && self.old != self.new && facts.person_named(self.new).is_some() {
            return Err(self.meeting("a tournament"));
        }
        let is_orphaned = self.is_gone && is_open && self.old.matches(&facts.organiser);
        if !facts.rename(self.old, self.new) {
            return Ok(None);
        }
        if is_orphaned {
            // Nobody is left to start it, or to resume it.
            facts.cancelled |= !facts.started;
            facts.paused = false;
        }
        match entrant.filter(|_| self.is_gone) {
            Some(entrant) if facts.started => facts.out.push(entrant),
            Some(entrant) => drop(facts.entrants.remove(entrant)),
            None => {}
        }
        let text = serde_json::to_string(&facts).ok();
        Ok(Some(Write::Row(table, facts.id, text)))
    }

    fn meeting(&self, what: &str) -> Error {
        let Self { old, new, .. } = self;
        format!("{old} and {new} are both in {what} that hasn't ended. End that first.").into()
    }
}
