//! Lists of hosts that take no proxy. One reader serves `NO_PROXY`, Windows and macOS, and takes the forms of all three.

use std::net::IpAddr;

use ipnet::IpNet;
use url::{Host, Url};

use crate::abap::name::matches_mask;

/// Stands for every host name without a dot.
pub const SIMPLE_NAMES: &str = "<local>";

pub fn cover(list: &str, target: &Url) -> bool {
    let entries = list.split([',', ';']).flat_map(str::split_whitespace);
    entries.map(str::to_lowercase).any(|entry| covers(&entry, target))
}

/// An entry is `[scheme://]hosts[:port]`.
fn covers(entry: &str, target: &Url) -> bool {
    let (scheme, rest) = entry.split_once("://").unwrap_or(("*", entry));
    let (hosts, port) = split_port(rest.trim_end_matches('/'));
    let is_port = target.port_or_known_default().is_some_and(|own| matches_mask(port, &own.to_string()));
    let is_host = match target.host() {
        Some(Host::Domain(name)) => covers_name(hosts, name),
        Some(Host::Ipv4(address)) => covers_address(hosts, address.into()),
        Some(Host::Ipv6(address)) => covers_address(hosts, address.into()),
        None => false,
    };
    matches_mask(scheme, target.scheme()) && is_port && is_host
}

fn split_port(entry: &str) -> (&str, &str) {
    // The colons of an IPv6 address without brackets start no port.
    let with_port = entry.rsplit_once(':').filter(|(hosts, _)| hosts.ends_with(']') || !hosts.contains(':'));
    let (hosts, port) = with_port.unwrap_or((entry, "*"));
    (hosts.trim_matches(['[', ']']), port)
}

/// Programs differ on whether a domain stands for itself or for its hosts. Both go direct, which keeps the password safe.
fn covers_name(hosts: &str, name: &str) -> bool {
    if hosts == SIMPLE_NAMES {
        return !name.contains('.');
    }
    let (domain, name) = (hosts.strip_prefix("*.").unwrap_or(hosts).trim_matches('.'), name.trim_end_matches('.'));
    matches_mask(domain, name) || matches_mask(&format!("*.{domain}"), name)
}

fn covers_address(hosts: &str, address: IpAddr) -> bool {
    let Some((start, bits)) = hosts.split_once('/') else {
        return hosts.parse() == Ok(address) || matches_mask(hosts, &address.to_string());
    };
    // macOS leaves zeros out, as in 169.254/16.
    let missing = if start.contains(':') { 0 } else { 3_usize.saturating_sub(start.matches('.').count()) };
    format!("{start}{}/{bits}", ".0".repeat(missing)).parse::<IpNet>().is_ok_and(|network| network.contains(&address))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_entry_covers_its_hosts_and_no_others() {
        for (list, covered, other) in [
            ("<local>", "http://sapdev:8000", "http://sapdev.example"),
            ("<-loopback>;<LOCAL>", "https://sapdev", "http://[fd00::1]"),
            ("a.example b.example,\tCorp.Example", "http://sap.corp.example.", "http://notcorp.example"),
            (".corp.example", "http://corp.example", "http://corp.example.org"),
            ("*.corp.example", "http://a.b.corp.example", "http://acorp.example"),
            ("*corp.example", "http://acorp.example", "http://corp.example.org"),
            ("sap*", "http://sapdev.corp.example", "http://mysap.example"),
            ("sap.example:8000", "http://sap.example:8000", "http://sap.example:8001"),
            ("*.example:443", "https://sap.example", "http://sap.example"),
            ("http://sap.example/", "http://sap.example:8000", "https://sap.example"),
            ("10.*", "http://10.1.2.3", "http://110.1.2.3"),
            ("10.1.*.3", "http://10.1.2.3", "http://10.1.2.4"),
            ("10.1.2.3", "http://10.1.2.3", "http://10.1.2.30"),
            ("169.254/16", "http://169.254.1.1", "http://169.255.1.1"),
            ("172.16.0.1/12", "http://172.31.1.1", "http://172.32.1.1"),
            ("fd00::/8", "http://[fd12::1]", "http://[fe00::1]"),
            ("fd00:0::1", "http://[fd00::1]:8000", "http://[fd00::2]"),
            ("[fd00::1]:8000", "http://[fd00::1]:8000", "http://[fd00::1]"),
        ] {
            let found = [covered, other].map(|target| cover(list, &target.parse().unwrap()));
            assert_eq!(found, [true, false], "{list}");
        }
    }

    #[test]
    fn a_star_covers_everything_and_nonsense_nothing() {
        for target in ["http://sap.example", "http://sap", "http://10.1.2.3", "http://[fd00::1]"] {
            let target = target.parse().unwrap();
            assert!(cover("*", &target), "{target}");
            assert!(!cover(" ;, . : / :// [] 10/99 1.2.3.4.5/8 ü", &target), "{target}");
        }
    }
}
