//! The save format.

use serde::de::DeserializeOwned;
use serde::ser::Error as _;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use super::protocol::{Notice, unwritable};
use crate::{Player, Refusal, Seat, Viewer};

/// The version of the envelope. Each game versions its own setup and events.
pub(super) const FORMAT: u32 = 1;

/// A game's setup or event, as the JSON that a save holds.
pub(crate) type Json = Box<RawValue>;

/// A whole match, as it is saved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub(super) format: u32,
    pub(super) game: String,
    pub(super) game_format: u32,
    pub(super) id: String,
    pub(super) players: Vec<Player>,
    pub(super) seed: u64,
    /// The game's flags, for `!again`.
    pub(super) flags: Vec<String>,
    pub(super) practice: bool,
    /// Whether practice was asked for, so that the next match is practice too.
    pub(super) practice_asked: bool,
    /// With `over` and `endless`, lets a list of saves do without playing each through.
    pub(super) progress: String,
    pub(super) over: bool,
    pub(super) endless: bool,
    /// How many of the moves are in force. The rest can be redone.
    pub(super) position: usize,
    pub(super) setup: Json,
    /// What happened by chance before the first move.
    pub(super) opening: Vec<Json>,
    #[serde(serialize_with = "one_a_line")]
    pub(super) moves: Vec<Move>,
}

/// One accepted line or one tick, and all that it caused.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Move {
    /// A tick has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    /// For readers of the file. It is never parsed again, and the many keys of real time go without.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub line: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub concession: Option<Concession>,
    pub events: Vec<Json>,
}

/// How a player gave a match away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Concession {
    /// By choice.
    Resigned,
    /// By running out of time, or by leaving.
    Forfeited,
}

impl Concession {
    pub(super) fn notice(self, loser: Seat, viewer: &Viewer, goes_on: bool) -> Notice {
        let kind = match self {
            Self::Resigned => "resigned",
            Self::Forfeited => "forfeited",
        };
        let sequel = if goes_on {
            " The computer takes over the seat."
        } else {
            ""
        };
        Notice::new(kind, format!("{} {kind}.{sequel}", viewer.name(loser)))
            .with("seat", loser.index())
    }
}

/// The head of a [`Record`].
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The game's id.
    pub game: String,
    /// The match's id.
    pub id: String,
    /// The players, by seat.
    pub players: Vec<Player>,
    /// How far the match has come, in a few words.
    pub progress: String,
    /// Whether it has ended.
    pub over: bool,
    /// Whether it pays no points.
    pub practice: bool,
    /// Whether it never ends.
    pub endless: bool,
}

/// A match as a database holds it. The setup, the opening and each move are JSON, as in a save.
#[expect(missing_docs, reason = "each is the save's field of the same name")]
pub struct Parts {
    pub summary: Summary,
    pub game_format: u32,
    pub seed: u64,
    pub flags: String,
    pub practice_asked: bool,
    pub position: usize,
    pub setup: String,
    pub opening: String,
    pub moves: Vec<String>,
}

impl TryFrom<Parts> for Record {
    type Error = Refusal;

    fn try_from(parts: Parts) -> Result<Self, Refusal> {
        let moves = parts.moves.iter().map(|json| serde_json::from_str(json));
        Ok(Self {
            format: FORMAT,
            game: parts.summary.game,
            game_format: parts.game_format,
            id: parts.summary.id,
            players: parts.summary.players,
            seed: parts.seed,
            flags: serde_json::from_str(&parts.flags).map_err(damaged)?,
            practice: parts.summary.practice,
            practice_asked: parts.practice_asked,
            progress: parts.summary.progress,
            over: parts.summary.over,
            endless: parts.summary.endless,
            position: parts.position,
            setup: RawValue::from_string(parts.setup).map_err(damaged)?,
            opening: serde_json::from_str(&parts.opening).map_err(damaged)?,
            moves: moves.collect::<Result<_, _>>().map_err(damaged)?,
        })
    }
}

impl Summary {
    /// That of a rated match which has just begun.
    #[doc(hidden)]
    pub fn new(game: String, id: String, players: Vec<Player>) -> Self {
        Self {
            game,
            id,
            players,
            progress: String::new(),
            over: false,
            practice: false,
            endless: false,
        }
    }

