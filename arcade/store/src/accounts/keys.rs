//! The secret keys by which a device proves that a name is its own. A server keeps their hashes.

use std::net::IpAddr;

use arcade_game::Refusal;
use rusqlite::{Connection, params};
use sha2::{Digest, Sha256};

use super::lookalikes::Lookalikes;
use super::{messages, renames};
use crate::name::Name;
use crate::points::ratings::Ratings;

const LEAST_KEY_LENGTH: usize = 32;

/// Someone who asks to play under a name.
#[derive(Clone, Debug)]
pub struct Claim {
    /// The name.
    pub name: Name,
    /// The key that they show.
    pub key: Option<String>,
    /// The other names that their device has keys for.
    pub other_keys: Vec<(Name, String)>,
    /// Whether they only come back, so that a name which is free doesn't become theirs.
    pub is_returning: bool,
    /// Where they are, for the limit on new names.
    pub address: IpAddr,
}

/// A [`Claim`] that was granted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Admission {
    /// The name, as `rating.txt` spells it.
    pub name: Name,
    /// The other names whose keys were good.
    pub others: Vec<Name>,
    /// The player's points.
    pub rating: i64,
    /// A new key, for the device to keep.
    pub key: Option<String>,
    /// What has happened while the player was away. Each is given once.
    pub messages: Vec<String>,
}

/// 128 random bits, as text.
pub fn secret() -> String {
    format!("{:032x}", rand::random::<u128>())
}

pub(crate) fn admit(
    db: &Connection,
    claim: &Claim,
    ratings: &Ratings,
    lookalikes: &mut Lookalikes,
    names_per_address: usize,
) -> rusqlite::Result<Result<Admission, Refusal>> {
    let name = ratings.spelling(&claim.name);
    let admission = |name: &Name, key| {
        let mut others = Vec::new();
        for (other, key) in &claim.other_keys {
            if other != name && hashes_of(db, other)?.contains(&hash(key)) {
                others.push(ratings.spelling(other));
            }
        }
        Ok(Ok(Admission {
            others,
            name: ratings.spelling(name),
            rating: ratings.score(name).unwrap_or(0),
            key,
            messages: messages::take(db, name)?,
        }))
    };
    let shown = claim.key.as_deref().unwrap_or_default();
    let hashes = hashes_of(db, &name)?;
    if hashes.contains(&hash(shown)) {
        return admission(&name, None);
    }
    if let Some(new) = renames::new_name(db, &name)?
        && hashes_of(db, &new)?.contains(&hash(shown))
    {
        return admission(&new, None);
    }
    if is_owners(db, shown)? {
        return admission(&name, Some(issue(db, &name)?));
    }
    if claim.is_returning {
        return Ok(Err(format!(
            "This device is no longer signed in as {name}."
        )
        .into()));
    }
    if ratings.score(&name).is_some() || !hashes.is_empty() {
        return Ok(Err(name_is_taken(&name)));
    }
    if let Err(refusal) = lookalikes.check(&name) {
        return Ok(Err(refusal));
    }
    let mut query = db.prepare_cached("SELECT count(*) FROM keys WHERE address = ?")?;
    let claimed: u32 = query.query_row([claim.address.to_string()], |row| row.get(0))?;
    if claimed as usize >= names_per_address {
        let limit = format!("One address may claim {names_per_address} names here.");
        return Ok(Err(limit.into()));
    }
    // A device that brings its own key still has it if the answer is lost.
    let own = claim
        .key
        .clone()
        .filter(|key| key.trim().len() >= LEAST_KEY_LENGTH);
    let key = own.unwrap_or_else(secret);
    add(db, &name, &hash(&key), Some(claim.address))?;
    lookalikes.add(&name);
    admission(&name, Some(key))
}

fn hashes_of(db: &Connection, name: &Name) -> rusqlite::Result<Vec<String>> {
    db.prepare_cached("SELECT sha256 FROM keys WHERE player = ?")?
        .query_map([name.key()], |row| row.get(0))?
        .collect()
}

pub(crate) fn revoke(db: &Connection, name: &Name) -> rusqlite::Result<usize> {
    db.execute("DELETE FROM keys WHERE player = ?", [name.key()])
}

/// The advice is pasted into a shell, where the name must stay text.
fn name_is_taken(name: &Name) -> Refusal {
    let word = shlex::try_quote(name.as_str()).unwrap_or_default();
    let dashes = if name.as_str().starts_with('-') {
        "-- "
    } else {
        ""
    };
    format!(
        "The name {name} is taken. If it is yours, use its key from your other device, or ask the \
         host for one from the page or from `arcade invite {dashes}{word}`."
    )
    .into()
}

/// Makes a key for a name on the owner's word, so it counts toward no address's limit.
pub(crate) fn issue(db: &Connection, name: &Name) -> rusqlite::Result<String> {
    let key = secret();
    add(db, name, &hash(&key), None).map(|()| key)
}

pub(crate) fn add_owners(db: &Connection, key: &str) -> rusqlite::Result<()> {
    db.execute("INSERT INTO owner_keys VALUES (?)", [hash(key)])
        .map(drop)
}

pub(crate) fn is_owners(db: &Connection, key: &str) -> rusqlite::Result<bool> {
    db.prepare_cached("SELECT 1 FROM owner_keys WHERE sha256 = ?")?
        .exists([hash(key)])
}

pub(crate) fn revoke_owners(db: &Connection) -> rusqlite::Result<()> {
    db.execute("DELETE FROM owner_keys", []).map(drop)
}

pub(crate) fn add(
    db: &Connection,
    name: &Name,
    sha256: &str,
    address: Option<IpAddr>,
) -> rusqlite::Result<()> {
    let address = address.map(|address| address.to_string());
    db.prepare_cached("INSERT OR IGNORE INTO keys (player, sha256, address) VALUES (?, ?, ?)")?
        .execute(params![name.key(), sha256, address])
        .map(drop)
}

/// A key is random and long, so a plain hash can't be searched. Only hashes are ever compared, so
/// the time that takes tells nothing about a key.
fn hash(key: &str) -> String {
    let digest = Sha256::digest(key.trim().to_ascii_lowercase());
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}
