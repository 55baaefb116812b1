//! What one system offers. It is learned from SAP's first refusal, and from discovery where that is unclear.
//!
//! Nothing is asked in advance, so a system that has everything never costs a request.

mod discovery;
mod missing;
mod services;

use std::collections::BTreeSet;
use std::sync::Mutex;

use tokio::sync::OnceCell;

pub(super) use self::discovery::request as discovery_request;
pub use self::missing::{MissingFeatures, clear};
use self::services::{SERVICES, Service};
use super::fault;
use super::request::{Reply, Request};
use crate::error::{Code, Error, Reason, Result};
use crate::sync::lock;

/// What a system may lack although it has the service.
#[derive(Clone, Copy)]
pub enum Feature {
    /// Creating an object under its kind's current media type.
    TypedCreation,
    /// A charset on a text that is sent to the syntax check.
    CharsetInChecks,
    /// More than `OLD_ROW_LIMIT` rows from data preview.
    LongPreview,
    /// Queries on SAP's directory tables.
    DirectoryQueries,
    /// Many reads in one request, answered as each would be alone.
    Batches,
}

impl Feature {
    fn key(self) -> &'static str {
        match self {
            Self::TypedCreation => "typed creation",
            Self::CharsetInChecks => "charset in checks",
            Self::LongPreview => "long preview",
            Self::DirectoryQueries => "directory queries",
            Self::Batches => "batches",
        }
    }
}

#[derive(Default)]
pub struct Capabilities {
    missing: MissingFeatures,
    /// The services that have answered, by path. Their empty replies need no second look.
    present: Mutex<BTreeSet<&'static str>>,
    /// The collections that discovery lists; `None` if it could not be read.
    listed: OnceCell<Option<Vec<String>>>,
}

impl Capabilities {
    pub fn new(missing: MissingFeatures) -> Self {
        Self { missing, ..Self::default() }
    }

    pub fn lacks(&self, feature: Feature) -> bool {
        self.missing.has(feature.key())
    }

    pub fn note_lack(&self, feature: Feature) {
        self.missing.add(feature.key());
    }

    /// Whether a trial has shown lately that it works. A lack overrules that.
    pub(super) fn is_working(&self, feature: Feature) -> bool {
        self.missing.has(&format!("working {}", feature.key())) && !self.lacks(feature)
    }

    pub(super) fn note_working(&self, feature: Feature) {
        self.missing.add(&format!("working {}", feature.key()));
    }

    pub fn forget(&self) {
        self.missing.forget();
    }

    /// Whether the system is known to lack the service that this request is for.
    pub(super) fn lacks_service(&self, request: &Request) -> bool {
        self.lacking(request).is_some()
    }

    /// Refuses a request for a service that the system is known to lack.
    pub(super) fn require(&self, request: &Request) -> Result<()> {
        self.lacking(request).map_or(Ok(()), |service| Err(absent(service)))
    }

    fn lacking(&self, request: &Request) -> Option<&'static Service> {
        self.unconfirmed(request).filter(|service| self.missing.has(service.path))
    }

    fn unconfirmed(&self, request: &Request) -> Option<&'static Service> {
        Service::of(request.path()).filter(|service| !lock(&self.present).contains(service.path))
    }

    /// Learns from a reply, and turns any way of saying "no such service" into the same error.
    /// `discovery` is awaited only if the reply leaves that unclear.
    pub(super) async fn review(
        &self,
        request: &Request,
        outcome: Result<Reply>,
        discovery: impl Future<Output = Result<Reply>>,
    ) -> Result<Reply> {
        let Some(service) = self.unconfirmed(request) else { return outcome };
        let is_absent = match ServiceEvidence::of(&outcome) {
            ServiceEvidence::Present => {
                lock(&self.present).insert(service.path);
                false
            }
            ServiceEvidence::Absent => service.is_refused_whole_at(request.path()),
            ServiceEvidence::Unclear => {
                service.is_in_discovery && self.is_listed(service, discovery).await == Some(false)
            }
            ServiceEvidence::None => false,
        };
        if !is_absent {
            return outcome;
        }
        self.missing.add(service.path);
        Err(absent(service))
    }

    /// In doubt the system has it. `discovery` is awaited only if no reply has told yet.
    pub(super) async fn has_service(&self, request: &Request, discovery: impl Future<Output = Result<Reply>>) -> bool {
        let Some(service) = self.unconfirmed(request) else { return true };
        !self.missing.has(service.path) && self.is_listed(service, discovery).await != Some(false)
    }

    async fn is_listed(&self, service: &Service, discovery: impl Future<Output = Result<Reply>>) -> Option<bool> {
        let listed = self.listed.get_or_init(|| async { discovery::parse(&discovery.await.ok()?.body).ok() }).await;
        listed.as_deref().map(|listed| service.is_among(listed))
    }
}

/// What an outcome says about its service.
enum ServiceEvidence {
    Present,
    Absent,
    /// An empty page or a bare 404, which is how some releases and proxies say "absent".
    Unclear,
    None,
}

impl ServiceEvidence {
    fn of(outcome: &Result<Reply>) -> Self {
        match outcome {
            Ok(reply) if is_empty_page(reply) => Self::Unclear,
            Ok(_) => Self::Present,
            Err(error) if fault::is_missing_service(error) => Self::Absent,
            Err(error) if error.code == Code::NotFound => Self::Present,
            Err(error) if error.status() == Some(404) => Self::Unclear,
            Err(_) => Self::None,
        }
    }
}

fn is_empty_page(reply: &Reply) -> bool {
    let is_page = reply.header("content-type").is_none_or(|media_type| media_type.starts_with("text/html"));
    reply.status == 200 && reply.body.is_empty() && is_page && reply.header("etag").is_none()
}

fn absent(service: &Service) -> Error {
    Error::not_supported(format!("this system has no ADT service for {}", service.name))
        .hint("Its release is too old for that: use SAP GUI. After an upgrade, `vsp doctor` asks again.")
        .because(Reason::MissingService(service.path.into()))
        .not_sent()
}

/// The names of the usual services that discovery does not list.
pub(super) fn unlisted(discovery: &Reply) -> Result<Vec<&'static str>> {
    let listed = discovery::parse(&discovery.body)?;
    let expected = SERVICES.iter().filter(|service| service.is_in_discovery && service.is_usual);
    let missing = expected.filter(|service| !service.is_among(&listed));
    let mut names: Vec<_> = missing.map(|service| service.name).collect();
    names.dedup();
    Ok(names)
}
