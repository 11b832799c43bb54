//! The least that a server can do: it passes each message to both members of a pair.

use std::sync::{Arc, Mutex};

use axum::extract::ws::{self, WebSocketUpgrade};
use tokio::net::TcpListener;
use tokio::sync::mpsc;

pub async fn relay() {
    let listener = TcpListener::bind("127.0.0.1:0").await.expect("a port");
    println!("http://{}", listener.local_addr().expect("an address"));
    let members: Arc<Mutex<Vec<mpsc::UnboundedSender<ws::Message>>>> = Arc::default();
    let converse = |mut socket: ws::WebSocket| async move {
        let (sender, mut inbox) = mpsc::unbounded_channel();
        let index = {
            let mut all = members.lock().expect("a lock");
            all.push(sender);
            all.len() - 1
        };
        loop {
            tokio::select! {
                Some(message) = inbox.recv() => drop(socket.send(message).await),
                received = socket.recv() => {
                    let (Some(Ok(message)), Ok(all)) = (received, members.lock()) else { break };
                    for member in [index, index ^ 1] {
                        all[member].send(message.clone()).ok();
                    }
                }
            }
        }
    };
    let upgrade =
        |upgrade: WebSocketUpgrade| async { upgrade.read_buffer_size(4096).on_upgrade(converse) };
    let listener =
        axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
    axum::serve(
        listener,
        axum::Router::new().route("/ws", axum::routing::get(upgrade)),
    )
    .await
    .ok();
}
