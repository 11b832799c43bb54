//! Those who have resigned or forfeited, and what that makes of a match.
//!
//! The computer plays their seats on while two others are left, of whom one is a person.

use std::borrow::Cow;

use super::Concession;
use super::position::Position;
use crate::{Outcome, Player, Refusal, Seat, Status};

/// In the order in which they have left, each with the points that they had then.
#[derive(Clone, Default)]
pub(super) struct Leavers(Vec<(Seat, u64)>);

impl Leavers {
    pub fn add(&mut self, seat: Seat, points: u64) {
        self.0.push((seat, points));
    }

    pub fn has(&self, seat: Seat) -> bool {
        self.points_of(seat).is_some()
    }

    pub fn points_of(&self, seat: Seat) -> Option<u64> {
        self.0
            .iter()
            .find(|leaver| leaver.0 == seat)
            .map(|leaver| leaver.1)
    }

    /// Whether they have ended the match.
    pub fn are_too_many(&self, players: &[Player]) -> bool {
        let staying = || Seat::all(players.len()).filter(|&seat| !self.has(seat));
        let had_people = !players.iter().all(Player::is_bot);
        let lacks_people = had_people && staying().all(|seat| players[seat].is_bot());
        !self.0.is_empty() && (staying().count() < 2 || lacks_people)
    }

    /// The players as the news names them, so that nobody seems to make the computer's moves.
    pub fn with_stand_ins<'a>(&self, players: &'a [Player]) -> Cow<'a, [Player]> {
        let mut named = Cow::from(players);
        for &(seat, _) in self.0.iter().filter(|_| !self.are_too_many(players)) {
            named.to_mut()[seat].name += "'s stand-in";
        }
        named
    }

    /// The match's status, given that of the rules. Leavers come last, the earliest at the very end.
    pub fn status(&self, position: &dyn Position, players: &[Player]) -> Status {
        let of_the_rules = position.status();
        let outcome = match of_the_rules.outcome() {
            _ if self.0.is_empty() => return of_the_rules,
            _ if players.len() == 1 => return Status::Over(position.outcome_of_giving_up()),
            Some(outcome) => outcome,
            None if self.are_too_many(players) => Outcome::Tied,
            None => return of_the_rules,
        };
        let demerit = |seat| match self.0.iter().position(|leaver| leaver.0 == seat) {
            Some(earlier) => 2 * Seat::MOST - earlier,
            None => outcome.place(seat).into(),
        };
        Status::Over(Outcome::by_lowest(
            Seat::all(players.len()).map(demerit).collect::<Vec<_>>(),
        ))
    }

    /// A move needs its turn, and a tick a tempo. A concession only needs a player who is still in the match.
    pub fn ensure_turn(
        &self,
        position: &dyn Position,
        seat: Option<Seat>,
        concession: Option<Concession>,
        players: &[Player],
    ) -> Result<(), Refusal> {
        let status = self.status(position, players);
        let is_allowed = match (seat, concession) {
            (Some(seat), _) if seat.index() >= players.len() => false,
            (Some(seat), Some(_)) => !self.has(seat),
            (Some(seat), None) => status.awaits(seat),
            (None, _) => position.tempo().is_some() && concession.is_none(),
        };
        if !is_allowed || status.outcome().is_some() {
            return Err("It is out of turn.".into());
        }
        Ok(())
    }
}
