//! Answering a [`Query`] from a data folder, for a server's client or for the menu.

use arcade_game::engine::Cabinet;
use arcade_store::{Company, Error, Finished, Name, SaveInfo, Store};

use crate::refusals::NO_NAME;
use crate::wire::{Answer, Query, Save};
use crate::{invitations, matches_list, tournaments};

const MOST_SCORES: usize = 20;

/// Who asks.
#[derive(Clone, Copy)]
pub struct Asker<'a> {
    /// A spectator may have none.
    pub company: Option<&'a Company>,
    /// That of the folder's server, if they ask through it. It has daily challenges of its own.
    pub uptime: Option<u64>,
}

/// A folder by itself has nobody waiting, so its lobby is empty.
pub fn answer(
    store: &Store,
    cabinets: &[Cabinet],
    asker: Asker,
    query: Query,
) -> Result<Answer, Error> {
    let own = asker.company.map(|company| &company.player);
    let company = || asker.company.ok_or(NO_NAME);
    let player = || own.ok_or(NO_NAME);
    match query {
        Query::Saves => {
            let saves = store
                .saves()
                .of(company()?)
                .into_iter()
                .filter_map(|found| save(store, found))
                .collect();
            Ok(Answer::Saves { saves })
        }
        Query::Delete { save } => {
            let save = store.saves().own(company()?, &save)?;
            store.saves().delete(&save)?;
            answer(store, cabinets, asker, Query::Saves)
        }
        Query::Rooms => {
            let uptime = asker.uptime.unwrap_or_else(|| store.server().uptime());
            let rooms = matches_list::of(store, player()?, uptime)?;
            Ok(Answer::Rooms { rooms })
        }
        Query::Today => {
            let suggestions = own.map(|name| store.history().suggestions(cabinets, name));
            Ok(Answer::Today {
                dailies: store
                    .history()
                    .dailies(cabinets, own, asker.uptime.is_some())?,
                suggestions: suggestions.transpose()?.unwrap_or_default(),
            })
        }
        Query::Profile { name, page } => profile(store, cabinets, &name.parse()?, page, own),
        Query::Forget { id } => {
            store.history().delete_replays(player()?, id.as_deref())?;
            profile(store, cabinets, player()?, 1, own)
        }
        Query::Scores { game } => {
            let tables = store
                .history()
                .scores(&Cabinet::find(cabinets, &game)?, MOST_SCORES)?;
            Ok(Answer::Scores { game, tables })
        }
        Query::Finished => {
            let finished = tournaments::finished(store, cabinets, None)?;
            Ok(Answer::Finished { finished })
        }
        Query::About { id } => {
            let text = invitations::about(store, cabinets, &id)?;
            Ok(Answer::About { text })
        }
        Query::Lobby => Ok(Answer::Lobby {
            waiting: Vec::new(),
            tournaments: Vec::new(),
            matches: Vec::new(),
        }),
        Query::Tournaments => Ok(Answer::Tournaments { own: Vec::new() }),
    }
}

fn profile(
    store: &Store,
    cabinets: &[Cabinet],
    name: &Name,
    page: usize,
    asker: Option<&Name>,
) -> Result<Answer, Error> {
    let mut profile = Box::new(store.history().profile(name, page)?);
    for found in &mut profile.matches {
        // An id is the key to a replay, so only those who played the match get it.
        if !asker.is_some_and(|asker| has_played(asker, found)) {
            found.id.clear();
            found.has_replay = false;
        }
    }
    let unknown = store.points().read()?.score(name).is_none();
    Ok(Answer::Profile {
        profile,
        page,
        unknown,
        tournaments: tournaments::finished(store, cabinets, Some(name))?,
    })
}

fn has_played(person: &Name, found: &Finished) -> bool {
    let mut seats = found.players.iter().zip(&found.bots);
    seats.any(|(name, bot)| bot.is_none() && person.matches(name))
}

/// A client gets the list of its saves, and never their content.
fn save(store: &Store, save: SaveInfo) -> Option<Save> {
    let (age, autosave, summary) = (save.age(), save.is_autosave(), save.summary.ok()?);
    Some(Save {
        has_ended: store.saves().has_ended(&summary),
        name: save.name,
        game: summary.game,
        people: summary
            .players
            .iter()
            .filter(|player| !player.is_bot())
            .map(|person| person.name.clone())
            .collect(),
        vs: summary.players.into_iter().find_map(|player| player.bot),
        progress: summary.progress,
        age,
        over: summary.over,
        match_id: summary.id,
        autosave,
        daily: save.is_daily,
    })
}
