//! Signals where there is no Unix.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

pub fn watch(exit: fn(i32) -> !) -> io::Result<()> {
    let stop = stop_signal()?;
    let watcher = move || {
        stop();
        exit(128 + SIGINT)
    };
    thread::Builder::new().spawn(watcher).map(drop)
}

/// Catches Ctrl-C and SIGTERM from now on. A handler here can only set a flag, so the result looks
/// at that now and then.
pub fn stop_signal() -> io::Result<impl FnOnce() + Send> {
    let is_signalled = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&is_signalled))?;
    }
    Ok(move || {
        while !is_signalled.load(Ordering::SeqCst) {
            thread::sleep(Duration::from_millis(200));
        }
    })
}

/// Sockets have no such limit here.
pub fn raise_open_file_limit() {}

/// crossterm has restored all that was changed.
pub fn restore_modes() {}

/// There is no job control here.
pub fn stop() {}
