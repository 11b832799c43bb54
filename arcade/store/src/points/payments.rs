//! The `payments` table, and the drafts of `rating.txt` that its rows are marked with.

use std::path::PathBuf;

use rusqlite::{Connection, Result};

use crate::db::values::integer;
use crate::files::disk::{file_names, followed};
use crate::files::folder::{Folder, RATINGS};

const DRAFT_START: &str = ".payment-";
const DRAFT_END: &str = ".tmp";

pub struct Payment {
    pub number: i64,
    pub name: String,
    pub points: u64,
}

/// Books whatever each person's running total exceeds their best by. Returns whether there was any.
pub fn book(db: &Connection, number: i64, totals: &[u64]) -> Result<bool> {
    let mut owes = false;
    for (seat, &total) in (0..).zip(totals).filter(|&(_, &total)| total > 0) {
        let values = [number, seat, integer(total)];
        let booked = db
            .prepare_cached(
                "INSERT INTO payments (match, name, points) SELECT match, name, ?3 - paid FROM seats
                 WHERE match = ?1 AND seat = ?2 AND player IS NOT NULL AND paid < ?3",
            )?
            .execute(values)?;
        if booked > 0 {
            db.prepare_cached("UPDATE seats SET paid = ?3 WHERE match = ?1 AND seat = ?2")?
                .execute(values)?;
            owes = true;
        }
    }
    Ok(owes)
}

/// Oldest first.
pub fn owed(db: &Connection) -> Result<Vec<Payment>> {
    let query = "SELECT number, name, points FROM payments WHERE draft IS NULL ORDER BY number";
    db.prepare_cached(query)?
        .query_map([], |row| {
            Ok(Payment {
                number: row.get(0)?,
                name: row.get(1)?,
                points: row.get::<_, i64>(2)?.unsigned_abs(),
            })
        })?
        .collect()
}

/// Notes that a draft has taken in all that was owed, up to the `last` payment.
pub fn mark(db: &Connection, draft: i64, last: i64) -> Result<()> {
    db.prepare_cached("UPDATE payments SET draft = ? WHERE draft IS NULL AND number <= ?")?
        .execute([draft, last])
        .map(drop)
}

/// Makes the payments of a draft that was never renamed owed again.
pub fn take_back(db: &Connection, draft: i64) -> Result<()> {
    db.execute("UPDATE payments SET draft = NULL WHERE draft = ?", [draft])
        .map(drop)
}

pub fn draft_name(draft: i64) -> String {
    format!("{DRAFT_START}{draft}{DRAFT_END}")
}

/// A draft lies beside the file that it replaces, even where a link leads there.
pub fn draft_path(folder: &Folder, draft: i64) -> PathBuf {
    followed(&folder.join(RATINGS)).with_file_name(draft_name(draft))
}

/// The drafts that are there.
pub fn drafts(folder: &Folder) -> impl Iterator<Item = i64> + use<> {
    let number = |name: String| {
        let number = name.strip_prefix(DRAFT_START)?.strip_suffix(DRAFT_END)?;
        number.parse().ok()
    };
    let beside = followed(&folder.join(RATINGS)).with_file_name("");
    file_names(&beside).filter_map(number)
}
