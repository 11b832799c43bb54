use std::sync::Arc;

use arcade_game::text::listed;
use arcade_game::{
    Game, Hint, Info, Opponent, Outcome, Refusal, Rng, Screen, Seat, Square, Status, Table,
    Verdict, Viewer,
};

use crate::event::Event;
use crate::options::{Options, Setup};
use crate::view::{Damage, News, View, Waters};
use crate::{Berth, Board, Rules, Shot, bots, draw, lines};

/// Battleship, for the arcade.
#[derive(Clone, Debug)]
pub struct Battleship {
    rules: Arc<Rules>,
    proven_layout: Arc<[Berth]>,
    prize: u32,
    /// Each seat's own waters.
    boards: [Board; 2],
    ready: [bool; 2],
    /// The latest shot at each seat's waters.
    last_shots: [Option<(Square, Shot)>; 2],
    turn: Seat,
    streak: usize,
    winner: Option<Seat>,
}

impl Game for Battleship {
    const INFO: Info = Info::new(
        "battleship",
        "Battleship",
        "Hide your fleet, and sink theirs.",
    )
    .with_emblem("M5 27h39l-6 9H10zM15 27v-7h15v7M20 20v-6h5v6M22.5 14V8M30 23l9-4M4 42q5-4 10 0t10 0 10 0 10 0")
    .with_hints()
    .with_daily("--preset classic")
    .suggesting(&[
        ("Classic fleet: 5, 4, 3, 3, 2", "--fleet 5,4,Destroyer:3,3,2"),
        (
            "Russian rules: ten ships, and a hit fires again",
            "--fleet 4,3:2,2:3,1:4 --touch none --extra-shot",
        ),
    ]);

    type Options = Options;
    type Setup = Setup;
    type Event = Event;
    type News = News;
    type View = View;

    fn prepare(options: Options, table: &Table) -> Result<Setup, Refusal> {
        options.resolve(table)
    }

    fn new(setup: &Setup) -> Result<Self, Refusal> {
        let empty = Board::new(Arc::clone(&setup.rules));
        let mut proof = empty.clone();
        setup
            .layout
            .iter()
            .enumerate()
            .try_for_each(|(ship, &berth)| proof.place(ship, berth))?;
        if proof.berths().contains(&None) {
            return Err("The layout lacks a ship.".into());
        }
        Ok(Self {
            rules: Arc::clone(&setup.rules),
            proven_layout: setup.layout.as_slice().into(),
            prize: setup.prize,
            boards: [empty.clone(), empty],
            ready: [false; 2],
            last_shots: [None; 2],
            turn: Seat::First,
            streak: 0,
            winner: None,
        })
    }

    fn decide(&self, seat: Seat, line: &str, rng: &mut Rng) -> Result<Vec<Event>, Refusal> {
        match self.is_battle() {
            true => lines::firing(&self.boards[seat.other()], seat, line),
            false => Ok(vec![lines::placing(
                &self.boards[seat],
                &self.proven_layout,
                seat,
                line,
                rng,
            )?]),
        }
    }

    fn apply(&mut self, event: &Event) -> Result<(), Refusal> {
        match *event {
            Event::Place(seat, ref ships) if !self.ready[seat] => {
                let board = &mut self.boards[seat];
                ships.iter().try_for_each(|&(ship, _)| board.remove(ship))?;
                ships
                    .iter()
                    .try_for_each(|&(ship, berth)| board.place(ship, berth))
            }
            Event::Remove(seat, ship) if !self.ready[seat] => {
                let berth = self.boards[seat].berths().get(ship).copied().flatten();
                berth.ok_or("That ship is not on the board.")?;
                self.boards[seat].remove(ship)
            }
            Event::Ready(seat) if !self.ready[seat] => self.declare_ready(seat),
            Event::Shot(seat, at) if self.is_battle() && self.status() == Status::Turn(seat) => {
                self.fire(seat, at)
            }
            _ => Err("That is out of turn.".into()),
        }
    }

    fn status(&self) -> Status {
        match self.winner {
            Some(winner) => Status::Over(Outcome::Won(winner)),
            None if self.is_battle() => Status::Turn(self.turn),
            None => Status::awaiting(|seat| !self.ready[seat]),
        }
    }

    fn tell(&self, event: &Event, viewer: &Viewer) -> Vec<(News, String)> {
        let name = |ship: usize| self.rules.fleet[ship].name.clone();
        let news = match *event {
            Event::Place(seat, _) | Event::Remove(seat, _) if !viewer.is(seat) => Vec::new(),
            Event::Place(_, ref ships) => ships
                .iter()
                .map(|&(ship, berth)| News::Placed {
                    ship: name(ship),
                    berth,
                })
                .collect(),
            Event::Remove(_, ship) => vec![News::Removed { ship: name(ship) }],
            Event::Ready(seat) => vec![News::Ready { seat }],
            Event::Shot(seat, at) => vec![News::Shot {
                seat,
                at,
                result: self.damage_to(seat.other()),
            }],
        };
        let worded = news
            .into_iter()
            .map(|news| (draw::sentence(&news, viewer), news));
        worded.map(|(text, news)| (news, text)).collect()
    }

