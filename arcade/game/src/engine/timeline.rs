//! The event log, and the position at any point of it.

use std::collections::VecDeque;
use std::mem;

use super::Notice;
use super::leavers::Leavers;
use super::position::Position;
use super::record::{Json, Move, Record, damaged};
use crate::{Refusal, Seat, Status, Verdict, Viewer};

/// Going back replays the moves since a snapshot, so this bounds the cost of an undo.
const SNAPSHOT_EVERY: usize = 1024;
const SNAPSHOTS_KEPT: usize = 8;
/// Only the moves just before the target are put into words, to refill the logs.
const NARRATED_MOVES: usize = 48;
const LOG_LINES: usize = 12;

/// Each of so many seats, and then the spectators.
pub(super) fn audiences(seats: usize) -> impl Iterator<Item = Option<Seat>> + Clone {
    Seat::all(seats).map(Some).chain([None])
}

/// Something for each seat and for the spectators.
#[derive(Clone, Debug, Default)]
pub(super) struct ByAudience<T>(Vec<T>);

impl<T: Default> ByAudience<T> {
    pub fn get(&self, seat: Option<Seat>) -> Option<&T> {
        self.0.get(Self::index(seat))
    }

    pub fn of(&mut self, seat: Option<Seat>) -> &mut T {
        let index = Self::index(seat);
        self.0.resize_with(self.0.len().max(index + 1), T::default);
        &mut self.0[index]
    }

    fn index(seat: Option<Seat>) -> usize {
        seat.map_or(0, |seat| 1 + seat.index())
    }
}

/// What each seat, and the spectators, have been told.
#[derive(Clone, Debug, Default)]
pub struct News(ByAudience<Vec<Notice>>);

impl News {
    /// Takes the notices for one seat, or for the spectators.
    pub fn take(&mut self, seat: Option<Seat>) -> Vec<Notice> {
        mem::take(self.0.of(seat))
    }

    /// How much the spectators are told.
    pub(super) fn count_public(&self) -> usize {
        self.0.get(None).map_or(0, Vec::len)
    }

    pub(super) fn push(&mut self, seat: Option<Seat>, notice: Notice) {
        self.0.of(seat).push(notice);
    }

    pub(super) fn append(&mut self, later: Self) {
        let audiences = [None].into_iter().chain(Seat::all(Seat::MOST).map(Some));
        for (seat, later) in audiences.zip(later.0.0) {
            self.0.of(seat).extend(later);
        }
    }
}

struct State {
    position: Box<dyn Position>,
    moves_by_seat: [usize; Seat::MOST],
    ticks: usize,
    leavers: Leavers,
}

impl State {
    fn moves(&self) -> usize {
        self.moves_by_seat.iter().sum::<usize>() + self.ticks
    }

    fn duplicate(&self) -> Self {
        Self {
            position: self.position.duplicate(),
            leavers: self.leavers.clone(),
            ..*self
        }
    }

    fn at_the_start(blank: &dyn Position) -> Self {
        Self {
            position: blank.duplicate(),
            moves_by_seat: [0; Seat::MOST],
            ticks: 0,
            leavers: Leavers::default(),
        }
    }
}

pub(super) struct Timeline {
    pub record: Record,
    /// Several people read the same screen.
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
    logs: ByAudience<VecDeque<String>>,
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
            state: State::at_the_start(&*blank),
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

    pub fn ticks(&self) -> usize {
        self.state.ticks
    }

    pub fn status(&self) -> Status {
        self.state
            .leavers
            .status(self.position(), &self.record.players)
    }

    pub fn leavers(&self) -> &Leavers {
        &self.state.leavers
    }

    /// Each seat, and then the spectators.
    pub fn audiences(&self) -> impl Iterator<Item = Option<Seat>> + Clone + use<> {
        audiences(self.record.players.len())
    }

    /// How much the spectators have been told since the news was last taken.
    pub fn count_public_news(&self) -> usize {
        self.news.count_public()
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
        self.logs.get(seat).into_iter().flatten().cloned().collect()
    }

    pub fn take_news(&mut self) -> News {
        mem::take(&mut self.news)
    }

    /// Tells everyone something that is no event of the game.
    pub fn announce(&mut self, notice: impl Fn(&Viewer) -> Notice) {
        for seat in self.audiences() {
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
            self.state = State::at_the_start(&*self.blank);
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
        self.leavers()
            .ensure_turn(self.position(), step.seat, step.concession, players)?;
        if let Some((concession, leaver)) = step.concession.zip(step.seat) {
            let State {
                position, leavers, ..
            } = &mut self.state;
            leavers.add(leaver, position.points(leaver, Some(Verdict::Lost)));
            let goes_on = !leavers.are_too_many(players);
            if goes_on {
                position.hand_over(leaver, players);
            }
            for seat in self.audiences().filter(|_| narrate) {
                let notice = concession.notice(leaver, &self.viewer(seat), goes_on);
                self.deliver(seat, vec![notice]);
            }
        }
        self.apply(&step.events, narrate)?;
        match step.seat {
            Some(seat) => self.state.moves_by_seat[seat] += 1,
            None => self.state.ticks += 1,
        }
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
        for (number, event) in (1..).zip(events) {
            let players = self.record.players.as_slice();
            let hindsight = self.hindsight || self.state.leavers.are_too_many(players);
            let named = self.state.leavers.with_stand_ins(players);
            let viewer = |seat| Viewer {
                seat,
                players: &named,
                shared: self.shared,
                hindsight,
            };
            let viewers: Vec<Viewer> = self.audiences().filter(|_| narrate).map(viewer).collect();
            let is_last = number == events.len();
            let told = self
                .state
                .position
                .apply(event, players, &viewers, is_last)?;
            for (seat, notices) in self.audiences().zip(told) {
                self.deliver(seat, notices);
            }
        }
        Ok(())
    }

    fn deliver(&mut self, seat: Option<Seat>, notices: Vec<Notice>) {
        let log = self.logs.of(seat);
        for notice in notices.iter().filter(|notice| !notice.arcade) {
            if log.len() == LOG_LINES {
                log.pop_front();
            }
            log.push_back(notice.text.clone());
        }
        self.news.0.of(seat).extend(notices);
    }
}
