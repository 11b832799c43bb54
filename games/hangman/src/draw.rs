//! The screen, and the sentences.

use arcade_game::screen::{Banner, Choice, Choices, Group, List, Meter, Picture, Screen, Tone};
use arcade_game::text::counted;

use crate::letters::written;
use crate::options::Rules;
use crate::view::{News, Step, View};

const GALLOWS: [&str; 8] = [
    r"  +-------+  ",
    r"  |/      |  ",
    r"  |       O  ",
    r"  |      /|\ ",
    r"  |       |  ",
    r"  |      / \ ",
    r" /|\         ",
    r"=============",
];
/// The order in which the strokes above are drawn: 26 of them, for up to 26 guesses.
const ORDER: [&str; 8] = [
    "  ijklmnopr  ",
    "  hq      s  ",
    "  g       t  ",
    "  f      wux ",
    "  e       v  ",
    "  d      y z ",
    " bac         ",
    "             ",
];
/// The same strokes, in their order, for the page.
const STROKES: [&str; 26] = [
    "M12 45v-5",
    "M12 40l-5 5",
    "M12 40l5 5",
    "M12 40v-7",
    "M12 33v-7",
    "M12 26v-7",
    "M12 19v-7",
    "M12 12V6",
    "M12 6V3",
    "M12 3h3",
    "M15 3h3",
    "M18 3h3",
    "M21 3h3",
    "M24 3h3",
    "M27 3h2",
    "M29 3h2",
    "M12 11l8-8",
    "M31 3h2",
    "M33 3v7",
    "M28.5 14.5a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0z",
    "M33 19v5",
    "M33 24v7",
    "M33 22l-6 5",
    "M33 22l6 5",
    "M33 31l-5 8",
    "M33 31l5 8",
];
const GROUND: &str = "M3 45h42";
const FRAME_STROKES: usize = 19;
const BODY_STROKES: usize = 7;
/// A larger alphabet is typed, not picked from.
const MOST_BUTTONS: usize = 100;

pub fn screen(view: &View) -> Screen {
    let is_found = !view.pattern.contains('_');
    let word = match &view.word {
        Some(word) if view.revealed => {
            if is_found { Tone::Good } else { Tone::Bad }.on(written(word))
        }
        _ => Tone::Strong.on(written(&view.pattern)),
    };
    let mut beside = Group::column().with(Banner::new(word));
    if view.trail.is_empty() {
        beside = beside.with(Meter::new(
            Tone::Bad.on("Misses"),
            view.misses,
            view.guesses,
        ));
        beside = beside.with(Tone::Faint.on(notes(view)));
    } else {
        beside = beside.with(trail(view));
    }
    let is_hanged = view.misses >= view.guesses;
    let drawing =
        if is_hanged { Tone::Bad } else { Tone::Plain }.on(gallows(view.misses, view.guesses));
    let drawn = STROKES.into_iter().take(strokes(view.misses, view.guesses));
    let path: String = [GROUND].into_iter().chain(drawn).collect();
    let description = format!("The gallows, after {}", counted(view.misses, "miss"));
    let screen = Screen::new("Guess a letter, or the whole word.")
        .status(format!("{} of {} missed", view.misses, view.guesses))
        .with(
            Group::row()
                .with(Picture::new(description, drawing).drawn(path))
                .with(beside),
        );
    match view.trail.is_empty() && view.alphabet.chars().count() <= MOST_BUTTONS {
        true => screen.with(Choices::new(
            view.alphabet.chars().map(|it| button(it, view)),
        )),
        false => screen,
    }
}

