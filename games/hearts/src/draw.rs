//! The table and the hand.

use arcade_game::cards::{Card, Hand};
use arcade_game::screen::{self, Cards, Players, Screen, Tone};
use arcade_game::text::counted;
use arcade_game::{Seat, Viewer};

use crate::rules::{PASSED, Phase, Public, SEATS, penalty_of};
use crate::view::View;

pub fn screen(view: &View, viewer: &Viewer) -> Screen {
    let public = &view.public;
    // A finished trick stays until its place is needed.
    let is_between_tricks = public.led().is_none() && view.set_aside == [0; SEATS];
    let trick = if is_between_tricks {
        public.last_trick
    } else {
        public.trick
    };
    let players = Players::around(viewer, |seat, sitter| {
        let (cards, is_due): (Vec<_>, _) = match public.phase {
            Phase::Passing if !is_between_tricks => (
                set_aside(view, seat),
                view.set_aside[seat] < PASSED && !viewer.is_bot(seat),
            ),
            phase => (
                trick[seat].map(Card::shown).into_iter().collect(),
                phase == Phase::Playing && public.turn == seat,
            ),
        };
        sitter
            .note(score(public, seat))
            .due(is_due)
            .showing(Cards::new("", cards))
    });
    let deal = public.deals + usize::from(public.phase != Phase::Dealing);
    let mut screen = Screen::new(prompt(view, viewer))
        .status(format!("Deal {deal}, to {}", public.until))
        .lingering(is_between_tricks && trick[0].is_some())
        .with(players);
    for seat in viewer
        .near()
        .around(SEATS)
        .filter(|&seat| viewer.sees(seat) && !view.hands[seat].is_empty())
    {
        let title = format!("{} hand", viewer.possessive(seat));
        screen = match seat == viewer.near() {
            true => screen.with(own_hand(title, view.hands[seat], public)),
            false => {
                let cards: Vec<String> = view.hands[seat]
                    .iter()
                    .map(|card| card.to_string())
                    .collect();
                screen.with(Tone::Faint.on(format!("{title}: {}", cards.join(" "))))
            }
        };
    }
    screen
}

fn own_hand(title: String, hand: Hand, public: &Public) -> Cards {
    let playable = public.playable(hand);
    Cards::new(
        title,
        hand.iter()
            .map(|card| card.shown().playing(card, playable.contains(card))),
    )
}

fn set_aside(view: &View, seat: Seat) -> Vec<screen::Card> {
    let mut cards: Vec<_> = view.passed[seat].iter().map(Card::shown).collect();
    cards.resize(view.set_aside[seat], screen::Card::down());
    cards
}

/// The total, and what this deal has cost so far.
fn score(public: &Public, seat: Seat) -> String {
    match penalty_of(public.taken[seat]) {
        0 => public.totals[seat].to_string(),
        now => format!("{} + {now}", public.totals[seat]),
    }
}

fn prompt(view: &View, viewer: &Viewer) -> String {
    let (public, own) = (&view.public, viewer.near());
    match public.led() {
        _ if public.phase == Phase::Passing => {
            let cards = counted(
                PASSED - view.set_aside[own],
                if view.set_aside[own] == 0 {
                    "card"
                } else {
                    "more card"
                },
            );
            format!(
                "Pick {cards} to pass to {}.",
                viewer.name(own.after(public.pass_steps(), SEATS))
            )
        }
        None if public.gone().is_empty() => "Lead the two of clubs.".to_owned(),
        None => "Lead a card.".to_owned(),
        Some(led) if (view.hands[own] & Hand::suit(led.suit)).is_empty() => {
            format!("You have no {}, so play another suit.", led.suit_name())
        }
        Some(led) => format!("Follow with {}.", led.suit_name()),
    }
}
