//! Matches against the computer. Each is a [`Session`], just as at a local keyboard.

use std::collections::VecDeque;

use arcade_game::engine::{Action, Cabinet, Command, Frame};
use arcade_game::{Player, Refusal, Venue};
use arcade_store::{Session, Settings};

use super::rooms::match_notice;
use super::saves::own_save;
use super::visitors::Place;
use super::{Hub, Lane, VisitorId};
use crate::wire::{Order, Wish};

pub struct Solo {
    /// `None` while a job has it.
    session: Option<Box<Session>>,
    tasks: VecDeque<Task>,
    /// Starts the same match afresh, where there is no autosave to go back to.
    origin: Wish,
}

enum Task {
    Line(Result<String, Refusal>),
    Refresh,
    Autosave,
    Close,
}

impl Hub {
    pub(crate) fn start_solo(&mut self, id: VisitorId, order: Order) -> Result<(), Refusal> {
        let start = self.starter(id, &order)?;
        self.open_solo(id, Wish::Play(order), start);
        Ok(())
    }

    pub(crate) fn load_solo(
        &mut self,
        id: VisitorId,
        save: String,
        replay: bool,
        otherwise: Option<Order>,
    ) -> Result<(), Refusal> {
        let (name, cabinets) = (self.opener(id)?, self.cabinets.clone());
        let (store, settings) = (self.store.clone(), self.solo_settings());
        let start = otherwise
            .as_ref()
            .map(|order| self.starter(id, order))
            .transpose()?;
        let origin = Wish::Load {
            save: save.clone(),
            replay,
            otherwise,
        };
        let open = if replay {
            Session::replay
        } else {
            Session::load
        };
        let load = move || match (own_save(&store, &save, &name), start) {
            (Err(_), Some(start)) => start(),
            (save, _) => open(&store, settings, &cabinets, &save?.path),
        };
        self.open_solo(id, origin, load);
        Ok(())
    }

    fn starter(
        &mut self,
        id: VisitorId,
        order: &Order,
    ) -> Result<impl FnOnce() -> Result<Session, Refusal> + use<>, Refusal> {
        let cabinet = Cabinet::find(&self.cabinets, &order.game)?;
        // A game that pays no points asks for no name.
        let name = if cabinet.info().rated || self.name_of(id).is_some() {
            String::from(self.opener(id)?)
        } else {
            self.check_opening(id)?;
            "Guest".to_owned()
        };
        let players = [Player::person(name)]
            .into_iter()
            .chain(cabinet.computer(order.vs.as_deref())?)
            .collect();
        let (store, settings) = (self.store.clone(), self.solo_settings());
        let terms = self.terms_for(order);
        Ok(move || Session::start(&store, settings, cabinet, players, terms))
    }

    pub(crate) fn solo_line(&mut self, id: VisitorId, line: Result<String, Refusal>) {
        let most = self.limits.max_lines;
        if self
            .visitors
            .get(&id)
            .is_some_and(|visitor| visitor.mailbox.lines_taken() > most)
        {
            return self.evict(
                id,
                format!("A sitting has at most {most} lines here. Start another."),
            );
        }
        let is_nameless = self.name_of(id).is_none();
        let line = line.and_then(|line| match line.parse() {
            Ok(Command::Save(_)) if is_nameless => Err("Sign in with a name to save.".into()),
            _ => Ok(line),
        });
        self.queue_solo(id, Task::Line(line));
    }

    pub(crate) fn refresh_solo(&mut self, id: VisitorId) {
        self.queue_solo(id, Task::Refresh);
    }

    pub(crate) fn autosave_solo(&mut self, id: VisitorId) {
        self.queue_solo(id, Task::Autosave);
    }

    pub(crate) fn close_solo(&mut self, id: VisitorId) {
        self.queue_solo(id, Task::Close);
    }

    pub(crate) fn autosave_solos(&mut self) {
        let ids: Vec<VisitorId> = self.solos.keys().copied().collect();
        for id in ids {
            self.autosave_solo(id);
        }
    }

