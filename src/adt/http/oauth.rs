//! OAuth for BTP service keys: the refresh token is in the keyring, access tokens only in memory.

mod browser;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use secrecy::ExposeSecret;
use serde::Deserialize;

pub use self::browser::BrowserLogon;
use super::network::Route;
use super::{logon, tls};
use crate::config::keyring::{self, Record, TOKEN_USER};
use crate::config::system::{OAuth, System};
use crate::error::{Code, Error, Result};
use crate::text::excerpt;

const TIMEOUT: Duration = Duration::from_secs(30);
/// A token is renewed this long before it ends, so that none ends on the way.
const MARGIN_SECONDS: u64 = 60;
const MAX_LIFETIME_SECONDS: u64 = 86_400;
const MAX_REPLY_BYTES: usize = 1 << 20;

/// No `Debug`: these are secrets.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Grant {
    access_token: String,
    refresh_token: String,
    expires_in: Option<u64>,
    error: String,
}

#[derive(Default)]
pub(super) struct Tokens {
    current: tokio::sync::Mutex<Option<(String, Instant)>>,
    is_doubted: AtomicBool,
}

impl Tokens {
    /// The value of the `Authorization` header.
    pub async fn bearer(&self, oauth: &OAuth, system: &System) -> Result<String> {
        let mut current = self.current.lock().await;
        let is_doubted = self.is_doubted.swap(false, Ordering::Relaxed);
        let (header, until) = match current.take().filter(|(_, until)| !is_doubted && Instant::now() < *until) {
            Some(valid) => valid,
            None => {
                let grant = refresh(oauth, system).await.map_err(|error| error.not_sent())?;
                let lifetime = grant.expires_in.unwrap_or(MAX_LIFETIME_SECONDS).min(MAX_LIFETIME_SECONDS);
                let usable = Duration::from_secs(lifetime.saturating_sub(MARGIN_SECONDS));
                (format!("Bearer {}", grant.access_token), Instant::now() + usable)
            }
        };
        *current = Some((header.clone(), until));
        Ok(header)
    }

    pub fn doubt(&self) {
        self.is_doubted.store(true, Ordering::Relaxed);
    }
}

async fn refresh(oauth: &OAuth, system: &System) -> Result<Grant> {
    let stored = &oauth.refresh_token;
    let log_on = format!("Log on in the browser with `{}`.", stored.login);
    let record = stored.account(TOKEN_USER).read().await.map_err(|error| error.hint(NEEDS_KEYRING))?;
    let missing = || Error::config(format!("there is no stored logon for {}", stored.origin)).hint(&log_on);
    let token = stored.release(record.ok_or_else(missing)?)?;
    let form = [("grant_type", "refresh_token"), ("refresh_token", token.expose_secret())];
    let grant = ask(oauth, system, &form).await;
    let grant = grant.map_err(|error| if error.code == Code::LogonFailed { error.hint(&log_on) } else { error })?;
    if !grant.refresh_token.is_empty() && grant.refresh_token != token.expose_secret() {
        store(oauth, system, &grant).await?;
    }
    Ok(grant)
}

const NEEDS_KEYRING: &str = "A service key's logon is kept in the keyring. Without one, use a password or cookies.";

async fn store(oauth: &OAuth, system: &System, grant: &Grant) -> Result<()> {
    let record = Record {
        secret: grant.refresh_token.clone(),
        tls: keyring::describe_tls(&system.tls)?,
        gateway: String::new(),
        issuer: oauth.key.oauth_server.to_string(),
    };
    oauth.refresh_token.account(TOKEN_USER).write(&record).await.map_err(|error| error.hint(NEEDS_KEYRING))
}

async fn ask(oauth: &OAuth, system: &System, form: &[(&str, &str)]) -> Result<Grant> {
    let url = oauth.key.endpoint("token");
    let route = Route::new(&url, false)?;
    let client = route.client(TIMEOUT, || tls::for_other_host(&system.tls))?;
    let body = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(form).finish();
    let request = client
        .post(url.clone())
        .header("authorization", logon::basic(&oauth.key.client_id, oauth.key.client_secret.expose_secret()))
        .header("content-type", "application/x-www-form-urlencoded")
        .header("accept", "application/json")
        .body(body);
    let failed = |failure| route.explain(&failure);
    let (mut response, mut bytes) = (request.send().await.map_err(failed)?, Vec::new());
    while let Some(chunk) = response.chunk().await.map_err(failed)?.filter(|_| bytes.len() < MAX_REPLY_BYTES) {
        bytes.extend_from_slice(&chunk);
    }
    let (status, grant) = (response.status(), serde_json::from_slice::<Grant>(&bytes).unwrap_or_default());
    if status.is_success() && !grant.access_token.is_empty() {
        return Ok(grant);
    }
    if status == 407 {
        return Err(route.proxy_logon_needed());
    }
    // Only the error's code is shown: its description can repeat the token.
    let answer = format!("{} {}", status.as_u16(), excerpt(&grant.error, 40));
    let code = if status.is_server_error() { Code::Network } else { Code::LogonFailed };
    Err(Error::new(code, format!("{} gave no token ({})", url.origin().ascii_serialization(), answer.trim_end()))
        .hint("Check that the service key still exists in the BTP cockpit."))
}
