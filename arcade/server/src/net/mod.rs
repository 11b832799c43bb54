//! Sockets, threads and the clock, around the [`Hub`].

mod addresses;
mod caretaker;
mod clock;
mod config;
mod cookies;
mod gate;
mod http;
mod names;
mod outbox;
mod page;
mod routes;
mod site;
mod socket;
mod switchboard;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, thread};

use arcade_game::engine::Cabinet;
use arcade_game::text::counted;
use arcade_game::{Refusal, Rng};
use arcade_store::Store;
use tokio::sync::oneshot;

use crate::hub::{Hub, Input, Worker};
use crate::orders;
use caretaker::Caretaker;
pub use config::Config;
use site::Site;
use switchboard::Switchboard;

/// How long a stop waits for the last writes.
const LONGEST_STOP: Duration = Duration::from_secs(4);
const BACKLOG: u32 = 4096;
/// So few sockets are read before the answers go out, or else a rush would pile those up in memory.
const READS_AT_ONCE: usize = 16;

/// A server that runs on threads of its own. Dropping it stops it, after its last writes.
pub struct Server {
    address: SocketAddr,
    url: String,
    owner_key: String,
    log: fn(&str),
    /// The thread gives the number of moves that it could not write.
    running: Option<(oneshot::Sender<()>, thread::JoinHandle<usize>)>,
}

impl Server {
    /// Starts serving `cabinets` from a data folder, and resumes the matches and tournaments in it.
    pub fn start(
        cabinets: Vec<Cabinet>,
        store: Store,
        mut config: Config,
    ) -> Result<Self, Refusal> {
        let reservation = store.server().reserve()?;
        let failure = |error: io::Error| format!("Can't listen on {}: {error}.", config.bind);
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_io_events_per_tick(READS_AT_ONCE)
            .build()
            .map_err(failure)?;
        let listener = runtime
            .block_on(async { listen(config.bind) })
            .map_err(failure)?;
        let address = listener.local_addr().map_err(failure)?;
        config.origins = config
            .origins
            .iter()
            .map(|origin| gate::checked_origin(origin))
            .collect::<Result<_, _>>()?;
        let url = match config.origins.first() {
            Some(origin) => origin.clone(),
            None => shared_url(address, config.advertise.as_deref())?,
        };
        store.server().set_address(&url, address.port())?;
        store.accounts().revoke_owner_keys()?;
        let owner_key = store.accounts().make_owner_key()?;

        orders::drop_all(&store)?;

        let searches = thread::available_parallelism()
            .map_or(1, usize::from)
            .max(2);
        let make_hub = {
            let (cabinets, store, limits) =
                (cabinets.clone(), store.clone(), config.limits.clone());
            move |now| {
                let rng = Rng::keyed(rand::random());
                Hub::new(cabinets.clone(), &store, limits.clone(), searches, rng, now)
            }
        };
        let hub = make_hub(Instant::now())?;
        let worker = Worker::new(cabinets.clone(), store.clone(), config.limits.clone());
        let board = Switchboard::start(hub, worker, searches, &config).map_err(failure)?;
        let caretaker = Caretaker::start(store.clone(), Arc::clone(&board), make_hub, config.log)
            .map_err(failure)?;
        let site = Site::new(
            store.server().id()?,
            &cabinets,
            store.clone(),
            Arc::clone(&board),
            config.clone(),
            url.clone(),
        );
        let (stop, stopped) = oneshot::channel();
        let serve = move || {
            runtime.block_on(async {
                tokio::select! {
                    () = http::accept(listener, site) => {}
                    () = board.keep_time() => {}
                    _ = stopped => {}
                }
                finish(&board).await;
            });
            caretaker.stop();
            board.shut_down();
            store.close();
            drop(reservation);
            board.unwritten_moves()
        };
        let thread = thread::Builder::new()
            .name("network".into())
            .spawn(serve)
            .map_err(failure)?;
        Ok(Self {
            address,
            url,
            owner_key,
            log: config.log,
            running: Some((stop, thread)),
        })
    }

    /// The URL to give to others.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The URL for this machine.
    pub fn local_url(&self) -> String {
        let ip = match self.address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            ip => ip,
        };
        url_at(ip, self.address.port())
    }

    /// Its URLs on this machine's other networks, each after the name that [`Config::advertise`]
    /// takes.
    pub fn other_urls(&self) -> Vec<(String, String)> {
        if !self.address.ip().is_unspecified() {
            return Vec::new();
        }
        let urls = addresses::interfaces().into_iter();
        let urls = urls.map(|(name, ip)| (name, url_at(ip, self.address.port())));
        urls.filter(|(_, url)| *url != self.url).collect()
    }

    /// The key that signs in as anyone, until the server stops.
    pub fn owner_key(&self) -> &str {
        &self.owner_key
    }

    /// Stops it, after its last writes. That fails if moves were played that it could not write.
    pub fn stop(mut self) -> Result<(), Refusal> {
        self.finish()
    }

    fn finish(&mut self) -> Result<(), Refusal> {
        let Some((stop, thread)) = self.running.take() else {
            return Ok(());
        };
        drop(stop);
        match thread.join() {
            Ok(0) => Ok(()),
            Ok(moves) => {
                let moves = counted(moves, "move");
                Err(format!(
                    "The server has stopped, and has dropped {moves} that it could not write."
                )
                .into())
            }
            Err(_) => Err("The server has failed, and may have dropped moves.".into()),
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Err(failure) = self.finish() {
            (self.log)(&failure.to_string());
        }
    }
}

/// The standard library's queue of 128 would turn a crowd away.
fn listen(address: SocketAddr) -> io::Result<tokio::net::TcpListener> {
    if cfg!(windows) {
        // There, reusing an address would let two servers share a port.
        let listener = TcpListener::bind(address)?;
        return listener
            .set_nonblocking(true)
            .and_then(|()| tokio::net::TcpListener::from_std(listener));
    }
    let socket = if address.is_ipv4() {
        tokio::net::TcpSocket::new_v4()
    } else {
        tokio::net::TcpSocket::new_v6()
    }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// For a server that listens everywhere, its address on the local network.
fn shared_url(address: SocketAddr, advertise: Option<&str>) -> Result<String, Refusal> {
    let ip = match (address.ip().is_unspecified(), advertise) {
        (false, None) => address.ip(),
        (false, Some(_)) => return Err("--advertise needs --lan.".into()),
        (true, Some(wanted)) => addresses::chosen(wanted, &addresses::interfaces())?,
        (true, None) => addresses::interfaces()
            .first()
            .map_or(Ipv4Addr::LOCALHOST.into(), |(_, ip)| *ip),
    };
    Ok(url_at(ip, address.port()))
}

fn url_at(ip: IpAddr, port: u16) -> String {
    format!("http://{}", SocketAddr::new(ip, port))
}

async fn finish(board: &Arc<Switchboard>) {
    board.handle(Input::Stop);
    let deadline = Instant::now() + LONGEST_STOP;
    loop {
        // The first pause also lets the last frames out.
        tokio::time::sleep(Duration::from_millis(20)).await;
        board.handle(Input::Tick);
        if board.is_idle() || Instant::now() > deadline {
            break;
        }
    }
}
