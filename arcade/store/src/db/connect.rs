//! Opening `arcade.db`, and making it first if need be.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::backup::Backup;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags};

use crate::error::Error;
use crate::files::access::{self, Readers};
use crate::files::disk;
use crate::files::folder::{Folder, SAVES};
use crate::upgrade::{self, release_1};

pub const FILE: &str = "arcade.db";
/// The write-ahead log, and its index.
pub const LOG: &str = "arcade.db-wal";
pub const INDEX: &str = "arcade.db-shm";
const DRAFT: &str = ".arcade.db.tmp";
/// How long a writer waits for another.
pub const PATIENCE: Duration = Duration::from_secs(5);
/// The system caches the file too, so a large cache of our own would only cost memory. On macOS
/// only `fullfsync` reaches the disk itself.
const SETTINGS: &str = "PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON;
    PRAGMA synchronous = NORMAL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON;
    PRAGMA journal_size_limit = 16777216; PRAGMA cache_size = -256";
const DAMAGED: &str =
    "It is left as it is. Bring a backup back with `arcade restore`, or move it away to start anew";

/// A connection that can write, to a file of today's format.
pub fn for_writing(folder: &Folder) -> Result<Connection, Error> {
    let path = folder.join(FILE);
    check_not_empty(&path)?;
    let failed = |error| explained("open", &path, &error);
    let mut db = open(&path).map_err(failed)?;
    // Reading would make a log that is read-only too, and that would outlast the cause.
    if db.is_readonly(MAIN_DB).map_err(failed)? {
        return Err(Error::disk("write", &path, "it is read-only"));
    }
    let format = checked_format(&db, &path)?;
    db.execute_batch(SETTINGS).map_err(failed)?;
    if format < upgrade::FORMAT {
        let _lock = folder.lock()?;
        upgrade::migrate(&mut db).map_err(|error| Error::disk("update", &path, error))?;
    }
    db.set_prepared_statement_cache_capacity(80);
    for secrets in [FILE, LOG, INDEX, SAVES] {
        access::protect(&folder.join(secrets));
    }
    Ok(db)
}

/// A connection that writes nothing to the folder, with whether it is to a copy. Data of an older
/// format is upgraded in a temporary copy.
pub fn for_reading(folder: &Folder) -> Result<(Connection, bool), Error> {
    let path = folder.join(FILE);
    let failed = |error| explained("read", &path, &error);
    let mut copy = Connection::open("").map_err(failed)?;
    if !path.exists() {
        fill(&mut copy, folder)?;
        return Ok((copy, true));
    }
    check_not_empty(&path)?;
    let db = open_read_only(folder).map_err(failed)?;
    if checked_format(&db, &path)? == upgrade::FORMAT {
        return Ok((db, false));
    }
    copy_all(&db, &mut copy).map_err(failed)?;
    upgrade::migrate(&mut copy).map_err(|error| Error::disk("read", &path, error))?;
    Ok((copy, true))
}

/// Builds the file under another name, with release 1's data in it. So whatever is called
/// `arcade.db` is whole, and the import happens once.
pub fn create(folder: &Folder) -> Result<(), Error> {
    let _lock = folder.lock()?;
    let path = folder.join(FILE);
    if path.exists() {
        return Ok(());
    }
    // The server waits for its own file, and putting that back would overwrite a new one.
    if folder.is_served() {
        return Err(Error::Moved(path));
    }
    let draft = folder.join(DRAFT);
    let build = || -> Result<(), Box<dyn std::error::Error>> {
        fs::remove_file(&draft).ok();
        drop(access::create(&draft, &path, Readers::Players)?);
        let mut db = open(&draft)?;
        db.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")?;
        fill(&mut db, folder)?;
        db.execute_batch("PRAGMA journal_mode = WAL")?;
        db.close().map_err(|(_, error)| error)?;
        fs::File::options().write(true).open(&draft)?.sync_all()?;
        set_stray_log_aside(folder)?;
        Ok(fs::rename(&draft, &path)?)
    };
    build().map_err(|error| {
        fs::remove_file(&draft).ok();
        match error.downcast() {
            Ok(error) => *error,
            Err(cause) => Error::disk("make", &path, cause),
        }
    })?;
    disk::sync_folder_of(&path);
    Ok(())
}

