//! The data folder: matches, ratings and saves, and the [`Session`] that plays a match on them.
//!
//! `arcade.db` is the truth about matches, payments, tournaments and keys. `rating.txt` and the
//! saves are what people read, edit and pass around. Several processes may share a folder, and a
//! kill or a full disk leaves every file whole.

mod daily;
mod database;
mod disk;
mod encoding;
mod fault;
mod folder;
mod history;
// Reachable for the workspace's server alone. It may change in any release.
#[doc(hidden)]
pub mod hosting;
mod keyboard;
mod keyring;
mod keys;
mod ledger;
mod lookalikes;
mod name;
mod profile;
mod ratings;
mod results;
mod save_names;
mod saves;
mod session;
mod skill;
mod store;

pub use daily::{Attempt, Daily, Entrant};
pub use encoding::read_text;
pub use history::History;
pub use keys::{Admission, Claim, secret};
pub use ledger::{Entry, Receipt};
pub use name::Name;
pub use profile::{Finished, GameRecord, Profile, Rival};
pub use ratings::Ratings;
pub use results::{MatchResult, Standing, Tally};
pub use saves::SaveInfo;
pub use session::{Session, Settings, fresh_terms};
pub use skill::Skill;
pub use store::Store;
