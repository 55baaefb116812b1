//! Which client a request comes from.

use std::sync::Mutex;

use http::{HeaderMap, StatusCode};

use super::Options;
use super::refusal::Refusal;
use crate::config::Settings;
use crate::error::Result;
use crate::mcp::keys::{self, Keys};
use crate::mcp::scope::{Client, Scope};
use crate::sync::lock;

/// Holds the Go vsp's one key, which has every scope.
pub const KEY_VARIABLE: &str = "VSP_HTTP_API_KEY";

pub struct Identities {
    keys: Mutex<Keys>,
    variable_digest: Option<String>,
    allow_direct_writes: bool,
}

impl Identities {
    pub fn open(settings: &Settings, options: &Options) -> Result<Self> {
        let variable = settings.secret_variable(KEY_VARIABLE).map(|setting| setting.text.trim());
        Ok(Self {
            keys: Mutex::new(Keys::open(&options.data_folder)?),
            variable_digest: variable.filter(|key| !key.is_empty()).map(keys::digest),
            allow_direct_writes: options.allow_direct_writes,
        })
    }

    /// A missing, blank, unknown, expired or revoked key makes an anonymous client.
    pub fn identify(&self, headers: &HeaderMap) -> Result<Client, Refusal> {
        let mut given = values(headers, "x-api-key").chain(values(headers, "authorization").filter_map(bearer_token));
        let Some(key) = given.next() else { return Ok(Client::default()) };
        if given.next().is_some() {
            return Err(Refusal::new(
                StatusCode::BAD_REQUEST,
                "Send one key: in X-API-Key or as a bearer, never both.",
            ));
        }
        let mut client = self.owner(key)?.unwrap_or_default();
        client.scopes.retain(|scope| *scope != Scope::Write || self.allow_direct_writes);
        Ok(client)
    }

    fn owner(&self, key: &str) -> Result<Option<Client>, Refusal> {
        if self.variable_digest.as_ref().is_some_and(|digest| keys::has_digest(key, digest)) {
            return Ok(Some(Client::builtin(KEY_VARIABLE, &Scope::ALL)));
        }
        lock(&self.keys).identify(key).map_err(|error| {
            crate::mcp::warn(&error.message);
            Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "The server cannot read its keys.")
        })
    }
}

/// A header's values that are not blank. One that is not text stands as "?", which names no key and no system.
pub fn values<'a>(headers: &'a HeaderMap, name: &'static str) -> impl Iterator<Item = &'a str> {
    let texts = headers.get_all(name).iter().map(|value| str::from_utf8(value.as_bytes()).unwrap_or("?").trim());
    texts.filter(|text| !text.is_empty())
}

/// Another scheme, such as a proxy's own Basic logon, is not meant for vsp.
fn bearer_token(authorization: &str) -> Option<&str> {
    authorization.split_once(' ').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, key)| key.trim())
}
