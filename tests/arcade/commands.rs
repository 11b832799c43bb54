//! The commands, and plain and JSON play.

use std::process::Stdio;

use serde_json::json;

use crate::home::{Home, assert_refused, event};

#[test]
fn the_rps_transcript_has_exactly_its_lines() {
    let home = Home::new();
    let done = home.run(
        "play rps --seed 1 --unfair",
        "tim\n\nROCK \nbanana\n!what\n!rating\n!exit\nrock\n",
    );
    let expected = "Enter your name: Hello, Tim\nOkay, let's start\nSorry, but the computer chose paper\n\
                    Invalid input\nInvalid input\nYour rating: 350\nBye!\n";
    assert_eq!((done.status, done.out.as_str()), (0, expected));
    assert!(done.err.contains("banana") && done.err.contains("!what"));
}

#[test]
fn each_round_is_paid_and_a_newcomer_is_appended() {
    let home = Home::new();
    let out = home
        .run(
            "play rps --name ada --options a,b,c --seed 1 --rounds 30",
            "a\n".repeat(30),
        )
        .out;
    let [won, drawn, lost] = [
        "Well done. The computer chose c and failed\n",
        "There is a draw (a)\n",
        "Sorry,",
    ]
    .map(|it| out.matches(it).count());
    assert_eq!((won + drawn + lost, out.lines().count()), (30, 30));
    assert_eq!(
        home.read("rating.txt"),
        format!("Tim 350\nJane 200\nAda {}\n", 100 * won + 50 * drawn)
    );
}

#[test]
fn json_answers_each_line_once_whatever_it_holds() {
    let home = Home::new();
    let input = [
        b"a,b\na,b,c\nro\xffck\n".as_slice(),
        &[b'x'; 200_000],
        b"\n\nA",
    ]
    .concat();
    let done = home.run("play rps --name Tim --json", input);
    let refused: Vec<bool> = done
        .out
        .lines()
        .map(|line| !line.contains("\"error\":null"))
        .collect();
    assert_eq!(refused, [false, true, false, true, true, true, false]);
}

#[test]
fn exit_statuses_tell_usage_from_failure() {
    let home = Home::new();
    for (args, status, cause) in [
        ("check battleship --preset russian", 0, ""),
        ("check hangman", 0, ""),
        ("check battleship --size 4x4", 1, "too large"),
        ("check battleship --size 257x1", 1, "256"),
        ("check xtreme --turns 0", 1, "1,000"),
        ("check hangman --dictionary nowhere.txt", 1, "nowhere.txt"),
        ("play rps --unfair --vs human", 1, "--unfair"),
        ("load nothing", 1, "nothing"),
        ("play chess", 2, "chess"),
        ("play rps --json", 2, "--name"),
        ("play hangman --name A --name B", 2, "2 people are named"),
        ("play rps --name tim --name TIM", 2, "different"),
    ] {
        let done = home.run(args, "");
        assert!(
            done.status == status && done.err.contains(cause),
            "{args}: {} {}",
            done.status,
            done.err
        );
    }
}

#[test]
fn the_end_of_input_and_a_closed_pipe_end_everything_quietly() {
    let home = Home::new();
    let games = home.run("list", "").out;
    let plays = games
        .lines()
        .map(|line| format!("play {} --name Tim", line.split(' ').next().unwrap()));
    for args in [
        "",
        "list",
        "ratings",
        "saves",
        "completions bash",
        "play rps",
    ]
    .map(str::to_owned)
    .into_iter()
    .chain(plays)
    {
        let done = home.run(&format!("{args} --data-dir not/there/yet"), "");
        assert_eq!((done.status, done.err.as_str()), (0, ""), "{args}");
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let done = home
            .command(&args)
            .stdin(Stdio::null())
            .stdout(writer)
            .output()
            .unwrap();
        assert!(done.status.success() && done.stderr.is_empty(), "{args}");
    }
}

#[test]
fn the_piped_menu_plays_a_game_and_remembers_the_name() {
    let home = Home::new();
    let out = home
        .run(
            "",
            "99\n2\n1\njane\nrock\n!resign\n!exit\nleaderboard\nquit\n",
        )
        .out;
    assert!(
        out.contains("You resigned.") && out.contains("0W 1L"),
        "{out}"
    );
    assert!(home.run("", "").out.contains("Player: Jane"));
}

#[test]
fn two_at_one_keyboard_take_turns_and_are_both_paid() {
    let home = Home::new();
    let updates = home.json(
        "play xtreme --name Tim --name Jane --turns 1",
        &["rock", "scissors", "!again"],
    );
    assert_eq!(
        (&updates[1]["seat"], &updates[1]["view"]),
        (&json!(1), &updates[0]["view"])
    );
    assert_eq!(
        event(&updates[2], "result").unwrap()["points"],
        json!([12, 0])
    );
    assert_eq!(updates[3]["view"]["hands"][0]["scissors"], 2);
    assert_eq!(home.read("rating.txt"), "Tim 362\nJane 200\n");
}

#[test]
fn a_hint_makes_the_match_practice_and_says_so() {
    let updates = Home::new().json(
        "play battleship --name Tim",
        &["random", "!undo", "!redo", "ready", "!hint"],
    );
    assert_eq!(
        (&updates[4]["practice"], &updates[5]["practice"]),
        (&json!(false), &json!(true))
    );
    assert!(event(&updates[5], "practice").is_some());
    assert!(
        event(&updates[5], "hint").unwrap()["reason"]
            .as_str()
            .unwrap()
            .contains('%')
    );
}

