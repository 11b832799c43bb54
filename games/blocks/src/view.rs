//! What the player sees.

use arcade_game::Square;
use arcade_game::screen::{Choice, Choices, Grid, Group, Mark, Screen, Tone};
use serde::Serialize;

use crate::piece::{Place, Shape};
use crate::rules::{Blocks, COLUMNS, PREVIEW, ROWS};

const TONES: [Tone; 7] = [
    Tone::Cyan,
    Tone::Blue,
    Tone::Orange,
    Tone::Yellow,
    Tone::Green,
    Tone::Purple,
    Tone::Red,
];
const FREE: char = '.';
const SHADOW: char = '□';

#[derive(Serialize)]
#[non_exhaustive]
pub struct View {
    /// The rows from the top, with a shape's letter for each block that has locked.
    pub well: Vec<String>,
    pub shape: Option<Shape>,
    /// The falling piece's blocks, and where they would land.
    pub piece: Vec<Place>,
    pub shadow: Vec<Place>,
    pub next: Vec<Shape>,
    pub held: Option<Shape>,
    pub may_hold: bool,
    pub level: u32,
    pub lines: u32,
    pub score: u64,
}

impl View {
    pub fn of(game: &Blocks) -> Self {
        let row = |row: &[Option<Shape>; COLUMNS]| {
            row.iter()
                .map(|block| block.map_or(FREE, Shape::letter))
                .collect()
        };
        Self {
            well: game.well.iter().map(row).collect(),
            shape: game.piece.map(|piece| piece.shape),
            piece: game.piece.iter().flat_map(|piece| piece.blocks()).collect(),
            shadow: game
                .piece
                .iter()
                .flat_map(|&piece| game.landed(piece).blocks())
                .collect(),
            next: game.queue.iter().copied().take(PREVIEW).collect(),
            held: game.held,
            may_hold: !game.has_held,
            level: game.level(),
            lines: game.lines,
            score: game.score,
        }
    }

    pub fn screen(&self) -> Screen {
        let well = grid(COLUMNS, ROWS, |at| match self.shape {
            Some(shape) if self.piece.contains(&place(at)) => shape.letter(),
            _ if self.shadow.contains(&place(at)) => SHADOW,
            _ => char::from(self.well[at.y].as_bytes()[at.x]),
        });
        let beside = Group::column()
            .with(shapes_in_a_column(&self.next, PREVIEW).title("Next"))
            .with(shapes_in_a_column(self.held.as_slice(), 1).title("Held"));
        let keys = [
            Choice::new("left").key('←'),
            Choice::new("right").key('→'),
            Choice::new("turn").key('↑'),
            Choice::new("down").key('↓'),
            Choice::new("back").label("turn back").key('z'),
            Choice::new("hold").key('c').enabled(self.may_hold),
            Choice::new("drop").primary(),
        ];
        let figures = format!(
            "Score {}\nLevel {}\nLines {}",
            self.score, self.level, self.lines
        );
        let side = Group::column()
            .with(Tone::Strong.on(figures))
            .with(Choices::new(keys));
        Screen::new("Fill rows to clear them.")
            .status(format!("Score {}", self.score))
            .with(Group::row().with(well).with(beside).with(side))
    }
}

fn place(at: Square) -> Place {
    (at.x as i8, at.y as i8)
}

/// One below the other, with room for so `many`.
fn shapes_in_a_column(shapes: &[Shape], many: usize) -> Grid {
    grid(4, 3 * many - 1, |at| {
        let shape = shapes.get(at.y / 3).filter(|shape| {
            shape
                .blocks()
                .0
                .contains(&place(Square::new(at.x, at.y % 3)))
        });
        shape.map_or(' ', |shape| shape.letter())
    })
}

fn grid(columns: usize, rows: usize, symbol: impl Fn(Square) -> char) -> Grid {
    let blocks = Shape::ALL.map(|shape| {
        Mark::new(shape.letter(), TONES[shape as usize])
            .filled()
            .named("block")
    });
    let others = [
        Mark::new(FREE, Tone::Faint).named("free"),
        Mark::new(SHADOW, Tone::Grey)
            .named("shadow")
            .drawn("M5 5h38v38H5z"),
    ];
    blocks
        .into_iter()
        .chain(others)
        .fold(Grid::new(columns, rows, symbol).unlabelled(), Grid::mark)
}
