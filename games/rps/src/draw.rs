//! The screen, and the sentences.

use arcade_game::screen::{Choice, Choices, Group, List, Picture, Screen, Text, Tone};
use arcade_game::text::listed;
use arcade_game::{Seat, Viewer};

use crate::Circle;
use crate::game::{Round, View};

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
        .with(Choices::numbered(
            view.options.names().iter().map(Choice::new),
        ))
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
    let throw = throw.map_or("?", String::as_str);
    Group::column()
        .with(tone.on(format!("{}: {}", viewer.name(seat), view.wins[seat])))
        .with(Picture::new(throw, tone.on(drawing(throw))))
        .with(caption)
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
