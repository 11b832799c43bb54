//! A data folder with a past.

use std::fs;
use std::path::Path;

use serde_json::json;

/// Writes release 1's files, which the arcade imports on first use.
pub fn write(folder: &Path, results: usize, names: usize) {
    let name = |number: usize| format!("Veteran {}x", number % names);
    let rating = |number| format!("{} {number}\n", name(number));
    let result = |number: usize| {
        let result = json!({
            "id": format!("{number:032x}"), "game": "xtreme", "practice": false,
            "players": [{"name": name(number)}, {"name": "Computer", "bot": "random"}],
            "verdicts": ["won", "lost"], "points": [17, 1],
        });
        format!("{result}\n")
    };
    let files: [(&str, String); 2] = [
        ("rating.txt", (0..names).map(rating).collect()),
        ("results.jsonl", (0..results).map(result).collect()),
    ];
    fs::create_dir_all(folder).expect("a folder");
    for (file, text) in files {
        fs::write(folder.join(file), text).expect("a file");
    }
}
