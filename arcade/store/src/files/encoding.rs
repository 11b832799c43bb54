//! Text files, in the encodings that editors and spreadsheets write.

use std::path::{Path, PathBuf};

use arcade_game::Refusal;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::disk;
use crate::error::Error;

/// A few names are too little text to tell the Western code page from its neighbours, unaided.
pub(crate) const WESTERN: Option<&[u8]> = Some(b"fr");
/// The detector reads a few megabytes a second, and needs far less.
const SAMPLE_BYTES: usize = 64 * 1024;

/// Reads a text file of up to 64 MB, in UTF-8, a code page, or UTF-16 with a byte order mark.
pub fn read_text(path: &Path) -> Result<String, Refusal> {
    Ok(read_at_most(&from_home(path), 64, None)?)
}

/// Reads a leading `~` as the home folder. A shell doesn't in `--flag=~/file`, and neither does a prompt.
pub fn from_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

pub(crate) fn read_at_most(
    path: &Path,
    megabytes: u64,
    domain: Option<&[u8]>,
) -> Result<String, Error> {
    let bytes = disk::read_at_most(path, megabytes);
    let bytes = bytes.map_err(|error| Error::disk("read", path, error))?;
    Ok(decode(bytes, domain))
}

pub(crate) fn decode(bytes: Vec<u8>, domain: Option<&[u8]>) -> String {
    let text = String::from_utf8(bytes).unwrap_or_else(|error| {
        let bytes = error.as_bytes();
        let sample = &bytes[error
            .utf8_error()
            .valid_up_to()
            .saturating_sub(SAMPLE_BYTES)..];
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let is_whole = sample.len() <= 2 * SAMPLE_BYTES;
        detector.feed(&sample[..sample.len().min(2 * SAMPLE_BYTES)], is_whole);
        // A byte order mark overrules the guess.
        detector
            .guess(domain, Utf8Detection::Deny)
            .decode(bytes)
            .0
            .into_owned()
    });
    // Files that were joined have a byte order mark in the middle too.
    if text.contains('\u{feff}') {
        text.replace('\u{feff}', "")
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_the_same() {
        let text = "Zoë 400\r\nJosé 350\r\n";
        let marked = format!("\u{feff}{text}");
        let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        for bytes in [
            text.into(),
            marked.clone().into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            b"Zo\xeb 400\r\nJos\xe9 350\r\n".to_vec(),
        ] {
            assert_eq!(decode(bytes, WESTERN), text);
        }
    }

    #[test]
    fn a_tiny_western_file_stays_western() {
        for name in [
            "Anaïs",
            "Loïc",
            "Irène",
            "Søren",
            "Åsa",
            "Þór",
            "Müller",
            "Weiß",
            "Nuño",
            "João",
            "Šimon",
            "Chloé",
            "Œdipe",
            "Ýr",
            "Björk",
            "O’Neil",
            "François",
            "Niccolò",
            "Ægir",
        ] {
            let text = format!("{name} 400\nTim 350\n");
            let bytes = encoding_rs::WINDOWS_1252.encode(&text).0.into_owned();
            assert_eq!(decode(bytes, WESTERN), text);
        }
    }

    #[test]
    fn a_code_page_is_told_by_its_words() {
        let text = "книга\nшкола\nгород\nземля\n";
        let bytes = encoding_rs::WINDOWS_1251.encode(text).0.into_owned();
        assert_eq!(decode(bytes, None), text);
    }
}
