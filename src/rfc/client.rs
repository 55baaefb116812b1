//! One user's RFC access to one system: the logon, idle connections and the metadata cache.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use secrecy::ExposeSecret;
use tokio::sync::{OnceCell, Semaphore};

use super::conversation::{Conversation, OWN_NAME, random};
use super::destination::Destination;
use super::error::{Result, RfcError};
use super::metadata::{Dictionary, Interface};
use super::session::Session;
use super::wire::logon::{self, Partner};
use crate::config::preferences::ConnectionPreferences;
use crate::config::system::{Credential, Logon, Password, System};
use crate::error::{Code, Error};

/// Firewalls drop idle connections silently, and a call is never repeated, so old ones are not trusted.
const MAX_IDLE: Duration = Duration::from_secs(60);
/// Nothing tells a client that someone else has changed an interface.
const MAX_METADATA_AGE: Duration = Duration::from_secs(60);

pub(super) struct Connection {
    pub conversation: Conversation,
    pub partner: Partner,
    /// The number of times that the client had forgotten its state when this was opened.
    epoch: u64,
}

pub(super) struct Metadata {
    pub interfaces: HashMap<String, Arc<Interface>>,
    pub dictionary: Dictionary,
    since: Instant,
}

impl Default for Metadata {
    fn default() -> Self {
        Self { interfaces: HashMap::new(), dictionary: Dictionary::default(), since: Instant::now() }
    }
}

#[derive(Default)]
struct State {
    idle: Vec<(Connection, Instant)>,
    metadata: Arc<tokio::sync::Mutex<Metadata>>,
    epoch: u64,
}

pub struct Client {
    destination: Destination,
    sap_client: String,
    language: String,
    user: String,
    password: Password,
    credential: OnceCell<Credential>,
    /// Set once SAP has refused the password.
    refusal: tokio::sync::Mutex<Option<Error>>,
    timeout: Duration,
    concurrency: usize,
    /// Each exchange takes an SAP work process.
    turns: Semaphore,
    state: Mutex<State>,
}

impl Client {
    /// Connects only when a session is asked for.
    pub fn new(system: &System, preferences: &ConnectionPreferences) -> Result<Arc<Self>> {
        let own_password = match &system.logon {
            Logon::Password(password) => Some(password),
            _ => None,
        };
        let user = system.rfc.user.as_ref().or(system.user.as_ref());
        let (Some(user), Some(password)) = (user, system.rfc.password.as_ref().or(own_password)) else {
            return Err(Error::config(format!("RFC needs a user and a password, and system {} has none", system.name))
                .hint("Set rfc_user and rfc_password in its entry; cookies and certificates do not work for RFC.")
                .into());
        };
        Self::for_user(system, preferences, user, password.clone())
    }

    pub fn for_user(
        system: &System,
        preferences: &ConnectionPreferences,
        user: &str,
        password: Password,
    ) -> Result<Arc<Self>> {
        Ok(Arc::new(Self {
            destination: Destination::new(&system.rfc)?,
            sap_client: system.client.clone(),
            language: logon::language_key(&system.language)?.to_owned(),
            user: user.to_uppercase(),
            password,
            credential: OnceCell::new(),
            refusal: tokio::sync::Mutex::default(),
            timeout: Duration::from_secs(preferences.request_timeout_seconds),
            concurrency: preferences.concurrency,
            turns: Semaphore::new(preferences.concurrency),
            state: Mutex::default(),
        }))
    }

    pub fn destination(&self) -> &Destination {
        &self.destination
    }

    pub fn user(&self) -> &str {
        &self.user
    }

    /// SAP's one-character key of the logon language.
    pub fn language(&self) -> &str {
        &self.language
    }

    /// A session for calls that leave nothing behind in it. Its connection is used again afterwards.
    pub async fn session(self: &Arc<Self>) -> Result<Session> {
        Ok(Session::new(self.clone(), self.connection().await?, true))
    }

