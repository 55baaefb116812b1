//! Credentials, and the gate that keeps a wrong password from locking the user out.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use secrecy::ExposeSecret;

use super::oauth::Tokens;
use crate::adt::fault;
use crate::adt::request::Reply;
use crate::config::system::{self, Credential, Password, System};
use crate::error::{Code, Error, Result};
use crate::sync::lock;

/// After this long without an answer the password may have changed, so one request tries it alone.
const TRUSTED_FOR: Duration = Duration::from_secs(120);

pub struct Logon {
    system: Arc<System>,
    tokens: Tokens,
    state: Mutex<State>,
    alone: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct State {
    credential: Option<Credential>,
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
        Self { system, tokens: Tokens::default(), state: Mutex::default(), alone: tokio::sync::Mutex::new(()) }
    }

    pub async fn turn(&self) -> Result<Turn<'_>> {
        self.take_up_new_password().await;
        let mut alone = None;
        if !self.is_proven()? {
            let guard = self.alone.lock().await;
            alone = (!self.is_proven()?).then_some(guard);
        }
        Ok(Turn { logon: self, _alone: alone })
    }

    /// After `vsp login` has replaced a refused password, a running MCP server goes on without a restart.
    async fn take_up_new_password(&self) {
        let system::Logon::Password(password @ Password::Stored(_)) = &self.system.logon else { return };
        if lock(&self.state).refusal.is_none() {
            return;
        }
        let Ok(stored) = password.fetch(self.system.user.as_deref().unwrap_or_default()).await else { return };
        let mut state = lock(&self.state);
        if state.credential.as_ref().is_some_and(|old| old.password.expose_secret() != stored.password.expose_secret())
        {
            *state = State { credential: Some(stored), ..State::default() };
        }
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
        self.tokens.doubt();
    }

    /// The value of the `Authorization` header, if this logon has one.
    pub async fn authorization(&self) -> Result<Option<String>> {
        match &self.system.logon {
            system::Logon::Password(password) => {
                let Credential { user, password, .. } = self.credential(password).await?;
                Ok(Some(basic(&user, password.expose_secret())))
            }
            system::Logon::ServiceKey(oauth) => self.tokens.bearer(oauth, &self.system).await.map(Some),
            system::Logon::Cookies { .. } | system::Logon::Certificate { .. } => Ok(None),
        }
    }

    /// The first request goes alone, so the keyring or the command is asked once.
    async fn credential(&self, password: &Password) -> Result<Credential> {
        if let Some(known) = lock(&self.state).credential.clone() {
            return Ok(known);
        }
        let fetched = password.fetch(self.system.user.as_deref().unwrap_or_default()).await?;
        Ok(lock(&self.state).credential.insert(fetched).clone())
    }

    /// The user whose password was sent.
    pub fn user(&self) -> Option<String> {
        lock(&self.state).credential.as_ref().map(|credential| credential.user.clone())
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
        let credential = lock(&self.state).credential.clone();
        match (&self.system.logon, credential) {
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
            (system::Logon::Certificate { certificate, .. }, _) => {
                failed(format!("SAP {how} the client certificate {}, in client {client}", certificate.display()))
                    .hint("SAP must trust its issuer (STRUST) and map it to a user of this client (CERTRULE).")
            }
            (system::Logon::ServiceKey(_), _) => {
                failed(format!("SAP {how} the service key's token, in client {client}"))
                    .hint("The person who logged on in the browser needs a business user with a developer role.")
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
        let error = self.logon.explain(reply).answered(reply.status);
        let mut state = lock(&self.logon.state);
        state.last_answer = None;
        if state.credential.is_some() && !is_redirect(reply) {
            state.refusal = Some(error.clone());
        }
        error
    }
}

pub fn basic(user: &str, password: &str) -> String {
    format!("Basic {}", BASE64_STANDARD.encode(format!("{user}:{password}")))
}

pub fn is_refusal(reply: &Reply) -> bool {
    reply.status == 401 || is_redirect(reply) || fault::is_logon_page(reply)
}

pub fn is_redirect(reply: &Reply) -> bool {
    matches!(reply.status, 301 | 302 | 303 | 307 | 308)
}
