//! Proofs by counting that a fleet can't fit.

use std::collections::BTreeSet;

use super::problem::Problem;
use crate::{Rules, Shape, Size, Touch};

/// Keeps the number of pairs of measures in check for a fleet of many shapes.
const MOST_SIDES: usize = 12;

/// The reasons that a player can check by hand.
pub(super) fn evident(rules: &Rules) -> Option<String> {
    let (size, shapes) = (rules.size, rules.fleet.iter().map(|ship| ship.shape));
    let lies = |shape: Shape| shape.turns().any(|turn| size.places_for(turn) > 0);
    if let Some(ship) = rules.fleet.iter().find(|ship| !lies(ship.shape)) {
        let (short, long) = (ship.shape.short(), ship.shape.long());
        return Some(format!(
            "the {} is {short}x{long}, too large either way round",
            ship.name
        ));
    }
    let squares: usize = shapes.clone().map(Shape::area).sum();
    if squares > size.area() {
        return Some(format!(
            "the ships cover {squares} squares, and it has {}",
            size.area()
        ));
    }
    // Count the grid's crossing points. Under the corner rule, two ships can share a corner.
    let points: usize = shapes
        .map(|shape| (shape.short() + 1) * (shape.long() + 1))
        .sum();
    let room = (size.columns + 1) * (size.rows + 1);
    let (needed, water) = match rules.touch {
        Touch::Any => return None,
        Touch::Corners => (
            points + 2 - 2 * rules.fleet.len(),
            "the water along their sides",
        ),
        Touch::None => (points, "the water around them"),
    };
    (needed > room).then(|| format!("there is too little room for the ships and {water}"))
}

/// Reasons that rest on how the ships' sides add up.
pub(super) fn refute(problem: &Problem) -> Option<&'static str> {
    let sides = problem
        .kinds
        .iter()
        .flat_map(|(shape, _)| [shape.long(), shape.short()]);
    let mut seen = BTreeSet::new();
    let sides: Vec<usize> = sides
        .filter(|&side| side > 1 && seen.insert(side))
        .take(MOST_SIDES)
        .collect();
    if fails_by_measure(problem, &sides) {
        return Some("ships of these sizes leave gaps that are too narrow for the rest");
    }
    let periods = sides
        .iter()
        .flat_map(|&side| (2..=side).filter(move |&it| side.is_multiple_of(it)));
    let periods: BTreeSet<usize> = periods.collect();
    periods.into_iter().any(|period| fails_by_colouring(problem, period)).then_some(
        "colour its diagonals in turn, and the ships need more squares of one colour than there are",
    )
}

/// Rescales lengths so that any that fit side by side still do. Areas must then fit as well.
/// Such rescalings are known as dual feasible functions.
fn fails_by_measure(problem: &Problem, sides: &[usize]) -> bool {
    let Size { columns, rows } = problem.size;
    let (across, down) = (
        measures(problem, columns, sides),
        measures(problem, rows, sides),
    );
    let fails = |across: &[usize], down: &[usize]| {
        let needs = problem.kinds.iter().map(|&(shape, count)| {
            let areas = shape
                .turns()
                .filter_map(|(w, h)| Some(across.get(w)? * down.get(h)?));
            count * areas.min().unwrap_or(0)
        });
        needs.sum::<usize>() > across[columns] * down[rows]
    };
    across
        .iter()
        .any(|across| down.iter().any(|down| fails(across, down)))
}

/// Each is a table from a length up to `room` to its measure.
fn measures(problem: &Problem, room: usize, sides: &[usize]) -> Vec<Vec<usize>> {
    let table = |measure: &dyn Fn(usize) -> usize| (0..=room).map(measure).collect::<Vec<_>>();
    // No row can be filled further than some sum of the ships' sides.
    let mut reachable = vec![false; room + 1];
    reachable[0] = true;
    for &(shape, count) in &problem.kinds {
        for _ in 0..count.min(room / shape.short()) {
            for sum in (1..=room).rev() {
                let from = |side: usize| sum >= side && reachable[sum - side];
                reachable[sum] |= from(shape.short()) || from(shape.long());
            }
        }
    }
    let usable = reachable.iter().rposition(|&reached| reached).unwrap_or(0);
    let mut measures = vec![table(&|length| length.min(usable))];
    for &side in sides.iter().filter(|&&side| side <= room) {
        measures.push(table(&|length| length / side));
        if 2 * side <= room {
            // A length that leaves no room for `side` takes the whole row, and less takes nothing.
            measures.push(table(&|it| {
                if it > room - side {
                    room
                } else if it < side {
                    0
                } else {
                    it
                }
            }));
            // A length past the middle is charged for the `side`s that it keeps out.
            measures.push(table(&|it| match (2 * it).cmp(&room) {
                std::cmp::Ordering::Less => 2 * (it / side),
                std::cmp::Ordering::Equal => room / side,
                std::cmp::Ordering::Greater => 2 * (room / side - (room - it) / side),
            }));
        }
    }
    measures
}

/// With `period` colours along the diagonals, each ship covers at least so many of any colour.
fn fails_by_colouring(problem: &Problem, period: usize) -> bool {
    let rarest = |width: usize, height: usize| {
        let (odd_width, odd_height) = (width % period, height % period);
        (width * height - odd_width * odd_height) / period
            + (odd_width + odd_height).saturating_sub(period)
    };
    let needs = problem
        .kinds
        .iter()
        .map(|(it, count)| count * rarest(it.short(), it.long()));
    needs.sum::<usize>() > rarest(problem.size.columns, problem.size.rows)
}
