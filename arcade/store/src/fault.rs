//! What can go wrong, sorted by who may be told.

use std::fmt::Display;
use std::path::Path;

use arcade_game::Refusal;
use arcade_game::text::printable;

/// Why the store didn't do what it was asked.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// The request is at fault. The message is for whoever made it.
    Refused(Refusal),
    /// A file can't be read or written. The message has its path, so it is for the folder's owner.
    Disk(Refusal),
    /// The folder is from a newer release, so nothing may be played in it.
    Newer(Refusal),
}

impl Fault {
    pub(crate) fn disk(verb: &str, path: &Path, cause: impl Display) -> Self {
        Self::Disk(printable(&format!("Can't {verb} {}: {cause}.", path.display())).into())
    }
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<&str> for Fault {
    fn from(cause: &str) -> Self {
        Self::Refused(cause.into())
    }
}

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self::Refused(message.into())
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        let (Fault::Refused(refusal) | Fault::Disk(refusal) | Fault::Newer(refusal)) = fault;
        refusal
    }
}
