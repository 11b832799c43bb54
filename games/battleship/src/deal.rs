//! Random layouts.

use arcade_game::Rng;

use crate::{Berth, Board, Rules, Shape, Size, fit};

/// In comparisons of two berths. The ten ships that may not touch take about 100,000.
const DRAWING_WORK: usize = 3_000_000;
const SHUFFLING_WORK: usize = 2_000_000;
const MOVES_PER_SHIP: usize = 300;

impl Board {
    /// A berth for every ship, which keeps the placed ones where they lie.
    ///
    /// On a roomy board every such layout is equally likely. On a tight one it comes from a bounded
    /// search, and is then shuffled. `None` means that the search found no room.
    pub fn random_layout(&self, rng: &mut Rng) -> Option<Vec<Berth>> {
        draw_evenly(self.rules(), self.berths(), rng).or_else(|| {
            let layout = fit::complete(self.rules(), self.berths(), rng)?;
            Some(shuffled(self.rules(), layout, self.berths(), rng))
        })
    }
}

/// Starts the whole fleet again after any clash, which is what keeps the odds even.
fn draw_evenly(rules: &Rules, placed: &[Option<Berth>], rng: &mut Rng) -> Option<Vec<Berth>> {
    let mut layout: Vec<Berth> = placed.iter().flatten().copied().collect();
    let kept = layout.len();
    let unplaced = rules
        .fleet
        .iter()
        .zip(placed)
        .filter(|(_, berth)| berth.is_none());
    let shapes: Vec<Shape> = unplaced.map(|(ship, _)| ship.shape).collect();
    let mut work = 0;
    while let Some(&shape) = shapes.get(layout.len() - kept) {
        work += layout.len() + 4;
        let berth = any_berth(rules.size, shape, rng).filter(|_| work < DRAWING_WORK)?;
        match layout.iter().any(|other| other.clashes(berth, rules.touch)) {
            true => layout.truncate(kept),
            false => layout.push(berth),
        }
    }
    let mut drawn = layout.into_iter().skip(kept);
    placed
        .iter()
        .map(|berth| berth.or_else(|| drawn.next()))
        .collect()
}

/// Every berth on the empty board is as likely.
fn any_berth(size: Size, shape: Shape, rng: &mut Rng) -> Option<Berth> {
    let mut place = rng.below(shape.turns().map(|turn| size.places_for(turn)).sum());
    for turn in shape.turns() {
        if place < size.places_for(turn) {
            let across = size.columns + 1 - turn.0;
            return Some(Berth::xy(place % across, place / across, turn));
        }
        place -= size.places_for(turn);
    }
    None
}

/// Mirrors a layout if none of it is `fixed`, and then moves its free ships about at random.
pub(crate) fn shuffled(
    rules: &Rules,
    mut layout: Vec<Berth>,
    fixed: &[Option<Berth>],
    rng: &mut Rng,
) -> Vec<Berth> {
    let Size { columns, rows } = rules.size;
    let free: Vec<usize> = (0..layout.len())
        .filter(|&ship| fixed[ship].is_none())
        .collect();
    if free.len() == layout.len() {
        let [across, down, turn] = [(); 3].map(|()| rng.chance(0.5));
        for berth in &mut layout {
            let x = if across {
                columns - berth.right()
            } else {
                berth.at.x
            };
            let y = if down {
                rows - berth.bottom()
            } else {
                berth.at.y
            };
            let mirrored = Berth::xy(x, y, (berth.width, berth.height));
            *berth = if turn && columns == rows {
                mirrored.transposed()
            } else {
                mirrored
            };
        }
    }
    for _ in 0..(MOVES_PER_SHIP * free.len()).min(SHUFFLING_WORK * 4 / layout.len()) {
        let Some(&ship) = rng.pick(&free) else { break };
        let old = layout[ship];
        let nudge = |at: usize, rng: &mut Rng| (at + rng.below(3)).saturating_sub(1);
        let nudged = Berth::xy(
            nudge(old.at.x, rng),
            nudge(old.at.y, rng),
            (old.width, old.height),
        );
        let jump = rng
            .chance(0.6)
            .then(|| any_berth(rules.size, old.shape(), rng))
            .flatten();
        let new = jump.unwrap_or(nudged);
        let mut others = layout
            .iter()
            .enumerate()
            .filter(|&(other, _)| other != ship);
        if rules.size.holds(new) && !others.any(|(_, other)| other.clashes(new, rules.touch)) {
            layout[ship] = new;
        }
    }
    layout
}
