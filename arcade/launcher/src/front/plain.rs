//! The front ends that read lines and print lines: plain text, and JSON.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::Result;
use arcade_game::engine::{Action, Frame, MAX_LINE_BYTES, Notice, Scene};
use arcade_game::{Refusal, Screen};
use arcade_store::Session;
use serde_json::Value;

use crate::front::link::{Link, Message, Reader, decision_text, next_daily, typist};
use crate::front::spoken;
use crate::output::{self, aside, say, show};

/// What the arcade says unasked. A bare transcript has no place for these.
const REMARKS: [&str; 9] = [
    "best",
    "kept",
    "beaten",
    "skill",
    "score",
    "over",
    "points",
    "autosaved",
    "practice",
];

const COVER_LINES: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Drawn,
    /// For a screen reader.
    Spoken,
    Json,
}

/// Reads a line of standard input. One that is too long is cut just past the limit, and one that
/// isn't UTF-8 gets U+FFFD: the engine refuses both.
pub fn read_line() -> Option<String> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    let most = MAX_LINE_BYTES + "\r\n".len();
    if input
        .by_ref()
        .take(most as u64)
        .read_until(b'\n', &mut line)
        .ok()?
        == 0
    {
        return None;
    }
    if line.len() == most && !line.ends_with(b"\n") {
        input.skip_until(b'\n').ok();
        return Some("x".repeat(MAX_LINE_BYTES + 1));
    }
    Some(
        String::from_utf8_lossy(&line)
            .trim_end_matches(['\r', '\n'])
            .to_owned(),
    )
}

/// Asks a question to which only a yes goes on.
pub fn confirm(question: &str) -> bool {
    output::ask_aside(&format!("{question} (y/N) "));
    read_line().is_some_and(|answer| matches!(&*answer.trim().to_lowercase(), "y" | "yes"))
}

pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Plays until `!exit` or the end of input.
pub fn play(link: &mut dyn Link, form: Form) -> Result<()> {
    let mut printer = Printer::new(form);
    let played = converse(link, &mut printer);
    for notice in link
        .close()
        .iter()
        .filter(|it| printer.interactive || it.kind == "warning")
    {
        aside(&notice.text);
    }
    played
}

fn converse(link: &mut dyn Link, printer: &mut Printer) -> Result<()> {
    let (inbox, messages) = mpsc::channel();
    let mut lines = Reader::spawn(inbox.clone(), || Message::Line(read_line()))?;
    link.open(inbox);
    let mut awaits_reply = false;
    let mut scene = Scene::default();
    for message in messages {
        match message {
            Message::Frame(frame) => {
                printer.print(&frame)?;
                if frame.notice("bye").is_some() {
                    break;
                }
                awaits_reply &= !frame.update.reply;
                if !awaits_reply {
                    printer.prompt(&frame)?;
                    lines.request();
                }
                scene = frame.scene;
            }
            Message::Line(Some(ref line)) if let Some(wanted) = printer.reading(line) => {
                lines.received();
                say(&spoken::read(&printer.screen, wanted).join("\n"))?;
                lines.request();
            }
            Message::Line(Some(ref line)) if printer.has_second_thoughts(&scene, line) => {
                lines.received();
                show("> ")?;
                lines.request();
            }
            Message::Line(Some(line)) => {
                lines.received();
                awaits_reply = true;
                link.send(&line);
            }
            Message::Line(None) => break,
            Message::Connected(false) => aside("The connection is lost. Trying again."),
            Message::Connected(true) => aside("The connection is back."),
            Message::Warning(text) => aside(&text),
            Message::Lost(cause) => return Err(Refusal::from(cause).into()),
            Message::Terminal(_) => {}
        }
    }
    Ok(())
}

/// Prints a replay from its start to its end, unless a program steers it with lines.
pub fn replay(mut session: Session, form: Form) -> Result<()> {
    let json = form == Form::Json;
    let mut printer = Printer::new(form);
    let mut frame = session.frame();
    printer.print(&frame)?;
    if json && !io::stdin().is_terminal() && steer(&mut session, &mut printer)? {
        return Ok(());
    }
    while frame.scene.replay.is_some_and(|at| at.step < at.steps) && frame.update.error.is_none() {
        frame = session.send("next");
        frame.update.reply = false;
        printer.print(&frame)?;
    }
    if !json && !frame.scene.bare {
        say(&frame.scene.screen.prompt)?;
    }
    Ok(())
}

/// Answers each input line. Returns whether there was any.
fn steer(session: &mut Session, printer: &mut Printer) -> Result<bool> {
    let mut had_input = false;
    while let Some(line) = read_line() {
        had_input = true;
        let frame = session.send(&line);
        printer.print(&frame)?;
        if frame.notice("bye").is_some() {
            break;
        }
    }
    // A match that was continued from the replay is autosaved.
    for warning in session.close().iter().filter(|it| it.kind == "warning") {
        aside(&warning.text);
    }
    Ok(had_input)
}

struct Printer {
    form: Form,
    /// The latest, for a screen reader.
    screen: Screen,
    interactive: bool,
    /// The view whose drawings were printed last.
    shown: Option<Value>,
}

