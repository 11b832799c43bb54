//! The list of saves.

use anyhow::Result;
use arcade_game::text::listed;
use arcade_server::sitting;
use arcade_store::SaveInfo;

use super::page::{Page, complaint_of};
use super::state::Menu;
use crate::reports;

pub fn offer_saves(menu: &mut Menu) -> Result<()> {
    let (mut complaint, mut selected) = (None, 0);
    loop {
        let saves = menu.context.store.saves();
        let tournaments = sitting::unfinished(&menu.context.store);
        let count = saves.len() + tournaments.len();
        let mut page = Page::new("Load");
        let table = reports::text(reports::saves(&saves, &tournaments));
        let mut lines = table.lines();
        page.notes.push(match lines.next().filter(|_| count > 0) {
            Some(heading) => format!("  {heading}"),
            None => "There are no saves yet. Ctrl-S or !save makes one in a match.".to_owned(),
        });
        for line in lines {
            page.add(line, "");
        }
        page.add("Back", "");
        page.complaint = complaint;
        page.selected = selected.min(count);
        let picked = menu.prompter.pick(&page)?;
        let Some(index) = picked.filter(|&index| index < count) else {
            return Ok(());
        };
        selected = index;
        if let Some(tournament) = index.checked_sub(saves.len()) {
            return menu
                .context
                .continue_tournament(&tournaments[tournament].id)
                .map(drop);
        }
        match offer_save(menu, &saves[index]) {
            Ok(true) => return Ok(()),
            other => complaint = complaint_of(other.map(drop))?,
        }
    }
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
        Some(1) => drop(menu.context.replay(&save.path)?),
        Some(2) => {
            let mut page = Page::new(format!("Delete {}?", save.name));
            page.add("Keep it", "");
            page.add("Delete it", "This can't be undone.");
            if menu.prompter.pick(&page)? == Some(1) {
                menu.context.store.delete_save(save)?;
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
    let opponents = summary
        .players
        .iter()
        .skip(1)
        .map(|it| it.bot.as_ref().unwrap_or(&it.name));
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
