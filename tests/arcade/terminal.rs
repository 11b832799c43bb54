//! The menu and the full screen, on a real pseudo-terminal.
//!
//! `UPDATE_SCREENS=1 cargo test` rewrites the snapshots in `tests/screens`.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, thread};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

use crate::home::{BINARY, Home, PATIENCE};
use crate::site::Site;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const ESC: &str = "\x1b";

pub struct Window {
    child: Box<dyn Child + Send + Sync>,
    pty: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Window {
    pub fn open(home: &Home, args: &str) -> Self {
        Self::with(home, BINARY, args, &[("NO_COLOR", "1")])
    }

    pub fn with(home: &Home, program: &str, args: &str, variables: &[(&str, &str)]) -> Self {
        let pair = portable_pty::native_pty_system()
            .openpty(PtySize::default())
            .unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(args.split_whitespace());
        command.env("ARCADE_HOME", home.path(""));
        command.env("TERM", "xterm-256color");
        for unset in ["NO_COLOR", "COLORTERM"] {
            command.env_remove(unset);
        }
        for (name, value) in variables {
            command.env(name, value);
        }
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                sender.send(chunk[..length].to_vec()).ok();
            }
        });
        let (child, keyboard) = (
            pair.slave.spawn_command(command).unwrap(),
            pair.master.take_writer().unwrap(),
        );
        Self {
            child,
            pty: pair.master,
            keyboard,
            output,
            parser: vt100::Parser::default(),
        }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        self.parser
            .screen()
            .rows(0, 200)
            .map(|row| format!("{}\n", row.trim_end()))
            .collect()
    }

    pub fn wait(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE / 3;
        while !holds(self) {
            match self
                .output
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                Ok(bytes) => self.parser.process(&bytes),
                Err(_) => panic!("waited for\n{what}\nbut the screen is\n{}", self.text()),
            }
        }
    }

    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.wait(text, |window| window.text().contains(text));
        self
    }

    /// Types, and waits for `text` to show.
    pub fn press(&mut self, keys: &str, text: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.expect(text)
    }

    fn snapshot(&mut self, name: &str) -> &mut Self {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/screens/{name}.txt"));
        // The data folder is another one in each run.
        let steady = |window: &Self| match window.text().split_once("Folder: ") {
            Some((before, _)) => format!("{before}Folder:\n"),
            None => window.text(),
        };
        if std::env::var_os("UPDATE_SCREENS").is_some() {
            while let Ok(bytes) = self.output.recv_timeout(Duration::from_millis(500)) {
                self.parser.process(&bytes);
            }
            fs::write(&path, steady(self)).unwrap();
        }
        let expected = fs::read_to_string(path).unwrap();
        self.wait(&expected, |window| steady(window) == expected);
        self
    }

    fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        let at_least_two = |size: u16| size.max(2).try_into().unwrap();
        self.parser
            .screen_mut()
            .set_size(at_least_two(rows), at_least_two(cols));
        self.pty
            .resize(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        self
    }

    /// Waits for the end, checks that the terminal is as it was, and gives the exit status.
    fn finish(&mut self) -> u32 {
        self.wait("the usual screen", |window| {
            let screen = window.parser.screen();
            !screen.alternate_screen()
                && !screen.hide_cursor()
                && screen.mouse_protocol_mode() == Default::default()
        });
        let status = self.child.wait().unwrap().exit_code();
        let modes = format!("{:?}", self.pty.get_termios().unwrap().local_flags);
        assert!(
            modes.contains("ICANON") && modes.contains("ISIG"),
            "{modes}"
        );
        status
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.child.kill().ok();
    }
}

