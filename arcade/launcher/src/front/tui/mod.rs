//! The full-screen front end. It draws any game from its `Screen`, and knows none by name.

mod app;
mod beats;
mod border;
mod canvas;
mod chrome;
mod editor;
mod font;
mod footer;
mod header;
mod input;
mod layout;
mod pager;
mod picking;
mod theme;

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::Result;
use arcade_game::screen::{List, Tone};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, Event, KeyCode};
use ratatui::crossterm::terminal::{Clear, ClearType};
use ratatui::crossterm::{execute, terminal as tty};

use crate::front::link::{Link, Message, Reader};
use crate::terminal::{self, FullScreen, INTERRUPTED, RawInput};
pub use app::Exit;
use app::{App, Effect};
use canvas::Canvas;
pub use canvas::wrap;
use editor::Editor;
use pager::Pager;
use theme::Theme;
pub use theme::{BLUE, GREY, RED};

/// The terminal, taken over. The fields are given back in this order.
struct Display {
    terminal: Terminal<CrosstermBackend<io::BufWriter<io::Stdout>>>,
    _input: RawInput,
    _screen: FullScreen,
}

impl Display {
    fn open() -> io::Result<Self> {
        let (_screen, _input) = (FullScreen::enter()?, RawInput::enter()?);
        // This sets the resize handler up, so that no resize is missed after the first drawing.
        event::poll(Duration::ZERO)?;
        execute!(io::stdout(), Clear(ClearType::All))?;
        let output = io::BufWriter::with_capacity(1 << 16, io::stdout());
        Ok(Self {
            terminal: Terminal::new(CrosstermBackend::new(output))?,
            _input,
            _screen,
        })
    }

    fn suspend(&mut self) -> io::Result<()> {
        terminal::suspend()?;
        execute!(io::stdout(), Clear(ClearType::All))?;
        // Both buffers are blank after this, so the next drawing is whole.
        self.terminal.swap_buffers();
        Ok(())
    }

    /// The next event, other than Ctrl-C and Ctrl-Z. `None` asks for a new drawing.
    fn read(&mut self) -> io::Result<Option<Event>> {
        match event::read()? {
            event if input::is_control(&event, 'c') => terminal::exit(INTERRUPTED),
            event if input::is_control(&event, 'z') => self.suspend().map(|()| None),
            event => Ok(Some(event)),
        }
    }
}

/// Plays until the player leaves.
pub fn play(link: &mut dyn Link) -> Result<Exit> {
    let mut display = Display::open()?;
    let ended = attend(link, &mut display);
    let is_leaving_for_good = !matches!(ended, Ok(Some(Exit::Menu)));
    for notice in link
        .close()
        .iter()
        .filter(|it| is_leaving_for_good || it.kind == "warning")
    {
        terminal::remark(&notice.text);
    }
    Ok(ended?.unwrap_or_else(|| {
        if let Err(dropped) = link.check_nothing_dropped() {
            terminal::remark(&dropped.to_string());
        }
        terminal::exit(INTERRUPTED)
    }))
}

/// `None` means Ctrl-C.
fn attend(link: &mut dyn Link, display: &mut Display) -> Result<Option<Exit>> {
    let (inbox, messages) = mpsc::channel();
    let mut events = Reader::spawn(inbox.clone(), || Message::Terminal(event::read()))?;
    link.open(inbox);
    let mut app = App::new(Theme::of_terminal());
    loop {
        let beat = link.keep_time();
        let message = messages.try_recv().or_else(|_| {
            display
                .terminal
                .draw(|frame| chrome::draw(&mut app, frame))?;
            events.request();
            // With nothing to animate this waits for good, and uses no CPU.
            let until_beat = beat.map(|due| due.saturating_duration_since(Instant::now()));
            let wait = app.next_tick().into_iter().chain(until_beat).min();
            match messages.recv_timeout(wait.unwrap_or(Duration::MAX)) {
                Ok(message) => Ok(message),
                Err(RecvTimeoutError::Timeout) => Err(io::ErrorKind::TimedOut.into()),
                Err(RecvTimeoutError::Disconnected) => Err(io::Error::other("the input ended")),
            }
        });
        let effect = match message {
            Ok(Message::Frame(frame)) => app.receive(*frame),
            Ok(Message::Terminal(event)) => {
                events.received();
                input::handle(&mut app, event?)
            }
            Ok(Message::Connected(is_connected)) => {
                app.is_offline = !is_connected;
                None
            }
            Ok(Message::Warning(text)) => {
                app.note(Tone::Bad, text);
                None
            }
            Ok(Message::Lost(cause)) => {
                app.lose(cause);
                None
            }
            Ok(Message::Line(_)) => None,
            Err(error) if error.kind() == io::ErrorKind::TimedOut => app.tick(),
            Err(error) => return Err(error.into()),
        };
        match effect {
            Some(Effect::Send(line)) => {
                // A review takes a few seconds, in which a local match draws nothing.
                if line == arcade_game::engine::Replay::REVIEW {
                    app.note(Tone::Faint, "Looking through the match…".to_owned());
                    display
                        .terminal
                        .draw(|frame| chrome::draw(&mut app, frame))?;
                }
                link.send(&line);
            }
            Some(Effect::Leave(exit)) => {
                // On a server this gives the place up, where Ctrl-C would keep it.
                link.give_up();
                return Ok(Some(exit));
            }
            Some(Effect::Suspend) => {
                if app.may_pause() {
                    link.send("!pause");
                }
                display.suspend()?;
            }
            Some(Effect::Interrupt) => return Ok(None),
            None => {}
        }
    }
}

