//! What the commands and the menu both work with.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use arcade_game::Player;
use arcade_game::engine::Cabinet;
use arcade_server::local_tournament::LocalTournament;
use arcade_server::wire::MatchRequest;
use arcade_server::{Config, Server};
use arcade_store::{Name, Ratings, Session, Settings, Standing, Store};

use crate::link::{Link, Local};
use crate::output::{aside, say, show, usage};
use crate::plain::Form;
use crate::tui::Exit;
use crate::{plain, reports, terminal, tui};

#[derive(Clone, Copy, PartialEq)]
pub enum FrontEnd {
    FullScreen,
    Plain,
    /// Plain, for a screen reader.
    Spoken,
    Json,
}

impl FrontEnd {
    pub fn for_text(is_spoken: bool, is_plain: bool) -> Self {
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        if is_spoken {
            Self::Spoken
        } else if is_plain || is_dumb || !plain::is_interactive() {
            Self::Plain
        } else {
            Self::FullScreen
        }
    }

    fn form(self) -> Form {
        match self {
            Self::Json => Form::Json,
            Self::Spoken => Form::Spoken,
            Self::FullScreen | Self::Plain => Form::Drawn,
        }
    }
}

pub struct Context<'a> {
    pub cabinets: &'a [Cabinet],
    pub store: Store,
    pub front_end: FrontEnd,
}

impl Context<'_> {
    pub fn load(&self, path: &Path) -> Result<Session> {
        Ok(Session::load(
            &self.store,
            Settings::default(),
            self.cabinets,
            path,
        )?)
    }

    pub fn replay_of_save(&self, path: &Path) -> Result<Session> {
        Ok(Session::replay(
            &self.store,
            Settings::default(),
            self.cabinets,
            path,
        )?)
    }

    pub fn replay_of_finished(&self, id: &str) -> Result<Session> {
        Ok(Session::replay_finished(
            &self.store,
            Settings::default(),
            self.cabinets,
            id,
        )?)
    }

    pub fn replay(&self, mut session: Session, is_reviewed: bool) -> Result<()> {
        if is_reviewed {
            session.review()?;
        }
        match self.front_end {
            FrontEnd::FullScreen => tui::play(&mut Local::new(session)).map(drop),
            _ => plain::replay(session, self.front_end.form()),
        }
    }

    /// Runs the front end until the player leaves.
    pub fn attend(&self, link: &mut dyn Link) -> Result<Exit> {
        let exit = match self.front_end {
            FrontEnd::FullScreen => tui::play(link),
            _ => plain::play(link, self.front_end.form()).map(|()| Exit::Quit),
        };
        link.check_nothing_dropped()?;
        exit
    }

    pub fn start_tournament(
        &self,
        cabinet: Cabinet,
        order: MatchRequest,
        names: Vec<Name>,
        seed: u64,
    ) -> Result<Exit> {
        let people = names.into_iter().map(Player::person).collect();
        let sitting =
            LocalTournament::start(&self.store, cabinet, order, people, seed, self.is_watched())?;
        self.attend(&mut Local::tournament(sitting))
    }

    /// `None` where no unfinished tournament has this name.
    pub fn continue_tournament(&self, name: &str) -> Result<Option<Exit>> {
        let sitting = LocalTournament::load(&self.store, self.cabinets, name, self.is_watched())?;
        sitting
            .map(|sitting| self.attend(&mut Local::tournament(sitting)))
            .transpose()
    }

    /// Whether a person, and not a program, reads what is shown.
    fn is_watched(&self) -> bool {
        self.front_end != FrontEnd::Json && plain::is_interactive()
    }

    pub fn start_server(&self, config: Config) -> Result<Server> {
        terminal::raise_open_file_limit();
        Ok(Server::start(
            self.cabinets.to_vec(),
            self.store.clone(),
            config,
        )?)
    }

    /// Refuses a folder from a newer release, and warns of a database that can't be opened.
    pub fn check_folder(&self) -> Result<()> {
        if let Some(warning) = self.store.check()? {
            terminal::remark(&warning.to_string());
        }
        Ok(())
    }

    /// Without the database there are no wins and losses, but the ratings are still there.
    pub fn leaderboard(&self) -> Result<Vec<Standing>> {
        self.store.check()?;
        self.store.points().recover().ok();
        let ratings = self.store.points().read()?;
        Ok(self
            .store
            .history()
            .leaderboard(usize::MAX)
            .unwrap_or_else(|refusal| {
                terminal::remark(&refusal.to_string());
                Standing::by_points(&ratings)
            }))
    }

    pub fn print_ratings(&self) -> Result<()> {
        self.ratings();
        match self.leaderboard()?.as_slice() {
            rows if self.front_end == FrontEnd::Json => Ok(crate::output::json_lines(rows)?),
            [] => Ok(say("Nobody has a rating yet.")?),
            rows => Ok(say(&reports::text(reports::leaderboard(rows, None)))?),
        }
    }

    /// Reads `rating.txt`, and warns of the lines that aren't counted. The session reports a file
    /// that can't be read at all.
    pub fn ratings(&self) -> Arc<Ratings> {
        let ratings = self.store.points().read().unwrap_or_default();
        for warning in ratings.warnings() {
            terminal::remark(warning);
        }
        ratings
    }

    pub fn ask_name(&self, taken: &[Name]) -> Result<Option<Name>> {
        if self.front_end == FrontEnd::Json {
            return Err(usage(
                "--json never asks for a name. Give --name for each player.",
            ));
        }
        loop {
            show(if taken.is_empty() {
                "Enter your name: "
            } else {
                "Enter the second player's name: "
            })?;
            let Some(line) = plain::read_line() else {
                return Ok(None);
            };
            if line.trim().eq_ignore_ascii_case("!exit") {
                say("Bye!")?;
                return Ok(None);
            }
            match line.parse() {
                Ok(name) if taken.contains(&name) => aside("The two players need different names."),
                Ok(name) => return Ok(Some(name)),
                Err(refusal) => aside(&refusal.to_string()),
            }
        }
    }
}
