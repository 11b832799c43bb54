//! The sixteen squares, and how their tiles slide.

use arcade_game::{Refusal, Square};
use serde::{Deserialize, Serialize, Serializer};

pub const SIDE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

/// Each square has its tile's power of two, or 0 where it is free. In JSON it is rows of the tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub struct Board(pub(crate) [[u8; SIDE]; SIDE]);

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    pub fn name(self) -> &'static str {
        ["left", "right", "up", "down"][self as usize]
    }

    /// The squares of a row or a column, from the edge that its tiles slide to.
    #[inline]
    fn lane(self, number: usize) -> [Square; SIDE] {
        std::array::from_fn(|step| match self {
            Self::Left => Square::new(step, number),
            Self::Right => Square::new(SIDE - 1 - step, number),
            Self::Up => Square::new(number, step),
            Self::Down => Square::new(number, SIDE - 1 - step),
        })
    }
}

impl Board {
    /// 0 for a free square.
    pub fn tile(&self, at: Square) -> u32 {
        value(self.0[at.y][at.x])
    }

    pub fn largest(&self) -> u32 {
        value(self.0.into_iter().flatten().max().unwrap_or(0))
    }

    #[inline]
    pub fn free(&self) -> impl Iterator<Item = Square> {
        let squares = (0..SIDE * SIDE).map(|index| Square::new(index % SIDE, index / SIDE));
        squares.filter(|at| self.0[at.y][at.x] == 0)
    }

    #[inline]
    pub fn put(&mut self, at: Square, is_four: bool) -> Result<(), Refusal> {
        at.index_in(SIDE, SIDE)?;
        if self.tile(at) != 0 {
            return Err(format!("{at} has a tile.").into());
        }
        self.0[at.y][at.x] = 1 + u8::from(is_four);
        Ok(())
    }

    #[inline]
    pub fn can_slide(&self, direction: Direction) -> bool {
        (0..SIDE).any(|number| {
            let lane = direction.lane(number).map(|at| self.0[at.y][at.x]);
            lane.windows(2)
                .any(|pair| pair[1] != 0 && (pair[0] == 0 || pair[0] == pair[1]))
        })
    }

    #[inline]
    pub fn is_stuck(&self) -> bool {
        !Direction::ALL
            .iter()
            .any(|&direction| self.can_slide(direction))
    }

    /// The board after a slide, and what that scores.
    #[inline]
    pub fn slid(&self, direction: Direction) -> (Self, u64) {
        let (mut next, mut gain) = (Self::default(), 0);
        self.follow(direction, |from, to| {
            let landed = &mut next.0[to.y][to.x];
            if *landed == 0 {
                *landed = self.0[from.y][from.x];
            } else {
                *landed += 1;
                gain += u64::from(value(*landed));
            }
        });
        (next, gain)
    }

    /// It is high where there is room, tiles can merge, and each row and column rises one way.
    #[inline]
    pub fn order(&self) -> i32 {
        let columns = (0..SIDE).map(|x| self.0.map(|row| row[x]));
        let of_lane = |lane: [u8; SIDE]| {
            let weights = lane.map(|power| i32::from(power).pow(4));
            let (mut rise, mut fall, mut merges) = (0, 0, 0);
            for step in 1..SIDE {
                rise += (weights[step] - weights[step - 1]).max(0);
                fall += (weights[step - 1] - weights[step]).max(0);
                merges += i32::from(lane[step] == lane[step - 1] && lane[step] != 0);
            }
            let free = lane.iter().filter(|&&power| power == 0).count() as i32;
            let clutter: i32 = lane.iter().map(|&power| i32::from(power).pow(3)).sum();
            70 * free + 200 * merges - 8 * rise.min(fall) - 7 * clutter
        };
        self.0.into_iter().chain(columns).map(of_lane).sum()
    }

    /// The tiles that a slide moves, each from where to where.
    pub fn slides(&self, direction: Direction) -> Vec<(Square, Square)> {
        let mut slides = Vec::new();
        self.follow(direction, |from, to| {
            slides.extend((from != to).then_some((from, to)))
        });
        slides
    }

    /// Tells where each tile lands. A tile that has been made by two others takes no third.
    #[inline]
    fn follow(&self, direction: Direction, mut lands: impl FnMut(Square, Square)) {
        for lane in (0..SIDE).map(|number| direction.lane(number)) {
            let (mut filled, mut unmatched) = (0, 0);
            for from in lane {
                match self.0[from.y][from.x] {
                    0 => continue,
                    power if power == unmatched => unmatched = 0,
                    power => {
                        unmatched = power;
                        filled += 1;
                    }
                }
                lands(from, lane[filled - 1]);
            }
        }
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.map(|row| row.map(value)).serialize(serializer)
    }
}

#[inline]
fn value(power: u8) -> u32 {
    if power == 0 { 0 } else { 1 << power }
}
