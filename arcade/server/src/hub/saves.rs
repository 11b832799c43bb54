//! A player's saves on the server. A client gets their list, never their content.

use arcade_game::Refusal;
use arcade_game::text::quoted;
use arcade_store::{Name, SaveInfo, Store};

use super::{ConnectionId, Hub, Lane};
use crate::wire::{Response, Save};

impl Hub {
    /// Lists the player's saves, after deleting one if that is asked.
    pub(crate) fn list_saves(
        &mut self,
        id: ConnectionId,
        delete: Option<String>,
    ) -> Result<(), Refusal> {
        let connection = self.door.connection(id)?;
        let (name, _) = connection
            .player
            .clone()
            .ok_or("Sign in with a name first.")?;
        if std::mem::replace(&mut connection.is_waiting, true) {
            return Err("Wait for the list of saves that you asked for.".into());
        }
        let store = self.store.clone();
        let list = move || {
            if let Some(save) = delete {
                store.delete_save(&own_save(&store, &save, &name)?)?;
            }
            Ok(store
                .saves()
                .iter()
                .filter(|save| is_own(save, &name))
                .filter_map(described)
                .collect())
        };
        self.spawn(Lane::Solo, list, move |hub, saves| {
            if let Ok(connection) = hub.door.connection(id) {
                connection.is_waiting = false;
            }
            match saves {
                Ok(saves) => hub.send(id, &Response::Saves { saves }),
                Err(refusal) => hub.refuse(id, refusal),
            }
        });
        Ok(())
    }
}

pub fn own_save(store: &Store, save: &str, name: &Name) -> Result<SaveInfo, Refusal> {
    let found = store.save_named(save).filter(|save| is_own(save, name));
    found.ok_or_else(|| format!("You have no save called {} on this server.", quoted(save)).into())
}

/// A match of two people at one keyboard is neither's own: it would pay them both.
fn is_own(save: &SaveInfo, name: &Name) -> bool {
    let people = save
        .summary
        .iter()
        .flat_map(|it| &it.players)
        .filter(|player| !player.is_bot());
    save.belongs_to(name) && people.count() == 1
}

fn described(save: &SaveInfo) -> Option<Save> {
    let summary = save.summary.clone().ok()?;
    let vs = summary.players.into_iter().find_map(|player| player.bot);
    let (name, age) = (save.name.clone(), save.age());
    Some(Save {
        name,
        game: summary.game,
        vs,
        progress: summary.progress,
        age,
        over: summary.over,
    })
}
