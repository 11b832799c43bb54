//! 2048. It shows a score, a daily challenge, and a search that averages over chance.
#![expect(missing_docs, reason = "the names are those of the rules")]

mod board;

use arcade_game::screen::{Choice, Choices, Grid, Mark, Screen, Tone};
use arcade_game::{Better, Game, Info, NoOptions, Opponent, Outcome, Refusal, Rng, Search};
use arcade_game::{Seat, Square, Status, Table, Verdict, Viewer};
use serde::{Deserialize, Serialize};

use board::SIDE;
pub use board::{Board, Direction};

const RULES: &str = "Slide all the tiles left, right, up or down. Two equal tiles that meet become \
    one, and their sum is added to your score. Then a new tile appears: a 2, or a 4 one time in ten.\n\
    Try to make a 2048. The run goes on after that, until no move is left.";
const EMBLEM: &str =
    "M7 7h15v15H7zM26 7h15v15H26zM7 26h15v15H7zM26 26h15v15H26zM30 33.5h7M33.5 30v7";
/// For the tiles from 2 up.
const TONES: [Tone; 13] = [
    Tone::Cream,
    Tone::Brown,
    Tone::Orange,
    Tone::Red,
    Tone::Pink,
    Tone::Purple,
    Tone::Indigo,
    Tone::Blue,
    Tone::Cyan,
    Tone::Green,
    Tone::Yellow,
    Tone::Lime,
    Tone::Teal,
];
const GOAL: u32 = 2048;

