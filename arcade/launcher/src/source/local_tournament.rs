//! A tournament at one keyboard, with no network. Its matches are played one after the other.

use std::mem;
use std::time::Instant;

use arcade_game::engine::{Cabinet, Command, Frame, Notice, Terms};
use arcade_game::screen::{Choice, Choices};
use arcade_game::{Player, Refusal, Rng, Table, Venue};
use arcade_server::tournaments;
use arcade_store::matches::{NewMatch, Write};
use arcade_store::{Session, Store, TextTable, read_text, secret};
use arcade_tournament::commands::{self, Role};
use arcade_tournament::{MatchRequest, Score, Sheet, Stored, Tournament};

use crate::front::link::AtHand;

const NEXT: &str = "next";

pub struct LocalTournament {
    store: Store,
    cabinet: Cabinet,
    tournament: Tournament,
    /// Whether it stops after each match, and at the standings. A program needs no time to look.
    is_paced: bool,
    stage: Stage,
    news: Vec<Notice>,
}

enum Stage {
    Standings,
    Playing(Box<Session>, [usize; 2]),
    /// At the last frame of a match.
    Looking(Box<Frame>),
}

/// The unfinished tournaments in a data folder, newest first.
pub fn unfinished(store: &Store) -> Vec<Stored> {
    let rows = store
        .server()
        .rows(TextTable::LocalTournaments)
        .unwrap_or_default();
    rows.iter()
        .rev()
        .flat_map(|(_, text)| Stored::parse(text))
        .collect()
}

impl LocalTournament {
    /// Its bots are each of the game's in turn.
    pub fn start(
        store: &Store,
        cabinet: Cabinet,
        mut order: MatchRequest,
        people: Vec<Player>,
        seed: u64,
        is_paced: bool,
    ) -> Result<Self, Refusal> {
        let stand_ins = vec![Player::person("One"), Player::person("Two")];
        if cabinet.check(&order.flags, &table(stand_ins))?.is_endless {
            return Err("With these options a match has no end.".into());
        }
        store.check()?.map_or(Ok(()), Err)?;
        // The time comes first, so that the rows are in order of age.
        let seconds = std::time::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_secs();
        let id = format!("tournament-{seconds:x}{:.3}", secret());
        let organiser = people
            .first()
            .ok_or("A tournament needs a person.")?
            .name
            .clone();
        let bots: Vec<&str> = cabinet.opponents().iter().map(|bot| bot.name).collect();
        order
            .title
            .get_or_insert_with(|| format!("{} tournament", cabinet.info().title));
        let mut tournament = Tournament::new(
            Stored::fresh(id, seed, order, &organiser, people, &bots)?,
            &[cabinet],
        )?;
        tournament
            .start()
            .map_err(|_| "A tournament needs two entrants. Add bots, or another name.")?;
        Self::around(tournament, store.clone(), cabinet, is_paced)
    }

    /// `None` where no unfinished tournament has this name.
    pub fn load(
        store: &Store,
        cabinets: &[Cabinet],
        name: &str,
        is_paced: bool,
    ) -> Result<Option<Self>, Refusal> {
        let Ok(Some(text)) = store.server().row(TextTable::LocalTournaments, name) else {
            return Ok(None);
        };
        let tournament = tournaments::read(&text, store, cabinets)?;
        let cabinet = Cabinet::find(cabinets, tournament.info().id)?;
        Self::around(tournament, store.clone(), cabinet, is_paced).map(Some)
    }

    fn around(
        tournament: Tournament,
        store: Store,
        cabinet: Cabinet,
        is_paced: bool,
    ) -> Result<Self, Refusal> {
        let (stage, news) = (Stage::Standings, Vec::new());
        let mut local = Self {
            store,
            cabinet,
            tournament,
            is_paced,
            stage,
            news,
        };
        local.play_the_bots()?;
        if !is_paced {
            local.go_on()?;
        }
        Ok(local)
    }

