//! What a server keeps in its data folder, besides the matches.

use std::fs::File;

use crate::accounts::keys::secret;
use crate::db::texts::TextTable;
use crate::db::{Database, Outlast};
use crate::error::Error;
use crate::files::folder::Folder;
use crate::matches::rooms;
use crate::name::Name;

/// A server's id, address, rooms and tournaments. [`Store::server`](crate::Store::server) gives it.
#[derive(Clone, Copy)]
pub struct ServerData<'a> {
    pub(crate) folder: &'a Folder,
    pub(crate) db: &'a Database,
}

impl ServerData<'_> {
    /// Keeps other servers off this folder, until the result is dropped. Two would both run its
    /// matches.
    pub fn reserve(self) -> Result<File, Error> {
        self.reserve_unless_served()?.ok_or_else(|| {
            let address = self.address().unwrap_or_default();
            format!("A server is running on this data folder already: {address}").into()
        })
    }

    /// The same, but `None` where a server is running.
    pub fn reserve_unless_served(self) -> Result<Option<File>, Error> {
        // Nobody makes a database in a folder that is reserved.
        self.db.prepare()?;
        self.folder.lock_out_servers()
    }

    /// The URL of the server that is running on this folder, if one is.
    pub fn running_at(self) -> Option<String> {
        let address = self.address()?;
        self.folder.is_served().then_some(address)
    }

    /// What tells this folder's server from every other. It is made when first needed.
    pub fn id(self) -> Result<String, Error> {
        self.db.write(Outlast::PowerCut, |db| {
            let id = TextTable::Server.get(db, "id")?.unwrap_or_else(secret);
            TextTable::Server.set(db, "id", Some(&id)).map(|()| id)
        })
    }

    /// Whether this folder's server has this id, and listened on this port last.
    pub fn is_at(self, id: &str, port: u16) -> bool {
        let is_own_port = |own: String| own.parse() == Ok(port);
        self.fact("id").as_deref() == Some(id) && self.fact("port").is_some_and(is_own_port)
    }

    /// The URL at which this folder was served last.
    pub fn address(self) -> Option<String> {
        self.fact("address")
    }

    /// Notes the URL at which this folder is served, for invitations, and the port behind that.
    pub fn set_address(self, url: &str, port: u16) -> Result<(), Error> {
        self.db.write(Outlast::Kill, |db| {
            TextTable::Server.set(db, "address", Some(url))?;
            TextTable::Server.set(db, "port", Some(&port.to_string()))
        })
    }

    /// The milliseconds for which it has run, as far as that is stored.
    pub fn uptime(self) -> u64 {
        self.fact("uptime")
            .and_then(|it| it.parse().ok())
            .unwrap_or(0)
    }

    /// The rooms that it needs at its start, each with its id.
    pub fn live_rooms(self) -> Result<Vec<(String, String)>, Error> {
        self.db.read(rooms::live)
    }

    /// Some of the rooms whose deadlines have passed. `None` where no room has a deadline.
    pub fn overdue_rooms(self, uptime: u64) -> Result<Option<Vec<(String, String)>>, Error> {
        self.db.read(|db| {
            rooms::has_deadlines(db)?
                .then(|| rooms::overdue(db, uptime))
                .transpose()
        })
    }

    /// In how many rooms a player has a seat.
    pub fn rooms_of(self, player: &Name) -> Result<usize, Error> {
        self.db.read(|db| rooms::count_seats(db, player))
    }

    /// Each row of a table, with its id.
    pub fn rows(self, table: TextTable) -> Result<Vec<(String, String)>, Error> {
        self.db.read(|db| table.all(db))
    }

    /// Reads a table's rows from the newest on, until `pick` has given the `most` that are wanted.
    pub fn newest_rows<T>(
        self,
        table: TextTable,
        most: usize,
        pick: impl Fn(&str) -> Option<T>,
    ) -> Result<Vec<T>, Error> {
        self.db.read(|db| table.newest(db, most, pick))
    }

    /// One row of a table.
    pub fn row(self, table: TextTable, id: &str) -> Result<Option<String>, Error> {
        self.db.read(|db| table.get(db, id))
    }

    fn fact(self, name: &str) -> Option<String> {
        self.row(TextTable::Server, name).ok()?
    }
}
