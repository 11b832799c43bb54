//! The open connections: who has signed in on each, and what is to be sent.

use std::collections::BTreeMap;
use std::net::IpAddr;

use arcade_game::Refusal;
use arcade_store::{Admission, Claim, Company, Name};

use crate::hub::ids::{ConnectionId, VisitorId};
use crate::wire::{Answer, PROTOCOL, Response};

/// The answers that one connection may be waiting for.
const MOST_QUERIES: usize = 8;

pub struct Connections {
    greeting: Response,
    open: BTreeMap<ConnectionId, Connection>,
    /// `None` ends the connection.
    mail: Vec<(ConnectionId, Option<String>)>,
    /// A message is written here first, so that its own copy has no room to spare while it waits.
    draft: Vec<u8>,
}

pub struct Connection {
    pub address: IpAddr,
    /// What its links start with.
    pub url: String,
    pub points: i64,
    pub visitor: Option<VisitorId>,
    /// The visitor that takes the other's place with its first frame. Until then it can be refused.
    pub entering: Option<VisitorId>,
    pub wants_sheets: bool,
    /// Those in a browser's cookies.
    pub keys: Vec<(Name, String)>,
    identity: Identity,
    answers_due: usize,
}

enum Identity {
    Unknown,
    Claimed,
    Known(Company),
}

impl Connection {
    pub fn await_answer(&mut self) -> Result<(), Refusal> {
        if self.answers_due == MOST_QUERIES {
            return Err("Wait for the lists that you have asked for.".into());
        }
        self.answers_due += 1;
        Ok(())
    }

    pub fn name(&self) -> Option<&Name> {
        Some(&self.company()?.player)
    }

    pub fn company(&self) -> Option<&Company> {
        match &self.identity {
            Identity::Known(company) => Some(company),
            Identity::Unknown | Identity::Claimed => None,
        }
    }
}

impl Connections {
    pub fn new(server: String, longest: usize) -> Self {
        let protocol = PROTOCOL;
        Self {
            greeting: Response::Greeting {
                protocol,
                server,
                longest,
            },
            open: BTreeMap::new(),
            mail: Vec::new(),
            draft: Vec::new(),
        }
    }

    pub fn open(&mut self, id: ConnectionId, address: IpAddr, url: String) {
        let connection = Connection {
            address,
            url,
            points: 0,
            visitor: None,
            entering: None,
            wants_sheets: false,
            keys: Vec::new(),
            identity: Identity::Unknown,
            answers_due: 0,
        };
        self.open.insert(id, connection);
        self.send(id, &self.greeting.clone());
    }

    pub fn remove(&mut self, id: ConnectionId) -> Option<Connection> {
        self.open.remove(&id)
    }

    pub fn get(&mut self, id: ConnectionId) -> Result<&mut Connection, Refusal> {
        Ok(self.open.get_mut(&id).ok_or("The connection has gone.")?)
    }

    pub fn claim(
        &mut self,
        id: ConnectionId,
        name: &str,
        key: Option<String>,
    ) -> Result<Claim, Refusal> {
        let name = name.parse()?;
        let connection = self.get(id)?;
        let Identity::Unknown = connection.identity else {
            return Err("A connection signs in once.".into());
        };
        connection.identity = Identity::Claimed;
        let in_cookie = connection.keys.iter().find(|(own, _)| *own == name);
        Ok(Claim {
            is_returning: key.is_none() && in_cookie.is_some(),
            key: key.or(in_cookie.map(|(_, key)| key.clone())),
            name,
            other_keys: connection.keys.clone(),
            address: connection.address,
        })
    }

    pub fn welcome(&mut self, id: ConnectionId, answer: Result<Admission, Refusal>) {
        let Ok(connection) = self.get(id) else {
            return;
        };
        match answer {
            Ok(Admission {
                name,
                others,
                rating,
                key,
                messages,
                ..
            }) => {
                connection.identity = Identity::Known(Company {
                    player: name.clone(),
                    others,
                });
                connection.points = rating;
                let name = name.into();
                self.send(id, &Response::Welcome { name, rating, key });
                for text in messages {
                    self.send(id, &Response::Warning { text });
                }
            }
            Err(refusal) => {
                connection.identity = Identity::Unknown;
                self.refuse(id, &refusal);
            }
        }
    }

    pub fn answer(&mut self, id: ConnectionId, answer: Result<Answer, Refusal>) {
        let Ok(connection) = self.get(id) else {
            return;
        };
        connection.answers_due -= 1;
        match answer {
            Ok(answer) => self.send(id, &Response::Answer(answer)),
            Err(refusal) => self.refuse(id, &refusal),
        }
    }

    pub fn send(&mut self, id: ConnectionId, response: &Response) {
        self.draft.clear();
        if serde_json::to_writer(&mut self.draft, response).is_ok()
            && let Ok(text) = str::from_utf8(&self.draft)
        {
            self.mail.push((id, Some(text.to_owned())));
        }
    }

    pub fn warn(&mut self, id: ConnectionId, text: &str) {
        let text = text.to_owned();
        self.send(id, &Response::Warning { text });
    }

    pub fn has(&self, player: &Name) -> bool {
        self.open.values().any(|open| open.name() == Some(player))
    }

    pub fn warn_player(&mut self, player: &Name, text: &str) {
        let own = self
            .open
            .iter()
            .filter(|(_, open)| open.name() == Some(player));
        for id in own.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.warn(id, text);
        }
    }

    pub fn warn_all(&mut self, text: &str) {
        for id in self.open.keys().copied().collect::<Vec<_>>() {
            self.warn(id, text);
        }
    }

    pub fn refuse(&mut self, id: ConnectionId, cause: &Refusal) {
        let error = cause.to_string();
        self.send(id, &Response::Refused { error });
    }

    pub fn hang_up(&mut self, id: ConnectionId) {
        self.mail.push((id, None));
    }

    pub fn take_mail(&mut self) -> impl Iterator<Item = (ConnectionId, Option<String>)> {
        self.mail.drain(..)
    }
}
