//! The data folder: matches, points and saves, and the [`Session`] that plays a match on them.
//!
//! `arcade.db` is the truth about matches, payments, tournaments and keys. `rating.txt` and the
//! saves are what people read, edit and pass around. Several processes may share a folder, and a
//! kill or a full disk leaves every file whole.
//!
//! A [`Store`] is the handle on one folder. Its methods are grouped by subject, as in
//! [`Store::saves`] and [`Store::history`].

mod accounts;
mod backup;
mod calendar;
mod db;
mod device;
mod error;
mod files;
mod history;
// Reachable for the workspace's server and launcher alone. It may change in any release.
#[doc(hidden)]
pub mod matches;
mod name;
mod players;
mod points;
mod quota;
mod saves;
mod server;
mod session;
mod store;
mod upgrade;

pub use accounts::Accounts;
pub use accounts::company::Company;
pub use accounts::keys::{Admission, Claim, secret};
pub use backup::{Backups, Restored};
pub use calendar::{age, timestamp};
pub use db::texts::TextTable;
pub use device::Device;
pub use error::Error;
pub use files::encoding::{from_home, read_text};
pub use history::History;
pub use history::daily::{Attempt, Daily, Entrant};
pub use history::profile::{Finished, GameRecord, Profile, Rival, Suggestion};
pub use history::scores::{HighScore, ScoreTable};
pub use history::skill::Skill;
pub use history::standing::{MatchResult, Standing, Tally};
pub use name::Name;
#[doc(hidden)]
pub use players::Players;
pub use points::Points;
pub use points::ratings::Ratings;
pub use quota::Quota;
pub use saves::info::SaveInfo;
pub use saves::{Saved, Saves};
pub use server::ServerData;
pub use session::{Session, Settings, fresh_terms};
pub use store::Store;
