//! Taking in the files of release 1. They are only read, and stay where they are.

use std::net::IpAddr;
use std::path::Path;

use arcade_game::engine::Summary;
use rusqlite::{Connection, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::accounts::keys;
use crate::db::texts::TextTable;
use crate::error::Error;
use crate::files::disk::{file_names, followed};
use crate::files::encoding::{WESTERN, decode};
use crate::files::folder::Folder;
use crate::history::results;
use crate::matches::records::row_of;
use crate::name::Name;
use crate::saves::info::read_save_file;

/// Release 1 had no limit on its lists.
const LARGEST_LIST_MEGABYTES: u64 = 1 << 20;
const RESULTS: &str = "results.jsonl";

/// Whether the folder has data that only the import would show.
pub fn is_due(folder: &Folder) -> bool {
    [RESULTS, "server/keys.jsonl", "server/id.txt"]
        .iter()
        .any(|file| folder.join(file).exists())
}

/// Everything is read first, so that a file which can't be read puts the import off.
pub struct Files {
    results: String,
    keys: String,
    texts: Vec<(TextTable, String, String)>,
    /// Each with its match's id, and the game's id where that match is practice.
    saves: Vec<(String, String, Option<String>)>,
}

#[derive(Deserialize)]
struct Key {
    name: Name,
    sha256: String,
    from: Option<IpAddr>,
}

impl Files {
    pub fn read(folder: &Folder) -> std::result::Result<Self, Error> {
        let mut results = folder.bytes(RESULTS, LARGEST_LIST_MEGABYTES)?;
        results.truncate(paid_length(folder).unwrap_or(usize::MAX));
        let mut texts = Vec::new();
        for id in ["id", "address"] {
            let text = folder.read(&format!("server/{id}.txt"))?;
            if !text.trim().is_empty() {
                texts.push((TextTable::Server, id.to_owned(), text.trim().to_owned()));
            }
        }
        for id in json_files(&folder.join("server/tournaments")) {
            let text = folder.read(&format!("server/tournaments/{id}.json"))?;
            texts.push((TextTable::Tournaments, id, text));
        }
        let summary = |name: String| {
            let text = read_save_file(&folder.join(&format!("saves/{name}.json"))).ok()?;
            let summary = Summary::parse(&text).ok()?;
            Some((name, summary.id, summary.practice.then_some(summary.game)))
        };
        Ok(Self {
            results: String::from_utf8_lossy(&results).into_owned(),
            keys: decode(
                folder.bytes("server/keys.jsonl", LARGEST_LIST_MEGABYTES)?,
                WESTERN,
            ),
            texts,
            saves: json_files(&folder.join("saves"))
                .filter_map(summary)
                .collect(),
        })
    }

    pub fn import(&self, db: &Connection) -> Result<()> {
        for result in lines_of(&self.results) {
            results::add(db, &result, None)?;
        }
        for key in lines_of::<Key>(&self.keys) {
            keys::add(db, &key.name, &key.sha256, key.from)?;
        }
        for (table, id, text) in &self.texts {
            table.set(db, id, Some(text))?;
        }
        for (name, id, practice_game) in &self.saves {
            db.prepare_cached("INSERT INTO old_saves VALUES (?, ?)")?
                .execute([id, name])?;
            if let Some(game) = practice_game {
                results::make_practice(db, row_of(db, id, game)?)?;
            }
        }
        Ok(())
    }
}

/// The saves that release 1 left of a match which has no moves in the database. Nothing but they
/// tell what it has paid.
pub fn saves_of(db: &Connection, id: &str) -> Result<Vec<String>> {
    db.prepare_cached(
        "SELECT name FROM old_saves WHERE match_id = ?1
             AND NOT EXISTS (SELECT 1 FROM matches WHERE id = ?1 AND started NOTNULL)",
    )?
    .query_map([id], |row| row.get(0))?
    .collect()
}

/// Release 1 skipped torn lines too.
fn lines_of<T: DeserializeOwned>(text: &str) -> impl Iterator<Item = T> {
    let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}'));
    lines.filter_map(|line| serde_json::from_str(line).ok())
}

/// Killed in a payment, release 1 left a draft named after the length of the results before it.
fn paid_length(folder: &Folder) -> Option<usize> {
    let lengths = file_names(followed(&folder.join("rating.txt")).parent()?).filter_map(|name| {
        name.strip_prefix(".rating-")?
            .strip_suffix(".tmp")?
            .parse()
            .ok()
    });
    lengths.min()
}

fn json_files(folder: &Path) -> impl Iterator<Item = String> + use<> {
    file_names(folder).filter_map(|name| Some(name.strip_suffix(".json")?.to_owned()))
}

pub fn rename_save(db: &Connection, old: &str, new: &str) -> rusqlite::Result<()> {
    db.execute(
        "UPDATE OR IGNORE old_saves SET name = ?2 WHERE name = ?1",
        [old, new],
    )
    .map(drop)
}