/// Shows a table until a key closes it, starting at the row `marked`.
pub fn show_table(title: &str, list: &List, marked: Option<usize>, notes: &[String]) -> Result<()> {
    show_page(Pager::table(title, list.clone(), marked, notes.join("\n")))
}

/// Shows a text until a key closes it.
pub fn show_text(title: &str, text: &str) -> Result<()> {
    show_page(Pager::text(title, text.to_owned()))
}

/// Shows a text and a link's QR code until a key closes them.
pub fn show_link(title: &str, text: &str, link: &str) -> Result<()> {
    show_page(Pager::text(title, text.to_owned()).with_qr_code(link))
}

fn show_page(mut pager: Pager) -> Result<()> {
    let mut display = Display::open()?;
    let theme = Theme::of_terminal();
    loop {
        display
            .terminal
            .draw(|frame| pager.draw(frame.buffer_mut(), theme))?;
        if display.read()?.is_some_and(|event| !pager.handle(&event)) {
            return Ok(());
        }
    }
}

/// Says that the window is too small, until it isn't.
pub fn wait_for_room(columns: usize, rows: usize) -> Result<()> {
    // A terminal that doesn't know its size reports 0.
    let is_short = |has: u16, needs: usize| has > 0 && usize::from(has) < needs;
    let is_cramped = || tty::size().is_ok_and(|(x, y)| is_short(x, columns) || is_short(y, rows));
    if is_cramped() {
        let mut display = Display::open()?;
        while is_cramped() {
            display
                .terminal
                .draw(|frame| border::too_small(frame.buffer_mut()))?;
            display.read()?;
        }
    }
    Ok(())
}

/// Asks for a line below some others, each with its tone. Esc gives an empty one.
pub fn ask(above: &[(Tone, String)], prompt: &str) -> Result<String> {
    let (mut display, theme, mut editor) =
        (Display::open()?, Theme::of_terminal(), Editor::default());
    loop {
        display.terminal.draw(|frame| {
            let columns = usize::from(frame.area().width);
            let (left, width) = (columns.saturating_sub(78) / 2 + 1, columns.clamp(4, 79) - 2);
            let lines = above
                .iter()
                .flat_map(|(tone, text)| wrap(text, width).into_iter().map(|line| (*tone, line)));
            let (mut canvas, mut y) = (Canvas::default(), 1);
            for (tone, line) in lines.chain([
                (Tone::Plain, String::new()),
                (Tone::Strong, format!("{prompt}:")),
            ]) {
                canvas.put(left, y, &line, theme.text(tone));
                y += 1;
            }
            let (text, cursor) = editor.visible(width.saturating_sub(2).max(1));
            let x = canvas.put(left, y, "> ", theme.key());
            canvas.put(x, y, text, theme.text(Tone::Plain));
            canvas.show(frame.buffer_mut());
            frame.set_cursor_position(((x + cursor) as u16, y as u16));
        })?;
        match display.read()? {
            Some(Event::Key(key)) if key.is_release() => {}
            Some(Event::Key(key)) if key.code == KeyCode::Enter => return Ok(editor.take()),
            Some(Event::Key(key)) if key.code == KeyCode::Esc => return Ok(String::new()),
            Some(Event::Key(key)) => editor.edit(key, true),
            Some(Event::Paste(text)) => editor.insert(text.trim()),
            _ => {}
        }
    }
}
