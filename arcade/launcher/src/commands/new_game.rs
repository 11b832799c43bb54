//! `arcade new-game`: writes a game crate, and registers it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use arcade_game::engine::Cabinet;
use arcade_game::text::quoted;
use toml_edit::{DocumentMut, InlineTable, value};

use crate::output::say;

const FOR_ONE: &str = include_str!("../../template/solo.rs.in");
const FOR_TWO: &str = include_str!("../../template/lib.rs.in");
const MAIN: &str = "arcade/main.rs";
const LICENCE: &str = "LICENSE";
const MANIFEST: &str = "Cargo.toml";
/// A longer name would change how rustfmt lays the template out.
const LONGEST_NAME: usize = 20;

pub fn run(cabinets: &[Cabinet], id: &str, is_solo: bool) -> Result<()> {
    let is_word = |word: &str| {
        !word.is_empty()
            && word
                .bytes()
                .all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9'))
    };
    ensure!(
        id.starts_with(|c: char| c.is_ascii_lowercase())
            && id.split('-').all(is_word)
            && id.len() <= LONGEST_NAME,
        "{} can't name a game. Use up to {LONGEST_NAME} small letters, digits and single dashes, \
         and start with a letter, as in connect-four.",
        quoted(id)
    );
    let root = checkout()?;
    let (folder, package) = (root.join("games").join(id), format!("arcade-{id}"));
    let is_taken = Cabinet::find(cabinets, id).is_ok()
        || folder.exists()
        || root.join("arcade").join(id).exists();
    ensure!(!is_taken, "The name {id} is taken. Choose another.");

    // Every change is worked out before the first is made.
    let read =
        |file| fs::read_to_string(root.join(file)).with_context(|| format!("Can't read {file}"));
    let (manifest, main) = (read(MANIFEST)?, read(MAIN)?);
    let edits = [
        (
            root.join(MANIFEST),
            with_dependency(&manifest, &package, id)?,
            manifest,
        ),
        (root.join(MAIN), with_game(&main, &package)?, main),
    ];
    let mut made = 0;
    let written = write_crate(&root, &folder, id, if is_solo { FOR_ONE } else { FOR_TWO })
        .and_then(|()| {
            edits
                .iter()
                .try_for_each(|(path, new, _)| replace(path, new).map(|()| made += 1))
        });
    if let Err(error) = written {
        fs::remove_dir_all(&folder).ok();
        for (path, _, old) in &edits[..made] {
            replace(path, old).ok();
        }
        bail!("Can't add the game, so nothing was changed: {error}");
    }
    Ok(say(&format!(
        "Added games/{id}/src/lib.rs, a working game to make your own.\n  \
         Play it:  cargo run -- play {id}\n  \
         Test it:  cargo test -p {package}"
    ))?)
}

fn checkout() -> Result<PathBuf> {
    let here = std::env::current_dir()?;
    let root = here
        .ancestors()
        .find(|it| it.join(MAIN).is_file() && it.join(MANIFEST).is_file());
    root.map(Path::to_owned)
        .context("Run this inside a checkout of the arcade: no folder above has arcade/main.rs.")
}

fn with_dependency(manifest: &str, package: &str, id: &str) -> Result<String> {
    let mut document: DocumentMut = manifest.parse().context("Can't read Cargo.toml")?;
    let shared = document
        .get("workspace")
        .and_then(|it| it.get("package")?.get("version")?.as_str());
    let version = shared
        .context("Cargo.toml has no workspace.package.version.")?
        .to_owned();
    let dependencies = document
        .get_mut("dependencies")
        .and_then(|it| it.as_table_like_mut());
    let dependencies = dependencies.context("Cargo.toml has no [dependencies].")?;
    ensure!(
        !dependencies.contains_key(package),
        "The name {id} is taken. Choose another."
    );
    let source = InlineTable::from_iter([("path", format!("games/{id}")), ("version", version)]);
    dependencies.insert(package, value(source));
    Ok(document.to_string())
}

fn with_game(main: &str, package: &str) -> Result<String> {
    let end = main
        .rfind(".run()")
        .context("arcade/main.rs has no list of games that ends in .run().")?;
    let (before, after) = main.split_at(end);
    let indent = &before[before.trim_end().len()..];
    Ok(format!(
        "{before}.game::<{}::Rules>(){indent}{after}",
        package.replace('-', "_")
    ))
}

fn write_crate(root: &Path, folder: &Path, id: &str, source: &str) -> std::io::Result<()> {
    let title = id[..1].to_uppercase() + &id[1..].replace('-', " ");
    let filled = |template: &str| template.replace("{id}", id).replace("{title}", &title);
    fs::create_dir_all(folder.join("src"))?;
    // A package carries only the files in its own folder.
    if root.join(LICENCE).exists() {
        fs::copy(root.join(LICENCE), folder.join(LICENCE))?;
    }
    fs::write(
        folder.join(MANIFEST),
        filled(include_str!("../../template/Cargo.toml.in")),
    )?;
    fs::write(folder.join("src/lib.rs"), filled(source))
}

/// By a rename, so that a full disk leaves the old file whole.
fn replace(path: &Path, text: &str) -> std::io::Result<()> {
    let draft = path.with_extension("tmp");
    let replaced = fs::write(&draft, text).and_then(|()| fs::rename(&draft, path));
    replaced.inspect_err(|_| drop(fs::remove_file(&draft)))
}
