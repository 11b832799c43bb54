//! Minesweeper that never needs a guess. It shows a square's second action, a stopwatch, and a score
//! of which less is better.
#![expect(missing_docs, reason = "the names are those of the rules")]

mod field;
mod solver;
mod view;

use std::time::Duration;

use arcade_game::text::counted;
use arcade_game::{Better, Game, Hint, Info, Outcome, Refusal, Rng, Screen};
use arcade_game::{Seat, Square, Status, Table, Verdict, Viewer};
use serde::{Deserialize, Serialize};

pub use field::{Field, Level};
pub use view::View;

const RULES: &str = "Dig every square that has no mine. A number says how many of the eight squares \
    around it have one. Type a square, such as b2, to dig it, and flag b2 to mark it or to unmark it.\n\
    Once a number has as many flags around it as it says, digging it digs all its other neighbours.\n\
    The first dig is safe, and you never have to guess. Your score is your time.";
const EMBLEM: &str = "M13 24a11 11 0 1 0 22 0 11 11 0 1 0-22 0zM24 6v7M24 35v7M6 24h7M35 24h7M11 11l5 5M32 32l5 5M37 11l-5 5M16 32l-5 5";

#[derive(clap::Args, Serialize, Deserialize)]
pub struct Options {
    /// How large the board is
    #[arg(long, value_enum, default_value_t = Level::Beginner)]
    pub level: Level,
    /// Start with the middle square dug
    #[arg(long)]
    pub opened: bool,
}

