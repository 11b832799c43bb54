//! The secret keys by which a device proves that a name is its own.
//!
//! A server keeps their hashes in `server/keys.jsonl`. A device keeps its own in `keyring.jsonl`.

use std::collections::{HashMap, HashSet};
use std::net::IpAddr;

use arcade_game::Refusal;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::folder::RATINGS;
use crate::{Name, Store};

const HASHES: &str = "server/keys.jsonl";
const LEAST_KEY_LENGTH: usize = 32;
const ID: &str = "server/id.txt";
const KEYRING: &str = "keyring.jsonl";

/// Someone who asks to play under a name.
#[derive(Clone, Debug)]
pub struct Claim {
    /// The name.
    pub name: Name,
    /// The key that they show.
    pub key: Option<String>,
    /// Whether they have proved to be the server's owner, who may take any name.
    pub is_owner: bool,
    /// Where they are, for the limit on new names.
    pub address: Option<IpAddr>,
}

/// A [`Claim`] that was granted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Admission {
    /// The name, as `rating.txt` spells it.
    pub name: Name,
    /// The player's rating.
    pub rating: i64,
    /// A new key, for the device to keep.
    pub key: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Lock {
    name: Name,
    sha256: String,
    /// Where the name was claimed from. An invitation has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    from: Option<IpAddr>,
}

#[derive(Serialize, Deserialize)]
struct Key {
    server: String,
    name: Name,
    key: String,
}

/// 128 random bits, as text.
pub fn secret() -> String {
    format!("{:032x}", rand::random::<u128>())
}

/// A key is random and long, so a plain hash can't be searched.
fn hash(key: &str) -> String {
    format!("{:x}", Sha256::digest(key.trim().to_ascii_lowercase()))
}

fn lines_of<T: DeserializeOwned>(text: &str) -> impl Iterator<Item = T> {
    text.lines()
        .filter_map(|line| serde_json::from_str(line).ok())
}

fn push_line(text: &mut String, entry: &impl Serialize) {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text.extend([
        serde_json::to_string(entry).unwrap_or_default().as_str(),
        "\n",
    ]);
}

impl Store {
    /// Answers several claims with one write. An unknown name goes to whoever asks first, up to
    /// `names_per_address` of them. A name that has a key or a rating needs a key.
    pub fn admit(
        &self,
        claims: &[Claim],
        names_per_address: usize,
    ) -> Result<Vec<Result<Admission, Refusal>>, Refusal> {
        let _lock = self.lock()?;
        let (mut text, mut ratings) = (self.read(HASHES)?, self.ratings()?);
        let mut hashes: HashMap<Name, HashSet<String>> = HashMap::new();
        let mut claimed: HashMap<Option<IpAddr>, usize> = HashMap::new();
        for lock in lines_of::<Lock>(&text) {
            hashes.entry(lock.name).or_default().insert(lock.sha256);
            *claimed.entry(lock.from).or_default() += 1;
        }
        let length = text.len();
        let answer = |Claim {
                          name,
                          key,
                          is_owner,
                          address,
                      }: &Claim| {
            let (name, rating, known) = (
                ratings.spelling(name),
                ratings.score(name),
                hashes.get(name),
            );
            if key
                .as_ref()
                .zip(known)
                .is_some_and(|(key, known)| known.contains(&hash(key)))
            {
                return Ok(Admission {
                    name,
                    rating: rating.unwrap_or(0),
                    key: None,
                });
            }
            if !is_owner && (rating.is_some() || known.is_some()) {
                return Err(format!(
                    "The name {name} is taken. If it is yours, ask the host to run `arcade invite \
                     \"{name}\"`, and use the link or the key that it prints."
                )
                .into());
            }
            let from = address.filter(|_| !is_owner);
            let count = claimed.entry(from).or_default();
            if from.is_some() && *count >= names_per_address {
                return Err(
                    format!("One address may claim {names_per_address} names here.").into(),
                );
            }
            *count += 1;
            // A device that brings its own key still has it if the answer is lost.
            let own = key
                .clone()
                .filter(|key| !is_owner && key.trim().len() >= LEAST_KEY_LENGTH);
            let key = own.unwrap_or_else(secret);
            push_line(
                &mut text,
                &Lock {
                    name: name.clone(),
                    sha256: hash(&key),
                    from,
                },
            );
            hashes.entry(name.clone()).or_default().insert(hash(&key));
            Ok(Admission {
                rating: ratings.add(&name, 0),
                name,
                key: Some(key),
            })
        };
        let answers = claims.iter().map(answer).collect();
        if text.len() > length {
            self.write(HASHES, &text)?;
            // The key is what counts. A player who is missing here is added with their first points.
            self.write(RATINGS, &ratings.file_text()).ok();
        }
        Ok(answers)
    }

    /// Makes a new key for a name. Its other keys stay good.
    pub fn invite(&self, name: &Name) -> Result<String, Refusal> {
        let claim = Claim {
            name: name.clone(),
            key: None,
            is_owner: true,
            address: None,
        };
        let admission = self.admit(&[claim], usize::MAX)?.pop().transpose()?;
        Ok(admission
            .and_then(|admission| admission.key)
            .ok_or("No key was made.")?)
    }

    /// What tells this folder's server from every other. It is made when first needed.
    pub fn server_id(&self) -> Result<String, Refusal> {
        let _lock = self.lock()?;
        let known = self.read(ID)?;
        if !known.trim().is_empty() {
            return Ok(known.trim().to_owned());
        }
        let id = secret();
        self.write(ID, &format!("{id}\n")).map(|()| id)
    }

    /// Whether the server with this id runs on this folder.
    pub fn is_served_by(&self, id: &str) -> bool {
        !id.is_empty() && self.read(ID).is_ok_and(|own| own.trim() == id)
    }

    /// This device's key for a name on a server.
    pub fn key_for(&self, server: &str, name: &Name) -> Option<String> {
        let keys = self.read(KEYRING).ok()?;
        lines_of::<Key>(&keys)
            .filter(|it| it.server == server && it.name == *name)
            .last()
            .map(|it| it.key)
    }

    /// Keeps this device's key for a name on a server.
    pub fn keep_key(&self, server: &str, name: &Name, key: &str) -> Result<(), Refusal> {
        let _lock = self.lock()?;
        let mut text = self.read(KEYRING)?;
        push_line(
            &mut text,
            &Key {
                server: server.into(),
                name: name.clone(),
                key: key.into(),
            },
        );
        let path = self.folder().join(KEYRING);
        crate::disk::create_private(&path)
            .map_err(|it| crate::disk::failure("write", &path, it))?;
        self.write(KEYRING, &text)
    }
}
