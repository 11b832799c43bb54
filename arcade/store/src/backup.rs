//! Backups. One is a tar archive of `rating.txt`, the saves, `arcade.db` and, last, a file that
//! gives its format and shows that it is whole.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use arcade_game::text::printable;
use rusqlite::{Connection, ErrorCode};
use tar::{Archive, Builder, Header};
use tempfile::{NamedTempFile, TempDir};

use crate::calendar::Day;
use crate::db::Database;
use crate::db::connect::{self, FILE, INDEX, LOG};
use crate::db::values::now;
use crate::error::Error;
use crate::files::access;
use crate::files::disk::{self, file_names};
use crate::files::folder::{Folder, RATINGS, SAVES};
use crate::points::payments;

const SEAL: &str = "arcade-backup.txt";
const SEAL_TEXT: &str = "format 1\n";

type Cause = Box<dyn std::error::Error>;

/// Writes and restores backups. [`Store::backups`](crate::Store::backups) gives it.
#[derive(Clone, Copy)]
pub struct Backups<'a> {
    pub(crate) folder: &'a Folder,
    pub(crate) db: &'a Database,
}

/// What a restore has done.
#[derive(Debug)]
#[non_exhaustive]
pub struct Restored {
    /// The data folder that has whatever was there before, if anything was.
    pub displaced_to: Option<PathBuf>,
}

impl Backups<'_> {
    /// Writes the folder, as it is at one moment, to a new file that only its owner can read.
    pub fn write(self, path: &Path) -> Result<(), Error> {
        let failed = |cause: Cause| Error::disk("write", path, cause);
        if path.symlink_metadata().is_ok() {
            return Err(failed(
                "it exists already. Give the backup a new name".into(),
            ));
        }
        if ![FILE, RATINGS, SAVES]
            .iter()
            .any(|name| self.folder.join(name).exists())
        {
            let folder = self.folder.path().display();
            return Err(printable(&format!("There is nothing to back up in {folder}.")).into());
        }
        // Making or upgrading the database takes the lock, so that comes first.
        self.db.prepare().ok();
        self.db.check()?;
        let beside = std::path::absolute(path).map_err(|error| failed(error.into()))?;
        let beside = beside.parent().unwrap_or(&beside);
        if !beside.is_dir() {
            return Err(failed(
                format!("there is no folder {}", beside.display()).into(),
            ));
        }
        let draft =
            private_file(beside).map_err(|error| failed(error.kind().to_string().into()))?;
        let mut archive = Builder::new(BufWriter::new(draft));
        self.archive(&mut archive, beside).map_err(failed)?;
        let finish = || -> Result<(), Cause> {
            let draft = archive.into_inner()?.into_inner()?;
            draft.as_file().sync_all()?;
            draft.persist_noclobber(path)?;
            Ok(())
        };
        finish().map_err(failed)?;
        disk::sync_folder_of(&beside.join(SEAL));
        Ok(())
    }

    /// Makes the folder as it was at a backup. Whatever it held is moved to a folder within it.
    pub fn restore(self, path: &Path) -> Result<Restored, Error> {
        let failed = |cause: Cause| Error::disk("restore", path, cause);
        let backup = File::open(path).map_err(|error| failed(error.into()))?;
        let Some(_servers) = self.folder.lock_out_servers()? else {
            return Err("A server is running on this data folder. Stop it first.".into());
        };
        let staging = private_folder(self.folder.path()).map_err(|error| failed(error.into()))?;
        unpack(backup, staging.path()).map_err(failed)?;
        let _lock = self.folder.lock()?;
        self.db.close();
        if is_in_use(&self.folder.join(FILE)) {
            return Err("Another arcade has this data folder open. Close it first.".into());
        }
        let displaced_to = self.move_aside().map_err(|error| failed(error.into()))?;
        for name in [FILE, RATINGS, SAVES] {
            let (from, to) = (staging.path().join(name), self.folder.join(name));
            if from.exists() {
                fs::rename(from, &to).map_err(|error| failed(error.into()))?;
                access::share(&to);
            }
        }
        for save in file_names(&self.folder.join(SAVES)) {
            access::share(&self.folder.join(SAVES).join(save));
        }
        disk::sync_folder_of(&self.folder.join(FILE));
        Ok(Restored { displaced_to })
    }

    /// Files and payments change only under the folder's lock. So the files are read under it, and
    /// the database is copied afterwards, from a transaction that began under it.
    fn archive(self, archive: &mut Builder<impl io::Write>, scratch: &Path) -> Result<(), Cause> {
        // Nobody can write to a folder whose lock can't be made.
        let lock = self.folder.lock().ok();
        let saves = file_names(&self.folder.join(SAVES)).filter(|name| name.ends_with(".json"));
        for name in saves
            .map(|name| format!("{SAVES}/{name}"))
            .chain([RATINGS.to_owned()])
        {
            let path = self.folder.join(&name);
            if path.is_file() {
                let added = archive.append_path_with_name(&path, &name);
                added.map_err(|error| format!("{name} can't be added: {error}"))?;
            }
        }
        let drafts: Vec<i64> = payments::drafts(self.folder).collect();
        let copy = private_file(scratch)?;
        let has_database = self.db.read(|db| {
            db.query_row("SELECT count(*) FROM server", [], |_| Ok(()))?;
            drop(lock);
            let mut to = connect::open(copy.path())?;
            to.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")?;
            connect::copy_all(db, &mut to)?;
            // A draft that is still there was never paid, and is not in the backup.
            for &draft in &drafts {
                payments::take_back(&to, draft)?;
            }
            to.close().map_err(|(_, error)| error)?;
            Ok(true)
        })?;
        if has_database {
            archive.append_path_with_name(copy.path(), FILE)?;
        }
        let mut header = Header::new_gnu();
        header.set_size(SEAL_TEXT.len() as u64);
        header.set_mode(0o600);
        header.set_mtime(now().unsigned_abs() / 1000);
        Ok(archive.append_data(&mut header, SEAL, SEAL_TEXT.as_bytes())?)
    }

    /// The log and the drafts of payments belong to the database, and go with it.
    fn move_aside(self) -> io::Result<Option<PathBuf>> {
        let drafts = payments::drafts(self.folder).map(payments::draft_name);
        let mut names: Vec<String> = [LOG, INDEX, FILE, RATINGS, SAVES].map(String::from).into();
        names.extend(drafts);
        names.retain(|name| self.folder.join(name).symlink_metadata().is_ok());
        if names.is_empty() {
            return Ok(None);
        }
        let name = format!("before-restore-{}", Day::today().date());
        let name = disk::first_free(&name, |name| !self.folder.join(name).exists());
        let aside = self.folder.join(&name);
        fs::create_dir(&aside)?;
        access::protect(&aside);
        for name in names {
            fs::rename(self.folder.join(&name), aside.join(&name))?;
        }
        disk::sync_folder_of(&aside.join(FILE));
        Ok(Some(aside))
    }
}

