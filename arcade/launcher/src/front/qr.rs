//! Links for a phone to scan.

use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

/// A QR code in half blocks, for light text on a dark screen.
pub fn qr_code(link: &str) -> Vec<String> {
    let Ok(code) = QrCode::with_error_correction_level(link, EcLevel::L) else {
        return Vec::new();
    };
    let mut renderer = code.render::<Dense1x2>();
    let image = renderer
        .dark_color(Dense1x2::Light)
        .light_color(Dense1x2::Dark)
        .build();
    // The usual margin is four squares. Two are enough for a phone, and fit a terminal.
    let lines: Vec<String> = image
        .lines()
        .map(|line| line.chars().skip(2).take(code.width() + 4).collect())
        .collect();
    lines[1..lines.len() - 1].to_vec()
}
