//! The messages on the WebSocket at `/ws`, each one JSON object with a `type`.

mod sheet;

use std::sync::Arc;

use arcade_game::engine::{Scene, Update};
pub use arcade_store::Suggestion;
use arcade_store::{Daily, Profile};
use serde::{Deserialize, Serialize};

pub use sheet::{Meeting, Part, Phase, Progress, Row, Sheet};

/// The version of the protocol, which the server's greeting states.
pub const PROTOCOL: u32 = 1;

/// From a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Request {
    /// Signs in. Only a spectator can do without.
    Hello {
        /// The player's name.
        name: String,
        /// The name's key. For a new name, 32 or more random characters become its key.
        #[serde(default)]
        key: Option<String>,
    },
    /// Takes a place, and leaves any other. Where it is refused, the client stays where it was.
    Enter {
        /// A random text of 16 to 64 characters. Showing it again resumes the same place.
        ticket: String,
        /// On a resume, the number of the last frame that arrived.
        #[serde(default)]
        seen: Option<u64>,
        /// Where to go, unless the ticket resumes a place.
        wish: Destination,
    },
    /// A typed line.
    Line {
        /// The line.
        line: String,
        /// It counts the place's lines from 1, so that one which is sent twice is played once.
        #[serde(default)]
        number: Option<u64>,
        /// The number of the last frame that arrived.
        #[serde(default)]
        seen: Option<u64>,
    },
    /// Gives the place up. An unfinished match against a person is forfeited, or called off.
    Leave,
    /// Asks for the player's saves.
    Saves,
    /// Deletes one of the player's saves.
    Delete {
        /// Its name.
        save: String,
    },
    /// Asks for the player's unfinished matches against other people.
    Rooms,
    /// Asks who waits for an opponent, and what there is to enter or to watch.
    Lobby,
    /// Asks for the unfinished tournaments that the player has entered or organises.
    Tournaments,
    /// Asks for the daily challenges, and for the bots that suit the player.
    Today,
    /// Asks for a player's page.
    Profile {
        /// Whose.
        name: String,
        /// Which page of their history it has, from 1.
        #[serde(default)]
        page: usize,
    },
    /// Deletes the player's own replays. The answer is their page.
    Forget {
        /// Only that of this match.
        #[serde(default)]
        id: Option<String>,
    },
    /// Asks for a [`Response::Sheet`] before each frame that shows a tournament.
    Sheets,
    /// Gives up a place that the player left while they had no connection.
    Abandon {
        /// The place's ticket.
        ticket: String,
    },
    /// Asks which of the names that a device has keys for are the same as the one that was typed.
    Alike {
        /// The one that was typed.
        name: String,
        /// The others.
        among: Vec<String>,
    },
}

/// Where a client wants to go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Destination {
    /// To a new match or tournament.
    Play(MatchRequest),
    /// To the room or tournament that a link names.
    Room {
        /// The link's last part.
        id: String,
        /// Whether to watch, even where a seat is free.
        #[serde(default)]
        watch: bool,
    },
    /// As [`Destination::Room`], but a tournament is only looked at, until `!enter`.
    Visit {
        /// The link's last part.
        id: String,
    },
    /// To the replay of a finished match. It needs no name.
    Replay {
        /// The match's id, which is the last part of its link.
        id: String,
    },
    /// To one of the player's saves.
    Load {
        /// Its name.
        save: String,
        /// Whether to replay it, and not to play on.
        #[serde(default)]
        replay: bool,
        /// What to start if there is no such save, as when a match was left before its first move.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        otherwise: Option<MatchRequest>,
    },
}

impl Destination {
    pub(crate) fn room(id: &str, watch: bool) -> Self {
        let id = id.to_owned();
        Self::Room { id, watch }
    }
}

/// A match or tournament, as `arcade join` describes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MatchRequest {
    /// The game's id.
    pub game: String,
    /// The game's own flags.
    pub flags: Vec<String>,
    /// A bot's name, [`MatchRequest::ANYONE`] or [`MatchRequest::FRIEND`]. The default is the game's default bot.
    pub vs: Option<String>,
    /// Whether it pays no points.
    pub practice: bool,
    /// The seconds for which a seat may be awaited.
    pub clock: Option<u32>,
    /// The format, for a tournament.
    pub tournament: Option<Format>,
    /// How many of a tournament's entrants are bots.
    pub bots: usize,
    /// How many rounds a Swiss tournament has. The default is log2 of the entrants, rounded up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swiss_rounds: Option<usize>,
    /// What a tournament is called.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Whether whoever opens a tournament stays out of it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub no_play: bool,
    /// Whether the computer starts.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub second: bool,
    /// Whether it is today's challenge, which takes nothing else but `game`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub daily: bool,
}

impl MatchRequest {
    /// Plays whoever waits with the same options.
    pub const ANYONE: &str = "human";
    /// Opens a private room.
    pub const FRIEND: &str = "friend";

    /// Why a daily challenge with any other option is refused.
    #[doc(hidden)]
    pub const DAILY_HAS_NO_OPTIONS: &str =
        "The daily challenge is the same for everyone, so it takes no options.";

    /// Today's challenge of a game.
    pub fn daily(game: &str) -> Self {
        Self {
            game: game.to_owned(),
            daily: true,
            ..Self::default()
        }
    }
}

/// How a tournament pairs its entrants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// Everyone plays everyone once
    RoundRobin,
    /// The loser of a match is out
    Knockout,
    /// A few rounds, in which equal scores meet
    Swiss,
}

