//! The rulebook.

use std::collections::VecDeque;

use arcade_game::{Seat, Square};
use serde::{Deserialize, Serialize};

pub const COLUMNS: usize = 24;
pub const ROWS: usize = 16;
/// Each snake's tail, and the way in which it starts. Nobody starts on a course to meet another.
const STARTS: [(Square, Direction); 4] = [
    (Square::new(1, 3), Direction::Right),
    (Square::new(22, 12), Direction::Left),
    (Square::new(22, 6), Direction::Left),
    (Square::new(1, 9), Direction::Right),
];
const FIRST_LENGTH: usize = 3;
/// So many turns can wait, so that quick keys are all played.
const MOST_TURNS: usize = 3;
/// Snakes that play together grow by themselves after so many steps, so that every match ends.
const STEPS_TO_GROW: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Left,
    Up,
    Right,
    Down,
}

/// A position. There are no secrets, so it is its own view.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Snakes {
    pub snakes: Vec<Snake>,
    pub apple: Option<Square>,
    pub steps: u32,
}

#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Snake {
    /// From its head to its tail.
    pub body: VecDeque<Square>,
    pub heading: Direction,
    /// One is made at each step.
    pub turns: VecDeque<Direction>,
    pub apples: u32,
    /// The step at which it has crashed.
    pub crashed: Option<u32>,
    #[serde(skip)]
    pub is_bot: bool,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    pub fn name(self) -> &'static str {
        ["left", "up", "right", "down"][self as usize]
    }

    /// The next square that way, unless there is a wall.
    pub fn from(self, at: Square) -> Option<Square> {
        let (across, down) = [(-1, 0), (0, -1), (1, 0), (0, 1)][self as usize];
        let next = Square::new(
            at.x.checked_add_signed(across)?,
            at.y.checked_add_signed(down)?,
        );
        (next.x < COLUMNS && next.y < ROWS).then_some(next)
    }
}

impl Snake {
    pub fn is_alive(&self) -> bool {
        self.crashed.is_none()
    }

    /// It can turn only to a side, from the way that it will then be going.
    pub fn can_turn(&self, to: Direction) -> bool {
        let last = *self.turns.back().unwrap_or(&self.heading);
        last as usize % 2 != to as usize % 2 && self.turns.len() < MOST_TURNS
    }
}

impl Snakes {
    pub fn for_table(are_bots: &[bool]) -> Self {
        let snake = |(&is_bot, (tail, heading)): (&bool, (Square, Direction))| {
            let squares = std::iter::successors(Some(tail), |&at| heading.from(at));
            let body = squares
                .take(FIRST_LENGTH)
                .collect::<Vec<_>>()
                .into_iter()
                .rev()
                .collect();
            Snake {
                body,
                heading,
                turns: VecDeque::new(),
                apples: 0,
                crashed: None,
                is_bot,
            }
        };
        Self {
            snakes: are_bots.iter().zip(STARTS).map(snake).collect(),
            apple: None,
            steps: 0,
        }
    }

    pub fn alive(&self) -> impl Iterator<Item = (Seat, &Snake)> {
        Seat::all(self.snakes.len())
            .zip(&self.snakes)
            .filter(|(_, snake)| snake.is_alive())
    }

    /// By row and column. A snake that has crashed is in nobody's way.
    pub fn taken(&self) -> [[bool; COLUMNS]; ROWS] {
        let mut taken = [[false; COLUMNS]; ROWS];
        for at in self.alive().flat_map(|(_, snake)| &snake.body) {
            taken[at.y][at.x] = true;
        }
        taken
    }

    /// All snakes move at once. Tails move first, so a head may follow one closely.
    pub fn step(&mut self) {
        self.steps += 1;
        let all_grow = self.snakes.len() > 1 && self.steps.is_multiple_of(STEPS_TO_GROW);
        let mut moves = Vec::new();
        for snake in self.snakes.iter_mut().filter(|snake| snake.is_alive()) {
            snake.heading = snake.turns.pop_front().unwrap_or(snake.heading);
            let head = snake.heading.from(snake.body[0]);
            let grows = all_grow || head.is_some() && head == self.apple;
            moves.push((head, if grows { None } else { snake.body.pop_back() }));
        }
        let taken = self.taken();
        for (snake, &(head, tail)) in self
            .snakes
            .iter_mut()
            .filter(|snake| snake.is_alive())
            .zip(&moves)
        {
            let meets_a_head = moves.iter().filter(|other| other.0 == head).count() > 1;
            match head.filter(|at| !taken[at.y][at.x] && !meets_a_head) {
                Some(head) => {
                    snake.body.push_front(head);
                    snake.apples += u32::from(self.apple.take_if(|apple| *apple == head).is_some());
                }
                None => {
                    snake.body.extend(tail);
                    snake.crashed = Some(self.steps);
                }
            }
        }
    }
}
