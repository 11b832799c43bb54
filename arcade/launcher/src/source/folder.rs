//! Playing at this keyboard.

use std::path::{Path, PathBuf};

use anyhow::Result;
use arcade_game::engine::Cabinet;
use arcade_game::{Player, Refusal};
use arcade_server::queries;
use arcade_server::wire::{Answer, Destination, MatchRequest, Query};
use arcade_store::{Company, Name, Session, Settings, fresh_terms};

use super::local_tournament::LocalTournament;
use super::shared::Source;
use crate::context::Context;
use crate::front::Exit;
use crate::front::link::Local;
use crate::players::seated;

pub struct Folder<'a> {
    context: &'a Context<'a>,
    /// Who is at the keyboard. After a match, its first person.
    pub people: Vec<Name>,
    /// For a new match, in place of a fresh one.
    pub seed: Option<u64>,
    /// Whether a game asks its question even where that has a default answer.
    pub asks_everything: bool,
    /// Whether a replay starts with its review.
    pub reviews: bool,
}

impl<'a> Folder<'a> {
    pub fn new(context: &'a Context<'a>, people: impl IntoIterator<Item = Name>) -> Self {
        Self {
            context,
            people: people.into_iter().collect(),
            seed: None,
            asks_everything: false,
            reviews: false,
        }
    }

    /// Continues a tournament or a match, by its name or its file's path.
    pub fn load(&mut self, save: &Path) -> Result<Exit> {
        let Context {
            store,
            cabinets,
            front_end,
        } = self.context;
        let name = save.to_str().unwrap_or_default();
        if let Some(tournament) =
            LocalTournament::load(store, cabinets, name, front_end.is_watched())?
        {
            return front_end.attend(&mut Local::new(tournament));
        }
        self.resume(&self.path_of(save)?)
    }

    /// Continues a listed save. An unfinished match has a path even where it has no file.
    pub fn resume(&mut self, path: &Path) -> Result<Exit> {
        let Context {
            store, cabinets, ..
        } = self.context;
        self.attend(Session::load(store, Settings::default(), cabinets, path)?)
    }

    /// Replays a save, or else the finished match whose id starts so.
    pub fn replay(&self, save: &Path) -> Result<Exit> {
        match self.path_of(save) {
            Ok(path) => self.replay_listed(&path),
            Err(no_save) => {
                let found = self
                    .context
                    .store
                    .history()
                    .find(save.to_str().unwrap_or_default())?;
                self.replay_finished(&found.ok_or(no_save)?.id)
            }
        }
    }

    pub fn replay_listed(&self, path: &Path) -> Result<Exit> {
        let Context {
            store, cabinets, ..
        } = self.context;
        self.show(Session::replay(store, Settings::default(), cabinets, path)?)
    }

    /// Puts a finished match among the saves, and says where.
    pub fn export(&self, id: &str) -> Result<String> {
        let store = &self.context.store;
        let record = store.history().record(id)?;
        let start: String = id
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .take(12)
            .collect();
        let saved = store
            .saves()
            .save(&format!("{}-{start}", record.game()), &record)?;
        let folder = store.saves().folder();
        Ok(format!(
            "{} Its file is in {}.",
            saved.notice().text,
            folder.display()
        ))
    }

    fn replay_finished(&self, id: &str) -> Result<Exit> {
        let Context {
            store, cabinets, ..
        } = self.context;
        self.show(Session::replay_finished(
            store,
            Settings::default(),
            cabinets,
            id,
        )?)
    }

    fn path_of(&self, save: &Path) -> Result<PathBuf> {
        let found = self.context.store.saves().find(save);
        // The match may be one that only the database has.
        if found.is_err() {
            self.context.check_folder()?;
        }
        Ok(found?)
    }

    fn start(&mut self, request: &MatchRequest) -> Result<Exit> {
        let Context {
            store,
            cabinets,
            front_end,
        } = self.context;
        let cabinet = Cabinet::find(cabinets, &request.game)?;
        let people = self.people.iter().map(|name| Player::person(name.as_str()));
        let mut terms = fresh_terms(request.flags.clone());
        terms.seed = self.seed.unwrap_or(terms.seed);
        // A run that can be rehearsed mustn't enter the high scores.
        terms.practice = request.practice || self.seed.is_some() && cabinet.info().better.is_some();
        if request.tournament.is_some() {
            let is_paced = front_end.is_watched();
            let people = people.collect();
            let tournament = LocalTournament::start(
                store,
                cabinet,
                request.clone(),
                people,
                terms.seed,
                is_paced,
            )?;
            return front_end.attend(&mut Local::new(tournament));
        }
        if request.daily
            && let Some(player) = self.people.first()
        {
            return self.attend(Session::daily(store, Settings::default(), cabinet, player)?);
        }
        let players = seated(&cabinet, request, people.collect())?;
        let mut settings = Settings::default();
        settings.ask_everything = self.asks_everything;
        self.attend(Session::start(store, settings, cabinet, players, terms)?)
    }

    fn attend(&mut self, session: Session) -> Result<Exit> {
        self.people = Vec::from_iter(session.player());
        self.context.front_end.attend(&mut Local::new(session))
    }

    fn show(&self, mut replay: Session) -> Result<Exit> {
        if self.reviews {
            replay.review()?;
        }
        self.context.front_end.replay(replay).map(|()| Exit::Quit)
    }
}

impl Source for Folder<'_> {
    fn ask(&mut self, query: Query) -> Result<Answer> {
        let company = self.people.first().cloned().map(Company::from);
        let asker = queries::Asker {
            company: company.as_ref(),
            uptime: None,
        };
        Ok(queries::answer(
            &self.context.store,
            self.context.cabinets,
            asker,
            query,
        )?)
    }

    fn enter(&mut self, wish: &Destination) -> Result<Exit> {
        match wish {
            Destination::Play(request) => self.start(request),
            Destination::Load {
                save, replay: true, ..
            } => self.replay(save.as_ref()),
            Destination::Load { save, .. } => self.load(save.as_ref()),
            Destination::Replay { id } => self.replay_finished(id),
            _ => Err(Refusal::from("Only a server has rooms.").into()),
        }
    }

    fn is_here(&self) -> bool {
        true
    }
}
