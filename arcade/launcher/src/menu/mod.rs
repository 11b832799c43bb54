//! The launcher's menu.

mod dialogs;
mod games;
mod history;
mod numbered;
mod online;
mod options;
mod page;
mod saves;
mod scores;
mod setup;
mod state;
mod table;
mod tournaments;

use std::path::PathBuf;

use anyhow::Result;
use arcade_game::engine::Cabinet;
use arcade_game::text::printable;
use arcade_server::wire::{Answer, Query};
use arcade_store::Name;

use crate::context::Context;
use crate::front::{Exit, FrontEnd, tui};
use crate::source::{Source, unfinished_tournaments};
use crate::tables::{ratings, reports};
use crate::terminal::FullScreen;
use games::Shelf;
use page::{Page, Prompter, complaint_of};
use state::Menu;

/// Any more would push the games off the screen. Host and Join list them all.
const MOST_ROOMS: usize = 2;

/// In a numbered list any further games come last, so that the numbers which people know stay the same.
const GAMES_BEFORE_LOAD: usize = 8;

#[derive(Clone, PartialEq)]
enum Entry {
    Continue(PathBuf),
    /// A tournament at this keyboard, by its name.
    Tournament(String),
    /// A match against a person, on this folder's server.
    Return(Name, String),
    Games(Shelf),
    Dailies,
    Load,
    Host,
    Join,
    Leaderboard,
    History,
    ChangePlayer,
    ScreenReader,
}

/// Opens the menu, for whoever has just played, if that is where they have left the match for.
pub fn run_after(exit: Exit, context: &Context, player: Option<&Name>) -> Result<()> {
    match exit {
        Exit::Menu => run(context, player.cloned()),
        Exit::Quit => Ok(()),
    }
}

/// Opens the menu for `player`, or else for whoever used it last.
pub fn run(context: &Context, player: Option<Name>) -> Result<()> {
    let mut complaint = context.store.check()?.map(|warning| warning.to_string());
    let is_full_screen = context.front_end == FrontEnd::FullScreen;
    let screen = is_full_screen.then(FullScreen::enter).transpose()?;
    let prompter: &dyn Prompter = match is_full_screen {
        true => &dialogs::Dialogs,
        false => &numbered::Numbered,
    };
    let mut menu = Menu {
        context,
        prompter,
        player: player.or_else(|| context.store.device().player()),
    };
    let mut last_picked = None;
    loop {
        let mut page = main_page(&menu);
        page.complaint = complaint.take();
        page.select(|entry| Some(entry) == last_picked.as_ref());
        // After a match that was left unfinished, Continue is the likeliest wish.
        page.select(|entry| matches!(entry, Entry::Continue(_)));
        let Some(entry) = page.pick(prompter)? else {
            return Ok(());
        };
        let done = match &entry {
            Entry::Continue(path) => menu.folder().resume(path).map(drop),
            Entry::Tournament(name) => menu.folder().load(name.as_ref()).map(drop),
            Entry::Return(name, room) => online::return_to(&menu, name, room),
            Entry::Games(shelf) => games::pick(&menu, *shelf)?
                .map_or(Ok(()), |game| setup::offer_game(&mut menu, game)),
            Entry::Dailies => games::offer_dailies(&mut menu),
            Entry::Load => saves::offer_saves(&menu),
            Entry::Host => online::host(&mut menu),
            Entry::Join => online::join(&mut menu),
            Entry::Leaderboard => show_leaderboard(&menu),
            Entry::History => history::offer_history(&mut menu),
            Entry::ChangePlayer => menu.change_player().map(drop),
            Entry::ScreenReader => {
                let is_on = context.front_end != FrontEnd::Spoken;
                context.store.device().set_screen_reader(is_on)?;
                drop(screen);
                let changed = Context {
                    cabinets: context.cabinets,
                    store: context.store.clone(),
                    front_end: FrontEnd::for_text(is_on, false),
                };
                return run(&changed, menu.player);
            }
        };
        complaint = complaint_of(done)?;
        last_picked = Some(entry);
    }
}

