//! The strict test finds each mistake that is put into a sound game.

use std::cell::Cell;

use arcade_game::screen::{Choice, Choices, Picture};
use arcade_game::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use Fault::*;

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    Sound,
    TellsTheDeal,
    ShowsBothCards,
    PanicsAtTheEnd,
    NeverEnds,
    OffersTooMuch,
    TakesNonsense,
    SharesAKey,
    TooWide,
    ShowsSpectators,
    ImaginesAfresh,
    ListsTooMuch,
    ListsTooLittle,
    MakesOtherwise,
    SeesFalseWins,
    TellsLater,
    EndsAtOnce,
    EveryoneLoses,
}

thread_local! {
    /// A type for each fault would build the whole engine once for each.
    static FAULT: Cell<Fault> = const { Cell::new(Sound) };
}

fn has(fault: Fault) -> bool {
    FAULT.get() == fault
}

const GOAL: u32 = 200;

/// Each seat has a secret card. They count up by 1 or 2, and at the goal the higher card wins.
#[derive(Clone, Default)]
struct Count {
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

impl Game for Count {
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
            Err(_) if has(TakesNonsense) => 1,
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
                assert!(!has(PanicsAtTheEnd) || self.total < GOAL);
            }
            Event::Add(_) => return Err("Add 1 or 2.".into()),
        }
        Ok(())
    }

    fn status(&self) -> Status {
        match self.cards {
            _ if has(EndsAtOnce) => Status::Over(Outcome::Tied),
            _ if has(EveryoneLoses) && self.total >= GOAL => Status::Over(Outcome::Lost),
            Some(cards) if self.total >= GOAL && !has(NeverEnds) => {
                Status::Over(Outcome::by_score(cards))
            }
            _ => Status::Turn(self.turn),
        }
    }

    fn tell(&self, event: &Event, _: &Viewer) -> Vec<(Value, String)> {
        let text = match (event, FAULT.get()) {
            (Event::Deal(cards), TellsTheDeal) => format!("Dealt {cards:?}."),
            (Event::Add(_), TellsLater) if self.total > GOAL / 2 => format!("{:?}", self.cards),
            (Event::Deal(_), _) => "Dealt.".to_owned(),
            (Event::Add(step), _) => format!("{step} more."),
        };
        vec![(json!({"kind": "news"}), text)]
    }

    fn view(&self, viewer: &Viewer) -> View {
        let leaks = has(ShowsBothCards) || has(ShowsSpectators) && viewer.seat().is_none();
        let card = |seat| Some(self.cards?[seat]).filter(|_| leaks || viewer.sees(seat));
        View {
            cards: Seat::BOTH.map(card),
            total: self.total,
            turn: self.turn,
        }
    }

    fn draw(view: &View, _: &Viewer) -> Screen {
        let steps = if has(OffersTooMuch) { "123" } else { "12" };
        let button = |step: char| Choice::new(step).key(if has(SharesAKey) { 'a' } else { step });
        let bar = "#".repeat(view.total as usize % if has(TooWide) { 200 } else { 50 });
        Screen::new("Add.")
            .with(Picture::new("", bar))
            .with(Choices::new(steps.chars().map(button)))
    }

    fn opponents() -> Vec<Opponent<Self>> {
        match FAULT.get() {
            Sound | ImaginesAfresh | ListsTooMuch | ListsTooLittle | MakesOtherwise
            | SeesFalseWins => Opponent::searching(),
            _ => vec![Opponent::random()],
        }
    }
}

impl Search for Count {
    type Move = u8;

    fn imagine(view: &View, _: &Viewer, rng: &mut Rng) -> Self {
        Self {
            cards: Some(view.cards.map(|card| card.unwrap_or(rng.below(3) as u8))),
            total: if has(ImaginesAfresh) { 0 } else { view.total },
            turn: view.turn,
        }
    }

    fn moves(&self, _: Seat, out: &mut Vec<u8>) {
        out.extend(1..=2 + u8::from(has(ListsTooMuch)) - u8::from(has(ListsTooLittle)));
    }

    fn line(step: &u8) -> String {
        step.to_string()
    }

    fn make(&mut self, _: Seat, &step: &u8, _: &mut Rng) {
        self.total += if has(MakesOtherwise) { 1 } else { step.into() };
        self.turn = self.turn.other();
    }

    fn can_win_at_once(&self) -> Option<bool> {
        has(SeesFalseWins).then_some(true)
    }
}

fn report(fault: Fault) -> Result<(), String> {
    FAULT.set(fault);
    let test = Conformance::strict::<Count>()
        .seeds(2)
        .secret(|game, seat, rng| {
            if let Some(cards) = &mut game.cards {
                cards[seat.other()] = rng.below(3) as u8;
            }
        });
    test.report()
}

/// Release 1's test is as lenient as it was.
fn only_the_strict_test_says(fault: Fault, words: &str) {
    let report = report(fault).unwrap_err();
    assert!(report.contains(words), "{report}");
    assert!(report.contains("arcade play count --seed") && report.contains("Your lines: ["));
    assert_eq!(Conformance::of::<Count>().seeds(1).report(), Ok(()));
}

#[test]
fn a_sound_game_passes() {
    assert_eq!(report(Sound), Ok(()));
}

#[test]
fn leaks_are_found() {
    only_the_strict_test_says(TellsTheDeal, "News must keep secrets");
    only_the_strict_test_says(TellsLater, "News must keep secrets");
    only_the_strict_test_says(
        ShowsBothCards,
        "what seat 0 sees changes with it: /View/cards/1",
    );
    only_the_strict_test_says(ShowsSpectators, "what a spectator sees changes");
}

#[test]
fn a_match_is_played_to_its_end() {
    only_the_strict_test_says(PanicsAtTheEnd, "never panic");
    only_the_strict_test_says(NeverEnds, "still on after 5000 random moves");
}

#[test]
fn an_end_has_to_make_sense() {
    for (fault, words) in [
        (EndsAtOnce, "over at the start"),
        (EveryoneLoses, "are for one player"),
    ] {
        let report = report(fault).unwrap_err();
        assert!(report.contains(words), "{report}");
    }
}

#[test]
fn a_screen_has_to_be_usable() {
    only_the_strict_test_says(OffersTooMuch, "\"3\" is refused: Add 1 or 2.");
    only_the_strict_test_says(TakesNonsense, "is taken for a move");
    only_the_strict_test_says(SharesAKey, "\"1\" and \"2\" are both on 'a'");
    only_the_strict_test_says(TooWide, "fits 80 columns, but its picture is 8");
}

#[test]
fn the_search_has_to_agree_with_the_rules() {
    let says = |report: Result<(), String>, words: &str| {
        assert!(report.as_ref().unwrap_err().contains(words), "{report:?}");
    };
    says(report(ImaginesAfresh), "What `imagine` gives has the view");
    says(report(ListsTooMuch), "`moves` lists legal moves, but \"3\"");
    says(report(ListsTooLittle), "it lacks \"2\"");
    says(report(SeesFalseWins), "`can_win_at_once` says true");
    says(report(MakesOtherwise), "`make` does what `apply` does");
}
