//! Running a tournament, and resuming it after a restart.
//!
//! Its file holds the roster and the draw's seed. Its results are in the results file, written in
//! one step with their points. The two give the whole state back.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use arcade_game::engine::{Cabinet, Notice};
use arcade_game::{Carried, Player, Refusal};
use arcade_store::{Entry, MatchResult, Name};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::bracket::Bracket;
use super::ledger::WRITE_FAILED;
use super::rooms::{Fixture, Offer, Room, Sitter};
use super::visitors::Place;
use super::{Hub, Output, RoomId, VisitorId, seconds};
use crate::wire::{Format, Order, Wish};

pub const MOST_ENTRANTS: usize = 256;
const FILE_FORMAT: u32 = 1;

/// A tournament's file.
#[derive(Serialize, Deserialize)]
pub struct Charter {
    format: u32,
    id: RoomId,
    order: Order,
    seed: u64,
    /// The first person among them may start it.
    pub entrants: Vec<Player>,
    started: bool,
}

/// A tournament's part of a result.
#[derive(Deserialize)]
pub struct Leg {
    id: RoomId,
    entrants: [usize; 2],
    carried: [Option<Carried>; 2],
}

impl Leg {
    pub fn json(fixture: &Fixture, carried: [Option<Carried>; 2]) -> Value {
        json!({"id": fixture.tournament, "entrants": fixture.entrants, "carried": carried})
    }
}

pub struct Tournament {
    pub charter: Charter,
    pub offer: Arc<Offer>,
    pub format: Format,
    /// By entrant.
    pub entrants: Vec<Entrant>,
    pub watchers: BTreeSet<VisitorId>,
    /// `None` before the start.
    pub bracket: Option<Bracket>,
    pub board: super::hall::Board,
    /// When anyone was last here.
    last_visit: Instant,
    /// When the server restarted. Play waits for the first entrant to come back.
    paused_since: Option<Instant>,
}

#[derive(Clone, Default)]
pub struct Entrant {
    pub visitor: Option<VisitorId>,
    pub room: Option<RoomId>,
    carried: Option<Carried>,
    /// After a restart, how long they have to find their way back.
    expected_until: Option<Instant>,
}

impl Tournament {
    fn new(charter: Charter, offer: Arc<Offer>, format: Format, now: Instant) -> Self {
        let count = charter.entrants.len();
        Self {
            entrants: vec![Entrant::default(); count],
            bracket: charter
                .started
                .then(|| Bracket::new(format, count, charter.seed)),
            charter,
            offer,
            format,
            watchers: BTreeSet::new(),
            board: super::hall::Board::new(now),
            last_visit: now,
            paused_since: None,
        }
    }

    pub fn audience(&self) -> Vec<VisitorId> {
        self.entrants
            .iter()
            .filter_map(|it| it.visitor)
            .chain(self.watchers.iter().copied())
            .collect()
    }

    pub fn opener(&self) -> Option<usize> {
        self.charter
            .entrants
            .iter()
            .position(|player| !player.is_bot())
    }

    fn record(&mut self, leg: Leg, result: &MatchResult) {
        let Some(bracket) = &mut self.bracket else {
            return;
        };
        let points = result.points.as_slice().try_into().unwrap_or_default();
        bracket.record(
            leg.entrants,
            result.verdicts.as_slice().try_into().ok(),
            points,
        );
        for (entrant, carried) in leg.entrants.into_iter().zip(leg.carried) {
            self.entrants
                .get_mut(entrant)
                .into_iter()
                .for_each(|it| it.carried = carried.clone());
        }
    }
}

fn leg_of(result: &MatchResult) -> Option<Leg> {
    Leg::deserialize(result.tournament.as_ref()?).ok()
}

