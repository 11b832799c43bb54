//! Learning whether the opponent hides ships along the rim.

use super::chart::Chart;
use crate::Shape;

/// How many times as likely a berth on the rim is, and how common players with that habit are.
const HABITS: [(f64, f64); 4] = [(0.25, 0.03), (1.0, 0.88), (3.0, 0.05), (200.0, 0.04)];
/// Past this many berths in all, the rim is too small a part of the board to matter.
const MOST_BERTHS: usize = 50_000;

/// For each shape afloat, how many times as likely a berth on the rim is, given the match so far.
pub fn weights(chart: &Chart) -> Vec<f64> {
    if 2 * chart.size.area() * (chart.afloat.len() + chart.wrecks.len()) > MOST_BERTHS {
        return vec![1.0; chart.afloat.len()];
    }
    // The berths inland and on the rim: all of them, or those that are still possible.
    let count = |shape: Shape, only_possible: bool| {
        let mut counts = [0.0; 2];
        for berth in chart
            .berths(shape)
            .filter(|&it| !only_possible || chart.hits_under(it).is_some())
        {
            counts[usize::from(chart.size.is_on_rim(berth))] += 1.0;
        }
        counts
    };
    let weighed = |[inland, rim]: [f64; 2], habit: f64| (inland + habit * rim).max(1e-9);

    let mut beliefs = HABITS.map(|(_, share)| share);
    let mut learn = |likelihood: &dyn Fn(f64) -> f64| {
        for (belief, (habit, _)) in beliefs.iter_mut().zip(HABITS) {
            *belief *= likelihood(habit);
        }
        let total: f64 = beliefs.iter().sum();
        beliefs = beliefs.map(|belief| belief / total);
    };
    for &wreck in &chart.wrecks {
        let (all, is_on_rim) = (count(wreck.shape(), false), chart.size.is_on_rim(wreck));
        learn(&|habit| if is_on_rim { habit } else { 1.0 } / weighed(all, habit));
    }
    let possible: Vec<[f64; 2]> = chart
        .afloat
        .iter()
        .map(|&(shape, _)| count(shape, true))
        .collect();
    for (&(shape, ships), &possible) in chart.afloat.iter().zip(&possible) {
        let all = count(shape, false);
        for _ in 0..ships {
            learn(&|habit| weighed(possible, habit) / weighed(all, habit));
        }
    }
    let weight = |&possible: &[f64; 2]| {
        let chances = HABITS
            .iter()
            .zip(beliefs)
            .map(|(&(habit, _), it)| (habit, it / weighed(possible, habit)));
        let (rim, inland) = chances.fold((0.0, 0.0), |(rim, inland), (habit, it)| {
            (rim + habit * it, inland + it)
        });
        rim / inland
    };
    possible.iter().map(weight).collect()
}
