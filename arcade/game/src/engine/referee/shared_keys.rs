//! Several people at one keyboard in real time, each with keys of their own.
//!
//! The first person has the game's own keys. Each other's lines start with their seat, as in `@2 left`.

use crate::engine::Match;
use crate::screen::{Choice, Choices};
use crate::{Screen, Seat};

const ARROWS: [char; 4] = ['↑', '←', '↓', '→'];
/// In place of the arrows, for the second person, the third and the fourth.
const LETTERS: [[char; 4]; 3] = [
    ['w', 'a', 's', 'd'],
    ['i', 'j', 'k', 'l'],
    ['t', 'f', 'g', 'h'],
];

/// The seat that a line names, and the rest of it.
pub(super) fn addressee(line: &str) -> Option<(Seat, &str)> {
    let (number, rest) = line.strip_prefix('@')?.split_once(' ')?;
    Some((
        Seat::new(number.parse::<usize>().ok()?.checked_sub(1)?)?,
        rest,
    ))
}

/// Adds the other people's buttons to the first person's screen.
pub(super) fn with_the_others(mut screen: Screen, game: &Match) -> Screen {
    let people = game.seats().filter(|&seat| !game.players()[seat].is_bot());
    for (index, seat) in people.skip(1).enumerate() {
        let theirs = |choice: &Choice| {
            let arrow = ARROWS.iter().position(|&arrow| Some(arrow) == choice.key);
            Choice {
                line: format!("@{} {}", seat.index() + 1, choice.line),
                key: arrow
                    .zip(LETTERS.get(index))
                    .map(|(arrow, letters)| letters[arrow]),
                tone: game.timeline.viewer(None).tone(seat),
                primary: false,
                ..choice.clone()
            }
        };
        screen = screen.with(Choices::new(game.screen(Some(seat)).choices().map(theirs)));
    }
    screen
}