#[test]
fn a_dictionary_in_utf16_plays_and_the_save_outlives_it() {
    let home = Home::new();
    home.write(
        "words.txt",
        "\u{feff}Ёж\r\nit's\r\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    let updates = home.json(
        "play hangman --name Tim --dictionary words.txt",
        &["9", "2", "ё", "!save w"],
    );
    assert_refused(&updates[1], "9");
    assert_eq!(event(&updates[2], "dictionary").unwrap()["skipped"], 1);
    home.write("words.txt", "");
    assert_eq!(home.json("load w", &["Ж"])[1]["rating"], 450);
}

#[test]
fn a_failed_write_is_a_warning_and_leaves_the_file_whole() {
    let home = Home::new();
    // A draft that can't be cleared away makes every payment fail.
    home.write(".payment-1.tmp/obstacle", "");
    let updates = home.json("play rps --name Tim --options a,b,c --seed 1", &["a"; 9]);
    assert!(
        updates
            .iter()
            .any(|update| event(update, "warning").is_some())
    );
    assert_eq!(
        (&updates[9]["rating"], home.read("rating.txt").as_str()),
        (&json!(350), "Tim 350\nJane 200\n")
    );
    std::fs::remove_dir_all(home.path(".payment-1.tmp")).unwrap();
    let unharmed = Home::new().json("play rps --name Tim --options a,b,c --seed 1", &["a"; 9]);
    assert_eq!(
        home.json("ratings", &[])[0]["rating"],
        unharmed[9]["rating"]
    );
}

#[test]
fn escape_codes_in_files_never_reach_the_output() {
    let home = Home::new();
    home.json("play calc", &["!save c"]);
    home.write(
        "saves/c.json",
        home.read("saves/c.json").replace("Value", "\\u001b[2J"),
    );
    home.write("rating.txt", "\u{1b}[2JEve 900\nTim 350\n");
    for done in ["ratings", "saves"].map(|command| home.run(command, "")) {
        let printed = done.out + &done.err;
        assert!(
            printed.contains("[2J") && !printed.contains('\u{1b}'),
            "{printed}"
        );
    }
}

#[test]
fn the_lists_print_one_object_a_line() {
    let home = Home::new();
    home.write("saves/\u{9b}2J.json", "{");
    let games = home.json("list", &[]);
    assert_eq!(
        json!([games.len(), games[0]["id"], games[0]["seats"]]),
        json!([14, "rps", 2])
    );
    assert_eq!(
        home.json("ratings", &[])[1],
        json!({"rank": 2, "name": "Jane", "skill": {}, "rating": 200, "games": {}})
    );
    assert_refused(&home.json("saves", &[])[0], "cut short");
    assert!(home.run("saves --json", "").out.contains("\\u009b2J"));
}

#[test]
fn a_rating_file_in_a_code_page_is_copied_before_it_is_rewritten() {
    let home = Home::new();
    for (old, copy) in [
        (&b"Zo\xeb 400\n"[..], "rating-original.txt"),
        (b"Zo\xeb 500\n", "rating-original-2.txt"),
    ] {
        home.write("rating.txt", old);
        assert_eq!(home.run("ratings", "").err, "");
        let first = &home.json("play xtreme --name Ada", &[])[0];
        assert!(
            event(first, "warning").unwrap()["text"]
                .to_string()
                .contains(copy)
        );
        assert_eq!(std::fs::read(home.path(copy)).unwrap(), old);
        assert!(home.read("rating.txt").starts_with("Zoë "));
    }
}

#[test]
fn a_bare_hangman_is_the_classic_game() {
    let home = Home::new();
    home.json("play hangman --name Tim", &["6", "!save bare"]);
    let save: serde_json::Value = serde_json::from_str(&home.read("saves/bare.json")).unwrap();
    let rules = &save["setup"]["rules"];
    assert_eq!(
        json!([rules["guesses"], rules["cheat"]]),
        json!([10, "hinky"])
    );
}

#[test]
fn a_stray_file_is_pointed_to_its_flag() {
    let done = Home::new().run("play hangman words.txt", "");
    assert!(
        done.status == 2 && done.err.contains("--dictionary words.txt"),
        "{}",
        done.err
    );
}

#[test]
fn a_tilde_in_a_flag_is_the_home_folder() {
    let home = Home::new();
    home.write("words.txt", "cat\n");
    let mut command = std::process::Command::new(crate::home::BINARY);
    command
        .env("HOME", home.path(""))
        .env("USERPROFILE", home.path(""))
        .current_dir(home.path(""));
    command.args([
        "--data-dir=~/games",
        "play",
        "hangman",
        "--name=Ada",
        "--length=3",
        "--dictionary=~/words.txt",
    ]);
    assert!(command.output().unwrap().status.success());
    assert!(home.path("games").exists() && !home.path("~").exists());
}

#[test]
fn hangman_finds_the_other_written_forms_of_a_letter() {
    let home = Home::new();
    for (word, flags, guesses) in [
        ("straße", "--length 6 --loose-accents", &["STRASSE"][..]),
        ("cœur", "--length 4 --loose-accents", &["coeur"]),
        ("ﬁsh", "--length 4", &["f", "i", "ſ", "h"]),
        ("שלום", "--length 4", &["ש", "ל", "ו", "מ"]),
    ] {
        home.write("words.txt", word);
        let updates = home.json(
            &format!("play hangman --name Ada --dictionary words.txt {flags}"),
            guesses,
        );
        assert_eq!(updates[guesses.len()]["outcome"], "won", "{word}");
    }
}
