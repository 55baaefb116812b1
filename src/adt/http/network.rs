//! Reaching a host: timeouts, the proxy, and network failures put into words.

use std::error::Error as StdError;
use std::io;
use std::time::Duration;

use reqwest::redirect;
use rustls::ClientConfig;
use url::Url;

use super::proxy::Proxy;
use super::tls;
use crate::config::system::System;
use crate::error::{Cause, Code, Error, Reason, Result};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
const CHECK_PROXY: &str = "Set HTTPS_PROXY or HTTP_PROXY, with user:password@ if the proxy needs them, or list the \
    host in NO_PROXY. vsp logs on to a proxy with Basic only, not with NTLM or Kerberos.";
const PLAIN_PROXY: &str = "Most proxies are written with http://, also for HTTPS.";

/// The way to one origin. The proxy is chosen once, so an error names the one that was taken.
pub(super) struct Route {
    url: Url,
    proxy: Option<Proxy>,
}

/// The proxy that requests take, without its password.
pub fn proxy(url: &Url, direct: bool) -> Result<Option<String>> {
    Ok(Route::new(url, direct)?.proxy.as_ref().map(Proxy::address))
}

/// Whether the failure was a server certificate that a pin would get past.
pub fn is_untrusted(error: &Error) -> bool {
    error.reason() == Some(&Reason::UntrustedCertificate)
}

/// The fingerprint of the certificate that the system shows, unless its key is too short to be pinned.
/// The handshake is broken off, so nothing is sent.
pub async fn server_fingerprint(system: &System, timeout: Duration) -> Result<Option<String>> {
    let (route, probe) = (Route::new(&system.url, system.direct)?, tls::CertificateProbe::new());
    route.require_pinnable()?;
    let client = route.client(timeout, || probe.config())?;
    match (client.get(system.url.clone()).send().await, probe.has_seen_certificate()) {
        (_, true) => Ok(probe.fingerprint()),
        (Err(failure), false) => Err(route.explain(&failure)),
        (Ok(_), false) => Err(Error::config(format!("{} uses no certificate", system.origin))),
    }
}

pub fn unresolved(url: &Url) -> Error {
    failed(
        format!("the host name in {} cannot be resolved", url.origin().ascii_serialization()),
        "Check its spelling and the VPN, or set HTTPS_PROXY if only a proxy knows it.",
    )
}

impl Route {
    pub fn new(url: &Url, direct: bool) -> Result<Self> {
        Ok(Self { url: url.clone(), proxy: if direct { None } else { Proxy::for_url(url)? } })
    }

    /// Without TLS, `tls` is not called: loading the trust store takes milliseconds, and fails where there is none.
    pub fn client(&self, timeout: Duration, tls: impl FnOnce() -> Result<ClientConfig>) -> Result<reqwest::Client> {
        let mut builder = reqwest::Client::builder()
            .user_agent(concat!("vsp/", env!("CARGO_PKG_VERSION")))
            .redirect(redirect::Policy::none())
            .retry(reqwest::retry::never())
            .connect_timeout(CONNECT_TIMEOUT.min(timeout))
            .timeout(timeout)
            .no_proxy();
        let unusable = |cause| Error::config(format!("cannot set up the connection: {}", causes(&cause)));
        if let Some(proxy) = &self.proxy {
            builder = builder.proxy(reqwest::Proxy::all(proxy.url().clone()).map_err(unusable)?);
        }
        let uses_tls = self.proxy.iter().map(Proxy::url).chain([&self.url]).any(|url| url.scheme() == "https");
        let builder = if uses_tls { builder.tls_backend_preconfigured(tls()?) } else { builder.tls_certs_only([]) };
        builder.build().map_err(unusable)
    }

    /// The proxy, if it sees the requests and so can answer them itself. It only tunnels those of HTTPS.
    pub fn answering_proxy(&self) -> Option<String> {
        self.proxy.as_ref().filter(|_| self.url.scheme() == "http").map(Proxy::to_string)
    }

    fn tls_proxy(&self) -> Option<&Proxy> {
        self.proxy.as_ref().filter(|proxy| proxy.url().scheme() == "https")
    }

    /// One check serves both handshakes, so a pin would be held against a proxy that speaks TLS.
    pub fn require_pinnable(&self) -> Result<()> {
        self.tls_proxy().map_or(Ok(()), |proxy| {
            Err(Error::config(format!("a certificate cannot be pinned through {proxy}, which speaks TLS itself"))
                .hint(format!("{PLAIN_PROXY} If this one is not, use --ca-file in place of the pin.")))
        })
    }

