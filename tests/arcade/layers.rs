//! No two modules of the server or the launcher import each other, even by way of others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Module = Vec<String>;

fn read_modules(path: &Path, module: &Module, found: &mut BTreeMap<Module, String>) {
    for file in fs::read_dir(path).unwrap().map(|file| file.unwrap().path()) {
        let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
        let child = [module.clone(), vec![name.clone()]].concat();
        if file.is_dir() {
            read_modules(&file, &child, found);
        } else if name != "tests" {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.split("#[cfg(test)]").next().unwrap().lines();
            let code: Vec<&str> = code
                .filter(|line| !line.trim_start().starts_with("//"))
                .collect();
            let is_root = name == "mod" || name == "lib";
            found.insert(if is_root { module.clone() } else { child }, code.join(" "));
        }
    }
}

/// The paths that a text starts with: `a::{b, c::d}` has `a::b` and `a::c::d`.
fn paths(text: &str) -> Vec<Module> {
    let text = text.trim_start();
    if let Some(group) = text.strip_prefix('{') {
        return group
            .split(';')
            .next()
            .unwrap()
            .split(',')
            .flat_map(paths)
            .collect();
    }
    let name: String = text
        .chars()
        .take_while(|&c| c.is_alphanumeric() || c == '_')
        .collect();
    let rest = text[name.len()..]
        .strip_prefix("::")
        .map_or(vec![Vec::new()], paths);
    rest.into_iter()
        .map(|rest| [vec![name.clone()], rest].concat())
        .collect()
}

/// A module depends on those that it names, and on its children.
fn imports(module: &Module, all: &BTreeMap<Module, String>) -> BTreeSet<Module> {
    let parent = &module[..module.len().saturating_sub(1)];
    let mut found: BTreeSet<Module> = all
        .keys()
        .filter(|other| other.starts_with(module))
        .cloned()
        .collect();
    for (start, base) in [("crate::", &[][..]), ("super::", parent)] {
        for path in all[module].split(start).skip(1).flat_map(paths) {
            let mut path = [base, &path].concat();
            while !all.contains_key(&path) {
                path.pop();
            }
            found.insert(path);
        }
    }
    found.remove(module);
    found
}

#[test]
fn the_modules_form_no_circle() {
    for package in ["server", "launcher"] {
        let (root, mut all) = (Path::new(env!("CARGO_MANIFEST_DIR")), BTreeMap::new());
        read_modules(
            &root.join(format!("arcade/{package}/src")),
            &Vec::new(),
            &mut all,
        );
        let mut left: BTreeMap<_, _> = all
            .keys()
            .map(|module| (module, imports(module, &all)))
            .collect();
        assert!(left.len() > 20);
        loop {
            let is_free =
                |needs: &BTreeSet<Module>| needs.iter().all(|other| !left.contains_key(other));
            let Some((&free, _)) = left.iter().find(|(_, needs)| is_free(needs)) else {
                break;
            };
            left.remove(free);
        }
        assert!(left.is_empty(), "a circle is among {:?}", left.keys());
    }
}
