//! No two files of a crate import each other, even by way of others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

type Module = Vec<String>;
type Crate = BTreeMap<Module, String>;

/// The public API has types that name each other: a `Cabinet` starts a `Match`, which gives its
/// cabinet back, and a `Game` lists its bots, each of which is a bot for that game.
const IN_THE_API: [(&str, &str); 2] = [("engine::play", "engine::cabinet"), ("game", "bot")];

fn read_modules(path: &Path, module: &Module, found: &mut Crate) {
    for file in fs::read_dir(path).unwrap().map(|file| file.unwrap().path()) {
        let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
        let child = [module.clone(), vec![name.clone()]].concat();
        if file.is_dir() {
            read_modules(&file, &child, found);
        } else if name != "tests" && file.extension().is_some_and(|it| it == "rs") {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.split("#[cfg(test)]").next().unwrap().lines();
            let code = code.filter(|line| !line.trim_start().starts_with("//"));
            let is_root = name == "mod" || name == "lib";
            let own = if is_root { module.clone() } else { child };
            found.insert(own, code.collect::<Vec<_>>().join(" "));
        }
    }
}

/// The paths that a text starts with: `a::{b, c::d}` has `a::b` and `a::c::d`.
fn paths(text: &str) -> Vec<Module> {
    let text = text.trim_start();
    if let Some(group) = text.strip_prefix('{') {
        let members = group.split(';').next().unwrap().split(',');
        return members.flat_map(paths).collect();
    }
    let is_part = |c: &char| c.is_alphanumeric() || *c == '_';
    let name: String = text.chars().take_while(is_part).collect();
    let rests = text[name.len()..].strip_prefix("::");
    let rests = rests.map_or(vec![Vec::new()], paths).into_iter();
    rests
        .map(|rest| [vec![name.clone()], rest].concat())
        .collect()
}

/// The file that defines what a path names. It follows a `pub use`.
fn home_of(path: &[String], all: &Crate) -> Option<Module> {
    let depth = (0..=path.len()).rfind(|&depth| all.contains_key(&path[..depth]))?;
    let (module, rest) = path.split_at(depth);
    let Some(name) = rest.first() else {
        return Some(module.to_vec());
    };
    let code = all[module].replace("pub(crate) use", "pub use");
    let mut exports = code.split("pub use ").skip(1).flat_map(paths);
    match exports.find(|export| export.last() == Some(name)) {
        Some(export) if all.contains_key(&[module, &export[..1]].concat()) => {
            home_of(&[module, &export].concat(), all)
        }
        Some(_) => None,
        None => (!name.is_empty()).then(|| module.to_vec()),
    }
}

fn imports(module: &Module, all: &Crate) -> BTreeSet<Module> {
    let parent = &module[..module.len().saturating_sub(1)];
    let children = all.keys().filter(|other| other.starts_with(module));
    let mut found: BTreeSet<Module> = children.cloned().collect();
    for (start, base) in [("crate::", &[][..]), ("super::", parent)] {
        let named = all[module].split(start).skip(1).flat_map(paths);
        found.extend(named.filter_map(|path| home_of(&[base, &path].concat(), all)));
    }
    let is_excused = |other: &Module| IN_THE_API.contains(&(&module.join("::"), &other.join("::")));
    found.retain(|other| other != module && !is_excused(other));
    found
}

/// The modules that are left once all that lie on no circle are taken away.
fn circles(all: &Crate) -> Vec<String> {
    let mut left: BTreeMap<_, _> = all.keys().map(|it| (it, imports(it, all))).collect();
    loop {
        let is_free = |module: &Module| {
            let imports_none = left[module].iter().all(|other| !left.contains_key(other));
            imports_none || left.values().all(|needs| !needs.contains(module))
        };
        let Some(&free) = left.keys().find(|module| is_free(module)) else {
            return left.keys().map(|module| module.join("::")).collect();
        };
        left.remove(free);
    }
}

#[test]
fn the_modules_form_no_circle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = ["arcade", "games"].map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let sources = folders
        .into_iter()
        .flatten()
        .map(|it| it.unwrap().path().join("src"));
    let sources: Vec<PathBuf> = sources.filter(|source| source.is_dir()).collect();
    assert!(sources.len() > 12);
    let mut found = Vec::new();
    for source in sources {
        let mut all = Crate::new();
        read_modules(&source, &Vec::new(), &mut all);
        found.push((source, circles(&all)));
    }
    found.retain(|(_, circle)| !circle.is_empty());
    assert!(found.is_empty(), "{found:?}");
}

#[test]
fn a_circle_through_a_parents_export_is_found() {
    let files = [
        ("", "pub use a::A;"),
        ("a", "use crate::b::B;"),
        ("b", "use super::A;"),
    ];
    let module = |name: &str| name.split_terminator("::").map(str::to_owned).collect();
    let all = files.map(|(name, code)| (module(name), code.to_owned()));
    assert_eq!(circles(&all.into()), ["a", "b"]);
}
