//! What each client of a server receives.

use std::sync::Mutex;

use arcade_server::{Config, Server};
use arcade_store::{Store, secret};
use serde_json::{Value, json};

use crate::home::{assert_refused, event};
use crate::site::{Client, Site, play};

#[test]
fn what_an_opponent_and_a_spectator_receive_never_depends_on_a_secret() {
    for (game, secrets) in [
        (play("xtreme", &[]), [["rock", "!show"], ["paper", "!show"]]),
        (
            play("battleship", &["--fleet=Boat:2"]),
            [["place boat a1 h", "ready"], ["place boat e5 v", "ready"]],
        ),
    ] {
        let received = secrets.map(|lines| {
            let site = Site::new(|_| {});
            let ([mut first, second], room) = site.friends(["Ada", "Bo"], game.clone());
            let mut watcher = site.player("Cy", room.clone());
            assert_refused(&watcher.play("rock"), "You are watching.");
            for line in lines {
                assert!(first.play(line)["error"].is_null());
            }
            [second, watcher].map(|mut client| {
                client.play("!show");
                let frames = client
                    .wire
                    .iter()
                    .filter(|message| message["type"] == "frame");
                json!(frames.collect::<Vec<_>>())
                    .to_string()
                    .replace(room["id"].as_str().unwrap(), "")
                    .replace(&site.host(), "")
            })
        });
        assert_eq!(received[0], received[1]);
    }
}

#[test]
fn a_returning_player_gets_the_seat_and_the_missed_news_and_no_line_is_played_twice() {
    let site = Site::new(|_| {});
    let ([mut ada, mut bo], room) = site.friends(["Ada", "Bo"], play("xtreme", &[]));
    let (throw, seen) = (
        json!({"type": "line", "line": "rock", "number": 1}),
        ada.wire.last().unwrap()["number"].clone(),
    );
    ada.send(throw.clone());
    ada.next("frame");
    let Client { ticket, key, .. } = { ada };
    bo.hear("away");
    bo.play("rock");

    let mut thief = site.sign_in("Eve", &Value::Null);
    let resume = json!({"type": "enter", "ticket": ticket, "seen": seen, "wish": room});
    thief.send(resume.clone());
    thief.is_told("another player's");
    let mut ada = site.sign_in("ada", &key);
    ada.send(resume);
    ada.send(throw);
    assert_eq!(ada.next("frame")["update"]["reply"], true);
    ada.hear("turn");
    assert!(ada.play("!show")["your_turn"] == true && bo.hear("back")["your_turn"] == true);
}

#[test]
fn strangers_are_paired_by_their_options_and_the_clock_forfeits() {
    let site = Site::new(|_| {});
    let wish = |flags: &[&str]| {
        json!({
            "kind": "play", "game": "xtreme", "flags": flags, "vs": "human", "clock": 1,
        })
    };
    let mut other = site.player("Cy", wish(&["--nuke"]));
    other.next("frame");
    let [mut ada, mut bo] = [("Ada", &[][..]), ("Bo", &["--turns=5"])]
        .map(|(name, flags)| site.player(name, wish(flags)));
    ada.hear("match");
    assert_refused(&ada.play("!undo"), "Between people");
    ada.play("rock");
    bo.play("rock");
    ada.play("rock");
    assert_eq!(
        (
            &bo.hear("forfeited")["outcome"],
            &ada.hear("result")["rating"]
        ),
        (&json!("lost"), &json!(11))
    );
    assert!(site.home.read("rating.txt").contains("Ada 11\n"));
    assert_eq!(other.play("bot")["your_turn"], true);
}

#[test]
fn a_tournaments_bot_waits_for_a_slow_person() {
    let site = Site::new(|_| {});
    let mut ada = site.player(
        "Ada",
        json!({"kind": "play", "game": "xtreme", "tournament": "knockout", "bots": 1, "clock": 1}),
    );
    ada.play("!start");
    assert_eq!(ada.hear("forfeited")["outcome"], "lost");
}

#[test]
fn a_match_of_a_thousand_turns_is_played_in_bursts() {
    let site = Site::new(|config| config.limits.max_rate = 100_000);
    let (mut pair, _) = site.friends(["Ada", "Bo"], play("xtreme", &["--turns=1000"]));
    let ends = (0..1000).map(|_| pair.each_mut().map(|client| client.play("rock")));
    assert_eq!(ends.last().unwrap()[1]["rating"], 1002);
    let mut solo = site.player("Cy", play("xtreme", &[]));
    for _ in 0..200 {
        solo.send(json!({"type": "line", "line": "!rating"}));
    }
    for _ in 0..200 {
        solo.hear("rating");
    }
}

#[test]
fn a_device_that_missed_its_welcome_still_has_its_name_and_a_folder_has_one_server() {
    let (site, key) = (Site::new(|_| {}), json!(secret()));
    assert_eq!(
        [(); 2].map(|()| site.sign_in("Ada", &key).key),
        [key, Value::Null]
    );
    let second = Server::start(
        Vec::new(),
        Store::new(site.home.path("")),
        Config::default(),
    );
    assert!(second.err().unwrap().to_string().contains("already"));
}

#[test]
fn a_panic_ends_one_match_alone() {
    let site = Site::new(|_| {});
    let (mut sound, _) = site.friends(["Ada", "Bo"], play("xtreme", &[]));
    let ([first, _second], _) = site.friends(["Cy", "Di"], play("faulty", &[]));
    for mut client in [first, site.player("Eve", play("faulty", &[]))] {
        client.send(json!({"type": "line", "line": "panic"}));
        client.is_told("a fault in its own code");
    }
    assert_eq!(sound[1].play("!resign")["outcome"], "lost");
    let faults: u32 = site
        .home
        .query("SELECT count(*) FROM matches WHERE ending = 'fault'");
    assert_eq!(faults, 1);
}

