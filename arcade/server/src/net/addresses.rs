//! The addresses at which others on the local network may reach this machine.

use std::net::IpAddr;

use arcade_game::Refusal;
use arcade_game::text::{listed, quoted};

/// An interface's name, and its address.
pub type Interface = (String, IpAddr);

/// The interfaces that are up, the likeliest first.
pub fn interfaces() -> Vec<Interface> {
    let all = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = all.filter(|interface| {
        interface.is_oper_up()
            && interface.ip().is_ipv4()
            && !interface.is_loopback()
            && !interface.is_link_local()
    });
    let routes = std::fs::read_to_string("/proc/net/route").unwrap_or_default();
    ranked(
        usable
            .map(|interface| (interface.name.clone(), interface.ip()))
            .collect(),
        &routes,
    )
}

/// The address that the owner has chosen, as itself or by its interface's name.
pub fn chosen(wanted: &str, interfaces: &[Interface]) -> Result<IpAddr, Refusal> {
    let is_wanted = |(name, address): &&Interface| name == wanted || wanted.parse() == Ok(*address);
    let found = interfaces.iter().find(is_wanted).ok_or_else(|| {
        let known = interfaces
            .iter()
            .map(|(name, address)| format!("{address} ({name})"));
        let known = if interfaces.is_empty() {
            "none".to_owned()
        } else {
            listed(known, "and")
        };
        format!(
            "This machine has no network {}. It has {known}.",
            quoted(wanted)
        )
    })?;
    Ok(found.1)
}

/// That of the default route comes first, by Linux's table of `routes`. Without one it goes by
/// habit: homes use 192.168, and container bridges mostly 172.
fn ranked(mut interfaces: Vec<Interface>, routes: &str) -> Vec<Interface> {
    let default_metric = |name: &str| {
        let metric = |route: &str| match route.split_whitespace().collect::<Vec<_>>()[..] {
            [own, "00000000", _, _, _, _, metric, "00000000", ..] if own == name => {
                metric.parse::<u32>().ok()
            }
            _ => None,
        };
        routes.lines().filter_map(metric).min().unwrap_or(u32::MAX)
    };
    interfaces.sort_by_cached_key(|(name, address)| {
        let text = address.to_string();
        let habit = ["192.168.", "10.", "172.", ""]
            .iter()
            .position(|start| text.starts_with(start));
        (default_metric(name), habit)
    });
    interfaces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_route_comes_before_a_virtual_network_and_the_owner_before_both() {
        let interfaces = [
            ("docker0", "172.17.0.1"),
            ("virbr0", "192.168.122.1"),
            ("wlan0", "10.0.0.7"),
            ("eth0", "172.20.1.5"),
        ]
        .map(|(name, address)| (name.to_owned(), address.parse().unwrap()));
        let routes = "Iface Destination Gateway Flags RefCnt Use Metric Mask MTU
            wlan0 00000000 0100000A 0003 0 0 600 00000000 0
            eth0 00000000 010114AC 0003 0 0 100 00000000 0
            virbr0 007AA8C0 00000000 0001 0 0 0 00FFFFFF 0";
        let order = |routes| {
            ranked(interfaces.to_vec(), routes)
                .into_iter()
                .map(|(name, _)| name)
                .collect::<Vec<_>>()
        };
        assert_eq!(order(routes), ["eth0", "wlan0", "virbr0", "docker0"]);
        assert_eq!(order("")[..2], ["virbr0", "wlan0"]);
        for wanted in ["wlan0", "10.0.0.7"] {
            assert_eq!(chosen(wanted, &interfaces), Ok(interfaces[2].1));
        }
        let refusal = chosen("eth9", &interfaces).unwrap_err().to_string();
        assert!(refusal.contains("no network \"eth9\"") && refusal.contains("10.0.0.7 (wlan0)"));
    }
}
