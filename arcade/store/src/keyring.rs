//! `keyring.jsonl`: this device's keys to servers.

use serde::{Deserialize, Serialize};

use crate::disk::create_private;
use crate::fault::Fault;
use crate::folder::Folder;
use crate::name::Name;

const KEYRING: &str = "keyring.jsonl";

#[derive(Serialize, Deserialize)]
struct Key {
    server: String,
    name: Name,
    key: String,
}

pub fn all_of(folder: &Folder, name: &Name) -> Vec<(String, String)> {
    let text = folder.read(KEYRING).unwrap_or_default();
    let keys = text.lines().rev().flat_map(serde_json::from_str::<Key>);
    let own = keys.filter(|key| key.name == *name);
    own.map(|key| (key.server, key.key)).collect()
}

pub fn forget(folder: &Folder, key: &str) -> Result<(), Fault> {
    let _lock = folder.lock()?;
    let stays = |line: &&str| !serde_json::from_str::<Key>(line).is_ok_and(|kept| kept.key == key);
    let text = folder.read(KEYRING)?;
    folder.write(
        KEYRING,
        text.split_inclusive('\n').filter(stays).collect::<String>(),
    )
}

pub fn keep(folder: &Folder, server: &str, name: &Name, key: &str) -> Result<(), Fault> {
    let _lock = folder.lock()?;
    let mut text = folder.read(KEYRING)?;
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    let key = Key {
        server: server.into(),
        name: name.clone(),
        key: key.into(),
    };
    let line = serde_json::to_string(&key).unwrap_or_default();
    let path = folder.join(KEYRING);
    create_private(&path).map_err(|error| Fault::disk("write", &path, error))?;
    folder.write(KEYRING, format!("{text}{line}\n"))
}