    fn solo_settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.venue = Venue::Server;
        settings.ask_everything = false;
        settings.most_saves = Some(self.limits.max_saves);
        settings
    }

    fn open_solo(
        &mut self,
        id: VisitorId,
        origin: Wish,
        open: impl FnOnce() -> Result<Session, Refusal> + Send + 'static,
    ) {
        let Some((name, address)) = self
            .visitors
            .get(&id)
            .map(|it| (it.name.clone(), it.address))
        else {
            return;
        };
        // What the player left behind has been autosaved, and mustn't pile up.
        let is_left = |other: &&VisitorId| {
            self.visitors
                .get(other)
                .is_some_and(|it| it.place == Place::Solo && name.is_some() && it.name == name)
        };
        let left: Vec<VisitorId> = self.away.iter().filter(is_left).copied().collect();
        for other in left {
            self.remove_visitor(other);
        }

        self.solos.insert(
            id,
            Solo {
                session: None,
                tasks: VecDeque::new(),
                origin: origin.clone(),
            },
        );
        self.move_to(id, Place::Solo, origin);
        let work = move || {
            let mut session = Box::new(open()?);
            let mut frame = session.frame();
            announce_match(&mut frame);
            Ok((session, Some(frame)))
        };
        self.spawn_start(address, work, move |hub, result| hub.solo_done(id, result));
    }

    fn queue_solo(&mut self, id: VisitorId, task: Task) {
        if let Some(solo) = self.solos.get_mut(&id) {
            solo.tasks.push_back(task);
        }
        self.run_solo(id);
    }

    fn run_solo(&mut self, id: VisitorId) {
        let Some(solo) = self.solos.get_mut(&id).filter(|it| it.session.is_some()) else {
            return;
        };
        let Some(task) = solo.tasks.pop_front() else {
            return;
        };
        let Some(mut session) = solo.session.take() else {
            return;
        };
        if matches!(task, Task::Close) {
            self.solos.remove(&id);
        }
        let work = move || {
            let frame = match task {
                Task::Line(Ok(line)) => Some(answer(&mut session, &line)),
                Task::Line(Err(refusal)) => Some(session.frame().answering(Some(refusal))),
                Task::Refresh => Some(session.frame()),
                Task::Autosave | Task::Close => {
                    let failure = session.close().into_iter().find(|it| it.kind == "warning");
                    failure.map(|warning| {
                        let mut frame = session.frame();
                        frame.update.events.push(warning);
                        frame
                    })
                }
            };
            Ok((session, frame))
        };
        self.spawn(Lane::Solo, work, move |hub, result| {
            hub.charge_visitor(id);
            hub.solo_done(id, result);
        });
    }

    fn solo_done(&mut self, id: VisitorId, result: Result<(Box<Session>, Option<Frame>), Refusal>) {
        let (session, frame) = match result {
            Ok(done) => done,
            Err(refusal) => {
                self.solos.remove(&id);
                return self.evict(id, refusal);
            }
        };
        if let Some(warning) = frame.as_ref().and_then(|frame| frame.notice("warning")) {
            self.log(&warning.text);
        }
        let Some(solo) = self.solos.get_mut(&id) else {
            return;
        };
        let has_moves = frame
            .as_ref()
            .is_some_and(|it| it.scene.actions.contains(&Action::Undo));
        let otherwise = match &solo.origin {
            Wish::Play(order) => Some(order.clone()),
            Wish::Load { otherwise, .. } => otherwise.clone(),
            Wish::Room { .. } => None,
        };
        let autosave = session
            .autosave_name()
            .filter(|_| has_moves)
            .map(|save| Wish::Load {
                save,
                replay: false,
                otherwise,
            });
        let back = autosave.unwrap_or_else(|| solo.origin.clone());
        solo.session = Some(session);
        if let Some(frame) = frame {
            if let Some(visitor) = self.visitors.get_mut(&id) {
                visitor.back = Some(back);
            }
            self.deliver(id, frame);
        }
        self.run_solo(id);
    }
}

fn answer(session: &mut Session, line: &str) -> Frame {
    let mut frame = session.send(line);
    if frame.notice("again").is_some() {
        announce_match(&mut frame);
    }
    frame
}

fn announce_match(frame: &mut Frame) {
    let names: Vec<&str> = frame
        .scene
        .players
        .iter()
        .map(|player| player.name.as_str())
        .collect();
    if !names.is_empty() && frame.scene.replay.is_none() {
        let notice = match_notice(&names);
        frame.update.events.insert(0, notice);
    }
}
