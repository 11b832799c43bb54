use arcade_game::Refusal;
use arcade_game::text::fold;
use serde::{Deserialize, Serialize};

use crate::fleet::{MOST_SHIPS, check_names};
use crate::{Shape, Ship, Size, Touch};

pub(crate) const LONGEST_SIDE: usize = 256;

/// A board, a fleet, and the rules of play. Its values are within the limits, though the fleet
/// may not [fit](Rules::fit).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Rules {
    pub(crate) size: Size,
    pub(crate) fleet: Vec<Ship>,
    pub(crate) touch: Touch,
    pub(crate) extra_shot: bool,
}

#[derive(Deserialize)]
struct Unchecked {
    size: Size,
    fleet: Vec<Ship>,
    touch: Touch,
    extra_shot: bool,
}

impl TryFrom<Unchecked> for Rules {
    type Error = Refusal;

    fn try_from(rules: Unchecked) -> Result<Self, Refusal> {
        Self::new(rules.size, rules.fleet, rules.touch, rules.extra_shot)
    }
}

impl Rules {
    /// Takes sides of 1 to 256, and 1 to 1,000 ships. With `extra_shot`, a hit fires again.
    pub fn new(
        size: Size,
        fleet: Vec<Ship>,
        touch: Touch,
        extra_shot: bool,
    ) -> Result<Self, Refusal> {
        let sides = 1..=LONGEST_SIDE;
        if !sides.contains(&size.columns) || !sides.contains(&size.rows) {
            return Err(format!("Each side of the board is 1 to {LONGEST_SIDE}.").into());
        }
        if !(1..=MOST_SHIPS).contains(&fleet.len()) {
            return Err("A fleet has 1 to 1,000 ships.".into());
        }
        check_names(&fleet)?;
        let is_sized =
            |shape: Shape| sides.contains(&shape.short()) && sides.contains(&shape.long());
        if let Some(Ship { name, .. }) = fleet.iter().find(|ship| !is_sized(ship.shape)) {
            let rule = format!("each side of a ship is 1 to {LONGEST_SIDE}");
            return Err(format!("The {name} doesn't fit on any board: {rule}.").into());
        }
        Ok(Self {
            size,
            fleet,
            touch,
            extra_shot,
        })
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The ships. Elsewhere a ship is its index here.
    pub fn fleet(&self) -> &[Ship] {
        &self.fleet
    }

    /// How close two ships may lie.
    pub fn touch(&self) -> Touch {
        self.touch
    }

    /// Whether a hit fires again.
    pub fn extra_shot(&self) -> bool {
        self.extra_shot
    }

    /// The ship of this name, whatever its letter case.
    pub fn ship_named(&self, name: &str) -> Option<usize> {
        let name = fold(name);
        self.fleet.iter().position(|ship| fold(&ship.name) == name)
    }

    /// Whether some preset has this board and these shapes.
    pub(crate) fn is_standard(&self) -> bool {
        let shapes = |rules: &Self| {
            let mut shapes: Vec<Shape> = rules.fleet.iter().map(|ship| ship.shape).collect();
            shapes.sort();
            (rules.size, shapes)
        };
        let presets = [Preset::Standard, Preset::Classic, Preset::Russian];
        presets
            .iter()
            .any(|preset| shapes(&preset.rules()) == shapes(self))
    }
}

/// The well-known sets of rules, all on a 10x10 board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Preset {
    /// Ships of 5, 4, 3, 2 and 1
    Standard,
    /// Ships of 5, 4, 3, 3 and 2
    Classic,
    /// Ten ships that may not touch, and a hit fires again
    Russian,
}

impl Preset {
    /// The preset's rules.
    pub fn rules(self) -> Rules {
        let (fleet, touch, extra_shot) = match self {
            Self::Standard => ("5,4,3,2,1", Touch::Any, false),
            Self::Classic => ("5,4,Destroyer:3,3,2", Touch::Any, false),
            Self::Russian => ("4,3:2,2:3,1:4", Touch::None, true),
        };
        let fleet = Ship::parse_fleet(fleet).unwrap_or_default();
        Rules {
            size: Size {
                columns: 10,
                rows: 10,
            },
            fleet,
            touch,
            extra_shot,
        }
    }
}
