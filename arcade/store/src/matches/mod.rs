//! The I/O around a [`Referee`], which a [`Session`](crate::Session) and a server share: opening a
//! match, playing a line, and committing the changes.

mod changes;
mod open;
pub(crate) mod records;
pub(crate) mod rooms;
pub(crate) mod seats;
pub(crate) mod unfinished;
pub(crate) mod writes;

use std::time::Instant;

use arcade_game::Seat;
use arcade_game::engine::referee::{Ending, FollowUp, Placement, Referee, Window};
use arcade_game::engine::{Cabinet, Command, Notice};
use rusqlite::Connection;

use crate::accounts::messages;
use crate::db::texts::TextTable;
use crate::db::{Database, Outlast};
use crate::error::Error;
use crate::history::{History, results};
use crate::name::Name;
use crate::quota::Quota;
use crate::saves::Saves;
pub use crate::saves::names::autosave_name_of;
use crate::saves::names::{default_name, owner};
use open::Opener;
pub use open::{NewMatch, Open, SaveAt, Shown};
pub use rooms::{InRoom, RoomRow};
pub use writes::{Autosave, Committed, Stored, Write};

/// The matches that are being played. [`Store::matches`](crate::Store::matches) gives it.
#[derive(Clone, Copy)]
pub struct Matches<'a> {
    pub(crate) db: &'a Database,
    pub(crate) saves: Saves<'a>,
    pub(crate) history: History<'a>,
    pub(crate) quota: Quota,
}

