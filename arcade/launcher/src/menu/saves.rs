//! The list of saves.

use anyhow::Result;
use arcade_game::text::listed;
use arcade_store::SaveInfo;

use super::page::{Page, complaint_of};
use super::state::Menu;
use crate::source::unfinished_tournaments;
use crate::tables::reports;

/// What a row of the list leads to.
#[derive(Clone)]
enum Entry {
    Save(SaveInfo),
    Tournament(String),
    Page(usize),
    OtherPlayers,
}

#[derive(Clone, Copy)]
enum Use {
    Continue,
    Replay,
    Delete,
}

/// The player's own saves come first, so that nobody plays another's by accident.
pub fn offer_saves(menu: &Menu) -> Result<()> {
    let mut shows_own = true;
    let mut number = 1;
    let mut selected = 0;
    let mut complaint = None;
    loop {
        let mut page = list(menu, shows_own, number);
        page.complaint = complaint.take();
        page.selected = std::mem::take(&mut selected);
        match page.pick(menu.prompter)? {
            Some(Entry::Save(save)) => match offer_save(menu, &save) {
                Ok(true) => return Ok(()),
                other => {
                    complaint = complaint_of(other)?;
                    selected = page.selected;
                }
            },
            Some(Entry::Tournament(name)) => return menu.folder().load(name.as_ref()).map(drop),
            Some(Entry::Page(other)) => number = other,
            None if shows_own => return Ok(()),
            None | Some(Entry::OtherPlayers) => {
                shows_own = !shows_own;
                number = 1;
            }
        }
    }
}

fn list(menu: &Menu, shows_own: bool, number: usize) -> Page<Entry> {
    let store = &menu.context.store;
    let mut saves: Vec<SaveInfo> = store.saves().all().collect();
    let mut tournaments = unfinished_tournaments(store);
    let all = saves.len() + tournaments.len();
    if let Some(player) = &menu.player {
        saves.retain(|save| save.belongs_to(player) == shows_own);
        tournaments.retain(|tournament| player.matches(&tournament.organiser) == shows_own);
    }
    let others = all - saves.len() - tournaments.len();
    let count = saves.len();
    let pages = count.div_ceil(reports::PAGE).max(1);
    let number = number.min(pages);
    let saves = saves
        .chunks(reports::PAGE)
        .nth(number - 1)
        .unwrap_or_default();
    tournaments.retain(|_| number == 1);

    let mut page = Page::new(if shows_own {
        "Load"
    } else {
        "Other players' saves"
    });
    if pages > 1 {
        let before = (number - 1) * reports::PAGE;
        page.title += &format!(": {} to {} of {count}", before + 1, before + saves.len());
    }
    if saves.is_empty() && tournaments.is_empty() {
        let advice = "You have no saves yet. Ctrl-S or !save makes one in a match.";
        page.notes.push(advice.to_owned());
    }
    for save in saves {
        // The name that the arcade has made up would tell the player nothing.
        let label = match save.is_autosave() {
            true => "Unfinished",
            false => &save.name,
        };
        let people = save.people().map(String::as_str);
        let whose = match shows_own && menu.player.is_some() {
            true => String::new(),
            false => format!("{}: ", listed(people, "and")),
        };
        let remark = whose + &describe(menu, save);
        page.add(Entry::Save(save.clone()), label, remark);
    }
    for tournament in tournaments {
        let (game, organiser) = (menu.title_of(&tournament.order.game), &tournament.organiser);
        let others = tournament.entrants.len() - 1;
        let remark = format!("Tournament of {game}, {organiser} and {others} more");
        page.add(
            Entry::Tournament(tournament.id.clone()),
            &tournament.id,
            remark,
        );
    }
    if number < pages {
        page.add(Entry::Page(number + 1), "Older", "");
    }
    if number > 1 {
        page.add(Entry::Page(number - 1), "Newer", "");
    }
    if shows_own && others > 0 {
        page.add(
            Entry::OtherPlayers,
            format!("Other players' saves ({others})"),
            "",
        );
    }
    page.add_back("Back");
    page
}

/// Returns whether the match was played.
fn offer_save(menu: &Menu, save: &SaveInfo) -> Result<bool> {
    let mut page = Page::new(&save.name);
    page.notes.push(describe(menu, save));
    page.add(
        Use::Continue,
        "Continue",
        "Play on from where it was saved.",
    );
    page.add(Use::Replay, "Replay", "Watch it from the start.");
    page.add(Use::Delete, "Delete", "");
    page.add_back("Back");
    match page.pick(menu.prompter)? {
        Some(Use::Continue) => menu.folder().resume(&save.path).map(|_| true),
        Some(Use::Replay) => menu.folder().replay_listed(&save.path).map(|_| false),
        Some(Use::Delete) => delete(menu, save).map(|()| false),
        None => Ok(false),
    }
}

fn delete(menu: &Menu, save: &SaveInfo) -> Result<()> {
    let mut page = Page::new(format!("Delete {}?", save.name));
    if save.is_daily {
        let warning = "It is your attempt at today's challenge, and you get no other.";
        page.notes.push(warning.to_owned());
    }
    page.add_back("Keep it");
    page.add((), "Delete it", "This can't be undone.");
    if page.pick(menu.prompter)?.is_some() {
        menu.context.store.saves().delete(save)?;
    }
    Ok(())
}

pub fn describe(menu: &Menu, save: &SaveInfo) -> String {
    let summary = match &save.summary {
        Ok(summary) => summary,
        Err(refusal) => return refusal.to_string(),
    };
    let title = menu.title_of(&summary.game);
    let own = summary.players.iter().position(|player| !player.is_bot());
    let others = summary
        .players
        .iter()
        .enumerate()
        .filter(|&(seat, _)| Some(seat) != own);
    let opponents = others.map(|(_, player)| player.bot.as_ref().unwrap_or(&player.name));
    let company = match summary.players.len() {
        1 => String::new(),
        2 => format!(" vs {}", listed(opponents, "and")),
        seats => format!(" for {seats}"),
    };
    let daily = if save.is_daily { "Today's " } else { "" };
    format!(
        "{daily}{title}{company}, {}, {}",
        summary.progress,
        save.age()
    )
}
