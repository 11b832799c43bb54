//! Odds from drawing whole layouts that agree with every shot, on a board of up to 128 squares.
//!
//! A layout is built ship by ship, those on hits first. It is weighted by how many ways there were
//! at each step, which makes up for the order.

use arcade_game::Rng;

use super::chart::Chart;
use super::rim;
use crate::Berth;

/// In looks at a berth: about a millisecond.
const WORK: usize = 400_000;
const MOST_LAYOUTS: usize = 1500;

/// A berth, with its squares and those that it keeps clear as bits.
struct Spot {
    kind: usize,
    squares: u128,
    zone: u128,
    weight: f64,
}

/// `None` where the board is too large, or no layout was found.
pub fn odds(chart: &Chart, rng: &mut Rng) -> Option<Vec<f64>> {
    if chart.size.area() > 128 {
        return None;
    }
    let bits = |berth: Berth| {
        berth
            .squares()
            .fold(0_u128, |bits, it| bits | 1 << chart.size.index(it))
    };
    let hits = chart.hits.iter().fold(0_u128, |bits, hit| bits | 1 << hit);
    // The spots on hits, then those in open water by kind.
    let mut groups: Vec<Vec<Spot>> = (0..=chart.afloat.len()).map(|_| Vec::new()).collect();
    for (kind, (&(shape, _), rim)) in chart.afloat.iter().zip(rim::weights(chart)).enumerate() {
        for berth in chart
            .berths(shape)
            .filter(|&berth| chart.hits_under(berth).is_some())
        {
            let squares = bits(berth);
            let zone = berth
                .zones(chart.touch, chart.size)
                .fold(0, |zone, it| zone | bits(it));
            let weight = if chart.size.is_on_rim(berth) {
                rim
            } else {
                1.0
            };
            let group = if squares & hits == 0 { kind + 1 } else { 0 };
            groups[group].push(Spot {
                kind,
                squares,
                zone,
                weight,
            });
        }
    }

    let mut sampler = Sampler {
        chart,
        groups: &groups,
        hits,
        weights: Vec::new(),
        work: 0,
    };
    let (mut odds, mut total) = (vec![0.0; chart.size.area()], 0.0);
    for _ in 0..MOST_LAYOUTS {
        if let Some((mut squares, weight)) = sampler.draw(rng) {
            total += weight;
            while squares != 0 {
                odds[squares.trailing_zeros() as usize] += weight;
                squares &= squares - 1;
            }
        }
        if sampler.work > WORK {
            break;
        }
    }
    total
        .is_normal()
        .then(|| odds.into_iter().map(|weight| weight / total).collect())
}

struct Sampler<'a> {
    chart: &'a Chart,
    groups: &'a [Vec<Spot>],
    hits: u128,
    weights: Vec<f64>,
    work: usize,
}

impl<'a> Sampler<'a> {
    /// The squares of one layout, and its weight.
    fn draw(&mut self, rng: &mut Rng) -> Option<(u128, f64)> {
        let mut left: Vec<usize> = self.chart.afloat.iter().map(|&(_, count)| count).collect();
        let (mut squares, mut closed, mut weight) = (0_u128, 0_u128, 1.0);
        while self.hits & !squares != 0 {
            let hit = 1 << (self.hits & !squares).trailing_zeros();
            let ships = |spot: &Spot| {
                if spot.squares & hit == 0 {
                    0.0
                } else {
                    left[spot.kind] as f64
                }
            };
            let (spot, ways) = self.pick(0, closed, ships, rng)?;
            left[spot.kind] -= 1;
            (squares, closed, weight) = (squares | spot.squares, closed | spot.zone, weight * ways);
        }
        for (kind, &count) in left.iter().enumerate().rev() {
            for _ in 0..count {
                let (spot, ways) = self.pick(kind + 1, closed, |_| 1.0, rng)?;
                (squares, closed, weight) =
                    (squares | spot.squares, closed | spot.zone, weight * ways);
            }
        }
        Some((squares, weight))
    }

    /// A spot of the group that is clear of `closed`, and the weight of all such spots.
    fn pick(
        &mut self,
        group: usize,
        closed: u128,
        ships: impl Fn(&Spot) -> f64,
        rng: &mut Rng,
    ) -> Option<(&'a Spot, f64)> {
        let spots = &self.groups[group];
        self.work += spots.len() + 10;
        self.weights.clear();
        let weight = |spot: &Spot| {
            if spot.squares & closed == 0 {
                spot.weight * ships(spot)
            } else {
                0.0
            }
        };
        self.weights.extend(spots.iter().map(weight));
        Some((
            &spots[rng.weighted(&self.weights)?],
            self.weights.iter().sum(),
        ))
    }
}
