//! What a folder's owner can do to a name, whether or not its server is running.
//!
//! A running server has names in memory, so it carries the order out itself, between a stop and a
//! start of its hub. The order and the answer pass through the database.

use std::thread;
use std::time::{Duration, Instant};

use arcade_game::Refusal;
use arcade_game::text::{counted, quoted};
use arcade_store::matches::Write;
use arcade_store::{Error, Name, Store, TextTable, secret};
use serde::{Deserialize, Serialize};

use crate::renaming::Renaming;

/// A server looks for orders four times a second, and may have to finish its searches first.
const PATIENCE: Duration = Duration::from_secs(60);
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Something that the owner does to a name.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "lowercase")]
pub enum Order {
    /// Moves all that a player has to another name.
    Rename {
        /// The player.
        name: Name,
        /// Their new name.
        to: Name,
        /// Whether that may be another player's, so that the two become one.
        #[serde(default)]
        merge: bool,
    },
    /// Removes a player. Their opponents' results stay.
    Forget {
        /// The player.
        name: Name,
    },
    /// Signs all of a player's devices out.
    Revoke {
        /// The player.
        name: Name,
    },
}

/// A row of `orders`.
#[derive(Serialize, Deserialize)]
enum Letter {
    Asked(Order),
    Answered(Result<String, String>),
}

impl Order {
    /// Refuses an order that can't be carried out. Gives the question that a merge has to ask first.
    pub fn check(&self, store: &Store) -> Result<Option<String>, Error> {
        let (Self::Rename { name, .. } | Self::Forget { name } | Self::Revoke { name }) = self;
        if !store.players().knows(name)? {
            return Err(format!("Nobody here is called {}.", quoted(name.as_str())).into());
        }
        let Self::Rename { to, merge, .. } = self else {
            return Ok(None);
        };
        let is_taken = name != to && store.players().knows(to)?;
        if !is_taken {
            store.players().check_new_name(to)?;
        }
        // A merge that can't be made is refused before anyone is asked.
        Renaming::moving(name, to).writes(store)?;
        let points = store.points().read()?;
        let [name, to] = [name, to].map(|name| points.spelling(name));
        Ok((is_taken && !merge).then(|| {
            format!("There is a player called {to} already. Add all that {name} has to theirs? This can't be undone.")
        }))
    }

    /// Carries it out, or has the folder's running server do so. Gives a sentence on what was done.
    pub fn give(&self, store: &Store) -> Result<String, Error> {
        if let Some(question) = self.check(store)? {
            return Err(question.into());
        }
        match store.server().reserve_unless_served()? {
            Some(_reservation) => self.carry_out(store),
            None => self.hand_to_server(store),
        }
    }

    /// No hub may be at work on the folder.
    pub(crate) fn carry_out(&self, store: &Store) -> Result<String, Error> {
        let points = store.points().read()?;
        match self {
            Self::Rename { name, to, .. } => {
                let is_taken = name != to && points.score(to).is_some();
                let to = if is_taken {
                    points.spelling(to)
                } else {
                    to.clone()
                };
                let writes = Renaming::moving(name, &to).writes(store)?;
                store.players().rename(name, &to, &writes)?;
                Ok(format!("{} is now called {to}.", points.spelling(name)))
            }
            Self::Forget { name } => {
                let stand_in = store.players().stand_in()?;
                let writes = Renaming::forgetting(name, &stand_in).writes(store)?;
                store.players().forget(name, &stand_in, &writes)?;
                let name = points.spelling(name);
                Ok(format!(
                    "{name} is forgotten, and is called {stand_in} in their opponents' results."
                ))
            }
            Self::Revoke { name } => {
                let keys = counted(store.accounts().revoke(name)?, "key");
                let name = points.spelling(name);
                Ok(format!(
                    "Revoked {keys}. {name} needs a new one to sign in."
                ))
            }
        }
    }

    fn hand_to_server(&self, store: &Store) -> Result<String, Error> {
        let id = secret();
        post(store, &id, Some(Letter::Asked(self.clone())))?;
        let deadline = Instant::now() + PATIENCE;
        let answer = loop {
            thread::sleep(BETWEEN_LOOKS);
            let text = store.server().row(TextTable::Orders, &id)?;
            match text.and_then(|text| serde_json::from_str(&text).ok()) {
                Some(Letter::Answered(answer)) => break answer,
                Some(Letter::Asked(_)) if Instant::now() < deadline => {}
                _ => break Err("The server hasn't answered. Try again.".to_owned()),
            }
        };
        post(store, &id, None)?;
        Ok(answer?)
    }
}

/// Has `obey` carry out each order that waits for this folder's server, and posts its answer.
pub(crate) fn answer_all(
    store: &Store,
    obey: impl Fn(&Order) -> Result<String, Refusal>,
) -> Result<(), Error> {
    for (id, text) in store.server().rows(TextTable::Orders)? {
        if let Ok(Letter::Asked(order)) = serde_json::from_str(&text) {
            let answer = obey(&order).map_err(|refusal| refusal.to_string());
            post(store, &id, Some(Letter::Answered(answer)))?;
        }
    }
    Ok(())
}

/// An order from before a restart may no longer be wanted.
pub(crate) fn drop_all(store: &Store) -> Result<(), Error> {
    let rows = store.server().rows(TextTable::Orders)?;
    rows.iter().try_for_each(|(id, _)| post(store, id, None))
}

fn post(store: &Store, id: &str, letter: Option<Letter>) -> Result<(), Error> {
    let text = letter.and_then(|letter| serde_json::to_string(&letter).ok());
    store
        .matches()
        .commit(&[Write::Row(TextTable::Orders, id.to_owned(), text)])
        .map(drop)
}
