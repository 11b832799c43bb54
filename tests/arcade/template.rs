//! The game that `new-game` starts from.

use arcade_game::{Findings, Game, Outcome, Player, Rng, Search, Seat, Status, Viewer};

#[path = "../../arcade/launcher/template/solo.rs.in"]
mod for_one;
#[path = "../../examples/five.rs"]
#[expect(dead_code, reason = "its `main` runs only as an example")]
mod grown_in_the_tutorial;
#[path = "../../arcade/launcher/template/lib.rs.in"]
mod written;
use written::Rules;

#[test]
fn hard_loses_to_no_line_of_play() {
    fn explore(game: &Rules, hard: Seat, rng: &mut Rng) {
        let Status::Turn(seat) = game.status() else {
            return assert_ne!(game.status(), Status::Over(Outcome::Won(hard.other())));
        };
        let (players, mut moves) = (["Ada", "Bo"].map(Player::person), Vec::new());
        game.moves(seat, &mut moves);
        if seat == hard {
            let findings = Findings::of::<Rules>(game, &Viewer::new(Some(seat), &players), rng);
            moves.retain(|chosen| Rules::line(chosen) == findings.prospects[0].line);
            assert_eq!(moves.len(), 1);
        }
        for chosen in moves {
            let mut next = game.clone();
            next.make(seat, &chosen, rng);
            explore(&next, hard, rng);
        }
    }
    for hard in Seat::BOTH {
        explore(&Rules::new(&()).unwrap(), hard, &mut Rng::new(1));
    }
}
