//! Checkpoints, which move the write-ahead log's pages into `arcade.db`. They wait for the disk.

use std::time::Duration;

use rusqlite::{Connection, Result};

use super::connect::PATIENCE;
use crate::upgrade;

/// SQLite's own interval, in pages of 4 KiB.
const BETWEEN_CHECKPOINTS: i64 = 1000;
/// A log starts again only in a moment without writers. Past this length they are made to wait for one.
const LONGEST: i64 = 4000;
/// Writers are held up while a checkpoint waits for a reader.
const WAIT_FOR_READERS: Duration = Duration::from_millis(50);

struct Progress {
    pages: i64,
    moved: i64,
}

pub fn is_due(db: &Connection) -> Result<bool> {
    let log = checkpoint(db, "NOOP")?;
    Ok(log.pages - log.moved >= BETWEEN_CHECKPOINTS)
}

pub fn shorten(db: &Connection) -> Result<()> {
    let log = checkpoint(db, "PASSIVE")?;
    let is_held_by_a_reader = log.pages - log.moved >= BETWEEN_CHECKPOINTS;
    if log.pages >= LONGEST && !is_held_by_a_reader {
        db.busy_timeout(WAIT_FOR_READERS)?;
        checkpoint(db, "RESTART")?;
        db.busy_timeout(PATIENCE)?;
    }
    // The first write after a checkpoint syncs the log's header. This one spares a player that.
    db.pragma_update(None, "user_version", upgrade::FORMAT as u32)
}

/// Leaves `arcade.db` whole by itself, even while another process has it open.
pub fn empty(db: &Connection) -> Result<()> {
    db.busy_timeout(Duration::from_secs(1))?;
    checkpoint(db, "TRUNCATE").map(drop)
}

fn checkpoint(db: &Connection, mode: &str) -> Result<Progress> {
    let mut query = db.prepare_cached(&format!("PRAGMA wal_checkpoint({mode})"))?;
    query.query_row([], |row| {
        Ok(Progress {
            pages: row.get(1)?,
            moved: row.get(2)?,
        })
    })
}