impl Printer {
    fn new(form: Form) -> Self {
        Self {
            form,
            screen: Screen::default(),
            interactive: is_interactive(),
            shown: None,
        }
    }

    fn print(&mut self, frame: &Frame) -> io::Result<()> {
        if self.form == Form::Json {
            let mut line = serde_json::to_vec(&frame.update)?;
            line.push(b'\n');
            return output::write(&line);
        }
        if let Some(cover) = frame.scene.cover.as_ref().filter(|_| self.interactive) {
            // Without escape codes, blank lines are what takes the last player's secrets away.
            show(&format!(
                "{}{} Then press Enter.",
                "\n".repeat(COVER_LINES),
                cover.prompt
            ))?;
            read_line();
        }
        let is_bare = frame.scene.bare && !self.interactive;
        let mut lines: Vec<&str> = Vec::new();
        for Notice {
            kind, text, arcade, ..
        } in &frame.update.events
        {
            match *arcade && (kind == "warning" || is_bare && REMARKS.contains(&kind.as_str())) {
                true => aside(text),
                false if self.form == Form::Spoken && *arcade && kind == "show" => {}
                false => lines.push(text),
            }
        }
        let next_daily = frame.notice("daily").and_then(next_daily);
        lines.extend(next_daily.as_deref());
        match &frame.update.error {
            Some(error) if frame.scene.bare && error.starts_with(Refusal::INVALID_INPUT) => {
                aside(error[Refusal::INVALID_INPUT.len()..].trim_start_matches([':', ' ']));
                lines.push(Refusal::INVALID_INPUT);
            }
            error => lines.extend(error.as_deref()),
        }
        if self.form == Form::Spoken {
            return self.speak(frame, lines);
        }
        let drawings = self.drawings(frame);
        lines.extend(Some(drawings.as_str()).filter(|drawings| !drawings.is_empty()));
        if lines.is_empty() {
            Ok(())
        } else {
            say(&lines.join("\n"))
        }
    }

    /// The news, and then the whole screen at first, or else what has changed on it.
    fn speak(&mut self, frame: &Frame, news: Vec<&str>) -> io::Result<()> {
        let (screen, news) = (&frame.scene.screen, news.join("\n"));
        let is_new = self
            .shown
            .replace(frame.update.view.clone())
            .is_none_or(|shown| shown.is_null());
        let mut more = match is_new && *screen != self.screen || frame.notice("show").is_some() {
            true => spoken::whole(screen),
            false if frame.notice("hint").is_some() => Vec::new(),
            false => spoken::changes(&self.screen, screen, &news),
        };
        // A hint's shading is no change to the position.
        if frame.notice("hint").is_none() {
            self.screen = screen.clone();
        }
        more.splice(..0, news.lines().map(str::to_owned));
        more.iter()
            .try_for_each(|line| say(&spoken::sentence(line)))
    }

    /// A person is asked before a line that costs something. Piped lines never are.
    fn has_second_thoughts(&self, scene: &Scene, line: &str) -> bool {
        let is_a_person = self.interactive && self.form != Form::Json;
        is_a_person
            && scene
                .question_before(line, true)
                .is_some_and(|question| !confirm(&question))
    }

    /// What a line of `!read` asks for.
    fn reading<'a>(&self, line: &'a str) -> Option<&'a str> {
        let (command, wanted) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        (self.form == Form::Spoken && command.eq_ignore_ascii_case("!read")).then_some(wanted)
    }

    /// The whole screen at first, and its grids and pictures whenever they have changed.
    fn drawings(&mut self, frame: &Frame) -> String {
        let (view, screen) = (&frame.update.view, &frame.scene.screen);
        let is_question = view.is_null() && self.interactive;
        let is_shown = self.shown.as_ref() == Some(view) && frame.notice("hint").is_none();
        if frame.scene.bare && !is_question || is_shown {
            return String::new();
        }
        match self.shown.replace(view.clone()) {
            None | Some(Value::Null) => screen.to_string(),
            Some(_) => screen.drawings(),
        }
    }

    fn prompt(&self, frame: &Frame) -> io::Result<()> {
        if self.form == Form::Json || !self.interactive {
            return Ok(());
        }
        let scene = &frame.scene;
        let mut prompt = scene.screen.prompt.clone();
        if let Some(decision) = &scene.decision {
            prompt = decision_text(decision, Duration::from_millis(decision.wait));
        } else if scene.actions.contains(&Action::Again) {
            prompt = "Type !again, or !exit.".to_owned();
        } else if let Some(name) = typist(frame) {
            prompt = format!("{name}: {prompt}");
        }
        if let Some(link) = scene
            .replay_link
            .as_ref()
            .filter(|_| scene.replay.is_none())
        {
            prompt = format!("Its replay is at {link}\n{prompt}");
        }
        let status = Some(&scene.screen.status).filter(|status| !status.is_empty());
        show(&format!(
            "{}{prompt}\n> ",
            status.map(|it| format!("[{it}] ")).unwrap_or_default()
        ))
    }
}
