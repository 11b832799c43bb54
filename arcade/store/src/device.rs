//! What this device remembers: who used the menu, how it is shown, and its keys to servers.

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::files::access::Readers;
use crate::files::folder::Folder;
use crate::name::Name;

const PLAYER: &str = "player.txt";
const SCREEN_READER: &str = "screen-reader.txt";
const KEYRING: &str = "keyring.jsonl";

/// The menu's settings and the keyring. [`Store::device`](crate::Store::device) gives it.
#[derive(Clone, Copy)]
pub struct Device<'a> {
    pub(crate) folder: &'a Folder,
}

/// A line of the keyring.
#[derive(Serialize, Deserialize)]
struct Key {
    server: String,
    name: Name,
    key: String,
}

impl Device<'_> {
    /// Whoever used the menu last.
    pub fn player(self) -> Option<Name> {
        self.folder.read(PLAYER).ok()?.trim().parse().ok()
    }

    /// Remembers who uses the menu.
    pub fn set_player(self, name: &Name) -> Result<(), Error> {
        self.write_line(PLAYER, name.as_str())
    }

    pub(crate) fn forget_player(self) -> Result<(), Error> {
        self.write_line(PLAYER, "")
    }

    /// Whether the form for screen readers has been chosen.
    pub fn has_screen_reader(self) -> bool {
        let text = self.folder.read(SCREEN_READER);
        text.is_ok_and(|text| text.trim() == "on")
    }

    /// Remembers whether the form for screen readers is wanted.
    pub fn set_screen_reader(self, is_on: bool) -> Result<(), Error> {
        self.write_line(SCREEN_READER, if is_on { "on" } else { "off" })
    }

    /// This device's key for a name on a server.
    pub fn key_for(self, server: &str, name: &Name) -> Option<String> {
        let mut keys = self.keys_of(name).into_iter();
        keys.find(|(label, _)| label == server).map(|(_, key)| key)
    }

    /// The label of each server that this device has a key for under this name, with that key. The
    /// latest comes first.
    pub fn keys_of(self, name: &Name) -> Vec<(String, String)> {
        let own = self.keys().into_iter().filter(|key| key.name == *name);
        own.map(|key| (key.server, key.key)).collect()
    }

    /// This device's keys for a server, under any name. The latest comes first.
    pub fn keys_at(self, server: &str) -> Vec<String> {
        let there = self.keys().into_iter().filter(|key| key.server == server);
        there.map(|key| key.key).collect()
    }

    /// Keeps this device's key for a name on a server.
    pub fn keep_key(self, server: &str, name: &Name, key: &str) -> Result<(), Error> {
        let key = Key {
            server: server.into(),
            name: name.clone(),
            key: key.into(),
        };
        let line = serde_json::to_string(&key).unwrap_or_default();
        self.edit_keyring(|lines| lines.push(line))
    }

    /// Drops a key that a server has refused.
    pub fn forget_key(self, key: &str) -> Result<(), Error> {
        let has_it = |line: &str| serde_json::from_str::<Key>(line).is_ok_and(|it| it.key == key);
        self.edit_keyring(|lines| lines.retain(|line| !has_it(line)))
    }

    fn keys(self) -> Vec<Key> {
        let text = self.folder.read(KEYRING).unwrap_or_default();
        text.lines().rev().flat_map(serde_json::from_str).collect()
    }

    fn edit_keyring(self, edit: impl FnOnce(&mut Vec<String>)) -> Result<(), Error> {
        let _lock = self.folder.lock()?;
        let mut lines = self
            .folder
            .read(KEYRING)?
            .lines()
            .map(str::to_owned)
            .collect();
        edit(&mut lines);
        let text: String = lines.into_iter().map(|line| line + "\n").collect();
        self.folder.write(KEYRING, text.as_bytes(), Readers::Owner)
    }

    fn write_line(self, file: &str, line: &str) -> Result<(), Error> {
        let _lock = self.folder.lock()?;
        let text = format!("{line}\n");
        self.folder.write(file, text.as_bytes(), Readers::AsBefore)
    }
}
