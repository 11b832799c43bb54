//! `backup` and `restore`.

use std::path::Path;

use anyhow::Result;
use arcade_store::Store;

use crate::output::say;

pub fn backup(store: &Store, file: &Path) -> Result<()> {
    store.backups().write(file)?;
    let (folder, file) = (store.folder().display(), file.display());
    Ok(say(&format!(
        "{folder} is backed up in {file}. It holds the secrets of live matches, so keep it private."
    ))?)
}

pub fn restore(store: &Store, file: &Path) -> Result<()> {
    let restored = store.backups().restore(file)?;
    say(&format!(
        "{} is restored from {}.",
        store.folder().display(),
        file.display()
    ))?;
    if let Some(aside) = restored.displaced_to {
        say(&format!(
            "What it held before is kept in {}.",
            aside.display()
        ))?;
    }
    Ok(())
}
