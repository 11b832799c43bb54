//! English draughts. It shows a move that is a piece and then its target.

mod board;
mod notation;

use std::sync::Arc;

use arcade_game::screen::{Grid, Mark, Screen, Tone};
use arcade_game::text::listed;
use arcade_game::{Game, Info, Opponent, Outcome, Refusal, Rng, SavePart, Search, key_of};
use arcade_game::{Seat, Square, Status, Table, Viewer};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};

use board::Board;
pub use board::Move;

const RULES: &str = "Black (x) moves first, up the board, and White (o) moves down. A man steps one \
    square forward along a diagonal. On the far row it becomes a king, which also goes backward. \
    Type a move as c6 d5, or by the official numbers as 11-15.\n\
    A piece captures by jumping an enemy beside it, onto the free square beyond. You must jump if \
    you can, and go on jumping with that piece until it can't or is crowned.\n\
    Whoever has no move loses. It is a tie when a position occurs for the third time, or after 40 \
    moves each with no capture and no man's move.";
const EMBLEM: &str =
    "M6 30v4a18 7 0 1 0 36 0v-4a18 7 0 1 1-36 0M14 28 11 11l8 6 5-10 5 10 8-6-3 17z";
const MAN: &str = "M15 24a9 9 0 1 0 18 0 9 9 0 1 0-18 0";
const KING: &str = "M14 31 12 18l7 5 5-9 5 9 7-5-2 13z";
/// Each seat's man and king.
const PIECES: [[char; 2]; 2] = [['x', 'X'], ['o', 'O']];
const SIDES: [&str; 2] = ["Black", "White"];
const LONGEST_LULL: u8 = 80;
/// With so few pieces left, the side that is ahead has to hunt the other down.
const ENDGAME: u32 = 10;

/// The flags.
#[derive(clap::Args)]
pub struct Options {
    /// Show the official numbers of the squares
    #[arg(long)]
    numbers: bool,
}

/// What is settled before the first move.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Setup {
    shows_numbers: bool,
    /// Matches of format 1 had no such rule, and may have gone on.
    ties_on_repetition: bool,
}

/// A position. There are no secrets, so it is its own view.
#[derive(Clone)]
pub struct Draughts {
    setup: Setup,
    board: Board,
    turn: Seat,
    /// The turns since the last capture or man's move.
    lull: u8,
    /// The positions of those turns. A search's many copies share them, and add none.
    earlier: Option<Arc<[(Board, Seat)]>>,
    last: Option<u8>,
}

/// What can happen. A move is a step, or a whole series of jumps.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs)]
pub enum Event {
    Move { seat: Seat, squares: Vec<Square> },
}

impl Game for Draughts {
    const INFO: Info = Info::new("draughts", "Draughts", "Jump pieces, and crown your own.")
        .in_group("Board games")
        .with_emblem(EMBLEM)
        .with_format(2)
        .suggesting(&[(
            "Numbered: with the official numbers of the squares",
            "--numbers",
        )])
        .with_instant_moves();
    type Options = Options;
    type Setup = Setup;
    type Event = Event;
    type News = Event;
    type View = Self;

    fn prepare(options: Options, _: &Table) -> Result<Setup, Refusal> {
        Ok(Setup {
            shows_numbers: options.numbers,
            ties_on_repetition: true,
        })
    }

    fn new(&setup: &Setup) -> Result<Self, Refusal> {
        Ok(Self {
            setup,
            board: Board::START,
            turn: Seat::First,
            lull: 0,
            earlier: None,
            last: None,
        })
    }

    fn decide(&self, seat: Seat, line: &str, _: &mut Rng) -> Result<Vec<Event>, Refusal> {
        let squares = self.find(&notation::read(line)?)?.squares();
        Ok(vec![Event::Move { seat, squares }])
    }

    fn apply(&mut self, Event::Move { seat, squares }: &Event) -> Result<(), Refusal> {
        if self.status() != Status::Turn(*seat) {
            return Err("It is not that player's turn.".into());
        }
        let chosen = self.find(squares)?;
        if self.setup.ties_on_repetition {
            let earlier = self.earlier.as_deref().unwrap_or_default().iter().copied();
            self.earlier = Some(earlier.chain([(self.board, self.turn)]).collect());
        }
        self.play(&chosen);
        Ok(())
    }

    #[inline]
    fn status(&self) -> Status {
        match self.board.can_move(self.turn) {
            false => Status::Over(Outcome::Won(self.turn.other())),
            true if self.lull >= LONGEST_LULL || self.times_before() >= 2 => {
                Status::Over(Outcome::Tied)
            }
            true => Status::Turn(self.turn),
        }
    }

    fn tell(&self, event: &Event, viewer: &Viewer) -> Vec<(Event, String)> {
        let Event::Move { seat, squares } = event;
        let verb = ["moved", "jumped"][squares[0].y.abs_diff(squares[1].y) - 1];
        let text = format!("{} {verb} {}.", viewer.name(*seat), self.written(squares));
        vec![(event.clone(), text)]
    }

    fn view(&self, _: &Viewer) -> Self {
        self.clone()
    }

