//! A server's URL, or one of its links.

use std::str::FromStr;

use arcade_game::Refusal;
use arcade_game::text::quoted;
use arcade_store::Name;
use tokio_tungstenite::tungstenite::http::Uri;

#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    pub socket_url: String,
    pub host: String,
    pub room: Option<String>,
    /// An invitation has these two.
    pub name: Option<String>,
    pub key: Option<String>,
}

/// The secret is in the fragment, which no browser sends and so no proxy logs.
pub fn invitation(url: &str, name: &Name, key: &str) -> String {
    let fields = [("key", key), ("name", name.as_str())];
    format!(
        "{url}/#{}",
        form_urlencoded::Serializer::new(String::new())
            .extend_pairs(fields)
            .finish()
    )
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
        let (url, fragment) = text.trim().split_once('#').unwrap_or((text.trim(), ""));
        let uri: Uri = if url.contains("://") {
            url.parse()
        } else {
            format!("http://{url}").parse()
        }
        .map_err(|_| malformed())?;
        let (scheme, authority) = match uri.scheme_str().zip(uri.authority()) {
            Some(("http", authority)) => ("ws", authority),
            Some(("https", authority)) => ("wss", authority),
            _ => return Err(malformed().into()),
        };
        let room = match uri.path().trim_end_matches('/') {
            "" => None,
            path => Some(
                path.strip_prefix("/r/")
                    .ok_or_else(malformed)?
                    .to_ascii_lowercase(),
            ),
        };
        let field = |wanted: &str| {
            form_urlencoded::parse(fragment.as_bytes())
                .find(|it| it.0 == wanted)
                .map(|it| it.1.into_owned())
        };
        let (socket_url, host) = (
            format!("{scheme}://{authority}/ws"),
            authority.host().to_ascii_lowercase(),
        );
        Ok(Self {
            socket_url,
            host,
            room,
            name: field("name"),
            key: field("key"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_and_invitations_read_back() {
        let link: Address = "https://Arcade.example/r/abc234/".parse().unwrap();
        assert_eq!(
            (link.socket_url.as_str(), link.room.as_deref()),
            ("wss://Arcade.example/ws", Some("abc234"))
        );
        let invited: Address = invitation("localhost:1", &"Zoë & Co".parse().unwrap(), "k")
            .parse()
            .unwrap();
        assert_eq!(
            (invited.name.as_deref(), invited.key.as_deref()),
            (Some("Zoë & Co"), Some("k"))
        );
        assert!(
            ["", "ftp://x", "http://x/y"]
                .iter()
                .all(|text| text.parse::<Address>().is_err())
        );
    }
}
