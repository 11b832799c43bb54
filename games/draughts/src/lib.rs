//! English draughts. It shows a move that is a piece and then its target.

use arcade_game::screen::{Grid, Mark, Screen, Tone};
use arcade_game::text::listed;
use arcade_game::{Game, Info, NoOptions, Opponent, Outcome, Refusal, Rng, Search};
use arcade_game::{Seat, Square, Status, Table, Viewer};
use serde::{Deserialize, Serialize};

const RULES: &str = "A man steps one square forward along a diagonal: x up the board, and o down. \
    On the far row it becomes a king, which also goes backward. Type a move as c6 d5.\n\
    A piece captures by jumping an enemy beside it, onto the free square beyond. You must jump if \
    you can, and go on jumping with that piece until it can't or is crowned.\n\
    Whoever has no move loses. After 40 moves each with no capture and no man's move, it is a tie.";
const EMBLEM: &str =
    "M6 30v4a18 7 0 1 0 36 0v-4a18 7 0 1 1-36 0M14 28 11 11l8 6 5-10 5 10 8-6-3 17z";
const MAN: &str = "M15 24a9 9 0 1 0 18 0 9 9 0 1 0-18 0";
const KING: &str = "M14 31 12 18l7 5 5-9 5 9 7-5-2 13z";
/// Each seat's man and king.
const PIECES: [[char; 2]; 2] = [['x', 'X'], ['o', 'O']];
const FREE: char = '.';
const LONGEST_LULL: u8 = 80;

/// The rows from the top.
type Board = [[char; 8]; 8];
/// A column and a row.
type Place = (i8, i8);

/// A position. There are no secrets, so it is its own view.
#[derive(Clone, Copy, Serialize)]
pub struct Draughts {
    board: Board,
    turn: Seat,
    /// The turns since the last capture or man's move.
    lull: u8,
    last: Option<Square>,
}

/// Where a piece starts, and each place that it lands on. None can jump more than nine times.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Move([Place; 10], usize);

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
        .with_instant_moves();
    type Options = NoOptions;
    type Setup = ();
    type Event = Event;
    type News = Event;
    type View = Self;

    fn prepare(_: NoOptions, _: &Table) -> Result<(), Refusal> {
        Ok(())
    }

    fn new(_: &()) -> Result<Self, Refusal> {
        let dark = ['o', 'o', 'o', FREE, FREE, 'x', 'x', 'x'];
        Ok(Self {
            board: std::array::from_fn(|y| std::array::from_fn(|x| [' ', dark[y]][(x + y) % 2])),
            turn: Seat::First,
            lull: 0,
            last: None,
        })
    }

    fn decide(&self, seat: Seat, line: &str, _: &mut Rng) -> Result<Vec<Event>, Refusal> {
        let words = line.replace("to", "").replace(['-', 'x', ',', ' '], "");
        let typed = words.split_inclusive(char::is_numeric).map(str::parse);
        let squares = self.find(&typed.collect::<Result<Vec<_>, _>>()?)?.squares();
        Ok(vec![Event::Move { seat, squares }])
    }

    fn apply(&mut self, Event::Move { seat, squares }: &Event) -> Result<(), Refusal> {
        if self.status() != Status::Turn(*seat) {
            return Err("It is not that player's turn.".into());
        }
        self.find(squares).map(|chosen| self.play(&chosen))
    }

    fn status(&self) -> Status {
        let can_move = |at| (1..=2).any(|far| targets(&self.board, at, far).next().is_some());
        match self.own_places().any(can_move) {
            false => Status::Over(Outcome::Won(self.turn.other())),
            true if self.lull >= LONGEST_LULL => Status::Over(Outcome::Tied),
            true => Status::Turn(self.turn),
        }
    }

    fn tell(&self, event: &Event, viewer: &Viewer) -> Vec<(Event, String)> {
        let Event::Move { seat, squares } = event;
        let verb = ["moved", "jumped"][squares[0].y.abs_diff(squares[1].y) - 1];
        let text = format!("{} {verb} {}.", viewer.name(*seat), written(squares));
        vec![(event.clone(), text)]
    }

    fn view(&self, _: &Viewer) -> Self {
        *self
    }

    fn draw(game: &Self, viewer: &Viewer) -> Screen {
        let mut grid = Grid::new(8, 8, |at| game.board[at.y][at.x]).chequered();
        for seat in Seat::BOTH {
            let ([man, king], tone) = (PIECES[seat], viewer.tone(seat));
            let name = |kind| format!("{} {kind}", viewer.possessive(seat));
            grid = grid.mark(Mark::new(man, tone).meaning(name("man")).drawn(MAN));
            grid = grid.mark(Mark::new(king, tone).meaning(name("king")).drawn(KING));
        }
        grid = grid.mark(Mark::new(FREE, Tone::Faint).named("free"));
        for legal in game.legal_moves() {
            grid = grid.route(legal.squares(), Self::line(&legal));
        }
        let screen = Screen::new("Pick a piece, and then its target.")
            .with(grid.last(game.last).facing(viewer));
        match LONGEST_LULL.saturating_sub(game.lull) {
            left @ 1..=20 => screen.status(format!("Turns to a tie: {left}")),
            _ => screen,
        }
    }

    fn opponents() -> Vec<Opponent<Self>> {
        Opponent::searching()
    }

    fn rules(&self) -> String {
        RULES.to_owned()
    }
}

