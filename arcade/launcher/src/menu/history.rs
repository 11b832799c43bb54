//! A player's finished matches, their record, and the rankings by skill.

use anyhow::Result;
use arcade_game::Refusal;
use arcade_game::engine::Cabinet;
use arcade_server::wire::{Destination, Request};
use arcade_store::{Finished, History, Name, Profile};

use super::page::{Page, complaint_of};
use super::state::Menu;
use crate::context::FrontEnd;
use crate::history::as_a_save;
use crate::online::{self, Address, Remote};
use crate::{past, reports};

#[derive(Clone, Copy)]
enum Entry {
    Match(usize),
    Record,
    Ranking,
    Page(usize),
    DeleteAll,
}

/// What can be done with a finished match.
enum Use {
    Replay,
    Review,
    Export,
    Delete,
}

pub fn offer_history(menu: &mut Menu) -> Result<()> {
    let player = menu.player()?;
    player.map_or(Ok(()), |player| offer(menu, &player, None))
}

/// The history on a `server`, or else the one in this folder.
pub fn offer(menu: &Menu, player: &Name, server: Option<&Address>) -> Result<()> {
    let (mut number, mut selected, mut complaint) = (1, 0, None);
    loop {
        let (name, page) = (player.to_string(), number);
        let profile = match server {
            Some(server) => ask(menu, player, server, &Request::Profile { name, page })?,
            None => menu.context.store.history().profile(player, page)?,
        };
        let (mut page, entries) = list(player, &profile.matches, number, server.is_none());
        (page.selected, page.complaint) = (selected.min(entries.len()), complaint.take());
        let picked = menu.prompter.pick(&page)?;
        let Some(&entry) = picked.and_then(|index| entries.get(index)) else {
            return Ok(());
        };
        selected = picked.unwrap_or(0);
        complaint = complaint_of(match entry {
            Entry::Match(index) => offer_match(menu, player, server, &profile.matches[index]),
            Entry::Record => {
                let text = past::profile(&profile, menu.context.front_end != FrontEnd::Spoken);
                menu.show(player.as_str(), &text)
            }
            Entry::Ranking => offer_rankings(menu, player),
            Entry::Page(other) => {
                (number, selected) = (other, 0);
                Ok(())
            }
            Entry::DeleteAll => delete(menu, player, server, None),
        })?;
    }
}

fn ask(
    menu: &Menu,
    player: &Name,
    server: &Address,
    request: &Request,
) -> Result<Profile, Refusal> {
    let answer = online::profile(&menu.context.store, server, player, request);
    answer.map_err(|trouble| trouble.cause().into())
}

fn list(player: &Name, matches: &[Finished], number: usize, is_here: bool) -> (Page, Vec<Entry>) {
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
    if is_here {
        add(Entry::Ranking, "Everyone's skill");
    }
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

fn offer_match(
    menu: &Menu,
    player: &Name,
    server: Option<&Address>,
    found: &Finished,
) -> Result<()> {
    if !found.has_replay {
        return Err(Refusal::from("That match's moves are not kept.").into());
    }
    let (context, id) = (menu.context, &found.id);
    let has_hints = Cabinet::find(context.cabinets, &found.game)?.info().hints;
    let mut uses = vec![(Use::Replay, "Replay", "Watch it from the start.")];
    if server.is_none() {
        let review = (
            Use::Review,
            "Review",
            "See what the hint would have played.",
        );
        uses.extend(has_hints.then_some(review));
        uses.push((Use::Export, "Export", "Write it as a save."));
    }
    uses.push((Use::Delete, "Delete the replay", "The result stays."));
    let title = menu.title_of(&found.game);
    let mut page = Page::new(format!("{title}: {}", found.players.join(" vs ")));
    for (_, label, remark) in &uses {
        page.add(label, remark);
    }
    page.add("Back", "");
    let Some((picked, ..)) = menu.prompter.pick(&page)?.and_then(|index| uses.get(index)) else {
        return Ok(());
    };
    match (picked, server) {
        (Use::Replay, Some(server)) => {
            let wish = Destination::Replay { id: id.clone() };
            let remote = Remote::connect(&context.store, server, Some(player), &wish);
            let mut remote = remote.map_err(|trouble| Refusal::from(trouble.cause()))?;
            context.attend(&mut remote).map(drop)
        }
        (Use::Replay, None) => context.replay(context.replay_of_finished(id)?, false),
        (Use::Review, _) => context.replay(context.replay_of_finished(id)?, true),
        (Use::Export, _) => menu.show("Export", &as_a_save(context, id)?),
        (Use::Delete, _) => delete(menu, player, server, Some(id)),
    }
}

fn delete(menu: &Menu, player: &Name, server: Option<&Address>, id: Option<&str>) -> Result<()> {
    let mut page = Page::new(if id.is_some() {
        "Delete this replay?"
    } else {
        "Delete all your replays?"
    });
    page.add("Keep", "");
    page.add("Delete", "The results stay. This can't be undone.");
    if menu.prompter.pick(&page)? != Some(1) {
        return Ok(());
    }
    if let Some(server) = server {
        let id = id.map(str::to_owned);
        ask(menu, player, server, &Request::Forget { id })?;
    } else {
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
    let rows = history.ranking(info.id, usize::MAX)?;
    menu.show(info.title, &past::ranking(&info, &rows, Some(player)))
}