impl Hub {
    pub(super) fn open_tournament(
        &mut self,
        id: VisitorId,
        name: Name,
        offer: Arc<Offer>,
        format: Format,
    ) -> Result<(), Refusal> {
        let is_own = |it: &&Tournament| {
            let is_open = !it.bracket.as_ref().is_some_and(Bracket::is_finished);
            is_open
                && it
                    .opener()
                    .is_some_and(|opener| name.matches(&it.charter.entrants[opener].name))
        };
        if self.tournaments.values().filter(is_own).count() >= self.limits.max_tournaments {
            return Err(format!(
                "A player may have {} tournaments open.",
                self.limits.max_tournaments
            )
            .into());
        }
        if offer.order.bots >= MOST_ENTRANTS {
            return Err(format!("A tournament has at most {MOST_ENTRANTS} entrants.").into());
        }
        let mut entrants = vec![Player::person(name.as_str())];
        let names = (1..)
            .map(|number| format!("Bot {number}"))
            .filter(|it| !name.matches(it));
        for name in names.take(offer.order.bots) {
            let mut bot = offer
                .cabinet
                .computer(None)?
                .ok_or("This game has no bot.")?;
            bot.name = name;
            entrants.push(bot);
        }
        let (room, seed, order) = (self.fresh_room_id(), self.rng.seed(), offer.order.clone());
        let charter = Charter {
            format: FILE_FORMAT,
            id: room.clone(),
            order,
            seed,
            entrants,
            started: false,
        };
        let mut tournament = Tournament::new(charter, offer, format, self.now);
        tournament.entrants[0].visitor = Some(id);
        self.tournaments.insert(room.clone(), tournament);
        self.announce_link(id, &room);
        self.admit_to_hall(id, &room);
        Ok(())
    }

    /// Enrols a newcomer, or gives an entrant their place back. A latecomer watches.
    pub(super) fn enter_hall(
        &mut self,
        id: VisitorId,
        room: &str,
        watch: bool,
    ) -> Result<(), Refusal> {
        let tournament = self
            .tournaments
            .get_mut(room)
            .ok_or("That tournament has closed.")?;
        let name = self
            .visitors
            .get(&id)
            .and_then(|visitor| visitor.name.clone())
            .filter(|_| !watch);
        let roster = &mut tournament.charter.entrants;
        let known = name
            .as_ref()
            .and_then(|name| roster.iter().position(|it| name.matches(&it.name)));
        let back = Wish::Room {
            id: room.to_owned(),
            watch: known.is_none(),
        };
        match (known, name) {
            (Some(index), _) if roster[index].is_bot() => {
                return Err("A bot in this tournament has your name.".into());
            }
            (Some(index), _) => {
                let entrant = &mut tournament.entrants[index];
                let (old, playing) = (entrant.visitor.replace(id), entrant.room.clone());
                tournament.paused_since = None;
                let seat = playing.and_then(|playing| {
                    let seat = self
                        .rooms
                        .get(&playing)?
                        .fixture
                        .as_ref()?
                        .entrants
                        .iter()
                        .position(|&it| it == index)?;
                    Some((playing, seat))
                });
                old.into_iter().for_each(|old| self.displace(old));
                match seat {
                    Some((playing, seat)) => self.give_seat(id, &playing, seat),
                    None => self.move_to(id, Place::Hall(room.to_owned()), back),
                }
                self.hall_changed(room);
            }
            (None, Some(name)) if !tournament.charter.started && roster.len() < MOST_ENTRANTS => {
                roster.push(Player::person(name));
                tournament.entrants.push(Entrant {
                    visitor: Some(id),
                    ..Entrant::default()
                });
                self.admit_to_hall(id, room);
                return Ok(());
            }
            (None, name) => {
                tournament.watchers.insert(id);
                if name.is_some() {
                    self.notify(
                        id,
                        Notice::new(
                            "watching",
                            "The tournament takes no more entrants, so you are watching.",
                        ),
                    );
                }
                self.move_to(id, Place::Hall(room.to_owned()), back);
            }
        }
        self.send_standings(id, room);
        Ok(())
    }

    /// Shows a new entrant the hall, once the roster with their name is on disk.
    fn admit_to_hall(&mut self, id: VisitorId, room: &str) {
        self.move_to(
            id,
            Place::Hall(room.to_owned()),
            Wish::Room {
                id: room.to_owned(),
                watch: false,
            },
        );
        self.roster_changed(room, Some(id));
    }

    fn roster_changed(&mut self, room: &str, by: Option<VisitorId>) {
        let owned = room.to_owned();
        self.tournaments
            .entry(owned.clone())
            .and_modify(|it| it.board.unwritten += 1);
        self.write_tournament(room, move |hub, is_written| {
            let Some(tournament) = hub.tournaments.get_mut(&owned) else {
                return;
            };
            tournament.board.unwritten -= 1;
            tournament.board.has_news = true;
            by.filter(|_| !is_written)
                .into_iter()
                .for_each(|id| hub.notify(id, Notice::warning(WRITE_FAILED)));
        });
    }

