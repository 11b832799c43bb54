//! The engine, through a small game with chance, a secret and a bot that learns.

use arcade_game::engine::{Cabinet, Command, Concession, Match, Record, Replay, Terms};
use arcade_game::screen::{Choice, Choices};
use arcade_game::{
    Bot, Conformance, Game, Info, Opponent, Outcome, Player, Refusal, Rng, SavePart, Screen, Seat,
    Square, Status, Table, Venue, Viewer,
};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const SOUND: u8 = 0;
const PANICS: u8 = 1;
const OFFERS_NOTHING: u8 = 2;
const UNSEEDED: u8 = 3;
const SECOND_FORMAT: u8 = 4;
const OFF_BY_ONE: u8 = 5;

/// Both seats bid in secret, and a die is added to each bid. `KIND` gives the game a quirk.
#[derive(Clone)]
struct Auction<const KIND: u8 = SOUND> {
    rounds: u32,
    bids: [Option<u8>; 2],
    totals: [u32; 2],
}

#[derive(clap::Args)]
struct Options {
    #[arg(long, default_value_t = 6)]
    rounds: u32,
}

#[derive(Serialize, Deserialize)]
enum Event {
    Bid(Seat, u8),
    Roll([u8; 2]),
}

#[derive(Serialize)]
#[serde(tag = "kind")]
enum News {
    Totals { totals: [u32; 2] },
}

#[derive(Clone)]
struct Counter(u32);

impl<const KIND: u8> Bot<Auction<KIND>> for Counter {
    fn observe(&mut self, News::Totals { totals }: &News) {
        self.0 = self.0.wrapping_mul(31).wrapping_add(totals[0]);
    }

    fn choose(&self, _: &Value, _: &Viewer, _: &mut Rng) -> String {
        (self.0 % 3 + 1).to_string()
    }
}

impl<const KIND: u8> Game for Auction<KIND> {
    const INFO: Info = Info::new("auction", "Auction", "Bid.")
        .with_format(if KIND == SECOND_FORMAT { 2 } else { 1 });
    type Options = Options;
    type Setup = u32;
    type Event = Event;
    type News = News;
    type View = Value;

    fn prepare(options: Options, _: &Table) -> Result<u32, Refusal> {
        Ok(options.rounds)
    }

    fn new(&rounds: &u32) -> Result<Self, Refusal> {
        Ok(Self {
            rounds,
            bids: [None; 2],
            totals: [0; 2],
        })
    }

    fn decide(&self, seat: Seat, line: &str, _: &mut Rng) -> Result<Vec<Event>, Refusal> {
        assert!(KIND != PANICS || line.parse::<u8>().is_ok(), "not a number");
        Ok(vec![Event::Bid(
            seat,
            line.parse().map_err(Refusal::invalid)?,
        )])
    }

    fn chance(&self, rng: &mut Rng) -> Option<Event> {
        static ROLLS: std::sync::atomic::AtomicU8 = std::sync::atomic::AtomicU8::new(0);
        let mut die = |()| match KIND {
            UNSEEDED => ROLLS.fetch_add(1, std::sync::atomic::Ordering::Relaxed),
            _ => rng.below(6) as u8,
        };
        (!self.bids.contains(&None)).then(|| Event::Roll([(); 2].map(&mut die)))
    }

    fn apply(&mut self, event: &Event) -> Result<(), Refusal> {
        match *event {
            Event::Bid(seat, bid @ 1..=3) => self.bids[seat] = Some(bid),
            Event::Bid(_, 4) if KIND == OFF_BY_ONE => panic!("one past the last bid"),
            Event::Bid(..) => return Err("Bid 1 to 3.".into()),
            Event::Roll(dice) => {
                self.rounds = self.rounds.checked_sub(1).ok_or("No round is left.")?;
                for seat in Seat::BOTH {
                    self.totals[seat] +=
                        u32::from(dice[seat]) + u32::from(self.bids[seat].take().ok_or("No bid.")?);
                }
            }
        }
        Ok(())
    }

    fn status(&self) -> Status {
        match self.rounds {
            0 => Status::Over(Outcome::by_score(self.totals)),
            _ => Status::awaiting(|seat| self.bids[seat].is_none()),
        }
    }