    fn obey(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Exit => self.news.push(Notice::bye()),
            Command::Help => self.news.push(commands::help_at_a_keyboard()),
            Command::Show => {
                let screen = self.standings_frame().scene.screen;
                self.news.push(Notice::show(&screen));
            }
            _ if self.tournament.has_ended() && matches!(self.stage, Stage::Standings) => {
                return Err("The tournament has ended.".into());
            }
            Command::Cancel => {
                let organiser = Role {
                    is_organiser: true,
                    ..Role::default()
                };
                commands::obey(&mut self.tournament, &organiser, &command)?;
                if let Stage::Playing(session, _) = mem::replace(&mut self.stage, Stage::Standings)
                {
                    session.abandon();
                }
                self.play_the_bots()?;
            }
            Command::Move(_) | Command::Start | Command::Again => self.go_on()?,
            _ => {
                return Err(
                    "That has no use in a tournament at one keyboard. Press Enter to go on.".into(),
                );
            }
        }
        Ok(())
    }

    /// From a match's end to the standings, and from there to a person's next match.
    fn go_on(&mut self) -> Result<(), Refusal> {
        loop {
            match (&self.stage, self.tournament.due().first()) {
                (Stage::Playing(..), _) | (Stage::Standings, None) => return Ok(()),
                (Stage::Looking(_), _) => self.stage = Stage::Standings,
                (Stage::Standings, Some(&entrants)) => {
                    let mut session = self.open(entrants)?;
                    let is_over = session.end().is_some();
                    let last = is_over.then(|| session.frame());
                    self.stage = Stage::Playing(Box::new(session), entrants);
                    last.map(|frame| self.follow(frame)).transpose()?;
                }
            }
            if self.is_paced {
                return Ok(());
            }
        }
    }

    /// Gives a match's frame back, unless the match has ended.
    fn follow(&mut self, mut frame: Frame) -> Result<Option<Frame>, Refusal> {
        let Stage::Playing(session, entrants) = &self.stage else {
            return Ok(Some(frame));
        };
        let Some(score) = score_of(session) else {
            return Ok(Some(frame));
        };
        self.tournament.record(*entrants, score);
        self.news.append(&mut frame.update.events);
        let next = Choice::new(NEXT).label("On to the standings").primary();
        frame.scene.screen = frame.scene.screen.with(Choices::new([next]));
        frame.update.reply = false;
        self.stage = Stage::Looking(Box::new(frame));
        self.play_the_bots().map(|()| None)
    }

    /// Plays on until only people's matches are due, and stores how far that is.
    fn play_the_bots(&mut self) -> Result<(), Refusal> {
        loop {
            let id = self.tournament.id().to_owned();
            let rows = match self.tournament.has_ended() {
                true => vec![
                    self.tournament.row(TextTable::PastTournaments),
                    Write::Row(TextTable::LocalTournaments, id, None),
                ],
                false => vec![self.tournament.row(TextTable::LocalTournaments)],
            };
            self.store.matches().commit(&rows)?;
            let (round, is_bot) = (self.tournament.round(), |entrant: &usize| {
                self.tournament.facts().entrants[*entrant].is_bot()
            });
            let due: Vec<_> = self
                .tournament
                .due()
                .into_iter()
                .filter(|due| due.iter().all(is_bot))
                .collect();
            for &entrants in &due {
                let score = score_of(&self.open(entrants)?);
                self.tournament.record(
                    entrants,
                    score.ok_or_else(|| format!("A match of round {round} has no end."))?,
                );
            }
            if due.is_empty() && !self.tournament.advance() {
                self.news.push(arcade_tournament::notice(&self.sheet()));
                return Ok(());
            }
        }
    }

    /// A match's id follows from its place in the tournament, so one that was left is found again.
    fn open(&self, entrants: [usize; 2]) -> Result<Session, Refusal> {
        let (facts, round, replays) = (
            self.tournament.facts(),
            self.tournament.round(),
            self.tournament.replays(entrants),
        );
        let seed =
            Rng::keyed([facts.seed, round as u64, entrants[0] as u64, replays.into()]).seed();
        let mut terms = Terms::new(
            format!("{}-{round}-{}-{replays}", facts.id, entrants[0]),
            seed,
            facts.order.flags.clone(),
        );
        terms.practice = facts.order.practice;
        let players = entrants.map(|entrant| facts.entrants[entrant].clone());
        let mut new = NewMatch::new(self.cabinet.info().id, players.into(), terms);
        new.carried = self.tournament.carried(entrants).into();
        let id = facts.id.clone();
        let part = Box::new(move |end: &arcade_game::engine::referee::End| {
            Score::of_end(end).part_of_result(&id, entrants)
        });
        Session::arranged(
            &self.store,
            self.cabinet,
            new,
            self.tournament.round_name(),
            part,
        )
    }

    fn sheet(&self) -> Sheet {
        arcade_tournament::sheet(&self.tournament, |_| false)
    }

    fn standings_frame(&self) -> Frame {
        let (sheet, entrants) = (self.sheet(), &self.tournament.facts().entrants);
        let is_alone = entrants.iter().filter(|entrant| !entrant.is_bot()).count() == 1;
        let mut you =
            arcade_tournament::part(&self.tournament, &sheet, is_alone.then_some(0), Vec::new());
        if let Some(due) = self.tournament.due().first() {
            you.brief[0] = format!(
                "Next: {}.",
                due.map(|entrant| &*entrants[entrant].name)
                    .join(" against ")
            );
            you.commands = vec![NEXT.to_owned(), "!cancel".to_owned()];
        }
        arcade_tournament::frame(&self.tournament, &sheet, &you)
    }
}

