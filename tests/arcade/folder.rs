//! The data folder: backups, clean stops, and a folder that is moved, too large or read-only.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use serde_json::{Value, json};

use crate::history::duel;
use crate::home::{Home, assert_refused, event};
use crate::process::Process;
use crate::site::{Site, play};

const BATTLE: &str = "play battleship --name Tim";

fn run_with_path(home: &Home, command: &str, path: &std::path::Path) -> crate::home::Output {
    home.run(&format!("{command} {}", path.display()), "")
}

#[test]
fn a_backup_of_a_busy_server_is_consistent() {
    let (site, elsewhere) = (Site::new(|_| {}), Home::new());
    let saved = site.home.json(BATTLE, &["random", "!save mine"]).remove(2);
    let mut ada = site.player("Ada", play("rps", &[]));
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            for _ in (0..20_000).take_while(|_| !is_done.load(Ordering::Relaxed)) {
                ada.play("rock");
            }
        });
        for number in 0..4 {
            site.home.run(&format!("backup {number}.backup"), "");
        }
        is_done.store(true, Ordering::Relaxed);
    });
    for number in 0..4 {
        let done = run_with_path(
            &elsewhere,
            "restore",
            &site.home.path(&format!("{number}.backup")),
        );
        assert_eq!(done.status, 0, "{}", done.err);
        let rows = elsewhere.json("ratings", &[]);
        let points = &rows.iter().find(|row| row["name"] == "Ada").unwrap()["rating"];
        assert_eq!(
            points,
            elsewhere.query::<i64>("SELECT ifnull(sum(points), 0) FROM payments")
        );
        assert_eq!(elsewhere.json("load mine", &[])[0]["view"], saved["view"]);
    }
    let refused = site.home.run("restore 0.backup", "");
    assert!(
        refused.status == 1 && refused.err.contains("Stop it first"),
        "{}",
        refused.err
    );
}

#[test]
fn a_backup_of_format_1_is_restored_whole() {
    let home = Home::new();
    home.write("old", include_bytes!("../backup-1/arcade.backup"));
    assert_eq!(home.run("restore old", "").status, 0);
    assert_eq!(
        home.json("history", &[])[0]["players"],
        json!(["Ada", "Bo"])
    );
    assert_eq!(home.json("ratings", &[])[0]["rating"], 12);
    assert_eq!(home.json("saves", &[]).len(), 3);
    assert!(home.json("load halfway", &["a"])[1]["error"].is_null());
}

#[test]
fn a_restore_keeps_what_it_displaces_as_a_data_folder() {
    let home = Home::new();
    duel(&home, "", "scissors");
    // A kill in a payment has left a draft, which the backup doesn't take.
    home.write("rating.txt", "Ada 0\n");
    let draft: i64 = home.query("SELECT draft FROM payments");
    home.write(&format!(".payment-{draft}.tmp"), "Ada 100\n");
    assert_eq!(home.run("backup monday", "").status, 0);
    duel(&home, "", "scissors");
    home.json(BATTLE, &["random", "!save tuesday"]);

    let said = home.run("restore monday", "").out;
    assert_eq!(home.json("history", &[]).len(), 1);
    assert_eq!(home.json("ratings", &[])[0]["rating"], 100);
    assert!(home.json("saves", &[]).is_empty());
    let aside = said
        .rsplit_once("kept in ")
        .unwrap()
        .1
        .trim()
        .trim_end_matches('.');
    let there = |command: &str| home.json(&format!("{command} --data-dir {aside}"), &[]);
    assert_eq!([there("history").len(), there("saves").len()], [2, 2]);
    assert!(home.run("restore monday", "").out.contains("-2."));
}

