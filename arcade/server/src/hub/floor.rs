//! Who is where, and the few things that can happen to a visitor anywhere.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use arcade_game::Refusal;
use arcade_game::engine::referee::Presence;
use arcade_game::engine::{Command, Notice};

use super::clients::connections::Connections;
use super::clients::visitors::Visitors;
use super::directory::Directory;
use super::effect::{FOLDER_GONE, NO_DISK};
use super::ids::{ConnectionId, RoomId, VisitorId};
use super::jobs::job::{Asker, Job, Lane, Payer, Task};
use super::jobs::scheduler::Scheduler;
use super::jobs::writer::Writer;
use super::room::Step;
use crate::limits::Limits;

/// How long a place is kept where nothing is at stake.
const BRIEF_STAY: Duration = Duration::from_secs(60);

pub struct Floor {
    pub limits: Limits,
    pub now: Instant,
    pub connections: Connections,
    pub visitors: Visitors,
    pub directory: Directory,
    pub scheduler: Scheduler,
    pub writer: Writer,
    /// Visitors who may have a line to play.
    pub ready: VecDeque<VisitorId>,
    pub is_folder_gone: bool,
}

impl Floor {
    /// Notes that a visitor is now in this room or hall.
    pub fn admit(&mut self, id: VisitorId, to: &RoomId) {
        let place = self.visitors.get(id).map(|visitor| visitor.place.clone());
        let mut place = place.unwrap_or_default();
        // Outside a tournament, what is stored leads to the room that the visitor has left.
        let has_moved = place.room.is_some() && place.tournament.is_none();
        if self.directory.is_tournament(to) {
            place.tournament = Some(to.clone());
            place.room = None;
        } else {
            place.room = Some(to.clone());
        }
        // It may have gone while it was on its way.
        match self.visitors.presence(id) {
            Presence::Here => {}
            presence => self.directory.set_presence(&place, id, presence),
        }
        if let Some(visitor) = self.visitors.get(id) {
            visitor.place = place;
            if has_moved {
                self.writer.write(visitor.forget(), None);
            }
            self.ready.push_back(id);
        }
    }

    pub fn play_next_line(&mut self, id: VisitorId) {
        let Some(visitor) = self.visitors.get(id).filter(|visitor| visitor.is_placed()) else {
            return;
        };
        let Some(line) = visitor.mailbox.next_line() else {
            return;
        };
        let most = self.limits.max_lines;
        if visitor.mailbox.lines_taken() > most && self.directory.is_alone_at(&visitor.place) {
            let cause = format!("A sitting has at most {most} lines here. Start another.");
            return self.remove(id, Some(cause.into()));
        }
        let command = match line.parse() {
            Ok(Command::Exit) => Ok(Command::Exit),
            _ if self.is_folder_gone => Err(FOLDER_GONE.into()),
            _ if self.writer.is_full() => Err(NO_DISK.into()),
            command => command,
        };
        self.directory.line(&visitor.place, id, command);
    }

    /// Lines a job up for a thread. Someone who is slowed down is told so.
    pub fn queue(&mut self, job: Job) {
        let asker = job.asker;
        let wait = self.scheduler.add(job, self.now).as_secs();
        if wait > 0
            && let Some(asker) = asker
            && let Some(connection) = self.visitors.connection_of(asker.visitor)
        {
            let most = self.limits.max_work;
            let text = format!(
                "This server does {most} s of slow work a minute for one player, so yours waits \
                 for {wait} s."
            );
            self.connections.warn(connection, &text);
        }
    }

    /// Queues a job that is charged to this visitor, or to the server if they have left.
    pub fn queue_for(&mut self, id: VisitorId, task: Task) {
        let mut job = Job::new(Lane::Quick, Payer::Server, task);
        if let Some(visitor) = self.visitors.get(id) {
            job.payer = Payer::of(visitor.name.as_ref(), visitor.address);
            job.asker = Some(Asker {
                visitor: id,
                address: visitor.address,
            });
        }
        self.queue(job);
    }

    /// Answers `!rating`. Without fresh `points`, it tells the last that are known.
    pub fn tell_points(&mut self, id: VisitorId, points: Option<i64>) {
        let Some(visitor) = self.visitors.get(id) else {
            return;
        };
        visitor.points = points.unwrap_or(visitor.points);
        visitor.mailbox.notify([Notice::rating(visitor.points)]);
        visitor.mailbox.answer(Ok(()));
        if let Some(room) = &visitor.place.room {
            self.directory
                .step(room, Step::SetPoints(id, visitor.points));
        }
        self.show(id);
    }

    pub fn show(&mut self, id: VisitorId) {
        if let Some(visitor) = self.visitors.get(id) {
            self.directory.show(&visitor.place, id);
        }
    }

    pub fn tell_presence(&mut self, id: VisitorId) {
        let presence = self.visitors.presence(id);
        if let Some(visitor) = self.visitors.get(id) {
            self.directory.set_presence(&visitor.place, id, presence);
        }
    }

    pub fn disconnect(&mut self, id: ConnectionId) {
        let Some(connection) = self.connections.remove(id) else {
            return;
        };
        for visitor in [connection.entering, connection.visitor]
            .into_iter()
            .flatten()
        {
            self.visitors.go_away(visitor, self.now);
            self.tell_presence(visitor);
        }
    }

    /// Gives up the places of those who have been away for too long.
    pub fn expire_places(&mut self) {
        let longest = self.limits.longest_absence();
        for (id, since) in self.visitors.take_due(self.now) {
            let stay = match self.has_stake(id) {
                true => longest,
                false => longest.min(BRIEF_STAY),
            };
            if self.now >= since + stay {
                self.remove(id, None);
            } else {
                // What is at stake may end before the stay does.
                let at = (since + stay).min(self.now + BRIEF_STAY);
                self.visitors.look_again(id, at);
            }
        }
    }

    /// Gives the visitor's place up, which forfeits a match against a stranger.
    pub fn remove(&mut self, id: VisitorId, cause: Option<Refusal>) {
        let removed = self
            .visitors
            .remove(&mut self.connections, id, cause.as_ref());
        if let Some(mut visitor) = removed {
            self.writer.write(visitor.forget(), None);
            self.directory
                .set_presence(&visitor.place, id, Presence::Left);
        }
    }

    fn has_stake(&mut self, id: VisitorId) -> bool {
        let Some(visitor) = self.visitors.get(id) else {
            return false;
        };
        match self.directory.room_at(&visitor.place) {
            Some(room) => room.needs(id),
            None => visitor.place.tournament.is_some() && visitor.name.is_some(),
        }
    }
}