impl AtHand for LocalTournament {
    fn send(&mut self, line: &str) -> Frame {
        let command = line.parse::<Command>();
        let is_for_tournament = command.as_ref().is_ok_and(Command::is_for_tournament);
        let refusal = match (&mut self.stage, is_for_tournament) {
            (Stage::Playing(session, _), false) => {
                let frame = session.send(line);
                let refusal = frame.update.error.clone().map(Refusal::from);
                match self.follow(frame) {
                    Ok(Some(frame)) => return frame,
                    Ok(None) if !self.is_paced => self.go_on().err().or(refusal),
                    Ok(None) => refusal,
                    Err(refusal) => Some(refusal),
                }
            }
            _ => command.and_then(|command| self.obey(command)).err(),
        };
        self.frame().answering(refusal)
    }

    fn keep_time(&mut self) -> Option<Frame> {
        let Stage::Playing(session, _) = &mut self.stage else {
            return None;
        };
        let frame = session.keep_time()?;
        let shown = self.follow(frame).unwrap_or_else(|refusal| {
            self.news.push(Notice::warning(refusal));
            None
        });
        shown.or_else(|| Some(self.frame()))
    }

    fn next_beat(&self) -> Option<Instant> {
        match &self.stage {
            Stage::Playing(session, _) => session.next_beat(),
            _ => None,
        }
    }

    fn frame(&mut self) -> Frame {
        let mut frame = match &mut self.stage {
            Stage::Playing(session, _) => session.frame(),
            Stage::Looking(frame) => Frame::clone(frame),
            Stage::Standings => self.standings_frame(),
        };
        frame.update.events.splice(..0, self.news.drain(..));
        frame
    }

    fn close(&mut self) -> Vec<Notice> {
        let mut notices = match &mut self.stage {
            Stage::Playing(session, _) => session.close(),
            _ => Vec::new(),
        };
        if !self.tournament.has_ended() {
            let name = self.tournament.id();
            notices.push(
                Notice::new("autosaved", format!("The tournament is kept as {name}."))
                    .with("name", name),
            );
        }
        notices
    }

    fn check_nothing_dropped(&self) -> Result<(), Refusal> {
        match &self.stage {
            Stage::Playing(session, _) => session.check_nothing_dropped(),
            _ => Ok(()),
        }
    }
}

fn table(players: Vec<Player>) -> Table {
    Table::new(players, Venue::Tournament).reading_with(read_text)
}

fn score_of(session: &Session) -> Option<Score> {
    session.end().as_ref().map(Score::of_end)
}
