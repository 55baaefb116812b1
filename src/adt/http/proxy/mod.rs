//! Which proxy a request takes: that of the variables, else the operating system's, unless a list exempts the host.

mod exceptions;
mod system;

use std::fmt;

use url::Url;

use self::system::SystemProxies;
use crate::config::service_key::is_loopback;
use crate::error::{Error, Result};

const SCHEMES: [&str; 6] = ["http", "https", "socks4", "socks4a", "socks5", "socks5h"];
const SYSTEM: &str = "the system's proxy setting";

/// No `Debug`: the URL can hold a password.
pub struct Proxy {
    url: Url,
    /// The variable or setting that names it.
    source: &'static str,
}

impl Proxy {
    /// Loopback, such as an SSH tunnel's end, never takes one.
    pub fn for_url(target: &Url) -> Result<Option<Self>> {
        if is_loopback(target) {
            return Ok(None);
        }
        let variable = |name: &str| std::env::var_os(name).map(|value| value.to_string_lossy().into_owned());
        Self::choose(target, variable, &SystemProxies::read())
    }

    fn choose(target: &Url, variable: impl Fn(&str) -> Option<String>, system: &SystemProxies) -> Result<Option<Self>> {
        let given = |name| Some((name, variable(name).filter(|value| !value.trim().is_empty())?));
        let ([upper, lower], of_system) = match target.scheme() {
            "https" => (["HTTPS_PROXY", "https_proxy"], &system.https),
            _ => (["HTTP_PROXY", "http_proxy"], &system.http),
        };
        let of_variable = [upper, lower, "ALL_PROXY", "all_proxy"].into_iter().find_map(given);
        let mut lists: Vec<_> = ["NO_PROXY", "no_proxy"].into_iter().filter_map(given).map(|(_, list)| list).collect();
        // A proxy and a list that both come from variables replace the system's settings altogether.
        if of_variable.is_none() || lists.is_empty() {
            lists.push(system.exceptions.clone());
        }
        if lists.iter().any(|list| exceptions::cover(list, target)) {
            return Ok(None);
        }
        let chosen = of_variable.or_else(|| Some((SYSTEM, of_system.clone()?)));
        chosen.map(|(source, address)| Self::parse(address.trim(), source)).transpose()
    }

    fn parse(address: &str, source: &'static str) -> Result<Self> {
        let url = Url::parse(&if address.contains("://") { address.to_owned() } else { format!("http://{address}") });
        // With an `@` behind the host, a character of the password has ended the host early.
        let is_usable = |url: &Url| {
            SCHEMES.contains(&url.scheme()) && url.has_host() && !url[url::Position::BeforePath..].contains('@')
        };
        let url = url.ok().filter(is_usable).ok_or_else(|| {
            Error::config(format!("{source} is not the address of a proxy")).hint(
                "Write it like http://user:password@proxy.example.com:8080, or with socks5://. \
                 In the user and the password, percent-encode / \\ # ? and %.",
            )
        })?;
        Ok(Self { url, source })
    }

    /// With the password.
    pub fn url(&self) -> &Url {
        &self.url
    }

    /// Without the user and the password.
    pub fn address(&self) -> String {
        format!("{}://{}", self.url.scheme(), &self.url[url::Position::BeforeHost..url::Position::AfterPort])
    }
}

impl fmt::Display for Proxy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the proxy {} ({})", self.address(), self.source)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(target: &str, variables: &[(&str, &str)], system: &SystemProxies) -> Option<String> {
        let variable =
            |name: &str| variables.iter().find(|(other, _)| *other == name).map(|(_, value)| (*value).into());
        Proxy::choose(&target.parse().unwrap(), variable, system).unwrap().map(|proxy| proxy.address())
    }

    #[test]
    fn the_windows_proxy_for_https_is_spoken_to_without_tls() {
        let system = SystemProxies::of_windows("http=plain:80;https=secure:8443", "");
        assert_eq!(chosen("https://sap.example", &[], &system).unwrap(), "http://secure:8443");
        assert_eq!(chosen("http://sap.example", &[], &system).unwrap(), "http://plain");
    }

    #[test]
    fn the_systems_exceptions_hold_unless_variables_give_both_a_proxy_and_a_list() {
        let system = SystemProxies::of_windows("system:1", "<local>;*.corp.example");
        let (own, list) = (("http_proxy", "own:2"), ("NO_PROXY", "other"));
        for target in ["http://sapdev:8000", "http://sap.corp.example"] {
            for variables in [&[][..], &[own], &[list]] {
                assert_eq!(chosen(target, variables, &system), None, "{target} {variables:?}");
            }
            assert_eq!(chosen(target, &[own, list], &system).unwrap(), "http://own:2");
        }
        assert_eq!(chosen("http://sap.example", &[], &system).unwrap(), "http://system:1");
        assert_eq!(chosen("http://sap.example", &[("no_proxy", "example")], &system), None);
    }

    #[test]
    fn a_schemes_own_variable_beats_all_proxy_which_beats_the_system() {
        let system = SystemProxies::of_windows("system:1", "");
        let variables = [("HTTPS_PROXY", ""), ("https_proxy", "me:p@ss@own:2"), ("ALL_PROXY", "socks5h://all:3")];
        assert_eq!(chosen("https://sap.example", &variables, &system).unwrap(), "http://own:2");
        assert_eq!(chosen("http://sap.example", &variables, &system).unwrap(), "socks5h://all:3");
    }
}
