//! Text files, in the encodings that editors and spreadsheets write.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use arcade_game::Refusal;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::disk::failure;

/// Reads a text file of up to 64 MB, in UTF-8, UTF-16 or Windows-1252.
pub fn read_text(path: &Path) -> Result<String, Refusal> {
    read_at_most(path, 64)
}

pub(crate) fn read_at_most(path: &Path, megabytes: u64) -> Result<String, Refusal> {
    let limit = megabytes << 20;
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
        match bytes.len() as u64 > limit {
            true => Err(io::Error::other(format!(
                "it is larger than {megabytes} MB"
            ))),
            false => Ok(decode(bytes)),
        }
    };
    read().map_err(|error| failure("read", path, error))
}

pub(crate) fn decode(bytes: Vec<u8>) -> String {
    let text = match utf16(&bytes) {
        Some(encoding) => encoding.decode_without_bom_handling(&bytes).0.into_owned(),
        None => String::from_utf8(bytes).unwrap_or_else(|error| by_line(error.as_bytes())),
    };
    // Files that were joined have a byte order mark in the middle too.
    if text.contains('\u{feff}') {
        text.replace('\u{feff}', "")
    } else {
        text
    }
}

/// `text`, with a byte order mark where its stray zero bytes could pass for UTF-16.
pub(crate) fn unmistakable(text: String) -> String {
    match utf16(text.as_bytes()) {
        Some(_) => format!("\u{feff}{text}"),
        None => text,
    }
}

/// Without a byte order mark, UTF-16 shows in the zero bytes of its spaces, digits and line ends.
fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return [UTF_16LE, UTF_16BE].contains(&encoding).then_some(encoding);
    }
    let pairs = || bytes.chunks_exact(2).take(512);
    let zeros = |side: usize| {
        pairs()
            .filter(|it| it[side] == 0 && it[1 - side] != 0)
            .count()
    };
    let often = |zeros: usize| zeros >= 2 && zeros * 16 >= pairs().count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > 4 * even && often(odd) => Some(UTF_16LE),
        (even, odd) if even > 4 * odd && often(even) => Some(UTF_16BE),
        _ => None,
    }
}

/// One line that was pasted in from an old editor mustn't garble the others.
fn by_line(bytes: &[u8]) -> String {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let lines = bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
    let decoded = lines.map(|line| match str::from_utf8(line) {
        Ok(text) => text.into(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(line).0,
    });
    decoded.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_the_same() {
        let text = "Zoë 400\r\nJosé 350\r\n";
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        let marked = format!("\u{feff}{text}");
        for bytes in [
            text.into(),
            marked.clone().into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
            b"Zo\xeb 400\r\nJos\xe9 350\r\n".to_vec(),
            b"\xef\xbb\xbfZo\xc3\xab 400\r\nJos\xe9 350\r\n".to_vec(),
        ] {
            assert_eq!(decode(bytes), text);
        }
    }

    #[test]
    fn stray_zero_bytes_are_not_utf16() {
        let text = "Tim 350\n\0\0\0\0\0\0\0\0\0\0\0";
        assert_eq!(decode(text.into()), text);
    }
}
