//! A toy that has the widgets which no shipped game uses: `cargo run --example widgets`.
//!
//! The arrows move a tile and double it. A square can be dug, or flagged.

use arcade_game::{screen::*, *};
use arcade_launcher::Arcade;
use serde::{Deserialize, Serialize};

const SIDE: usize = 4;

fn main() -> std::process::ExitCode {
    Arcade::new().game::<Toy>().run()
}

#[derive(Clone, Default, Serialize)]
struct Toy {
    tile: Square,
    doublings: u8,
    dug: Vec<Square>,
    flags: Vec<Square>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Event {
    Slide { to: Square },
    Dig { at: Square },
    Flag { at: Square },
}

impl Game for Toy {
    const INFO: Info = Info::new("toy", "Toy", "Slide, dig and flag.").solo();
    type Options = NoOptions;
    type Setup = ();
    type Event = Event;
    type News = Event;
    type View = Self;

    fn prepare(_: NoOptions, _: &Table) -> Result<(), Refusal> {
        Ok(())
    }

    fn new(_: &()) -> Result<Self, Refusal> {
        Ok(Self::default())
    }

    fn decide(&self, _: Seat, line: &str, _: &mut Rng) -> Result<Vec<Event>, Refusal> {
        let slide = |across, down| Event::Slide {
            to: Square::new((self.tile.x + across) % SIDE, (self.tile.y + down) % SIDE),
        };
        Ok(vec![match (line, line.strip_prefix("flag ")) {
            ("left", _) => slide(SIDE - 1, 0),
            ("right", _) => slide(1, 0),
            ("up", _) => slide(0, SIDE - 1),
            ("down", _) => slide(0, 1),
            (_, Some(square)) => Event::Flag {
                at: square.parse()?,
            },
            (square, None) => Event::Dig {
                at: square.parse()?,
            },
        }])
    }

    fn apply(&mut self, event: &Event) -> Result<(), Refusal> {
        let (Event::Slide { to: square } | Event::Dig { at: square } | Event::Flag { at: square }) =
            *event;
        square.index_in(SIDE, SIDE)?;
        match event {
            Event::Slide { .. } => (self.tile, self.doublings) = (square, self.doublings + 1),
            Event::Dig { .. } => self.dug.push(square),
            Event::Flag { .. } if self.flags.contains(&square) => {
                self.flags.retain(|&flag| flag != square)
            }
            Event::Flag { .. } => self.flags.push(square),
        }
        Ok(())
    }

    fn status(&self) -> Status {
        match self.doublings {
            ..5 => Status::Turn(Seat::First),
            _ => Status::Over(Outcome::Won(Seat::First)),
        }
    }

    fn tell(&self, event: &Event, _: &Viewer) -> Vec<(Event, String)> {
        let text = match event {
            Event::Slide { to } => format!("Slid to {to}."),
            Event::Dig { at } => format!("Dug {at}."),
            Event::Flag { at } => format!("Flagged {at}."),
        };
        vec![(*event, text)]
    }

    fn view(&self, _: &Viewer) -> Self {
        self.clone()
    }

    fn draw(toy: &Self, _: &Viewer) -> Screen {
        let mark = |square| match square {
            _ if square == toy.tile => Mark::text((512 << toy.doublings).to_string(), Tone::Mine),
            _ if toy.dug.contains(&square) => Mark::new('1', Tone::Good),
            _ if toy.flags.contains(&square) => {
                Mark::new('F', Tone::Bad).meaning("flag").open_to_second()
            }
            _ => Mark::new('.', Tone::Faint).open().open_to_second(),
        };
        let grid = Grid::of(SIDE, SIDE, mark)
            .brush(Brush::new("{}").verb("dig"))
            .brush(Brush::second("flag {}", "flag"));
        Screen::new("Slide or dig.")
            .with(grid)
            .with(Choices::new(Choice::arrows()))
    }
}

#[test]
fn conforms() {
    Conformance::strict::<Toy>().run();
}
