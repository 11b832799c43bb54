//! The terminal puts up with ordinary habits.

use vt100::Color;

use crate::home::{BINARY, Home, event};
use crate::terminal::Window;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";

#[test]
fn ctrl_z_suspends_and_fg_redraws() {
    let home = Home::new();
    let mut shell = Window::with(&home, "sh", "-i", &[("PS1", "ready> "), ("ARCADE", BINARY)]);
    shell
        .expect("ready>")
        .press("\"$ARCADE\" play xtreme --name Tim\r", "Your throw")
        .press("1", "Turn 2");
    shell.press("\x1a", "Stopped");
    assert!(!shell.screen().alternate_screen());
    shell
        .press("fg\r", "Turn 2")
        .expect("rated")
        .expect("Esc menu")
        .press("!rating\r", "Your rating");
}

#[test]
fn the_line_keys_edit_and_never_play() {
    let home = Home::new();
    let mut window = Window::open(&home, "play calc");
    window.expect("Esc menu").press("7\r", "7 = 7");
    for (keys, echo) in [
        ("round\x15 1+1\r", "1+1 = 2"),
        ("3 + 99\x174\r", "3 + 4 = 7"),
        ("5\x011\x056\r", "156 = 156"),
        ("123\x7f\x089\r", "19 = 19"),
        ("\x1b[A\x1b[A0\r", "1560 = 1560"),
        ("round\r", "\"round\" is not"),
    ] {
        window.press(keys, echo);
    }
    window
        .press("\x1b", "Quit")
        .press(&DOWN.repeat(4), "> Calculator")
        .press("\r", "Value 1560");

    let mut window = Window::open(&home, "play xtreme --name Tim");
    window
        .expect("Your throw")
        .press("\x1b1", "")
        .press("!rating\r", "Your rating")
        .expect("Turn 1");
    window.press("1", "Turn 2").press("!undo\r", "now practice");
}

fn luminance(colour: Color) -> Option<f64> {
    let cube = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let channels = match colour {
        Color::Default => return None,
        Color::Rgb(red, green, blue) => [red, green, blue],
        Color::Idx(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Idx(index) => {
            [36, 6, 1].map(|place| cube(index.checked_sub(16).unwrap() / place % 6))
        }
    };
    let linear = |channel: u8| {
        ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4) * f64::from(u8::from(channel > 0))
    };
    Some(
        channels
            .map(linear)
            .iter()
            .zip([0.2126, 0.7152, 0.0722])
            .map(|(channel, weight)| channel * weight)
            .sum(),
    )
}

#[test]
fn text_has_contrast_on_black_and_on_white_in_the_colours_that_the_terminal_has() {
    let home = Home::new();
    for (variable, has_colour) in [
        (("TERM", "xterm-256color"), true),
        (("COLORTERM", "truecolor"), true),
        (("TERM", "xterm"), false),
    ] {
        for (args, keys, shown) in [
            ("", "", "Quit"),
            (
                "play battleship --name Tim --practice --touch none",
                "\r",
                "too close",
            ),
            (
                "play battleship --name Tim --practice --size 6x6",
                "1\ra1\rb2\rc3\r\t",
                "Try",
            ),
            (
                "play xtreme --name Tim --name Jane --turns 1",
                "1\r2",
                "Jane won",
            ),
            (
                "play hangman --name Tim --length 9 --level easy",
                "qeai",
                " i ",
            ),
        ] {
            let mut window = Window::with(&home, BINARY, args, &[variable]);
            window.expect("Esc").press(keys, shown);
            let cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
            let cells = cells
                .filter_map(|(row, column)| window.screen().cell(row, column))
                .filter(|cell| !cell.contents().trim().is_empty());
            let inks: Vec<_> = cells
                .filter_map(|cell| Some((luminance(cell.fgcolor())?, cell)))
                .collect();
            assert_eq!(!inks.is_empty(), has_colour, "{args}");
            for (ink, cell) in inks {
                for paper in luminance(cell.bgcolor()).map_or([0.0, 1.0], |paper| [paper; 2]) {
                    assert!(
                        (ink.max(paper) + 0.05) / (ink.min(paper) + 0.05) >= 4.5,
                        "{args}: {:?} on {:?}",
                        cell.fgcolor(),
                        cell.bgcolor()
                    );
                }
            }
        }
    }
}

#[test]
fn the_menu_knows_its_players_and_keeps_their_saves_apart() {
    let home = Home::new();
    home.write("player.txt", "Tim");
    assert!(
        event(
            &home.json("play xtreme --name Jane", &["!save hers"])[1],
            "saved"
        )
        .is_some()
    );
    for name in ["मेरा खेल", "เกมที่หนึ่ง"] {
        assert_eq!(
            event(
                &home.json("play calc", &[&format!("!save {name}")])[1],
                "saved"
            )
            .unwrap()["name"],
            name
        );
    }
    let mut window = Window::open(&home, "");
    window
        .expect("Quit")
        .press(&UP.repeat(8), "> Load")
        .press("\r", "You have no saves");
    assert!(!window.text().contains("hers"));
    window
        .press("\r", "hers")
        .press("\x1b", "You have no saves")
        .press("\x1b", "> Load");
    window
        .press(&DOWN.repeat(5), "> Change player")
        .press("\r", "Type a name");
    window
        .press(&DOWN.repeat(2), "> Jane")
        .press("\r", "Player: Jane");
    window
        .press(&UP.repeat(3), "> Change player")
        .press("\r", "Type a name")
        .press("\r", "Enter your name")
        .press("李雷雷\x7f\x08x", "> 李x\n");
    window.press("\r", "Player: 李x");
}

#[test]
fn an_option_shows_its_default_and_all_of_its_help() {
    let home = Home::new();
    let mut window = Window::open(&home, "");
    window
        .expect("Quit")
        .press(&DOWN.repeat(3), "> Battleship")
        .press("\r", "> Play");
    window
        .press(&UP.repeat(4), "> Choose the options")
        .press("\r", "size: 10x10");
    window.press(&DOWN.repeat(2), "two ships of");
}

#[test]
fn a_screen_reader_gets_sentences_and_steady_numbers() {
    let home = Home::new();
    let lines = "place ca a1 h\nrandom\nready\nb7\n!read b7\n!read 1\n!read z9\n";
    let said = home
        .run("play battleship --name Tim --seed 1 --screen-reader", lines)
        .out;
    for sentence in [
        "Your fleet: columns a to j, and rows 1 to 10.",
        "Your fleet: ship at b1, c1, d1 and e1.",
        "Enemy waters: miss at b7.",
        "Enemy waters: all untried.",
        "Enemy waters has no square, row or column \"z9\".",
    ] {
        assert!(said.contains(sentence), "{sentence}\n{said}");
    }
    assert!(
        !said.contains(". . .") && said.lines().count() < 40,
        "{said}"
    );
    let said = home
        .run("--screen-reader play hangman --name Tim --length 3", "q\n")
        .out;
    assert!(
        said.contains("No: q blank blank blank") && !said.contains("=="),
        "{said}"
    );

    home.write("player.txt", "Tim");
    Window::open(&home, "")
        .expect("Quit")
        .press(UP, "> Screen reader")
        .press("\r", "Type a number");
    let mut window = Window::open(&home, "");
    window.expect(" 6. Four in a row").expect(". Continue");
    assert!(!window.screen().alternate_screen());
}