#[test]
fn points_that_a_failed_write_leaves_owed_outlast_their_player() {
    // The first keeps a draft of rating.txt from being cleared away, and the second fails commits.
    let block_file = |site: &Site, is_on| match is_on {
        true => site.home.write(".payment-1.tmp/obstacle", ""),
        false => std::fs::remove_dir_all(site.home.path(".payment-1.tmp")).unwrap(),
    };
    let block_database = |site: &Site, is_on| {
        let trigger = match is_on {
            true => {
                "CREATE TRIGGER full BEFORE INSERT ON moves BEGIN SELECT raise(FAIL, 'full'); END"
            }
            false => "DROP TRIGGER full",
        };
        site.home.database().execute_batch(trigger).unwrap();
    };
    for block in [block_file, block_database] {
        let site = Site::new(|_| {});
        let (mut pair, _) = site.friends(["Ada", "Bo"], play("xtreme", &[]));
        block(&site, true);
        let end = pair[1].play("!resign");
        let warning = event(&end, "warning").unwrap()["text"].as_str().unwrap();
        assert!(
            warning.starts_with("The server can't write to its disk."),
            "{warning}"
        );
        for client in &mut pair {
            client.send(json!({"type": "leave"}));
        }
        assert!(site.home.read("rating.txt").contains("Ada 0\n"));
        block(&site, false);
        drop(site.server);
        assert!(site.home.read("rating.txt").contains("Ada 10\n"));
        assert!(site.home.run("ratings", "").out.contains("1W 0L"));
    }
}

#[test]
fn a_refused_enter_leaves_the_player_in_their_match() {
    let site = Site::new(|_| {});
    let [mut ada, mut bo] = site.strangers(["Ada", "Bo"], play("xtreme", &[]));
    ada.play("rock");
    let mut with_a_friend = play("xtreme", &["--turns=0"]);
    with_a_friend["vs"] = json!("friend");
    for (wish, cause) in [
        (play("chess", &[]), "no game"),
        (play("xtreme", &["--turns=0"]), "--turns is 1 to 1,000"),
        (with_a_friend, "--turns is 1 to 1,000"),
        (json!({"kind": "room", "id": "nowhere"}), "no such room"),
        (json!({"kind": "load", "save": "nothing"}), "no save"),
    ] {
        ada.ticket = secret();
        ada.enter(wish);
        ada.is_told(cause);
    }
    assert!(event(&bo.play("rock"), "turn").is_some());
    assert_eq!(ada.play("paper")["view"]["thrown"], "paper");
    ada.ticket = secret();
    ada.enter(play("xtreme", &[]));
    assert_eq!(bo.hear("forfeited")["outcome"], "won");
}

#[test]
fn the_rating_is_read_afresh_wherever_it_is_asked_for() {
    let site = Site::new(|_| {});
    let ([playing, _bo], room) = site.friends(["Ada", "Bo"], play("xtreme", &[]));
    let clients = [
        playing,
        site.player(
            "Cy",
            json!({"kind": "play", "game": "xtreme", "vs": "friend"}),
        ),
        site.player(
            "Di",
            json!({"kind": "play", "game": "xtreme", "tournament": "knockout"}),
        ),
        site.player("Eve", play("xtreme", &[])),
        site.player("Fay", room),
    ];
    site.home
        .write("rating.txt", "Ada 1\nCy 2\nDi 3\nEve 4\nFay 5\n");
    for (rating, mut client) in (1..).zip(clients) {
        let update = client.play("!rating");
        assert_eq!(
            [
                &update["rating"],
                &event(&update, "rating").unwrap()["rating"]
            ],
            [rating; 2]
        );
    }
}

#[test]
fn a_games_own_events_are_never_taken_for_the_arcades() {
    let site = Site::new(|_| {});
    let ([mut ada, bo], room) = site.friends(["Ada", "Bo"], play("faulty", &[]));
    let seen = bo.wire.last().unwrap()["number"].clone();
    let Client { ticket, key, .. } = { bo };
    ada.hear("away");
    let kinds = ["bye", "standings", "warning", "again"];
    for kind in kinds {
        assert!(event(&ada.play(kind), kind).is_some());
    }
    let mut bo = site.sign_in("Bo", &key);
    bo.send(json!({"type": "enter", "ticket": ticket, "seen": seen, "wish": room}));
    for kind in kinds {
        bo.hear(kind);
    }
}

#[test]
fn a_damaged_save_is_called_that_and_a_failed_one_gives_no_path_away() {
    static LOG: Mutex<String> = Mutex::new(String::new());
    let site = Site::new(|config| config.log = |line| LOG.lock().unwrap().push_str(line));
    let mut ada = site.player("Ada", play("battleship", &[]));
    ada.play("random");
    ada.play("!save cut");
    site.home
        .write("saves/cut.json", &site.home.read("saves/cut.json")[..200]);
    ada.ticket = secret();
    ada.enter(json!({"kind": "load", "save": "cut"}));
    ada.is_told("Can't open the save cut.json. It is damaged or cut short");

    site.home.write("saves/.draft.tmp/obstacle", "");
    assert_refused(&ada.play("!save other"), "The server can't use its disk");
    // The database keeps the match, even where its file can't be written.
    assert!(event(&ada.play("!exit"), "autosaved").is_some());
    let folder = site.home.path("saves").display().to_string();
    assert!(!json!(ada.wire).to_string().contains(&folder));
    assert!(
        LOG.lock()
            .unwrap()
            .contains(&format!("{folder}/other.json"))
    );
}
