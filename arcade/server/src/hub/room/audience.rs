//! The people in a room.

use std::time::Instant;

use arcade_game::engine::referee::{Presence, Referee};
use arcade_game::{Carried, Player, Seat, Verdict};
use arcade_store::Name;
use arcade_store::matches::Write;

use crate::hub::effect::{Effect, Member};
use crate::hub::ids::VisitorId;

pub struct Audience {
    /// By seat. A room against the computer has only its person.
    pub members: Vec<Member>,
    pub watchers: Vec<VisitorId>,
}

impl Audience {
    pub fn seat_of(&self, visitor: VisitorId) -> Option<Seat> {
        self.find_seat(|member| member.visitor == Some(visitor))
    }

    /// The seat in the match. Someone who plays alone is the only member, whichever seat they have.
    pub fn seat_at(&self, referee: &Referee, visitor: VisitorId) -> Option<Seat> {
        let seat = self.seat_of(visitor)?;
        Some(if self.is_a_pair() {
            seat
        } else {
            referee.own_seat()
        })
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

    pub fn is_a_pair(&self) -> bool {
        self.members.len() == 2
    }

    pub fn players(&self) -> Vec<Player> {
        self.members
            .iter()
            .map(|member| member.player.clone())
            .collect()
    }

    pub fn carried(&self) -> [Option<Carried>; 2] {
        [0, 1].map(|seat| self.members.get(seat)?.carried.clone())
    }

    /// Someone who plays alone keeps nobody waiting.
    pub fn presence(&self) -> [Presence; 2] {
        match &self.members[..] {
            [first, second] => [first.presence, second.presence],
            _ => [Presence::Here; 2],
        }
    }

    pub fn absent(&self) -> Vec<Seat> {
        let presence = self.presence();
        Seat::BOTH
            .into_iter()
            .filter(|&seat| presence[seat] != Presence::Here)
            .collect()
    }

    pub fn excuse_until(&mut self, then: Instant) {
        for member in &mut self.members {
            member.excuse_until(then);
        }
    }

    pub fn carry_on(&mut self, carried: [Option<Carried>; 2]) {
        for (member, carried) in self.members.iter_mut().zip(carried) {
            member.carried = carried;
        }
    }

    /// The messages for those who aren't here to see that they have lost. A league's room closes
    /// with its match, so there they are told any result.
    pub fn missed_results(
        &self,
        verdicts: [Verdict; 2],
        game: &str,
        is_league: bool,
    ) -> Vec<Write> {
        let message = |seat: Seat| {
            let own = self
                .members
                .get(seat.index())
                .filter(|own| !own.player.is_bot())?;
            let other = &self.members.get(seat.other().index())?.player.name;
            let is_missed = match is_league {
                true => own.presence != Presence::Here,
                false => own.has_dropped_out && verdicts[seat] == Verdict::Lost,
            };
            let verb = match verdicts[seat] {
                Verdict::Won => "won",
                Verdict::Tied => "tied",
                Verdict::Lost => "lost",
            };
            let text = format!("While you were away, you {verb} at {game} against {other}.");
            is_missed.then_some(Write::Message(own.player.name.parse().ok()?, text))
        };
        Seat::BOTH.into_iter().filter_map(message).collect()
    }

    /// For a player, gives their seat and their presence until now.
    pub fn set_presence(
        &mut self,
        visitor: VisitorId,
        presence: Presence,
    ) -> Option<(Seat, Presence)> {
        if presence == Presence::Left {
            self.watchers.retain(|&watcher| watcher != visitor);
        }
        let seat = self.seat_of(visitor)?;
        let before = self.members[seat.index()].presence;
        self.members[seat.index()].set_presence(presence);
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

    fn find_seat(&self, is_wanted: impl Fn(&Member) -> bool) -> Option<Seat> {
        Some(Seat::BOTH[self.members.iter().position(is_wanted)?])
    }
}
