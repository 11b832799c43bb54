//! A player's finished matches, their record, and the rankings by skill.

use anyhow::Result;
use arcade_game::Refusal;
use arcade_game::engine::Cabinet;
use arcade_server::wire::{Answer, Destination, Query};
use arcade_store::{Finished, History, Name};

use super::page::{Page, complaint_of};
use super::state::Menu;
use crate::front::FrontEnd;
use crate::source::Source;
use crate::tables::{past, reports};

#[derive(Clone, Copy)]
enum Entry<'a> {
    Match(&'a Finished),
    Record,
    Ranking,
    Page(usize),
    DeleteAll,
}

/// What can be done with a finished match.
#[derive(Clone, Copy)]
enum Use {
    Replay,
    Review,
    Export,
    Delete,
}

pub fn offer_history(menu: &mut Menu) -> Result<()> {
    match menu.player()? {
        Some(player) => offer(menu, &player, &mut menu.folder()),
        None => Ok(()),
    }
}

pub fn offer(menu: &Menu, player: &Name, source: &mut dyn Source) -> Result<()> {
    let mut number = 1;
    let mut selected = 0;
    let mut complaint = None;
    loop {
        let query = Query::Profile {
            name: player.to_string(),
            page: number,
        };
        let Answer::Profile {
            profile,
            tournaments,
            ..
        } = source.ask(query)?
        else {
            return Err(Refusal::from("The server has answered another question.").into());
        };
        let mut page = list(player, &profile.matches, number, source.is_here());
        page.selected = selected;
        page.complaint = complaint;
        let Some(entry) = page.pick(menu.prompter)? else {
            return Ok(());
        };
        selected = page.selected;
        complaint = complaint_of(match entry {
            Entry::Match(found) => offer_match(menu, source, found),
            Entry::Record => {
                let has_charts = menu.context.front_end != FrontEnd::Spoken;
                let mut parts = vec![past::profile(&profile, has_charts)];
                parts.extend((!tournaments.is_empty()).then(|| past::tournaments(&tournaments)));
                menu.show(player.as_str(), &parts.join("\n\n"))
            }
            Entry::Ranking => offer_rankings(menu, player),
            Entry::Page(other) => {
                number = other;
                selected = 0;
                Ok(())
            }
            Entry::DeleteAll => delete(menu, source, None),
        })?;
    }
}

fn list<'a>(
    player: &Name,
    matches: &'a [Finished],
    number: usize,
    is_here: bool,
) -> Page<Entry<'a>> {
    let mut page = Page::new(format!("{player}'s history"));
    if matches.is_empty() {
        page.notes
            .push("Your finished matches will be here.".to_owned());
    }
    page.add(Entry::Record, "Your skill and record", "");
    if is_here {
        page.add(Entry::Ranking, "Everyone's skill", "");
    }
    // The first column has the ids, which only a command needs.
    let mut table = past::matches(matches);
    table.headings.remove(0);
    table.rows.iter_mut().for_each(|row| drop(row.remove(0)));
    for (found, line) in matches.iter().zip(reports::text(table).lines().skip(1)) {
        page.add(Entry::Match(found), line, "");
    }
    if matches.len() == History::PAGE {
        page.add(Entry::Page(number + 1), "Older", "");
    }
    if number > 1 {
        page.add(Entry::Page(number - 1), "Newer", "");
    }
    if !matches.is_empty() {
        page.add(Entry::DeleteAll, "Delete all your replays", "");
    }
    page.add_back("Back");
    page
}

fn offer_match(menu: &Menu, source: &mut dyn Source, found: &Finished) -> Result<()> {
    if !found.has_replay {
        return Err(Refusal::from("That match's moves are not kept.").into());
    }
    let info = Cabinet::find(menu.context.cabinets, &found.game)?.info();
    let mut page = Page::new(format!(
        "{}: {}",
        info.title,
        found.players.join(if found.players.len() > 2 {
            ", "
        } else {
            " vs "
        })
    ));
    page.add(Use::Replay, "Replay", "Watch it from the start.");
    if source.is_here() && info.hints {
        page.add(
            Use::Review,
            "Review",
            "See what the hint would have played.",
        );
    }
    if source.is_here() {
        page.add(Use::Export, "Export", "Write it as a save.");
    }
    page.add(Use::Delete, "Delete the replay", "The result stays.");
    page.add_back("Back");
    let id = found.id.clone();
    match page.pick(menu.prompter)? {
        Some(Use::Replay) => source.enter(&Destination::Replay { id }).map(drop),
        Some(Use::Review) => {
            let mut folder = menu.folder();
            folder.reviews = true;
            folder.enter(&Destination::Replay { id }).map(drop)
        }
        Some(Use::Export) => menu.show("Export", &menu.folder().export(&id)?),
        Some(Use::Delete) => delete(menu, source, Some(id)),
        None => Ok(()),
    }
}

fn delete(menu: &Menu, source: &mut dyn Source, id: Option<String>) -> Result<()> {
    let mut page = Page::new(match id {
        Some(_) => "Delete this replay?",
        None => "Delete all your replays?",
    });
    page.add_back("Keep");
    page.add(
        Query::Forget { id },
        "Delete",
        "The results stay. This can't be undone.",
    );
    if let Some(query) = page.pick(menu.prompter)? {
        source.ask(query)?;
    }
    Ok(())
}

fn offer_rankings(menu: &Menu, player: &Name) -> Result<()> {
    let mut page = Page::new("Skill at which game?");
    let games = menu.context.cabinets.iter().map(Cabinet::info);
    for info in games.filter(|info| info.most_seats > 1) {
        page.add(info, info.title, "");
    }
    page.add_back("Back");
    let Some(info) = page.pick(menu.prompter)? else {
        return Ok(());
    };
    let rows = menu.context.store.history().ranking(info.id, usize::MAX)?;
    menu.show(info.title, &past::ranking(&info, &rows, Some(player)))
}
