//! Asking for a tournament's options, at this keyboard or on a server.

use anyhow::Result;
use arcade_game::engine::Cabinet;
use arcade_game::text::lasting;
use arcade_server::wire::{Format, MatchRequest};
use clap::ValueEnum;

use super::options::{Opponents, ask_clock, fill_in, request_with};
use super::page::Page;
use super::state::Menu;

const NO_NUMBER: &str = "That takes a whole number.";

#[derive(Clone, Copy)]
enum Entry {
    Open,
    Format,
    Bots,
    Rounds,
    Title,
    Options,
    Play,
    Clock,
}

pub fn ask_request(menu: &Menu, cabinet: Cabinet, is_online: bool) -> Result<Option<MatchRequest>> {
    let mut request = request_with(cabinet, cabinet.info().preferred);
    request.bots = if is_online { 0 } else { 3 };
    let mut formats = Format::value_variants().iter().copied().cycle();
    request.tournament = formats.next();
    let mut selected = 0;
    let mut complaint = None;
    loop {
        let mut page = form(cabinet, &request, is_online);
        page.selected = selected;
        page.complaint = complaint.take();
        let Some(entry) = page.pick(menu.prompter)? else {
            return Ok(None);
        };
        selected = page.selected;
        let ask = |prompt| -> Result<String> {
            let line = Page::new(&page.title).ask(menu.prompter, prompt)?;
            Ok(line.unwrap_or_default().trim().to_owned())
        };
        match entry {
            Entry::Open => break,
            Entry::Format => request.tournament = formats.next(),
            Entry::Bots => match ask("How many")?.parse() {
                Ok(count) => request.bots = count,
                Err(_) => complaint = Some(NO_NUMBER.to_owned()),
            },
            Entry::Rounds => match ask("How many")?.parse() {
                Ok(count) => request.swiss_rounds = Some(count),
                Err(_) => complaint = Some(NO_NUMBER.to_owned()),
            },
            Entry::Title => request.title = Some(ask("Title")?).filter(|title| !title.is_empty()),
            Entry::Options => {
                if let Some(chosen) = fill_in(menu, cabinet, Opponents::Settled, &request.flags)? {
                    request.flags = chosen.flags;
                    request.practice = chosen.practice;
                }
            }
            Entry::Clock => request.clock = ask_clock(menu, false)?.unwrap_or(request.clock),
            Entry::Play => request.no_play = !request.no_play,
        }
    }
    if request.tournament != Some(Format::Swiss) {
        request.swiss_rounds = None;
    }
    Ok(Some(request))
}

fn form(cabinet: Cabinet, request: &MatchRequest, is_online: bool) -> Page<Entry> {
    let mut page = Page::new(format!("{}: a tournament", cabinet.info().title));
    page.add(Entry::Open, "Open it", "");
    if let Some(format) = request.tournament {
        let value = format.to_possible_value();
        let help = value.and_then(|value| value.get_help().map(ToString::to_string));
        page.add(
            Entry::Format,
            format!("Format: {}", format.title()),
            help.unwrap_or_default(),
        );
    }
    let bots = format!("Bots: {}", request.bots);
    page.add(
        Entry::Bots,
        bots,
        "How many of the entrants the computer plays",
    );
    let rounds = request.swiss_rounds.map(|rounds| rounds.to_string());
    let rounds = rounds.as_deref().unwrap_or("as many as the entrants need");
    page.add(
        Entry::Rounds,
        format!("Rounds: {rounds}"),
        "For Swiss alone",
    );
    let title = request.title.as_deref().unwrap_or("none");
    page.add(Entry::Title, format!("Title: {title}"), "");
    page.add(
        Entry::Options,
        "The game's options",
        request.flags.join(" "),
    );
    if is_online {
        let plays = if request.no_play { "no" } else { "yes" };
        page.add(Entry::Play, format!("You play: {plays}"), "");
        let clock = request
            .clock
            .map_or("1 minute".to_owned(), |seconds| lasting(seconds.into()));
        page.add(
            Entry::Clock,
            format!("Time for a move: {clock}"),
            "With hours or days, it is a league",
        );
    }
    page.add_back("Back");
    page
}
