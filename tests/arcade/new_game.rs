//! `new-game`, in a copy of the two files that it edits. `.ci/new-game` builds what it writes.

use crate::home::Home;

fn checkout() -> Home {
    let home = Home::new();
    home.write("Cargo.toml", include_str!("../../Cargo.toml"));
    home.write("arcade/main.rs", include_str!("../../arcade/main.rs"));
    home
}

#[test]
fn a_new_game_is_written_and_registered_from_any_folder_of_the_checkout() {
    let home = checkout();
    assert!(
        home.command("new-game zig-zag")
            .current_dir(home.path("arcade"))
            .output()
            .unwrap()
            .status
            .success()
    );
    assert!(
        home.read("arcade/main.rs")
            .contains("        .game::<arcade_zig_zag::Rules>()\n        .run()")
    );
    assert!(
        home.read("Cargo.toml")
            .contains("arcade-zig-zag = { path = \"games/zig-zag\"")
    );
    assert!(
        home.read("games/zig-zag/src/lib.rs")
            .contains(r#"Info::new("zig-zag""#)
    );
}

#[test]
fn a_bad_or_taken_name_or_a_failed_write_changes_nothing() {
    let home = checkout();
    home.write("arcade/store/Cargo.toml", "");
    home.write("arcade/main.tmp/obstacle", "");
    for (name, cause) in [
        ("../x", "can't name"),
        ("Go", "can't name"),
        ("rps", "taken"),
        ("store", "taken"),
        ("fine", "nothing was changed"),
    ] {
        let done = home.run(&format!("new-game {name}"), "");
        assert!(
            done.status == 1 && done.err.contains(cause),
            "{name}: {}",
            done.err
        );
        assert_eq!(home.read("Cargo.toml"), include_str!("../../Cargo.toml"));
        assert!(!home.path("games").join(name).exists());
    }
    assert!(
        Home::new()
            .run("new-game fine", "")
            .err
            .contains("checkout")
    );
}
