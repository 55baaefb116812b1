//! The first logon with a service key: an authorization code with PKCE, which the browser brings to loopback.

use std::collections::HashMap;
use std::net::Ipv4Addr;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use http::{StatusCode, Uri};
use sha2::{Digest, Sha256};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use url::Url;

use super::issuer::Issuer;
use crate::error::{Code, Error, Result};

const LOGON_TIMEOUT: Duration = Duration::from_secs(300);
const TIME_TO_SEND_PAGE: Duration = Duration::from_secs(2);

pub struct BrowserLogon {
    /// The page that the user must open.
    pub url: Url,
    listener: TcpListener,
    callback: String,
    state: String,
    verifier: String,
}

impl BrowserLogon {
    pub async fn start(issuer: &Issuer) -> Result<Self> {
        let oauth = &issuer.oauth;
        // Better to learn now than after the logon that its result cannot be kept.
        issuer.stored_record().await?;
        let no_port = |cause| Error::new(Code::Network, format!("cannot listen for the browser's answer: {cause}"));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(no_port)?;
        let callback = format!("http://localhost:{}/callback", listener.local_addr().map_err(no_port)?.port());
        let (state, verifier, mut url) = (random_text()?, random_text()?, oauth.key.endpoint("authorize"));
        url.query_pairs_mut().extend_pairs([
            ("response_type", "code"),
            ("client_id", &oauth.key.client_id),
            ("redirect_uri", &callback),
            ("state", &state),
            ("code_challenge", &BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&verifier))),
            ("code_challenge_method", "S256"),
        ]);
        Ok(Self { url, listener, callback, state, verifier })
    }

    /// Waits for the browser, and gives the refresh token.
    pub async fn finish(self, issuer: &Issuer) -> Result<String> {
        let failed = |message: String| Error::new(Code::LogonFailed, message).hint("Run `vsp login` again.");
        let answer = tokio::time::timeout(LOGON_TIMEOUT, receive(self.listener, self.state)).await.ok().flatten();
        let mut answer = answer.ok_or_else(|| failed("the browser did not come back within five minutes".into()))?;
        let code = answer.remove("code").ok_or_else(|| {
            let reason = crate::text::excerpt(answer.get("error").map_or("no code", String::as_str), 40);
            failed(format!("the logon in the browser failed: {reason}"))
        })?;
        let form = [
            ("grant_type", "authorization_code"),
            ("code", &code),
            ("client_id", &issuer.oauth.key.client_id),
            ("redirect_uri", &self.callback),
            ("code_verifier", &self.verifier),
        ];
        let grant = issuer.request_tokens(&form).await?;
        if grant.refresh_token.is_empty() {
            return Err(Error::new(Code::LogonFailed, "the OAuth server gave no refresh token"));
        }
        Ok(grant.refresh_token)
    }
}

/// The query of the first callback that carries our state.
async fn receive(listener: TcpListener, state: String) -> Option<HashMap<String, String>> {
    let (sender, mut receiver) = tokio::sync::mpsc::channel(1);
    let callback = move |uri: Uri| async move {
        let query = url::form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
        let query: HashMap<String, String> = query.into_owned().collect();
        if query.get("state") == Some(&state) && sender.try_send(query).is_ok() {
            (StatusCode::OK, "vsp has the answer. You can close this tab and return to the terminal.")
        } else {
            (StatusCode::BAD_REQUEST, "This is not the answer that vsp is waiting for.")
        }
    };
    let stop = CancellationToken::new();
    let app = axum::Router::new().route("/callback", axum::routing::get(callback));
    let server = axum::serve(listener, app).with_graceful_shutdown(stop.clone().cancelled_owned());
    let server = tokio::spawn(server.into_future());
    let answer = receiver.recv().await;
    stop.cancel();
    let _ = tokio::time::timeout(TIME_TO_SEND_PAGE, server).await;
    answer
}

fn random_text() -> Result<String> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(Error::internal)?;
    Ok(BASE64_URL_SAFE_NO_PAD.encode(bytes))
}
