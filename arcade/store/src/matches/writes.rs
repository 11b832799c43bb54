//! What goes into a commit, and what comes of it.

use arcade_game::engine::referee::{Change, Receipt, Referee};
use serde_json::Value;

use super::rooms::RoomRow;
use crate::db::texts::TextTable;
use crate::history::standing::MatchResult;
use crate::name::Name;

/// One part of a commit.
#[derive(Clone, Debug)]
pub enum Write {
    /// A change to a match. At the end of a tournament's match, it has what that needs to resume.
    Match(Change, Option<Value>),
    /// A result without its moves, as for a match whose game has failed.
    Result(MatchResult),
    /// A window lets go of a match.
    Leave {
        /// The match's id.
        id: String,
        /// The window.
        window: String,
    },
    /// Something to tell a player at their next sign-in.
    Message(Name, String),
    /// A room's next row. `None` removes it.
    Room(String, Option<RoomRow>),
    /// The milliseconds for which the folder's server has run, in which deadlines are counted.
    Uptime(u64),
    /// A row's next text. `None` removes it.
    Row(TextTable, String, Option<String>),
}

/// What came of a commit.
#[derive(Debug, Default)]
pub struct Committed {
    /// One for each write.
    pub stored: Vec<Stored>,
    /// For [`Saves::update`](crate::Saves::update), which waits for the disk.
    pub files: Vec<Autosave>,
}

/// What came of one write.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stored {
    /// For the referee, once any points are paid.
    pub receipt: Receipt,
    /// It has earned points, which `rating.txt` is now owed.
    pub owes: bool,
}

/// How an autosave's file follows its row.
#[derive(Clone, Debug)]
pub enum Autosave {
    /// The match with this id has been left.
    Write(String),
    /// The file of this name is out of date.
    Remove(String),
}

impl Write {
    /// The write by which a referee's window lets go of its unfinished match, where it holds one.
    pub fn leave(referee: &Referee) -> Option<Self> {
        Some(Self::Leave {
            id: referee.held_game()?.id().to_owned(),
            window: referee.window().to_owned(),
        })
    }

    /// Whether it holds a player's move.
    pub fn is_a_move(&self) -> bool {
        matches!(self, Self::Match(change, _) if change.is_a_move())
    }
}

impl Stored {
    pub(super) fn taken() -> Self {
        let mut stored = Self::default();
        stored.receipt.is_taken = true;
        stored
    }
}
