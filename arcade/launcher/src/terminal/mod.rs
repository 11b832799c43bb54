//! Taking over the terminal, and giving it back however the program ends.

#[cfg(not(unix))]
mod portable;
#[cfg(unix)]
mod unix;

use std::any::Any;
use std::cell::Cell;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Once, OnceLock};

use arcade_store::Store;
use parking_lot::Mutex;
use ratatui::crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute, style};

use crate::output::aside;
#[cfg(not(unix))]
use portable as platform;
#[cfg(unix)]
use unix as platform;

pub use platform::{raise_open_file_limit, stop_signal};

/// The exit status after Ctrl-C, by the shells' convention.
pub const INTERRUPTED: i32 = 130;

static SCREENS: AtomicUsize = AtomicUsize::new(0);
/// Lines that wait for the usual screen to come back.
static REMARKS: Mutex<Vec<String>> = Mutex::new(Vec::new());

static KEPT: Mutex<Option<Box<dyn Any + Send>>> = Mutex::new(None);
static STORE: OnceLock<Store> = OnceLock::new();

thread_local! {
    static EXPECTS_PANIC: Cell<bool> = const { Cell::new(false) };
}

/// The alternate screen, for as long as one of these lives.
pub struct FullScreen(());

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        static GUARDS: Once = Once::new();
        let mut guarded = Ok(());
        GUARDS.call_once(|| guarded = install_guards());
        guarded?;
        let screen = Self(());
        if SCREENS.fetch_add(1, Ordering::SeqCst) == 0 {
            execute!(io::stdout(), EnterAlternateScreen)?;
        }
        Ok(screen)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        if SCREENS.load(Ordering::SeqCst) == 1 {
            restore();
        } else {
            SCREENS
                .try_update(Ordering::SeqCst, Ordering::SeqCst, |it| it.checked_sub(1))
                .ok();
        }
    }
}

/// Single keys, the mouse and pastes, for as long as this lives.
pub struct RawInput(());

impl RawInput {
    pub fn enter() -> io::Result<Self> {
        let input = Self(());
        enter_raw_input().map(|()| input)
    }
}

impl Drop for RawInput {
    fn drop(&mut self) {
        leave_raw_input();
    }
}

/// Holds one value, and drops it even where a signal ends the process.
pub struct KeptUntilExit(());

impl KeptUntilExit {
    pub fn new(value: impl Send + 'static) -> Self {
        *KEPT.lock() = Some(Box::new(value));
        Self(())
    }

    /// Gives the value back.
    pub fn take<T: 'static>(self) -> Option<T> {
        let kept = KEPT.lock().take()?;
        kept.downcast().ok().map(|value| *value)
    }
}

impl Drop for KeptUntilExit {
    fn drop(&mut self) {
        *KEPT.lock() = None;
    }
}

/// Prints a line to standard error: now, or when the full screen has gone.
pub fn remark(text: &str) {
    let mut remarks = REMARKS.lock();
    if SCREENS.load(Ordering::SeqCst) == 0 {
        aside(text);
    } else if !remarks.iter().any(|remark| remark == text) {
        remarks.push(text.to_owned());
    }
}

/// Has [`exit`] leave this folder's database whole.
pub fn close_at_exit(store: &Store) {
    STORE.set(store.clone()).ok();
}

/// Restores the terminal and ends the process, from any thread.
pub fn exit(status: i32) -> ! {
    // Holding the lock keeps another thread from drawing on the restored screen.
    let _out = io::stdout().lock();
    drop(KeptUntilExit(()));
    STORE.get().inspect(|store| store.close());
    restore();
    std::process::exit(status)
}

/// Runs code that is known to panic in a tiny window. `None` means that it did.
pub fn surviving<T>(code: impl FnOnce() -> T) -> Option<T> {
    EXPECTS_PANIC.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(code));
    EXPECTS_PANIC.set(false);
    result.ok()
}

/// How many colours the terminal says it has.
#[derive(Clone, Copy, PartialEq)]
pub enum Colours {
    /// Under `NO_COLOR`, and with the basic 16, whose shades and contrast nobody can know.
    None,
    Indexed,
    Any,
}

pub fn colours() -> Colours {
    match style::available_color_count() {
        _ if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) => Colours::None,
        ..256 => Colours::None,
        256 => Colours::Indexed,
        _ => Colours::Any,
    }
}

/// Hands the terminal to the shell until `fg`, in the middle of [`RawInput`].
pub fn suspend() -> io::Result<()> {
    leave_raw_input();
    execute!(io::stdout(), LeaveAlternateScreen, cursor::Show)?;
    platform::stop();
    execute!(io::stdout(), EnterAlternateScreen)?;
    enter_raw_input()
}

fn install_guards() -> io::Result<()> {
    let main = std::thread::current().id();
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !EXPECTS_PANIC.get() {
            // A hosted match that panics ends by itself, and the host plays on.
            if std::thread::current().id() == main {
                restore();
            }
            report(info);
        }
    }));
    platform::watch(exit)
}

fn enter_raw_input() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnableMouseCapture)?;
    // An old Windows console has no such mode.
    execute!(io::stdout(), EnableBracketedPaste).ok();
    Ok(())
}

fn leave_raw_input() {
    execute!(io::stdout(), DisableMouseCapture).ok();
    execute!(io::stdout(), DisableBracketedPaste).ok();
    terminal::disable_raw_mode().ok();
}

/// Errors are dropped: the terminal may be gone.
fn restore() {
    if SCREENS.swap(0, Ordering::SeqCst) > 0 {
        leave_raw_input();
        let plain = style::SetAttribute(style::Attribute::Reset);
        execute!(io::stdout(), plain, LeaveAlternateScreen, cursor::Show).ok();
        io::stdout().flush().ok();
        platform::restore_modes();
    }
    let mut remarks = REMARKS.lock();
    for remark in remarks.drain(..) {
        aside(&remark);
    }
}