pub fn sentence(news: &News, step: Option<&Step>, rules: Rules) -> String {
    match news {
        News::Dictionary { words, skipped } => format!(
            "The dictionary has {} of this length. Entries skipped for other characters: {skipped}.",
            counted(*words, "word")
        ),
        News::Reveal { word } => format!("The word was {}.", written(word)),
        News::Levels => "For better odds, pick a level: easy, fair or evil (--level).".to_owned(),
        News::Guess {
            pattern, misses, ..
        } => {
            let Some(step) = step else {
                return String::new();
            };
            let verdict = if step.hit { "Yes:" } else { "No: " };
            let pattern = spaced(&written(pattern));
            let count = match rules.show_count {
                true => format!(", {} left", counted(step.left, "word")),
                false => String::new(),
            };
            let misses = format!("{misses} of {} missed", rules.guesses);
            format!("{verdict} {}   {pattern}   ({misses}{count})", step.guess)
        }
    }
}

/// Every miss adds at least one stroke, and the last completes the picture.
fn strokes(misses: usize, guesses: usize) -> usize {
    let body_misses = BODY_STROKES.min((guesses * 7).div_ceil(10));
    let frame_misses = guesses - body_misses;
    match misses.checked_sub(frame_misses) {
        None => FRAME_STROKES * misses / frame_misses,
        Some(on_the_body) => FRAME_STROKES + BODY_STROKES * on_the_body / body_misses,
    }
}

fn gallows(misses: usize, guesses: usize) -> String {
    let strokes = strokes(misses, guesses);
    let is_drawn = |order: u8| order == b' ' || usize::from(order - b'a') < strokes;
    let rows = GALLOWS.iter().zip(ORDER).map(|(row, order)| {
        let marks = row.chars().zip(order.bytes());
        marks
            .map(|(mark, order)| if is_drawn(order) { mark } else { ' ' })
            .collect::<String>()
    });
    rows.collect::<Vec<_>>().join("\n")
}

/// Blanks in a row run together, and can't be counted.
fn spaced(pattern: &str) -> String {
    pattern
        .chars()
        .map(String::from)
        .collect::<Vec<_>>()
        .join(" ")
}

fn notes(view: &View) -> String {
    let mut notes = Vec::new();
    if !view.wrong.is_empty() {
        notes.push(format!("Wrong: {}", view.wrong.join(" ")));
    }
    notes.extend(view.words_left.map(|left| format!("Words left: {left}")));
    notes.extend(view.word.iter().map(|word| format!("In mind: {word}")));
    notes.join("\n")
}

fn button(letter: char, view: &View) -> Choice {
    let tone = match view.has_tried(letter) {
        false => Tone::Plain,
        true if view.found.contains(letter) => Tone::Good,
        true => Tone::Bad,
    };
    Choice::new(letter)
        .label(tone.on(letter))
        .key(letter)
        .enabled(tone == Tone::Plain)
}

fn trail(view: &View) -> List {
    let mut steps: Vec<&Step> = view.trail.iter().collect();
    if !view.revealed {
        // A replay is under way, and its latest step must stay in sight.
        steps.reverse();
    }
    let mut list = List::new(["GUESS", "WORDS LEFT", "WORDS RULED OUT"]);
    for step in steps {
        let (tone, verdict) = if step.hit {
            (Tone::Good, "yes")
        } else {
            (Tone::Bad, "no")
        };
        list.push([
            tone.on(format!("{} {verdict}", step.guess)),
            Tone::Plain.on(step.left.to_string()),
            Tone::Faint.on(step.gave_up.join(", ")),
        ]);
    }
    list
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::MOST_GUESSES;

    #[test]
    fn every_miss_adds_to_the_gallows_and_the_last_completes_it() {
        let strokes = |picture: &str| picture.matches(|c: char| !c.is_whitespace()).count();
        for guesses in 1..=MOST_GUESSES {
            for misses in 1..=guesses {
                let (before, after) = (gallows(misses - 1, guesses), gallows(misses, guesses));
                assert!(
                    strokes(&before) < strokes(&after),
                    "miss {misses} of {guesses}"
                );
            }
            assert_eq!(gallows(guesses, guesses), GALLOWS.join("\n"));
        }
    }
}
