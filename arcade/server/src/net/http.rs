//! Accepting connections, and speaking HTTP on them.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use hyper::service::Service;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;

use super::site::{Peer, Site};
use super::{routes, socket};

/// Each holds a file while it waits for its request. Any more are hung up on at once.
const TURNED_AWAY_AT_ONCE: usize = 8;
const FOR_A_REQUEST: Duration = Duration::from_millis(500);
const AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(10);
const BETWEEN_COMPLAINTS: Duration = Duration::from_secs(10);

pub async fn accept(listener: TcpListener, site: Arc<Site>) {
    let router = routes::router(&site);
    let patience = Duration::from_secs(site.config.limits.max_silence.into());
    let (refusals, mut next_complaint) = (
        Arc::new(Semaphore::new(TURNED_AWAY_AT_ONCE)),
        Instant::now(),
    );
    loop {
        let (stream, from) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                if Instant::now() >= next_complaint {
                    next_complaint = Instant::now() + BETWEEN_COMPLAINTS;
                    (site.config.log)(&format!("Can't accept a connection: {error}."));
                }
                // The cause may last, as a lack of files does. Trying again at once would spin.
                tokio::time::sleep(AFTER_FAILED_ACCEPT).await;
                continue;
            }
        };
        stream.set_nodelay(true).ok();
        match site.admit(&stream, from.ip()) {
            Ok(peer) => drop(tokio::spawn(serve(stream, peer, router.clone(), patience))),
            Err(cause) => {
                if let Ok(turn) = Arc::clone(&refusals).try_acquire_owned() {
                    tokio::spawn(async move {
                        turn_away(stream, cause).await;
                        drop(turn);
                    });
                }
            }
        }
    }
}

async fn serve(stream: TcpStream, peer: Peer, router: Router, patience: Duration) {
    let routes = TowerToHyperService::new(router);
    let service = hyper::service::service_fn(move |mut request| {
        request.extensions_mut().insert(peer.clone());
        routes.call(request)
    });
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(patience)
        .max_buf_size(32 * 1024);
    let connection = http
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    // This also ends a client that asks for files and never reads them. An upgrade ends it sooner.
    tokio::time::timeout(3 * patience, connection).await.ok();
}

async fn turn_away(stream: TcpStream, cause: String) {
    let mut request = vec![0; 4096];
    tokio::time::timeout(FOR_A_REQUEST, stream.peek(&mut request))
        .await
        .ok();
    let text = String::from_utf8_lossy(&request).to_ascii_lowercase();
    if text.contains("\r\norigin:") && text.contains("\r\nupgrade: websocket") {
        let handshake = tokio_tungstenite::accept_async(stream);
        if let Ok(Ok(socket)) = tokio::time::timeout(FOR_A_REQUEST, handshake).await {
            socket::turn_away(socket, cause).await;
        }
        return;
    }
    // Closing with the request unread would reset the connection, and lose the answer.
    stream.try_read(&mut request).ok();
    let head = "HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-type: text/plain";
    stream
        .try_write(format!("{head}\r\ncontent-length: {}\r\n\r\n{cause}", cause.len()).as_bytes())
        .ok();
}
