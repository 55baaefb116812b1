//! Credentials, and the gate that keeps a wrong password from locking the user out.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use secrecy::ExposeSecret;
use tokio::sync::OnceCell;

use crate::adt::fault;
use crate::adt::request::Reply;
use crate::config::system::{self, Credential, System};
use crate::error::{Code, Error, Result};
use crate::sync::lock;

/// After this long without an answer the password may have changed, so one request tries it alone.
const TRUSTED_FOR: Duration = Duration::from_secs(120);

pub struct Logon {
    system: Arc<System>,
    credential: OnceCell<Credential>,
    state: Mutex<State>,
    alone: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct State {
    has_worked: bool,
    last_answer: Option<Instant>,
    refusal: Option<Error>,
}

/// The right to send a request: beside others once the logon is proven, otherwise alone.
pub struct Turn<'a> {
    logon: &'a Logon,
    _alone: Option<tokio::sync::MutexGuard<'a, ()>>,
}

impl Logon {
    pub fn new(system: Arc<System>) -> Self {
        Self { system, credential: OnceCell::new(), state: Mutex::default(), alone: tokio::sync::Mutex::new(()) }
    }

    pub async fn turn(&self) -> Result<Turn<'_>> {
        let mut alone = None;
        if !self.is_proven()? {
            let guard = self.alone.lock().await;
            alone = (!self.is_proven()?).then_some(guard);
        }
        Ok(Turn { logon: self, _alone: alone })
    }

    fn is_proven(&self) -> Result<bool> {
        let state = lock(&self.state);
        match &state.refusal {
            Some(refusal) => Err(refusal.clone()),
            None => Ok(state.last_answer.is_some_and(|time| time.elapsed() < TRUSTED_FOR)),
        }
    }

    pub fn has_worked(&self) -> bool {
        lock(&self.state).has_worked
    }

    /// Makes the next request go alone.
    pub fn doubt(&self) {
        lock(&self.state).last_answer = None;
    }

    /// The value of the `Authorization` header, if this logon has one.
    pub async fn authorization(&self) -> Result<Option<String>> {
        let system::Logon::Password(password) = &self.system.logon else { return Ok(None) };
        let user = self.system.user.as_deref().unwrap_or_default();
        let credential = self.credential.get_or_try_init(|| password.fetch(user)).await?;
        let pair = format!("{}:{}", credential.user, credential.password.expose_secret());
        Ok(Some(format!("Basic {}", BASE64_STANDARD.encode(pair))))
    }

    fn explain(&self, reply: &Reply) -> Error {
        let System { url, client, .. } = &*self.system;
        let host = url.host_str().unwrap_or_default();
        let failed = |message: String| Error::new(Code::LogonFailed, message);
        if host.contains(".abap-web.") {
            return failed(format!("{host} serves only the browser logon"))
                .hint(format!("ADT is served by the abap host: use {}.", host.replace(".abap-web.", ".abap.")));
        }
        if let Some(location) = reply.header("location").filter(|_| reply.status != 401) {
            let elsewhere = url.join(location).map(|url| url.origin().ascii_serialization()).unwrap_or_default();
            return failed(format!("{host} redirects to {elsewhere}, and vsp follows no redirect to another host"))
                .hint("If that is the system, use it as the URL. If it is a single sign-on page, log on with --cookie-file.");
        }
        let how = if reply.status == 401 { "refused" } else { "answered with a logon page to" };
        match (&self.system.logon, self.credential.get()) {
            (_, Some(Credential { user, origin, remedy, .. })) => failed(format!(
                "SAP {how} user {user} in client {client}, with the password from {origin}"
            ))
            .hint(format!(
                "Check the client and the password. {remedy} vsp does not try it again, since SAP would lock the user."
            )),
            (system::Logon::Cookies { origin, .. }, _) => {
                failed(format!("SAP {how} the cookies from {origin}, in client {client}"))
                    .hint("They have expired or belong to another client. Log on in the browser and export them again.")
            }
            _ => failed(format!("SAP {how} the logon to client {client}")),
        }
    }
}

impl Turn<'_> {
    pub fn answered(self, reply: &Reply) {
        // A server error may come from a proxy that never saw the password.
        if reply.status < 500 {
            let mut state = lock(&self.logon.state);
            state.has_worked = true;
            state.last_answer = Some(Instant::now());
        }
    }

    /// Ends all further attempts with a password that SAP has counted against the user.
    pub fn refused(self, reply: &Reply) -> Error {
        let error = self.logon.explain(reply).detail("status", reply.status);
        let mut state = lock(&self.logon.state);
        state.last_answer = None;
        if self.logon.credential.initialized() && !is_redirect(reply) {
            state.refusal = Some(error.clone());
        }
        error
    }
}

pub fn is_refusal(reply: &Reply) -> bool {
    reply.status == 401 || is_redirect(reply) || fault::is_logon_page(reply)
}

pub fn is_redirect(reply: &Reply) -> bool {
    matches!(reply.status, 301 | 302 | 303 | 307 | 308)
}
