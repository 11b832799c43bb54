//! The computer's play. Each bot scores every square from its view, and fires at the best.

mod chart;
mod density;
mod layouts;
mod rim;

use arcade_game::{Bot, Game, Hint, Opponent, Rng, Seat, Square, Viewer};

use crate::draw::{self, Shading};
use crate::view::{HIT, UNTRIED, View};
use crate::{Berth, Touch};
use chart::Chart;

/// On a long streak of extra shots a bot names several squares at once, so that sinking a huge
/// ship doesn't take a look at the whole board for each square.
const STREAK_PER_SQUARE: usize = 20;
/// Every ship of two or more squares crosses a checkerboard, so hunting on one wastes less.
const CHECKERBOARD_BONUS: f64 = 1.12;

pub fn opponents<G: Game<View = View>>() -> Vec<Opponent<G>> {
    vec![
        Opponent::new(
            "easy",
            "fires at random, and loosely follows hits",
            Level::Easy,
        ),
        Opponent::new(
            "normal",
            "hunts on a checkerboard, and finishes ships",
            Level::Normal,
        )
        .by_default(),
        Opponent::new("hard", "plays the odds", Level::Hard),
    ]
}

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Easy,
    Normal,
    Hard,
}

impl<G: Game<View = View>> Bot<G> for Level {
    fn choose(&self, view: &View, _: &Viewer, rng: &mut Rng) -> String {
        let Some(seat) = view.turn else {
            return self.placing_line(view, rng).to_owned();
        };
        let chart = Chart::new(view, seat.other());
        let scores = match self {
            Self::Easy => easy(&chart, rng),
            Self::Normal => normal(&chart),
            Self::Hard => hard(&chart, odds(&chart, rng)),
        };
        let squares = best_squares(&chart, &scores, 1 + view.streak / STREAK_PER_SQUARE, rng);
        squares
            .iter()
            .map(Square::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl Level {
    fn placing_line(self, view: &View, rng: &mut Rng) -> &'static str {
        // A bot sees the hits on its own ships alone.
        let own = view
            .waters
            .iter()
            .flat_map(|waters| &waters.ships)
            .filter(|it| it.hits.is_some());
        match own.map(|ship| ship.berth).collect::<Option<Vec<Berth>>>() {
            Some(layout) if self != Self::Hard || rng.chance(hiding(view, &layout)) => "ready",
            _ => "random",
        }
    }
}

/// The chance that `hard` keeps a random layout. It leans to the rim, where hunters look last, and
/// away from ships that touch, which give each other away. Every layout stays possible.
fn hiding(view: &View, layout: &[Berth]) -> f64 {
    let size = view.rules.size;
    let is_roomy = 4 * layout.iter().map(|it| it.shape().area()).sum::<usize>() <= size.area();
    if !is_roomy || layout.len() > 12 {
        return 1.0;
    }
    let inland = layout
        .iter()
        .filter(|&&berth| !size.is_on_rim(berth))
        .count();
    let touching =
        |(ship, a): (usize, &Berth)| layout[..ship].iter().any(|b| a.clashes(*b, Touch::Corners));
    let faults = inland.saturating_sub(layout.len() / 3)
        + 2 * layout.iter().enumerate().filter(|&it| touching(it)).count();
    (0..faults)
        .fold(1.0, |chance: f64, _| chance / 2.0)
        .max(0.05)
}

pub fn hint(view: &View, viewer: &Viewer, rng: &mut Rng) -> Option<Hint> {
    let seat: Seat = viewer.seat()?;
    if view.turn.is_none() {
        return Some(
            match view.waters[seat]
                .ships
                .iter()
                .all(|ship| ship.berth.is_some())
            {
                true => Hint::new("ready", "every ship is placed."),
                false => Hint::new("random", "a random layout gives no habit of yours away."),
            },
        );
    }
    let chart = Chart::new(view, seat.other());
    let odds = odds(&chart, rng);
    let best = *best_squares(&chart, &hard(&chart, odds.clone()), 1, rng).first()?;
    let percent = (100.0 * odds[chart.size.index(best)]).min(100.0);
    let chance = if percent < 1.0 {
        "under 1%".to_owned()
    } else {
        format!("about {percent:.0}%")
    };
    let hint = Hint::new(
        best.to_string(),
        format!("the chance of a ship there is {chance}."),
    );
    Some(hint.showing(draw::screen(
        view,
        viewer,
        Some(Shading { odds: &odds, best }),
    )))
}

/// The chance that each square holds a ship.
fn odds(chart: &Chart, rng: &mut Rng) -> Vec<f64> {
    // Ships get in each other's way most where they must keep apart, or must explain the hits.
    let interact = chart.touch != Touch::Any || !chart.hits.is_empty();
    let sampled = interact.then(|| layouts::odds(chart, rng)).flatten();
    sampled.unwrap_or_else(|| density::odds(chart))
}

fn hard(chart: &Chart, mut odds: Vec<f64>) -> Vec<f64> {
    if chart.hits.is_empty() && chart.afloat.iter().all(|(shape, _)| shape.area() > 1) {
        for (index, odds) in odds.iter_mut().enumerate() {
            *odds *= if chart.is_on_checkerboard(index) {
                CHECKERBOARD_BONUS
            } else {
                1.0
            };
        }
    }
    odds
}

fn easy(chart: &Chart, rng: &mut Rng) -> Vec<f64> {
    let mut scores = vec![0.0; chart.marks.len()];
    if rng.chance(0.5) {
        for (next, _) in chart.hits.iter().flat_map(|&hit| chart.neighbours(hit)) {
            scores[next] = 1.0;
        }
    }
    scores
}

fn normal(chart: &Chart) -> Vec<f64> {
    let hunting = |index| 1.0 + f64::from(chart.is_on_checkerboard(index));
    let mut scores: Vec<f64> = (0..chart.marks.len()).map(hunting).collect();
    for (next, opposite) in chart.hits.iter().flat_map(|&hit| chart.neighbours(hit)) {
        let continues_a_line = opposite.is_some_and(|index| chart.marks[index] == HIT);
        scores[next] = scores[next].max(if continues_a_line { 4.0 } else { 3.0 });
    }
    let open = scores.into_iter().zip(&chart.is_blocked);
    open.map(|(score, &is_blocked)| if is_blocked { 0.0 } else { score })
        .collect()
}

/// The `count` untried squares with the best scores. Chance breaks ties.
fn best_squares(chart: &Chart, scores: &[f64], count: usize, rng: &mut Rng) -> Vec<Square> {
    let untried = (0..scores.len()).filter(|&index| chart.marks[index] == UNTRIED);
    let jittered = |index: usize| {
        (
            scores[index] * (1.0 + 1e-9 * rng.fraction()) + 1e-300 * rng.fraction(),
            index,
        )
    };
    let mut ranked: Vec<(f64, usize)> = untried.map(jittered).collect();
    let best_first = |a: &(f64, usize), b: &(f64, usize)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
    if count < ranked.len() {
        ranked.select_nth_unstable_by(count, best_first);
        ranked.truncate(count);
    }
    ranked.sort_by(best_first);
    ranked
        .into_iter()
        .map(|(_, index)| chart.size.square(index))
        .collect()
}