    /// For status 407.
    pub fn proxy_logon_needed(&self) -> Error {
        let proxy = self.proxy.as_ref().map_or("a proxy on the way".into(), Proxy::to_string);
        failed(format!("cannot reach {}: {proxy} wants a logon (407)", self.origin()), CHECK_PROXY).not_sent()
    }

    fn name_proxy(&self, mut error: Error) -> Error {
        if let Some(proxy) = &self.proxy {
            error.message = format!("{}, through {proxy}", error.message);
        }
        error
    }

    pub fn explain(&self, failure: &reqwest::Error) -> Error {
        let peer = self.tls_proxy().map_or(self.origin(), |proxy| format!("{proxy} or {}", self.origin()));
        let of_tls = find::<rustls::Error>(failure).and_then(|cause| tls::explain(cause, &peer));
        let error = match (of_tls, &self.proxy) {
            (Some(error), _) if self.tls_proxy().is_some() => {
                let hint = format!("{PLAIN_PROXY} If this one is not, --ca-file must hold the CAs of both.");
                Error::new(error.code, error.message).hint(hint)
            }
            (Some(error), _) => self.name_proxy(error),
            (None, Some(proxy)) if failure.is_connect() || !failure.is_timeout() => {
                let what = if failure.is_connect() { "cannot reach" } else { "lost the connection to" };
                failed(format!("{what} {} through {proxy}: {}", self.origin(), causes(failure)), CHECK_PROXY)
            }
            (None, _) => self.name_proxy(self.explain_connection(failure)),
        };
        error.caused(if failure.is_connect() || failure.is_builder() { Cause::NotSent } else { Cause::Unknown })
    }

    fn explain_connection(&self, failure: &reqwest::Error) -> Error {
        let origin = self.origin();
        // The text of an I/O error is in the language of the operating system.
        let io_kind = find::<io::Error>(failure).map(io::Error::kind);
        let is_closed = matches!(io_kind, Some(io::ErrorKind::UnexpectedEof | io::ErrorKind::ConnectionReset));
        let is_not_http =
            find::<hyper::Error>(failure).is_some_and(|cause| cause.is_parse() && !cause.is_parse_too_large());
        if failure.is_dns() {
            unresolved(&self.url)
        } else if failure.is_timeout() && failure.is_connect() {
            Error::new(Code::Timeout, format!("{origin} did not accept a connection in time"))
                .hint("Check the VPN, the port and any firewall, or set HTTPS_PROXY if only a proxy reaches it.")
        } else if failure.is_timeout() {
            Error::new(Code::Timeout, format!("{origin} did not answer in time"))
                .hint("Check the VPN. For slow requests, raise request_timeout_seconds in config.toml.")
        } else if io_kind == Some(io::ErrorKind::ConnectionRefused) {
            failed(
                format!("the connection to {origin} was refused"),
                "Check the host and the port (SMICM lists them), and that the system is up.",
            )
        } else if self.url.scheme() == "https" && failure.is_connect() && is_closed {
            let hint = format!("Check that this is the HTTPS port, and any firewall. {}", tls::REQUIREMENTS);
            failed(format!("{origin} closed the connection during the TLS handshake"), &hint)
        } else if self.url.scheme() == "http" && is_not_http {
            failed(format!("{origin} does not speak plain HTTP"), "This looks like the HTTPS port: use https://.")
        } else {
            failed(
                format!("the connection to {origin} failed: {}", causes(failure)),
                "Check the network, and whether the port is for http or https.",
            )
        }
    }

    fn origin(&self) -> String {
        self.url.origin().ascii_serialization()
    }
}

fn failed(message: String, hint: &str) -> Error {
    Error::network(message).hint(hint)
}

/// The innermost cause of this type.
fn find<E: StdError + 'static>(failure: &reqwest::Error) -> Option<&E> {
    let chain = std::iter::successors(failure.source(), |cause| match cause.downcast_ref::<io::Error>() {
        // Its `source` would skip the error that it wraps.
        Some(wrapper) => wrapper.get_ref().map(|inner| inner as &dyn StdError),
        None => (*cause).source(),
    });
    chain.filter_map(|cause| cause.downcast_ref()).last()
}

/// reqwest's own text omits the cause and includes the URL, whose query can hold a lock handle.
fn causes(failure: &reqwest::Error) -> String {
    let texts = std::iter::successors(failure.source(), |cause| (*cause).source()).map(ToString::to_string);
    texts.filter(|text| !text.starts_with("client error (")).collect::<Vec<_>>().join(": ")
}
