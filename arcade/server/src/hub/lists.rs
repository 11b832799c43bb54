//! What a client may ask the data folder for.

use arcade_game::engine::Cabinet;
use arcade_game::text::quoted;
use arcade_store::hosting::{self, Fault, InRoom, Storage};
use arcade_store::{Name, SaveInfo};

use super::job::Listing;
use crate::wire::{Response, Room, Save, Suggestion};

pub fn answer(
    storage: &Storage,
    cabinets: &[Cabinet],
    asker: Option<&Name>,
    listing: Listing,
) -> Result<Response, Fault> {
    let history = storage.store().history();
    let player = || asker.ok_or("Sign in with a name first.");
    let saves = || {
        let saves = storage.saves_of(player()?).into_iter().filter_map(save);
        Ok(Response::Saves {
            saves: saves.collect(),
        })
    };
    let profile = |name: &Name, page| {
        let mut profile = history.profile(name, page).map_err(Fault::Disk)?;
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
            let save = storage.own_save(&name, player()?)?;
            storage.delete(&save.ok_or_else(|| no_such_save(&name))?)?;
            saves()
        }
        Listing::Rooms => Ok(Response::Rooms {
            rooms: storage.rooms_of(player()?)?.into_iter().map(room).collect(),
        }),
        Listing::Today => {
            let nearest = asker.map(|name| history.suggestions(cabinets, name));
            let nearest = nearest
                .transpose()
                .map_err(Fault::Disk)?
                .into_iter()
                .flatten();
            Ok(Response::Today {
                dailies: history
                    .dailies(cabinets, asker, true)
                    .map_err(Fault::Disk)?,
                suggestions: nearest
                    .map(|(game, (skill, bot))| Suggestion { game, skill, bot })
                    .collect(),
            })
        }
        Listing::Profile(name, page) => profile(&name, page),
        Listing::ProfileWithout(id) => {
            history
                .delete_replays(player()?, id.as_deref())
                .map_err(Fault::Disk)?;
            profile(player()?, 1)
        }
    }
}

pub fn no_such_save(name: &str) -> Fault {
    format!("You have no save called {} on this server.", quoted(name)).into()
}

fn room(found: InRoom) -> Room {
    Room {
        id: found.room,
        game: found.game,
        vs: found.opponent,
        age: hosting::age(found.updated),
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