/// Opens a file that is there, and changes none of its settings.
pub fn open(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open_with_flags(absolute(path), flags)?;
    db.busy_timeout(PATIENCE)?;
    // Otherwise a query that might use a partial index is planned anew for each value it is given.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    Ok(db)
}

/// Copies every page in one step, so that no other writer can make it start again.
pub fn copy_all(from: &Connection, to: &mut Connection) -> rusqlite::Result<()> {
    let backup = Backup::new(from, to)?;
    backup.run_to_completion(i32::MAX, Duration::from_millis(10), None)
}

/// Refuses a file that is no arcade's, or is from a newer release.
pub fn checked_format(db: &Connection, path: &Path) -> Result<usize, Error> {
    let format = db.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0));
    let format = format.map_err(|error| explained("open", path, &error))? as usize;
    match format {
        0 => Err(Error::disk(
            "open",
            path,
            format!("it is no arcade's. {DAMAGED}"),
        )),
        1..=upgrade::FORMAT => Ok(format),
        _ => Err(Error::Newer {
            path: path.to_owned(),
            format,
            known: upgrade::FORMAT,
        }),
    }
}

/// SQLite's error, with what the folder's owner can do about it.
pub fn explained(verb: &str, path: &Path, error: &rusqlite::Error) -> Error {
    let code = error.sqlite_error_code();
    let advice = match code {
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => DAMAGED,
        Some(ErrorCode::DatabaseBusy) => "Another program is holding it",
        Some(ErrorCode::DiskFull) => "Make room on its disk",
        _ => "It needs a local disk with room, and leave to write to it and to its folder",
    };
    let cause = match code {
        // The longer message repeats the path.
        Some(ErrorCode::CannotOpen) => "it can't be opened".to_owned(),
        _ => error.to_string(),
    };
    Error::disk(verb, path, format!("{cause}. {advice}"))
}

/// SQLite would delete the log of an empty file.
fn check_not_empty(path: &Path) -> Result<(), Error> {
    if fs::metadata(path).is_ok_and(|file| file.len() == 0) {
        return Err(Error::disk("open", path, format!("it is empty. {DAMAGED}")));
    }
    Ok(())
}

/// SQLite needs a log and its index even to read, and here it may not make them.
fn open_read_only(folder: &Folder) -> rusqlite::Result<Connection> {
    let has_log = folder.join(LOG).exists();
    let lacks_index = has_log && !folder.join(INDEX).exists();
    let options = match (has_log, lacks_index) {
        (false, _) => "immutable=1",
        (true, false) => "mode=ro",
        (true, true) if cfg!(windows) => "vfs=win32-none",
        (true, true) => "vfs=unix-none",
    };
    let path = absolute(&folder.join(FILE));
    let path = percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let db = Connection::open_with_flags(format!("file:{path}?{options}"), flags)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    if lacks_index {
        // In this mode the index is kept in memory.
        db.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    }
    Ok(db)
}

/// Gives an empty database its tables, and release 1's data.
fn fill(db: &mut Connection, folder: &Folder) -> Result<(), Error> {
    let old = release_1::Files::read(folder)?;
    let mut fill = || -> rusqlite_migration::Result<()> {
        upgrade::migrate(db)?;
        let transaction = db.transaction()?;
        old.import(&transaction)?;
        Ok(transaction.commit()?)
    };
    fill().map_err(|error| Error::disk("make", &folder.join(FILE), error))
}

/// The log of a database that has been moved away may hold its last moves, and SQLite would take
/// it for the new one's.
fn set_stray_log_aside(folder: &Folder) -> std::io::Result<()> {
    let log = folder.join(LOG);
    fs::remove_file(folder.join(INDEX)).ok();
    if !fs::metadata(&log).is_ok_and(|log| log.len() > 0) {
        return Ok(());
    }
    let name = disk::first_free(&format!("{LOG}.stray"), |name| !folder.join(name).exists());
    fs::rename(&log, folder.join(&name))?;
    folder.remark(format!(
        "{LOG} was found without its database, and is kept as {name}. It may hold that database's \
         last moves: to get them, put it beside that file under its old name."
    ));
    Ok(())
}

/// SQLite would take a relative path that starts with `file:` for a URI.
fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