impl Matches<'_> {
    /// Gives a window its referee. Opening a match to play it takes it over from any other window.
    pub fn open(
        self,
        cabinets: &[Cabinet],
        what: &Open,
        window: Window,
        now: Instant,
    ) -> Result<Referee, Error> {
        let opener = Opener {
            db: self.db,
            saves: self.saves,
            history: self.history,
            cabinets,
            window,
            now,
        };
        let referee = opener.open(what)?;
        let can_end = referee.game().is_none_or(|game| !game.is_endless());
        if can_end && !referee.is_over() && !referee.is_only_a_replay() && !what.is_stored() {
            // A refused window must not stay the holder of a match that it has loaded.
            let leave = || self.commit(&Vec::from_iter(Write::leave(&referee)));
            self.check_room(&referee).inspect_err(|_| drop(leave()))?;
        }
        Ok(referee)
    }

    /// Has a referee take a line, and does whatever that needs the disk for. The rest is returned.
    pub fn obey(
        self,
        referee: &mut Referee,
        seat: Option<Seat>,
        command: Command,
        now: Instant,
    ) -> Result<Option<FollowUp>, Error> {
        self.check_holder(referee);
        if referee.would_add_a_match(&command) {
            self.check_room(referee)?;
        }
        // The later play is kept first, so that a failure refuses the line and nothing is lost.
        let later_play = match referee.game() {
            Some(game) if referee.would_replace_later_play(&command) => {
                self.saves.keep_later_play(game.id())?
            }
            _ => None,
        };
        let obeyed = referee.obey(seat, command, now);
        match later_play {
            Some(kept) if obeyed.is_ok() => {
                let text = format!("Your later moves are kept as the save {}.", kept.name);
                referee.tell(seat, Notice::new("kept", text).with("name", kept.name));
            }
            Some(kept) if kept.is_new => self.saves.remove(&kept.name),
            _ => {}
        }
        match obeyed? {
            Some(FollowUp::Save(name)) => self.save(referee, seat, name).map(|()| None),
            follow_up => Ok(follow_up),
        }
    }

    /// Stores all of `writes` or none, so that they outlast a kill.
    pub fn commit(self, writes: &[Write]) -> Result<Committed, Error> {
        self.db.write(Outlast::Kill, |db| self.apply(db, writes))
    }

    /// As [`commit`](Self::commit), but gives `None` at once where it would have to wait.
    pub fn commit_unless_busy(self, writes: &[Write]) -> Result<Option<Committed>, Error> {
        self.db.write_unless_busy(|db| self.apply(db, writes))
    }

    /// Fails while the database is gone, so that no move could be stored.
    pub fn check_in_place(self) -> Result<(), Error> {
        self.db.check_in_place()
    }

    /// Makes a window the holder of the match with this id. Returns whether that has begun.
    pub fn take_over(self, game: &str, id: &str, window: &str) -> Result<bool, Error> {
        self.db.write(Outlast::Kill, |db| {
            records::take_over(db, id, game, window)?;
            Ok(records::read(db, id)?.is_some())
        })
    }

    /// The notice of the name under which a match can be loaded once it is left, if it is kept.
    pub fn autosaved(self, referee: &Referee) -> Option<Notice> {
        let game = referee.stored_game().filter(|game| !game.is_endless())?;
        let kept = self.db.read(|db| unfinished::kept_with_id(db, game.id()));
        let name = kept.ok()??.name;
        Some(Notice::new("autosaved", format!("Autosaved as {name}.")).with("name", name))
    }

    /// The rooms of this folder's server in which a player has a seat or is offered one.
    pub fn in_rooms(self, player: &Name) -> Result<Vec<InRoom>, Error> {
        self.db.read(|db| rooms::of(db, player))
    }

    fn save(
        self,
        referee: &mut Referee,
        seat: Option<Seat>,
        name: Option<String>,
    ) -> Result<(), Error> {
        let record = referee.game().ok_or("There is no match to save.")?.record();
        let name = name.unwrap_or_else(|| default_name(record.game(), record.id()));
        let saved = self.saves.save(&name, &record)?;
        referee.tell(seat, saved.notice());
        referee.set_save_name(saved.name);
        Ok(())
    }

    /// Where the database can't tell, the commit of the next change will.
    fn check_holder(self, referee: &mut Referee) {
        if let Some(game) = referee.game()
            && referee.placement().is_at_one_window()
            && !referee.is_over()
            && self
                .db
                .read(|db| records::is_taken(db, game.id(), referee.window()))
                == Ok(true)
        {
            referee.give_way();
        }
    }

    /// Refuses one more unfinished match than the player may keep. One that is kept may go on.
    fn check_room(self, referee: &Referee) -> Result<(), Error> {
        let (Some(most), Placement::Solo) = (self.quota.unfinished, referee.placement()) else {
            return Ok(());
        };
        let player = owner(referee.players())?;
        let continued = referee.game().filter(|_| !referee.is_looking_back());
        let is_full = self.db.read(|db| {
            let kept = continued.map(|game| unfinished::kept_with_id(db, game.id()));
            Ok(kept.transpose()?.flatten().is_none() && unfinished::count(db, &player)? >= most)
        })?;
        if is_full {
            let advice = "Finish or delete one before you start another.";
            let limit = format!("A player may have {most} unfinished matches on this server.");
            return Err(format!("{limit} {advice}").into());
        }
        Ok(())
    }

    pub(crate) fn apply(self, db: &Connection, writes: &[Write]) -> rusqlite::Result<Committed> {
        let mut done = Committed::default();
        for write in writes {
            let mut stored = Stored::default();
            match write {
                Write::Match(change, tournament) => {
                    let most = self.quota.replays;
                    stored =
                        changes::store(db, change, tournament.as_ref(), most, &mut done.files)?;
                }
                Write::Result(result) if results::exists(db, &result.id)? => {}
                Write::Result(result) => {
                    let is_void = result.verdicts.is_empty();
                    let how = if is_void {
                        Ending::Fault
                    } else {
                        Ending::Played
                    };
                    results::add(db, result, Some(how))?;
                }
                Write::Leave { id, window } => {
                    if unfinished::leave(db, id, window)? {
                        done.files.push(Autosave::Write(id.clone()));
                    }
                }
                Write::Message(player, text) => messages::add(db, player, text)?,
                Write::Room(id, row) => rooms::set(db, id, row.as_ref())?,
                Write::Uptime(uptime) => {
                    TextTable::Server.set(db, "uptime", Some(&uptime.to_string()))?
                }
                Write::Row(table, id, text) => table.set(db, id, text.as_deref())?,
            }
            done.stored.push(stored);
        }
        Ok(done)
    }
}
