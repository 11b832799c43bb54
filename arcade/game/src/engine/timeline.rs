//! The event log, and the position at any point of it.

use std::collections::VecDeque;
use std::mem;

use super::Notice;
use super::position::Position;
use super::record::{Concession, Json, Move, Record, damaged};
use crate::{Outcome, Player, Refusal, Seat, Status, Viewer};

/// Going back replays the moves since a snapshot, so this bounds the cost of an undo.
const SNAPSHOT_EVERY: usize = 1024;
const SNAPSHOTS_KEPT: usize = 8;
/// Only the moves just before the target are put into words, to refill the logs.
const NARRATED_MOVES: usize = 48;
const LOG_LINES: usize = 12;

/// The two seats, then the spectators.
pub(super) const AUDIENCES: [Option<Seat>; 3] = [Some(Seat::First), Some(Seat::Second), None];

fn audience_index(seat: Option<Seat>) -> usize {
    seat.map_or(2, Seat::index)
}

/// What each seat, and the spectators, have been told.
#[derive(Clone, Debug, Default)]
pub struct News([Vec<Notice>; 3]);

impl News {
    /// Takes the notices for one seat, or for the spectators.
    pub fn take(&mut self, seat: Option<Seat>) -> Vec<Notice> {
        mem::take(&mut self.0[audience_index(seat)])
    }

    /// Whether the spectators are told anything.
    pub(super) fn is_public(&self) -> bool {
        !self.0[audience_index(None)].is_empty()
    }

    pub(super) fn push(&mut self, seat: Option<Seat>, notice: Notice) {
        self.0[audience_index(seat)].push(notice);
    }

    pub(super) fn append(&mut self, later: Self) {
        for (earlier, later) in self.0.iter_mut().zip(later.0) {
            earlier.extend(later);
        }
    }
}

struct State {
    position: Box<dyn Position>,
    moves_by_seat: [usize; 2],
    conceded: Option<Seat>,
}

impl State {
    fn moves(&self) -> usize {
        self.moves_by_seat.iter().sum()
    }

    fn duplicate(&self) -> Self {
        Self {
            position: self.position.duplicate(),
            ..*self
        }
    }
}

pub(super) struct Timeline {
    pub record: Record,
    /// Two people read the same screen.
    pub shared: bool,
    /// The match is known to end, though the current position may be earlier.
    pub hindsight: bool,
    /// How many of the first moves are still as they were stored.
    pub stored: usize,
    /// Whether a new move has replaced stored ones.
    pub has_dropped_moves: bool,
    state: State,
    /// The position before the opening events.
    blank: Box<dyn Position>,
    snapshots: VecDeque<State>,
    news: News,
    logs: [VecDeque<String>; 3],
}

impl Timeline {
    /// Checks every move, those that can be redone too, then goes to the record's position.
    pub fn open(record: Record, blank: Box<dyn Position>, shared: bool) -> Result<Self, Refusal> {
        let (target, end) = (record.position, record.moves.len());
        if target > end {
            return Err(damaged(format_args!("it stands at move {target} of {end}")));
        }
        let mut timeline = Self {
            record,
            shared,
            hindsight: false,
            stored: end,
            has_dropped_moves: false,
            state: State {
                position: blank.duplicate(),
                moves_by_seat: [0; 2],
                conceded: None,
            },
            blank,
            snapshots: VecDeque::new(),
            news: News::default(),
            logs: Default::default(),
        };
        timeline.rebuild(end)?;
        if target < end {
            timeline.rebuild(target)?;
        }
        Ok(timeline)
    }

    pub fn position(&self) -> &dyn Position {
        self.state.position.as_ref()
    }

    /// How many moves are in force.
    pub fn at(&self) -> usize {
        self.state.moves()
    }

    pub fn moves_of(&self, seat: Seat) -> usize {
        self.state.moves_by_seat[seat]
    }

    pub fn status(&self) -> Status {
        status(self.position(), self.state.conceded, &self.record.players)
    }

