//! Whether a screen can be used: its lines, its keys and its width.

use unicode_width::UnicodeWidthStr;

use super::basics::{Checked, try_line};
use super::trial::lines_off_the_edge;
use crate::screen::Widget;
use crate::{Game, Rng, Screen, Seat};

const COLUMNS: usize = 80;
/// The full screen has a margin on each side.
const BODY_COLUMNS: usize = COLUMNS - 2;
const GAP: usize = 3;
/// Prose is wrapped, but a longer line than this is no paragraph of a game's screen.
const LONGEST_PARAGRAPH: usize = 3 * COLUMNS;
const MOST_LINES_TRIED: usize = 100;
const NONSENSE: [&str; 6] = ["", "?", "{}", "#&", "zz999", "no such move"];
const ARCADE_KEYS: [char; 3] = ['!', '?', ' '];

pub fn check_lines<G: Game>(
    game: &G,
    seat: Seat,
    screen: &Screen,
    typed: &[String],
    rng: &mut Rng,
) -> Checked {
    let mut offered = screen.lines();
    offered.retain(|line| !line.starts_with('!'));
    rng.shuffle(&mut offered);
    for line in offered.iter().take(MOST_LINES_TRIED) {
        if let Err(refusal) = try_line(game, seat, line, rng.seed()) {
            return Err(format!(
                "Whatever a screen offers is legal, but {line:?} is refused: {refusal} \
                 Leave it out, or grey it out with `enabled`."
            ));
        }
    }
    let spoilt = offered.first().map(|line| format!("{line} #&"));
    let off_the_edge = screen.grids().flat_map(lines_off_the_edge);
    let nonsense = NONSENSE.map(String::from).into_iter().chain(spoilt);
    for line in nonsense.chain(off_the_edge) {
        let is_meant = offered.contains(&line) || typed.contains(&line);
        if !is_meant && try_line(game, seat, &line, rng.seed()).is_ok() {
            return Err(format!(
                "Nonsense is refused, but {line:?} is taken for a move. \
                 If it is one, list it with `typing`."
            ));
        }
    }
    Ok(())
}

pub fn check_keys(screen: &Screen) -> Checked {
    let mut taken: Vec<(String, &str)> = Vec::new();
    for choice in screen.choices() {
        let Some(key) = choice.key else { continue };
        let (folded, line) = (key.to_lowercase().to_string(), choice.line.as_str());
        if ARCADE_KEYS.contains(&key) {
            return Err(format!(
                "The key {key:?} is the arcade's, but {line:?} has it."
            ));
        }
        if let Some((_, other)) = taken
            .iter()
            .find(|(key, other)| *key == folded && *other != line)
        {
            return Err(format!(
                "A key presses one choice, but {other:?} and {line:?} are both on {key:?}."
            ));
        }
        taken.push((folded, line));
    }
    Ok(())
}

pub fn check_width(screen: &Screen, with_grids: bool) -> Checked {
    let prose = |text: &str| {
        let long = text.lines().filter(|line| line.width() > LONGEST_PARAGRAPH);
        widest(long.chain(text.split_whitespace()))
    };
    let mut parts = vec![
        ("prompt", prose(&screen.prompt)),
        ("status", screen.status.width()),
    ];
    for widget in screen.leaves() {
        let drawn = || widest(Screen::default().with(widget.clone()).to_string().lines());
        parts.push(match widget {
            Widget::Text(text) => ("text", prose(&text.text)),
            Widget::Picture(_) => ("picture", drawn()),
            Widget::List(_) => ("list", drawn()),
            // A long number is wrapped too.
            Widget::Banner(_) => continue,
            Widget::Meter(_) => ("meter", drawn()),
            Widget::Choices(choices) => {
                let labels = choices.items.iter().map(|choice| choice.label.as_str());
                ("choice", widest(labels))
            }
            Widget::Grid(_) | Widget::Group(_) => continue,
        });
    }
    if let Some(width) = screen
        .widgets
        .iter()
        .map(width_of_boards)
        .find(|&width| with_grids && width > BODY_COLUMNS)
    {
        return Err(format!(
            "A screen fits {COLUMNS} columns, which leave {BODY_COLUMNS} for a grid or for grids side by side, but its grid is {width} wide."
        ));
    }
    match parts.into_iter().find(|&(_, width)| width > COLUMNS) {
        Some((part, width)) => Err(format!(
            "A screen fits {COLUMNS} columns, but its {part} is {width} wide."
        )),
        None => Ok(()),
    }
}

fn widest<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    lines.map(UnicodeWidthStr::width).max().unwrap_or(0)
}

/// With the smallest squares that the full screen has. Any other widget in a row can move below.
fn width_of_boards(widget: &Widget) -> usize {
    match widget {
        Widget::Grid(grid) => {
            let (margin, square) = grid.least_widths();
            margin + 1 + square * grid.columns()
        }
        Widget::Group(group) => {
            let widths = group
                .widgets
                .iter()
                .map(width_of_boards)
                .filter(|&width| width > 0);
            let joined = |one: usize, other: usize| {
                if group.across {
                    one + GAP + other
                } else {
                    one.max(other)
                }
            };
            widths.reduce(joined).unwrap_or(0)
        }
        _ => 0,
    }
}
