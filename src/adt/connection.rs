//! The connection to one system: its limit on parallel requests, safe retries, and stateful contexts.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit};

use super::capabilities::{self, Capabilities};
pub use super::contexts::warn;
use super::contexts::{ContextRegistry, RegisteredChannel};
use super::fault;
use super::request::{Reply, Request};
use super::transport::Transport;
use crate::abap::kind::Kind;
use crate::error::{Error, Result};

const MAX_BUSY_RETRIES: usize = 4;
const MAX_BUSY_WAIT: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Connection {
    transport: Arc<dyn Transport>,
    slots: Arc<Semaphore>,
    capabilities: Arc<Capabilities>,
    contexts: ContextRegistry,
}

/// A stateful context. Whoever holds it is the only one who can send on it, one request at a time.
/// Dropping it closes it in the background.
pub struct Context {
    channel: RegisteredChannel,
    sap: Connection,
}

impl Connection {
    pub fn new(transport: Arc<dyn Transport>, concurrency: usize, capabilities: Capabilities) -> Self {
        let slots = Arc::new(Semaphore::new(concurrency.clamp(1, Semaphore::MAX_PERMITS)));
        Self { transport, slots, capabilities: Arc::new(capabilities), contexts: ContextRegistry::new(warn) }
    }

    pub fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    /// Sends a stateless request. Every failure is an `Err`; 304 is an answer.
    pub async fn send(&self, request: Request) -> Result<Reply> {
        self.capabilities.require(&request)?;
        let outcome = self.exchange(&request).await;
        self.capabilities.review(&request, outcome, self.discovery()).await
    }

    /// Whether ADT has a service for objects of this kind.
    pub async fn serves(&self, kind: Kind) -> bool {
        kind.is_in_group()
            || self.capabilities.has_service(&Request::get(kind.spec().collection), self.discovery()).await
    }

    /// The names of the services that discovery does not list.
    pub async fn unlisted_services(&self) -> Result<Vec<&'static str>> {
        capabilities::unlisted(&self.discovery().await?)
    }

    async fn discovery(&self) -> Result<Reply> {
        // Boxed, since it is rarely needed and would enlarge the future of every request.
        Box::pin(self.exchange(&capabilities::discovery_request())).await
    }

    /// [`Self::send`], without regard to what the system is known to lack.
    async fn exchange(&self, request: &Request) -> Result<Reply> {
        request.stays_inside_adt()?;
        // The slot is kept while waiting, so that a busy system sees less load.
        let _slot = self.slot_for(request).await?;
        let mut reply = self.transport.send(request).await?;
        for _ in 0..MAX_BUSY_RETRIES {
            let Some(pause) = requested_pause(&reply).filter(|_| !request.changes_sap()) else { break };
            tokio::time::sleep(pause).await;
            reply = self.transport.send(request).await?;
        }
        if let Some(adapted) = with_named_media_type(request, &reply) {
            reply = self.transport.send(&adapted).await?;
        }
        fault::check(request, reply)
    }

    async fn slot_for(&self, request: &Request) -> Result<Option<SemaphorePermit<'_>>> {
        if !request.takes_slot() {
            return Ok(None);
        }
        self.slots.acquire().await.map(Some).map_err(Error::internal)
    }

    pub fn open_context(&self) -> Context {
        Context { channel: self.contexts.register(self.transport.clone().open()), sap: self.clone() }
    }

    /// Closes every context that is still open, and waits until the process may end.
    pub async fn shut_down(&self) {
        self.contexts.close_all().await;
        self.transport.finish().await;
    }
}

impl Context {
    pub async fn send(&mut self, request: Request) -> Result<Reply> {
        self.sap.capabilities.require(&request)?;
        let outcome = self.exchange(&request).await;
        self.sap.capabilities.review(&request, outcome, self.sap.discovery()).await
    }

    async fn exchange(&mut self, request: &Request) -> Result<Reply> {
        request.stays_inside_adt()?;
        let _slot = self.sap.slot_for(request).await?;
        let mut reply = self.channel.send(request).await?;
        if let Some(adapted) = with_named_media_type(request, &reply) {
            reply = self.channel.send(&adapted).await?;
        }
        fault::check(request, reply)
    }

    /// Ends the context, without waiting for a slot. `Ok` means that it is known to be gone, and its locks with it.
    pub async fn close(&mut self) -> Result<()> {
        self.channel.close().await
    }
}

fn requested_pause(reply: &Reply) -> Option<Duration> {
    let value = reply.header("retry-after").filter(|_| matches!(reply.status, 429 | 503))?.trim();
    let pause = value.parse().map(Duration::from_secs).ok().or_else(|| {
        let until = jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(value).ok()?;
        Some(until.duration_since(jiff::Timestamp::now()).try_into().unwrap_or_default())
    })?;
    (pause <= MAX_BUSY_WAIT).then_some(pause)
}

/// The text of a 406 or 415 may end with the media types that would do. Only a 415 comes before the work.
fn with_named_media_type(request: &Request, reply: &Reply) -> Option<Request> {
    let header = match reply.status {
        406 if !request.changes_sap() => "accept",
        415 => "content-type",
        _ => return None,
    };
    let sent = request.headers().iter().find(|(name, _)| *name == header).map_or("", |(_, value)| value);
    let named = reply
        .body
        .split(|c: char| !c.is_ascii_alphanumeric() && !"/.+-_".contains(c))
        .map(|word| word.trim_end_matches('.'))
        .find(|word| (word.starts_with("application/") || *word == "text/plain") && !sent.contains(word))?;
    Some(request.clone().header(header, named))
}
