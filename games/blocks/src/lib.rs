//! Falling blocks. It shows a tempo that changes, and events that are kept short because they are many.
#![expect(missing_docs, reason = "the names are those of the rules")]

mod piece;
mod rules;
mod view;

use std::time::Duration;

use arcade_game::text::counted;
use arcade_game::{Better, Game, Info, Outcome, Refusal, Rng, Screen};
use arcade_game::{Seat, Status, Table, Verdict, Viewer};
use serde::{Deserialize, Serialize};

pub use piece::{Piece, Shape};
pub use rules::{Blocks, Key};
use rules::{GRAVITY, PREVIEW};
pub use view::View;

const RULES: &str = "Move the falling piece with the left and right arrows. Up turns it, and Z turns it \
    back. Down lowers it by a row, and Space drops it onto its shadow. C puts it aside for later.\n\
    A full row disappears. One to four rows at once score 100, 300, 500 and 800, times the level. \
    Every ten rows bring a faster level.\n\
    The seven shapes come in bags, so each comes once before any comes again. The run ends when the \
    blocks reach the top.";
const EMBLEM: &str =
    "M7 30h11v11H7zM18 30h11v11H18zM29 30h11v11H29zM18 7h11v11H18zM29 7h11v11H29zM29 18h11v6H29z";
const KEYS: [(&str, Key); 8] = [
    ("left", Key::Left),
    ("right", Key::Right),
    ("turn", Key::Turn),
    ("up", Key::Turn),
    ("back", Key::Back),
    ("down", Key::Down),
    ("drop", Key::Drop),
    ("hold", Key::Hold),
];

#[derive(clap::Args, Serialize, Deserialize)]
pub struct Options {
    /// The level to start at, from 1 to 15
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub level: u32,
}

/// A run has thousands of these, so most are one word in JSON.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Event {
    Fall,
    Bag([Shape; 7]),
    #[serde(untagged)]
    Press(Key),
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum News {
    Cleared { lines: usize },
}

impl Game for Blocks {
    const INFO: Info = Info::new(
        "blocks",
        "Falling blocks",
        "Turn the pieces, and fill the rows.",
    )
    .solo()
    .scored(Better::Higher, "")
    .suggesting(&[("A fast start: from level 8", "--level 8")])
    .with_instant_moves()
    .in_group("Coffee break")
    .with_emblem(EMBLEM);
    type Options = Options;
    type Setup = Options;
    type Event = Event;
    type News = News;
    type View = View;

    fn prepare(options: Options, _: &Table) -> Result<Options, Refusal> {
        Ok(options)
    }

    fn new(&Options { level }: &Options) -> Result<Self, Refusal> {
        Refusal::unless_within("--level", level, 1..=GRAVITY.len() as u32)?;
        Ok(Self::at_level(level))
    }

    fn tempo(&self) -> Option<Duration> {
        Some(self.time_to_fall())
    }

    fn tick(&self, _: &mut Rng) -> Vec<Event> {
        vec![Event::Fall]
    }

    fn chance(&self, rng: &mut Rng) -> Option<Event> {
        (self.queue.len() <= PREVIEW).then(|| {
            let mut bag = Shape::ALL;
            rng.shuffle(&mut bag);
            Event::Bag(bag)
        })
    }

    fn decide(&self, _: Seat, line: &str, _: &mut Rng) -> Result<Vec<Event>, Refusal> {
        let key = KEYS.into_iter().find(|&(name, _)| name == line);
        let (_, key) = key
            .ok_or_else(|| Refusal::invalid("type left, right, turn, back, down, drop or hold."))?;
        Ok(Vec::from_iter(
            self.clone().press(key).then_some(Event::Press(key)),
        ))
    }

    fn apply(&mut self, event: &Event) -> Result<(), Refusal> {
        match event {
            Event::Fall => self.fall(),
            Event::Bag(bag) if Shape::ALL.iter().all(|shape| bag.contains(shape)) => {
                self.add_bag(bag)
            }
            &Event::Press(key) if self.press(key) => {}
            _ => return Err("That can't happen now.".into()),
        }
        Ok(())
    }

    fn status(&self) -> Status {
        if self.is_full {
            Status::Over(Outcome::Scored)
        } else {
            Status::Turn(Seat::First)
        }
    }

    fn tell(&self, event: &Event, _: &Viewer) -> Vec<(News, String)> {
        match (event, self.cleared) {
            (Event::Bag(_), _) | (_, 0) => Vec::new(),
            (_, lines) => vec![(
                News::Cleared { lines },
                format!("Cleared {}.", counted(lines, "row")),
            )],
        }
    }

    fn view(&self, _: &Viewer) -> View {
        View::of(self)
    }

    fn draw(view: &View, _: &Viewer) -> Screen {
        view.screen()
    }

    fn score(&self, _: Seat) -> Option<u64> {
        Some(self.score)
    }

    fn points(&self, _: Seat, verdict: Option<Verdict>) -> u64 {
        verdict.map_or(0, |_| 5 * u64::from(self.lines))
    }

    fn rules(&self) -> String {
        RULES.to_owned()
    }
}

#[cfg(test)]
mod tests;
