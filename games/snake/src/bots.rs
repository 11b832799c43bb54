//! The computer's snakes. Each makes for the apple, and they differ in how well they keep clear.

use std::collections::VecDeque;

use arcade_game::{Rng, Square, Viewer};

use crate::rules::{COLUMNS, Direction, ROWS, Snakes};

/// How far a snake looks.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Sight {
    NextSquare,
    DeadEnds,
    OtherHeads,
}

pub fn steer(game: &Snakes, viewer: &Viewer, sight: Sight, rng: &mut Rng) -> String {
    let (own, taken) = (&game.snakes[viewer.near()], game.taken());
    let others = game
        .alive()
        .filter(|&(seat, _)| seat != viewer.near() && sight == Sight::OtherHeads);
    let rivals: Vec<Square> = others.map(|(_, snake)| snake.body[0]).collect();
    let merit = |direction: &Direction| {
        let next = direction
            .from(own.body[0])
            .filter(|at| !taken[at.y][at.x])?;
        let room = match sight {
            Sight::NextSquare => 0,
            Sight::DeadEnds => room(taken, next, &[]).min(2 * own.body.len()),
            Sight::OtherHeads => room(taken, next, &rivals),
        };
        let may_meet = rivals.iter().any(|&rival| distance(rival, next) == 1);
        let hunger = game.apple.map_or(0, |apple| distance(apple, next));
        Some(4 * room as isize - 200 * isize::from(may_meet) - hunger as isize)
    };
    let mut directions = Direction::ALL;
    rng.shuffle(&mut directions);
    directions
        .into_iter()
        .max_by_key(merit)
        .unwrap_or(own.heading)
        .name()
        .to_owned()
}

/// How many squares a head at `start` reaches before any of the `rivals` does.
fn room(mut taken: [[bool; COLUMNS]; ROWS], start: Square, rivals: &[Square]) -> usize {
    let mut front: VecDeque<(Square, bool)> = rivals
        .iter()
        .map(|&head| (head, false))
        .chain([(start, true)])
        .collect();
    taken[start.y][start.x] = true;
    let mut own = 0;
    while let Some((at, is_own)) = front.pop_front() {
        own += usize::from(is_own);
        for next in Direction::ALL
            .into_iter()
            .filter_map(|direction| direction.from(at))
        {
            if !std::mem::replace(&mut taken[next.y][next.x], true) {
                front.push_back((next, is_own));
            }
        }
    }
    own
}

fn distance(one: Square, other: Square) -> usize {
    one.x.abs_diff(other.x) + one.y.abs_diff(other.y)
}