#[test]
fn from_the_menu_through_a_match_a_save_and_a_load() {
    let home = Home::new();
    let mut window = Window::open(&home, "");
    window
        .expect("Quit")
        .snapshot("menu")
        .press(&DOWN.repeat(3), "> Battleship")
        .press("\r", "> Play");
    window
        .press("\r", "Enter your name")
        .press("tim\r", "Place the Carrier");
    window
        .press("1", "Are you ready?")
        .press("\r", "Enemy waters")
        .press("b2\r", "You fired at b2");
    window
        .press("!save mine\r", "Saved as mine")
        .press(ESC, "> Continue");
    window
        .press(&UP.repeat(8), "> Load")
        .press("\r", "> Unfinished")
        .press(DOWN, "> mine")
        .press("\r", "Replay");
    window
        .press("\r", "You fired at b2")
        .press("\x15", "Press Ctrl-U again")
        .press("\x15", "now practice")
        .press("\x12", "You fired at b2");
    window
        .press("!resign\r", "Computer won")
        .press("\t", "step 0")
        .press("\x1b[F", "Computer won");
    window
        .press(ESC, "play again")
        .press(ESC, "Change player")
        .press(ESC, "");
    assert_eq!(window.finish(), 0);
}

#[test]
fn a_piece_is_picked_put_back_and_moved() {
    let home = Home::new();
    Window::open(&home, "play draughts --name Tim --seed 1 --vs easy")
        .expect("Enter pick")
        .press(" \r", "Esc put back")
        .snapshot("draughts")
        .press(ESC, "Esc menu")
        .press(" \r\r", "You moved a6-b5.");
}

#[test]
fn the_second_seat_has_its_pieces_at_the_bottom() {
    let home = Home::new();
    Window::open(
        &home,
        "play draughts --name Tim --seed 1 --vs easy --second",
    )
    .expect("h  g  f  e")
    .press(&format!("{RIGHT}{RIGHT}{UP}{DOWN}"), "Enter pick")
    .snapshot("draughts-second");
}

#[test]
fn a_card_is_chosen_with_the_arrows_and_the_computer_can_start() {
    let home = Home::new();
    Window::open(&home, "play whist --name Tim --seed 3 --vs easy --second")
        .expect("Follow.")
        .press(RIGHT, "[ J♦ ]")
        .snapshot("whist")
        .press("\r", "You won the trick.");
}

#[test]
fn a_finished_match_is_found_in_the_menu_and_reviewed() {
    let home = Home::new();
    home.json(
        "play four-in-a-row --name Tim --name Jane --seed 1",
        &["a", "d", "a", "e", "g", "c", "b", "f"],
    );
    home.write("player.txt", "Tim");
    Window::open(&home, "")
        .expect("Quit")
        .press(&UP.repeat(4), "> History")
        .press("\r", "Jane won")
        .press("\r", "1338?")
        .press(ESC, "> Your skill")
        .press(&format!("{DOWN}{DOWN}\r"), "> Replay")
        .press(&format!("{DOWN}\r"), "The worst move")
        .press("w", "Better was")
        .snapshot("review");
}

#[test]
fn battleship_screens() {
    let home = Home::new();
    let mut window = Window::open(&home, "play battleship --name Tim --seed 1 --touch none");
    window
        .expect("Place the Carrier")
        .press(&format!("{DOWN}\r {RIGHT}"), "!")
        .snapshot("battleship-placing");
    window
        .press("1\ra1\re5\rj9\r", "You fired at j9")
        .snapshot("battleship-battle");
    // A click on the enemy's c3.
    window
        .press("\x1b[<0;9;7M", "You fired at c3")
        .press("\t\t", "Try")
        .snapshot("battleship-hint");
    window
        .press("!resign\r", "Computer won")
        .snapshot("battleship-end");
}

#[test]
fn the_other_games_screens() {
    let home = Home::new();
    let list = (1..=101)
        .map(|number| format!("n{number}"))
        .collect::<Vec<_>>()
        .join(",");
    for (name, args, keys) in [
        ("rps", "rps --options classic", "123"),
        ("rps-101", &format!("rps --options {list}"), "n77"),
        ("xtreme", "xtreme --nuke --bonus turn", "14"),
        (
            "hangman",
            "hangman --length 6 --cheat greedy",
            "eaio\rstring\r",
        ),
        (
            "hangman-end",
            "hangman --length 6 --cheat greedy --guesses 3",
            "eaiou",
        ),
        ("calc", "calc", "2^10\r/3\r@"),
        ("cover", "rps --options classic --name Jane", "1"),
    ] {
        let mut window = Window::open(
            &home,
            &format!("play {args} --name 李雷 --seed 1 --practice"),
        );
        window.expect("Esc menu").press(keys, "").snapshot(name);
    }
}