#[test]
fn a_backup_replaces_no_file_and_a_bad_one_changes_nothing() {
    let home = Home::new();
    duel(&home, "", "scissors");
    assert!(
        home.run("backup arcade.db", "")
            .err
            .contains("exists already")
    );
    home.run("backup whole", "");
    let whole = fs::read(home.path("whole")).unwrap();
    let mut damaged = whole.clone();
    let start = whole
        .windows(15)
        .position(|bytes| bytes == b"SQLite format 3")
        .unwrap();
    damaged[start + 4096..start + 40_000].fill(7);
    duel(&home, "", "scissors");
    for (bytes, cause) in [
        (&whole[..whole.len() / 2], "cut short"),
        (&whole[..whole.len() - 2048], "cut short"),
        (&b"Tim 350\n"[..], "no backup"),
        (&[][..], "no backup"),
        (&damaged[..], "damaged"),
    ] {
        home.write("bad", bytes);
        let done = home.run("restore bad", "");
        assert!(done.status == 1 && done.err.contains(cause), "{}", done.err);
        assert_eq!(home.json("history", &[]).len(), 2);
    }
    let mut window = Process::start(&home, &format!("{BATTLE} --json"));
    window.play("random");
    assert!(home.run("restore whole", "").err.contains("Close it first"));
}

#[test]
fn after_a_clean_stop_the_database_is_whole_by_itself() {
    let (site, copy) = (Site::new(|_| {}), Home::new());
    let mut ada = site.player("Ada", play("battleship", &[]));
    ada.play("!resign");
    let _another_process = Process::start(&site.home, "play calc --json").play("1");
    site.server.stop().unwrap();
    fs::copy(site.home.path("arcade.db"), copy.path("arcade.db")).unwrap();
    assert_eq!(copy.json("history", &[]).len(), 1);
}

#[test]
fn a_log_without_its_database_is_set_aside() {
    let (home, elsewhere) = (Home::new(), Home::new());
    Process::start(&home, &format!("{BATTLE} --json")).play("!resign");
    fs::rename(home.path("arcade.db"), elsewhere.path("arcade.db")).unwrap();
    let updates = home.json(BATTLE, &["random"]);
    assert!(
        event(&updates[1], "warning")
            .unwrap()
            .to_string()
            .contains("arcade.db-wal.stray")
    );
    fs::rename(
        home.path("arcade.db-wal.stray"),
        elsewhere.path("arcade.db-wal"),
    )
    .unwrap();
    assert_eq!(elsewhere.json("history", &[]).len(), 1);
}

#[test]
fn a_database_that_has_lost_its_settings_gets_them_back() {
    let home = Home::new();
    duel(&home, "", "rock");
    home.database()
        .execute_batch("PRAGMA journal_mode = DELETE")
        .unwrap();
    duel(&home, "", "rock");
    assert_eq!(home.query::<String>("PRAGMA journal_mode"), "wal");
}

#[test]
fn a_tended_log_stays_short() {
    let home = Home::new();
    let store = arcade_store::Store::new(home.path(""));
    store.tend().unwrap();
    for round in 0..400 {
        let text = Some(round.to_string().repeat(100_000));
        let row =
            arcade_store::matches::Write::Row(arcade_store::TextTable::Rooms, "a".into(), text);
        store.matches().commit(&[row]).unwrap();
        store.tend().unwrap();
    }
    assert!(fs::metadata(home.path("arcade.db-wal")).unwrap().len() < 5 << 20);
}

#[cfg(unix)]
#[test]
fn a_server_whose_data_is_moved_takes_no_move_until_it_is_back() {
    for moved in ["", "arcade.db"] {
        let (site, elsewhere) = (Site::new(|_| {}), Home::new());
        let ([mut ada, mut bo], _) = site.friends(["Ada", "Bo"], play("xtreme", &["--turns=1"]));
        ada.play("rock");
        let here: std::path::PathBuf = site.home.path(moved).components().collect();
        fs::rename(&here, elsewhere.path("moved")).unwrap();
        assert_refused(&bo.play("paper"), "lost its data folder");
        ada.is_told("lost its data folder");
        if moved == "arcade.db" {
            site.home.run("play four-in-a-row --name Cy", "d\n");
        }
        assert!(!here.exists());

        fs::rename(elsewhere.path("moved"), &here).unwrap();
        ada.is_told("has its data folder back");
        assert_eq!(bo.play("paper")["outcome"], "won");
        assert_eq!(site.home.json("history", &[])[0]["winner"], 1);
    }
}

