//! A game's high scores, each of which leads to its replay.

use anyhow::Result;
use arcade_game::Refusal;
use arcade_game::engine::Cabinet;
use arcade_server::wire::{Answer, Destination, Query};

use super::page::{Page, complaint_of};
use super::state::Menu;
use crate::source::Source;
use crate::tables::past::NO_SCORES;

pub fn offer(menu: &Menu, cabinet: Cabinet, source: &mut dyn Source) -> Result<()> {
    let info = cabinet.info();
    let Answer::Scores { tables, .. } = source.ask(Query::Scores {
        game: info.id.to_owned(),
    })?
    else {
        return Ok(());
    };
    let mut page = Page::new(format!("{}: high scores", info.title));
    page.notes.push(
        if tables.is_empty() {
            NO_SCORES
        } else {
            "Pick a run to replay it."
        }
        .to_owned(),
    );
    for table in &tables {
        for row in &table.rows {
            let label = format!(
                "{:>2}. {:>7}{}  {}",
                row.place, row.score, table.unit, row.name
            );
            page.add(row.id.clone(), label, &table.rules);
        }
    }
    page.add_back("Back");
    while let Some(id) = page.pick(menu.prompter)? {
        page.complaint = complaint_of(match id {
            Some(id) => source.enter(&Destination::Replay { id }),
            None => Err(Refusal::from("That run's replay has been deleted.").into()),
        })?;
    }
    Ok(())
}
