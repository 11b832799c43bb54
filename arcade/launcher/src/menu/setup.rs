//! Starting a game: with its defaults, a suggestion or options of the player's own.

use anyhow::Result;
use arcade_game::Player;
use arcade_game::engine::Cabinet;
use arcade_store::{Session, Settings, fresh_terms};

use super::options::{Opponents, Wish, fill_in};
use super::page::Page;
use super::state::Menu;
use crate::cli::HUMAN;
use crate::players::{GUEST, stand_ins};

pub fn offer_game(menu: &mut Menu, cabinet: Cabinet) -> Result<()> {
    ask_wish(menu, cabinet, Opponents::AtThisKeyboard)?
        .map_or(Ok(()), |wish| start(menu, cabinet, &wish))
}

pub fn ask_wish(menu: &Menu, cabinet: Cabinet, opponents: Opponents) -> Result<Option<Wish>> {
    let (info, others) = (cabinet.info(), opponents.of(&cabinet));
    if cabinet.form().is_empty() && others.is_empty() {
        return Ok(Some(Wish::default()));
    }
    let mut page = Page::new(info.title);
    page.notes.push(info.description.to_owned());
    match others.first() {
        Some((bot, _)) => page.add("Play", format!("against the computer ({bot})")),
        None => page.add("Play", ""),
    }
    let mut wishes = vec![Wish::default()];
    for (label, flags) in info.suggestions {
        let (label, remark) = label.split_once(": ").unwrap_or((label, ""));
        page.add(label, remark);
        wishes.push(Wish {
            flags: flags.split_whitespace().map(str::to_owned).collect(),
            ..Wish::default()
        });
    }
    for &(name, remark) in others.iter().skip(1) {
        match name {
            HUMAN => page.add("Two players", remark),
            bot => page.add(format!("Against {bot}"), remark),
        }
        wishes.push(Wish {
            versus: Some(name.to_owned()),
            ..Wish::default()
        });
    }
    page.add("Choose the options", "");
    page.add("Back", "");
    while let Some(index) = menu
        .prompter
        .pick(&page)?
        .filter(|&index| index <= wishes.len())
    {
        page.selected = index;
        let wish = match wishes.get(index) {
            Some(wish) => Some(wish.clone()),
            None => fill_in(menu, cabinet, opponents)?,
        };
        if wish.is_some() {
            return Ok(wish);
        }
    }
    Ok(None)
}

fn start(menu: &mut Menu, cabinet: Cabinet, wish: &Wish) -> Result<()> {
    let first = match cabinet.info().rated {
        true => menu.player()?,
        false => menu.player.clone().or(GUEST.parse().ok()),
    };
    let Some(first) = first else { return Ok(()) };
    let mut players = stand_ins(&cabinet, wish.versus.as_deref())?;
    players[0] = Player::person(first.as_str());
    if let Some(second) = players.get_mut(1).filter(|second| !second.is_bot()) {
        let name = menu.ask_name("Enter the second player's name", Some(&first))?;
        let Some(name) = name else { return Ok(()) };
        *second = Player::person(name);
    }
    let (mut settings, mut terms) = (Settings::default(), fresh_terms(wish.flags.clone()));
    settings.ask_everything = false;
    terms.practice = wish.practice;
    let session = Session::start(&menu.context.store, settings, cabinet, players, terms)?;
    menu.attend(session)
}
