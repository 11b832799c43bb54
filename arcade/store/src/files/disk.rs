//! Reading a file up to a limit, and replacing one so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::access::{self, Readers};

/// Writers hold the folder's lock, so one name is enough, and a kill leaves no growing litter.
const DRAFT: &str = ".draft.tmp";

/// A file that is too large is refused before any of it is read.
pub fn read_at_most(path: &Path, megabytes: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    check_size(size, megabytes)?;
    // A pipe has no size, so the limit holds while reading too.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take((megabytes << 20) + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64, megabytes)?;
    Ok(bytes)
}

pub fn check_size(bytes: u64, megabytes: u64) -> io::Result<()> {
    if bytes > megabytes << 20 {
        let cause = format!("it is larger than its limit of {megabytes} MB");
        return Err(io::Error::other(cause));
    }
    Ok(())
}

pub fn replace(path: &Path, content: &[u8], readers: Readers) -> io::Result<()> {
    let target = followed(path);
    let draft = target.with_file_name(DRAFT);
    write_draft(&draft, &target, content, readers)?;
    fs::rename(&draft, &target).inspect_err(|_| drop(fs::remove_file(&draft)))?;
    sync_folder_of(&target);
    Ok(())
}

/// Writes and syncs the next content of `target`, beside it.
pub fn write_draft(
    draft: &Path,
    target: &Path,
    content: &[u8],
    readers: Readers,
) -> io::Result<()> {
    // A leftover may be read-only, or a link to some other file.
    fs::remove_file(draft).ok();
    let mut file = access::create(draft, target, readers)?;
    let written = file.write_all(content).and_then(|()| file.sync_all());
    written.inspect_err(|_| drop(fs::remove_file(draft)))
}

/// Makes a new or renamed file outlast a power cut. Not every platform can open a folder.
pub fn sync_folder_of(path: &Path) {
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        folder.sync_all().ok();
    }
}

/// Where a link points, so that the file is replaced and the link stays.
pub fn followed(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// The names in a folder. One that can't be read has none.
pub fn file_names(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    files.filter_map(|file| file.file_name().into_string().ok())
}

/// The first of `name`, `name-2`, `name-3` and so on that `is_free`.
pub fn first_free(name: &str, is_free: impl Fn(&str) -> bool) -> String {
    let mut candidate = name.to_owned();
    let mut number = 1;
    while !is_free(&candidate) {
        number += 1;
        candidate = format!("{name}-{number}");
    }
    candidate
}
