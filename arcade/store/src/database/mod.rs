//! `arcade.db`: making it, opening it, and its transactions.

pub mod dailies;
pub mod history;
mod import;
pub mod matches;
pub mod messages;
pub mod results;
pub mod rivals;
pub mod seats;
pub mod skills;
pub mod tables;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, io};

use arcade_game::text::printable;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};
use rusqlite_migration::{M, Migrations};

use crate::disk;
use crate::fault::Fault;
use crate::folder::Folder;

const FILE: &str = "arcade.db";
const DRAFT: &str = ".arcade.db.tmp";
/// Each step leads to the next format. A released step never changes.
const STEPS: [M; 1] = [M::up(include_str!("schema.sql"))];
/// How long a writer waits for another.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Database {
    folder: Folder,
    /// The connections that no thread is using. With one each, readers never wait.
    idle: Mutex<Vec<Connection>>,
    /// From then on, a missing file is a loss and not a first use.
    was_opened: AtomicBool,
}

/// What a commit has to outlast.
#[derive(Clone, Copy, PartialEq)]
pub enum Outlast {
    Kill,
    PowerCut,
}

impl Database {
    pub fn new(folder: Folder) -> Self {
        Self {
            folder,
            idle: Mutex::default(),
            was_opened: AtomicBool::new(false),
        }
    }

    /// Opens the file, if it is there, to see that it can be used.
    pub fn check(&self) -> Result<(), Fault> {
        if !self.path().exists() {
            return Ok(());
        }
        self.prepare()
    }

    /// Opens the file, and makes it first if need be. That takes the folder's lock.
    pub fn prepare(&self) -> Result<(), Fault> {
        self.with_connection("open", |_| Ok(()))
    }

    /// Runs queries on one state of the file. A folder with nothing in it is left as it is.
    pub fn read<T: Default>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Fault> {
        let is_there = self.was_opened.load(Ordering::Relaxed) || self.path().exists();
        if !is_there && !import::is_due(&self.folder) {
            return Ok(T::default());
        }
        self.with_connection("read", |db| query(&*db.transaction()?))
    }