/// Unpacks a backup into an empty folder, and checks that it is whole.
fn unpack(backup: File, folder: &Path) -> Result<(), Cause> {
    const NO_BACKUP: &str = "it is cut short, or is no backup of the arcade's";
    fs::create_dir(folder.join(SAVES))?;
    access::protect(&folder.join(SAVES));
    let mut archive = Archive::new(BufReader::new(backup));
    for entry in archive.entries()? {
        let mut entry = entry.or(Err(NO_BACKUP))?;
        let name = entry.path()?.into_owned();
        if !entry.header().entry_type().is_file() || !is_part_of_backup(&name) {
            return Err(NO_BACKUP.into());
        }
        let path = folder.join(&name);
        let readers = match name == Path::new(RATINGS) {
            true => access::Readers::AsBefore,
            false => access::Readers::Owner,
        };
        let mut file = access::create(&path, &folder.join("none"), readers)?;
        io::copy(&mut entry, &mut file)?;
        // Saves are listed by their age.
        let age = Duration::from_secs(entry.header().mtime()?);
        if let Some(modified) = std::time::UNIX_EPOCH.checked_add(age) {
            file.set_modified(modified)?;
        }
        file.sync_all()?;
    }
    match fs::read_to_string(folder.join(SEAL)) {
        Ok(seal) if seal == SEAL_TEXT => check_database(&folder.join(FILE)),
        Ok(_) => Err("it is from a newer release. Update the arcade".into()),
        Err(_) => Err(NO_BACKUP.into()),
    }
}

fn is_part_of_backup(path: &Path) -> bool {
    match path.components().collect::<Vec<_>>()[..] {
        [Component::Normal(name)] => [FILE, RATINGS, SEAL].iter().any(|known| name == *known),
        [Component::Normal(folder), Component::Normal(_)] => folder == SAVES,
        _ => false,
    }
}

fn check_database(path: &Path) -> Result<(), Cause> {
    const DAMAGED: &str = "its database is damaged";
    if !path.exists() {
        return Ok(());
    }
    let db = connect::open(path)?;
    match connect::checked_format(&db, path) {
        Ok(_) => {}
        Err(Error::Newer { .. }) => {
            return Err("it is from a newer release. Update the arcade".into());
        }
        Err(_) => return Err(DAMAGED.into()),
    }
    match db.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0)) {
        Ok(verdict) if verdict == "ok" => Ok(()),
        _ => Err(DAMAGED.into()),
    }
}

/// Whether another process has the database open. A damaged one is not opened, and keeps its log.
fn is_in_use(path: &Path) -> bool {
    let take = |db: Connection| {
        db.busy_timeout(Duration::ZERO)?;
        db.set_db_config(
            rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE,
            true,
        )?;
        db.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
    };
    let has_log = path.with_file_name(LOG).exists();
    let has_content = fs::metadata(path).is_ok_and(|file| file.len() > 0);
    let is_busy =
        |error: rusqlite::Error| error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy);
    has_log && has_content && connect::open(path).and_then(take).is_err_and(is_busy)
}

fn private_file(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(".backup-")
        .suffix(".tmp")
        .tempfile_in(folder)
}

fn private_folder(folder: &Path) -> io::Result<TempDir> {
    let made = tempfile::Builder::new()
        .prefix(".restore-")
        .suffix(".tmp")
        .tempdir_in(folder)?;
    access::protect(made.path());
    Ok(made)
}
