//! The connections to `arcade.db`, and its transactions.

pub mod connect;
mod log;
pub mod texts;
pub mod values;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};
use std::{fs, mem};

use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode};

use crate::error::Error;
use crate::files::folder::Folder;
use crate::upgrade::release_1;
use connect::{FILE, LOG, PATIENCE, explained};

pub struct Database {
    folder: Folder,
    path: PathBuf,
    /// The connections that no thread is using. With one each, readers never wait.
    idle: Mutex<Vec<Connection>>,
    /// The upgraded copy of an older database that can't be written.
    copy: Mutex<Option<Connection>>,
    /// The file that was opened. From then on, a missing or another one is a loss.
    opened: OnceLock<FileId>,
    /// Whether [`tend`](Self::tend) makes the checkpoints, in place of whoever commits.
    is_tended: AtomicBool,
    is_in_checkpoint: AtomicBool,
}

/// What a commit has to outlast.
#[derive(Clone, Copy, PartialEq)]
pub enum Outlast {
    Kill,
    PowerCut,
}

/// Tells a file from another of the same name. A deleted file's inode may be given to a new one.
#[derive(PartialEq)]
struct FileId {
    inode: u64,
    created: Option<SystemTime>,
}

impl Database {
    pub fn new(folder: Folder) -> Self {
        Self {
            path: folder.join(FILE),
            folder,
            idle: Mutex::default(),
            copy: Mutex::default(),
            opened: OnceLock::new(),
            is_tended: AtomicBool::new(false),
            is_in_checkpoint: AtomicBool::new(false),
        }
    }

    /// Opens the file, if it is there, to see that it can be read.
    pub fn check(&self) -> Result<(), Error> {
        match self.path.exists() {
            true => self.read(|_| Ok(())),
            false => self.check_in_place(),
        }
    }

    /// Opens the file, and makes it first if need be. That takes the folder's lock.
    pub fn prepare(&self) -> Result<(), Error> {
        self.run("open", self.connection()?, |_| Ok(()))
    }

    /// Fails once the file that was opened has been moved, deleted or replaced.
    pub fn check_in_place(&self) -> Result<(), Error> {
        match self.opened.get() {
            Some(opened) if FileId::of(&self.path).as_ref() != Some(opened) => {
                Err(Error::Moved(self.path.clone()))
            }
            _ => Ok(()),
        }
    }

    /// Runs queries on one state of the file. A folder with nothing in it is left as it is.
    pub fn read<T: Default>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Error> {
        let is_there = self.opened.get().is_some() || self.path.exists();
        if !is_there && !release_1::is_due(&self.folder) {
            return Ok(T::default());
        }
        let query = |db: &mut Connection| query(&*db.transaction()?);
        match self.connection() {
            Ok(db) => self.run("read", db, query),
            Err(unwritable @ Error::Disk(_)) => {
                let copy = self.copy.lock().take().map(|db| Ok((db, true)));
                let opened = copy.unwrap_or_else(|| connect::for_reading(&self.folder));
                let (mut db, is_copy) = opened.or(Err(unwritable))?;
                let found = query(&mut db);
                *self.copy.lock() = is_copy.then_some(db);
                found.map_err(|error| explained("read", &self.path, &error))
            }
            Err(error) => Err(error),
        }
    }

    /// Makes all of a change or none of it.
    pub fn write<T>(
        &self,
        outlast: Outlast,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Error> {
        self.run("write", self.connection()?, |db| {
            if outlast == Outlast::Kill {
                return transact(db, change);
            }
            db.pragma_update(None, "synchronous", "FULL")?;
            let done = transact(db, change)?;
            db.pragma_update(None, "synchronous", "NORMAL").ok();
            Ok(done)
        })
    }

    /// As [`write`](Self::write), but gives `None` at once where it might have to wait for another
    /// writer or for the disk.
    pub fn write_unless_busy<T>(
        &self,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<Option<T>, Error> {
        self.check_in_place()?;
        let is_free = !self.is_in_checkpoint.load(Ordering::SeqCst);
        let Some(db) = self.idle.lock().pop_if(|_| is_free) else {
            return Ok(None);
        };
        self.run("write", db, |db| {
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

    /// Makes a checkpoint if one is due. After the first call no commit makes one, so keep calling.
    pub fn tend(&self) -> Result<(), Error> {
        if !self.is_tended.swap(true, Ordering::SeqCst) {
            for db in self.idle.lock().iter() {
                db.pragma_update(None, "wal_autocheckpoint", 0).ok();
            }
        }
        // The open connections can still reach the files, and so can put the last moves where they
        // belong.
        if self.check_in_place().is_err() || !self.folder.join(LOG).exists() {
            self.close();
        }
        self.run("write", self.connection()?, |db| {
            if !log::is_due(db)? {
                return Ok(());
            }
            self.is_in_checkpoint.store(true, Ordering::SeqCst);
            let done = log::shorten(db);
            self.is_in_checkpoint.store(false, Ordering::SeqCst);
            done
        })
    }

    /// Leaves the file whole by itself. It is opened again when it is next needed.
    pub fn close(&self) {
        let connections = mem::take(&mut *self.idle.lock());
        if let Some(db) = connections.first() {
            // If this fails the log stays, and the next open reads it.
            log::empty(db).ok();
        }
    }

    /// A connection that has failed is closed, so the next try starts afresh.
    fn run<T>(
        &self,
        verb: &str,
        mut db: Connection,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Error> {
        let done = work(&mut db).map_err(|error| explained(verb, &self.path, &error))?;
        self.idle.lock().push(db);
        Ok(done)
    }

    fn connection(&self) -> Result<Connection, Error> {
        self.check_in_place()?;
        if let Some(db) = self.idle.lock().pop() {
            return Ok(db);
        }
        if self.opened.get().is_none() && !self.path.exists() {
            connect::create(&self.folder)?;
        }
        let db = connect::for_writing(&self.folder)?;
        if self.is_tended.load(Ordering::SeqCst) {
            db.pragma_update(None, "wal_autocheckpoint", 0).ok();
        }
        if let Some(file) = FileId::of(&self.path) {
            self.opened.set(file).ok();
        }
        Ok(db)
    }
}

impl FileId {
    /// It doesn't open the file: closing that again would drop SQLite's locks.
    fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok()?;
        #[cfg(unix)]
        let inode = std::os::unix::fs::MetadataExt::ino(&file);
        #[cfg(not(unix))]
        let inode = 0;
        let created = file.created().ok();
        Some(Self { inode, created })
    }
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
