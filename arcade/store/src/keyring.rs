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

pub fn find(folder: &Folder, server: &str, name: &Name) -> Option<String> {
    let text = folder.read(KEYRING).ok()?;
    let mut keys = text
        .lines()
        .filter_map(|line| serde_json::from_str::<Key>(line).ok());
    let latest = keys.rfind(|key| key.server == server && key.name == *name)?;
    Some(latest.key)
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