    /// Makes all of a change or none of it.
    pub fn write<T>(
        &self,
        outlast: Outlast,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Fault> {
        self.with_connection("write", |db| {
            if outlast == Outlast::Kill {
                return transact(db, change);
            }
            db.pragma_update(None, "synchronous", "FULL")?;
            let done = transact(db, change)?;
            db.pragma_update(None, "synchronous", "NORMAL").ok();
            Ok(done)
        })
    }

    /// As [`write`](Self::write), but gives `None` at once where another writer is at work.
    pub fn write_unless_busy<T>(
        &self,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<Option<T>, Fault> {
        self.with_connection("write", |db| {
            db.busy_timeout(Duration::ZERO)?;
            let done = transact(db, change);
            db.busy_timeout(PATIENCE)?;
            let is_busy = |error: &rusqlite::Error| {
                error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && db.is_autocommit()
            };
            match done {
                Err(error) if is_busy(&error) => Ok(None),
                done => done.map(Some),
            }
        })
    }

    /// A connection that has failed is closed, so the next try starts afresh.
    fn with_connection<T>(
        &self,
        verb: &str,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Fault> {
        let idle = self.idle().pop();
        let mut connection = idle.map_or_else(|| self.open(), Ok)?;
        let done = work(&mut connection).map_err(|error| self.fault(verb, &error))?;
        self.idle().push(connection);
        Ok(done)
    }

    fn open(&self) -> Result<Connection, Fault> {
        let path = self.path();
        if !path.exists() && !self.was_opened.load(Ordering::Relaxed) {
            self.create()?;
        }
        let failed = |error| self.fault("open", &error);
        let mut connection = connect(&path).map_err(failed)?;
        let format =
            connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0));
        match format.map_err(failed)? as usize {
            0 => {
                return Err(Fault::disk(
                    "open",
                    &path,
                    format!("it is empty, or is no arcade's. {DAMAGED}"),
                ));
            }
            format if format > STEPS.len() => return Err(newer(&path, format)),
            format if format < STEPS.len() => {
                let _lock = self.folder.lock()?;
                migrate(&mut connection).map_err(|error| Fault::disk("update", &path, error))?;
            }
            _ => {}
        }
        // The system caches the file too, so a large cache of our own would only cost memory.
        let settings = "PRAGMA synchronous = NORMAL; PRAGMA cache_size = -256";
        connection.execute_batch(settings).map_err(failed)?;
        connection.set_prepared_statement_cache_capacity(80);
        for file in self.files() {
            disk::share(&file);
        }
        self.was_opened.store(true, Ordering::Relaxed);
        Ok(connection)
    }

    /// Builds the file under another name, with release 1's data in it. So whatever is called
    /// `arcade.db` is whole, and the import happens once.
    fn create(&self) -> Result<(), Fault> {
        let _lock = self.folder.lock()?;
        let ([path, log, index], draft) = (self.files(), self.folder.join(DRAFT));
        if path.exists() {
            return Ok(());
        }
        let old = import::Files::read(&self.folder)?;
        let build = || -> Result<(), Box<dyn std::error::Error>> {
            // A log that a removed file has left would be taken for this one's.
            for leftover in [&draft, &log, &index] {
                fs::remove_file(leftover).ok();
            }
            disk::create_private(&draft)?;
            let mut db = connect(&draft)?;
            db.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")?;
            migrate(&mut db)?;
            transact(&db, |db| old.import(db))?;
            db.execute_batch("PRAGMA journal_mode = WAL")?;
            db.close().map_err(|(_, error)| error)?;
            fs::File::options().write(true).open(&draft)?.sync_all()?;
            disk::share(&draft);
            Ok(fs::rename(&draft, &path)?)
        };
        build().map_err(|error| {
            fs::remove_file(&draft).ok();
            Fault::disk("make", &path, error)
        })?;
        disk::sync_folder_of(&path);
        Ok(())
    }

    fn fault(&self, verb: &str, error: &rusqlite::Error) -> Fault {
        let advice = match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => DAMAGED,
            Some(ErrorCode::DatabaseBusy) => "Another program is holding it",
            Some(ErrorCode::DiskFull) => "Make room on its disk",
            _ => "It needs a local disk with room, and leave to write to it and to its folder",
        };
        let cause = match error.sqlite_error() {
            // The longer message repeats the path.
            Some(error) if error.code == ErrorCode::CannotOpen => "it can't be opened".to_owned(),
            _ => error.to_string(),
        };
        Fault::disk(verb, &self.path(), format!("{cause}. {advice}"))
    }

    fn path(&self) -> PathBuf {
        self.folder.join(FILE)
    }

    fn files(&self) -> [PathBuf; 3] {
        ["", "-wal", "-shm"].map(|ending| self.folder.join(&format!("{FILE}{ending}")))
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Connection>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

const DAMAGED: &str =
    "It is left as it is. Restore it from a backup, or move it away to start anew";

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    // SQLite would take a relative path that starts with `file:` for a URI.
    let absolute: io::Result<PathBuf> = std::path::absolute(path);
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(absolute.as_deref().unwrap_or(path), flags)?;
    connection.busy_timeout(PATIENCE)?;
    // Otherwise a query that might use a partial index is planned anew for each value it is given.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    Ok(connection)
}

fn migrate(db: &mut Connection) -> rusqlite_migration::Result<()> {
    Migrations::new(STEPS.into()).to_latest(db)
}

/// After a failure the caller closes the connection, which rolls back. rusqlite's own transaction
/// would parse these two statements anew for each move.
fn transact<T>(
    db: &Connection,
    change: impl FnOnce(&Connection) -> rusqlite::Result<T>,
) -> rusqlite::Result<T> {
    let run = |statement| db.prepare_cached(statement)?.execute([]);
    run("BEGIN IMMEDIATE")?;
    let done = change(db)?;
    run("COMMIT").map(|_| done)
}

fn newer(path: &Path, format: usize) -> Fault {
    let (path, known) = (path.display(), STEPS.len());
    let message = format!(
        "{path} is from a newer release. It has format {format}, and this arcade reads up to \
         {known}. Update the arcade."
    );
    Fault::Newer(printable(&message).into())
}
