//! What reads the data of earlier releases.
//!
//! The database's tables are those of `format-1.sql`, as each later file changes them. To change
//! them again, add the next file here: a file that has been released never changes.

pub mod release_1;

use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

const STEPS: [&str; 2] = [include_str!("format-1.sql"), include_str!("format-2.sql")];
/// The format that this release writes.
pub const FORMAT: usize = STEPS.len();

pub fn migrate(db: &mut Connection) -> rusqlite_migration::Result<()> {
    Migrations::new(STEPS.map(M::up).into()).to_latest(db)
}
