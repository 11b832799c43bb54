//! The names on a server, and the keys that prove them.

pub mod company;
pub mod keys;
pub mod lookalikes;
pub mod messages;
pub mod renames;

use parking_lot::Mutex;

use crate::db::{Database, Outlast};
use crate::error::Error;
use crate::name::Name;
use crate::points::Points;
use arcade_game::Refusal;
use keys::{Admission, Claim, secret};
use lookalikes::Lookalikes;

/// Signs players in. [`Store::accounts`](crate::Store::accounts) gives it.
#[derive(Clone, Copy)]
pub struct Accounts<'a> {
    pub(crate) db: &'a Database,
    pub(crate) points: Points<'a>,
    pub(crate) lookalikes: &'a Mutex<Lookalikes>,
}

impl Accounts<'_> {
    /// Answers several claims with one write. An unknown name goes to whoever asks first, up to
    /// `names_per_address` of them. A name that has a key or points needs a key, and one that
    /// could pass for another is refused.
    pub fn admit(
        self,
        claims: &[Claim],
        names_per_address: usize,
    ) -> Result<Vec<Result<Admission, Refusal>>, Error> {
        let ratings = self.points.read()?;
        let mut lookalikes = self.lookalikes.lock();
        if claims
            .iter()
            .any(|claim| ratings.score(&claim.name).is_none())
        {
            lookalikes.learn(&ratings);
        }
        let answers: Vec<_> = self.db.write(Outlast::PowerCut, move |db| {
            let admit =
                |claim| keys::admit(db, claim, &ratings, &mut lookalikes, names_per_address);
            claims.iter().map(admit).collect()
        })?;
        let newcomers = answers
            .iter()
            .flatten()
            .filter(|admission| admission.key.is_some());
        let names: Vec<Name> = newcomers.map(|admission| admission.name.clone()).collect();
        // The key is what counts. A player who is missing here is added with their first points.
        self.points.enrol(&names).ok();
        Ok(answers)
    }

    /// Makes a new key for a name. Its other keys stay good.
    pub fn invite(self, name: &Name) -> Result<String, Error> {
        let name = self.points.read()?.spelling(name);
        let key = self
            .db
            .write(Outlast::PowerCut, |db| keys::issue(db, &name))?;
        self.points.enrol(&[name]).ok();
        Ok(key)
    }

    /// Signs every device of a name out, and says how many keys it had.
    pub fn revoke(self, name: &Name) -> Result<usize, Error> {
        self.db
            .write(Outlast::PowerCut, |db| keys::revoke(db, name))
    }

    /// Makes a key that signs in under any name, until the owner's keys are revoked.
    pub fn make_owner_key(self) -> Result<String, Error> {
        let key = secret();
        self.db
            .write(Outlast::Kill, |db| keys::add_owners(db, &key))?;
        Ok(key)
    }

    /// Whether this is one of the owner's keys.
    pub fn is_owner_key(self, key: &str) -> Result<bool, Error> {
        self.db.read(|db| keys::is_owners(db, key))
    }

    /// A server does this when it starts, so that an owner's link dies with the server that it was for.
    pub fn revoke_owner_keys(self) -> Result<(), Error> {
        self.db.write(Outlast::Kill, keys::revoke_owners)
    }
}