    fn tell(&self, event: &Event, _: &Viewer) -> Vec<(News, String)> {
        let totals = || {
            (
                News::Totals {
                    totals: self.totals,
                },
                format!("{:?}", self.totals),
            )
        };
        matches!(event, Event::Roll(_))
            .then(totals)
            .into_iter()
            .collect()
    }

    fn view(&self, viewer: &Viewer) -> Value {
        let bids = Seat::BOTH.map(|seat| self.bids[seat].filter(|_| viewer.sees(seat)));
        json!({"totals": self.totals, "bids": bids})
    }

    fn draw(_: &Value, _: &Viewer) -> Screen {
        let bids = ["1", "2", "3"].map(|bid| Choice::new(bid).enabled(KIND != OFFERS_NOTHING));
        Screen::new("Bid.").with(Choices::new(bids))
    }

    fn opponents() -> Vec<Opponent<Self>> {
        vec![
            Opponent::new("counter", "counts", Counter(0)),
            Opponent::random(),
        ]
    }

    fn free_to_undo(event: &Event) -> bool {
        matches!(event, Event::Bid(..))
    }

    fn upgrade(_: u32, part: SavePart, json: &mut Value) -> Result<(), Refusal> {
        if part == SavePart::Setup {
            *json = json!(json.as_u64().ok_or("The rounds are no number.")? + 100);
        }
        Ok(())
    }
}

fn cabinet() -> Cabinet {
    Cabinet::of::<Auction>()
}

fn start(opponent: Player, seed: u64, rounds: u32) -> Match {
    let table = Table::new(vec![Player::person("Ada"), opponent], Venue::Local);
    cabinet()
        .start(
            &table,
            Terms::new("id".into(), seed, vec![format!("--rounds={rounds}")]),
        )
        .unwrap()
}

fn view(game: &Match) -> Value {
    game.frame(Some(Seat::First), Vec::new()).update.view
}

fn reloaded(game: &Match) -> Match {
    cabinet()
        .load(Record::parse(&game.record().to_json().unwrap()).unwrap())
        .unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    })]

    /// Whatever the way there, a position is the one that its moves give when played straight.
    #[test]
    fn history_is_only_its_moves(seed: u64, steps in prop::collection::vec(0..8_u8, 0..40)) {
        let mut game = start(Player::computer("counter"), seed, 8);
        let (mut made, mut undone) = (Vec::new(), Vec::new());
        for step in steps {
            match step {
                5 => {
                    prop_assert_eq!(game.undo().is_ok(), !made.is_empty());
                    undone.extend(made.pop());
                }
                6 => {
                    prop_assert_eq!(game.redo().is_ok(), !undone.is_empty());
                    made.extend(undone.pop());
                }
                7 => game = reloaded(&game),
                bid => {
                    let is_legal = (1..=3).contains(&bid) && made.len() < 8;
                    prop_assert_eq!(game.play(Seat::First, &bid.to_string()).is_ok(), is_legal);
                    if is_legal {
                        made.push(bid);
                        undone.clear();
                    }
                }
            }
            let mut straight = start(Player::computer("counter"), seed, 8);
            for bid in &made {
                straight.play(Seat::First, &bid.to_string()).unwrap();
            }
            prop_assert_eq!(view(&game), view(&straight));
        }
    }

    #[test]
    fn the_order_of_arrival_does_not_matter(seed: u64, orders: [bool; 5]) {
        let [mut steady, mut mixed] = [(); 2].map(|()| start(Player::person("Bo"), seed, 5));
        for swapped in orders {
            for seat in Seat::BOTH {
                steady.play(seat, "2").unwrap();
            }
            let first = if swapped { Seat::Second } else { Seat::First };
            for seat in [first, first.other()] {
                mixed.play(seat, "2").unwrap();
            }
        }
        prop_assert_eq!(view(&steady), view(&mixed));
    }

    #[test]
    fn squares_read_back(x in 0..1000_usize, y in 0..1000_usize) {
        prop_assert_eq!(
            Square::new(x, y).to_string().to_uppercase().parse(),
            Ok(Square::new(x, y))
        );
    }
}