    /// A session whose state nobody else may meet. Its connection closes with it.
    pub async fn private_session(self: &Arc<Self>) -> Result<Session> {
        Ok(Session::new(self.clone(), self.connection().await?, false))
    }

    /// Drops the metadata and the idle connections, which go on running the code that they have loaded.
    pub fn forget(&self) {
        let mut state = self.state();
        *state = State { epoch: state.epoch + 1, ..State::default() };
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) async fn metadata(&self) -> tokio::sync::OwnedMutexGuard<Metadata> {
        let shared = self.state().metadata.clone();
        let mut metadata = shared.lock_owned().await;
        if metadata.since.elapsed() > MAX_METADATA_AGE {
            *metadata = Metadata::default();
        }
        metadata
    }

    pub(super) fn keep(&self, connection: Connection) {
        let mut state = self.state();
        if connection.epoch == state.epoch && state.idle.len() < self.concurrency {
            state.idle.push((connection, Instant::now()));
        }
    }

    /// Runs one exchange in its turn and within the time limit.
    pub(super) async fn limited<T>(&self, exchange: impl Future<Output = Result<T>>) -> Result<T> {
        let _turn = self.turns.acquire().await.map_err(Error::internal)?;
        let timed_out = |_| RfcError::Timeout { seconds: self.timeout.as_secs() };
        tokio::time::timeout(self.timeout, exchange).await.map_err(timed_out)?
    }

    async fn connection(&self) -> Result<Connection> {
        if let Some(connection) = self.idle_connection() {
            return Ok(connection);
        }
        let credential = self.credential.get_or_try_init(|| self.password.fetch(&self.user)).await?;
        // Logons go one at a time: a refusal must be known before the next attempt, or SAP locks the user.
        let mut refusal = self.refusal.lock().await;
        if let Some(error) = &*refusal {
            return Err(error.clone().into());
        }
        let connected = self.limited(self.log_on(credential)).await.map_err(|error| self.explain(error, credential));
        *refusal = connected.as_ref().err().filter(|error| error.code == Code::LogonFailed).cloned();
        Ok(connected?)
    }

    fn idle_connection(&self) -> Option<Connection> {
        let mut state = self.state();
        state.idle.retain(|(connection, since)| since.elapsed() < MAX_IDLE && connection.conversation.is_usable());
        state.idle.pop().map(|(connection, _)| connection)
    }

    async fn log_on(&self, credential: &Credential) -> Result<Connection> {
        let epoch = self.state().epoch;
        let logon = logon::Logon {
            client: &self.sap_client,
            user: &self.user,
            password: credential.password.expose_secret(),
            language: &self.language,
            host: OWN_NAME,
            server: "<unknown>",
            program: OWN_NAME,
        };
        let message = logon.encode(random()?, u32::from_le_bytes(random()?))?;
        tracing::debug!("RFC logon of {} to {}", self.user, self.destination);
        let mut conversation = Conversation::open(&self.destination).await?;
        let partner = logon::parse_reply(&conversation.exchange(message.expose_secret()).await?)?;
        Ok(Connection { conversation, partner, epoch })
    }

    fn explain(&self, error: RfcError, credential: &Credential) -> Error {
        let is_unreachable = matches!(error, RfcError::Network(_) | RfcError::Timeout { .. });
        let error = Error::from(error);
        match error.code {
            Code::LogonFailed => {
                error.context(format!("user {} in client {}", self.user, self.sap_client)).hint(format!(
                    "The password came from {}; vsp does not try it again, because SAP would lock the user. {}",
                    credential.origin, credential.remedy
                ))
            }
            _ if is_unreachable => error.context(&self.destination).hint(
                "Check rfc_host, rfc_sysnr and rfc_port in the system's entry. \
                 The gateway listens on the application server itself, on port 3300 plus the system number.",
            ),
            Code::Network => error.context(&self.destination),
            _ => error,
        }
    }
}
