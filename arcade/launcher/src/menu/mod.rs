//! The launcher's menu.

mod dialogs;
mod history;
mod numbered;
mod online;
mod options;
mod page;
mod saves;
mod setup;
mod state;
mod tournaments;

use anyhow::Result;
use arcade_game::engine::Cabinet;
use arcade_server::local_tournament;
use arcade_store::{Name, SaveInfo, age};

use crate::context::{Context, FrontEnd};
use crate::terminal::FullScreen;
use crate::{reports, tui};
use page::{Page, Prompter, complaint_of};
use state::Menu;

/// Any more would push the games off the screen. Host and Join list them all.
const MOST_ROOMS: usize = 2;

enum Entry {
    Continue(SaveInfo),
    /// A tournament at this keyboard, by its name.
    Tournament(String),
    /// A match against a person, on this folder's server.
    Return(Name, String),
    Game(Cabinet),
    Load,
    Host,
    Join,
    Ratings,
    History,
    ChangePlayer,
    ScreenReader,
    Quit,
}

/// Opens the menu for `player`, or else for whoever used it last.
pub fn run(context: &Context, player: Option<Name>) -> Result<()> {
    let mut complaint = context.store.check()?.map(|warning| warning.to_string());
    let is_full_screen = context.front_end == FrontEnd::FullScreen;
    let screen = is_full_screen.then(FullScreen::enter).transpose()?;
    let prompter: &dyn Prompter = if is_full_screen {
        &dialogs::Dialogs
    } else {
        &numbered::Numbered
    };
    let mut menu = Menu {
        context,
        prompter,
        player: player.or_else(|| context.store.device().player()),
    };
    let mut last_label = None;
    loop {
        let (mut page, entries) = main_page(&menu);
        page.complaint = complaint.take();
        // After a match that was left unfinished, Continue is the likeliest wish.
        if !matches!(entries.first(), Some(Entry::Continue(_))) {
            let same = page
                .items
                .iter()
                .position(|(label, _)| Some(label) == last_label.as_ref());
            page.selected = same.unwrap_or(0);
        }
        let Some(index) = prompter.pick(&page)? else {
            return Ok(());
        };
        last_label = Some(page.items[index].0.clone());
        let done = match &entries[index] {
            Entry::Continue(save) => saves::resume(&menu, save),
            Entry::Tournament(name) => context.continue_tournament(name).map(drop),
            Entry::Return(name, room) => online::return_to(&menu, name, room),
            Entry::Game(cabinet) => setup::offer_game(&mut menu, *cabinet),
            Entry::Load => saves::offer_saves(&mut menu),
            Entry::Host => online::host(&mut menu),
            Entry::Join => online::join(&mut menu),
            Entry::Ratings => show_ratings(&menu),
            Entry::History => history::offer_history(&mut menu),
            Entry::ChangePlayer => menu.change_player().map(drop),
            Entry::ScreenReader => {
                let is_on = context.front_end != FrontEnd::Spoken;
                context.store.device().set_screen_reader(is_on)?;
                drop(screen);
                let (cabinets, store) = (context.cabinets, context.store.clone());
                let front_end = FrontEnd::for_text(is_on, false);
                return run(
                    &Context {
                        cabinets,
                        store,
                        front_end,
                    },
                    menu.player,
                );
            }
            Entry::Quit => return Ok(()),
        };
        complaint = complaint_of(done)?;
    }
}

fn main_page(menu: &Menu) -> (Page, Vec<Entry>) {
    let (mut page, mut entries) = (Page::default(), Vec::new());
    let store = &menu.context.store;
    page.notes.push(match &menu.player {
        Some(name) => {
            let rating = store
                .points()
                .read()
                .ok()
                .and_then(|ratings| ratings.score(name));
            format!("Player: {name}    Rating: {}", rating.unwrap_or(0))
        }
        None => "Welcome! Pick a game.".to_owned(),
    });
    let mut add = |entry, label: &str, remark: &str| {
        page.add(label, remark);
        entries.push(entry);
    };
    if let Some(save) = menu
        .player
        .as_ref()
        .and_then(|name| store.saves().newest_unfinished(name))
    {
        add(
            Entry::Continue(save.clone()),
            "Continue",
            &saves::describe(menu, &save),
        );
    }
    if let Some(name) = &menu.player {
        let mut tournaments = local_tournament::unfinished(store).into_iter();
        if let Some(own) = tournaments.find(|own| name.matches(&own.organiser)) {
            add(
                Entry::Tournament(own.id),
                "Tournament",
                &format!("Continue the {}.", own.order.title.unwrap_or_default()),
            );
        }
        for found in store
            .matches()
            .in_rooms(name)
            .into_iter()
            .flatten()
            .take(MOST_ROOMS)
        {
            let remark = format!(
                "{} vs {}, {}",
                menu.title_of(&found.game),
                found.opponent,
                age(found.updated)
            );
            add(Entry::Return(name.clone(), found.room), "Return", &remark);
        }
    }
    for &cabinet in menu.context.cabinets {
        add(
            Entry::Game(cabinet),
            cabinet.info().title,
            cabinet.info().description,
        );
    }
    add(
        Entry::Load,
        "Load",
        "Continue, replay or delete a saved match.",
    );
    add(
        Entry::Host,
        "Host",
        "Open the arcade to phones and computers nearby.",
    );
    add(Entry::Join, "Join", "Play on someone else's arcade.");
    add(Entry::Ratings, "Ratings", "The leaderboard.");
    add(
        Entry::History,
        "History",
        "Your skill, and your finished matches to replay.",
    );
    add(Entry::ChangePlayer, "Change player", "");
    add(Entry::Quit, "Quit", "");
    let is_spoken = menu.context.front_end == FrontEnd::Spoken;
    add(
        Entry::ScreenReader,
        "Screen reader",
        if is_spoken {
            "On. Turn it off."
        } else {
            "Plain sentences, with no drawings."
        },
    );
    if is_spoken {
        // What comes and goes stands last, so that every other number stays the same.
        let passing = entries
            .iter()
            .take_while(|entry| !matches!(entry, Entry::Game(_)))
            .count();
        entries.rotate_left(passing);
        page.items.rotate_left(passing);
    }
    (page, entries)
}

fn show_ratings(menu: &Menu) -> Result<()> {
    if menu.context.front_end != FrontEnd::FullScreen {
        return menu.context.print_ratings();
    }
    let rows = menu.context.leaderboard()?;
    let own_row = rows
        .iter()
        .position(|row| Some(&row.name) == menu.player.as_ref());
    let list = reports::leaderboard(&rows, menu.player.as_ref());
    tui::show_table("Ratings", &list, own_row, menu.context.ratings().warnings())
}
