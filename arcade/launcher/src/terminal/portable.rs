//! Signals where there is no Unix.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

/// A handler here can only set a flag, so a thread looks at it now and then.
pub fn watch() -> io::Result<()> {
    let is_signalled = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&is_signalled))?;
    }
    let watcher = move || {
        while !is_signalled.load(Ordering::SeqCst) {
            thread::sleep(Duration::from_millis(200));
        }
        super::exit(super::INTERRUPTED)
    };
    thread::Builder::new().spawn(watcher).map(drop)
}

/// crossterm has restored all that was changed.
pub fn restore_modes() {}
