//! The list of saves.

use anyhow::Result;
use arcade_game::text::listed;
use arcade_server::local_tournament;
use arcade_store::SaveInfo;

use super::page::{Page, complaint_of};
use super::state::Menu;
use crate::reports;

/// The player's own saves come first, so that nobody plays another's by accident.
pub fn offer_saves(menu: &mut Menu) -> Result<()> {
    let (mut complaint, mut selected, mut shows_own) = (None, 0, true);
    loop {
        let (mut saves, mut tournaments) = (
            menu.context.store.saves(),
            local_tournament::unfinished(&menu.context.store),
        );
        let all = saves.len() + tournaments.len();
        if let Some(player) = &menu.player {
            saves.retain(|save| save.belongs_to(player) == shows_own);
            tournaments.retain(|tournament| player.matches(&tournament.organiser) == shows_own);
        }
        let count = saves.len() + tournaments.len();
        let has_others = shows_own && count < all;
        let mut page = Page::new(if shows_own {
            "Load"
        } else {
            "Other players' saves"
        });
        let table = reports::text(reports::saves(&saves, &tournaments));
        let mut lines = table.lines();
        page.is_table = count > 0;
        page.notes.push(match lines.next() {
            Some(heading) if count > 0 => format!("  {heading}"),
            _ => "You have no saves yet. Ctrl-S or !save makes one in a match.".to_owned(),
        });
        for line in lines {
            page.add(line, "");
        }
        if has_others {
            page.add(format!("Other players' saves ({})", all - count), "");
        }
        page.add("Back", "");
        (page.complaint, page.selected) = (complaint.take(), selected.min(count));
        selected = match menu.prompter.pick(&page)? {
            Some(index) if index < count => index,
            picked if shows_own && (!has_others || picked != Some(count)) => return Ok(()),
            _ => {
                (shows_own, selected) = (!shows_own, 0);
                continue;
            }
        };
        if let Some(tournament) = selected.checked_sub(saves.len()) {
            return menu
                .context
                .continue_tournament(&tournaments[tournament].id)
                .map(drop);
        }
        match offer_save(menu, &saves[selected]) {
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
        Some(1) => menu
            .context
            .replay(menu.context.replay_of_save(&save.path)?, false)?,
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
