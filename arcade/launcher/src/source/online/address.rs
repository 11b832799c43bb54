//! A server's URL, or one of its links, in any form that a chat gives it.

use std::str::FromStr;

use arcade_game::Refusal;
use arcade_game::text::quoted;
use arcade_server::wire::{Destination, match_in, room_in};
use tokio_tungstenite::tungstenite::http::Uri;

const BRACKETS: [char; 12] = [
    '<', '>', '(', ')', '|', '"', '`', '“', '”', '«', '»', '\u{200b}',
];

#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    pub socket_url: String,
    pub host: String,
    pub port: u16,
    /// `user:password`, for a proxy that asks for them.
    pub credentials: Option<Vec<u8>>,
    pub room: Option<String>,
    /// The id of a match to replay.
    pub finished: Option<String>,
    /// Whether the link is for spectators.
    pub watch: bool,
    /// An invitation has these two.
    pub name: Option<String>,
    pub key: Option<String>,
}

impl Address {
    /// What the server's links start with, as this device reaches it.
    pub fn base_url(&self) -> String {
        let url = self.socket_url.replacen("ws", "http", 1);
        url.trim_end_matches("/ws?pulse").to_owned()
    }

    /// Where a link leads. A server's own URL leads nowhere.
    pub fn wish(&self) -> Option<Destination> {
        let room = self.room.clone().map(|id| Destination::Room {
            id,
            watch: self.watch,
        });
        room.or(self.finished.clone().map(|id| Destination::Replay { id }))
    }
}

impl FromStr for Address {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let malformed = || {
            format!(
                "{} is not a server's URL, such as http://192.168.1.5:7878.",
                quoted(text)
            )
        };
        let link = link_in(text).ok_or_else(malformed)?;
        let (url, fragment) = link.split_once('#').unwrap_or((link, ""));
        let (scheme, rest) = url.split_once("://").unwrap_or(("http", url));
        let (scheme, usual_port) = match &*scheme.to_ascii_lowercase() {
            "http" | "ws" => ("ws", 80),
            "https" | "wss" => ("wss", 443),
            _ => return Err(malformed().into()),
        };
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
        let (credentials, server) = authority.rsplit_once('@').unzip();
        let socket_url = format!("{scheme}://{}/ws?pulse", server.unwrap_or(authority));
        let uri: Uri = socket_url.parse().map_err(|_| malformed())?;
        let (room, finished) = (room_in(path), match_in(path));
        if room.is_none() && finished.is_none() && !matches!(path.trim_matches('/'), "" | "ws") {
            return Err(malformed().into());
        }
        let field = |fields: &str, wanted: &str| {
            let found = form_urlencoded::parse(fields.as_bytes()).find(|(name, _)| name == wanted);
            found.map(|(_, value)| value.into_owned())
        };
        Ok(Self {
            host: uri.host().ok_or_else(malformed)?.to_ascii_lowercase(),
            port: uri.port_u16().unwrap_or(usual_port),
            socket_url,
            credentials: credentials
                .map(|text| percent_encoding::percent_decode_str(text).collect()),
            room,
            finished,
            watch: field(query, "watch").is_some(),
            name: field(fragment, "name"),
            key: field(fragment, "key"),
        })
    }
}

/// The link among other words, without the brackets and the punctuation around it.
fn link_in(text: &str) -> Option<&str> {
    let words = text.split(|c: char| c.is_whitespace() || BRACKETS.contains(&c));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let with = |mark: &str| words.iter().rfind(|word| word.contains(mark));
    let word = with("://")
        .or(with("/r/"))
        .or(words.first().filter(|_| words.len() == 1))?;
    let word = word.trim_start_matches(['\'', '*', '_']);
    let word = word.trim_end_matches(|c: char| !c.is_alphanumeric() && c != ']');
    // Square brackets may also belong to an IPv6 address.
    let bracketed = word
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    Some(
        bracketed
            .filter(|inner| inner.contains('/'))
            .unwrap_or(word),
    )
}

#[cfg(test)]
mod tests {
    use arcade_server::wire::invitation;

    use super::*;

    #[test]
    fn a_link_is_found_however_it_was_pasted() {
        for text in [
            "https://arcade.example/r/abc234",
            " HTTPS://Arcade.example:443/R/ABC234/ ",
            "<https://arcade.example/r/abc234>",
            "<https://arcade.example/r/abc234|arcade.example/r/abc234>",
            "Come and play: https://arcade.example/r/abc234.",
            "(see https://arcade.example//r/abc234), quick!",
            "[a match](https://arcade.example/r/abc234)",
            "[https://arcade.example/r/abc234]",
            "“https://arcade.example/r/abc234\u{200b}”",
            "'https://arcade.example/r/abc234?utm_source=chat#top'",
            "**https://arcade.example/r/abc234%20**",
        ] {
            let link: Address = text.parse().unwrap();
            assert_eq!(
                (&*link.host, link.port, link.room.as_deref()),
                ("arcade.example", 443, Some("abc234")),
                "{text}"
            );
        }
        let link: Address = "ada:p%40ss@[::1]:7878/r/abc?watch".parse().unwrap();
        assert_eq!(
            (&*link.socket_url, link.watch),
            ("ws://[::1]:7878/ws?pulse", true)
        );
        assert_eq!(link.credentials.unwrap(), b"ada:p@ss");
        for text in ["", "ftp://x", "http://x/y", "two words"] {
            assert!(
                text.parse::<Address>()
                    .unwrap_err()
                    .to_string()
                    .contains("is not a server's URL")
            );
        }
    }

    #[test]
    fn an_invitation_reads_back() {
        let link = invitation("localhost:1", "Zoë & (Co).", "k") + ".";
        let invited: Address = link.parse().unwrap();
        assert_eq!(
            (invited.name.as_deref(), invited.key.as_deref()),
            (Some("Zoë & (Co)."), Some("k"))
        );
    }
}
