//! What the player sees, and the hint that follows from it.

use arcade_game::screen::{Brush, Grid, Mark, Screen, Tone};
use arcade_game::{Hint, Square};
use serde::Serialize;

use crate::field::Field;
use crate::solver::{Reason, Solver};

const NUMBERS: [Tone; 8] = [
    Tone::Blue,
    Tone::Green,
    Tone::Red,
    Tone::Purple,
    Tone::Orange,
    Tone::Teal,
    Tone::Pink,
    Tone::Brown,
];

#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct View {
    #[serde(flatten)]
    pub field: Field,
    pub flags: Vec<Square>,
    pub seconds: u64,
    /// The mine that has been dug.
    pub blast: Option<Square>,
    /// All the mines, once the run is over.
    pub revealed: Vec<Square>,
}

impl View {
    pub fn of(field: Field) -> Self {
        Self {
            field,
            flags: Vec::new(),
            seconds: 0,
            blast: None,
            revealed: Vec::new(),
        }
    }

    /// The neighbours that digging a number digs. There are none until it has its flags.
    pub fn to_dig_around(&self, index: usize) -> Vec<usize> {
        let hidden = self
            .field
            .around(index, 1)
            .filter(|&near| self.field.numbers[near].is_none());
        let (flagged, others): (Vec<_>, _) =
            hidden.partition(|&near| self.flags.contains(&self.field.square(near)));
        if self.field.numbers[index] == Some(flagged.len() as u8) {
            others
        } else {
            Vec::new()
        }
    }

    pub fn screen(&self) -> Screen {
        let middle = self.field.square(self.field.middle());
        self.pointing_at((!self.has_begun()).then_some(middle))
    }

    pub fn hint(&self) -> Option<Hint> {
        let field = &self.field;
        if !self.has_begun() {
            return Some(Hint::new(
                field.square(field.middle()),
                "the first dig is always safe.",
            ));
        }
        let &(index, reason) = Solver::new(field).find_safe(field).first()?;
        let number = |index: usize| {
            format!(
                "the {} at {}",
                field.numbers[index].unwrap_or(0),
                field.square(index)
            )
        };
        let reason = match reason {
            Reason::Satisfied(clue) => {
                format!("{} has all its mines on other squares.", number(clue))
            }
            Reason::Shared(one, other) => format!(
                "{} needs all the mines that {} has left.",
                number(one),
                number(other)
            ),
            Reason::Counted => "every mine is on another square.".to_owned(),
        };
        let at = field.square(index);
        let hint = match self.flags.contains(&at) {
            true => Hint::new(
                format!("flag {at}"),
                format!("that flag is wrong, since {reason}"),
            ),
            false => Hint::new(at, reason),
        };
        Some(hint.showing(self.pointing_at(Some(at))))
    }

    fn has_begun(&self) -> bool {
        self.field.numbers.iter().any(Option::is_some)
    }

    fn pointing_at(&self, focus: Option<Square>) -> Screen {
        let unflagged = if self.field.is_clear() {
            0
        } else {
            self.field.mines as isize - self.flags.len() as isize
        };
        let progress = format!("{unflagged} to flag, {} s", self.seconds);
        let mut grid = Grid::of(self.field.columns, self.field.rows, |at| self.mark(at));
        grid = grid
            .title(&progress)
            .focus(focus)
            .brush(Brush::new("{}").verb("dig"));
        if self.has_begun() {
            grid = grid.brush(Brush::second("flag {}", "flag"));
        }
        let prompt = if self.has_begun() {
            "Dig a square, or flag it."
        } else {
            "Dig any square. The first is safe."
        };
        Screen::new(prompt).status(progress).with(grid)
    }

    fn mark(&self, at: Square) -> Mark {
        let index = at.y * self.field.columns + at.x;
        let is_over = self.blast.is_some() || self.field.is_clear();
        let (is_flagged, is_mine) = (
            self.flags.contains(&at),
            is_over && self.revealed.contains(&at),
        );
        match self.field.numbers[index] {
            Some(0) => Mark::new(' ', Tone::Plain).named("clear"),
            Some(number) => {
                let mark = Mark::new(char::from(b'0' + number), NUMBERS[usize::from(number - 1)])
                    .named(number.to_string());
                if self.to_dig_around(index).is_empty() {
                    mark
                } else {
                    mark.open()
                }
            }
            None if self.blast == Some(at) => Mark::text("X", Tone::Red)
                .filled()
                .named("the mine that was dug"),
            None if is_flagged && is_over && !is_mine => {
                Mark::text("?", Tone::Pink).filled().named("wrong flag")
            }
            None if is_flagged || is_mine && self.blast.is_none() => Mark::text("⚑", Tone::Yellow)
                .filled()
                .named("flag")
                .open_to_second(),
            None if is_mine => Mark::text("*", Tone::Orange).filled().named("mine"),
            None => Mark::new('#', Tone::Grey)
                .filled()
                .named("hidden")
                .open()
                .open_to_second(),
        }
    }
}
