//! The end of a match, through a game whose die rolls after every move.

use arcade_game::engine::{Cabinet, Match, Terms};
use arcade_game::{
    Game, Info, NoOptions, Outcome, Player, Refusal, Rng, Screen, Seat, Status, Table, Venue,
    Viewer,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// Say anything, and the die rolls. Say `Stop`, and you have won.
#[derive(Clone, Default)]
struct Dice {
    must_roll: bool,
    rolls: u32,
    has_stopped: bool,
}

#[derive(Serialize, Deserialize)]
enum Event {
    Said(String),
    Rolled,
}

impl Game for Dice {
    const INFO: Info = Info::new("dice", "Dice", "Roll.").solo().keeping_case();
    type Options = NoOptions;
    type Setup = ();
    type Event = Event;
    type News = Value;
    type View = u32;

    fn prepare(_: NoOptions, _: &Table) -> Result<(), Refusal> {
        Ok(())
    }

    fn new((): &()) -> Result<Self, Refusal> {
        Ok(Self::default())
    }

    fn decide(&self, _: Seat, line: &str, _: &mut Rng) -> Result<Vec<Event>, Refusal> {
        Ok(vec![Event::Said(line.to_owned())])
    }

    fn chance(&self, _: &mut Rng) -> Option<Event> {
        self.must_roll.then_some(Event::Rolled)
    }

    fn apply(&mut self, event: &Event) -> Result<(), Refusal> {
        self.must_roll = matches!(event, Event::Said(_));
        match event {
            Event::Said(word) => self.has_stopped = word == "Stop",
            Event::Rolled => self.rolls += 1,
        }
        Ok(())
    }

    fn status(&self) -> Status {
        // Until the die has rolled, it looks like the end after any word.
        match self.has_stopped || self.must_roll {
            true => Status::Over(Outcome::Won(Seat::First)),
            false => Status::Turn(Seat::First),
        }
    }

    fn tell(&self, _: &Event, viewer: &Viewer) -> Vec<(Value, String)> {
        let text = if viewer.hindsight() {
            "after"
        } else {
            "during"
        };
        vec![(json!({"kind": "when"}), text.to_owned())]
    }

    fn view(&self, _: &Viewer) -> u32 {
        self.rolls
    }

    fn draw(_: &u32, _: &Viewer) -> Screen {
        Screen::new("Say something.")
    }
}

fn played() -> Match {
    let table = Table::new(vec![Player::person("Ada")], Venue::Local);
    let terms = Terms::new("id".into(), 1, Vec::new());
    let mut game = Cabinet::of::<Dice>().start(&table, terms).unwrap();
    for line in ["Go On", "Stop"] {
        game.play(Seat::First, line).unwrap();
    }
    game
}

#[test]
fn no_die_rolls_once_the_match_has_ended() {
    let frame = played().frame(Some(Seat::First), Vec::new());
    assert_eq!(frame.update.view, 1);
}

#[test]
fn the_last_event_is_told_with_hindsight() {
    let news = played().take_news().take(Some(Seat::First));
    let told = news.iter().filter(|notice| notice.kind == "when");
    let texts: Vec<&str> = told.map(|notice| &*notice.text).collect();
    assert_eq!(texts, ["during", "during", "after"]);
}

#[test]
fn a_line_is_stored_as_typed_where_the_game_keeps_case() {
    let save = serde_json::to_value(played().record()).unwrap();
    assert_eq!(save["moves"][0]["line"], "Go On");
}

#[test]
fn nobody_is_awaited_where_nobody_is_due() {
    let status = Status::awaiting(|_| false);
    assert!(Seat::BOTH.iter().all(|&seat| !status.awaits(seat)));
}