    pub fn viewer(&self, seat: Option<Seat>) -> Viewer<'_> {
        let hindsight = self.hindsight || self.status().outcome().is_some();
        Viewer {
            seat,
            players: &self.record.players,
            shared: self.shared,
            hindsight,
        }
    }

    pub fn log(&self, seat: Option<Seat>) -> Vec<String> {
        self.logs[audience_index(seat)].iter().cloned().collect()
    }

    pub fn take_news(&mut self) -> News {
        mem::take(&mut self.news)
    }

    /// Tells everyone something that is no event of the game.
    pub fn announce(&mut self, notice: impl Fn(&Viewer) -> Notice) {
        for seat in AUDIENCES {
            let notice = notice(&self.viewer(seat));
            self.news.push(seat, notice);
        }
    }

    /// Makes a new move, which drops whatever could be redone.
    pub fn push(&mut self, step: Move) -> Result<(), Refusal> {
        let at = self.at();
        self.has_dropped_moves |= at < self.stored;
        self.stored = self.stored.min(at);
        self.record.moves.truncate(at);
        self.record.moves.push(step);
        self.advance(true).or_else(|refusal| {
            // The events were tried on a copy, so only a game that breaks its contract gets here.
            self.record.moves.pop();
            self.seek(at).and(Err(refusal))
        })
    }

    /// Goes to the position after `target` moves, without news.
    pub fn seek(&mut self, target: usize) -> Result<(), Refusal> {
        let earlier_news = self.take_news();
        let rebuilt = self.rebuild(target);
        self.news = earlier_news;
        rebuilt
    }

    fn rebuild(&mut self, target: usize) -> Result<(), Refusal> {
        let narrate_from = target.saturating_sub(NARRATED_MOVES);
        self.logs = Default::default();
        self.snapshots
            .retain(|snapshot| snapshot.moves() <= narrate_from);
        if let Some(snapshot) = self.snapshots.back() {
            self.state = snapshot.duplicate();
        } else {
            let position = self.blank.duplicate();
            self.state = State {
                position,
                moves_by_seat: [0; 2],
                conceded: None,
            };
            let opening = self.record.opening.clone();
            self.apply(&opening, narrate_from == 0).map_err(damaged)?;
        }
        while self.at() < target {
            let number = self.at() + 1;
            self.advance(self.at() >= narrate_from)
                .map_err(|refusal| damaged(format_args!("move {number}: {refusal}")))?;
        }
        self.record.position = target;
        Ok(())
    }

    /// Applies the log's next move.
    pub fn advance(&mut self, narrate: bool) -> Result<(), Refusal> {
        let step = self
            .record
            .moves
            .get(self.at())
            .ok_or("There is no later move.")?
            .clone();
        let players = &self.record.players;
        ensure_turn(self.status(), step.seat, step.concession, players)?;
        if let Some(concession) = step.concession {
            self.state.conceded = Some(step.seat);
            for seat in AUDIENCES.into_iter().filter(|_| narrate) {
                let notice = concession.notice(step.seat, &self.viewer(seat));
                self.deliver(seat, vec![notice]);
            }
        }
        self.apply(&step.events, narrate)?;
        self.state.moves_by_seat[step.seat] += 1;
        self.record.position = self.at();
        if self.at().is_multiple_of(SNAPSHOT_EVERY) {
            if self.snapshots.len() == SNAPSHOTS_KEPT {
                self.snapshots.pop_front();
            }
            self.snapshots.push_back(self.state.duplicate());
        }
        Ok(())
    }

    fn apply(&mut self, events: &[Json], narrate: bool) -> Result<(), Refusal> {
        for event in events {
            let (players, shared) = (self.record.players.as_slice(), self.shared);
            let viewers = AUDIENCES.map(|seat| Viewer {
                seat,
                players,
                shared,
                hindsight: self.hindsight || self.state.conceded.is_some(),
            });
            let listening = if narrate { viewers.as_slice() } else { &[] };
            let told = self.state.position.apply(event, players, listening)?;
            for (seat, notices) in AUDIENCES.into_iter().zip(told) {
                self.deliver(seat, notices);
            }
        }
        Ok(())
    }

    fn deliver(&mut self, seat: Option<Seat>, notices: Vec<Notice>) {
        let log = &mut self.logs[audience_index(seat)];
        for notice in notices.iter().filter(|notice| !notice.arcade) {
            if log.len() == LOG_LINES {
                log.pop_front();
            }
            log.push_back(notice.text.clone());
        }
        self.news.0[audience_index(seat)].extend(notices);
    }
}

pub(super) fn status(
    position: &dyn Position,
    conceded: Option<Seat>,
    players: &[Player],
) -> Status {
    match conceded {
        None => position.status(),
        Some(_) if players.len() == 1 => Status::Over(Outcome::Lost),
        Some(loser) => Status::Over(Outcome::Won(loser.other())),
    }
}

/// A move needs its turn. A concession only needs a match that is on.
pub(super) fn ensure_turn(
    status: Status,
    seat: Seat,
    concession: Option<Concession>,
    players: &[Player],
) -> Result<(), Refusal> {
    let is_allowed = match concession {
        Some(_) => status.outcome().is_none(),
        None => status.awaits(seat),
    };
    if !is_allowed || seat.index() >= players.len() {
        return Err("It is out of turn.".into());
    }
    Ok(())
}
