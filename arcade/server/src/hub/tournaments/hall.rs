//! The hall, where a tournament's entrants and spectators wait between matches.

use std::time::{Duration, Instant};

use arcade_game::Refusal;
use arcade_game::engine::{Action, Command, Frame, Notice};

use crate::hub::mailbox::Reply;
use crate::hub::visitors::Place;
use crate::hub::{Hub, VisitorId};

const RULES: &str = "Your matches start by themselves, and what you hold carries from one to the \
    next. Running out of time, or leaving, forfeits a match.\n\
    The standings go by the game's points, then by wins, then by the matches between those who are \
    level. A bye pays nothing. A tied knockout match is replayed up to three times, and then drawn \
    by lot.";

/// When the standings were last sent, and whether they need to be again.
pub struct Board {
    /// Whether the entrants or the results have changed.
    pub has_news: bool,
    /// Whether only the picture has.
    pub is_stale: bool,
    /// Changes to the roster that aren't on disk yet, and so mustn't be shown.
    pub unwritten: usize,
    next_update: Instant,
}

impl Board {
    pub fn new(now: Instant) -> Self {
        Self {
            has_news: false,
            is_stale: false,
            unwritten: 0,
            next_update: now,
        }
    }
}

impl Hub {
    pub(crate) fn hall_line(
        &mut self,
        id: VisitorId,
        room: &str,
        command: Result<Command, Refusal>,
    ) {
        let reply = command.and_then(|command| {
            let notice = match command {
                Command::Exit => Notice::bye(),
                Command::Rating => Notice::rating(self.rating_of(id).unwrap_or(0)),
                Command::Help => Notice::help(RULES, &[Action::Start]),
                Command::Show => Notice::show(
                    &self.hall_screen(id, self.tournaments.get(room).ok_or("It has closed.")?),
                ),
                Command::Start => self
                    .start_tournament(id, room)
                    .map(|()| Notice::new("start", "The tournament starts."))?,
                _ => return Err("You are not in a match now.".into()),
            };
            self.notify(id, notice);
            Ok(())
        });
        self.show_hall(id, room, Some(reply));
    }

    pub(crate) fn hall_changed(&mut self, room: &str) {
        if let Some(tournament) = self.tournaments.get_mut(room) {
            tournament.board.is_stale = true;
        }
    }

    /// Everyone gets every row, so a large field is updated less often.
    pub(crate) fn update_board(&mut self, room: &str) {
        let Some(tournament) = self.tournaments.get_mut(room) else {
            return;
        };
        let (audience, entrants) = (tournament.audience(), tournament.entrants.len());
        let Board {
            has_news,
            is_stale,
            unwritten,
            next_update,
        } = &mut tournament.board;
        if !(*has_news || *is_stale) || *unwritten > 0 || self.now < *next_update {
            return;
        }
        *next_update = self.now + Duration::from_micros(30 * (entrants * audience.len()) as u64);
        *is_stale = false;
        let standings = std::mem::take(has_news).then(|| tournament.standings());
        for id in audience {
            let is_in_hall = matches!(self.place_of(id), Some(Place::Hall(_)));
            if self.is_present(Some(id)) && (standings.is_some() || is_in_hall) {
                if let Some(standings) = &standings {
                    self.notify(id, standings.clone());
                }
                self.refresh(id);
            }
        }
    }

    /// Catches up a visitor who has just come, or come back.
    pub(crate) fn send_standings(&mut self, id: VisitorId, room: &str) {
        match self.tournaments.get_mut(room) {
            Some(tournament) if tournament.board.unwritten > 0 => tournament.board.has_news = true,
            Some(tournament) => {
                let standings = tournament.standings();
                self.notify(id, standings);
                self.refresh(id);
            }
            None => {}
        }
    }

    pub(crate) fn show_hall(&mut self, id: VisitorId, room: &str, reply: Option<Reply>) {
        let (Some(tournament), Some(visitor)) =
            (self.tournaments.get(room), self.visitors.get(&id))
        else {
            return;
        };
        let mut frame = Frame::lobby(
            &tournament.offer.cabinet.info(),
            self.hall_screen(id, tournament),
        );
        frame.update.rating = visitor.rating;
        frame.update.practice = tournament.offer.order.practice;
        frame.update.over = tournament.is_finished();
        frame.scene.link = tournament.bracket.is_none().then(|| visitor.link(room));
        frame
            .scene
            .actions
            .extend(tournament.may_start(id).then_some(Action::Start));
        frame.scene.bare = false;
        if let Some(reply) = reply {
            frame = frame.answering(reply.err());
        }
        self.deliver(id, frame);
    }
}
