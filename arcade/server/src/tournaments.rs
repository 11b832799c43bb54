//! Reading tournaments from a data folder.

use arcade_game::engine::Cabinet;
use arcade_store::{Error, Store, TextTable};
use arcade_tournament::{Stored, Tournament};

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
