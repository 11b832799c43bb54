//! What one client has yet to be sent.

use std::collections::VecDeque;

use parking_lot::Mutex;
use tokio::sync::Notify;

#[derive(Default)]
pub struct Outbox {
    queue: Mutex<Queue>,
    pub has_mail: Notify,
}

#[derive(Default)]
struct Queue {
    texts: VecDeque<String>,
    bytes: usize,
    ending: Option<Mail>,
}

#[derive(Clone)]
pub enum Mail {
    Text(String),
    Close,
    /// The client reads too slowly, and what it had yet to read is dropped.
    Overflow,
}

impl Outbox {
    pub fn take(&self) -> Option<Mail> {
        let mut queue = self.queue.lock();
        let Some(text) = queue.texts.pop_front() else {
            return queue.ending.clone();
        };
        queue.bytes -= text.len();
        Some(Mail::Text(text))
    }

    pub fn put(&self, mail: Mail, most_bytes: usize) {
        let mut queue = self.queue.lock();
        match mail {
            _ if queue.ending.is_some() => {}
            Mail::Text(_) if queue.bytes > most_bytes => {
                *queue = Queue {
                    ending: Some(Mail::Overflow),
                    ..Queue::default()
                }
            }
            Mail::Text(text) => {
                queue.bytes += text.len();
                queue.texts.push_back(text);
            }
            ending => queue.ending = Some(ending),
        }
    }
}
