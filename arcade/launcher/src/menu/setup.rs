//! Starting a game: with its defaults, a suggestion or options of the player's own.

use anyhow::Result;
use arcade_game::Player;
use arcade_game::engine::{Cabinet, Summary};
use arcade_store::{Attempt, Daily, Session, Settings, Suggestion, fresh_terms};

use super::options::{MatchChoice, Opponents, fill_in};
use super::page::Page;
use super::state::Menu;
use super::tournaments;
use crate::cli::HUMAN;
use crate::past;
use crate::players::{GUEST, stand_ins};

/// What the player has picked on a game's page.
pub enum Picked {
    Match(MatchChoice),
    Tournament,
    Daily,
}

/// How the player stands at a game, in this folder or on a server.
#[derive(Default)]
pub struct Standing {
    pub suggestion: Option<Suggestion>,
    pub daily: Option<Daily>,
}

pub fn offer_game(menu: &mut Menu, cabinet: Cabinet) -> Result<()> {
    // A game can be played without the database.
    let (history, player) = (menu.context.store.history(), menu.player.as_ref());
    let suggestions = player.and_then(|player| history.suggestions(&[cabinet], player).ok());
    let standing = Standing {
        suggestion: suggestions.unwrap_or_default().pop(),
        daily: history
            .dailies(&[cabinet], player, false)
            .unwrap_or_default()
            .pop(),
    };
    match ask_wish(menu, cabinet, Opponents::AtThisKeyboard, standing)? {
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

pub fn ask_wish(
    menu: &Menu,
    cabinet: Cabinet,
    opponents: Opponents,
    standing: Standing,
) -> Result<Option<Picked>> {
    let (info, others) = (cabinet.info(), opponents.of(&cabinet));
    if cabinet.form().is_empty() && others.is_empty() {
        return Ok(Some(Picked::Match(MatchChoice::default())));
    }
    let mut page = Page::new(info.title);
    page.notes.push(info.description.to_owned());
    let records = standing
        .suggestion
        .iter()
        .flat_map(|suggestion| &suggestion.records);
    let with_record =
        |bot: &str, remark: String| match records.clone().find(|record| record.name == bot) {
            Some(record) => format!("{remark} [{}]", past::record_against(record)),
            None => remark,
        };
    match others.first() {
        Some((bot, _)) => page.add(
            "Play",
            with_record(bot, format!("against the computer ({bot})")),
        ),
        None => page.add("Play", ""),
    }
    let mut wishes = vec![MatchChoice::preferred(&cabinet)];
    for (label, flags) in info.suggestions {
        let (label, remark) = label.split_once(": ").unwrap_or((label, ""));
        page.add(label, remark);
        wishes.push(MatchChoice::with_flags(flags));
    }
    for &(name, remark) in others.iter().skip(1) {
        match name {
            HUMAN => page.add("Two players", remark),
            bot => page.add(
                format!("Against {bot}"),
                with_record(bot, remark.to_owned()),
            ),
        }
        wishes.push(MatchChoice {
            versus: Some(name.to_owned()),
            ..MatchChoice::preferred(&cabinet)
        });
    }
    if let Some(Suggestion { bot, .. }) = &standing.suggestion {
        page.notes.push(format!("Your next opponent is {bot}."));
        page.selected = wishes
            .iter()
            .position(|wish| wish.versus.as_ref() == Some(bot))
            .unwrap_or(0);
    }
    page.add("Choose the options", "");
    let mut more = Vec::new();
    if opponents == Opponents::AtThisKeyboard && info.seats > 1 {
        page.add(
            "Tournament",
            "against bots, or among several at this keyboard",
        );
        more.push(Picked::Tournament);
    }
    if let Some(daily) = &standing.daily {
        page.add("Today's challenge", past::attempt(daily));
        more.push(Picked::Daily);
    }
    page.add("Back", "");
    while let Some(index) = menu.prompter.pick(&page)? {
        page.selected = index;
        let wish = match index.checked_sub(wishes.len()) {
            None => Some(wishes[index].clone()),
            Some(0) => fill_in(menu, cabinet, opponents, &wishes[0].flags)?,
            Some(later) => match (more.get(later - 1), &standing.daily) {
                (Some(Picked::Daily), Some(daily)) if !wants_to_play(menu, daily)? => None,
                _ => return Ok(more.into_iter().nth(later - 1)),
            },
        };
        if wish.is_some() {
            return Ok(wish.map(Picked::Match));
        }
    }
    Ok(None)
}

/// Whoever has had their attempt is shown how it went, and asked before they play it again.
fn wants_to_play(menu: &Menu, daily: &Daily) -> Result<bool> {
    if daily.attempt != Attempt::Over {
        return Ok(true);
    }
    let mut page = Page::new("Today's challenge");
    page.add("Results", "Your lines for a friend, and the day's table.");
    page.add("Play it again", "as practice");
    page.add("Back", "");
    loop {
        match menu.prompter.pick(&page)? {
            Some(0) => {
                let parts = daily
                    .summary
                    .iter()
                    .cloned()
                    .chain([past::table_of_the_day(daily), past::next_daily(daily)]);
                menu.show(&page.title, &parts.collect::<Vec<_>>().join("\n\n"))?;
            }
            picked => return Ok(picked == Some(1)),
        }
    }
}

fn start(menu: &mut Menu, cabinet: Cabinet, wish: &MatchChoice) -> Result<()> {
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
        let mut saves = menu.context.store.saves().of(&first);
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