impl Search for Draughts {
    type Move = Move;
    const COST: u32 = 44;

    fn imagine(game: &Self, _: &Viewer, _: &mut Rng) -> Self {
        *game
    }

    /// The jumps, and only where there are none the steps.
    fn moves(&self, _: Seat, out: &mut Vec<Move>) {
        for at in self.own_places() {
            jump_on(&self.board, Move::default().to(at), at, out);
        }
        if out.is_empty() {
            for at in self.own_places() {
                out.extend(targets(&self.board, at, 1).map(|to| Move::default().to(at).to(to)));
            }
        }
    }

    fn line(chosen: &Move) -> String {
        written(&chosen.squares())
    }

    fn make(&mut self, _: Seat, chosen: &Move, _: &mut Rng) {
        self.play(chosen);
    }
}

impl Draughts {
    fn own_places(&self) -> impl Iterator<Item = Place> {
        let dark = (0..32).map(|number| (number % 4 * 2 + 1 - number / 4 % 2, number / 4));
        dark.filter(|&at| PIECES[self.turn].contains(&piece(&self.board, at)))
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.moves(self.turn, &mut moves);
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
        let must_jump = moves
            .iter()
            .any(|Move([from, to, ..], _)| (from.1 - to.1) % 2 == 0);
        let what = if must_jump { "must jump" } else { "can move" };
        Err(format!("You {what} {}.", listed(moves.iter().map(Self::line), "or")).into())
    }

    fn play(&mut self, Move(path, length): &Move) {
        let ([man, king], (x, y)) = (PIECES[self.turn], path[length - 1]);
        self.lull += 1;
        for hop in path[..*length].windows(2) {
            if piece(&self.board, hop[0]) == man || (hop[0].1 - hop[1].1) % 2 == 0 {
                self.lull = 0;
            }
            self.board = hopped(self.board, hop[0], hop[1]);
        }
        if y == [0, 7][self.turn] {
            self.board[y as usize][x as usize] = king;
        }
        self.last = Some(Square::new(x as usize, y as usize));
        self.turn = self.turn.other();
    }
}

impl Move {
    fn to(mut self, place: Place) -> Self {
        self.0[self.1] = place;
        Self(self.0, self.1 + 1)
    }

    fn squares(&self) -> Vec<Square> {
        let square = |&(x, y): &Place| Square::new(x as usize, y as usize);
        self.0[..self.1].iter().map(square).collect()
    }
}

/// Adds each way in which the piece `at` can go on jumping. A man on the far row has none.
fn jump_on(board: &Board, so_far: Move, at: Place, out: &mut Vec<Move>) {
    let found = out.len();
    for to in targets(board, at, 2) {
        jump_on(&hopped(*board, at, to), so_far.to(to), to, out);
    }
    if out.len() == found && so_far.1 > 1 {
        out.push(so_far);
    }
}

/// Where a piece can step to, if `far` is 1, or jump to, if it is 2.
fn targets(board: &Board, (x, y): Place, far: i8) -> impl Iterator<Item = Place> {
    const WAYS: [Place; 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
    let (ways, enemies) = match piece(board, (x, y)) {
        'x' => (&WAYS[..2], PIECES[1]),
        'X' => (&WAYS[..], PIECES[1]),
        'o' => (&WAYS[2..], PIECES[0]),
        _ => (&WAYS[..], PIECES[0]),
    };
    let passes =
        move |way: &&Place| far == 1 || enemies.contains(&piece(board, (x + way.0, y + way.1)));
    let ends = ways
        .iter()
        .filter(passes)
        .map(move |way| (x + far * way.0, y + far * way.1));
    ends.filter(|&to| piece(board, to) == FREE)
}

fn hopped(mut board: Board, from: Place, (x, y): Place) -> Board {
    board[y as usize][x as usize] = piece(&board, from);
    board[from.1 as usize][from.0 as usize] = FREE;
    if (from.1 - y) % 2 == 0 {
        board[(from.1 + y) as usize / 2][(from.0 + x) as usize / 2] = FREE;
    }
    board
}

/// Off the board it is blank, as on a light square.
fn piece(board: &Board, (x, y): Place) -> char {
    let row = board.get(y as usize);
    *row.and_then(|row| row.get(x as usize)).unwrap_or(&' ')
}

fn written(squares: &[Square]) -> String {
    let names: Vec<String> = squares.iter().map(Square::to_string).collect();
    names.join("-")
}

#[cfg(test)]
mod tests;
