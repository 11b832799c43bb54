//! The screen, and the sentences.

use arcade_game::screen::{Choice, Choices, Group, List, Picture, Screen, Text, Tone};
use arcade_game::text::listed;
use arcade_game::{Seat, Viewer};

use crate::Circle;
use crate::view::{Round, View};

const DRAWINGS: [(&str, [&str; 5]); 5] = [
    (
        "rock",
        [
            "    .---._",
            "  .'  .   '.",
            " (  ,    .  )",
            " (    .     )",
            "  '-.____.-'",
        ],
    ),
    (
        "paper",
        [
            "  .-------.",
            "  | ~~~~~ |\\",
            "  | ~~~~~~ |",
            "  | ~~~~   |",
            "  '--------'",
        ],
    ),
    (
        "scissors",
        [
            "   \\     /",
            "    \\   /",
            "     \\ /",
            "    _ X _",
            "   (_) (_)",
        ],
    ),
    (
        "lizard",
        [
            "",
            "   __  \\  \\",
            "  <o_)=======.",
            "       /  /   )",
            "          ~--'",
        ],
    ),
    (
        "spock",
        [
            "   \\\\   //",
            "    \\\\ //",
            "    |\\V/| _",
            "    |   |//",
            "     \\___/",
        ],
    ),
];
/// In the order of the drawings above.
const EMBLEMS: [&str; 5] = [
    "M10 33 8 23l7-10 13-3 10 7 3 12-5 8-17 2zM15 13l5 9 18-5M20 22l-1 17",
    "M12 6h17l8 8v28H12zM29 6v8h8M18 22h13M18 28h13M18 34h8",
    SCISSORS,
    "M24 3c4 3 5 7 2.5 10 4 5 3 13-2.5 19-5.5-6-6.5-14-2.5-19C19 10 20 6 24 3zM24 32c0 11 9 14 13 9s-3-8-4-4M20 17l-6-1-3-5M28 17l6-1 3-5M21 26l-6 2-2 6M27 26l7 1 3 3",
    "M19 43c-3-4-5-9-5-15l-4-15c-1-4 6-8 8-3l5 14 4-16c1-5 9-3 8 2l-2 19 5-4c3-2 5 1 3 4L31 43zM14 12l3 12M31 9l-2 14",
];
pub const SCISSORS: &str = "M9 37a5.5 5.5 0 1 0 11 0 5.5 5.5 0 1 0-11 0zM28 37a5.5 5.5 0 1 0 11 0 5.5 5.5 0 1 0-11 0zM18 32.5 35 6M30 32.5 13 6";
const UNKNOWN: &str = "M17 18c0-9 14-9 14 0 0 5-7 5-7 11M24 36v1";
const STAR: &str = "M24 6l5 12 13 1-10 9 3 13-11-7-11 7 3-13-10-9 13-1z";
const CARD_WIDTH: usize = 15;
/// Longer lists are summed up in one sentence.
const MOST_SPELLED_OUT: usize = 15;

pub fn screen(view: &View, viewer: &Viewer) -> Screen {
    let (near, far) = (viewer.near(), viewer.near().other());
    let table = Group::row()
        .with(side(view, near, viewer))
        .with(side(view, far, viewer))
        .with(recent_rounds(view, viewer));
    let next = view.played + 1;
    let status = match view.rounds {
        Some(rounds) => format!("Round {} of {rounds}", next.min(rounds)),
        None => format!("Round {next}"),
    };
    let reminder = match view.options.names().len() {
        3 | 5 => who_beats_whom(&view.options).join(" "),
        count => summary(count),
    };
    Screen::new("Your throw.")
        .status(status)
        .with(table)
        .with(Choices::numbered(view.options.names().iter().map(|name| {
            Choice::new(name).emblem(emblem(name).unwrap_or_default())
        })))
        .with(Tone::Faint.on(reminder))
}

