//! The thread that looks after the data folder: it makes the checkpoints, sees when the folder
//! has been moved or deleted, and takes its owner's orders.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use arcade_game::Refusal;
use arcade_store::{Error, Store};

use super::switchboard::Switchboard;
use crate::hub::Hub;
use crate::orders::{self, Order};

const BETWEEN_ROUNDS: Duration = Duration::from_millis(250);

pub struct Caretaker {
    stop: Sender<()>,
    thread: JoinHandle<()>,
}

impl Caretaker {
    pub fn start(
        store: Store,
        board: Arc<Switchboard>,
        make_hub: impl Fn(Instant) -> Result<Hub, Refusal> + Send + 'static,
        log: fn(&str),
    ) -> io::Result<Self> {
        let (stop, stopped) = mpsc::channel();
        let mut last = store.tend();
        let watch = move || {
            while stopped.recv_timeout(BETWEEN_ROUNDS) == Err(RecvTimeoutError::Timeout) {
                let obey = |order: &Order| {
                    board.restart_around(|| Ok(order.carry_out(&store)?), &make_hub)
                };
                let present = store.tend().and_then(|()| orders::answer_all(&store, obey));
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
