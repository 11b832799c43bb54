//! What is stored of a tournament. Release 1 had the same in its files.

use arcade_game::engine::Cabinet;
use arcade_game::{Carried, Player, Refusal, Rng};
use arcade_store::Name;
use serde::{Deserialize, Serialize};

use crate::hub::ids::{RoomId, fresh_room_id};
use crate::wire::Order;

pub const MOST_ENTRANTS: usize = 256;
const FORMAT: u32 = 1;

/// A row of `tournaments`.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    format: u32,
    pub id: RoomId,
    pub order: Order,
    pub seed: u64,
    pub entrants: Vec<Player>,
    pub started: bool,
}

/// A tournament's part of a result.
#[derive(Serialize, Deserialize)]
pub struct StoredPairing {
    pub id: RoomId,
    pub entrants: [usize; 2],
    pub carried: [Option<Carried>; 2],
}

impl Stored {
    pub fn new(id: RoomId, order: Order, seed: u64, entrants: Vec<Player>, started: bool) -> Self {
        Self {
            format: FORMAT,
            id,
            order,
            seed,
            entrants,
            started,
        }
    }

    /// A tournament with its bots, which its opener has yet to enter.
    pub fn fresh(
        order: Order,
        cabinet: Cabinet,
        opener: &Name,
        rng: &mut Rng,
    ) -> Result<Self, Refusal> {
        if order.bots >= MOST_ENTRANTS {
            return Err(format!("A tournament has at most {MOST_ENTRANTS} entrants.").into());
        }
        let names = (1..).map(|number| format!("Bot {number}"));
        let mut bots = Vec::new();
        for name in names.filter(|name| !opener.matches(name)).take(order.bots) {
            let mut bot = cabinet.computer(None)?.ok_or("This game has no bot.")?;
            bot.name = name;
            bots.push(bot);
        }
        Ok(Self::new(
            fresh_room_id(rng),
            order,
            rng.seed(),
            bots,
            false,
        ))
    }

    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let stored: Self = serde_json::from_str(text).map_err(|error| error.to_string())?;
        if stored.format != FORMAT {
            let found = stored.format;
            return Err(format!("it has format {found}, and this arcade reads {FORMAT}.").into());
        }
        let least = if stored.started { 2 } else { 1 };
        let is_sound = (least..=MOST_ENTRANTS).contains(&stored.entrants.len())
            && stored.id.chars().all(|c| c.is_ascii_alphanumeric());
        if !is_sound {
            return Err("it is damaged.".into());
        }
        Ok(stored)
    }
}