    pub(super) fn leave_tournament(&mut self, id: VisitorId, room: &str) {
        let Some(tournament) = self.tournaments.get_mut(room) else {
            return;
        };
        tournament.watchers.remove(&id);
        let Some(index) = tournament
            .entrants
            .iter()
            .position(|it| it.visitor == Some(id))
        else {
            return;
        };
        if tournament.charter.started {
            (
                tournament.entrants[index].visitor,
                tournament.entrants[index].expected_until,
            ) = (None, None);
            return self.hall_changed(room);
        }
        tournament.entrants.remove(index);
        tournament.charter.entrants.remove(index);
        match tournament.opener() {
            Some(_) => self.roster_changed(room, None),
            None => self.close_tournament(room),
        }
    }

    pub(super) fn start_tournament(&mut self, id: VisitorId, room: &str) -> Result<(), Refusal> {
        let tournament = self
            .tournaments
            .get_mut(room)
            .ok_or("That tournament has closed.")?;
        if tournament.charter.started {
            return Err("The tournament has started.".into());
        }
        if tournament
            .opener()
            .is_none_or(|opener| tournament.entrants[opener].visitor != Some(id))
        {
            return Err("Only the player who opened the tournament can start it.".into());
        }
        if tournament.entrants.len() < 2 {
            return Err("A tournament needs two entrants. Send someone the link.".into());
        }
        tournament.charter.started = true;
        tournament.bracket = Some(Bracket::new(
            tournament.format,
            tournament.entrants.len(),
            tournament.charter.seed,
        ));
        self.roster_changed(room, Some(id));
        Ok(())
    }

    /// When an absent entrant has used up a whole clock. From then on they forfeit at once.
    pub(super) fn given_up_at(&self, room: &str, entrant: usize) -> Option<Instant> {
        let tournament = self.tournaments.get(room)?;
        let entrant = tournament.entrants.get(entrant)?;
        match entrant.visitor.and_then(|id| self.visitors.get(&id)) {
            Some(visitor) => Some(visitor.away_since? + tournament.offer.clock()?),
            None => Some(entrant.expected_until.unwrap_or(self.now)),
        }
    }

    pub(super) fn record_in_tournament(&mut self, result: &MatchResult) {
        let Some(leg) = leg_of(result) else { return };
        if let Some(tournament) = self.tournaments.get_mut(&leg.id) {
            tournament.record(leg, result);
            tournament.board.has_news = true;
        }
    }

    /// Sends a match's players back to the hall.
    pub(super) fn close_fixture(&mut self, room_id: &str) {
        let Some(room) = self.rooms.remove(room_id) else {
            return;
        };
        let Some(Fixture {
            tournament: id,
            entrants,
            ..
        }) = room.fixture.as_ref()
        else {
            return;
        };
        if let Some(tournament) = self.tournaments.get_mut(id) {
            entrants
                .iter()
                .for_each(|&entrant| tournament.entrants[entrant].room = None);
            tournament.board.is_stale = true;
        }
        for visitor in room.audience() {
            self.move_to(
                visitor,
                Place::Hall(id.clone()),
                Wish::Room {
                    id: id.clone(),
                    watch: false,
                },
            );
            self.abandon_line(visitor);
            self.show_hall(visitor, id, None);
        }
    }

    /// Ends a match whose game has failed. It counts for neither player.
    pub(super) fn void_fixture(&mut self, room_id: &str, fault: &Refusal) {
        let Some(room) = self.rooms.get(room_id) else {
            return;
        };
        let Some(fixture) = &room.fixture else { return };
        let players: Vec<&Player> = room.sitters.iter().map(|sitter| &sitter.player).collect();
        let result = json!({
            "id": room_id, "game": room.offer.order.game, "players": players, "verdicts": [], "points": [],
            "practice": true, "tournament": Leg::json(fixture, [0, 1].map(|it| room.sitters[it].carried.clone())),
        });
        let mut entry = Entry::default();
        entry.result = serde_json::from_value(result)
            .ok()
            .filter(|_| !room.is_counted);
        room.audience()
            .into_iter()
            .for_each(|id| self.notify(id, Notice::warning(fault)));
        if let Some(result) = &entry.result {
            self.record_in_tournament(result);
            self.write_entry(entry, |_, _| {});
        }
        self.close_fixture(room_id);
    }

    pub(super) fn tick_tournaments(&mut self) {
        let (now, patience) = (self.now, seconds(self.limits.max_away));
        for id in self.tournaments.keys().cloned().collect::<Vec<_>>() {
            let Some(tournament) = self.tournaments.get_mut(&id) else {
                continue;
            };
            let is_running = tournament
                .bracket
                .as_ref()
                .is_some_and(|it| !it.is_finished());
            if is_running || !tournament.audience().is_empty() {
                tournament.last_visit = now;
            }
            if tournament
                .paused_since
                .is_some_and(|since| now < since + patience)
            {
                let until = tournament.offer.clock().map(|clock| now + clock);
                tournament
                    .entrants
                    .iter_mut()
                    .for_each(|entrant| entrant.expected_until = until);
            } else if tournament.board.unwritten == 0 {
                self.start_due_matches(&id);
            }
            self.update_board(&id);
            if self
                .tournaments
                .get(&id)
                .is_some_and(|it| now > it.last_visit + patience)
            {
                self.close_tournament(&id);
            }
        }
    }