#[test]
fn a_learning_bot_is_rebuilt_across_snapshots() {
    let [mut straight, mut wandering] =
        [(); 2].map(|()| start(Player::computer("counter"), 1, 9999));
    for _ in 0..1030 {
        straight.play(Seat::First, "1").unwrap();
    }
    for _ in 0..1060 {
        wandering.play(Seat::First, "1").unwrap();
    }
    for _ in 0..60 {
        wandering.undo().unwrap();
    }
    for _ in 0..30 {
        wandering.play(Seat::First, "1").unwrap();
    }
    assert_eq!(view(&straight), view(&wandering));
}

#[test]
fn only_an_undo_that_revealed_something_makes_practice() {
    let mut game = start(Player::person("Bo"), 1, 3);
    game.play(Seat::First, "1").unwrap();
    game.undo().unwrap();
    assert!(!game.is_practice());
    for seat in Seat::BOTH {
        game.play(seat, "1").unwrap();
    }
    game.undo().unwrap();
    assert!(
        game.take_news()
            .take(None)
            .iter()
            .any(|notice| notice.kind == "practice")
    );
    game.redo().unwrap();
    assert!(reloaded(&game).is_practice());
}

#[test]
fn a_concession_ends_the_match_out_of_turn_and_pays_the_winner() {
    let mut game = start(Player::person("Bo"), 1, 3);
    game.play(Seat::First, "1").unwrap();
    game.concede(Seat::First, Concession::Resigned).unwrap();
    let game = reloaded(&game);
    assert_eq!(game.status(), Status::Over(Outcome::Won(Seat::Second)));
    assert_eq!(Seat::BOTH.map(|seat| game.points(seat)), [0, 100]);
    assert!(game.screen(Some(Seat::Second)).lines().is_empty());
}

#[test]
fn a_replay_keeps_the_secrets_of_an_unfinished_match_and_branches_as_practice() {
    let mut game = start(Player::person("Bo"), 1, 3);
    game.play(Seat::First, "3").unwrap();
    let mut replay = Replay::new(cabinet(), game.record()).unwrap();
    replay.go("last").unwrap();
    assert_eq!(replay.frame().update.view["bids"], json!([null, null]));
    let branch = replay.branch("other".into()).unwrap();
    assert!(branch.is_practice());
    assert_eq!(branch.status(), Status::Turn(Seat::Second));
}

#[test]
fn older_formats_are_upgraded_and_newer_ones_refused_by_name() {
    let (old, new) = (
        start(Player::person("Bo"), 1, 3).record(),
        Cabinet::of::<Auction<SECOND_FORMAT>>(),
    );
    let upgraded = new.load(old.clone()).unwrap().record();
    assert!(upgraded.to_json().unwrap().contains("\"setup\": 103"));
    assert!(
        cabinet()
            .load(upgraded)
            .err()
            .unwrap()
            .to_string()
            .contains("Auction format 2")
    );
    let future = old
        .to_json()
        .unwrap()
        .replace("\"format\": 1", "\"format\": 7");
    assert!(
        Record::parse(&future)
            .unwrap_err()
            .to_string()
            .contains("format 7")
    );
}

#[test]
fn commands_ignore_case_and_refuse_what_is_not_text() {
    assert_eq!(
        "  !SAVE My Game ".parse(),
        Ok(Command::Save(Some("My Game".into())))
    );
    for line in [
        "!undo twice",
        "!",
        "a\u{1b}[2J",
        "ro\u{fffd}ck",
        &"x".repeat(65_537),
    ] {
        assert!(
            line.parse::<Command>()
                .unwrap_err()
                .to_string()
                .starts_with("Invalid input")
        );
    }
}

#[test]
fn conformance_passes_a_sound_game_and_names_what_a_faulty_one_broke() {
    assert_eq!(Conformance::of::<Auction>().report(), Ok(()));
    for (report, rule) in [
        (Conformance::of::<Auction<PANICS>>().report(), "never panic"),
        (
            Conformance::of::<Auction<OFFERS_NOTHING>>().report(),
            "has a move",
        ),
        (
            Conformance::of::<Auction<OFF_BY_ONE>>().report(),
            "set to 4",
        ),
        (Conformance::of::<Auction<UNSEEDED>>().report(), "same seed"),
    ] {
        let report = report.unwrap_err();
        assert!(
            report.contains(rule) && report.contains("--seed 1") && report.contains("Your lines:"),
            "{report}"
        );
    }
}
