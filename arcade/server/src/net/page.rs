//! The page's files, which are built into the program, and the QR codes that it shows.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_bytes!(concat!("../../page/", $name)))),*] };
}

const FILES: &[(&str, &[u8])] = files![
    "index.html" "manifest.json" "icon.svg" "icon-180.png" "icon-512.png"
    "style.css" "dialogs.css" "lobby.css" "play.css" "widgets.css" "board.css" "cards.css"
    "hall.css"
    "main.js" "types.js" "dom.js" "icons.js" "layers.js" "storage.js"
    "socket.js" "account.js" "place.js"
    "lobby.js" "saves.js" "setup.js" "names.js" "share.js"
    "play.js" "commands.js" "players.js" "replay.js" "taps.js" "typing.js" "keypad.js" "stakes.js"
    "screen.js" "choices.js" "grid.js" "routes.js" "cards.js" "gestures.js"
    "hall.js" "standings.js"
    "games.js" "leaderboard.js" "daily.js" "profile.js"
];

pub fn file(name: &str) -> Response {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("json") => "application/manifest+json",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => "text/javascript; charset=utf-8",
    };
    match FILES.iter().find(|(known, _)| *known == name) {
        Some(&(_, content)) => ([(header::CONTENT_TYPE, kind)], content).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

/// As SVG. `None` for a link that is too long.
pub fn qr_code(link: &str) -> Option<String> {
    let code = qrcode::QrCode::new(link).ok()?;
    Some(code.render::<qrcode::render::svg::Color>().build())
}
