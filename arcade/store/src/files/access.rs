//! Who may open a file. Outside Unix a user's data folder is private as a whole, so nothing is done.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Who may read a file that is being written.
#[derive(Clone, Copy, PartialEq)]
pub enum Readers {
    /// Whoever could read the old one. A new one gets the system's usual access.
    AsBefore,
    /// Whoever may write to its folder. This is for the secrets of live matches.
    Players,
    /// Its owner alone.
    Owner,
}

/// Makes a new file that is going to replace `target`.
pub fn create(path: &Path, target: &Path, readers: Readers) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    if readers != Readers::AsBefore {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let file = options.write(true).create_new(true).open(path)?;
    match (readers, fs::metadata(target)) {
        // Some file systems have no permissions to keep.
        (Readers::AsBefore, Ok(old)) => drop(file.set_permissions(old.permissions())),
        (Readers::AsBefore | Readers::Players, _) => share(path),
        (Readers::Owner, _) => {}
    }
    Ok(file)
}

/// Opens a file or a folder to everyone who may write to the folder that holds it.
pub fn share(path: &Path) {
    change_mode(path, |mode, shared| mode | shared);
}

/// As [`share`], and closes it to everyone else.
pub fn protect(path: &Path) {
    change_mode(path, |mode, shared| mode & !0o077 | shared);
}

/// `change` gets the mode, and the bits for those who may write to the folder above. Only an owner
/// can change a mode, so a failure is passed over. A link leads out of the folder, and is left alone.
#[cfg(unix)]
fn change_mode(path: &Path, change: fn(u32, u32) -> u32) {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    let (Some(Ok(folder)), Ok(own)) = (path.parent().map(fs::metadata), path.symlink_metadata())
    else {
        return;
    };
    let access = if own.is_dir() { 0o7 } else { 0o6 };
    let joins_group = || own.gid() == folder.gid() || chown(path, None, Some(folder.gid())).is_ok();
    let shared = if folder.mode() & 0o002 != 0 {
        access << 3 | access
    } else if folder.mode() & 0o020 != 0 && !own.is_symlink() && joins_group() {
        access << 3
    } else {
        0
    };
    let mode = change(own.mode(), shared);
    if mode != own.mode() && !own.is_symlink() {
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).ok();
    }
}

#[cfg(not(unix))]
fn change_mode(_: &Path, _: fn(u32, u32) -> u32) {}
