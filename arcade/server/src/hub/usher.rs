//! Taking a client to the place that it asks for, within the server's limits.

use std::sync::Arc;

use arcade_game::engine::referee::Referee;
use arcade_game::{Player, Refusal};
use arcade_store::Company;

use super::checked_request::{self, CheckedRequest};
use super::effect::{FOLDER_GONE, Member, NO_DISK};
use super::floor::Floor;
use super::ids::{ConnectionId, Intent, Place, RoomId, VisitorId};
use super::jobs::job::Task;
use crate::refusals::{NO_NAME, PLACE_GONE};
use crate::wire::{Destination, MatchRequest};

pub struct Usher<'a>(pub &'a mut Floor);

impl Usher<'_> {
    /// The connection's present place is given up only with the first frame of the new one.
    pub fn enter(
        &mut self,
        id: ConnectionId,
        ticket: String,
        seen: Option<u64>,
        wish: Destination,
    ) -> Result<(), Refusal> {
        let floor = &mut *self.0;
        if !(16..=64).contains(&ticket.len()) {
            return Err("A ticket is a random text of 16 to 64 characters.".into());
        }
        let known = floor.visitors.with_ticket(&ticket);
        let entering = floor.connections.get(id)?.entering;
        if let Some(overtaken) = entering.filter(|_| entering != known) {
            floor.remove(overtaken, None);
        }
        if let Some(visitor) = known {
            let connections = &mut floor.connections;
            if let Some(before) = floor.visitors.resume(connections, (visitor, id), seen)? {
                floor.remove(before, None);
            }
            floor.tell_presence(visitor);
            floor.show(visitor);
            return Ok(());
        }
        // A device that only comes back by itself leaves the seat to the one that is in use.
        let is_coming_back = seen.is_some_and(|seen| seen > 0);
        let name = floor.connections.get(id)?.name().filter(|_| is_coming_back);
        if name.is_some_and(|name| floor.visitors.is_in_use(name, &wish)) {
            return Err(Referee::TAKEN.into());
        }
        let most = floor.limits.max_per_address;
        let visitor = floor
            .visitors
            .add(&mut floor.connections, id, ticket, most)?;
        let placed = match wish {
            Destination::Room { id, watch: true } => self.follow_link(id, visitor, Intent::Watch),
            Destination::Room { id, .. } => self.follow_link(id, visitor, Intent::Play),
            Destination::Visit { id } => self.follow_link(id, visitor, Intent::Look),
            Destination::Play(request) => self.take_request(visitor, request),
            Destination::Load { .. } | Destination::Replay { .. } => self.open_alone(visitor, wish),
        };
        placed.inspect_err(|_| self.0.remove(visitor, None))
    }

    pub fn open_alone(&mut self, visitor: VisitorId, wish: Destination) -> Result<(), Refusal> {
        self.check_opening(visitor)?;
        let floor = &mut *self.0;
        let reads_the_database = matches!(
            wish,
            Destination::Load { .. } | Destination::Play(MatchRequest { daily: true, .. })
        );
        if reads_the_database && floor.writer.is_behind() {
            return Err(NO_DISK.into());
        }
        // What the player has left behind is stored, and its rooms mustn't pile up.
        let name = floor.visitors.name_of(visitor);
        let away = name.iter().flat_map(|name| floor.visitors.away_as(name));
        let left = away.filter(|(_, place)| floor.directory.is_alone_at(place));
        let left: Vec<VisitorId> = left.map(|(id, _)| id).collect();
        for id in left {
            floor.remove(id, None);
        }
        let connection = floor
            .visitors
            .connection_of(visitor)
            .and_then(|id| floor.connections.get(id).ok());
        let company = connection.and_then(|open| open.company().cloned());
        floor
            .directory
            .open_alone(wish, visitor, company.or(name.map(Company::from)))
    }

    /// Opens a tournament, or seats the visitor where people are to play.
    pub fn open_for_people(
        &mut self,
        visitor: VisitorId,
        request: CheckedRequest,
    ) -> Result<(), Refusal> {
        let floor = &mut *self.0;
        let name = floor.visitors.name_of(visitor).ok_or(PLACE_GONE)?;
        if request.order.tournament.is_some() {
            let most = floor.limits.max_tournaments;
            if floor.directory.tournaments_of(&name) >= most {
                let cause = format!("A player may have {most} tournaments open.");
                return Err(format!("{cause} Finish or cancel one.").into());
            }
            return floor
                .directory
                .open_tournament(request.order, visitor, name);
        }
        let has_kept_seat = |&(away, place): &(VisitorId, &Place)| {
            let room = floor.directory.room_at(place);
            room.is_some_and(|room| room.has_kept_seat(away, &request))
        };
        let kept = floor.visitors.away_as(&name).find(has_kept_seat);
        if let Some(room) = kept.and_then(|(_, place)| place.room.clone()) {
            return self.follow_link(room, visitor, Intent::Play);
        }
        let member = Member::new(Player::person(name), Some(visitor));
        floor.directory.seek(member, Arc::new(request))
    }

    /// A link that leads to nothing open may be that of a room which waits on the disk, or of a
    /// tournament which has ended.
    fn follow_link(
        &mut self,
        id: RoomId,
        visitor: VisitorId,
        intent: Intent,
    ) -> Result<(), Refusal> {
        let name = self.0.visitors.name_of(visitor);
        if !self.0.directory.follow_link(&id, visitor, name, intent) {
            self.check_opening(visitor)?;
            if self.0.writer.is_behind() {
                return Err(NO_DISK.into());
            }
            self.0.queue_for(visitor, Task::Recall(visitor, id, intent));
        }
        Ok(())
    }

    fn take_request(
        &mut self,
        visitor: VisitorId,
        mut request: MatchRequest,
    ) -> Result<(), Refusal> {
        if !request.invite.is_empty() {
            request
                .vs
                .get_or_insert_with(|| MatchRequest::FRIEND.to_owned());
        }
        let cabinet = self.0.directory.cabinet(&request.game)?;
        if !checked_request::is_for_people(&request, cabinet)? {
            return self.open_alone(visitor, Destination::Play(request));
        }
        self.check_opening(visitor)?;
        let name = self.0.visitors.name_of(visitor);
        let name = name.ok_or(NO_NAME)?;
        self.0
            .queue_for(visitor, Task::Check(visitor, name, request.into()));
        Ok(())
    }

    fn check_opening(&mut self, visitor: VisitorId) -> Result<(), Refusal> {
        let floor = &mut *self.0;
        let address = floor.visitors.get(visitor).ok_or(PLACE_GONE)?.address;
        if floor.is_folder_gone {
            return Err(FOLDER_GONE.into());
        }
        let most = floor.limits.max_rooms;
        if floor.directory.len() >= most {
            return Err(format!("The server is full: it has its {most} rooms.").into());
        }
        // A job holds on to its room even once its visitor has left.
        let most = floor.limits.max_per_address;
        if floor.scheduler.waiting_from(address) >= most {
            return Err(format!("One address may have {most} requests waiting here.").into());
        }
        Ok(())
    }
}
