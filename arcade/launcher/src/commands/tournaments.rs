//! `tournaments`.

use anyhow::Result;
use arcade_game::screen::List;
use arcade_game::text::printable;
use arcade_server::tournaments;
use arcade_store::TextTable;
use arcade_tournament::sheet;
use serde_json::json;

use crate::context::Context;
use crate::front::FrontEnd;
use crate::output::{aside, json_lines, say};
use crate::tables::reports;

/// Those that haven't ended come first.
pub fn list(context: &Context) -> Result<()> {
    context.check_folder()?;
    let mut found = Vec::new();
    for table in [
        TextTable::Tournaments,
        TextTable::LocalTournaments,
        TextTable::PastTournaments,
    ] {
        for (id, text) in context.store.server().rows(table)? {
            match tournaments::read(&text, &context.store, context.cabinets) {
                Ok(tournament) => found.push((sheet(&tournament, |_| false), tournament)),
                Err(cause) => aside(&format!("The tournament {id} can't be read: {cause}")),
            }
        }
    }
    if context.front_end == FrontEnd::Json {
        return Ok(json_lines(found.iter().map(|(sheet, tournament)| {
            json!({
                "id": sheet.id,
                "game": tournament.info().id,
                "title": sheet.title,
                "final": tournament.has_ended(),
                "champion": sheet.champion,
            })
        }))?);
    }
    if found.is_empty() {
        return Ok(say("There are no tournaments.")?);
    }
    let mut table = List::new(["GAME", "TITLE", "STATE", "CHAMPION", "ID"]);
    for (sheet, tournament) in &found {
        let champion = sheet.champion.as_deref().unwrap_or_default();
        let cells = [
            tournament.info().id,
            &sheet.title,
            &sheet.status,
            champion,
            &sheet.id,
        ];
        table.push(cells.map(printable));
    }
    Ok(say(&reports::text(table))?)
}