/// A position. There are no secrets, so it is its own view.
#[derive(Clone, Copy, Serialize)]
#[non_exhaustive]
pub struct Tiles {
    pub board: Board,
    pub score: u64,
    /// How many new tiles have yet to appear.
    #[serde(skip)]
    due: u8,
    /// The board before the last slide, and the tile that came after it.
    #[serde(skip)]
    slid: Option<(Board, Direction)>,
    #[serde(skip)]
    newest: Option<Square>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Event {
    Slide(Direction),
    Two(Square),
    Four(Square),
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum News {
    Slide { to: Direction, gain: u64 },
}

impl Game for Tiles {
    const INFO: Info = Info::new("2048", "2048", "Slide tiles together, and double them.")
        .solo()
        .scored(Better::Higher, "")
        .with_daily("")
        .in_group("Coffee break")
        .with_emblem(EMBLEM);
    type Options = NoOptions;
    type Setup = ();
    type Event = Event;
    type News = News;
    type View = Self;

    fn prepare(_: NoOptions, _: &Table) -> Result<(), Refusal> {
        Ok(())
    }

    fn new(_: &()) -> Result<Self, Refusal> {
        Ok(Self {
            board: Board::default(),
            score: 0,
            due: 2,
            slid: None,
            newest: None,
        })
    }

    #[inline]
    fn chance(&self, rng: &mut Rng) -> Option<Event> {
        if self.due == 0 {
            return None;
        }
        let at = self
            .board
            .free()
            .nth(rng.below(self.board.free().count()))?;
        Some(if rng.chance(0.1) {
            Event::Four(at)
        } else {
            Event::Two(at)
        })
    }

    fn decide(&self, _: Seat, line: &str, _: &mut Rng) -> Result<Vec<Event>, Refusal> {
        let direction = Direction::ALL
            .into_iter()
            .find(|direction| direction.name() == line);
        Ok(vec![Event::Slide(direction.ok_or_else(|| {
            Refusal::invalid("type left, right, up or down.")
        })?)])
    }

    #[inline]
    fn apply(&mut self, event: &Event) -> Result<(), Refusal> {
        match (*event, self.due) {
            (Event::Slide(direction), 0) if self.board.can_slide(direction) => {
                self.slide(direction)
            }
            (Event::Slide(direction), 0) => {
                return Err(format!("No tile can slide {}.", direction.name()).into());
            }
            (Event::Two(at) | Event::Four(at), 1..) => {
                self.board.put(at, matches!(event, Event::Four(_)))?;
                self.newest = Some(at);
                self.due -= 1;
            }
            _ => return Err("That can't happen now.".into()),
        }
        Ok(())
    }

    #[inline]
    fn status(&self) -> Status {
        match self.due {
            0 if self.board.is_stuck() => Status::Over(Outcome::Scored),
            0 => Status::Turn(Seat::First),
            _ => Status::Nobody,
        }
    }

    fn tell(&self, event: &Event, _: &Viewer) -> Vec<(News, String)> {
        let (Event::Slide(_), Some((before, to))) = (event, self.slid) else {
            return Vec::new();
        };
        let (gain, largest) = (before.slid(to).1, self.board.largest());
        let text = match gain {
            0 => format!("Slid {}.", to.name()),
            _ if largest >= GOAL && largest > before.largest() => {
                format!("You have made {largest}! Go on for more.")
            }
            _ => format!("Slid {}, for {gain}.", to.name()),
        };
        vec![(News::Slide { to, gain }, text)]
    }

    fn view(&self, _: &Viewer) -> Self {
        *self
    }

    fn draw(game: &Self, _: &Viewer) -> Screen {
        let tile = |at| match game.board.tile(at) {
            0 => Mark::new('.', Tone::Faint).named("empty"),
            tile => Mark::text(
                tile.to_string(),
                TONES[(tile.ilog2() as usize - 1) % TONES.len()],
            )
            .filled(),
        };
        let mut grid = Grid::of(SIDE, SIDE, tile)
            .unlabelled()
            .title(format!("Score {}", game.score));
        let slides = game
            .slid
            .into_iter()
            .flat_map(|(before, direction)| before.slides(direction));
        for (from, to) in slides.chain(game.newest.map(|at| (at, at))) {
            grid = grid.slide(from, to);
        }
        let arrows = Choice::arrows().map(|arrow| {
            let can_slide = Direction::ALL
                .iter()
                .any(|&way| way.name() == arrow.line && game.board.can_slide(way));
            arrow.enabled(can_slide)
        });
        Screen::new("Slide the tiles.")
            .status(format!("Score {}", game.score))
            .with(grid)
            .with(Choices::new(arrows))
    }

    fn score(&self, _: Seat) -> Option<u64> {
        Some(self.score)
    }

    fn points(&self, _: Seat, verdict: Option<Verdict>) -> u64 {
        verdict.map_or(0, |_| self.score / 40)
    }

    fn share_text(&self) -> Option<String> {
        Some(format!(
            "Scored {}, and made a {}.",
            self.score,
            self.board.largest()
        ))
    }

    /// A game for one has no opponent, and gets its hints from these.
    fn opponents() -> Vec<Opponent<Self>> {
        Opponent::searching()
    }

    fn rules(&self) -> String {
        RULES.to_owned()
    }
}

impl Search for Tiles {
    type Move = Direction;
    /// It is set high, since a player may take a hint for every slide.
    const COST: u32 = 450;

    fn imagine(game: &Self, _: &Viewer, _: &mut Rng) -> Self {
        *game
    }

    fn moves(&self, _: Seat, out: &mut Vec<Direction>) {
        out.extend(
            Direction::ALL
                .into_iter()
                .filter(|&direction| self.board.can_slide(direction)),
        );
    }

    fn line(direction: &Direction) -> String {
        direction.name().to_owned()
    }

    fn make(&mut self, _: Seat, &direction: &Direction, _: &mut Rng) {
        self.slide(direction);
    }

    #[inline]
    fn estimate(&self, _: Seat) -> Option<f32> {
        let order = self.board.order() as f32 / 20_000.0;
        Some(if self.board.is_stuck() {
            -1000.0
        } else {
            10.0 + order
        })
    }
}

impl Tiles {
    fn slide(&mut self, direction: Direction) {
        let (board, gain) = self.board.slid(direction);
        self.slid = Some((self.board, direction));
        self.board = board;
        self.score += gain;
        self.due = 1;
    }
}

#[cfg(test)]
mod tests;
