//! Opening a tournament, entering it, leaving it and starting it.

use std::sync::Arc;

use arcade_game::engine::Notice;
use arcade_game::{Player, Refusal};
use arcade_store::Name;

use super::{Bracket, Charter, Entrant, MOST_ENTRANTS, Tournament};
use crate::hub::ledger::WRITE_FAILED;
use crate::hub::rooms::Offer;
use crate::hub::visitors::Place;
use crate::hub::{Hub, VisitorId};
use crate::wire::{Format, Wish};

const CLOSED: &str = "That tournament has closed.";
const TOO_LATE: &str = "The tournament takes no more entrants, so you are watching.";

impl Hub {
    pub(crate) fn open_tournament(
        &mut self,
        id: VisitorId,
        name: Name,
        offer: Arc<Offer>,
        format: Format,
    ) -> Result<(), Refusal> {
        let is_own = |it: &&Tournament| {
            let opener = it.opener().map(|index| &it.charter.entrants[index].name);
            !it.is_finished() && opener.is_some_and(|opener| name.matches(opener))
        };
        let most = self.limits.max_tournaments;
        if self.tournaments.values().filter(is_own).count() >= most {
            return Err(format!("A player may have {most} tournaments open.").into());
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
        let room = self.fresh_room_id();
        let charter = Charter::new(room.clone(), offer.order.clone(), self.rng.seed(), entrants);
        let mut tournament = Tournament::new(charter, offer, format, self.now);
        tournament.entrants[0].visitor = Some(id);
        self.tournaments.insert(room.clone(), tournament);
        self.announce_link(id, &room);
        self.admit_to_hall(id, &room);
        Ok(())
    }

    /// Enrols a newcomer, or gives an entrant their place back. A latecomer watches.
    pub(crate) fn enter_hall(
        &mut self,
        id: VisitorId,
        room: &str,
        watch: bool,
    ) -> Result<(), Refusal> {
        let name = self.name_of(id).filter(|_| !watch);
        let tournament = self.tournaments.get_mut(room).ok_or(CLOSED)?;
        let roster = &mut tournament.charter.entrants;
        let is_own = |player: &Player| name.as_ref().is_some_and(|it| it.matches(&player.name));
        match (roster.iter().position(is_own), name) {
            (Some(index), _) if roster[index].is_bot() => {
                return Err("A bot in this tournament has your name.".into());
            }
            (Some(index), _) => self.readmit(id, room, index),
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
                    self.notify(id, Notice::new("watching", TOO_LATE));
                }
                self.move_to(id, Place::Hall(room.to_owned()), Wish::room(room, true));
            }
        }
        self.send_standings(id, room);
        Ok(())
    }

    /// Takes an entrant back to their match, or to the hall.
    fn readmit(&mut self, id: VisitorId, room: &str, index: usize) {
        let Some(tournament) = self.tournaments.get_mut(room) else {
            return;
        };
        tournament.paused_since = None;
        let entrant = &mut tournament.entrants[index];
        let seat = entrant.room.clone().and_then(|playing| {
            let fixture = self.rooms.get(&playing)?.fixture.as_ref()?;
            let seat = fixture.entrants.iter().position(|&it| it == index)?;
            Some((playing, seat))
        });
        if let Some(old) = entrant.visitor.replace(id) {
            self.displace(old);
        }
        match seat {
            Some((playing, seat)) => self.give_seat(id, &playing, seat),
            None => self.move_to(id, Place::Hall(room.to_owned()), Wish::room(room, false)),
        }
        self.hall_changed(room);
    }

    /// Shows a new entrant the hall, once the roster with their name is on disk.
    fn admit_to_hall(&mut self, id: VisitorId, room: &str) {
        self.move_to(id, Place::Hall(room.to_owned()), Wish::room(room, false));
        self.roster_changed(room, Some(id));
    }

    fn roster_changed(&mut self, room: &str, by: Option<VisitorId>) {
        let owned = room.to_owned();
        if let Some(tournament) = self.tournaments.get_mut(room) {
            tournament.board.unwritten += 1;
        }
        self.write_tournament(room, move |hub, is_written| {
            let Some(tournament) = hub.tournaments.get_mut(&owned) else {
                return;
            };
            tournament.board.unwritten -= 1;
            tournament.board.has_news = true;
            if !is_written && let Some(id) = by {
                hub.notify(id, Notice::warning(WRITE_FAILED));
            }
        });
    }

    pub(crate) fn leave_tournament(&mut self, id: VisitorId, room: &str) {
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
            tournament.entrants[index].visitor = None;
            tournament.entrants[index].expected_until = None;
            return self.hall_changed(room);
        }
        tournament.entrants.remove(index);
        tournament.charter.entrants.remove(index);
        match tournament.opener() {
            Some(_) => self.roster_changed(room, None),
            None => self.close_tournament(room),
        }
    }

    pub(crate) fn start_tournament(&mut self, id: VisitorId, room: &str) -> Result<(), Refusal> {
        let tournament = self.tournaments.get_mut(room).ok_or(CLOSED)?;
        if tournament.charter.started {
            return Err("The tournament has started.".into());
        }
        if !tournament.may_start(id) {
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
}
