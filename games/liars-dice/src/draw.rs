//! The table, and the bids to pick from.

use arcade_game::screen::{Choice, Choices, Dice, Players, Screen, Tone};
use arcade_game::{Seat, Viewer};

use crate::bid::{Bid, CALL};
use crate::rules::{LiarsDice, Showdown};

/// Any higher one can be typed.
const RAISES_OFFERED: usize = 11;

pub fn screen(view: &LiarsDice, viewer: &Viewer) -> Screen {
    let own = viewer.near();
    let (cups, bid) = match &view.showdown {
        Some(showdown) => (&showdown.cups, Some(showdown.bid)),
        None => (&view.cups, view.bid()),
    };
    let players = Players::around(viewer, |seat, sitter| {
        let is_due = view.is_rolled && view.turn == seat;
        sitter
            .note(note(view, seat))
            .due(is_due)
            .showing(dice("", &cups[seat], bid))
    });
    let prompt = match view.bid() {
        Some(bid) => format!(
            "The bid is {bid}, of {} dice. Raise it, or call.",
            view.dice()
        ),
        None => format!(
            "Open the bidding. There are {} dice, and ones are wild.",
            view.dice()
        ),
    };
    let mut screen = Screen::new(prompt)
        .status(format!("{} dice", view.dice()))
        .lingering(view.showdown.is_some())
        .with(players);
    let is_playing = view.is_rolled && viewer.seat().is_some() && !view.cups[own].is_empty();
    if is_playing && view.showdown.is_some() {
        screen = screen.with(dice(
            &format!("{} new dice", viewer.possessive(own)),
            &view.cups[own],
            None,
        ));
    }
    if is_playing && view.turn == own {
        let call = view
            .bid()
            .map(|_| Choice::new(CALL).label(Tone::Strong.on("Call")));
        let raises = view
            .likely_raises()
            .map(|bid| Choice::new(bid.line()).label(bid.to_string()));
        screen = screen.with(Choices::new(
            call.into_iter().chain(raises).take(1 + RAISES_OFFERED),
        ));
    }
    screen
}

pub fn verdict(showdown: &Showdown, viewer: &Viewer) -> String {
    let &Showdown { bid, found, .. } = showdown;
    let [caller, loser] = [showdown.caller, showdown.loser].map(|seat| viewer.name(seat));
    format!("{caller} called {bid}, and the table had {found}. {loser} lost a die.")
}

/// Those that count for the bid stand out.
fn dice(title: &str, cup: &[u8], bid: Option<Bid>) -> Dice {
    let faces = cup.iter().map(|&face| Some(face).filter(|&face| face > 0));
    Dice::new(title, faces).marking(|face| bid.is_some_and(|bid| bid.counts(face)))
}

fn note(view: &LiarsDice, seat: Seat) -> String {
    let latest = view.bids.iter().rfind(|(bidder, _)| *bidder == seat);
    match (&view.showdown, latest) {
        (Some(showdown), _) if showdown.loser == seat => "lost a die".to_owned(),
        (Some(showdown), _) if showdown.caller == seat => "called".to_owned(),
        (Some(showdown), _) if showdown.bidder == seat => showdown.bid.to_string(),
        (_, Some((_, bid))) => bid.to_string(),
        _ if view.cups[seat].is_empty() => "out".to_owned(),
        _ => String::new(),
    }
}
