//! Reading tournaments from a data folder.

use arcade_game::engine::Cabinet;
use arcade_store::{Error, Name, Store, TextTable};
use arcade_tournament::{Stored, Tournament};

use crate::wire::Posting;

/// Each is counted from its results, so a list has only the latest.
const MOST_LISTED: usize = 10;

/// A tournament from the text of its row, with the results that are stored for it.
pub fn read(text: &str, store: &Store, cabinets: &[Cabinet]) -> Result<Tournament, Error> {
    let facts = Stored::parse(text)?;
    let results = store.history().of_tournament(&facts.id)?;
    Ok(Tournament::restored(facts, &results, cabinets)?)
}

/// The server's tournament with this id, whether or not it has ended.
pub fn find(id: &str, store: &Store, cabinets: &[Cabinet]) -> Result<Option<Tournament>, Error> {
    let open = store.server().row(TextTable::Tournaments, id)?;
    let text = open.or(store.server().row(TextTable::PastTournaments, id)?);
    text.map(|text| read(&text, store, cabinets)).transpose()
}

/// The latest that were played to their end: anyone's, or those that a player has entered.
pub fn finished(
    store: &Store,
    cabinets: &[Cabinet],
    player: Option<&Name>,
) -> Result<Vec<Posting>, Error> {
    let pick = |text: &str| {
        let facts = Stored::parse(text).ok().filter(|facts| !facts.cancelled)?;
        player
            .is_none_or(|player| facts.person_named(player).is_some())
            .then_some(facts)
    };
    let mut postings = Vec::new();
    for facts in store
        .server()
        .newest_rows(TextTable::PastTournaments, MOST_LISTED, pick)?
    {
        let results = store.history().of_tournament(&facts.id)?;
        // Its game may have left the arcade.
        if let Ok(tournament) = Tournament::restored(facts, &results, cabinets) {
            postings.push(posting(&tournament, player));
        }
    }
    Ok(postings)
}

fn posting(tournament: &Tournament, player: Option<&Name>) -> Posting {
    let sheet = arcade_tournament::sheet(tournament, |_| false);
    let own = sheet
        .rows
        .iter()
        .find(|row| player.is_some_and(|player| player.matches(&row.name)));
    Posting {
        remark: match own {
            Some(row) => format!("Place {} of {}", row.place, sheet.rows.len()),
            None => arcade_tournament::ending(&sheet),
        },
        id: sheet.id,
        game: tournament.info().id.to_owned(),
        title: sheet.title,
        is_due: false,
    }
}
