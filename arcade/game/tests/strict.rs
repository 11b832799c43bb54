//! The strict test finds each mistake that is put into a sound game.

use arcade_game::screen::{Choice, Choices, Picture};
use arcade_game::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const SOUND: u8 = 0;
const TELLS_THE_DEAL: u8 = 1;
const SHOWS_BOTH_CARDS: u8 = 2;
const PANICS_AT_THE_END: u8 = 3;
const NEVER_ENDS: u8 = 4;
const OFFERS_TOO_MUCH: u8 = 5;
const TAKES_NONSENSE: u8 = 6;
const SHARES_A_KEY: u8 = 7;
const TOO_WIDE: u8 = 8;
const SHOWS_SPECTATORS: u8 = 9;
const IMAGINES_AFRESH: u8 = 10;
const LISTS_TOO_MUCH: u8 = 11;
const LISTS_TOO_LITTLE: u8 = 12;
const MAKES_OTHERWISE: u8 = 13;
const TELLS_LATER: u8 = 14;

const GOAL: u32 = 200;

/// Each seat has a secret card. They count up by 1 or 2, and at the goal the higher card wins.
#[derive(Clone, Default)]
struct Count<const FAULT: u8> {
    cards: Option<[u8; 2]>,
    total: u32,
    turn: Seat,
}

#[derive(Serialize, Deserialize)]
enum Event {
    Deal([u8; 2]),
    Add(u8),
}

#[derive(Serialize)]
struct View {
    cards: [Option<u8>; 2],
    total: u32,
    turn: Seat,
}

impl<const FAULT: u8> Game for Count<FAULT> {
    const INFO: Info = Info::new("count", "Count", "Count up.");
    type Options = NoOptions;
    type Setup = ();
    type Event = Event;
    type News = Value;
    type View = View;

    fn prepare(_: NoOptions, _: &Table) -> Result<(), Refusal> {
        Ok(())
    }

    fn new(_: &()) -> Result<Self, Refusal> {
        Ok(Self::default())
    }

    fn chance(&self, rng: &mut Rng) -> Option<Event> {
        self.cards
            .is_none()
            .then(|| Event::Deal([(); 2].map(|()| rng.below(3) as u8)))
    }

    fn decide(&self, _: Seat, line: &str, _: &mut Rng) -> Result<Vec<Event>, Refusal> {
        let step = match line.parse() {
            Err(_) if FAULT == TAKES_NONSENSE => 1,
            step => step.map_err(Refusal::invalid)?,
        };
        Ok(vec![Event::Add(step)])
    }

    fn apply(&mut self, event: &Event) -> Result<(), Refusal> {
        match *event {
            Event::Deal(cards) => self.cards = Some(cards),
            Event::Add(step @ 1..=2) => {
                self.total += u32::from(step);
                self.turn = self.turn.other();
                assert!(FAULT != PANICS_AT_THE_END || self.total < GOAL);
            }
            Event::Add(_) => return Err("Add 1 or 2.".into()),
        }
        Ok(())
    }

    fn status(&self) -> Status {
        match self.cards {
            Some(cards) if self.total >= GOAL && FAULT != NEVER_ENDS => {
                Status::Over(Outcome::by_score(cards))
            }
            _ => Status::Turn(self.turn),
        }
    }

    fn tell(&self, event: &Event, _: &Viewer) -> Vec<(Value, String)> {
        let text = match (event, FAULT) {
            (Event::Deal(cards), TELLS_THE_DEAL) => format!("Dealt {cards:?}."),
            (Event::Add(_), TELLS_LATER) if self.total > GOAL / 2 => format!("{:?}", self.cards),
            (Event::Deal(_), _) => "Dealt.".to_owned(),
            (Event::Add(step), _) => format!("{step} more."),
        };
        vec![(json!({"kind": "news"}), text)]
    }

    fn view(&self, viewer: &Viewer) -> View {
        let leaks =
            FAULT == SHOWS_BOTH_CARDS || FAULT == SHOWS_SPECTATORS && viewer.seat().is_none();
        let card = |seat| Some(self.cards?[seat]).filter(|_| leaks || viewer.sees(seat));
        View {
            cards: Seat::BOTH.map(card),
            total: self.total,
            turn: self.turn,
        }
    }

