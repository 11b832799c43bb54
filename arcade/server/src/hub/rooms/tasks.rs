//! What a room is asked to do, one task at a time.

use std::sync::Arc;

use arcade_game::engine::{Command, Concession, Notice};
use arcade_game::{Refusal, Seat};

use super::Sitter;
use super::duel::Cause;
use crate::hub::{Hub, VisitorId, guarded};

/// The line with which someone who waits for a stranger takes the computer.
pub const TAKE_A_BOT: &str = "bot";
const NOT_STARTED: &str = "The match hasn't started. You are waiting for an opponent.";
const NOT_BETWEEN_PEOPLE: &str = "Between two people there are no hints, undo, replays or saves.";

pub enum Task {
    Line(VisitorId, Result<Command, Refusal>),
    Refresh(VisitorId),
    Left(Seat),
}

/// When an accepted line gets its answer.
enum Answer {
    Now,
    /// With the frame of the move, match or room that it has led to.
    Later,
}

impl Hub {
    pub(crate) fn room_line(
        &mut self,
        id: VisitorId,
        room: &str,
        command: Result<Command, Refusal>,
    ) {
        self.queue_task(room, Task::Line(id, command));
    }

    pub(crate) fn refresh_room(&mut self, id: VisitorId, room: &str) {
        let is_queued = |task: &Task| matches!(task, Task::Refresh(other) if *other == id);
        if self
            .rooms
            .get(room)
            .is_some_and(|room| !room.tasks.iter().any(is_queued))
        {
            self.queue_task(room, Task::Refresh(id));
        }
    }

    fn queue_task(&mut self, room_id: &str, task: Task) {
        if let Some(room) = self.rooms.get_mut(room_id) {
            room.tasks.push_back(task);
        }
        self.run_room(room_id);
    }

    pub(super) fn run_room(&mut self, room_id: &str) {
        while let Some(room) = self.rooms.get_mut(room_id).filter(|room| !room.is_busy) {
            let Some(task) = room.tasks.pop_front() else {
                if room.fixture.is_none() && room.audience().is_empty() {
                    self.rooms.remove(room_id);
                }
                return;
            };
            match task {
                Task::Line(id, command) => {
                    match command.and_then(|it| self.obey(id, room_id, it)) {
                        Ok(Answer::Later) => {}
                        reply => self.show_room(id, room_id, Vec::new(), Some(reply.map(drop))),
                    }
                }
                Task::Refresh(id) => self.show_room(id, room_id, Vec::new(), None),
                Task::Left(seat) if room.is_over => {
                    self.tell_others(room_id, seat, "left", "has left");
                }
                Task::Left(seat) => self.forfeit(room_id, seat),
            }
        }
    }

    fn obey(&mut self, id: VisitorId, room_id: &str, command: Command) -> Result<Answer, Refusal> {
        let room = self.rooms.get(room_id).ok_or("The room has closed.")?;
        let notice = match command {
            Command::Exit => Notice::bye(),
            Command::Rating => Notice::rating(self.rating_of(id).unwrap_or(0)),
            Command::Help => guarded(|| room.help())?,
            Command::Show => Notice::show(&guarded(|| room.screen(id))?),
            command => return self.obey_player(id, room_id, command),
        };
        self.notify(id, notice);
        Ok(Answer::Now)
    }

    fn obey_player(
        &mut self,
        id: VisitorId,
        room_id: &str,
        command: Command,
    ) -> Result<Answer, Refusal> {
        let room = self.rooms.get(room_id).ok_or("The room has closed.")?;
        let seat = room.seat_of(id).ok_or("You are watching.")?;
        let cause = Cause::Line(id, seat);
        match command {
            Command::Move(line) if room.is_waiting() && line.eq_ignore_ascii_case(TAKE_A_BOT) => {
                self.take_a_bot(id, room_id)?;
            }
            _ if room.is_waiting() => return Err(NOT_STARTED.into()),
            Command::Move(line) => self.change(room_id, cause, move |game| game.play(seat, &line)),
            Command::Resign => self.change(room_id, cause, move |game| {
                game.concede(seat, Concession::Resigned)
            }),
            Command::Again => return self.again(id, room_id, seat),
            Command::Start => return Err("There is nothing to start here.".into()),
            _ => return Err(NOT_BETWEEN_PEOPLE.into()),
        }
        Ok(Answer::Later)
    }

    fn take_a_bot(&mut self, id: VisitorId, room_id: &str) -> Result<(), Refusal> {
        let room = self.rooms.get(room_id).ok_or("The room has closed.")?;
        let mut order = room.offer.order.clone();
        order.vs = None;
        self.start_solo(id, order)?;
        if let Some(room) = self.rooms.get_mut(room_id) {
            room.sitters.clear();
        }
        self.close_room(room_id, "The player has taken the computer as an opponent.");
        self.reply(id, Ok(()));
        Ok(())
    }

    fn again(&mut self, id: VisitorId, room_id: &str, seat: Seat) -> Result<Answer, Refusal> {
        let room = self.rooms.get_mut(room_id).ok_or("The room has closed.")?;
        if room.fixture.is_some() {
            return Err("The tournament starts your next match by itself.".into());
        }
        if !room.is_over {
            return Err("This match is still on. Finish it, or !resign.".into());
        }
        let sitter = &mut room.sitters[seat.index()];
        sitter.wants_again = true;
        if !room.offer.is_private() {
            let next = Sitter::new(sitter.player.clone(), Some(id), sitter.carried.clone());
            let offer = Arc::clone(&room.offer);
            self.leave_room(id, room_id);
            self.reply(id, Ok(()));
            self.seek_opponent(id, next, offer);
            return Ok(Answer::Later);
        }
        if room.sitters.iter().all(|sitter| sitter.wants_again) {
            self.reply(id, Ok(()));
            self.start_match(room_id);
            return Ok(Answer::Later);
        }
        let text = format!(
            "Waiting for {} to play again.",
            room.sitters[seat.other().index()].player.name
        );
        self.tell_others(room_id, seat, "again", "would like another match");
        self.notify(id, Notice::new("again", text));
        Ok(Answer::Now)
    }
}
