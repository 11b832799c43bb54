//! Programs and bots in the arena.

use std::process::Command;

use serde_json::{Value, json};

use crate::home::{BINARY, Home, event};

/// Plays the first legal move.
const FIRST_MOVE: &str = r#"while read -r update; do
    case $update in *'"your_turn":true'*) move=${update#*'"moves":["'}; echo "${move%%'"'*}";; esac
done"#;

/// The rows, and the messages.
fn arena(home: &Home, program: &str, flags: &str) -> (Vec<Value>, String) {
    let mut command = Command::new(BINARY);
    command
        .current_dir(home.path(""))
        .env("ARCADE_HOME", home.path("data"));
    command
        .args(["--json", "arena"])
        .args(flags.split(' '))
        .args(["--seed=1", "--program", program]);
    let done = command.output().unwrap();
    let rows = serde_json::Deserializer::from_slice(&done.stdout).into_iter();
    (
        rows.map(Result::unwrap).collect(),
        String::from_utf8(done.stderr).unwrap(),
    )
}

#[test]
fn one_program_plays_any_game_and_a_seed_repeats_the_run() {
    let home = Home::new();
    home.write("my bot.sh", FIRST_MOVE);
    for (flags, entrants) in [
        ("draughts --bot easy", 2),
        ("liars-dice --bot easy --bot easy", 3),
        ("snake --bot easy", 2),
    ] {
        let run = || arena(&home, "sh 'my bot.sh'", &format!("{flags} --matches 3"));
        let (rows, messages) = run();
        assert_eq!((rows.len(), messages.as_str()), (entrants, ""), "{flags}");
        let own = &rows[entrants - 1];
        assert_eq!(own["name"], "sh 'my bot.sh'");
        assert_eq!(
            ["wins", "ties", "losses"]
                .map(|kind| own[kind].as_u64().unwrap())
                .iter()
                .sum::<u64>(),
            3
        );
        assert_eq!(rows, run().0);
    }
    assert!(!home.path("data").exists());
}

#[test]
fn a_program_that_goes_wrong_forfeits_and_is_told_why() {
    for (program, cause) in [
        ("yes nonsense", "\"nonsense\" was refused"),
        ("sh -c 'exit 3'", "forfeits match 3: it"),
    ] {
        let (rows, messages) = arena(
            &Home::new(),
            program,
            "four-in-a-row --bot easy --matches 3",
        );
        assert_eq!(json!([rows[0]["wins"], rows[1]["forfeits"]]), json!([3, 3]));
        assert!(messages.contains(cause), "{messages}");
    }
    let (rows, messages) = arena(&Home::new(), "./missing", "four-in-a-row");
    assert!(
        rows.is_empty() && messages.contains("Can't start"),
        "{messages}"
    );
}

#[test]
fn a_kept_match_can_be_reviewed() {
    let home = Home::new();
    home.write("bot.sh", FIRST_MOVE);
    arena(
        &home,
        "sh bot.sh",
        "four-in-a-row --bot easy --matches 1 --keep kept",
    );
    let steps = home.json("replay kept/four-in-a-row-1.json --review", &[]);
    assert!(steps.iter().any(|step| event(step, "review").is_some()));
}

#[test]
fn the_manuals_bot_plays() {
    let source = include_str!("../../examples/bot.py");
    assert!(include_str!("../../docs/bots.md").contains(source.split_once("\n\n").unwrap().1));
    // `cargo test` has to pass on a machine with nothing but Rust.
    if Command::new("python3").arg("--version").output().is_ok() {
        let home = Home::new();
        home.write("bot.py", source);
        let (rows, messages) = arena(
            &home,
            "python3 bot.py",
            "four-in-a-row --bot beginner --matches 10",
        );
        assert!(
            rows[1]["forfeits"] == 0 && rows[1]["wins"].as_u64() > Some(3),
            "{rows:?} {messages}"
        );
    }
}
