//! A player's finished matches, their record, and the rankings by skill.

use anyhow::Result;
use arcade_game::engine::Cabinet;
use arcade_store::{Finished, History, Name};

use super::page::{Page, complaint_of};
use super::state::Menu;
use crate::context::FrontEnd;
use crate::history::{PROVISIONAL, as_a_save};
use crate::{past, reports};

#[derive(Clone, Copy)]
enum Entry {
    Match(usize),
    Record,
    Ranking,
    Page(usize),
    DeleteAll,
}

pub fn offer_history(menu: &mut Menu) -> Result<()> {
    let Some(player) = menu.player()? else {
        return Ok(());
    };
    let history = menu.context.store.history();
    let (mut number, mut selected, mut complaint) = (1, 0, None);
    loop {
        let profile = history.profile(&player, number)?;
        let (mut page, entries) = list(&player, &profile.matches, number);
        (page.selected, page.complaint) = (selected.min(entries.len()), complaint.take());
        let picked = menu.prompter.pick(&page)?;
        let Some(&entry) = picked.and_then(|index| entries.get(index)) else {
            return Ok(());
        };
        selected = picked.unwrap_or(0);
        complaint = complaint_of(match entry {
            Entry::Match(index) => offer_match(menu, &player, &profile.matches[index]),
            Entry::Record => {
                let text = past::profile(&profile, menu.context.front_end != FrontEnd::Spoken);
                menu.show(player.as_str(), &text)
            }
            Entry::Ranking => offer_rankings(menu, &player),
            Entry::Page(other) => {
                (number, selected) = (other, 0);
                Ok(())
            }
            Entry::DeleteAll => delete(menu, &player, None),
        })?;
    }
}

fn list(player: &Name, matches: &[Finished], number: usize) -> (Page, Vec<Entry>) {
    let (mut page, mut entries) = (Page::new(format!("{player}'s history")), Vec::new());
    if matches.is_empty() {
        page.notes
            .push("Your finished matches will be here.".to_owned());
    }
    let mut add = |entry, label: &str| {
        page.add(label, "");
        entries.push(entry);
    };
    add(Entry::Record, "Your skill and record");
    add(Entry::Ranking, "Everyone's skill");
    let mut table = past::matches(matches);
    table.headings.remove(0);
    table.rows.iter_mut().for_each(|row| drop(row.remove(0)));
    for (index, line) in reports::text(table).lines().skip(1).enumerate() {
        add(Entry::Match(index), line);
    }
    if matches.len() == History::PAGE {
        add(Entry::Page(number + 1), "Older");
    }
    if number > 1 {
        add(Entry::Page(number - 1), "Newer");
    }
    if !matches.is_empty() {
        add(Entry::DeleteAll, "Delete all your replays");
    }
    page.add("Back", "");
    (page, entries)
}

fn offer_match(menu: &Menu, player: &Name, found: &Finished) -> Result<()> {
    if !found.has_replay {
        return Err(arcade_game::Refusal::from("That match's moves are not kept.").into());
    }
    let context = menu.context;
    let mut page = Page::new(format!(
        "{}: {}",
        menu.title_of(&found.game),
        found.players.join(" vs ")
    ));
    page.add("Replay", "Watch it from the start.");
    let has_hints = Cabinet::find(context.cabinets, &found.game)?.info().hints;
    if has_hints {
        page.add("Review", "See what the hint would have played.");
    }
    page.add("Export", "Write it as a save.");
    page.add("Delete the replay", "The result stays.");
    page.add("Back", "");
    let picked = menu.prompter.pick(&page)?;
    match picked.map(|index| index + usize::from(index > 0 && !has_hints)) {
        Some(index @ 0..=1) => context.replay(context.replay_of_finished(&found.id)?, index == 1),
        Some(2) => menu.show("Export", &as_a_save(context, &found.id)?),
        Some(3) => delete(menu, player, Some(&found.id)),
        _ => Ok(()),
    }
}

fn delete(menu: &Menu, player: &Name, id: Option<&str>) -> Result<()> {
    let mut page = Page::new(if id.is_some() {
        "Delete this replay?"
    } else {
        "Delete all your replays?"
    });
    page.add("Keep", "");
    page.add("Delete", "The results stay. This can't be undone.");
    if menu.prompter.pick(&page)? == Some(1) {
        menu.context.store.history().delete_replays(player, id)?;
    }
    Ok(())
}

fn offer_rankings(menu: &Menu, player: &Name) -> Result<()> {
    let (history, mut page) = (
        menu.context.store.history(),
        Page::new("Skill at which game?"),
    );
    let games: Vec<&Cabinet> = menu
        .context
        .cabinets
        .iter()
        .filter(|game| game.info().seats > 1)
        .collect();
    games
        .iter()
        .for_each(|game| page.add(game.info().title, ""));
    page.add("Back", "");
    let Some(cabinet) = menu
        .prompter
        .pick(&page)?
        .and_then(|index| games.get(index))
    else {
        return Ok(());
    };
    let info = cabinet.info();
    let table = past::ranking(
        info.id,
        &history.ranking(info.id)?,
        &history.bots(cabinet)?,
        Some(player),
    );
    menu.show(
        info.title,
        &format!("{}\n\n{PROVISIONAL}", reports::text(table)),
    )
}
