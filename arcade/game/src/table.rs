use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Refusal, Rng, Seat};

/// What [`Game::prepare`](crate::Game::prepare) may know of the world: who sits where, what they
/// bring from their last match, and the files that they name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table {
    /// The players, by seat.
    pub players: Vec<Player>,
    /// Where the match is played.
    pub venue: Venue,
    pub(crate) carried: Vec<Option<Carried>>,
    read: Option<ReadText>,
    pub(crate) is_hurried: bool,
    pub(crate) seed: u64,
}

type ReadText = fn(&Path) -> Result<String, Refusal>;

impl Table {
    /// A table to which nothing is carried, and at which no file can be read.
    pub fn new(players: Vec<Player>, venue: Venue) -> Self {
        Self {
            players,
            venue,
            carried: Vec::new(),
            read: None,
            is_hurried: false,
            seed: 0,
        }
    }

    /// Lets games read text files through `read`.
    pub fn reading_with(self, read: fn(&Path) -> Result<String, Refusal>) -> Self {
        Self {
            read: Some(read),
            ..self
        }
    }

    /// Sets what each seat brings from its last match.
    pub fn carrying(self, carried: impl IntoIterator<Item = Option<Carried>>) -> Self {
        let carried = carried.into_iter().collect();
        Self { carried, ..self }
    }

    /// Sets whether the start is [hurried](Self::is_hurried).
    pub fn hurried(self, is_hurried: bool) -> Self {
        Self { is_hurried, ..self }
    }

    /// Whether other players' starts wait behind this one, as on a server's first try.
    ///
    /// Options that take a search should then be refused at once with [`Refusal::undecided`]. The
    /// server asks again without the hurry, where the search holds nobody up.
    pub fn is_hurried(&self) -> bool {
        self.is_hurried
    }

    /// Chance for an option such as "any". It follows from the match's seed, and is the same for
    /// each call.
    pub fn rng(&self) -> Rng {
        // No stream of a match has the purpose 0.
        Rng::keyed([self.seed, 0, 1, 0])
    }

    /// How many seats it has.
    pub fn seats(&self) -> usize {
        self.players.len()
    }

    /// The name of the bot in `seat`, as `--vs` takes it. `None` for a person.
    pub fn bot(&self, seat: Seat) -> Option<&str> {
        self.players.get(seat.index())?.bot.as_deref()
    }

    /// Whether two people play each other.
    pub fn is_between_people(&self) -> bool {
        self.players.len() == 2 && !self.players.iter().any(Player::is_bot)
    }

    pub(crate) fn people(&self) -> usize {
        self.players
            .iter()
            .filter(|player| !player.is_bot())
            .count()
    }

    /// What [`Game::carry`](crate::Game::carry) returned for this player's last match.
    pub fn carried<T: DeserializeOwned>(&self, seat: Seat) -> Option<T> {
        T::deserialize(&self.carried.get(seat.index())?.as_ref()?.0).ok()
    }

    /// The text of a file, whatever its encoding. A server refuses.
    pub fn read(&self, path: &Path) -> Result<String, Refusal> {
        let read = self
            .read
            .ok_or("Files can't be read in a match on a server.")?;
        read(path)
    }
}

/// What a player takes from one match into the next, such as a hand of cards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Carried(Value);

impl Carried {
    /// Wraps a value for [`Game::carry`](crate::Game::carry). `None` if JSON can't hold it.
    pub fn new(value: &impl Serialize) -> Option<Self> {
        serde_json::to_value(value).ok().map(Self)
    }
}

/// Where a match is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Venue {
    /// On the player's own machine.
    Local,
    /// On a server.
    Server,
    /// In a tournament on a server.
    Tournament,
}

/// Whoever sits in a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Player {
    /// The name that others see.
    pub name: String,
    /// Which of the game's bots plays this seat. `None` for a person.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot: Option<String>,
}

impl Player {
    /// A person.
    pub fn person(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            bot: None,
        }
    }

    /// One of the game's bots, under the name "Computer".
    pub fn computer(bot: impl Into<String>) -> Self {
        Self {
            name: "Computer".to_owned(),
            bot: Some(bot.into()),
        }
    }

    /// Whether a bot plays this seat.
    pub fn is_bot(&self) -> bool {
        self.bot.is_some()
    }
}
