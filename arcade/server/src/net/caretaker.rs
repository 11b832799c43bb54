//! The thread that looks after the data folder: it makes the checkpoints, and sees when the folder
//! has been moved or deleted.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use arcade_store::{Error, Store};

use super::switchboard::Switchboard;

const BETWEEN_ROUNDS: Duration = Duration::from_millis(250);

pub struct Caretaker {
    stop: Sender<()>,
    thread: JoinHandle<()>,
}

impl Caretaker {
    pub fn start(store: Store, board: Arc<Switchboard>, log: fn(&str)) -> io::Result<Self> {
        let (stop, stopped) = mpsc::channel();
        let mut last = store.tend();
        let watch = move || {
            while stopped.recv_timeout(BETWEEN_ROUNDS) == Err(RecvTimeoutError::Timeout) {
                let present = store.tend();
                if present != last {
                    report(&last, &present, &board, log);
                }
                last = present;
            }
        };
        let thread = thread::Builder::new()
            .name("caretaker".into())
            .spawn(watch)?;
        Ok(Self { stop, thread })
    }

    pub fn stop(self) {
        drop(self.stop);
        self.thread.join().ok();
    }
}

fn report(
    last: &Result<(), Error>,
    present: &Result<(), Error>,
    board: &Switchboard,
    log: fn(&str),
) {
    if let Err(Error::Moved(_)) = last {
        log("The data folder is back, and play goes on.");
        board.set_folder_gone(false);
    }
    match present {
        Err(moved @ Error::Moved(_)) => {
            log(&format!(
                "{moved} The server takes no moves until it is back. Put it back, or stop the server \
                 and start it on the new place."
            ));
            board.set_folder_gone(true);
        }
        Err(error) => log(&error.to_string()),
        Ok(()) => {}
    }
}
