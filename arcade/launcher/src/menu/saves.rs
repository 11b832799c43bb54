//! The list of saves.

use anyhow::Result;
use arcade_game::text::listed;
use arcade_server::local_tournament;
use arcade_store::SaveInfo;

use super::page::{Page, complaint_of};
use super::state::Menu;
use crate::reports;

/// What a row of the list leads to.
#[derive(Clone)]
enum Entry {
    Save(SaveInfo),
    Tournament(String),
    Page(usize),
    OtherPlayers,
    Back,
}

/// The player's own saves come first, so that nobody plays another's by accident.
pub fn offer_saves(menu: &mut Menu) -> Result<()> {
    let mut shows_own = true;
    let mut number = 1;
    let mut selected = 0;
    let mut complaint = None;
    loop {
        let (mut page, entries) = list(menu, shows_own, number);
        page.complaint = complaint.take();
        page.selected = selected.min(entries.len() - 1);
        let picked = menu.prompter.pick(&page)?;
        selected = 0;
        match picked.map_or(&Entry::Back, |index| &entries[index]) {
            Entry::Save(save) => match offer_save(menu, save) {
                Ok(true) => return Ok(()),
                other => {
                    complaint = complaint_of(other.map(drop))?;
                    selected = picked.unwrap_or(0);
                }
            },
            Entry::Tournament(name) => return menu.context.continue_tournament(name).map(drop),
            Entry::Page(other) => number = *other,
            Entry::Back if shows_own => return Ok(()),
            Entry::Back | Entry::OtherPlayers => {
                shows_own = !shows_own;
                number = 1;
            }
        }
    }
}

fn list(menu: &Menu, shows_own: bool, number: usize) -> (Page, Vec<Entry>) {
    let store = &menu.context.store;
    let mut saves: Vec<SaveInfo> = store.saves().all().collect();
    let mut tournaments = local_tournament::unfinished(store);
    let all = saves.len() + tournaments.len();
    if let Some(player) = &menu.player {
        saves.retain(|save| save.belongs_to(player) == shows_own);
        tournaments.retain(|tournament| player.matches(&tournament.organiser) == shows_own);
    }
    let others = all - saves.len() - tournaments.len();
    let pages = saves.len().div_ceil(reports::PAGE).max(1);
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
        page.title += &format!(", page {number} of {pages}");
    }
    let mut entries: Vec<Entry> = saves.iter().cloned().map(Entry::Save).collect();
    entries.extend(
        tournaments
            .iter()
            .map(|tournament| Entry::Tournament(tournament.id.clone())),
    );
    let table = reports::text(reports::saves(saves, &tournaments));
    let mut lines = table.lines();
    page.is_table = !entries.is_empty();
    page.notes.push(match lines.next() {
        Some(heading) if page.is_table => format!("  {heading}"),
        _ => "You have no saves yet. Ctrl-S or !save makes one in a match.".to_owned(),
    });
    lines.for_each(|line| page.add(line, ""));
    let mut add = |entry, label: &str| {
        page.add(label, "");
        entries.push(entry);
    };
    if number < pages {
        add(Entry::Page(number + 1), "Older");
    }
    if number > 1 {
        add(Entry::Page(number - 1), "Newer");
    }
    if shows_own && others > 0 {
        add(
            Entry::OtherPlayers,
            &format!("Other players' saves ({others})"),
        );
    }
    add(Entry::Back, "Back");
    (page, entries)
}

/// Returns whether the match was played.
fn offer_save(menu: &mut Menu, save: &SaveInfo) -> Result<bool> {
    let mut page = Page::new(&save.name);
    page.notes.push(describe(menu, save));
    page.add("Continue", "Play on from where it was saved.");
    page.add("Replay", "Watch it from the start.");
    page.add("Delete", "");
    page.add("Back", "");
    match menu.prompter.pick(&page)? {
        Some(0) => return resume(menu, save).map(|()| true),
        Some(1) => menu
            .context
            .replay(menu.context.replay_of_save(&save.path)?, false)?,
        Some(2) => {
            let mut page = Page::new(format!("Delete {}?", save.name));
            page.add("Keep it", "");
            page.add("Delete it", "This can't be undone.");
            if menu.prompter.pick(&page)? == Some(1) {
                menu.context.store.saves().delete(save)?;
            }
        }
        _ => {}
    }
    Ok(false)
}

pub fn resume(menu: &Menu, save: &SaveInfo) -> Result<()> {
    menu.attend(menu.context.load(&save.path)?)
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
    let versus = if summary.players.len() > 1 {
        " vs "
    } else {
        ""
    };
    format!(
        "{title}{versus}{}, {}, {}",
        listed(opponents, "and"),
        summary.progress,
        save.age()
    )
}
