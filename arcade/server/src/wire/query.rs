//! What a player can ask without entering a match, and the answers.

use arcade_store::{Daily, Profile, ScoreTable, Suggestion};
use serde::{Deserialize, Serialize};

/// A question for a server or a data folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Query {
    /// Asks for the player's saves.
    Saves,
    /// Deletes one of the player's saves.
    Delete {
        /// Its name.
        save: String,
    },
    /// Asks for the player's matches against other people, and their invitations.
    Rooms,
    /// Asks who waits for an opponent, and what there is to enter or to watch.
    Lobby,
    /// Asks for the unfinished tournaments that the player has entered or organises.
    Tournaments,
    /// Asks for the tournaments that have been finished last.
    Finished,
    /// Asks what a link leads to. It needs no name.
    About {
        /// The link's last part.
        id: String,
    },
    /// Asks for the daily challenges, and for the bots that suit the player.
    Today,
    /// Asks for a game's high scores. It needs no name.
    Scores {
        /// The game's id.
        game: String,
    },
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
}

/// The answer to a [`Query`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Answer {
    /// The answer to [`Query::Saves`] and [`Query::Delete`], newest first.
    Saves {
        /// The player's saves.
        saves: Vec<Save>,
    },
    /// The answer to [`Query::Rooms`], with those first that wait for the player.
    Rooms {
        /// The rooms in which the player has a seat.
        rooms: Vec<Room>,
    },
    /// The answer to [`Query::Lobby`]. Private rooms are never in it.
    Lobby {
        /// The rooms in which someone waits for a stranger.
        waiting: Vec<Posting>,
        /// The tournaments that haven't ended.
        tournaments: Vec<Posting>,
        /// The matches between strangers.
        matches: Vec<Posting>,
    },
    /// The answer to [`Query::Tournaments`].
    Tournaments {
        /// The player's own.
        own: Vec<Posting>,
    },
    /// The answer to [`Query::Finished`], newest first.
    Finished {
        /// Each `remark` says who has won.
        finished: Vec<Posting>,
    },
    /// The answer to [`Query::About`].
    About {
        /// A sentence, such as "Ada invites you to Draughts."
        text: String,
    },
    /// The answer to [`Query::Today`].
    Today {
        /// One for each game that has a challenge.
        dailies: Vec<Daily>,
        /// One for each game in which the player has met the computer.
        suggestions: Vec<Suggestion>,
    },
    /// The answer to [`Query::Scores`].
    Scores {
        /// The game's id.
        game: String,
        /// The best 20 for each rule set that has been played.
        tables: Vec<ScoreTable>,
    },
    /// The answer to [`Query::Profile`] and [`Query::Forget`]. A match has its id only for those
    /// who played it.
    Profile {
        /// The player's page.
        profile: Box<Profile>,
        /// Which page of their history it has.
        page: usize,
        /// Whether nobody has that name, so that the page is empty.
        #[serde(default)]
        unknown: bool,
        /// The latest finished tournaments that they have entered. Each `remark` has their place.
        #[serde(default)]
        tournaments: Vec<Posting>,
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
    /// The people in it, who share a device where they are several.
    #[serde(default)]
    pub people: Vec<String>,
    /// The bot that it is against.
    pub vs: Option<String>,
    /// How far it has come.
    pub progress: String,
    /// How long ago it was written.
    pub age: String,
    /// Whether it shows the end of the match.
    pub over: bool,
    /// Whether the match has a result, which may have come after this save.
    #[serde(default)]
    pub has_ended: bool,
    /// The id of its match, which other saves may share.
    #[serde(default, rename = "match")]
    pub match_id: String,
    /// Whether it is where the match was left, and not a point that the player has named.
    #[serde(default)]
    pub autosave: bool,
    /// Whether it is an attempt at the daily challenge, which is lost if it is deleted.
    #[serde(default)]
    pub daily: bool,
}

/// A room or a tournament that anyone may find.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Posting {
    /// The id for [`Destination::Room`](super::Destination::Room).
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

/// A match against a person, or an invitation to one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Room {
    /// The id for [`Destination::Room`](super::Destination::Room).
    pub id: String,
    /// The game's id.
    pub game: String,
    /// The other people's names. It is empty for an invitation by link.
    pub vs: String,
    /// How long ago its last move was made. It is empty before the start.
    pub age: String,
    /// Whether it is part of a tournament.
    #[serde(default)]
    pub arranged: bool,
    /// By seat, and then whoever is invited.
    #[serde(default)]
    pub players: Vec<String>,
    /// Whether it is the player's move.
    #[serde(default)]
    pub your_turn: bool,
    /// What it waits for.
    #[serde(default)]
    pub waits: Waits,
    /// When a clock of an hour or more runs out, by RFC 3339.
    #[serde(default)]
    pub deadline: Option<String>,
    /// How long that is from now, in words.
    #[serde(default)]
    pub time_left: Option<String>,
}

/// What a room waits for, in the order of a player's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Waits {
    /// The player's move.
    Turn,
    /// Their answer to the offer of a tie or a takeback.
    Offer,
    /// Their answer to an invitation.
    Invitation,
    /// Their answer to the offer of a rematch.
    Rematch,
    /// The opponent's move.
    #[default]
    Opponent,
    /// An answer to the player's own invitation, or to their offer of a rematch.
    Guest,
    /// The player, who hasn't seen how it has ended.
    Result,
}
