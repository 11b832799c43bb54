//! What a long past costs to look at, and what a match takes: `cargo bench --bench past`.

use std::path::Path;
use std::time::{Duration, Instant};

use arcade_game::engine::Cabinet;
use arcade_game::{Player, Rng, Verdict};
use arcade_store::matches::Write;
use arcade_store::{MatchResult, Name, Session, Settings, Store, fresh_terms, secret};

const PLAYERS: usize = 50;
/// The last is a game for one, whose matches have no skill.
const GAMES: [&str; 4] = ["rps", "xtreme", "draughts", "hangman"];
const BATCH: usize = 10_000;
const REPEATS: usize = 501;

fn main() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    sizes(folder.path());
    let stores = [10_000, 1_000_000]
        .map(|matches| filled(&folder.path().join(matches.to_string()), matches));
    let name = name(0);
    type Look<'a> = &'a dyn Fn(&Store) -> usize;
    let looks: [(&str, Look); 5] = [
        ("everyone's history", &|store| {
            store.history().page(None, None, 1).expect("a page").len()
        }),
        ("one game's", &|store| {
            store
                .history()
                .page(None, Some("rps"), 1)
                .expect("a page")
                .len()
        }),
        ("a player's at one game", &|store| {
            store
                .history()
                .page(Some(&name), Some("rps"), 1)
                .expect("a page")
                .len()
        }),
        ("a player's page", &|store| {
            store
                .history()
                .profile(&name, 1)
                .expect("a page")
                .matches
                .len()
        }),
        ("the leaderboard", &|store| {
            store.history().leaderboard(100).expect("rows").len()
        }),
    ];
    println!("medians with 10,000 and 1,000,000 matches among {PLAYERS} players");
    for (what, look) in looks {
        let mut times: [Vec<Duration>; 2] = Default::default();
        for (index, store) in stores.iter().enumerate().cycle().take(2 * REPEATS) {
            let started = Instant::now();
            assert!(look(store) >= 20);
            times[index].push(started.elapsed());
        }
        let [few, many] = times.map(|mut times| *times.select_nth_unstable(REPEATS / 2).1);
        println!(
            "  {what:24}{few:9.0?}{many:9.0?}   ratio {:.2}",
            many.div_duration_f64(few)
        );
    }
}

fn name(number: usize) -> Name {
    format!("Player {number}x").parse().expect("a name")
}

fn filled(folder: &Path, matches: usize) -> Store {
    let (store, mut rng) = (Store::new(folder), Rng::new(1));
    let mut entry = |number: usize| {
        let one = rng.below(PLAYERS);
        let names = [one, (one + 1 + rng.below(PLAYERS - 1)) % PLAYERS].map(name);
        let players = names
            .iter()
            .map(|name| Player::person(name.as_str()))
            .collect();
        let mut result = MatchResult::void(&secret(), GAMES[number % GAMES.len()], players);
        (result.practice, result.points) = (false, vec![100, 0]);
        result.verdicts = vec![Verdict::Won, Verdict::Lost];
        if result.game == GAMES[3] {
            result.players.pop();
            result.points.pop();
            result.verdicts.pop();
        }
        Write::Result(result)
    };
    let names: Vec<Name> = (0..PLAYERS).map(name).collect();
    store.points().enrol(&names).expect("room on the disk");
    for _ in 0..matches / BATCH {
        let writes: Vec<Write> = (0..BATCH).map(&mut entry).collect();
        store.matches().commit(&writes).expect("room on the disk");
    }
    store
}

/// By the file's growth over 200 matches of random moves against the weakest bot.
fn sizes(folder: &Path) {
    const MATCHES: u64 = 200;
    let games = [
        (
            Cabinet::of::<arcade_xtreme::Xtreme>(),
            "--bonus turn --nuke",
        ),
        (
            Cabinet::of::<arcade_hangman::Hangman>(),
            "--level fair --length any",
        ),
        (Cabinet::of::<arcade_battleship::Battleship>(), ""),
        (Cabinet::of::<arcade_four_in_a_row::FourInARow>(), ""),
        (Cabinet::of::<arcade_draughts::Draughts>(), ""),
        (Cabinet::of::<arcade_whist::Whist>(), ""),
    ];
    println!("the bytes of a finished match, with its replay and without");
    for (cabinet, flags) in games {
        let (store, mut rng) = (Store::new(folder.join(cabinet.info().id)), Rng::new(1));
        let mut play = || {
            let bot = cabinet
                .opponents()
                .first()
                .map(|bot| Player::computer(bot.name));
            let players = [Player::person(name(0).as_str())]
                .into_iter()
                .chain(bot)
                .collect();
            let terms = fresh_terms(flags.split_whitespace().map(str::to_owned).collect());
            let mut session = Session::start(&store, Settings::default(), cabinet, players, terms)
                .expect("a match");
            let mut frame = session.frame();
            while !frame.update.over {
                let screen = &frame.scene.screen;
                let primary = screen
                    .choices()
                    .find(|choice| choice.primary && choice.enabled);
                let line = primary
                    .map(|choice| choice.line.clone())
                    .or(rng.pick(&screen.lines()).cloned());
                frame = session.send(&line.expect("a move"));
            }
        };
        let used = || {
            let db =
                rusqlite::Connection::open(store.folder().join("arcade.db")).expect("the file");
            db.execute_batch("VACUUM").expect("room on the disk");
            let query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
            db.query_row(query, [], |row| row.get::<_, i64>(0))
                .expect("a size")
                .unsigned_abs()
        };
        play();
        let before = used();
        (0..MATCHES).for_each(|_| play());
        let whole = used();
        store
            .history()
            .delete_replays(&name(0), None)
            .expect("a write");
        let [whole, bare] = [whole, used()].map(|after| after.saturating_sub(before) / MATCHES);
        println!("  {:14}{whole:7}{bare:7}", cabinet.info().id);
    }
}