#[test]
fn a_stop_that_drops_moves_says_how_many() {
    let site = Site::new(|_| {});
    let mut ada = site.player("Ada", play("battleship", &[]));
    ada.play("random");
    let block = "CREATE TRIGGER full BEFORE INSERT ON moves BEGIN SELECT raise(ABORT, 'full'); END";
    site.home.database().execute_batch(block).unwrap();
    for line in ["ready", "a1"] {
        assert!(event(&ada.play(line), "warning").is_some());
    }
    let failure = site.server.stop().unwrap_err().to_string();
    assert!(failure.contains("dropped 2 moves"), "{failure}");

    // At a keyboard a save keeps them, unless that fails too.
    let done = site.home.run(BATTLE, "random\nready\n");
    assert!(
        done.status == 0 && done.err.contains("-rescued"),
        "{}",
        done.err
    );
    fs::remove_dir_all(site.home.path("saves")).unwrap();
    site.home.write("saves", "no folder");
    let done = site.home.run(BATTLE, "random\nready\n");
    assert!(
        done.status == 1 && done.err.contains("2 moves could not be stored"),
        "{}",
        done.err
    );
}

#[test]
fn a_file_past_its_limit_is_refused_unread() {
    let home = Home::new();
    for (file, megabytes, command) in [
        ("big.json", 512, "load big.json"),
        ("rating.txt", 16, "ratings"),
    ] {
        fs::File::create(home.path(file))
            .unwrap()
            .set_len((megabytes << 20) + 1)
            .unwrap();
        let done = home.run(command, "");
        assert!(
            done.status == 1 && done.err.contains(&format!("limit of {megabytes} MB")),
            "{}",
            done.err
        );
    }
}

#[cfg(unix)]
mod read_only {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use super::*;

    const NOBODY: u32 = 65_534;

    /// Root can write anywhere, so as root this runs a copy of the program as another user.
    struct User {
        home: Home,
        programs: Home,
        is_root: bool,
    }

    impl User {
        fn new(home: Home) -> Self {
            let programs = Home::new();
            fs::set_permissions(programs.path(""), fs::Permissions::from_mode(0o755)).unwrap();
            let copy = Command::new("cp")
                .arg(crate::home::BINARY)
                .arg(programs.path("arcade"))
                .status();
            assert!(copy.unwrap().success());
            let is_root = fs::metadata(home.path("")).unwrap().uid() == 0;
            let user = Self {
                home,
                programs,
                is_root,
            };
            if is_root {
                user.change("chown", &NOBODY.to_string());
            }
            user
        }

        fn change(&self, program: &str, to: &str) {
            let status = Command::new(program)
                .args(["-R", to])
                .arg(self.home.path(""))
                .status();
            assert!(status.unwrap().success());
        }

        fn run(&self, args: &str, input: &str) -> Vec<Value> {
            let mut command = Command::new(self.programs.path("arcade"));
            command
                .args(args.split(' '))
                .arg("--json")
                .env("ARCADE_HOME", self.home.path(""));
            if self.is_root {
                command.uid(NOBODY).gid(NOBODY);
            }
            let done = assert_cmd::Command::from_std(command)
                .write_stdin(input)
                .output()
                .unwrap();
            let [out, err] =
                [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
            assert!(
                done.status.success() && err.is_empty() && !out.contains("warning"),
                "{args}: {out}{err}"
            );
            out.lines()
                .map(|line| serde_json::from_str(line).unwrap())
                .collect()
        }
    }

    #[test]
    fn the_past_can_be_read_and_writing_works_again_afterwards() {
        let [closed, killed, copied, of_release_2] = [(); 4].map(|()| Home::new());
        duel(&closed, "", "rock");
        for home in [&killed, &copied] {
            Process::start(home, "play battleship --name Ada --json").play("!resign");
        }
        fs::remove_file(copied.path("arcade.db-shm")).unwrap();
        of_release_2.write("arcade.db", include_bytes!("../database-1/arcade.db"));
        for home in [closed, killed, copied, of_release_2] {
            let user = User::new(home);
            user.change("chmod", "a-w");
            let history = user.run("history", "");
            assert!(
                user.run(
                    &format!("replay {}", history[0]["id"].as_str().unwrap()),
                    ""
                )
                .len()
                    > 1
            );
            assert_eq!(
                json!(
                    user.run("player Ada", "")[0]["games"]
                        .as_array()
                        .unwrap()
                        .len()
                ),
                1
            );
            assert_eq!(user.run("daily", "").len(), 4);
            user.change("chmod", "u+w");
            user.run("play battleship --name Ada", "!resign\n");
            assert_eq!(user.run("history", "").len(), history.len() + 1);
        }
    }
}