    /// Reads the head of a save.
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        parse(text)
    }
}

impl Record {
    /// Reads a save. [`Cabinet::load`](super::Cabinet::load) checks the moves in it.
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        parse(text)
    }

    /// The save as JSON, with one move a line.
    pub fn to_json(&self) -> Result<String, Refusal> {
        Ok(serde_json::to_string_pretty(self).map_err(|error| error.to_string())? + "\n")
    }

    /// Drops the seed, from which the players' next match may follow.
    #[doc(hidden)]
    pub fn forget_seed(&mut self) {
        self.seed = 0;
    }

    /// Gives each person for whom `is_meant` holds a new name.
    #[doc(hidden)]
    pub fn rename(&mut self, is_meant: impl Fn(&str) -> bool, new: &str) {
        let people = self.players.iter_mut().filter(|player| !player.is_bot());
        for person in people.filter(|person| is_meant(&person.name)) {
            if self.over
                && let Some(rest) = self.progress.strip_prefix(&person.name)
            {
                self.progress = format!("{new}{rest}");
            }
            new.clone_into(&mut person.name);
        }
    }

    /// Whether every move that is in force in `other` is in force here too.
    #[doc(hidden)]
    pub fn goes_on_from(&self, other: &Self) -> bool {
        // An editor may have laid a save out anew, and an upgrade rewrites every event.
        let as_value = |step| {
            serde_json::to_string(step)
                .and_then(|it| it.parse::<Value>())
                .ok()
        };
        let mut pairs = self.moves.iter().zip(&other.moves).take(other.position);
        let is_comparable = self.game_format == other.game_format;
        self.position >= other.position
            && (!is_comparable || pairs.all(|(own, other)| as_value(own) == as_value(other)))
    }

    /// How many moves it has, with those that can be redone.
    #[doc(hidden)]
    pub fn length(&self) -> usize {
        self.moves.len()
    }

    /// The match's id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The source of the match's chance.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The game's id.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The players, by seat.
    pub fn players(&self) -> &[Player] {
        &self.players
    }
}

/// The version is read first, since a newer save may have any other shape.
pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Refusal> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    match serde_json::from_str::<Version>(text)
        .map_err(damaged)?
        .format
    {
        FORMAT => serde_json::from_str(text).map_err(damaged),
        0 => Err(damaged("there is no format 0")),
        newer => Err(format!(
            "It has save format {newer}, and this arcade reads up to {FORMAT}. Update the arcade."
        )
        .into()),
    }
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Refusal {
    format!(
        "It is damaged or cut short: {}.",
        shortened(cause.to_string().trim_end_matches('.'))
    )
    .into()
}

pub(super) fn to_json(value: &impl Serialize) -> Result<Json, Refusal> {
    to_raw_value(value).map_err(|error| unwritable(&error))
}

pub(super) fn from_json<T: DeserializeOwned>(json: &RawValue) -> Result<T, Refusal> {
    serde_json::from_str(json.get()).map_err(|error| cause_of(&error))
}

/// Without the line and column, which count from the start of one part and not of the file.
pub(super) fn cause_of(error: &serde_json::Error) -> Refusal {
    let place = format!(" at line {} column {}", error.line(), error.column());
    let message = error.to_string();
    let cause = message.strip_suffix(&place).unwrap_or(&message);
    shortened(cause).into()
}

/// A parser's message quotes the value that it has met, however long that is.
fn shortened(cause: &str) -> String {
    const KEPT: usize = 150;
    let length = cause.chars().count();
    if length <= 2 * KEPT {
        return cause.to_owned();
    }
    let start: String = cause.chars().take(KEPT).collect();
    let end: String = cause.chars().skip(length - KEPT).collect();
    format!("{start}...{end}")
}

/// A pretty printer leaves raw JSON as it is, so each move stays on one line.
fn one_a_line<S: Serializer>(moves: &[Move], serializer: S) -> Result<S::Ok, S::Error> {
    let lines: Result<Vec<Json>, _> = moves.iter().map(to_raw_value).collect();
    lines.map_err(S::Error::custom)?.serialize(serializer)
}
