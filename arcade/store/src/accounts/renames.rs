//! Moving a player's rows to another name, and deleting them.

use rusqlite::{Connection, OptionalExtension, Result, named_params};

use super::lookalikes::FORMER_PLAYER;
use crate::db::texts::TextTable;
use crate::history::replays;
use crate::name::Name;
use crate::saves::names::autosave_start;

/// The tables whose rows each belong to one `player`.
const OWN_TABLES: [&str; 10] = [
    "scores",
    "tallies",
    "skills",
    "rivals",
    "history",
    "dailies",
    "ladders",
    "keys",
    "messages",
    "room_players",
];

/// Wherever the name is spelled out.
const RESPELL: [&str; 6] = [
    "UPDATE payments SET name = :spelling
     WHERE (match, name) IN (SELECT match, name FROM seats WHERE player = :old)",
    // It says who has won.
    "UPDATE matches SET progress = :spelling || substr(progress, length(name) + 1) FROM seats
     WHERE match = number AND player = :old AND finished NOTNULL AND instr(progress, name) = 1",
    "UPDATE seats SET name = :spelling, player = :new WHERE player = :old",
    "UPDATE matches SET owner = :new, autosave = :new_start || substr(autosave, length(:old_start) + 1)
     WHERE owner = :old",
    "UPDATE rivals SET name = :spelling WHERE opponent = :old",
    "UPDATE renames SET new = :new, spelling = :spelling WHERE new = :old",
];

/// Where both names have a row. Counts add up, and the surer skill and the better score stay.
const MERGE: [&str; 8] = [
    "DELETE FROM scores WHERE player = :new AND demerit >
        (SELECT demerit FROM scores other WHERE player = :old AND game = scores.game AND rule_set = scores.rule_set)",
    "INSERT INTO tallies SELECT :new, game, wins, ties, losses FROM tallies WHERE player = :old
     ON CONFLICT DO UPDATE SET
        wins = wins + excluded.wins, ties = ties + excluded.ties, losses = losses + excluded.losses",
    "DELETE FROM skills WHERE player = :new AND deviation >
        (SELECT deviation FROM skills other WHERE player = :old AND game = skills.game)",
    "DELETE FROM rivals WHERE player IN (:old, :new) AND opponent IN (:old, :new)",
    "INSERT INTO rivals SELECT iif(player = :old, :new, player), iif(opponent = :old, :new, opponent),
        game, name, latest, wins, ties, losses, beaten FROM rivals WHERE :old IN (player, opponent)
     ON CONFLICT DO UPDATE SET latest = max(latest, excluded.latest), beaten = beaten OR excluded.beaten,
        wins = wins + excluded.wins, ties = ties + excluded.ties, losses = losses + excluded.losses",
    "DELETE FROM rivals WHERE opponent = :old",
    "UPDATE history SET has_replay = 1 WHERE player = :new
        AND finished IN (SELECT finished FROM history WHERE player = :old AND has_replay)",
    "REPLACE INTO renames VALUES (:old, :new, :spelling)",
];

/// Whether the database has anything under this name.
pub fn is_known(db: &Connection, name: &Name) -> Result<bool> {
    let query =
        "SELECT 1 FROM keys WHERE player = ?1 UNION ALL SELECT 1 FROM seats WHERE player = ?1";
    db.prepare(query)?.exists([name.key()])
}

/// What a player who once had this name is called now.
pub fn new_name(db: &Connection, old: &Name) -> Result<Option<Name>> {
    let mut query = db.prepare_cached("SELECT spelling FROM renames WHERE old = ?")?;
    let spelling: Option<String> = query.query_row([old.key()], |row| row.get(0)).optional()?;
    Ok(spelling.and_then(|spelling| spelling.parse().ok()))
}

/// Doing it twice changes nothing more.
pub fn rename(db: &Connection, old: &Name, new: &Name) -> Result<()> {
    let starts = [old, new].map(autosave_start);
    let values = named_params! {
        ":old": old.key(),
        ":new": new.key(),
        ":spelling": new.as_str(),
        ":old_start": starts[0],
        ":new_start": starts[1],
    };
    let run = |statement: &str| {
        let needed = values.iter().filter(|(name, _)| statement.contains(name));
        db.execute(statement, &*needed.copied().collect::<Vec<_>>())
            .map(drop)
    };
    RESPELL.into_iter().try_for_each(run)?;
    // Another letter case is the same name, with the same rows.
    if old == new {
        return Ok(());
    }
    MERGE.into_iter().try_for_each(run)?;
    for table in OWN_TABLES {
        run(&format!(
            "UPDATE OR IGNORE {table} SET player = :new WHERE player = :old"
        ))?;
        run(&format!("DELETE FROM {table} WHERE player = :old"))?;
    }
    Ok(())
}

/// A name that nobody has had, for a player who is to be forgotten.
pub fn next_former_player(db: &Connection) -> Result<String> {
    let last = TextTable::Server.get(db, "forgotten")?;
    let number = 1 + last.and_then(|last| last.parse::<u64>().ok()).unwrap_or(0);
    TextTable::Server.set(db, "forgotten", Some(&number.to_string()))?;
    Ok(format!("{FORMER_PLAYER} {number}"))
}

/// Deletes all that is a player's own. Their seats stay, as nobody's, for their opponents' results.
pub fn purge(db: &Connection, name: &Name) -> Result<()> {
    replays::delete(db, name.key(), None)?;
    let statements = [
        // Without a verdict, a match that they have played alone is in no list.
        "UPDATE seats SET verdict = NULL, score = NULL WHERE match IN (
            SELECT match FROM seats own JOIN matches ON number = match WHERE player = ?1 AND tournament ISNULL
            AND NOT EXISTS (SELECT 1 FROM seats WHERE match = own.match AND player != ?1))",
        "UPDATE seats SET player = NULL WHERE player = ?",
        "DELETE FROM renames WHERE new = ?",
    ];
    let deletions = OWN_TABLES.map(|table| format!("DELETE FROM {table} WHERE player = ?"));
    for statement in statements
        .into_iter()
        .chain(deletions.iter().map(String::as_str))
    {
        db.execute(statement, [name.key()])?;
    }
    Ok(())
}
