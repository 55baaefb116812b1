//! The steps of a first logon that come before any password.

use std::time::Duration;

use url::Url;

use super::{Workbench, doctor};
use crate::adt::http::{log_on_in_browser, network};
use crate::config::system::System;
use crate::error::{Error, Result};

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(30);

/// A server's certificate that the user could pin.
pub struct Certificate {
    pub fingerprint: String,
    /// Why it is not trusted. `None` if `--insecure` accepts it unchecked.
    pub untrusted: Option<Error>,
}

/// Sends no secret. A certificate that is untrusted and cannot be pinned is an error.
pub async fn certificate_to_pin(bench: &Workbench, includes_unchecked: bool) -> Result<Option<Certificate>> {
    let system = &bench.system;
    if system.url.scheme() != "https" {
        return Ok(None);
    }
    let untrusted = match doctor::reach(bench).await {
        Err(error) if network::is_untrusted(&error) => Some(error),
        Ok(()) if includes_unchecked && system.tls.insecure && system.tls.fingerprint.is_none() => None,
        other => return other.map(|()| None),
    };
    match network::server_fingerprint(system, HANDSHAKE_TIMEOUT).await? {
        Some(fingerprint) => Ok(Some(Certificate { fingerprint, untrusted })),
        None => untrusted.map_or(Ok(None), Err),
    }
}

/// Says whether the system's logon method uses a browser. If so, its token is now stored.
pub async fn in_browser(system: &System, show_page: &(dyn Fn(&Url) + Sync)) -> Result<bool> {
    log_on_in_browser(system, show_page).await
}
