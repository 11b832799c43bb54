//! What a server's owner chooses.

use std::net::{Ipv4Addr, SocketAddr};

use crate::limits::Limits;

/// How a [`Server`](crate::Server) is set up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// Where it listens. Port 0 picks a free one.
    pub bind: SocketAddr,
    /// The URLs at which it is reached by name or through a proxy, such as `https://arcade.example`.
    pub origins: Vec<String>,
    /// Where it listens everywhere, the address or the interface that its links name. The default is
    /// that of the default route.
    pub advertise: Option<String>,
    /// What it allows.
    pub limits: Limits,
    /// Takes each line for the server's owner, such as a failed write.
    pub log: fn(&str),
}

impl Default for Config {
    fn default() -> Self {
        let bind = (Ipv4Addr::LOCALHOST, 7878).into();
        Self {
            bind,
            origins: Vec::new(),
            advertise: None,
            limits: Limits::default(),
            log: |_| {},
        }
    }
}
