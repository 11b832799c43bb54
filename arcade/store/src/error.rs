//! What can go wrong, sorted by who may be told.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use arcade_game::Refusal;
use arcade_game::text::{printable, quoted};

/// Why the store didn't do what it was asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request is at fault. The message is for whoever made it.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// A player has asked a server for a save that isn't theirs, or isn't there.
    #[error("You have no save called {} on this server.", quoted(.0))]
    NoSuchSave(String),
    /// The moves of a match would give away a daily challenge that can still be played.
    #[error(
        "That match is a daily challenge that is still open. Play it first, or look again in \
         {closes_in}."
    )]
    OpenChallenge {
        /// How long it stays open, in words.
        closes_in: String,
    },
    /// A file can't be read or written.
    #[error("{0}")]
    Disk(String),
    /// The database is no longer where it was opened.
    #[error("{} has been moved or deleted, so nothing can be stored.", .0.display())]
    Moved(PathBuf),
    /// The database is from a newer release, so nothing may be played in its folder.
    #[error(
        "{} is from a newer release. It has format {format}, and this arcade reads up to {known}. \
         Update the arcade.",
        path.display()
    )]
    Newer {
        /// The file.
        path: PathBuf,
        /// Its format.
        format: usize,
        /// The latest format that this release knows.
        known: usize,
    },
}

impl Error {
    /// Whether the message holds a path, and so is for the folder's owner and not for a server's
    /// players.
    pub fn is_for_owner(&self) -> bool {
        matches!(self, Self::Disk(_) | Self::Moved(_) | Self::Newer { .. })
    }

    pub(crate) fn disk(verb: &str, path: &Path, cause: impl Display) -> Self {
        Self::Disk(format!("Can't {verb} {}: {cause}.", path.display()))
    }
}

impl From<&str> for Error {
    fn from(cause: &str) -> Self {
        Self::Refused(cause.into())
    }
}

impl From<String> for Error {
    fn from(cause: String) -> Self {
        Self::Refused(cause.into())
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused(refusal) => refusal,
            error => printable(&error.to_string()).into(),
        }
    }
}
