//! What a client may ask the data folder for.

use arcade_game::engine::Cabinet;
use arcade_store::matches::InRoom;
use arcade_store::{Error, Name, SaveInfo, Store, age};

use super::job::Listing;
use crate::wire::{Response, Room, Save};

pub fn answer(
    store: &Store,
    cabinets: &[Cabinet],
    asker: Option<&Name>,
    listing: Listing,
) -> Result<Response, Error> {
    let history = store.history();
    let player = || asker.ok_or("Sign in with a name first.");
    let saves = || {
        let saves = store.saves().of(player()?).filter_map(save);
        Ok(Response::Saves {
            saves: saves.collect(),
        })
    };
    let profile = |name: &Name, page| {
        let mut profile = history.profile(name, page)?;
        // An id is the key to a replay, so only those who played the match get it.
        for found in &mut profile.matches {
            let mut people = found
                .players
                .iter()
                .zip(&found.bots)
                .filter(|(_, bot)| bot.is_none());
            if !people.any(|(name, _)| asker.is_some_and(|asker| asker.matches(name))) {
                (found.id, found.has_replay) = (String::new(), false);
            }
        }
        Ok(Response::Profile {
            profile: Box::new(profile),
            page,
        })
    };
    match listing {
        Listing::Saves => saves(),
        Listing::SavesWithout(name) => {
            store
                .saves()
                .delete(&store.saves().own(player()?, &name)?)?;
            saves()
        }
        Listing::Rooms => Ok(Response::Rooms {
            rooms: store
                .matches()
                .in_rooms(player()?)?
                .into_iter()
                .map(room)
                .collect(),
        }),
        Listing::Today => {
            let suggestions = asker.map(|name| history.suggestions(cabinets, name));
            Ok(Response::Today {
                dailies: history.dailies(cabinets, asker, true)?,
                suggestions: suggestions.transpose()?.unwrap_or_default(),
            })
        }
        Listing::Profile(name, page) => profile(&name, page),
        Listing::ProfileWithout(id) => {
            history.delete_replays(player()?, id.as_deref())?;
            profile(player()?, 1)
        }
    }
}

fn room(found: InRoom) -> Room {
    Room {
        id: found.room,
        game: found.game,
        vs: found.opponent,
        age: age(found.updated),
        arranged: found.is_arranged,
    }
}

/// A client gets the list of its saves, and never their content.
fn save(save: SaveInfo) -> Option<Save> {
    let (age, autosave, summary) = (save.age(), save.is_autosave(), save.summary.ok()?);
    Some(Save {
        name: save.name,
        game: summary.game,
        vs: summary.players.into_iter().find_map(|player| player.bot),
        progress: summary.progress,
        age,
        over: summary.over,
        match_id: summary.id,
        autosave,
    })
}
