//! Lays the ships out largest first, each in a corner of the free water, and never goes back.
//! Later tries shake up the order and the choice of corner.

use arcade_game::Rng;

use super::problem::{Budget, Problem};
use crate::{Berth, Shape, Touch};

/// Tries at least once, however small the budget.
pub(super) fn search(problem: &Problem, budget: &mut Budget, rng: &mut Rng) -> Option<Vec<Berth>> {
    let ships = problem
        .kinds
        .iter()
        .flat_map(|&(shape, count)| std::iter::repeat_n(shape, count));
    let ships: Vec<Shape> = ships.collect();
    let mut empty = Water(vec![Berth::xy(
        0,
        0,
        (problem.size.columns, problem.size.rows),
    )]);
    for &berth in &problem.fixed {
        empty.take(berth, problem, budget);
    }
    let mut noise = 0.0;
    loop {
        let style = Style {
            snug: rng.chance(0.5),
            turn: rng.below(3),
            noise,
        };
        let by_length = rng.chance(0.3);
        let mut order: Vec<(f64, Shape)> = Vec::new();
        for &shape in &ships {
            let bulk = if by_length {
                shape.long()
            } else {
                shape.area()
            };
            order.push((bulk as f64 * (1.0 + noise * rng.fraction()), shape));
        }
        order.sort_by(|a, b| b.0.total_cmp(&a.0));
        budget.spend(100 + 40 * ships.len());

        let mut water = empty.clone();
        let layout = order.iter().map(|&(_, shape)| {
            let berth = water.best_berth(shape, style, rng)?;
            water.take(berth, problem, budget);
            Some(berth)
        });
        match layout.collect() {
            None if !budget.is_spent() => noise = 2.0 * rng.fraction() * rng.fraction(),
            layout => return layout,
        }
    }
}

#[derive(Clone, Copy)]
struct Style {
    /// Prefers the tightest gap to the topmost.
    snug: bool,
    /// Prefers ships across (0) or upright (1), or neither.
    turn: usize,
    noise: f64,
}

/// The free water, as all its largest rectangles. They may overlap.
#[derive(Clone)]
struct Water(Vec<Berth>);

impl Water {
    fn best_berth(&self, shape: Shape, style: Style, rng: &mut Rng) -> Option<Berth> {
        let turn = if rng.chance(style.noise / 2.0) {
            rng.below(2)
        } else {
            style.turn
        };
        let options = self.0.iter().flat_map(|gap| {
            shape
                .turns()
                .enumerate()
                .filter_map(move |(turned, (width, height))| {
                    let spare = gap
                        .width
                        .checked_sub(width)?
                        .min(gap.height.checked_sub(height)?);
                    let first = if style.snug { spare } else { gap.at.y };
                    let rank = (turn < 2 && turned != turn, first, gap.at.y, gap.at.x);
                    Some((rank, Berth::new(gap.at, width, height)))
                })
        });
        options
            .min_by_key(|&(rank, _)| rank)
            .map(|(_, berth)| berth)
    }

    fn take(&mut self, berth: Berth, problem: &Problem, budget: &mut Budget) {
        for zone in berth.zones(problem.touch, problem.size) {
            let cut = self.0.extract_if(.., |gap| gap.clashes(zone, Touch::Any));
            let mut parts: Vec<Berth> = cut.flat_map(|gap| around(gap, zone)).collect();
            parts.sort_by_key(|part| std::cmp::Reverse(part.width * part.height));
            budget.spend(150 + (6 + parts.len()) * (self.0.len() + parts.len()) * 2);
            for part in parts {
                if !self.0.iter().any(|&gap| encloses(gap, part)) {
                    self.0.push(part);
                }
            }
        }
    }
}

/// What is left of `gap` on each side of `zone`.
fn around(gap: Berth, zone: Berth) -> impl Iterator<Item = Berth> {
    let (x, y) = (gap.at.x, gap.at.y);
    let parts = [
        Berth::xy(x, y, (zone.at.x.saturating_sub(x), gap.height)),
        Berth::xy(x, y, (gap.width, zone.at.y.saturating_sub(y))),
        Berth::xy(
            zone.right(),
            y,
            (gap.right().saturating_sub(zone.right()), gap.height),
        ),
        Berth::xy(
            x,
            zone.bottom(),
            (gap.width, gap.bottom().saturating_sub(zone.bottom())),
        ),
    ];
    parts
        .into_iter()
        .filter(|part| part.width > 0 && part.height > 0)
}

fn encloses(outer: Berth, inner: Berth) -> bool {
    outer.at.x <= inner.at.x
        && outer.at.y <= inner.at.y
        && outer.right() >= inner.right()
        && outer.bottom() >= inner.bottom()
}
