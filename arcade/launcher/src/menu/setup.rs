//! Starting a game: with its defaults, a suggestion or options of the player's own.

use anyhow::Result;
use arcade_game::Player;
use arcade_game::engine::Cabinet;
use arcade_store::{Session, fresh_terms};

use super::{Menu, Page};
use crate::cli::HUMAN;
use crate::commands::{GUEST, stand_ins};

/// What the player has asked for.
#[derive(Clone, Default)]
pub(super) struct Wish {
    pub flags: Vec<String>,
    pub versus: Option<String>,
    pub practice: bool,
}

/// Whom the player can still choose to play.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Opponents {
    AtThisKeyboard,
    Bots,
    Settled,
}

impl Opponents {
    /// Each with a remark, the default first.
    pub fn of(self, cabinet: &Cabinet) -> Vec<(&'static str, &'static str)> {
        let mut bots = if self == Self::Settled {
            Vec::new()
        } else {
            cabinet.opponents()
        };
        bots.sort_by_key(|bot| !bot.is_default);
        let has_a_second_seat = self == Self::AtThisKeyboard && cabinet.info().seats > 1;
        let person = has_a_second_seat.then_some((HUMAN, "at this keyboard"));
        bots.iter()
            .map(|bot| (bot.name, bot.description))
            .chain(person)
            .collect()
    }
}

impl Menu<'_> {
    pub(super) fn offer_game(&mut self, cabinet: Cabinet) -> Result<()> {
        self.ask_wish(cabinet, Opponents::AtThisKeyboard)?
            .map_or(Ok(()), |wish| self.start(cabinet, &wish))
    }

    pub(super) fn ask_wish(&self, cabinet: Cabinet, opponents: Opponents) -> Result<Option<Wish>> {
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
        while let Some(index) = self
            .prompter
            .pick(&page)?
            .filter(|&index| index <= wishes.len())
        {
            page.selected = index;
            let wish = match wishes.get(index) {
                Some(wish) => Some(wish.clone()),
                None => self.fill_in(cabinet, opponents)?,
            };
            if wish.is_some() {
                return Ok(wish);
            }
        }
        Ok(None)
    }

    fn start(&mut self, cabinet: Cabinet, wish: &Wish) -> Result<()> {
        let first = match cabinet.info().rated {
            true => self.player()?,
            false => self.player.clone().or(GUEST.parse().ok()),
        };
        let Some(first) = first else { return Ok(()) };
        let mut players = stand_ins(&cabinet, wish.versus.as_deref())?;
        players[0] = Player::person(first.as_str());
        if let Some(second) = players.get_mut(1).filter(|second| !second.is_bot()) {
            let name = self.ask_name("Enter the second player's name", Some(&first))?;
            let Some(name) = name else { return Ok(()) };
            *second = Player::person(name);
        }
        let (mut settings, mut terms) = (self.context.settings(), fresh_terms(wish.flags.clone()));
        settings.ask_everything = false;
        terms.practice = wish.practice;
        let session = Session::start(&self.context.store, settings, cabinet, players, terms)?;
        self.attend(session)
    }
}