impl Format {
    /// Its name in a heading.
    pub fn title(self) -> &'static str {
        match self {
            Self::RoundRobin => "Round-robin",
            Self::Knockout => "Knockout",
            Self::Swiss => "Swiss",
        }
    }
}

/// From the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Response {
    /// The first message on every connection.
    Greeting {
        /// See [`PROTOCOL`].
        protocol: u32,
        /// The id of the server's data folder.
        server: String,
        /// The longest message that it takes, in bytes.
        longest: usize,
    },
    /// The answer to [`Request::Hello`].
    Welcome {
        /// The name, as the server spells it.
        name: String,
        /// The player's rating.
        rating: i64,
        /// The key, where one was made: keep it, and show it next time.
        key: Option<String>,
    },
    /// The answer to a [`Request::Enter`] that is granted. Frames follow.
    Entered {
        /// Whether the ticket was known.
        resumed: bool,
        /// How many lines the place has taken.
        lines: u64,
    },
    /// One for each line, and more when something else happens.
    Frame {
        /// It rises from 1. A frame that is sent again keeps its number.
        number: u64,
        /// What `--json` prints.
        update: Box<Update>,
        /// What to draw.
        scene: Box<Scene>,
        /// The wish that leads back here if the ticket is forgotten.
        back: Option<Destination>,
    },
    /// The answer to [`Request::Saves`] and [`Request::Delete`], newest first.
    Saves {
        /// The player's saves.
        saves: Vec<Save>,
    },
    /// The answer to [`Request::Rooms`], newest first.
    Rooms {
        /// The rooms in which the player has a seat.
        rooms: Vec<Room>,
    },
    /// The answer to [`Request::Lobby`]. Private rooms are never in it.
    Lobby {
        /// The rooms in which someone waits for a stranger.
        waiting: Vec<Posting>,
        /// The tournaments that haven't ended.
        tournaments: Vec<Posting>,
        /// The matches between strangers.
        matches: Vec<Posting>,
    },
    /// The answer to [`Request::Tournaments`].
    Tournaments {
        /// The player's own.
        own: Vec<Posting>,
    },
    /// The answer to [`Request::Today`].
    Today {
        /// One for each game that has a challenge.
        dailies: Vec<Daily>,
        /// One for each game in which the player has met the computer.
        suggestions: Vec<Suggestion>,
    },
    /// The answer to [`Request::Profile`] and [`Request::Forget`]. A match has its id only for those
    /// who played it.
    Profile {
        /// The player's page.
        profile: Box<Profile>,
        /// Which page of their history it has.
        page: usize,
    },
    /// A tournament as data. The frame that follows shows the same as a screen.
    Sheet {
        /// What everyone sees.
        sheet: Arc<Sheet>,
        /// The client's own part in it.
        you: Part,
    },
    /// The answer to [`Request::Alike`].
    Alike {
        /// Those that are the same.
        names: Vec<String>,
    },
    /// A sign of life, for a client that has connected to `/ws?pulse`.
    Pulse,
    /// Something is amiss, and play goes on.
    Warning {
        /// What it is.
        text: String,
    },
    /// A request was refused, or the place is gone.
    Refused {
        /// Why.
        error: String,
    },
}

/// What a client learns of a save.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Save {
    /// Its name.
    pub name: String,
    /// The game's id.
    pub game: String,
    /// The bot that it is against.
    pub vs: Option<String>,
    /// How far it has come.
    pub progress: String,
    /// How long ago it was written.
    pub age: String,
    /// Whether the match has ended.
    pub over: bool,
    /// The id of its match, which other saves may share.
    #[serde(default, rename = "match")]
    pub match_id: String,
    /// Whether it is where the match was left, and not a point that the player has named.
    #[serde(default)]
    pub autosave: bool,
}

/// A room or a tournament that anyone may find.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Posting {
    /// The id for [`Destination::Room`].
    pub id: String,
    /// The game's id.
    pub game: String,
    /// Who is there, or what it is called.
    pub title: String,
    /// Its options, or how far it has come.
    pub remark: String,
    /// In a player's own list, whether their match is waiting for them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_due: bool,
}

/// The id in the path of a link, however a chat has mangled that: `/r/ID/`, `/R/ID).` and so on.
pub fn room_in(path: &str) -> Option<String> {
    id_in(path, "r/", "")
}

/// The same for the link of a finished match, `/m/ID`.
pub fn match_in(path: &str) -> Option<String> {
    // A match of a tournament at a keyboard has hyphens in its id.
    id_in(path, "m/", "-")
}

fn id_in(path: &str, start: &str, signs: &str) -> Option<String> {
    let path = path.to_ascii_lowercase();
    let rest = path.trim_start_matches('/').strip_prefix(start)?;
    let id = rest
        .trim_start_matches('/')
        .split(|c: char| !(c.is_ascii_alphanumeric() || signs.contains(c)))
        .next()?
        .trim_end_matches('-');
    (!id.is_empty()).then(|| id.to_owned())
}

/// An unfinished match against a person.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Room {
    /// The id for [`Destination::Room`].
    pub id: String,
    /// The game's id.
    pub game: String,
    /// The opponent's name.
    pub vs: String,
    /// How long ago its last move was made.
    pub age: String,
    /// Whether it is part of a tournament.
    #[serde(default)]
    pub arranged: bool,
}

/// The link that signs in as `name`. The key is in the fragment, which no browser sends and so no
/// proxy logs. It comes last, where a full stop that a chat adds can't be taken for part of it.
pub fn invitation(url: &str, name: &str, key: &str) -> String {
    let mut fields = form_urlencoded::Serializer::new(String::new());
    format!(
        "{url}/#{}",
        fields.extend_pairs([("name", name), ("key", key)]).finish()
    )
}
