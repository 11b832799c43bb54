//! Five in a row, for two to four. `docs/writing-a-game.md` grows it from the template.
//!
//! `cargo run --example five` plays it.

use arcade_game::screen::{Brush, Grid, Mark, Screen, Tone};
use arcade_game::{Game, Info, Opponent, Outcome, Refusal, Rng, Search, key_of};
use arcade_game::{Seat, Square, Status, Table, Viewer};
use serde::{Deserialize, Serialize};

const ABOUT: &str = "Take squares in turn. The first to fill a line wins.";
const COLUMNS: usize = 8;
const ROWS: usize = 8;

/// The flags.
#[derive(clap::Args)]
pub struct Options {
    /// How many in a row win, from 3 to 6
    #[arg(long, default_value_t = 5)]
    length: usize,
}

/// What is settled before the first move.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    length: usize,
    seats: usize,
}

/// A position. Only `apply` changes it.
#[derive(Clone, Serialize)]
pub struct Rules {
    /// Who has each square, row by row.
    squares: Vec<Option<Seat>>,
    /// Whose turn it is.
    turn: Seat,
    length: usize,
    seats: usize,
    winner: Option<Seat>,
}

/// What can happen. A save is a list of these.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Event {
    /// A player takes a square.
    Take {
        /// The player.
        seat: Seat,
        /// The square.
        at: Square,
    },
}

impl Game for Rules {
    const INFO: Info = Info::new("five", "Five", ABOUT).seating(2..=4, 2);

    type Options = Options;
    type Setup = Setup;
    type Event = Event;
    // Nothing is secret, so players are told the events, and see the whole position.
    type News = Event;
    type View = Self;

    fn prepare(options: Options, table: &Table) -> Result<Setup, Refusal> {
        let (length, seats) = (options.length, table.seats());
        Ok(Setup { length, seats })
    }

    fn new(setup: &Setup) -> Result<Self, Refusal> {
        Refusal::unless_within("--length", setup.length, 3..=6)?;
        Self::INFO.check_seats(setup.seats)?;
        Ok(Self {
            squares: vec![None; COLUMNS * ROWS],
            turn: Seat::First,
            length: setup.length,
            seats: setup.seats,
            winner: None,
        })
    }

    fn seats(&self) -> usize {
        self.seats
    }

    // Reads a line, whether it was typed, clicked or sent by a bot.
    fn decide(&self, seat: Seat, line: &str, _rng: &mut Rng) -> Result<Vec<Event>, Refusal> {
        let at = line.parse()?;
        Ok(vec![Event::Take { seat, at }])
    }

    // Enforces the rules, for new moves and for loaded ones alike.
    fn apply(&mut self, event: &Event) -> Result<(), Refusal> {
        let Event::Take { seat, at } = *event;
        let index = at.index_in(COLUMNS, ROWS)?;
        if self.status() != Status::Turn(seat) {
            return Err("It is not that player's turn.".into());
        }
        if self.squares[index].is_some() {
            return Err(format!("{at} is taken.").into());
        }
        self.take(seat, index);
        Ok(())
    }

    fn status(&self) -> Status {
        if let Some(winner) = self.winner {
            Status::Over(Outcome::Won(winner))
        } else if self.squares.contains(&None) {
            Status::Turn(self.turn)
        } else {
            Status::Over(Outcome::Tied)
        }
    }

    fn tell(&self, event: &Event, viewer: &Viewer) -> Vec<(Event, String)> {
        let Event::Take { seat, at } = *event;
        let sentence = format!("{} took {at}.", viewer.name(seat));
        vec![(*event, sentence)]
    }

    fn view(&self, _viewer: &Viewer) -> Self {
        self.clone()
    }

    fn draw(game: &Self, viewer: &Viewer) -> Screen {
        let mark = |at: Square| match game.squares[at.y * COLUMNS + at.x] {
            Some(seat) => Mark::new(['X', 'O', '+', '#'][seat], viewer.tone(seat)),
            None => Mark::new('.', Tone::Faint).open(),
        };
        // A click on an open square sends its name, such as b2, as a line.
        let board = Grid::of(COLUMNS, ROWS, mark).brush(Brush::new("{}"));
        Screen::new("Take a square.").with(board)
    }

    // The `Search` below gives the game its opponents and its hints.
    fn opponents() -> Vec<Opponent<Self>> {
        Opponent::searching()
    }
}

impl Rules {
    fn take(&mut self, seat: Seat, index: usize) {
        self.squares[index] = Some(seat);
        if self.longest_line(seat, index) >= self.length {
            self.winner = Some(seat);
        }
        self.turn = seat.next(self.seats);
    }

    /// The longest line that a seat has through one square.
    fn longest_line(&self, seat: Seat, index: usize) -> usize {
        let owns = |x: usize, y: usize| {
            x < COLUMNS && y < ROWS && self.squares[y * COLUMNS + x] == Some(seat)
        };
        let run = |across: isize, down: isize| {
            let x = |steps| (index % COLUMNS).wrapping_add_signed(steps * across);
            let y = |steps| (index / COLUMNS).wrapping_add_signed(steps * down);
            (1..).take_while(|&steps| owns(x(steps), y(steps))).count()
        };
        let ways = [(1, 0), (0, 1), (1, 1), (1, -1)];
        let lengths = ways.map(|(across, down)| 1 + run(across, down) + run(-across, -down));
        lengths.into_iter().max().unwrap_or(1)
    }

    /// Each free square counts for more, the longer the line that it would give a seat.
    fn promise(&self, seat: Seat) -> f32 {
        let free = (0..self.squares.len()).filter(|&index| self.squares[index].is_none());
        free.map(|index| self.longest_line(seat, index).pow(3) as f32)
            .sum()
    }
}

impl Search for Rules {
    /// A square's number.
    type Move = usize;
    const COST: u32 = 400;

    fn imagine(game: &Self, _viewer: &Viewer, _rng: &mut Rng) -> Self {
        game.clone()
    }

    fn moves(&self, _seat: Seat, out: &mut Vec<usize>) {
        let all = 0..self.squares.len();
        out.extend(all.filter(|&index| self.squares[index].is_none()));
    }

    fn line(index: &usize) -> String {
        Square::new(index % COLUMNS, index / COLUMNS).to_string()
    }

    fn make(&mut self, seat: Seat, &index: &usize, _rng: &mut Rng) {
        self.take(seat, index);
    }

    fn estimate(&self, seat: Seat) -> Option<f32> {
        let others = seat.around(self.seats).skip(1);
        let best_other = others.map(|other| self.promise(other)).fold(0.0, f32::max);
        Some((self.promise(seat) - best_other) / 200.0)
    }

    fn key(&self) -> Option<u64> {
        Some(key_of(&self.squares))
    }
}

fn main() -> std::process::ExitCode {
    arcade_launcher::Arcade::new().game::<Rules>().run()
}

#[test]
fn conforms() {
    arcade_game::Conformance::strict::<Rules>().seeds(1).run();
}
