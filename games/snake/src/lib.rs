//! Snake, for one to four. It shows real time, alone and together.
#![expect(missing_docs, reason = "the names are those of the rules")]

mod bots;
mod rules;

use std::time::Duration;

use arcade_game::screen::{Choice, Choices, Grid, Mark, Screen, Tone};
use arcade_game::{Better, Game, Info, NoOptions, Opponent, Outcome, Refusal, Rng};
use arcade_game::{Seat, Square, Status, Table, Verdict, Viewer};
use serde::{Deserialize, Serialize};

use bots::{Sight, steer};
use rules::{COLUMNS, ROWS};
pub use rules::{Direction, Snake, Snakes};

const RULES: &str = "Steer with the arrows, or by swiping. A snake that runs into a wall or into a snake \
    has crashed.\n\
    Alone, each apple scores 10, and makes you longer and faster.\n\
    Together, all snakes grow as time passes, and the last one alive wins. A second person at one \
    keyboard steers with W, A, S and D.";
const EMBLEM: &str =
    "M8 40h22a7 7 0 0 0 0-14H17a7 7 0 0 1 0-14h12M29 12a5 4 0 1 0 10 0 5 4 0 1 0-10 0zM39 12h5";
/// For each seat, where there is no colour.
const BODIES: [char; 4] = ['o', 'x', '+', '='];
const HEADS: [char; 4] = ['@', 'X', '#', '%'];
const APPLE_DRAWING: &str = "M24 14C4 4 2 44 24 44S44 4 24 14zM24 14q0-8 6-10";
const APPLE: char = '●';
const FREE: char = '.';

