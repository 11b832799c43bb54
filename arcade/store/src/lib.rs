//! The data folder: ratings, results and saves, and the [`Session`] that ties a match to them.
//!
//! Several processes may share a folder. Every file is replaced whole, by a rename, so a kill or
//! a full disk leaves the old one. Changes are made under a lock.

mod disk;
mod encoding;
mod folder;
mod keys;
mod ledger;
mod name;
mod ratings;
mod results;
mod saves;
mod server_files;
mod session;

pub use encoding::read_text;
pub use folder::Store;
pub use keys::{Admission, Claim, secret};
pub use ledger::{Entry, Receipt};
pub use name::Name;
pub use ratings::Ratings;
pub use results::{MatchResult, Standing, Tally};
pub use saves::SaveInfo;
pub use session::{Session, Settings, fresh_terms};
