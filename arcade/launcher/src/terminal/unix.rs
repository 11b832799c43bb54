//! Signals and hang-ups on Unix.

use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::sync::Mutex;
use std::thread;

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::{SigSet, Signal};
use nix::sys::termios::{self, SetArg, Termios};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

/// dialoguer changes the modes while it reads a key, and a signal can come just then.
static MODES: Mutex<Option<Termios>> = Mutex::new(None);

/// Ends the process from a thread of its own: crossterm spins inside `read` once the terminal has
/// closed, so the reading thread would never notice.
pub fn watch(exit: fn(i32) -> !) -> io::Result<()> {
    if let Ok(mut modes) = MODES.lock() {
        *modes = termios::tcgetattr(io::stdin()).ok();
    }
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT])?;
    thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            exit(128 + signal);
        }
    })?;
    thread::Builder::new().spawn(move || {
        let input = io::stdin();
        let mut hang_up = [PollFd::new(input.as_fd(), PollFlags::empty())];
        while poll(&mut hang_up, PollTimeout::NONE) == Err(Errno::EINTR) {}
        if hang_up[0]
            .revents()
            .is_some_and(|events| events.contains(PollFlags::POLLHUP))
        {
            exit(128 + SIGHUP);
        }
    })?;
    // Any handler, crossterm's for a resize included, would interrupt a menu's read, which
    // dialoguer takes for Ctrl-C. The threads above still receive these signals.
    let interruptions = [
        Signal::SIGWINCH,
        Signal::SIGTERM,
        Signal::SIGHUP,
        Signal::SIGQUIT,
    ];
    Ok(SigSet::from_iter(interruptions).thread_block()?)
}

/// Stops the whole job, `cargo run` included, as the terminal's own Ctrl-Z would.
pub fn stop() {
    nix::sys::signal::kill(nix::unistd::Pid::from_raw(0), Signal::SIGTSTP).ok();
}

pub fn restore_modes() {
    if let Ok(Some(modes)) = MODES.lock().as_deref() {
        termios::tcsetattr(io::stdin(), SetArg::TCSANOW, modes).ok();
    }
}

/// Catches Ctrl-C, SIGTERM and a hang-up from now on. Calling the result waits for one.
pub fn stop_signal() -> io::Result<impl FnOnce()> {
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    if !ignores_hang_ups() {
        signals.add_signal(SIGHUP)?;
    }
    Ok(move || {
        signals.forever().next();
    })
}

/// Under `nohup` a server has to outlive its terminal. Only Linux tells without `unsafe`.
fn ignores_hang_ups() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.map_or_else(
        || !io::stdout().is_terminal(),
        |mask| mask >> (SIGHUP - 1) & 1 == 1,
    )
}

/// Each connection is an open file, and the usual soft limit is 1,024.
pub fn raise_open_file_limit() {
    // macOS reports no hard limit, and refuses a soft one above its own `OPEN_MAX`.
    const MOST_ON_MACOS: nix::sys::resource::rlim_t = 10_240;
    if let Ok((soft, hard)) = getrlimit(Resource::RLIMIT_NOFILE)
        && setrlimit(Resource::RLIMIT_NOFILE, hard, hard).is_err()
        && soft < MOST_ON_MACOS
    {
        setrlimit(Resource::RLIMIT_NOFILE, MOST_ON_MACOS.min(hard), hard).ok();
    }
}
