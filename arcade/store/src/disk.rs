//! Replacing a file so that a failure at any point leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use arcade_game::Refusal;
use arcade_game::text::printable;

/// Writers hold the folder's lock, so one name is enough, and a kill leaves no growing litter.
const DRAFT: &str = ".draft.tmp";

pub(crate) fn replace(path: &Path, text: &str) -> io::Result<()> {
    Draft::write(path, DRAFT, text)?.commit()
}

/// A file's next content, on disk beside it. Dropping it leaves the file as it was.
pub(crate) struct Draft {
    path: PathBuf,
    target: PathBuf,
}

impl Draft {
    pub fn write(target: &Path, name: &str, text: &str) -> io::Result<Self> {
        let target = followed(target);
        if let Some(folder) = target.parent() {
            fs::create_dir_all(folder)?;
        }
        let draft = Self {
            path: target.with_file_name(name),
            target,
        };
        // A leftover may be read-only, or a link to some other file.
        fs::remove_file(&draft.path).ok();
        let mut file = File::create_new(&draft.path)?;
        if let Ok(old) = fs::metadata(&draft.target) {
            // Some file systems have no permissions to keep.
            file.set_permissions(old.permissions()).ok();
        }
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        Ok(draft)
    }

    pub fn commit(self) -> io::Result<()> {
        fs::rename(&self.path, &self.target)?;
        // This makes the rename outlast a power cut. Not every platform can open a folder.
        if let Some(Ok(folder)) = self.target.parent().map(File::open) {
            folder.sync_all().ok();
        }
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}

/// Makes an empty file that only its owner can read, unless it is there. A draft copies that.
pub(crate) fn create_private(path: &Path) -> io::Result<()> {
    let mut options = File::options();
    // Elsewhere a user's data folder is private as a whole.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(path).map(drop)
}

/// Where a link points, so that the file is replaced and the link stays.
pub(crate) fn followed(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

pub(crate) fn failure(verb: &str, path: &Path, error: io::Error) -> Refusal {
    printable(&format!("Can't {verb} {}: {error}.", path.display())).into()
}
