//! The Host and Origin checks, which keep web pages in a user's browser away from the server.

use std::net::{IpAddr, SocketAddr};

use http::header::{HOST, ORIGIN};
use http::uri::Authority;
use http::{HeaderMap, StatusCode};

use super::refusal::Refusal;
use crate::config::serving::HttpPreferences;

pub fn check(headers: &HeaderMap, limits: &HttpPreferences, bound: SocketAddr) -> Result<(), Refusal> {
    let hosts: Vec<_> = headers.get_all(HOST).iter().map(|host| Authority::try_from(host.as_bytes())).collect();
    let host = match hosts.as_slice() {
        [Ok(host)] if is_allowed_host(host, limits, bound) => host,
        _ => {
            let message = "This Host is not served. Add it to allowed_hosts under [http] in config.toml.";
            return Err(Refusal::new(StatusCode::FORBIDDEN, message));
        }
    };
    if headers.get_all(ORIGIN).iter().all(|origin| is_allowed_origin(origin.to_str().unwrap_or_default(), host, limits))
    {
        return Ok(());
    }
    let message = "This Origin is not allowed. Add it to allowed_origins under [http] in config.toml.";
    Err(Refusal::new(StatusCode::FORBIDDEN, message))
}

fn address(host: &Authority) -> Option<IpAddr> {
    host.host().trim_matches(['[', ']']).parse().ok()
}

fn is_loopback(host: &Authority) -> bool {
    host.host().eq_ignore_ascii_case("localhost") || address(host).is_some_and(|address| address.is_loopback())
}

/// DNS rebinding needs a name, so a server that is on the network answers under any of its addresses.
fn is_allowed_host(host: &Authority, limits: &HttpPreferences, bound: SocketAddr) -> bool {
    let is_listed = |name: &String| [host.host(), host.as_str()].iter().any(|host| name.eq_ignore_ascii_case(host));
    is_loopback(host)
        || (address(host).is_some() && !bound.ip().is_loopback())
        || limits.allowed_hosts.iter().any(is_listed)
}

fn is_allowed_origin(origin: &str, host: &Authority, limits: &HttpPreferences) -> bool {
    let page = ["http://", "https://"].iter().find_map(|scheme| origin.strip_prefix(scheme)?.parse::<Authority>().ok());
    let is_own =
        |page: Authority| page == *host || (is_loopback(&page) && is_loopback(host) && page.port() == host.port());
    page.is_some_and(is_own)
        || limits.allowed_origins.iter().any(|allowed| allowed.trim_end_matches('/').eq_ignore_ascii_case(origin))
}
