//! Starting a game: with its defaults, a suggestion or options of the player's own.

use anyhow::Result;
use arcade_game::Player;
use arcade_game::engine::{Cabinet, Summary};
use arcade_store::hosting::Storage;
use arcade_store::{Session, Settings, fresh_terms};

use super::options::{Opponents, Wish, fill_in};
use super::page::Page;
use super::state::Menu;
use super::tournaments;
use crate::cli::HUMAN;
use crate::past;
use crate::players::{GUEST, stand_ins};

/// What the player has picked on a game's page.
pub enum Picked {
    Match(Wish),
    Tournament,
    Daily,
}

pub fn offer_game(menu: &mut Menu, cabinet: Cabinet) -> Result<()> {
    match ask_wish(menu, cabinet, Opponents::AtThisKeyboard)? {
        Some(Picked::Match(wish)) => start(menu, cabinet, &wish),
        Some(Picked::Daily) => menu.player()?.map_or(Ok(()), |player| {
            menu.attend(Session::daily(
                &menu.context.store,
                Settings::default(),
                cabinet,
                &player,
            )?)
        }),
        Some(Picked::Tournament) => tournaments::offer_local(menu, cabinet),
        None => Ok(()),
    }
}

pub fn ask_wish(menu: &Menu, cabinet: Cabinet, opponents: Opponents) -> Result<Option<Picked>> {
    let (info, others) = (cabinet.info(), opponents.of(&cabinet));
    if cabinet.form().is_empty() && others.is_empty() {
        return Ok(Some(Picked::Match(Wish::default())));
    }
    let mut page = Page::new(info.title);
    page.notes.push(info.description.to_owned());
    match others.first() {
        Some((bot, _)) => page.add("Play", format!("against the computer ({bot})")),
        None => page.add("Play", ""),
    }
    let mut wishes = vec![Wish::preferred(&cabinet)];
    for (label, flags) in info.suggestions {
        let (label, remark) = label.split_once(": ").unwrap_or((label, ""));
        page.add(label, remark);
        wishes.push(Wish::with_flags(flags));
    }
    for &(name, remark) in others.iter().skip(1) {
        match name {
            HUMAN => page.add("Two players", remark),
            bot => page.add(format!("Against {bot}"), remark),
        }
        wishes.push(Wish {
            versus: Some(name.to_owned()),
            ..Wish::preferred(&cabinet)
        });
    }
    // What this folder knows says nothing about a server's players.
    let (history, is_here) = (
        menu.context.store.history(),
        opponents == Opponents::AtThisKeyboard,
    );
    let player = menu.player.as_ref().filter(|_| is_here);
    if let Some(mut suggestions) =
        player.and_then(|player| history.suggestions(&[cabinet], player).ok())
        && let Some((skill, bot)) = suggestions.remove(info.id)
    {
        page.notes.push(format!(
            "Your skill is {skill}, and {bot} is nearest to that."
        ));
        page.selected = wishes
            .iter()
            .position(|wish| wish.versus.as_ref() == Some(&bot))
            .unwrap_or(0);
    }
    page.add("Choose the options", "");
    let mut more = Vec::new();
    if is_here && info.seats > 1 {
        page.add(
            "Tournament",
            "against bots, or among several at this keyboard",
        );
        more.push(Picked::Tournament);
    }
    if info.daily.is_some() && opponents != Opponents::Settled {
        let daily = history
            .dailies(&[cabinet], player, false)
            .unwrap_or_default()
            .pop();
        page.add(
            "Today's challenge",
            past::attempt(&daily.unwrap_or_default()),
        );
        more.push(Picked::Daily);
    }
    page.add("Back", "");
    while let Some(index) = menu.prompter.pick(&page)? {
        page.selected = index;
        let wish = match index.checked_sub(wishes.len()) {
            None => Some(wishes[index].clone()),
            Some(0) => fill_in(menu, cabinet, opponents, &wishes[0].flags)?,
            Some(later) => return Ok(more.into_iter().nth(later - 1)),
        };
        if wish.is_some() {
            return Ok(wish.map(Picked::Match));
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
    // A calculator has no result to start afresh for, so it is as it was left.
    if !cabinet.info().rated && cabinet.form().is_empty() {
        let is_endless = |summary: &Summary| {
            summary.endless && !summary.over && summary.game == cabinet.info().id
        };
        let mut saves = Storage::new(menu.context.store.clone())
            .saves_of(&first)
            .into_iter();
        if let Some(left) =
            saves.find(|save| save.is_autosave() && save.summary.as_ref().is_ok_and(is_endless))
        {
            return menu.attend(menu.context.load(&left.path)?);
        }
    }
    let mut players = stand_ins(&cabinet, wish.versus.as_deref())?;
    players[0] = Player::person(first.as_str());
    if let Some(second) = players.get_mut(1).filter(|second| !second.is_bot()) {
        let name = menu.ask_name(
            "Enter the second player's name",
            std::slice::from_ref(&first),
        )?;
        let Some(name) = name else { return Ok(()) };
        *second = Player::person(name);
    }
    if wish.second && players.iter().any(Player::is_bot) {
        cabinet.seat_second(&mut players)?;
    }
    let (mut settings, mut terms) = (Settings::default(), fresh_terms(wish.flags.clone()));
    settings.ask_everything = false;
    terms.practice = wish.practice;
    let session = Session::start(&menu.context.store, settings, cabinet, players, terms)?;
    menu.attend(session)
}