    fn went_well(&self, event: &Event) -> Option<(Seat, bool)> {
        let &Event::Shot(seat, _) = event else {
            return None;
        };
        Some((seat, !matches!(self.damage_to(seat.other()), Damage::Miss)))
    }

    fn view(&self, viewer: &Viewer) -> View {
        let waters = Seat::BOTH.map(|seat| {
            let last_shot = self.last_shots[seat].map(|(at, _)| at);
            Waters::of(
                &self.boards[seat],
                self.ready[seat],
                last_shot,
                viewer.sees(seat),
            )
        });
        let turn = self.is_battle().then_some(self.turn);
        View {
            rules: Arc::clone(&self.rules),
            turn,
            streak: self.streak,
            waters,
        }
    }

    fn draw(view: &View, viewer: &Viewer) -> Screen {
        draw::screen(view, viewer, None)
    }

    fn points(&self, _: Seat, verdict: Option<Verdict>) -> u64 {
        if verdict == Some(Verdict::Won) {
            self.prize.into()
        } else {
            0
        }
    }

    fn opponents() -> Vec<Opponent<Self>> {
        bots::opponents()
    }

    fn hint(_: &Setup, view: &View, viewer: &Viewer, rng: &mut Rng) -> Option<Hint> {
        bots::hint(view, viewer, rng)
    }

    fn rules(&self) -> String {
        let extra = match self.rules.extra_shot {
            true => " A hit fires again, so a line may name several squares to try in turn.",
            false => "",
        };
        format!(
            "Place your fleet: `place SHIP SQUARE h` lays a ship across from its top-left square, \
             and `v` upright. `remove SHIP` lifts one, `random` places the rest, and `ready` \
             starts the battle. {}\nThen take turns to fire: type a square, such as b7. A shot is \
             a miss, a hit or a sinking, and only a sinking names the ship.{extra}\nSink the \
             whole fleet to win {} points.",
            self.rules.touch.rule(),
            self.prize
        )
    }

    fn free_to_undo(event: &Event) -> bool {
        !matches!(event, Event::Shot(..))
    }

    fn clock_factor(&self) -> u32 {
        if self.is_battle() { 1 } else { 3 }
    }
}

impl Battleship {
    fn is_battle(&self) -> bool {
        self.ready == [true; 2]
    }

    fn declare_ready(&mut self, seat: Seat) -> Result<(), Refusal> {
        let ships = self.rules.fleet.iter().zip(self.boards[seat].berths());
        let unplaced = listed(
            ships.filter(|(_, at)| at.is_none()).map(|(it, _)| &it.name),
            "and",
        );
        if !unplaced.is_empty() {
            return Err(format!("Still to place: {unplaced}. `random` places the rest.").into());
        }
        self.ready[seat] = true;
        Ok(())
    }

    fn fire(&mut self, seat: Seat, at: Square) -> Result<(), Refusal> {
        let target = &mut self.boards[seat.other()];
        let shot = target.fire(at)?;
        self.last_shots[seat.other()] = Some((at, shot));
        if matches!(shot, Shot::Sunk(_)) && target.is_beaten() {
            self.winner = Some(seat);
        } else if shot != Shot::Miss && self.rules.extra_shot {
            self.streak += 1;
        } else {
            self.turn = seat.other();
            self.streak = 0;
        }
        Ok(())
    }

    /// What the latest shot at `seat` did.
    fn damage_to(&self, seat: Seat) -> Damage {
        match self.last_shots[seat] {
            Some((_, Shot::Sunk(ship))) => Damage::Sunk {
                ship: self.rules.fleet[ship].name.clone(),
                cells: self.boards[seat].berths()[ship]
                    .into_iter()
                    .flat_map(Berth::squares)
                    .collect(),
            },
            Some((_, Shot::Hit)) => Damage::Hit,
            Some((_, Shot::Miss)) | None => Damage::Miss,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conforms() {
        let test = arcade_game::Conformance::strict::<Battleship>().seeds(1);
        test.flags("--size 4x4 --fleet 3,2x2,1 --touch corners --extra-shot")
            .flags("--size 1x1 --fleet 1")
            .flags("--size 30x5")
            .secret(|game, seat, rng| move_a_ship(&mut game.boards[seat.other()], rng))
            .run();
    }

    /// Moves one by a square, if every shot would have done the same.
    fn move_a_ship(board: &mut Board, rng: &mut Rng) {
        let mut berths = board.berths().to_vec();
        if let Some(berth) = &mut berths[rng.below(board.berths().len())] {
            let near = |at: usize, rng: &mut Rng| (at + rng.below(3)).saturating_sub(1);
            berth.at = Square::new(near(berth.at.x, rng), near(berth.at.y, rng));
        }
        let (mut moved, columns) = (
            Board::new(board.rules().clone()),
            board.rules().size.columns,
        );
        let mut placed = berths
            .iter()
            .enumerate()
            .filter_map(|(ship, berth)| Some((ship, (*berth)?)));
        if placed.all(|(ship, berth)| moved.place(ship, berth).is_ok()) {
            for (index, _) in board
                .results()
                .enumerate()
                .filter(|(_, shot)| shot.is_some())
            {
                moved
                    .fire(Square::new(index % columns, index / columns))
                    .unwrap();
            }
            if moved.results().eq(board.results()) {
                *board = moved;
            }
        }
    }
}