    fn draw(view: &View, _: &Viewer) -> Screen {
        let steps = if FAULT == OFFERS_TOO_MUCH {
            "123"
        } else {
            "12"
        };
        let button =
            |step: char| Choice::new(step).key(if FAULT == SHARES_A_KEY { 'a' } else { step });
        let bar = "#".repeat(view.total as usize % if FAULT == TOO_WIDE { 200 } else { 50 });
        Screen::new("Add.")
            .with(Picture::new("", bar))
            .with(Choices::new(steps.chars().map(button)))
    }

    fn opponents() -> Vec<Opponent<Self>> {
        match FAULT {
            SOUND | IMAGINES_AFRESH..=MAKES_OTHERWISE => Opponent::searching(),
            _ => vec![Opponent::random()],
        }
    }
}

impl<const FAULT: u8> Search for Count<FAULT> {
    type Move = u8;

    fn imagine(view: &View, _: &Viewer, rng: &mut Rng) -> Self {
        Self {
            cards: Some(view.cards.map(|card| card.unwrap_or(rng.below(3) as u8))),
            total: if FAULT == IMAGINES_AFRESH {
                0
            } else {
                view.total
            },
            turn: view.turn,
        }
    }

    fn moves(&self, _: Seat, out: &mut Vec<u8>) {
        out.extend(1..=2 + u8::from(FAULT == LISTS_TOO_MUCH) - u8::from(FAULT == LISTS_TOO_LITTLE));
    }

    fn line(step: &u8) -> String {
        step.to_string()
    }

    fn make(&mut self, _: Seat, &step: &u8, _: &mut Rng) {
        self.total += if FAULT == MAKES_OTHERWISE {
            1
        } else {
            step.into()
        };
        self.turn = self.turn.other();
    }
}

fn report<const FAULT: u8>() -> Result<(), String> {
    let test = Conformance::strict::<Count<FAULT>>()
        .seeds(2)
        .secret(|game, seat, rng| {
            if let Some(cards) = &mut game.cards {
                cards[seat.other()] = rng.below(3) as u8;
            }
        });
    test.report()
}

/// Release 1's test is as lenient as it was.
fn only_the_strict_test_says<const FAULT: u8>(words: &str) {
    let report = report::<FAULT>().unwrap_err();
    assert!(report.contains(words), "{report}");
    assert!(report.contains("arcade play count --seed") && report.contains("Your lines: ["));
    assert_eq!(Conformance::of::<Count<FAULT>>().seeds(1).report(), Ok(()));
}

#[test]
fn a_sound_game_passes() {
    assert_eq!(report::<SOUND>(), Ok(()));
}

#[test]
fn leaks_are_found() {
    only_the_strict_test_says::<TELLS_THE_DEAL>("News must keep secrets");
    only_the_strict_test_says::<TELLS_LATER>("News must keep secrets");
    only_the_strict_test_says::<SHOWS_BOTH_CARDS>(
        "what seat 0 sees changes with it: /View/cards/1",
    );
    only_the_strict_test_says::<SHOWS_SPECTATORS>("what a spectator sees changes");
}

#[test]
fn a_match_is_played_to_its_end() {
    only_the_strict_test_says::<PANICS_AT_THE_END>("never panic");
    only_the_strict_test_says::<NEVER_ENDS>("still on after 5000 random moves");
}

#[test]
fn a_screen_has_to_be_usable() {
    only_the_strict_test_says::<OFFERS_TOO_MUCH>("\"3\" is refused: Add 1 or 2.");
    only_the_strict_test_says::<TAKES_NONSENSE>("is taken for a move");
    only_the_strict_test_says::<SHARES_A_KEY>("\"1\" and \"2\" are both on 'a'");
    only_the_strict_test_says::<TOO_WIDE>("fits 80 columns, but its picture is 8");
}

#[test]
fn the_search_has_to_agree_with_the_rules() {
    let says = |report: Result<(), String>, words: &str| {
        assert!(report.as_ref().unwrap_err().contains(words), "{report:?}");
    };
    says(
        report::<IMAGINES_AFRESH>(),
        "What `imagine` gives has the view",
    );
    says(
        report::<LISTS_TOO_MUCH>(),
        "`moves` lists legal moves, but \"3\"",
    );
    says(report::<LISTS_TOO_LITTLE>(), "it lacks \"2\"");
    says(report::<MAKES_OTHERWISE>(), "`make` does what `apply` does");
}
