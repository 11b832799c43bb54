//! Claiming a name, or proving it with its key.

use std::mem;

use arcade_game::Refusal;
use arcade_store::{Admission, Claim, secret};

use super::{ConnectionId, Hub, Lane};
use crate::wire::Response;

const NO_DISK: &str = "The server can't write to its disk, so it can't sign you in.";

pub struct Claims {
    pub owner_key: String,
    /// Claims wait here during a write, and go into the next one together.
    waiting: Vec<(ConnectionId, Claim)>,
    is_writing: bool,
}

impl Claims {
    pub fn new() -> Self {
        Self {
            owner_key: secret(),
            waiting: Vec::new(),
            is_writing: false,
        }
    }

    /// Comparing every byte keeps the time from telling how many were right.
    fn is_owner_key(&self, key: &str) -> bool {
        let pairs = key.bytes().zip(self.owner_key.bytes());
        key.len() == self.owner_key.len() && pairs.fold(0, |all, (a, b)| all | a ^ b) == 0
    }
}

impl Hub {
    pub(crate) fn claim(
        &mut self,
        id: ConnectionId,
        name: &str,
        key: Option<String>,
    ) -> Result<(), Refusal> {
        let name = name.parse()?;
        let connection = self.door.connection(id)?;
        if connection.player.is_some() || connection.is_waiting {
            return Err("A connection signs in once.".into());
        }
        connection.is_waiting = true;
        let claim = Claim {
            name,
            is_owner: key.as_ref().is_some_and(|it| self.claims.is_owner_key(it)),
            key,
            address: Some(connection.address),
        };
        self.claims.waiting.push((id, claim));
        Ok(())
    }

    pub(crate) fn admit_waiting(&mut self) {
        if self.claims.waiting.is_empty() || self.claims.is_writing {
            return;
        }
        self.claims.is_writing = true;
        let (ids, claims): (Vec<_>, Vec<_>) =
            mem::take(&mut self.claims.waiting).into_iter().unzip();
        let (store, most_names) = (self.store.clone(), self.limits.max_names);
        let admit = move || store.admit(&claims, most_names);
        self.spawn(Lane::Disk, admit, |hub, answers| {
            hub.claims.is_writing = false;
            let answers = answers.unwrap_or_else(|failure| {
                hub.log(failure);
                vec![Err(NO_DISK.into()); ids.len()]
            });
            for (id, answer) in ids.into_iter().zip(answers) {
                hub.welcome(id, answer);
            }
        });
    }

    fn welcome(&mut self, id: ConnectionId, answer: Result<Admission, Refusal>) {
        let Ok(connection) = self.door.connection(id) else {
            return;
        };
        connection.is_waiting = false;
        match answer {
            Ok(admission) => {
                connection.player = Some((admission.name.clone(), admission.rating));
                let welcome = Response::Welcome {
                    name: admission.name.into(),
                    rating: admission.rating,
                    key: admission.key,
                };
                self.send(id, &welcome);
            }
            Err(refusal) => self.refuse(id, refusal),
        }
    }
}
