//! The HTTP client: TLS, proxies, bounded replies, and network failures put into words.

use std::error::Error as _;
use std::sync::Arc;
use std::time::{Duration, Instant};

use http::{HeaderValue, Method};
use reqwest::{Certificate, redirect};
use tokio::sync::OnceCell;
use url::Url;

use super::logon::is_redirect;
use crate::adt::request::{Reply, Request, reply_too_large};
use crate::config::system::System;
use crate::error::{Code, Error, Result};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
const MAX_REDIRECTS: usize = 3;

pub struct Client {
    system: Arc<System>,
    timeout: Duration,
    inner: OnceCell<reqwest::Client>,
}

impl Client {
    pub fn new(system: Arc<System>, timeout: Duration) -> Self {
        Self { system, timeout, inner: OnceCell::new() }
    }

    pub fn system(&self) -> &System {
        &self.system
    }

    /// `secret_headers` go to the system's own origin only.
    pub async fn send(&self, request: &Request, secret_headers: &[(&str, String)]) -> Result<Reply> {
        let System { url: base, client, language, .. } = &*self.system;
        let addressed = request.clone().query("sap-client", client).query("sap-language", language);
        let url = format!("{}{}", base.as_str().trim_end_matches('/'), addressed.target());
        let mut reply = self.send_to(Url::parse(&url).map_err(Error::internal)?, request, secret_headers).await?;
        for _ in 0..MAX_REDIRECTS {
            let location = reply.header("location").filter(|_| is_redirect(&reply) && request.method() == Method::GET);
            match location.and_then(|location| base.join(location).ok()).filter(|url| url.origin() == base.origin()) {
                Some(url) => reply = self.send_to(url, request, secret_headers).await?,
                None => break,
            }
        }
        Ok(reply)
    }

    async fn send_to(&self, url: Url, request: &Request, secret_headers: &[(&str, String)]) -> Result<Reply> {
        let client = self.inner.get_or_try_init(|| async { self.build() }).await?;
        let mut builder = client.request(request.method().clone(), url);
        for (name, value) in request.headers() {
            builder = builder.header(*name, value);
        }
        for (name, value) in secret_headers {
            let mut value = HeaderValue::from_str(value)
                .map_err(|_| Error::config(format!("the {name} header would hold a control character")))?;
            value.set_sensitive(true);
            builder = builder.header(*name, value);
        }
        if request.method() != Method::GET {
            // Some proxies refuse a POST without a length.
            builder = builder.header("content-length", request.content().len()).body(request.content().clone());
        }

        let started = Instant::now();
        let mut response = builder.send().await.map_err(|cause| self.explain(&cause))?;
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(|cause| self.explain(&cause))? {
            if bytes.len() + chunk.len() > request.max_reply_bytes() {
                return Err(reply_too_large(request));
            }
            bytes.extend_from_slice(&chunk);
        }
        let status = response.status().as_u16();
        tracing::debug!("{} {} {status} {} ms", request.method(), request.path(), started.elapsed().as_millis());
        Reply::decode(status, std::mem::take(response.headers_mut()), &bytes)
    }

    fn build(&self) -> Result<reqwest::Client> {
        let System { url, tls, direct, .. } = &*self.system;
        let mut builder = reqwest::Client::builder()
            .user_agent(concat!("vsp/", env!("CARGO_PKG_VERSION")))
            .redirect(redirect::Policy::none())
            .retry(reqwest::retry::never())
            .connect_timeout(CONNECT_TIMEOUT.min(self.timeout))
            .timeout(self.timeout);
        if *direct {
            builder = builder.no_proxy();
        }
        if url.scheme() == "http" {
            // Loading the OS trust store takes milliseconds, and fails where there is none.
            builder = builder.tls_certs_only([]);
        } else if tls.insecure {
            builder = builder.tls_danger_accept_invalid_certs(true);
        } else if let Some(path) = &tls.ca_file {
            let certificates = Certificate::from_pem_bundle(crate::text::read(path)?.as_bytes()).unwrap_or_default();
            if certificates.is_empty() {
                return Err(Error::config(format!("{} holds no PEM certificate", path.display())));
            }
            builder = builder.tls_certs_merge(certificates);
        }
        builder.build().map_err(|cause| Error::config(format!("cannot set up TLS: {}", causes(&cause))))
    }

    fn explain(&self, failure: &reqwest::Error) -> Error {
        let origin = self.system.url.origin().ascii_serialization();
        let cause = causes(failure);
        let mentions = |words: &[&str]| words.iter().any(|word| cause.to_lowercase().contains(word));
        let network = |message: String, hint: &str| Error::new(Code::Network, message).hint(hint);
        let error = if failure.is_timeout() {
            Error::new(Code::Timeout, format!("{origin} did not answer in time"))
                .hint("Check the VPN. For slow requests, raise request_timeout_seconds in config.toml.")
        } else if mentions(&["certificate"]) {
            network(
                format!("the certificate of {origin} is not trusted: {cause}"),
                "Pass your company's CA with --ca-file. --insecure turns the check off, as a last resort.",
            )
        } else if mentions(&["corrupt message", "invalidcontenttype"]) {
            network(
                format!("{origin} does not speak TLS"),
                "This looks like the HTTP port: use http://, or the HTTPS port (443NN).",
            )
        } else if mentions(&["refused"]) {
            network(
                format!("the connection to {origin} was refused"),
                "Check the host and port (SMICM lists them), any proxy variables, and that the system is up.",
            )
        } else if mentions(&["dns error"]) {
            network(
                format!("the host name in {origin} cannot be resolved"),
                "Check its spelling and the VPN, or set HTTPS_PROXY if only a proxy knows it.",
            )
        } else {
            network(
                format!("the connection to {origin} failed: {cause}"),
                "Check the network, and whether the port is for http or https.",
            )
        };
        error.detail("sent", !failure.is_connect() && !failure.is_builder())
    }
}

/// Whether SAP may have received a request that ended in this error.
pub fn may_have_arrived(error: &Error) -> bool {
    error.get("sent").map_or(!matches!(error.code, Code::LogonFailed | Code::Config), |sent| sent == true)
}

/// reqwest's own text omits the cause and includes the URL, whose query can hold a lock handle.
fn causes(failure: &reqwest::Error) -> String {
    let causes = std::iter::successors(failure.source(), |cause| (*cause).source());
    causes.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
