//! The people at one device.

use crate::name::Name;

/// A player on a server, and the others whose keys their device has, and who may so share it.
#[derive(Clone, Debug)]
pub struct Company {
    /// Who is signed in.
    pub player: Name,
    /// The others.
    pub others: Vec<Name>,
}

impl Company {
    /// The player, and then the others.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        [&self.player].into_iter().chain(&self.others)
    }

    /// The one who is called so, as the server spells them.
    pub fn find(&self, name: &str) -> Option<&Name> {
        self.names().find(|own| own.matches(name))
    }
}

impl From<Name> for Company {
    fn from(player: Name) -> Self {
        Self {
            player,
            others: Vec::new(),
        }
    }
}