fn main_page(menu: &Menu) -> Page<Entry> {
    let mut page = Page::new("");
    page.notes.push(match &menu.player {
        Some(name) => {
            let points = menu.context.store.points().read().unwrap_or_default();
            format!(
                "Player: {name}    Points: {}",
                points.score(name).unwrap_or(0)
            )
        }
        None => "Welcome! Pick a game.".to_owned(),
    });
    let folder = menu.context.store.folder().display();
    page.footnote = printable(&format!("Folder: {folder}"));
    // For a screen reader, what comes and goes stands last, so that the other numbers stay the same.
    let is_spoken = menu.context.front_end == FrontEnd::Spoken;
    if !is_spoken {
        add_unfinished(menu, &mut page);
    }
    let cabinets = menu.context.cabinets;
    let is_numbered = menu.context.front_end != FrontEnd::FullScreen;
    let (first_games, later_games) = cabinets.split_at(cabinets.len().min(GAMES_BEFORE_LOAD));
    if is_numbered {
        add_each(first_games, &mut page);
    } else {
        for (shelf, label, remark) in games::shelves(cabinets) {
            page.add(Entry::Games(shelf), label, remark);
        }
        add_dailies(cabinets, &mut page);
    }
    page.add(
        Entry::Load,
        "Load",
        "Continue, replay or delete a saved match.",
    );
    page.add(
        Entry::Host,
        "Host",
        "Open the arcade to phones and computers nearby.",
    );
    page.add(Entry::Join, "Join", "Play on someone else's arcade.");
    page.add(
        Entry::Leaderboard,
        "Leaderboard",
        "Everyone's points, wins and losses.",
    );
    page.add(
        Entry::History,
        "History",
        "Your skill, and your finished matches to replay.",
    );
    page.add(Entry::ChangePlayer, "Change player", "");
    page.add_back("Quit");
    let remark = if is_spoken {
        "On. Turn it off."
    } else {
        "Plain sentences, with no drawings."
    };
    page.add(Entry::ScreenReader, "Screen reader", remark);
    if is_numbered {
        add_dailies(cabinets, &mut page);
        add_each(later_games, &mut page);
    }
    if is_spoken {
        add_unfinished(menu, &mut page);
    }
    page
}

fn add_each(games: &[Cabinet], page: &mut Page<Entry>) {
    for info in games.iter().map(Cabinet::info) {
        page.add(
            Entry::Games(Shelf::Game(info.id)),
            info.title,
            info.description,
        );
    }
}

fn add_dailies(games: &[Cabinet], page: &mut Page<Entry>) {
    if games.iter().any(|cabinet| cabinet.info().daily.is_some()) {
        page.add(
            Entry::Dailies,
            "Daily challenge",
            "The same match for everyone, once a day.",
        );
    }
}

fn add_unfinished(menu: &Menu, page: &mut Page<Entry>) {
    let Some(name) = &menu.player else {
        return;
    };
    let store = &menu.context.store;
    if let Some(save) = store.saves().newest_unfinished(name) {
        let remark = saves::describe(menu, &save);
        page.add(Entry::Continue(save.path), "Continue", remark);
    }
    let mut tournaments = unfinished_tournaments(store).into_iter();
    if let Some(own) = tournaments.find(|own| name.matches(&own.organiser)) {
        let remark = format!("Continue the {}.", own.order.title.unwrap_or_default());
        page.add(Entry::Tournament(own.id), "Tournament", remark);
    }
    let Ok(Answer::Rooms { rooms }) = menu.folder().ask(Query::Rooms) else {
        return;
    };
    for found in rooms.into_iter().take(MOST_ROOMS) {
        let remark = format!(
            "{}: {}",
            online::label(menu, &found),
            reports::waiting(&found)
        );
        page.add(Entry::Return(name.clone(), found.id), "Return", remark);
    }
}

fn show_leaderboard(menu: &Menu) -> Result<()> {
    if menu.context.front_end != FrontEnd::FullScreen {
        return ratings::print(menu.context);
    }
    let player = menu.player.as_ref();
    let rows = ratings::leaderboard(menu.context)?;
    let own_row = rows.iter().position(|row| Some(&row.name) == player);
    let list = reports::leaderboard(&rows, player);
    tui::show_table(
        "Leaderboard",
        &list,
        own_row,
        menu.context.points().warnings(),
    )
}
