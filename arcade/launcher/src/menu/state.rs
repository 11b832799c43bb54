//! What every page of the menu works with, and who is playing.

use anyhow::Result;
use arcade_game::engine::Cabinet;
use arcade_store::Name;

use super::page::{Page, Prompter};
use crate::context::Context;
use crate::front::FrontEnd;
use crate::front::plain::is_interactive;
use crate::front::tui;
use crate::output::say;
use crate::source::Folder;

const MOST_LISTED: usize = 50;

pub struct Menu<'a> {
    pub context: &'a Context<'a>,
    pub prompter: &'a dyn Prompter,
    pub player: Option<Name>,
}

impl<'a> Menu<'a> {
    pub fn folder(&self) -> Folder<'a> {
        Folder::new(self.context, self.player.clone())
    }

    /// Shows a text until the player goes on.
    pub fn show(&self, title: &str, text: &str) -> Result<()> {
        match self.context.front_end {
            FrontEnd::FullScreen => tui::show_text(title, text),
            _ => Ok(say(text)?),
        }
    }

    /// A game that this arcade lacks goes by its id.
    pub fn title_of<'g>(&self, game: &'g str) -> &'g str {
        Cabinet::find(self.context.cabinets, game).map_or(game, |cabinet| cabinet.info().title)
    }

    /// The player, who is asked for their name the first time.
    pub fn player(&mut self) -> Result<Option<Name>> {
        match self.player.clone() {
            Some(name) => Ok(Some(self.context.points().spelling(&name))),
            None => self.play_as(self.ask_name("Enter your name", &[])?),
        }
    }

    pub fn change_player(&mut self) -> Result<Option<Name>> {
        let points = self.context.points();
        let known = points.ranked();
        let mut page = Page::new("Who is playing?");
        page.add(None, "Type a name", "");
        for (name, points) in known.iter().take(MOST_LISTED) {
            page.add(Some((*name).clone()), name.as_str(), points.to_string());
        }
        // A script types the name straight away.
        let picked = match known.is_empty() || !is_interactive() {
            true => Some(None),
            false => page.pick(self.prompter)?,
        };
        self.play_as(match picked {
            Some(None) => self.ask_name("Enter your name", &[])?,
            picked => picked.flatten(),
        })
    }

    fn play_as(&mut self, name: Option<Name>) -> Result<Option<Name>> {
        if let Some(name) = &name {
            self.player = Some(name.clone());
            if let Err(refusal) = self.context.store.device().set_player(name) {
                crate::terminal::remark(&refusal.to_string());
            }
        }
        Ok(name)
    }

    /// An empty line goes back.
    pub fn ask_name(&self, prompt: &str, taken: &[Name]) -> Result<Option<Name>> {
        let mut page = Page::new("Who is playing?");
        page.notes
            .push("Points and saves are kept under this name. An empty line goes back.".into());
        self.ask_name_on(page, prompt, taken)
    }

    /// `None` for an empty line.
    pub fn ask_name_on(
        &self,
        mut page: Page<()>,
        prompt: &str,
        taken: &[Name],
    ) -> Result<Option<Name>> {
        while let Some(line) = page
            .ask(self.prompter, prompt)?
            .filter(|line| !line.trim().is_empty())
        {
            page.complaint = Some(match line.parse::<Name>() {
                _ if line.trim().starts_with('!') => "Type a name here, and no command.".into(),
                Ok(name) if taken.contains(&name) => "The players need different names.".into(),
                Ok(name) => return Ok(Some(self.context.points().spelling(&name))),
                Err(refusal) => refusal.to_string(),
            });
        }
        Ok(None)
    }
}
