//! ADT over HTTP: logon, cookies, the CSRF token and stateful contexts.

mod auth;
mod client;
mod context;
mod expectation;
mod logon;
pub mod network;
mod proxy;
mod session;
mod tls;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use http::Method;
use url::Url;

use self::client::Client;
use self::logon::Logon;
use self::session::Session;
use super::fault;
use super::request::{Reply, Request};
use super::transport::{Channel, Transport};
use crate::config::gate::PasswordGates;
use crate::config::system::System;
use crate::error::Result;
use crate::sync::lock;

const TOKEN_HEADER: &str = "x-csrf-token";
/// Old systems lack the first.
const TOKEN_PATHS: [&str; 3] = ["core/discovery", "compatibility/graph", "discovery"];

#[derive(Clone, Copy, PartialEq)]
enum SessionType {
    Stateless,
    Stateful,
}

pub struct Http {
    client: Client,
    logon: Logon,
    /// Each request works on a copy, so cookies and token always change together.
    session: Mutex<Session>,
    is_as_expected: tokio::sync::OnceCell<()>,
}

/// If the system's way to log on has a page for that, lets the user log on there. Says whether a logon was stored.
pub async fn log_on_in_browser(system: &System, show: &(dyn Fn(&Url) + Sync)) -> Result<bool> {
    auth::for_system(system, &PasswordGates::default()).log_on_in_browser(show).await
}

impl Http {
    /// Does no I/O: the client is built, and the password fetched, on the first request.
    pub fn new(system: Arc<System>, gates: &PasswordGates, timeout: Duration) -> Self {
        let authenticator = auth::for_system(&system, gates);
        Self {
            session: Mutex::new(Session::new(authenticator.cookies())),
            client: Client::new(system.clone(), authenticator.client_certificate().cloned(), timeout),
            logon: Logon::new(system, authenticator),
            is_as_expected: tokio::sync::OnceCell::new(),
        }
    }

    /// Whether the system answers at all. Sends no password, cookie or token.
    pub async fn reach(&self) -> Result<()> {
        self.client.send(&Request::get("/sap/public/ping"), &mut Session::default(), &[]).await.map(drop)
    }

    async fn send_logged_on(&self, request: &Request, mode: SessionType) -> Result<(Reply, Session)> {
        self.is_as_expected.get_or_try_init(|| self.check_expectation()).await?;
        self.send_renewing(request, mode).await
    }

    /// Sends on a copy of the shared session, logging on first, or again, where that is needed.
    async fn send_renewing(&self, request: &Request, mode: SessionType) -> Result<(Reply, Session)> {
        let (mut may_renew, mut has_met_page) = (true, false);
        loop {
            let attempt = self.logon.attempt().await?;
            let before = lock(&self.session).clone();
            let mut session = before.clone();
            // A page may come for this one URL only, so the new logon is tried where it depends on no object.
            let failure = if has_met_page { self.fetch_token(&mut session).await? } else { None };
            let reply = match failure {
                Some(failure) => failure,
                None => self.send_with_token(&mut session, request, mode).await?,
            };
            let is_page = fault::is_logon_page(&reply) || (request.is_optional() && logon::is_refusal(&reply));
            // SAP hands out a token only after a logon.
            let got_token = session.token.is_some() && (has_met_page || before.token.is_none());
            let refused = logon::is_refusal(&reply) && !(is_page && got_token);
            if (refused || fault::is_session_gone(&reply)) && may_renew && self.logon.has_worked() {
                (may_renew, has_met_page) = (false, is_page);
                let mut shared = lock(&self.session);
                // Another request may have renewed it meanwhile.
                if *shared == before {
                    *shared = Session::new(self.logon.authenticator.cookies());
                    self.logon.renew();
                }
            } else if refused {
                return Err(attempt.refused(&reply));
            } else {
                if session != before {
                    *lock(&self.session) = session.without_context();
                }
                attempt.answered(&reply);
                return Ok((reply, session));
            }
        }
    }

    /// A request refused for its token was not carried out, so it is safe to repeat.
    async fn send_with_token(&self, session: &mut Session, request: &Request, mode: SessionType) -> Result<Reply> {
        let needs_token = request.method() != Method::GET;
        if needs_token
            && session.token.is_none()
            && let Some(failure) = self.fetch_token(session).await?
        {
            return Ok(failure);
        }
        let reply = self.exchange(session, request, mode).await?;
        if reply.status != 403
            || !reply.header(TOKEN_HEADER).is_some_and(|value| value.eq_ignore_ascii_case("required"))
        {
            return Ok(reply);
        }
        match self.fetch_token(session).await? {
            Some(failure) => Ok(failure),
            None => self.exchange(session, request, mode).await,
        }
    }

    /// If that fails, gives the failing reply.
    async fn fetch_token(&self, session: &mut Session) -> Result<Option<Reply>> {
        session.token = None;
        // A stateless request would end a context that holds locks.
        let mode = if session.has_context() { SessionType::Stateful } else { SessionType::Stateless };
        let mut failure = None;
        for path in TOKEN_PATHS {
            let reply = self.exchange(session, &Request::get(path), mode).await?;
            let ends_search = logon::is_refusal(&reply) || fault::is_session_gone(&reply) || reply.status >= 500;
            // Release 7.40 may answer with an empty page where it has no service.
            let is_absent = reply.body.is_empty() && Some(&path) != TOKEN_PATHS.last();
            if !ends_search && (session.token.is_some() || (reply.status < 300 && !is_absent)) {
                return Ok(None);
            }
            failure = Some(reply);
            if ends_search {
                break;
            }
        }
        Ok(failure)
    }

    /// One request and its reply. Any GET picks up the token, which saves a round trip later.
    async fn exchange(&self, session: &mut Session, request: &Request, mode: SessionType) -> Result<Reply> {
        let mut headers = vec![(
            "x-sap-adt-sessiontype",
            if mode == SessionType::Stateful { "stateful" } else { "stateless" }.to_owned(),
        )];
        match &session.token {
            Some(token) => headers.push((TOKEN_HEADER, token.clone())),
            None if request.method() == Method::GET => headers.push((TOKEN_HEADER, "fetch".into())),
            None => {}
        }
        headers.extend(self.logon.authenticator.authorization().await?.map(|value| ("authorization", value)));
        self.client.send(request, session, &headers).await
    }
}

impl Transport for Http {
    fn send<'a>(&'a self, request: &'a Request) -> BoxFuture<'a, Result<Reply>> {
        async move { Ok(self.send_logged_on(request, SessionType::Stateless).await?.0) }.boxed()
    }

    fn open(self: Arc<Self>) -> Box<dyn Channel> {
        Box::new(context::HttpContext::new(self))
    }

    fn finish(&self) -> BoxFuture<'_, ()> {
        self.logon.authenticator.finish()
    }
}
