//! Who gets in: the limits on connections, and the checks of Host and Origin.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;

use arcade_game::Refusal;
use arcade_game::text::quoted;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, Uri, header};
use parking_lot::Mutex;

/// Counts connections: in all under `None`, and by address.
#[derive(Clone, Default)]
pub struct Turnstile(Arc<Mutex<HashMap<Option<IpAddr>, usize>>>);

/// One counted connection. Dropping it frees its place.
pub struct Pass(Turnstile, Option<IpAddr>);

impl Turnstile {
    pub fn admit(&self, address: Option<IpAddr>, most: usize) -> Result<Pass, String> {
        let mut counts = self.0.lock();
        if counts.get(&address).copied().unwrap_or(0) >= most {
            let whose = if address.is_some() {
                "from one address"
            } else {
                "in all"
            };
            return Err(format!(
                "The server is full: it takes {most} connections {whose}."
            ));
        }
        *counts.entry(address).or_default() += 1;
        Ok(Pass(self.clone(), address))
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut counts = (self.0).0.lock();
        if let Some(count) = counts.remove(&self.1).filter(|&count| count > 1) {
            counts.insert(self.1, count - 1);
        }
    }
}

/// One home has a whole /64 of IPv6 addresses, so that counts as one.
pub fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) if !address.is_loopback() => {
            Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()
        }
        address => address,
    }
}

/// The client behind a proxy: the last entry is the one that the proxy itself added.
pub fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers
        .get_all("x-forwarded-for")
        .iter()
        .next_back()?
        .to_str()
        .ok()?;
    list.rsplit(',').next()?.trim().parse().ok().map(household)
}

/// An origin as a browser sends it.
pub fn checked_origin(text: &str) -> Result<String, Refusal> {
    let uri = text
        .to_ascii_lowercase()
        .parse::<Uri>()
        .ok()
        .filter(|uri| uri.path() == "/");
    match uri
        .as_ref()
        .and_then(|uri| uri.scheme_str().zip(uri.authority()))
    {
        Some((scheme @ ("http" | "https"), authority)) => Ok(origin(scheme, authority.as_str())),
        _ => Err(format!(
            "{} is not an origin, such as https://arcade.example.",
            quoted(text)
        )
        .into()),
    }
}

/// A browser leaves the scheme's usual port out, and a proxy or a program may not.
fn origin(scheme: &str, host: &str) -> String {
    let usual_port = if scheme == "http" { ":80" } else { ":443" };
    format!(
        "{scheme}://{}",
        host.strip_suffix(usual_port).unwrap_or(host)
    )
}

/// The URL by which a request came. A foreign Host could be DNS rebinding, and a foreign Origin is
/// another site's page acting in a player's browser.
pub fn own_url(headers: &HeaderMap, local: IpAddr, origins: &[String]) -> Result<String, String> {
    let text = |name| {
        headers
            .get(name)
            .map(|value| String::from_utf8_lossy(value.as_bytes()).to_ascii_lowercase())
    };
    let foreign = |what: &str, value: &str| {
        format!(
            "The {what} {} is not this server's. Its owner can allow it with --origin.",
            quoted(value)
        )
    };
    let host = text(header::HOST).unwrap_or_default();
    let is_own = host.parse::<Authority>().is_ok_and(|authority| {
        let address = authority.host().trim_matches(['[', ']']).parse::<IpAddr>();
        let is_local = authority.host() == "localhost"
            || address
                .map(|ip| ip.to_canonical())
                .is_ok_and(|ip| ip.is_loopback() || ip.is_unspecified() || ip == local);
        is_local && !host.contains('@')
    });
    let as_asked = [origin("https", &host), origin("http", &host)];
    let allowed = origins.iter().find(|allowed| as_asked.contains(allowed));
    let url = allowed.cloned().or(is_own.then(|| origin("http", &host)));
    let url = url.ok_or_else(|| foreign("Host", &host))?;
    match text(header::ORIGIN).map(|origin| checked_origin(&origin).unwrap_or(origin)) {
        Some(origin) if origins.contains(&origin) => Ok(origin),
        Some(origin) if origin != url => Err(foreign("Origin", &origin)),
        _ => Ok(url),
    }
}
