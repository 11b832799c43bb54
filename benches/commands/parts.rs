//! The parts of the benchmark.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use crate::history;

const BINARY: &str = env!("CARGO_BIN_EXE_arcade");
const SAVE: &str = include_str!("../../saves/example-battleship.json");
const SAVE_ID: &str = "668cd5540db79cfafe7865bb550e2762";
const REPEATS: usize = 51;

pub fn run_wanted() {
    let mut wanted: Vec<String> = std::env::args().skip(1).collect();
    wanted.retain(|arg| !arg.starts_with('-'));
    // The system keeps one peak of memory for all children, so the part that reads it comes first.
    let parts = [
        ("damage", damage as fn(&Path)),
        ("growth", growth),
        ("late", late),
        ("start", start),
    ];
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            part(tempfile::tempdir().expect("a scratch folder").path());
        }
    }
}

/// Refusing a save of 50 MB, whose damage is in its last move or in millions of events of one.
fn damage(folder: &Path) {
    let (head, _) = SAVE.split_once(r#""moves": ["#).expect("a save");
    let place = r#"{"place":[0,[[0,{"at":"a1","width":1,"height":5}]]]}"#;
    let one_move = format!(r#"{{"seat":0,"line":"x","events":[{place}"#);
    let (step, bad) = (
        format!("{one_move}]}},\n"),
        r#"{"seat":0,"line":"x","events":[{"sail":1}]}"#,
    );
    for (what, start, piece, end) in [
        ("at its end", "", step, bad),
        (
            "in one long move",
            &one_move,
            format!(",{place}"),
            r#",{"sail":1}]}"#,
        ),
    ] {
        let mut file =
            std::io::BufWriter::new(fs::File::create(folder.join("big.json")).expect("a file"));
        let pieces = std::iter::repeat_n(piece.as_str(), 50_000_000 / piece.len());
        for part in [head, r#""moves": ["#, start]
            .into_iter()
            .chain(pieces)
            .chain([end, "]}"])
        {
            file.write_all(part.as_bytes()).expect("room");
        }
        drop(file);
        let started = Instant::now();
        let status = spawn(BINARY, folder, "load ./big.json")
            .wait()
            .expect("an end");
        assert_eq!(status.code(), Some(1));
        let peak = getrusage(UsageWho::RUSAGE_CHILDREN)
            .expect("a count")
            .max_rss()
            / 1000;
        println!(
            "a 50 MB save, damaged {what}: refused in {:.1?}; peak so far {peak} MB",
            started.elapsed()
        );
    }
}

fn growth(folder: &Path) {
    let builds = [BINARY.to_owned(), before()];
    let homes = [0, 1].map(|build| {
        [1000, 100_000].map(|results| {
            let home = folder.join(format!("{build}-{results}"));
            history::write(&home, results, 50);
            fs::create_dir(home.join("saves")).expect("a folder");
            for number in 0..results / 100 {
                let save = SAVE.replace(SAVE_ID, &format!("f{number:031x}"));
                fs::write(home.join(format!("saves/kept{number}.json")), save).expect("a file");
            }
            run(&builds[build], &home, "ratings", "");
            home
        })
    });
    for (args, input) in [
        ("play xtreme --name Tim --turns 1", "rock\n"),
        ("load kept0", "j9\n"),
        ("ratings", ""),
    ] {
        let [now, before] = [0, 1].map(|build| {
            let cpu = |home: &std::path::PathBuf| cpu(&builds[build], home, args, input);
            let [small, large] = medians(homes[build].each_ref(), cpu);
            let ratio = large.div_duration_f64(small);
            format!("{ratio:.2} times the CPU of {small:.1?}")
        });
        println!("`{args}` with 100 times the results and saves: {now} (ARCADE_BEFORE: {before})");
    }
}

fn before() -> String {
    std::env::var("ARCADE_BEFORE").unwrap_or(BINARY.into())
}

/// Each answer comes after its move is stored.
fn late(folder: &Path) {
    let mut child = spawn(
        BINARY,
        folder,
        "play rps --name Tim --rounds 20000 --vs random --json",
    );
    let mut input = child.stdin.take().expect("a pipe");
    let mut updates = BufReader::new(child.stdout.take().expect("a pipe"))
        .lines()
        .skip(1);
    let mut play = |_| {
        let asked = Instant::now();
        writeln!(input, "rock").expect("a pipe");
        updates.next().and_then(Result::ok).expect("an answer");
        asked.elapsed()
    };
    let times: Vec<Duration> = (0..19_900).map(&mut play).collect();
    let [early, late] =
        [100, 19_400].map(|from| times[from..from + 500].iter().sum::<Duration>() / 500);
    let ratio = late.div_duration_f64(early);
    println!("a move near round 19,900: {ratio:.2} times the {early:.0?} of an early one");
    drop(input);
    child.wait().expect("an end");
}

/// The time to the first output, in a folder that has been played in.
fn start(folder: &Path) {
    let before = before();
    let builds = [
        (&*before, folder.join("before")),
        (BINARY, folder.join("now")),
    ];
    for (binary, home) in &builds {
        history::write(home, 1000, 50);
        run(binary, home, "play xtreme --name Tim --turns 1", "rock\n");
    }
    for args in ["", "play battleship --name Tim"] {
        let [before, now] = medians(builds.each_ref(), |(binary, home)| {
            let started = Instant::now();
            let mut child = spawn(binary, home, args);
            BufReader::new(child.stdout.as_mut().expect("a pipe"))
                .fill_buf()
                .expect("a screen");
            let took = started.elapsed();
            child.wait_with_output().expect("an end");
            took
        });
        let ratio = now.div_duration_f64(before);
        println!(
            "the first screen of `arcade {args}`: {now:.2?}, {ratio:.2} times ARCADE_BEFORE's"
        );
    }
}

/// The two take turns, so that both meet the same machine.
fn medians<T>(cases: [&T; 2], measure: impl Fn(&T) -> Duration) -> [Duration; 2] {
    let mut runs: Vec<[Duration; 2]> = (0..REPEATS).map(|_| cases.map(&measure)).collect();
    [0, 1].map(|case| {
        runs.select_nth_unstable_by_key(REPEATS / 2, |run| run[case])
            .1[case]
    })
}

fn cpu(binary: &str, home: &Path, args: &str, input: &str) -> Duration {
    let spent = || {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN).expect("a count");
        (usage.user_time() + usage.system_time())
            .num_microseconds()
            .unsigned_abs()
    };
    let before = spent();
    run(binary, home, args, input);
    Duration::from_micros(spent() - before)
}

fn run(binary: &str, home: &Path, args: &str, input: &str) {
    let mut child = spawn(binary, home, args);
    child
        .stdin
        .take()
        .expect("a pipe")
        .write_all(input.as_bytes())
        .expect("a reader");
    assert!(child.wait_with_output().expect("an end").status.success());
}

fn spawn(binary: &str, home: &Path, args: &str) -> Child {
    let mut command = Command::new(binary);
    command
        .args(args.split_whitespace())
        .env("ARCADE_HOME", home)
        .current_dir(home);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("the binary")
}
