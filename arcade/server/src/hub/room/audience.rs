//! The people in a room.

use std::mem;
use std::time::Instant;

use arcade_game::engine::Cabinet;
use arcade_game::engine::referee::{Presence, Referee};
use arcade_game::text::listed;
use arcade_game::{Carried, Player, Refusal, Seat, Seats, Verdict};
use arcade_store::Name;
use arcade_store::matches::Write;

use crate::hub::effect::{Effect, Member};
use crate::hub::ids::VisitorId;

pub struct Audience {
    /// By seat. A room for one device has only the person who is signed in there.
    pub members: Vec<Member>,
    pub watchers: Vec<VisitorId>,
    /// The watchers who look at an invitation that names them.
    pub invited: Vec<(VisitorId, Name)>,
}

impl Audience {
    pub fn seat_of(&self, visitor: VisitorId) -> Option<Seat> {
        self.find_seat(|member| member.visitor == Some(visitor))
    }

    /// The seat in the match. At one device, that is the seat whose line comes next.
    pub fn seat_at(&self, referee: &Referee, visitor: VisitorId) -> Option<Seat> {
        let seat = self.seat_of(visitor)?;
        Some(if referee.placement().is_at_one_window() {
            referee.seat_at_hand()
        } else {
            seat
        })
    }

    /// The seats of those who aren't bots.
    pub fn people(&self) -> Seats {
        self.seats()
            .filter(|&seat| !self.members[seat].player.is_bot())
            .collect()
    }

    pub fn names(&self, seats: Seats) -> String {
        listed(
            self.seats()
                .filter(|&seat| seats.contains(seat))
                .map(|seat| &self.members[seat].player.name),
            "and",
        )
    }

    pub fn invited_as(&self, visitor: VisitorId) -> Option<&Name> {
        self.invited
            .iter()
            .find(|(own, _)| *own == visitor)
            .map(|(_, name)| name)
    }

    pub fn remove_watcher(&mut self, visitor: VisitorId) {
        self.watchers.retain(|&watcher| watcher != visitor);
        self.invited.retain(|&(watcher, _)| watcher != visitor);
    }

    /// Gives this bot, or the default one, every seat but those of the people who `stay`. Those who
    /// don't are left to watch.
    pub fn fill(
        &mut self,
        cabinet: Cabinet,
        seats: usize,
        stay: Seats,
        bot: Option<&str>,
    ) -> Result<(), Refusal> {
        let staying = stay.iter().map(|seat| self.members[seat].player.clone());
        let mut bots = cabinet
            .fill(staying.collect(), seats, bot)?
            .into_iter()
            .skip(stay.len());
        for seat in Seat::all(seats).filter(|&seat| !stay.contains(seat)) {
            let bot = Member::new(bots.next().ok_or("The table is full.")?, None);
            match self.members.get_mut(seat.index()) {
                Some(member) => self.watchers.extend(mem::replace(member, bot).visitor),
                None => self.members.push(bot),
            }
        }
        Ok(())
    }

    pub fn seat_named(&self, name: &Name) -> Option<Seat> {
        self.find_seat(|member| member.is_called(name))
    }

    /// The visitors who have seats.
    pub fn seated(&self) -> impl Iterator<Item = VisitorId> {
        self.members.iter().filter_map(|member| member.visitor)
    }

    pub fn everyone(&self) -> Vec<VisitorId> {
        self.seated().chain(self.watchers.iter().copied()).collect()
    }

    pub fn has(&self, visitor: VisitorId) -> bool {
        self.seat_of(visitor).is_some() || self.watchers.contains(&visitor)
    }

    pub fn is_empty(&self) -> bool {
        self.seated().next().is_none() && self.watchers.is_empty()
    }

    pub fn players(&self) -> Vec<Player> {
        self.members
            .iter()
            .map(|member| member.player.clone())
            .collect()
    }

    pub fn carried(&self) -> Vec<Option<Carried>> {
        self.members
            .iter()
            .map(|member| member.carried.clone())
            .collect()
    }

    /// Tells a referee who is here. The people at one device come and go together.
    pub fn report_to(&self, referee: &mut Referee) {
        for seat in Seat::all(referee.players().len()) {
            let member = if referee.placement().is_at_one_window() {
                Seat::First
            } else {
                seat
            };
            if !referee.players()[seat].is_bot() {
                referee.set_presence(seat, self.members[member].presence);
            }
        }
    }

    pub fn absent(&self) -> Seats {
        self.seats()
            .filter(|&seat| self.members[seat].presence != Presence::Here)
            .collect()
    }

    pub fn excuse_until(&mut self, then: Instant) {
        for member in &mut self.members {
            member.excuse_until(then);
        }
    }

    pub fn carry_on(&mut self, carried: &[Option<Carried>]) {
        for (member, carried) in self.members.iter_mut().zip(carried) {
            member.carried.clone_from(carried);
        }
    }

    /// The messages for those who aren't here to see that they have lost. A league's room closes
    /// with its match, so there they are told any result.
    pub fn missed_results(&self, verdicts: &[Verdict], game: &str, is_league: bool) -> Vec<Write> {
        let message = |seat: Seat| {
            let (own, verdict) = (&self.members[seat], *verdicts.get(seat.index())?);
            let others = self.names(self.seats().collect::<Seats>().without(seat));
            let is_missed = match is_league {
                true => own.presence != Presence::Here,
                false => own.has_dropped_out && verdict == Verdict::Lost,
            };
            let verb = match verdict {
                Verdict::Won => "won",
                Verdict::Tied => "tied",
                Verdict::Lost => "lost",
            };
            let text = format!("While you were away, you {verb} at {game} against {others}.");
            is_missed.then_some(Write::Message(own.player.name.parse().ok()?, text))
        };
        self.people().iter().filter_map(message).collect()
    }

    /// For a player, gives their seat and their presence until now.
    pub fn set_presence(
        &mut self,
        visitor: VisitorId,
        presence: Presence,
    ) -> Option<(Seat, Presence)> {
        if presence == Presence::Left {
            self.remove_watcher(visitor);
        }
        let seat = self.seat_of(visitor)?;
        let before = self.members[seat].presence;
        self.members[seat].set_presence(presence);
        Some((seat, before))
    }

    /// Gives each their news. Where one spectator alone is `due` a frame, they have asked for theirs.
    pub fn share_out(&self, referee: &mut Referee, due: &[VisitorId]) -> Vec<Effect> {
        let mut news = referee.take_news();
        let public = news.take(None);
        let own = self
            .seated()
            .map(|visitor| (visitor, news.take(self.seat_at(referee, visitor))));
        let watchers = match *due {
            [asker] if self.watchers.contains(&asker) => vec![asker],
            _ => self.watchers.clone(),
        };
        own.chain(
            watchers
                .into_iter()
                .map(|watcher| (watcher, public.clone())),
        )
        .filter(|(_, notices)| !notices.is_empty())
        .map(|(visitor, notices)| Effect::Notify(visitor, notices))
        .collect()
    }

    fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.members.len())
    }

    fn find_seat(&self, is_wanted: impl Fn(&Member) -> bool) -> Option<Seat> {
        Seat::new(self.members.iter().position(is_wanted)?)
    }
}
