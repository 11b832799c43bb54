//! The pages that list games: one group of them, and those with a daily challenge.

use anyhow::Result;
use arcade_game::engine::Cabinet;
use arcade_game::text::listed;
use arcade_server::wire::{Answer, Query};

use super::page::Page;
use super::setup;
use super::state::Menu;
use crate::source::Source;
use crate::tables::past;

/// A row that leads to games.
#[derive(Clone, Copy, PartialEq)]
pub enum Shelf {
    Game(&'static str),
    Group(&'static str),
}

/// Each game without a group, and each group in the place of its first game, with a label and a remark.
pub fn shelves(cabinets: &[Cabinet]) -> Vec<(Shelf, String, String)> {
    let mut rows = Vec::new();
    for info in cabinets.iter().map(Cabinet::info) {
        let group = Shelf::Group(info.group);
        if info.group.is_empty() {
            rows.push((
                Shelf::Game(info.id),
                info.title.to_owned(),
                info.description.to_owned(),
            ));
        } else if rows.iter().all(|(shelf, ..)| *shelf != group) {
            let titles = members(cabinets, info.group).map(|cabinet| cabinet.info().title);
            rows.push((
                group,
                format!("{}…", info.group),
                listed(titles, "and") + ".",
            ));
        }
    }
    rows
}

/// `None` if the player goes back.
pub fn pick(menu: &Menu, shelf: Shelf) -> Result<Option<Cabinet>> {
    let group = match shelf {
        Shelf::Game(id) => return Ok(Some(Cabinet::find(menu.context.cabinets, id)?)),
        Shelf::Group(group) => group,
    };
    let mut page = Page::new(group);
    for cabinet in members(menu.context.cabinets, group) {
        page.add(cabinet, cabinet.info().title, cabinet.info().description);
    }
    page.add_back("Back");
    page.pick(menu.prompter)
}

pub fn offer_dailies(menu: &mut Menu) -> Result<()> {
    let Answer::Today { dailies, .. } = menu.folder().ask(Query::Today)? else {
        return Ok(());
    };
    let mut page = Page::new("Today's challenges");
    for daily in &dailies {
        page.add(daily, menu.title_of(&daily.game), past::attempt(daily));
    }
    page.add_back("Back");
    match page.pick(menu.prompter)? {
        Some(daily) => setup::offer_daily(menu, daily),
        None => Ok(()),
    }
}

fn members(cabinets: &[Cabinet], group: &str) -> impl Iterator<Item = Cabinet> {
    cabinets
        .iter()
        .copied()
        .filter(move |cabinet| cabinet.info().group == group)
}