#[derive(Serialize, Deserialize)]
pub struct Setup {
    /// By seat.
    pub are_bots: Vec<bool>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Event {
    Turn(Seat, Direction),
    Step,
    Apple(Square),
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum News {
    Crash { seat: Seat },
}

impl Game for Snakes {
    const INFO: Info = Info::new("snake", "Snake", "Eat and grow, alone or against others.")
        .seating(1..=4, 1)
        .simultaneous()
        .scored(Better::Higher, "")
        .with_instant_moves()
        .in_group("Coffee break")
        .with_emblem(EMBLEM);
    type Options = NoOptions;
    type Setup = Setup;
    type Event = Event;
    type News = News;
    type View = Self;

    fn prepare(_: NoOptions, table: &Table) -> Result<Setup, Refusal> {
        Ok(Setup {
            are_bots: table.players.iter().map(|player| player.is_bot()).collect(),
        })
    }

    fn new(setup: &Setup) -> Result<Self, Refusal> {
        Self::INFO.check_seats(setup.are_bots.len())?;
        Ok(Self::for_table(&setup.are_bots))
    }

    fn seats(&self) -> usize {
        self.snakes.len()
    }

    fn tempo(&self) -> Option<Duration> {
        Some(Duration::from_millis(match &self.snakes[..] {
            [alone] => 170_u64.saturating_sub(3 * u64::from(alone.apples)).max(70),
            _ => 100,
        }))
    }

    fn tick(&self, _: &mut Rng) -> Vec<Event> {
        vec![Event::Step]
    }

    fn chance(&self, rng: &mut Rng) -> Option<Event> {
        let taken = self.apple.is_none().then(|| self.taken())?;
        let squares = (0..ROWS).flat_map(|y| (0..COLUMNS).map(move |x| Square::new(x, y)));
        let free: Vec<Square> = squares.filter(|at| !taken[at.y][at.x]).collect();
        rng.pick(&free).map(|&at| Event::Apple(at))
    }

    fn decide(&self, seat: Seat, line: &str, _: &mut Rng) -> Result<Vec<Event>, Refusal> {
        let to = Direction::ALL
            .into_iter()
            .find(|direction| direction.name() == line);
        let to = to.ok_or_else(|| Refusal::invalid("type left, right, up or down."))?;
        Ok(Vec::from_iter(
            self.snakes[seat]
                .can_turn(to)
                .then_some(Event::Turn(seat, to)),
        ))
    }

    fn apply(&mut self, event: &Event) -> Result<(), Refusal> {
        match *event {
            Event::Turn(seat, to)
                if self.status().awaits(seat) && self.snakes[seat].can_turn(to) =>
            {
                self.snakes[seat].turns.push_back(to)
            }
            Event::Step => self.step(),
            Event::Apple(at) if self.apple.is_none() && at.index_in(COLUMNS, ROWS).is_ok() => {
                self.apple = Some(at)
            }
            _ => return Err("That can't happen now.".into()),
        }
        Ok(())
    }

    fn status(&self) -> Status {
        // Nobody wants to watch the bots play on, so they are then ranked by their length.
        let had_people = self.snakes.iter().any(|snake| !snake.is_bot);
        let lacks_people = had_people && self.alive().all(|(_, snake)| snake.is_bot);
        let merit = |snake: &Snake| {
            snake
                .crashed
                .map_or((u32::MAX, snake.body.len()), |step| (step, 0))
        };
        match (self.seats(), self.alive().count()) {
            (1, 0) => Status::Over(Outcome::Scored),
            (2.., alive) if alive < 2 || lacks_people => Status::Over(Outcome::by_score(
                self.snakes.iter().map(merit).collect::<Vec<_>>(),
            )),
            (seats, _) => Status::awaiting_among(seats, |seat| self.snakes[seat].is_alive()),
        }
    }

    fn tell(&self, event: &Event, viewer: &Viewer) -> Vec<(News, String)> {
        let has_crashed = |&seat: &Seat| {
            matches!(event, Event::Step) && self.snakes[seat].crashed == Some(self.steps)
        };
        let crashed = Seat::all(self.seats()).filter(has_crashed);
        crashed
            .map(|seat| {
                (
                    News::Crash { seat },
                    format!("{} crashed.", viewer.name(seat)),
                )
            })
            .collect()
    }

    fn view(&self, _: &Viewer) -> Self {
        self.clone()
    }

    fn draw(game: &Self, viewer: &Viewer) -> Screen {
        let symbols = symbols(game);
        let mut grid = Grid::new(COLUMNS, ROWS, |at| symbols[at.y][at.x]).unlabelled();
        grid = grid.mark(Mark::new(FREE, Tone::Faint).named("free")).mark(
            Mark::new(APPLE, Tone::Red)
                .named("apple")
                .drawn(APPLE_DRAWING),
        );
        for seat in Seat::all(game.seats()) {
            let (body, name) = (
                Mark::new(BODIES[seat], viewer.tone(seat)).filled(),
                viewer.name(seat),
            );
            grid = grid.mark(if game.seats() > 1 {
                body.meaning(name)
            } else {
                body.named(name)
            });
            grid = grid.mark(
                Mark::new(HEADS[seat], viewer.tone(seat))
                    .named(format!("{} head", viewer.possessive(seat)))
                    .drawn("M18 24h.1M30 24h.1"),
            );
        }
        let status = match game.score(Seat::First) {
            Some(score) => format!("Score {score}"),
            None => format!("{} alive", game.alive().count()),
        };
        if game.seats() == 1 {
            grid = grid.title(&status);
        }
        Screen::new("Steer your snake.")
            .status(status)
            .with(grid)
            .with(Choices::new(Choice::arrows()))
    }

    fn score(&self, seat: Seat) -> Option<u64> {
        (self.seats() == 1).then(|| 10 * u64::from(self.snakes[seat].apples))
    }

    fn points(&self, seat: Seat, verdict: Option<Verdict>) -> u64 {
        match verdict {
            Some(Verdict::Won) => 50,
            Some(_) => self.score(seat).unwrap_or(0) / 2,
            None => 0,
        }
    }

    fn opponents() -> Vec<Opponent<Self>> {
        vec![
            Opponent::from_fn("easy", "sees only the next square", |game, viewer, rng| {
                steer(game, viewer, Sight::NextSquare, rng)
            }),
            Opponent::from_fn("normal", "avoids dead ends", |game, viewer, rng| {
                steer(game, viewer, Sight::DeadEnds, rng)
            })
            .by_default(),
            Opponent::from_fn("hard", "takes your room away", |game, viewer, rng| {
                steer(game, viewer, Sight::OtherHeads, rng)
            }),
        ]
    }

    fn rules(&self) -> String {
        RULES.to_owned()
    }
}

/// A snake that has crashed is shown only at the end, to show how that came about.
fn symbols(game: &Snakes) -> [[char; COLUMNS]; ROWS] {
    let mut symbols = [[FREE; COLUMNS]; ROWS];
    if let Some(at) = game.apple {
        symbols[at.y][at.x] = APPLE;
    }
    let shown = Seat::all(game.seats()).zip(&game.snakes);
    for (seat, snake) in
        shown.filter(|(_, snake)| snake.crashed.is_none_or(|step| step == game.steps))
    {
        for (place, at) in snake.body.iter().enumerate() {
            symbols[at.y][at.x] = if place == 0 {
                HEADS[seat]
            } else {
                BODIES[seat]
            };
        }
    }
    symbols
}

#[cfg(test)]
mod tests;
