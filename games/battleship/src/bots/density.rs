//! Odds from counting where each ship could lie, as if it were alone. It suits any board.

use super::chart::Chart;
use super::rim;
use crate::{Berth, Shape, Size};

/// A hunt looks at about this many berths. A fleet of very many shapes is sampled.
const MOST_BERTHS: usize = 1_500_000;
/// How many times as likely a berth is for each further hit that it explains.
const PER_HIT: f64 = 20.0;

pub fn odds(chart: &Chart) -> Vec<f64> {
    let kinds: Vec<_> = chart.afloat.iter().zip(rim::weights(chart)).collect();
    let lean = |berth: Berth, rim: f64| {
        if chart.size.is_on_rim(berth) {
            rim
        } else {
            1.0
        }
    };
    let mut heat = Heat::new(chart.size);
    if let Some(&hit) = chart.hits.first() {
        // Some ship covers this hit, so its berths share all of the chance.
        let mut options = Vec::new();
        for &(&(shape, count), rim) in &kinds {
            let possible =
                covering(chart, shape, hit).filter_map(|it| Some((it, chart.hits_under(it)?)));
            options.extend(
                possible.map(|(berth, hits)| (berth, hits, count as f64 * lean(berth, rim))),
            );
        }
        let most = options.iter().map(|&(_, hits, _)| hits).max().unwrap_or(0);
        for (_, hits, weight) in &mut options {
            for _ in 0..(most - *hits).min(8) {
                *weight /= PER_HIT;
            }
        }
        let total: f64 = options.iter().map(|&(.., weight)| weight).sum();
        for (berth, _, weight) in options {
            heat.add(berth, weight / total);
        }
        return heat.by_square();
    }
    let stride = (2 * chart.size.area() * kinds.len())
        .div_ceil(MOST_BERTHS)
        .max(1);
    for (&(shape, count), rim) in kinds.into_iter().step_by(stride) {
        let possible = || {
            chart
                .berths(shape)
                .filter(|&berth| chart.hits_under(berth).is_some())
        };
        let total: f64 = possible().map(|berth| lean(berth, rim)).sum();
        let ships = (count * stride) as f64;
        for berth in possible() {
            heat.add(berth, ships * lean(berth, rim) / total);
        }
    }
    heat.by_square()
}

fn covering(chart: &Chart, shape: Shape, index: usize) -> impl Iterator<Item = Berth> {
    let (size, at) = (chart.size, chart.size.square(index));
    let berths = shape.turns().flat_map(move |(width, height)| {
        let row = move |y| {
            ((at.x + 1).saturating_sub(width)..=at.x).map(move |x| Berth::xy(x, y, (width, height)))
        };
        ((at.y + 1).saturating_sub(height)..=at.y).flat_map(row)
    });
    berths.filter(move |&berth| size.holds(berth))
}

/// Adds a weight to a whole rectangle at once, by noting it at the four corners.
struct Heat {
    size: Size,
    corners: Vec<f64>,
}

impl Heat {
    fn new(size: Size) -> Self {
        Self {
            size,
            corners: vec![0.0; (size.columns + 1) * (size.rows + 1)],
        }
    }

    fn add(&mut self, berth: Berth, weight: f64) {
        let stride = self.size.columns + 1;
        self.corners[berth.at.y * stride + berth.at.x] += weight;
        self.corners[berth.at.y * stride + berth.right()] -= weight;
        self.corners[berth.bottom() * stride + berth.at.x] -= weight;
        self.corners[berth.bottom() * stride + berth.right()] += weight;
    }

    fn by_square(self) -> Vec<f64> {
        let mut squares = Vec::with_capacity(self.size.area());
        let mut above = vec![0.0; self.size.columns];
        for row in self
            .corners
            .chunks(self.size.columns + 1)
            .take(self.size.rows)
        {
            let mut in_row = 0.0;
            for (above, corner) in above.iter_mut().zip(row) {
                in_row += corner;
                *above += in_row;
                squares.push(above.max(0.0));
            }
        }
        squares
    }
}
