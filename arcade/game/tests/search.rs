//! The search under secrets, chance and simultaneous moves, in games that can be worked out by hand.

use arcade_game::*;
use serde_json::Value;

const DUEL: u8 = 0;
const GUESS: u8 = 1;
const DICE: u8 = 2;

/// Each seat picks 0, 1 or 2.
///
/// - In `DUEL` they pick at once, as in rock-paper-scissors, but a 2 that meets a 2 loses for the first seat.
/// - In `GUESS` the first seat names a hidden coin for a win or a loss, or picks 2 and wins 7 times in 10.
/// - In `DICE` its pick wins 2, 5 or 3 times in 10.
#[derive(Clone, Default, serde::Serialize)]
struct Small<const KIND: u8> {
    coin: u8,
    picks: [Option<u8>; 2],
    roll: Option<u8>,
}

impl<const KIND: u8> Game for Small<KIND> {
    const INFO: Info = Info::new("small", "Small", "Pick.");
    type Options = NoOptions;
    type Setup = ();
    /// A seat's pick, or a roll.
    type Event = (Option<Seat>, u8);
    type News = Value;
    type View = ();

    fn prepare(_: NoOptions, _: &Table) -> Result<(), Refusal> {
        Ok(())
    }

    fn new(_: &()) -> Result<Self, Refusal> {
        Ok(Self::default())
    }

    fn decide(&self, seat: Seat, line: &str, _: &mut Rng) -> Result<Vec<Self::Event>, Refusal> {
        Ok(vec![(Some(seat), line.parse().map_err(Refusal::invalid)?)])
    }

    fn chance(&self, rng: &mut Rng) -> Option<Self::Event> {
        let is_due = KIND != DUEL && self.picks[0].is_some() && self.roll.is_none();
        is_due.then(|| (None, rng.below(10) as u8))
    }

    fn apply(&mut self, &(seat, number): &Self::Event) -> Result<(), Refusal> {
        *seat.map_or(&mut self.roll, |seat| &mut self.picks[seat]) = Some(number);
        Ok(())
    }

    fn status(&self) -> Status {
        let first_wins = match (KIND, self.picks, self.roll) {
            (DUEL, [Some(a), Some(b)], _) if a == b && a < 2 => return Status::Over(Outcome::Tied),
            (DUEL, [Some(a), Some(b)], _) => a == (b + 1) % 3,
            (DUEL, ..) => return Status::awaiting(|seat| self.picks[seat].is_none()),
            (GUESS, [Some(2), _], Some(roll)) => roll < 7,
            (GUESS, [Some(pick), _], Some(_)) => pick == self.coin,
            (DICE, [Some(pick), _], Some(roll)) => roll < [2, 5, 3][usize::from(pick)],
            _ => return Status::Turn(Seat::First),
        };
        Status::Over(Outcome::Won(Seat::BOTH[usize::from(!first_wins)]))
    }

    fn tell(&self, _: &Self::Event, _: &Viewer) -> Vec<(Value, String)> {
        Vec::new()
    }

    fn view(&self, _: &Viewer) {}

    fn draw((): &(), _: &Viewer) -> Screen {
        Screen::new("Pick.")
    }
}

impl<const KIND: u8> Search for Small<KIND> {
    type Move = u8;
    const COST: u32 = 2000;

    fn imagine((): &(), _: &Viewer, rng: &mut Rng) -> Self {
        let coin = if KIND == GUESS { rng.below(2) as u8 } else { 0 };
        Self {
            coin,
            ..Self::default()
        }
    }

    fn moves(&self, _: Seat, out: &mut Vec<u8>) {
        out.extend(0..3);
    }

    fn line(pick: &u8) -> String {
        pick.to_string()
    }
}

fn best<const KIND: u8>(seat: Seat, seed: u64) -> Prospect {
    let players = ["Ada", "Bo"].map(Player::person);
    let viewer = Viewer::new(Some(seat), &players);
    Findings::of::<Small<KIND>>(&(), &viewer, &mut Rng::new(seed))
        .prospects
        .remove(0)
}

#[test]
fn it_does_not_count_on_knowing_a_secret() {
    for best in (0..10).map(|seed| best::<GUESS>(Seat::First, seed)) {
        assert_eq!((best.line.as_str(), best.is_proven), ("2", false));
        assert!((best.chance - 0.7).abs() < 0.03, "{best:?}");
    }
}

#[test]
fn it_finds_the_odds_of_a_roll() {
    for best in (0..10).map(|seed| best::<DICE>(Seat::First, seed)) {
        assert_eq!((best.line.as_str(), best.is_proven), ("1", false));
        assert!((best.chance - 0.5).abs() < 0.03, "{best:?}");
    }
}

#[test]
fn it_mixes_simultaneous_moves_so_that_no_answer_gains_much() {
    const TRIES: u64 = 150;
    // What the first seat gets, by its pick and the other's. With best play that is -1/9.
    let pays = [[0.0, -1.0, 1.0], [1.0, 0.0, -1.0], [-1.0, 1.0, -1.0]];
    for seat in Seat::BOTH {
        let picks: Vec<usize> = (0..TRIES)
            .map(|seed| best::<DUEL>(seat, seed).line.parse().unwrap())
            .collect();
        let gain = |answer: usize| {
            let gains = picks.iter().map(|&pick| match seat {
                Seat::First => -1.0 / 9.0 - pays[pick][answer],
                _ => pays[answer][pick] + 1.0 / 9.0,
            });
            gains.sum::<f64>() / TRIES as f64
        };
        assert!(
            (0..3).all(|answer| gain(answer) < 0.25),
            "{:?}",
            [0, 1, 2].map(gain)
        );
    }
}
