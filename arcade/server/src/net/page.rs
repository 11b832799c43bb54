//! The page's files, which are built into the program, and the QR codes that it shows.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "page"]
struct Files;

pub fn file(path: &str) -> Response {
    let Some(file) = Files::get(path) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let kind = [(header::CONTENT_TYPE, file.metadata.mimetype().to_owned())];
    (kind, file.data).into_response()
}

/// As SVG. `None` for a link that is too long.
pub fn qr_code(link: &str) -> Option<String> {
    let code = qrcode::QrCode::new(link).ok()?;
    Some(code.render::<qrcode::render::svg::Color>().build())
}