/// Against the computer, the words are those of the transcript that scripts compare.
pub fn sentence(round: &Round, viewer: &Viewer) -> String {
    let (near, far) = (viewer.near(), viewer.near().other());
    let (mine, theirs) = (&round.throws[near], &round.throws[far]);
    let against_computer = viewer.is(near) && viewer.is_bot(far);
    match round.winner {
        None => format!("There is a draw ({theirs})"),
        Some(winner) if against_computer && winner == near => {
            format!("Well done. The computer chose {theirs} and failed")
        }
        Some(_) if against_computer => format!("Sorry, but the computer chose {theirs}"),
        Some(winner) => format!(
            "{} chose {mine}, {} chose {theirs}. {} won the round",
            viewer.name(near),
            viewer.name(far),
            viewer.name(winner)
        ),
    }
}

pub fn who_beats_whom(circle: &Circle) -> Vec<String> {
    let names = circle.names();
    if names.len() > MOST_SPELLED_OUT {
        return vec![summary(names.len()), names.join(", ")];
    }
    let line = |(place, name): (usize, &String)| {
        let beaten = (0..names.len()).filter(|&other| circle.compare(place, other).is_gt());
        format!(
            "{name} beats {}.",
            listed(beaten.map(|other| &names[other]), "and")
        )
    };
    names.iter().enumerate().map(line).collect()
}

fn summary(count: usize) -> String {
    format!(
        "Round the circle, each beats the {0} before it and loses to the {0} after.",
        count / 2
    )
}

fn side(view: &View, seat: Seat, viewer: &Viewer) -> Group {
    let tone = viewer.tone(seat);
    let last = view.recent.last().filter(|_| view.thrown.is_none());
    let own = view.thrown.as_ref().filter(|_| viewer.is(seat));
    let throw = own.or(last.map(|round| &round.throws[seat]));
    let caption = match (throw, last.and_then(|round| round.winner)) {
        (Some(throw), Some(winner)) if winner == seat => Tone::Strong.on(format!("{throw} wins")),
        (Some(throw), _) => Tone::Plain.on(throw),
        (None, _) => Tone::Plain.on(" "),
    };
    let face = throw.map_or(UNKNOWN, |throw| emblem(throw).unwrap_or(STAR));
    let throw = throw.map_or("?", String::as_str);
    Group::column()
        .with(tone.on(format!("{}: {}", viewer.name(seat), view.wins[seat])))
        .with(Picture::new(throw, tone.on(drawing(throw))).drawn(face))
        .with(caption)
}

fn emblem(throw: &str) -> Option<&'static str> {
    let place = DRAWINGS
        .iter()
        .position(|(name, _)| throw.eq_ignore_ascii_case(name))?;
    Some(EMBLEMS[place])
}

fn drawing(throw: &str) -> String {
    let known = DRAWINGS
        .iter()
        .find(|(name, _)| throw.eq_ignore_ascii_case(name));
    let lines = known.map_or_else(|| card(throw), |(_, lines)| lines.map(str::to_owned));
    lines.map(|line| format!("{line:CARD_WIDTH$}\n")).concat()
}

fn card(throw: &str) -> [String; 5] {
    // Other scripts have letters of other widths, which would push the card's edge out.
    let face = if throw.is_ascii() {
        &throw[..throw.len().min(10)]
    } else {
        "*"
    };
    let blank = || format!("|{:12}|", "");
    [
        ".------------.".into(),
        blank(),
        format!("|{face:^12}|"),
        blank(),
        "'------------'".into(),
    ]
}

fn recent_rounds(view: &View, viewer: &Viewer) -> List {
    let (near, far) = (viewer.near(), viewer.near().other());
    let draws = format!("draws: {}", view.draws);
    let mut list = List::new(["#", viewer.name(near), viewer.name(far), &draws]);
    for (round, number) in view
        .recent
        .iter()
        .rev()
        .zip((1..=view.played).rev())
        .take(6)
    {
        let result = match round.winner {
            None => Tone::Faint.on("draw"),
            Some(winner) if winner == near => Tone::Good.on("won"),
            Some(_) => Tone::Bad.on("lost"),
        };
        let throw = |seat: Seat| Text::from(round.throws[seat].as_str());
        list.push([
            Tone::Faint.on(number.to_string()),
            throw(near),
            throw(far),
            result,
        ]);
    }
    list
}
