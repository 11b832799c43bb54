//! Which key this device shows to a server, and keeping the one that works.

use arcade_store::{Name, Store, secret};

use super::address::Address;
use super::trouble::Trouble;

const MOST_TRIED: usize = 20;

/// The keys of one name for one server.
pub struct Keys<'a> {
    store: &'a Store,
    name: &'a Name,
    server: String,
    /// The address is part of it, since any server can claim another's id.
    label: String,
    kept: Option<String>,
}

impl<'a> Keys<'a> {
    pub fn new(store: &'a Store, name: &'a Name, server: String, address: &Address) -> Self {
        // Release 1 left the port out.
        let old_label = format!("{server}@{}", address.host);
        let label = format!("{old_label}:{}", address.port);
        let kept = store
            .device()
            .key_for(&label, name)
            .or_else(|| store.device().key_for(&old_label, name));
        Self {
            store,
            name,
            server,
            label,
            kept,
        }
    }

    /// The key to show. A first one is kept before it is shown, in case the answer is lost.
    pub fn choose(&self, address: &Address, is_on_this_machine: bool) -> Result<String, Trouble> {
        let key = match (
            address.key.as_ref().or(self.kept.as_ref()),
            self.elsewhere(),
        ) {
            (Some(key), _) => key.clone(),
            _ if is_on_this_machine && self.store.server().is_at(&self.server, address.port) => {
                self.store
                    .accounts()
                    .invite(self.name)
                    .unwrap_or_else(|_| secret())
            }
            (None, Some((address, key))) => return Err(Trouble::KeyFromElsewhere { address, key }),
            (None, None) => secret(),
        };
        if self.kept.is_none() && address.key.is_none() {
            self.keep(&key);
        }
        Ok(key)
    }

    pub fn under_other_names(&self) -> impl Iterator<Item = String> {
        let all = self.store.device().keys_at(&self.label).into_iter();
        all.filter(|key| Some(key) != self.kept.as_ref())
            .take(MOST_TRIED)
    }

    pub fn accepted(&self, key: &str) {
        if self
            .store
            .device()
            .key_for(&self.label, self.name)
            .as_deref()
            != Some(key)
        {
            self.keep(key);
        }
    }

    /// A first key that was refused would only stand in the way of the right one.
    pub fn refused(&self, key: &str, address: &Address) {
        if self.kept.is_none() && address.key.is_none() {
            self.store.device().forget_key(key).ok();
        }
    }

    fn keep(&self, key: &str) {
        if let Err(refusal) = self.store.device().keep_key(&self.label, self.name, key) {
            let name = self.name;
            crate::terminal::remark(&format!(
                "{refusal} To play as {name} again, add --key {key}"
            ));
        }
    }

    fn elsewhere(&self) -> Option<(String, String)> {
        self.store
            .device()
            .keys_of(self.name)
            .into_iter()
            .find_map(|(label, key)| {
                let address = label.strip_prefix(&self.server)?.strip_prefix('@')?;
                Some((address.to_owned(), key))
            })
    }
}