#[test]
fn the_ratings_mark_the_players_own_row() {
    let home = Home::new();
    home.write("player.txt", "jane");
    home.json("play xtreme --name Tim --name Jane", &["!resign"]);
    let mut window = Window::open(&home, "");
    window
        .expect("Quit")
        .press(&UP.repeat(5), "> Leaderboard")
        .press("\r", "Jane (you)")
        .snapshot("ratings");
}

#[test]
fn ctrl_c_and_sigterm_restore_the_terminal_and_the_match_is_autosaved() {
    let home = Home::new();
    for (args, keys, shown) in [
        ("", "", "Quit"),
        ("play battleship --name Tim", "1", "Are you ready?"),
    ] {
        let mut window = Window::open(&home, args);
        window.expect("Esc").press(keys, shown).press("\x03", "");
        assert_eq!(window.finish(), 130);

        let mut window = Window::open(&home, args);
        window.expect("Esc").press(keys, shown);
        let id = window.child.process_id().unwrap().to_string();
        std::process::Command::new("sh")
            .args(["-c", "kill $0", &id])
            .status()
            .unwrap();
        assert_eq!(window.finish(), 143);
    }
    assert_eq!(home.run("saves", "").out.matches("auto-tim").count(), 2);
}

#[test]
fn a_key_that_is_pressed_out_of_turn_does_not_swallow_the_next_move() {
    let site = Site::new(|_| {});
    let (home, server) = (&site.home, &site.server);
    let join = |name| format!("join {} xtreme --vs human --name {name}", server.url());
    let [mut tim, mut jane] = ["Tim", "Jane"].map(|name| Window::open(home, &join(name)));
    tim.expect("Your throw").press("1", "Waiting for Jane");
    tim.press("2?", "Commands").press(ESC, "Waiting for Jane");
    jane.expect("Your throw").press("1", "Turn 2");
    tim.expect("Turn 2").press("3", "Waiting for Jane");
}

#[test]
fn capitals_type_an_expression_in_the_calculator() {
    let home = Home::new();
    let mut window = Window::open(&home, "play calc");
    window
        .expect("Esc menu")
        .press("Sqrt(16)\rANS*2\r", "ans*2 = 8")
        .press("\"", "square(8) = 64");
}

#[test]
fn the_next_player_does_not_inherit_a_turned_ship() {
    let home = Home::new();
    let mut window = Window::open(&home, "play battleship --name Tim --name Jane --fleet 3");
    window
        .expect("Pass the keyboard")
        .press("\r", "Tim: Place")
        .press(" \r", "ready?");
    window
        .press("\r", "keyboard to Jane")
        .press("\r", "Jane: Place")
        .press("\r", "a1, across");
}

#[test]
fn a_tiny_window_says_so_and_recovers() {
    let home = Home::new();
    let mut window = Window::open(&home, "play battleship --name Tim --size 256x256");
    window
        .expect("Place the Carrier")
        .resize(1, 1)
        .resize(20, 4)
        .expect("Too small");
    window
        .resize(30, 12)
        .expect("Place the")
        .resize(80, 24)
        .expect("Esc menu");
    window
        .press(ESC, "Quit")
        .resize(20, 2)
        .press(DOWN, "Too small")
        .resize(80, 24)
        .expect("Quit");
    window
        .press(DOWN, "> rpsXtreme")
        .resize(80, 10)
        .press(DOWN, "ARCADE");
    window
        .resize(80, 24)
        .press(DOWN, "> Battleship")
        .expect("Player: Tim")
        .expect("Esc quit");
}