/// A position.
#[derive(Clone)]
pub struct Mines {
    /// Without the mines.
    seen: View,
    /// By square. It is empty until the first dig.
    is_mine: Vec<bool>,
    starts_opened: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Event {
    /// The first dig, and the mines that are laid around it.
    Open {
        at: Square,
        mines: Vec<usize>,
    },
    Dig(Square),
    Flag(Square),
    Second,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum News {
    Dig { at: Square, is_mine: bool },
    Flag { at: Square, is_on: bool },
}

impl Game for Mines {
    const INFO: Info = Info::new("mines", "Mines", "Clear the field, with no guessing.")
        .solo()
        .scored(Better::Lower, " s")
        .with_hints()
        .suggesting(&[
            ("Beginner: 9 by 9, with 10 mines", "--level beginner"),
            (
                "Intermediate: 16 by 16, with 40 mines",
                "--level intermediate",
            ),
            ("Expert: 30 by 16, with 99 mines", "--level expert"),
        ])
        .with_daily("--level intermediate --opened")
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

    fn new(setup: &Options) -> Result<Self, Refusal> {
        Ok(Self {
            seen: View::of(Field::of(setup.level)),
            is_mine: Vec::new(),
            starts_opened: setup.opened,
        })
    }

    fn chance(&self, rng: &mut Rng) -> Option<Event> {
        (self.starts_opened && self.is_mine.is_empty())
            .then(|| self.opening(self.seen.field.middle(), rng))
    }

    fn decide(&self, _: Seat, line: &str, rng: &mut Rng) -> Result<Vec<Event>, Refusal> {
        if let Some(square) = line.strip_prefix("flag").or(line.strip_prefix("unflag")) {
            return Ok(vec![Event::Flag(square.trim().parse()?)]);
        }
        let at = line.strip_prefix("dig ").unwrap_or(line).trim().parse()?;
        let index = self.index(at)?;
        Ok(vec![if self.is_mine.is_empty() {
            self.opening(index, rng)
        } else {
            Event::Dig(at)
        }])
    }

    fn apply(&mut self, event: &Event) -> Result<(), Refusal> {
        match (event, self.is_mine.is_empty()) {
            _ if self.status().outcome().is_some() => Err("The run is over.".into()),
            (Event::Open { at, mines }, true) => self.lay(mines).and_then(|()| self.dig(*at)),
            (&Event::Dig(at), false) => self.dig(at),
            (&Event::Flag(at), false) => self.flag(at),
            (Event::Second, false) => {
                self.seen.seconds += 1;
                Ok(())
            }
            (Event::Flag(_), true) => Err("Dig a square first. The first is always safe.".into()),
            _ => Err("That can't happen now.".into()),
        }
    }

    fn status(&self) -> Status {
        match self.seen.blast {
            Some(_) => Status::Over(Outcome::Lost),
            None if self.seen.field.is_clear() => Status::Over(Outcome::Won(Seat::First)),
            None => Status::Turn(Seat::First),
        }
    }

    fn tempo(&self) -> Option<Duration> {
        (!self.is_mine.is_empty()).then_some(Duration::from_secs(1))
    }

    fn tick(&self, _: &mut Rng) -> Vec<Event> {
        vec![Event::Second]
    }

    fn tell(&self, event: &Event, _: &Viewer) -> Vec<(News, String)> {
        let told = match (event, self.seen.blast) {
            (Event::Second, _) => return Vec::new(),
            (_, Some(at)) => (
                News::Dig { at, is_mine: true },
                format!("There was a mine at {at}."),
            ),
            (&(Event::Dig(at) | Event::Open { at, .. }), None) => {
                (News::Dig { at, is_mine: false }, format!("Dug {at}."))
            }
            (&Event::Flag(at), None) => {
                let is_on = self.seen.flags.contains(&at);
                (
                    News::Flag { at, is_on },
                    format!("{} {at}.", if is_on { "Flagged" } else { "Unflagged" }),
                )
            }
        };
        vec![told]
    }

    fn view(&self, viewer: &Viewer) -> View {
        let mines =
            (0..self.is_mine.len()).filter(|&index| viewer.hindsight() && self.is_mine[index]);
        View {
            revealed: mines.map(|index| self.seen.field.square(index)).collect(),
            ..self.seen.clone()
        }
    }

    fn draw(view: &View, _: &Viewer) -> Screen {
        view.screen()
    }

    fn hint(_: &Options, view: &View, _: &Viewer, _: &mut Rng) -> Option<Hint> {
        view.hint()
    }

    fn score(&self, _: Seat) -> Option<u64> {
        Some(self.seen.seconds)
    }

    fn points(&self, _: Seat, verdict: Option<Verdict>) -> u64 {
        if verdict == Some(Verdict::Won) {
            5 * self.seen.field.mines as u64
        } else {
            0
        }
    }

    fn share_text(&self) -> Option<String> {
        let Field { mines, .. } = self.seen.field;
        Some(match self.seen.field.count_hidden() - mines {
            0 => format!("Cleared {mines} mines in {} s.", self.seen.seconds),
            left => format!("Stopped with {} to go.", counted(left, "square")),
        })
    }

    fn rules(&self) -> String {
        RULES.to_owned()
    }
}

impl Mines {
    fn index(&self, at: Square) -> Result<usize, Refusal> {
        at.index_in(self.seen.field.columns, self.seen.field.rows)
    }

    fn opening(&self, first: usize, rng: &mut Rng) -> Event {
        let field = &self.seen.field;
        Event::Open {
            at: field.square(first),
            mines: solver::lay(field, first, rng),
        }
    }

    fn lay(&mut self, mines: &[usize]) -> Result<(), Refusal> {
        let field = &self.seen.field;
        self.is_mine = (0..field.numbers.len())
            .map(|index| mines.contains(&index))
            .collect();
        match self.is_mine.iter().filter(|&&is_mine| is_mine).count() == field.mines {
            true => Ok(()),
            false => Err(format!("This board has {} mines.", field.mines).into()),
        }
    }

    fn dig(&mut self, at: Square) -> Result<(), Refusal> {
        let index = self.index(at)?;
        let squares = match self.seen.field.numbers[index] {
            None if self.seen.flags.contains(&at) => {
                return Err(format!("{at} has a flag. Take that off first.").into());
            }
            None => vec![index],
            Some(_) => self.seen.to_dig_around(index),
        };
        if squares.is_empty() {
            return Err(
                "A number digs its neighbours once it has as many flags as it says.".into(),
            );
        }
        for index in squares {
            match self.is_mine[index] {
                true => self.seen.blast = Some(self.seen.field.square(index)),
                false => self.seen.field.dig(index, &self.is_mine),
            }
        }
        let View { field, flags, .. } = &mut self.seen;
        flags.retain(|flag| field.numbers[flag.y * field.columns + flag.x].is_none());
        Ok(())
    }

    fn flag(&mut self, at: Square) -> Result<(), Refusal> {
        if self.seen.field.numbers[self.index(at)?].is_some() {
            return Err(format!("{at} has been dug.").into());
        }
        match self.seen.flags.iter().position(|&flag| flag == at) {
            Some(place) => drop(self.seen.flags.remove(place)),
            None => self.seen.flags.push(at),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