    fn draw(game: &Self, viewer: &Viewer) -> Screen {
        let mark = |at| match game.board.piece(at) {
            Some((seat, is_king)) => {
                let (kind, drawing) = if is_king {
                    ("king", KING)
                } else {
                    ("man", MAN)
                };
                let meaning = format!("{} {kind}", viewer.possessive(seat));
                Mark::new(game.symbol(at), viewer.tone(seat))
                    .meaning(meaning)
                    .drawn(drawing)
            }
            None if game.symbol(at) == ' ' => Mark::new(' ', Tone::Plain),
            None if game.setup.shows_numbers => {
                Mark::text(notation::number_of(at).to_string(), Tone::Faint).named("free")
            }
            None => Mark::new('.', Tone::Faint).named("free"),
        };
        let mut grid = Grid::of(8, 8, mark).chequered();
        for legal in game.legal_moves() {
            grid = grid.route(legal.squares(), Self::line(&legal));
        }
        let prompt = match game.board.can_jump(game.turn) {
            true => "You must jump. Pick a piece, and then its target.",
            false => "Pick a piece, and then its target.",
        };
        let status = match LONGEST_LULL.saturating_sub(game.lull) {
            _ if game.status().outcome().is_some() => String::new(),
            left @ 1..=20 => format!("Turns to a tie: {left}"),
            _ => format!("{} to move", SIDES[game.turn]),
        };
        Screen::new(prompt)
            .status(status)
            .with(grid.last(game.last_square()).facing(viewer))
    }

    fn opponents() -> Vec<Opponent<Self>> {
        Opponent::searching()
    }

    fn rules(&self) -> String {
        RULES.to_owned()
    }

    fn upgrade(_: u32, part: SavePart, json: &mut Value) -> Result<(), Refusal> {
        if part == SavePart::Setup {
            *json = json!({"shows_numbers": false, "ties_on_repetition": false});
        }
        Ok(())
    }
}

impl Search for Draughts {
    type Move = Move;
    const COST: u32 = 11;

    fn imagine(game: &Self, _: &Viewer, _: &mut Rng) -> Self {
        game.clone()
    }

    #[inline]
    fn moves(&self, seat: Seat, out: &mut Vec<Move>) {
        self.board.moves(seat, out);
    }

    fn line(chosen: &Move) -> String {
        notation::write(&chosen.squares(), false)
    }

    #[inline]
    fn make(&mut self, _: Seat, chosen: &Move, _: &mut Rng) {
        self.play(chosen);
    }

    #[inline]
    fn estimate(&self, seat: Seat) -> Option<f32> {
        if self.board.can_jump(self.turn) {
            return None;
        }
        let pieces = self.board.count();
        let mut lead = self.board.strength(seat) - self.board.strength(seat.other());
        if pieces <= ENDGAME && lead.abs() > 30 {
            let leader = if lead > 0 { seat } else { seat.other() };
            let own = self.board.pieces[leader].count_ones() as i32;
            lead += lead.signum() * (7 * own - self.board.distance_to_go(leader)) * 2;
        }
        // A lead counts for more among fewer pieces, and fades as a tie comes nearer.
        let weight = (48 - pieces) * u32::from(2 * LONGEST_LULL - self.lull);
        Some((lead * weight as i32) as f32 / 400_000.0)
    }

    #[inline]
    fn key(&self) -> Option<u64> {
        let Board {
            pieces: [black, white],
            kings,
        } = self.board;
        Some(key_of((
            black,
            white,
            kings,
            2 * usize::from(self.lull) + self.turn.index(),
        )))
    }
}

impl Draughts {
    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.board.moves(self.turn, &mut moves);
        moves.sort_by_cached_key(|legal| {
            legal
                .squares()
                .iter()
                .map(|at| (at.y, at.x))
                .collect::<Vec<_>>()
        });
        moves
    }

    /// The move along these squares. Its two ends will do, where no other move has them.
    fn find(&self, typed: &[Square]) -> Result<Move, Refusal> {
        let moves = self.legal_moves();
        let fits = |all: Vec<Square>| typed == all || typed == [all[0], all[all.len() - 1]];
        let mut fitting = moves.iter().filter(|legal| fits(legal.squares()));
        if let (Some(&only), None) = (fitting.next(), fitting.next()) {
            return Ok(only);
        }
        let what = if self.board.can_jump(self.turn) {
            "must jump"
        } else {
            "can move"
        };
        let moves = moves.iter().map(|legal| self.written(&legal.squares()));
        Err(format!("You {what} {}.", listed(moves, "or")).into())
    }

    #[inline]
    fn play(&mut self, chosen: &Move) {
        if self.board.play(self.turn, chosen) {
            self.lull += 1;
        } else {
            (self.lull, self.earlier) = (0, None);
        }
        self.last = Some(chosen.end());
        self.turn = self.turn.other();
    }

    /// How often this position has occurred before.
    #[inline]
    fn times_before(&self) -> usize {
        let earlier = self.earlier.as_deref().unwrap_or_default();
        earlier
            .iter()
            .filter(|&&position| position == (self.board, self.turn))
            .count()
    }

    fn symbol(&self, at: Square) -> char {
        match self.board.piece(at) {
            Some((seat, is_king)) => PIECES[seat][usize::from(is_king)],
            None => [' ', '.'][(at.x + at.y) % 2],
        }
    }

    fn last_square(&self) -> Option<Square> {
        self.last
            .map(usize::from)
            .map(|at| Square::new(at % 8, at / 8))
    }

    fn written(&self, squares: &[Square]) -> String {
        notation::write(squares, self.setup.shows_numbers)
    }
}

/// Programs get the board as rows of symbols, from the top.
impl Serialize for Draughts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row = |y| -> [char; 8] { std::array::from_fn(|x| self.symbol(Square::new(x, y))) };
        let board: [_; 8] = std::array::from_fn(row);
        json!({"board": board, "turn": self.turn, "lull": self.lull, "last": self.last_square()})
            .serialize(serializer)
    }
}

#[cfg(test)]
mod tests;
