//! The HTTP client: addressing, redirects and bounded replies.

use std::sync::Arc;
use std::time::{Duration, Instant};

use http::{HeaderValue, Method};
use tokio::sync::OnceCell;
use url::Url;

use super::logon::is_redirect;
use super::network;
use crate::adt::request::{Reply, Request, reply_too_large};
use crate::config::system::System;
use crate::error::{Code, Error, Result};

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
        let mut builder = client.request(request.method().clone(), url).timeout(request.timeout(self.timeout));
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
        let builder = network::builder(&self.system.url, self.system.direct, self.timeout);
        network::build(super::tls::for_system(builder, &self.system)?)
    }

    fn explain(&self, failure: &reqwest::Error) -> Error {
        network::explain(failure, &self.system.url, self.system.direct)
    }
}

/// Whether SAP may have received a request that ended in this error.
pub fn may_have_arrived(error: &Error) -> bool {
    error.get("sent").map_or(!matches!(error.code, Code::LogonFailed | Code::Config), |sent| sent == true)
}
