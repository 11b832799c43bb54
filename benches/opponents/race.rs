//! The royal game of Ur, as a dice game with a short estimate.

use arcade_game::{Game, Info, NoOptions, Outcome, Refusal, Rng, Screen, Search};
use arcade_game::{Opponent, Seat, Status, Table, Viewer};
use serde::{Deserialize, Serialize};

/// A piece goes from 0 to here. The squares in between that both seats pass are `SHARED`.
const GOAL: u8 = 15;
const SHARED: std::ops::RangeInclusive<u8> = 5..=12;
/// These give another turn, and the middle one is safe.
const ROSETTES: [u8; 3] = [4, 8, 14];

#[derive(Clone, Copy, Default, Serialize)]
pub struct Race {
    pieces: [[u8; 7]; 2],
    turn: Seat,
    roll: Option<u8>,
}

#[derive(Serialize, Deserialize)]
pub enum Event {
    Roll(u8),
    Move(u8),
}

impl Race {
    fn can_move(&self, from: u8) -> bool {
        let [own, other] = [self.turn, self.turn.other()].map(|seat| self.pieces[seat]);
        let to = from + self.roll.unwrap_or(0);
        let is_free = !own.contains(&to) && (to != ROSETTES[1] || !other.contains(&to));
        from < to && (to == GOAL || to < GOAL && is_free)
    }

    fn advance(&mut self, from: u8) {
        let to = from + self.roll.take().unwrap_or(0);
        let own = self.pieces[self.turn].iter_mut().find(|at| **at == from);
        *own.expect("a piece") = to;
        for hit in self.pieces[self.turn.other()]
            .iter_mut()
            .filter(|at| **at == to && SHARED.contains(&to))
        {
            *hit = 0;
        }
        if !ROSETTES.contains(&to) {
            self.turn = self.turn.other();
        }
    }
}

impl Game for Race {
    const INFO: Info = Info::new("race", "Race", "Bring seven pieces home.");
    type Options = NoOptions;
    type Setup = ();
    type Event = Event;
    type News = ();
    type View = Self;

    fn prepare(_: NoOptions, _: &Table) -> Result<(), Refusal> {
        Ok(())
    }

    fn new(_: &()) -> Result<Self, Refusal> {
        Ok(Self::default())
    }

    fn chance(&self, rng: &mut Rng) -> Option<Event> {
        self.roll
            .is_none()
            .then(|| Event::Roll(rng.below(16).count_ones() as u8))
    }

    fn decide(&self, _: Seat, line: &str, _: &mut Rng) -> Result<Vec<Event>, Refusal> {
        Ok(vec![Event::Move(
            line.parse().map_err(|_| "Name a square.")?,
        )])
    }

    fn apply(&mut self, event: &Event) -> Result<(), Refusal> {
        match *event {
            Event::Move(from) => self.advance(from),
            Event::Roll(roll) => {
                self.roll = Some(roll);
                if !self.pieces[self.turn]
                    .iter()
                    .any(|&from| self.can_move(from))
                {
                    (self.turn, self.roll) = (self.turn.other(), None);
                }
            }
        }
        Ok(())
    }

    fn status(&self) -> Status {
        match Seat::BOTH
            .into_iter()
            .find(|&seat| self.pieces[seat] == [GOAL; 7])
        {
            Some(winner) => Status::Over(Outcome::Won(winner)),
            None if self.roll.is_none() => Status::Nobody,
            None => Status::Turn(self.turn),
        }
    }

    fn tell(&self, _: &Event, _: &Viewer) -> Vec<((), String)> {
        Vec::new()
    }

    fn view(&self, _: &Viewer) -> Self {
        *self
    }

    fn draw(_: &Self, _: &Viewer) -> Screen {
        Screen::new("Move a piece.")
    }

    fn opponents() -> Vec<Opponent<Self>> {
        let greedy = Opponent::from_fn(
            "greedy",
            "takes the best estimate",
            |race: &Self, viewer, rng| {
                let mut moves = Vec::new();
                race.moves(race.turn, &mut moves);
                rng.shuffle(&mut moves);
                let estimate = |&from: &u8| {
                    let mut next = *race;
                    next.advance(from);
                    next.estimate(viewer.near()).unwrap_or(0.0)
                };
                let best = moves
                    .iter()
                    .max_by(|one, other| estimate(one).total_cmp(&estimate(other)));
                best.map(Self::line).unwrap_or_default()
            },
        );
        Opponent::searching().into_iter().chain([greedy]).collect()
    }
}

impl Search for Race {
    type Move = u8;

    fn imagine(race: &Self, _: &Viewer, _: &mut Rng) -> Self {
        *race
    }

    fn moves(&self, seat: Seat, out: &mut Vec<u8>) {
        out.extend(
            (0..GOAL).filter(|from| self.pieces[seat].contains(from) && self.can_move(*from)),
        );
    }

    fn line(from: &u8) -> String {
        from.to_string()
    }

    fn make(&mut self, _: Seat, &from: &u8, _: &mut Rng) {
        self.advance(from);
    }

    fn estimate(&self, seat: Seat) -> Option<f32> {
        let way = |seat: Seat| f32::from(self.pieces[seat].iter().sum::<u8>());
        Some((way(seat) - way(seat.other())) / 20.0)
    }
}
