//! Replacing a file so that a failure at any point leaves the old one whole, and who may open it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Writers hold the folder's lock, so one name is enough, and a kill leaves no growing litter.
const DRAFT: &str = ".draft.tmp";

pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let target = followed(path);
    let draft = target.with_file_name(DRAFT);
    write_draft(&draft, &target, content)?;
    fs::rename(&draft, &target).inspect_err(|_| drop(fs::remove_file(&draft)))?;
    sync_folder_of(&target);
    Ok(())
}

/// Writes and syncs the next content of `target`, beside it.
pub fn write_draft(draft: &Path, target: &Path, content: &[u8]) -> io::Result<()> {
    // A leftover may be read-only, or a link to some other file.
    fs::remove_file(draft).ok();
    let mut file = File::create_new(draft)?;
    match fs::metadata(target) {
        // Some file systems have no permissions to keep.
        Ok(old) => drop(file.set_permissions(old.permissions())),
        Err(_) => share(draft),
    }
    let written = file.write_all(content).and_then(|()| file.sync_all());
    written.inspect_err(|_| drop(fs::remove_file(draft)))
}

/// Makes a new or renamed file outlast a power cut. Not every platform can open a folder.
pub fn sync_folder_of(path: &Path) {
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        folder.sync_all().ok();
    }
}

/// Makes an empty file that only its owner can read, unless it is there. A draft copies that.
pub fn create_private(path: &Path) -> io::Result<()> {
    let mut options = File::options();
    // Elsewhere a user's data folder is private as a whole.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(path).map(drop)
}

/// Opens a file or a folder to everyone who may write to the folder that holds it. Only its owner
/// can, so a failure is passed over.
#[cfg(unix)]
pub fn share(path: &Path) {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    let (Some(Ok(folder)), Ok(own)) = (path.parent().map(fs::metadata), fs::metadata(path)) else {
        return;
    };
    let access = if own.is_dir() { 0o7 } else { 0o6 };
    let joins_group = || own.gid() == folder.gid() || chown(path, None, Some(folder.gid())).is_ok();
    let shared = if folder.mode() & 0o002 != 0 {
        access << 3 | access
    } else if folder.mode() & 0o020 != 0 && joins_group() {
        access << 3
    } else {
        0
    };
    if own.mode() & shared != shared {
        fs::set_permissions(path, fs::Permissions::from_mode(own.mode() | shared)).ok();
    }
}

/// Here a file has its folder's access already.
#[cfg(not(unix))]
pub fn share(_: &Path) {}

/// Where a link points, so that the file is replaced and the link stays.
pub fn followed(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// The names in a folder. One that can't be read has none.
pub fn file_names(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    files.filter_map(|file| file.file_name().into_string().ok())
}
