//! Reaching a host: timeouts, proxies, and network failures put into words.

use std::error::Error as _;
use std::time::Duration;

use hyper_util::client::proxy::matcher::Matcher;
use reqwest::{ClientBuilder, redirect};
use url::Url;

use super::tls::WRONG_FINGERPRINT;
use crate::config::service_key::is_loopback;
use crate::error::{Code, Error, Result};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);

pub fn builder(url: &Url, direct: bool, timeout: Duration) -> ClientBuilder {
    let builder = reqwest::Client::builder()
        .user_agent(concat!("vsp/", env!("CARGO_PKG_VERSION")))
        .redirect(redirect::Policy::none())
        .retry(reqwest::retry::never())
        .connect_timeout(CONNECT_TIMEOUT.min(timeout))
        .timeout(timeout);
    if proxy(url, direct).is_some() { builder } else { builder.no_proxy() }
}

pub fn build(builder: ClientBuilder) -> Result<reqwest::Client> {
    builder.build().map_err(|cause| {
        Error::config(format!("cannot set up TLS: {}", causes(&cause)))
            .hint("Install the system's CA certificates, or name yours with --ca-file.")
    })
}

/// The proxy that requests take, without its password. Loopback, such as an SSH tunnel's end, never takes one.
pub fn proxy(url: &Url, direct: bool) -> Option<String> {
    let target = url.as_str().parse().ok().filter(|_| !direct && !is_loopback(url))?;
    Some(Matcher::from_system().intercept(&target)?.uri().to_string().trim_end_matches('/').to_owned())
}

/// Whether the failure was a server certificate that no trusted authority vouches for.
pub fn is_untrusted(error: &Error) -> bool {
    error.get("untrusted").is_some()
}

pub fn explain(failure: &reqwest::Error, url: &Url, direct: bool) -> Error {
    let origin = url.origin().ascii_serialization();
    let cause = causes(failure);
    let error = match (explain_tls(&cause, &origin), proxy(url, direct).filter(|_| failure.is_connect())) {
        (Some(error), _) => error,
        (None, Some(proxy)) => failed(
            format!("cannot reach {origin} through the proxy {proxy}: {cause}"),
            "Check HTTPS_PROXY and HTTP_PROXY, with user:password@ if it needs them, or list the host in NO_PROXY.",
        ),
        (None, None) => explain_direct(failure, &cause, url),
    };
    error.detail("sent", !failure.is_connect() && !failure.is_builder())
}

fn explain_direct(failure: &reqwest::Error, cause: &str, url: &Url) -> Error {
    let origin = url.origin().ascii_serialization();
    if mentions(cause, &["dns error"]) {
        unresolved(url)
    } else if failure.is_timeout() && failure.is_connect() {
        Error::new(Code::Timeout, format!("{origin} did not accept a connection in time"))
            .hint("Check the VPN, the port and any firewall, or set HTTPS_PROXY if only a proxy reaches it.")
    } else if failure.is_timeout() {
        Error::new(Code::Timeout, format!("{origin} did not answer in time"))
            .hint("Check the VPN. For slow requests, raise request_timeout_seconds in config.toml.")
    } else if io_kind(failure) == Some(std::io::ErrorKind::ConnectionRefused) {
        failed(
            format!("the connection to {origin} was refused"),
            "Check the host and the port (SMICM lists them), and that the system is up.",
        )
    } else if url.scheme() == "http" && mentions(cause, &["invalid http version"]) {
        failed(format!("{origin} does not speak plain HTTP"), "This looks like the HTTPS port: use https://.")
    } else {
        failed(
            format!("the connection to {origin} failed: {cause}"),
            "Check the network, and whether the port is for http or https.",
        )
    }
}

pub fn unresolved(url: &Url) -> Error {
    failed(
        format!("the host name in {} cannot be resolved", url.origin().ascii_serialization()),
        "Check its spelling and the VPN, or set HTTPS_PROXY if only a proxy knows it.",
    )
}

fn explain_tls(cause: &str, origin: &str) -> Option<Error> {
    Some(if let Some((_, found)) = cause.split_once(WRONG_FINGERPRINT) {
        failed(
            format!("{origin} shows another certificate than the pinned one; its fingerprint is {}", found.trim()),
            "If its administrator confirms that fingerprint, run `vsp login --fingerprint` with it.",
        )
    } else if mentions(cause, &["invalid peer certificate"]) {
        let (reason, cure) = why_untrusted(cause);
        let hint = format!("{cure} --insecure turns the check off, as a last resort.");
        failed(format!("the certificate of {origin} is not trusted: {reason}"), &hint).detail("untrusted", true)
    } else if mentions(cause, &["corrupt message"]) {
        failed(
            format!("{origin} does not speak TLS"),
            "This looks like the HTTP port: use http://, or the HTTPS port (443NN).",
        )
    } else if mentions(cause, &["fatal alert"]) && mentions(cause, &["certificate", "unknownca", "decrypterror"]) {
        Error::new(Code::LogonFailed, format!("{origin} wants a client certificate that it trusts: {cause}"))
            .hint("Give one with --client-cert; SAP must trust its issuer (STRUST).")
    } else if mentions(cause, &["handshakefailure", "protocolversion", "peer is incompatible"]) {
        failed(
            format!("{origin} and vsp agree on no TLS settings: {cause}"),
            "vsp needs TLS 1.2 with ECDHE and GCM (profile parameter ssl/ciphersuites). \
             The server may also want a client certificate.",
        )
    } else {
        return None;
    })
}

fn why_untrusted(cause: &str) -> (&str, &'static str) {
    if mentions(cause, &["unknownissuer"]) {
        ("its issuer is unknown", "Pass your company's CA with --ca-file, or let `vsp login` pin the certificate.")
    } else if mentions(cause, &["causedasendentity"]) {
        ("it is a self-signed CA certificate", "Let `vsp login` pin it.")
    } else if mentions(cause, &["not valid for name", "notvalidforname"]) {
        ("it is made out to another host name", "Use that name in the URL, or let `vsp login` pin the certificate.")
    } else if mentions(cause, &["unsupportedcertversion"]) {
        ("it is of X.509 version 1", "Have it issued again (STRUST), or let `vsp login` pin it.")
    } else if mentions(cause, &["expired"]) {
        ("it has expired", "Have it renewed (STRUST), or let `vsp login` pin it.")
    } else {
        (cause, "Pass your company's CA with --ca-file, or let `vsp login` pin the certificate.")
    }
}

fn failed(message: String, hint: &str) -> Error {
    Error::new(Code::Network, message).hint(hint)
}

fn mentions(cause: &str, words: &[&str]) -> bool {
    words.iter().any(|word| cause.to_lowercase().contains(word))
}

fn chain(failure: &reqwest::Error) -> impl Iterator<Item = &(dyn std::error::Error + 'static)> {
    std::iter::successors(failure.source(), |cause| (*cause).source())
}

/// The text of an I/O error is in the language of the operating system.
fn io_kind(failure: &reqwest::Error) -> Option<std::io::ErrorKind> {
    chain(failure).filter_map(|cause| cause.downcast_ref::<std::io::Error>()).last().map(std::io::Error::kind)
}

/// reqwest's own text omits the cause and includes the URL, whose query can hold a lock handle.
fn causes(failure: &reqwest::Error) -> String {
    let texts = chain(failure).map(ToString::to_string).filter(|text| !text.starts_with("client error ("));
    texts.collect::<Vec<_>>().join(": ")
}
