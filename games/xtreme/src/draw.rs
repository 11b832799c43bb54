//! The screen, and the sentences.

use arcade_game::screen::{Choice, Choices, Group, List, Picture, Screen, Text, Tone};
use arcade_game::{Seat, Viewer};

use crate::view::{News, Turn, View};
use crate::{Duel, Move, Throw};

/// In the order of [`Throw::ALL`].
const FACES: [[&str; 3]; 4] = [
    ["  .--._  ", " ( . , ) ", "  '---'  "],
    [" .-----. ", " | ~~~ | ", " '-----' "],
    ["   \\ /   ", "    X    ", "   O O   "],
    [" (_____) ", "   | |   ", " _/___\\_ "],
];
const UNKNOWN_FACE: [&str; 3] = ["         ", "    ?    ", "         "];
const EMBLEMS: [&str; 4] = [
    "M10 33 8 23l7-10 13-3 10 7 3 12-5 8-17 2zM15 13l5 9 18-5M20 22l-1 17",
    "M12 6h17l8 8v28H12zM29 6v8h8M18 22h13M18 28h13M18 34h8",
    "M9 37a5.5 5.5 0 1 0 11 0 5.5 5.5 0 1 0-11 0zM28 37a5.5 5.5 0 1 0 11 0 5.5 5.5 0 1 0-11 0zM18 32.5 35 6M30 32.5 13 6",
    "M12 22c-8-2-5-12 3-11 3-7 15-7 18 0 8-1 11 9 3 11zM20 22c1 8 0 14-3 19M28 22c-1 8 0 14 3 19M9 41h30M15 30c5 3 13 3 18 0",
];
const UNKNOWN_EMBLEM: &str = "M17 18c0-9 14-9 14 0 0 5-7 5-7 11M24 36v1";

pub fn screen(view: &View, viewer: &Viewer) -> Screen {
    let (near, duel) = (viewer.near(), view.duel());
    let offered = Throw::ALL
        .into_iter()
        .filter(|&it| it != Throw::Nuke || view.nukes.is_some());
    let choice = |throw: Throw| {
        Choice::new(throw.name())
            .emblem(EMBLEMS[throw as usize])
            .enabled(duel.check(near, throw).is_ok())
    };
    let table = Group::row()
        .with(side(view, near, viewer))
        .with(side(view, near.other(), viewer))
        .with(hands(view, viewer));
    Screen::new("Your throw.")
        .status(format!(
            "Turn {} of {}",
            view.turns.min(view.played + 1),
            view.turns
        ))
        .with(table)
        .with(Choices::numbered(offered.map(choice)))
        .with(Tone::Faint.on("rock beats scissors. paper beats rock. scissors beats paper."))
}

pub fn sentence(news: &News, duel: &Duel, viewer: &Viewer) -> String {
    let (near, far) = (viewer.near(), viewer.near().other());
    let (me, them) = (viewer.name(near), viewer.name(far));
    match *news {
        News::Bonus { moves } => {
            let moves = moves.map(Throw::from);
            format!(
                "Bonus: {me} got {}, {them} got {}.",
                moves[near], moves[far]
            )
        }
        News::Turn {
            throws,
            winner: None,
            ..
        } => format!("Both threw {}: a tie.", throws[near]),
        News::Turn {
            throws,
            winner: Some(winner),
            ..
        } => format!(
            "{} {} won the turn, and took the {}.",
            viewer.possessive(winner),
            throws[winner],
            throws[winner.other()]
        ),
        News::Result { points, .. } => {
            let emptied = Seat::BOTH
                .into_iter()
                .filter(|&seat| duel.hand(seat).is_empty());
            let emptied =
                emptied.map(|seat| format!("{} hand is empty. ", viewer.possessive(seat)));
            format!(
                "{}Turns: {} to {}. Points: {me} {}, {them} {}.",
                emptied.collect::<String>(),
                duel.wins[near],
                duel.wins[far],
                points[near],
                points[far]
            )
        }
    }
}

fn side(view: &View, seat: Seat, viewer: &Viewer) -> Group {
    let last = view.recent.last().filter(|_| view.thrown.is_none());
    let throw = view
        .thrown
        .filter(|_| viewer.is(seat))
        .or(last.map(|turn| turn.throws[seat]));
    let name = throw.map_or("", Throw::name);
    let caption = match last.and_then(|turn| turn.winner) {
        Some(winner) if winner == seat => Tone::Strong.on(format!("{name} wins")),
        Some(_) => Tone::Faint.on(format!("{name} taken")),
        None => Tone::Plain.on(format!("{name} ")),
    };
    let face = throw.map_or(UNKNOWN_FACE, |throw| FACES[throw as usize]);
    let emblem = throw.map_or(UNKNOWN_EMBLEM, |throw| EMBLEMS[throw as usize]);
    let card = format!(
        ".------------.\n{}'------------'",
        face.map(|it| format!("| {it}  |\n")).concat()
    );
    let tone = viewer.tone(seat);
    Group::column()
        .with(tone.on(format!("{}: {}", viewer.name(seat), view.wins[seat])))
        .with(Picture::new(name, tone.on(card)).drawn(emblem))
        .with(caption)
}

fn hands(view: &View, viewer: &Viewer) -> List {
    let seats = [viewer.near(), viewer.near().other()];
    let mut list = List::new(["HANDS", viewer.name(seats[0]), viewer.name(seats[1])]);
    for kind in Move::ALL {
        let [mine, theirs] = seats.map(|seat| holding(view, seat, kind, viewer));
        list.push([Throw::from(kind).name().into(), mine, theirs]);
    }
    if let Some(nukes) = view.nukes {
        let [mine, theirs] = seats.map(|seat| match nukes[seat] {
            true => viewer.tone(seat).on("ready"),
            false => Tone::Faint.on("spent"),
        });
        list.push(["nuke".into(), mine, theirs]);
    }
    list
}

/// A count, marked where the last turn changed it.
fn holding(view: &View, seat: Seat, kind: Move, viewer: &Viewer) -> Text {
    let count = view.hands[seat].count(kind);
    let taken = view.recent.last().and_then(|&Turn { throws, winner }| {
        winner.filter(|winner| throws[winner.other()] == kind.into())
    });
    match taken {
        Some(winner) if winner == seat => Tone::Strong.on(format!("{count} (+1)")),
        Some(_) => Tone::Strong.on(format!("{count} (-1)")),
        None if count == 0 => Tone::Faint.on("0     "),
        None => viewer.tone(seat).on(format!("{count}     ")),
    }
}
