//! Why a server can't be reached, or won't have the player, with what to do about it.

use tokio_tungstenite::tungstenite::Error;
use tokio_tungstenite::tungstenite::http::{Response, StatusCode, header};

const UNTRUSTED: &str = "If you trust its owner, ask for the certificate's file, and name that in \
    SSL_CERT_FILE. A self-signed one needs the server's name as its subjectAltName, and \
    basicConstraints=CA:FALSE.";

#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    /// Connecting again may help.
    #[error("{0}")]
    Network(String),
    #[error("{0}")]
    Refused(String),
    /// Another name may help.
    #[error("{0}")]
    NameRefused(String),
    /// This device has a key for the server's id, which it got at another address.
    #[error(
        "This server says that it is the one that was at {address}. Any server can say so, so your \
         key was not sent. If it has moved, join from a terminal, which asks, or give the key from \
         keyring.jsonl with --key."
    )]
    KeyFromElsewhere { address: String, key: String },
}

impl From<Error> for Trouble {
    fn from(error: Error) -> Self {
        match &error {
            Error::Http(response) => from_response(response),
            Error::Io(error) => match error.get_ref().and_then(|inner| inner.downcast_ref()) {
                Some(rustls::Error::InvalidCertificate(cause)) => Self::Refused(format!(
                    "The server's certificate isn't trusted: {cause}. {UNTRUSTED}"
                )),
                _ => Self::Network(error.to_string()),
            },
            _ => Self::Network(error.to_string()),
        }
    }
}

fn from_response(response: &Response<Option<Vec<u8>>>) -> Trouble {
    let field = |name| {
        response
            .headers()
            .get(name)
            .and_then(|value| value.to_str().ok())
    };
    let status = response.status();
    let advice = match (status, field(header::LOCATION)) {
        (_, Some(to)) if status.is_redirection() => {
            let to = to.trim_end_matches("?pulse").trim_end_matches("/ws");
            format!("The server sends you on to {to:.200}. If that is the arcade, join there.")
        }
        (StatusCode::UNAUTHORIZED, _) => {
            "It wants a user and a password, as in https://user:password@arcade.example.".to_owned()
        }
        // Only the arcade's own answers are plain text.
        _ if field(header::CONTENT_TYPE).is_some_and(|kind| kind.starts_with("text/plain")) => {
            let body = String::from_utf8_lossy(response.body().as_deref().unwrap_or_default());
            body.chars().take(200).collect()
        }
        _ => "No arcade answers there.".to_owned(),
    };
    match status.is_server_error() {
        true => Trouble::Network(format!("{status}. {advice}")),
        false => Trouble::Refused(format!("{status}. {advice}")),
    }
}