    fn start_due_matches(&mut self, id: &str) {
        let Some(tournament) = self.tournaments.get_mut(id) else {
            return;
        };
        let Some(bracket) = &mut tournament.bracket else {
            return;
        };
        if tournament
            .entrants
            .iter()
            .all(|entrant| entrant.room.is_none())
        {
            tournament.board.is_stale |= bracket.advance();
        }
        let is_free =
            |due: &[usize; 2]| due.iter().all(|&it| tournament.entrants[it].room.is_none());
        let due: Vec<[usize; 2]> = bracket
            .pairings()
            .iter()
            .filter_map(|it| it.due())
            .filter(is_free)
            .collect();
        for entrants in due {
            let room = self.fresh_room_id();
            let Some(tournament) = self.tournaments.get_mut(id) else {
                return;
            };
            let sitters = entrants.map(|index| {
                let entrant = &mut tournament.entrants[index];
                entrant.room = Some(room.clone());
                Sitter::new(
                    tournament.charter.entrants[index].clone(),
                    entrant.visitor,
                    entrant.carried.clone(),
                )
            });
            let fixture = Fixture {
                tournament: id.to_owned(),
                entrants,
                closes_at: None,
            };
            let opened = Room::new(Arc::clone(&tournament.offer), sitters.into(), Some(fixture));
            for visitor in opened.audience() {
                self.move_to(
                    visitor,
                    Place::Room(room.clone()),
                    Wish::Room {
                        id: id.to_owned(),
                        watch: false,
                    },
                );
            }
            self.rooms.insert(room.clone(), opened);
            self.start_match(&room);
        }
    }

    fn close_tournament(&mut self, id: &str) {
        for visitor in self
            .tournaments
            .remove(id)
            .map(|it| it.audience())
            .unwrap_or_default()
        {
            self.evict(visitor, "The tournament's players have left.");
        }
        self.write_tournament(id, |_, _| {});
    }

    /// A file that can't be read is reported, and left as it is.
    pub(super) fn restore_tournaments(&mut self) -> Result<(), Refusal> {
        for (file, text) in self.store.tournaments() {
            match text.and_then(|text| self.restored(&text)) {
                Ok(tournament) => drop(
                    self.tournaments
                        .insert(tournament.charter.id.clone(), tournament),
                ),
                Err(refusal) => self.outputs.push(Output::Log(format!(
                    "The tournament {file} is not resumed: {refusal}"
                ))),
            }
        }
        if self.tournaments.is_empty() {
            return Ok(());
        }
        self.store.each_result("\"tournament\"", |result| {
            let Some(leg) = leg_of(&result) else { return };
            if let Some(tournament) = self.tournaments.get_mut(&leg.id) {
                tournament.bracket.as_mut().map(Bracket::advance);
                tournament.record(leg, &result);
            }
        })
    }

    fn restored(&self, text: &str) -> Result<Tournament, Refusal> {
        let charter: Charter = serde_json::from_str(text).map_err(|error| error.to_string())?;
        let least = if charter.started { 2 } else { 1 };
        if charter.format != FILE_FORMAT {
            return Err(format!(
                "it has format {}, and this arcade reads {FILE_FORMAT}.",
                charter.format
            )
            .into());
        }
        let is_sound = (least..=MOST_ENTRANTS).contains(&charter.entrants.len())
            && charter.id.chars().all(|c| c.is_ascii_alphanumeric());
        let format = charter
            .order
            .tournament
            .filter(|_| is_sound)
            .ok_or("it is damaged.")?;
        let cabinet = Cabinet::find(&self.cabinets, &charter.order.game)?;
        let offer = Arc::new(Offer {
            cabinet,
            order: charter.order.clone(),
            setup: 0,
        });
        let mut tournament = Tournament::new(charter, offer, format, self.now);
        let until = tournament.offer.clock().map(|clock| self.now + clock);
        tournament
            .entrants
            .iter_mut()
            .for_each(|entrant| entrant.expected_until = until);
        tournament.paused_since = Some(self.now);
        Ok(tournament)
    }
}
