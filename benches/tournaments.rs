//! How long a Swiss round of the largest field takes to pair: `cargo bench --bench tournaments`.

use std::time::{Duration, Instant};

use arcade_game::Rng;
use arcade_game::Verdict::{Lost, Tied, Won};
use arcade_game::engine::Cabinet;
use arcade_server::wire::{Format, MatchRequest};
use arcade_tournament::{Score, Stored, Tournament};

fn main() {
    let (mut rng, mut baseline) = (Rng::new(1), None);
    for entrants in [32, 256] {
        let mut order = MatchRequest::default();
        (order.game, order.tournament) = ("rps".into(), Some(Format::Swiss));
        (order.bots, order.swiss_rounds) = (entrants, Some(15));
        let facts =
            Stored::fresh("id".into(), 1, order, "Ada", Vec::new(), &["random"]).expect("an order");
        let mut tournament =
            Tournament::new(facts, &[Cabinet::of::<arcade_rps::Rps>()]).expect("a game");
        let mut slowest = Duration::ZERO;
        while !tournament.has_ended() {
            let started = Instant::now();
            if tournament.start().is_err() {
                tournament.advance();
            }
            slowest = slowest.max(started.elapsed());
            for due in tournament.due() {
                let verdicts = [[Won, Lost], [Lost, Won], [Tied; 2]][rng.below(3)];
                tournament.record(due, Score::new(&verdicts, &[], [None, None]));
            }
        }
        let times = slowest.div_duration_f64(*baseline.get_or_insert(slowest));
        println!(
            "the slowest round of {entrants} entrants: {slowest:.1?}, {times:.0} times that of 32"
        );
    }
}
