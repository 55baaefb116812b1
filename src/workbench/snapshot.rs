//! Reading an object's state from SAP.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex};

use futures_util::future::{try_join, try_join_all};
use tokio::sync::OnceCell;

use super::state::{DocumentState, ObjectState};
use crate::abap::document::{DocumentKey, Presence};
use crate::abap::format::{Canonical, header_field};
use crate::abap::hash::is_same_text;
use crate::abap::object::{Document, Object};
use crate::adt::connection::Connection;
use crate::adt::create::Attributes;
use crate::adt::metadata::{self, Metadata, State};
use crate::adt::request::{Reply, Request};
use crate::adt::source::{self, Version};
use crate::error::{Code, Error, Optional, Result};
use crate::sync::lock;

pub struct Snapshot {
    pub metadata: Metadata,
    pub state: ObjectState,
    /// Its attributes document, if the whole object was read and that holds more than a new object's.
    pub unusual_attributes: Option<DocumentState>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// The named documents, and those that are inactive.
    Named,
    Whole,
}

/// The reads of one snapshot. An object's XML can be its metadata and its text at once, and is asked for only once.
struct Reads<'a> {
    connection: &'a Connection,
    replies: Mutex<HashMap<String, Arc<OnceCell<Result<Reply>>>>>,
}

impl<'a> Reads<'a> {
    fn new(connection: &'a Connection) -> Self {
        Self { connection, replies: Mutex::default() }
    }

    async fn send(&self, request: Request) -> Result<Reply> {
        let key = format!("{} {:?}", request.target(), request.headers());
        let reply = lock(&self.replies).entry(key).or_default().clone();
        reply.get_or_init(|| Box::pin(self.connection.send(request))).await.clone()
    }
}

/// The documents that are worth reading, going by this metadata.
pub fn keys(object: &Object, metadata: &Metadata, extent: Extent) -> Vec<DocumentKey> {
    let is_wanted = |state: &State| extent == Extent::Whole || state.is_inactive;
    if !metadata.includes.is_empty() || !object.kind.has_documents() {
        return metadata.documents().filter(|(_, state)| is_wanted(state)).map(|(key, _)| key).collect();
    }
    let always = object.kind.spec().documents.iter().filter(|spec| spec.presence == Presence::Always);
    always.filter(|_| is_wanted(&metadata.state)).map(|spec| spec.key).collect()
}

/// `None` when the object does not exist. `named` is read at once with the metadata, the rest after it.
pub async fn take(
    sap: &Connection,
    object: &Object,
    named: &[DocumentKey],
    extent: Extent,
) -> Result<Option<Snapshot>> {
    let sap = &Reads::new(sap);
    // Such a document is the metadata itself, which has only one version.
    let is_in_metadata = |key: &DocumentKey| {
        let document = object.document(*key);
        document.is_live() && document.spec().is_some_and(|spec| spec.is_metadata())
    };
    let mut wanted: BTreeSet<_> = named.iter().copied().filter(|_| object.kind.has_documents()).collect();
    let first = wanted.iter().copied().filter(|key| !is_in_metadata(key)).collect();
    let (Some(xml), mut read) = try_join(read_metadata(sap, object), read_all(sap, object, &first)).await? else {
        return Ok(None);
    };
    let metadata = metadata::parse(&xml).map_err(|error| error.context(object))?;
    let mut state = ObjectState { attributes: Attributes::parse(&xml, &metadata)?, documents: Vec::new() };
    let decoded = |key| Ok::<_, Error>(DocumentState::active(key, object.document(key).format().decode(&xml)?));
    wanted.extend(keys(object, &metadata, extent).into_iter().filter(|_| object.kind.has_documents()));
    let rest = wanted.iter().copied().filter(|key| !first.contains(key) && !is_in_metadata(key)).collect();
    read.extend(read_all(sap, object, &rest).await?);
    for both in read {
        state.set(both.confirmed(object, &metadata)?);
    }
    mark_drafts(sap, object, &metadata, &mut state.documents).await?;
    for key in wanted.into_iter().filter(is_in_metadata) {
        state.set(decoded(key)?);
    }
    let mut unusual_attributes = None;
    if let Some(spec) = object.kind.attributes().filter(|_| extent == Extent::Whole) {
        let is_unusual = |it: &DocumentState| {
            !spec.format.is_template(it.latest(), &[metadata.description.trim_end()])
                || header_field(it.latest(), "abapLanguageVersion").is_some_and(|version| version != "standard")
        };
        unusual_attributes = Some(decoded(spec.key)?).filter(is_unusual);
    }
    Ok(Some(Snapshot { metadata, state, unusual_attributes }))
}

async fn read_metadata(sap: &Reads<'_>, object: &Object) -> Result<Option<String>> {
    let request = metadata::request_for_draft(object);
    if request.target() != metadata::request(object).target() {
        let asked = sap.send(request).await.optional();
        if let Some(reply) = asked.map_err(|error| error.context(object))? {
            return Ok(Some(reply.body));
        }
    }
    metadata::read_xml(sap.connection, object).await.optional()
}

/// A text, or the 404 that came in its place.
type TextOr404 = Result<Canonical>;

struct BothVersions {
    key: DocumentKey,
    inactive: TextOr404,
    active: TextOr404,
}

impl BothVersions {
    /// A document is empty only where the metadata agrees. Otherwise it would be overwritten, and journalled as empty.
    fn confirmed(self, object: &Object, metadata: &Metadata) -> Result<DocumentState> {
        let document = object.document(self.key);
        let is_optional = document.spec().is_some_and(|spec| spec.presence != Presence::Always);
        let is_absent = is_optional && !metadata.lists(self.key);
        // A new object may have no text yet, and a new include none that is active.
        let may_be_unwritten =
            metadata.inactive_document(self.key).is_some() && (!is_optional || self.inactive.is_ok());
        let confirm = |text: TextOr404| match text {
            Err(error) if is_absent || (may_be_unwritten && error.code == Code::NotFound) => Ok(Canonical::default()),
            Err(error) => Err(unreadable(&document, error)),
            text => text,
        };
        let (latest, active) = (confirm(self.inactive)?, confirm(self.active)?);
        let draft = (!is_same_text(&latest, &active)).then_some(latest);
        Ok(DocumentState { draft, ..DocumentState::active(self.key, active) })
    }
}

fn unreadable(document: &Document, error: Error) -> Error {
    error.with_code(Code::SapError).context(format_args!("{document} exists, but cannot be read"))
}

async fn read_all(sap: &Reads<'_>, object: &Object, keys: &BTreeSet<DocumentKey>) -> Result<Vec<BothVersions>> {
    let read_both = |&key| async move {
        let document = object.document(key);
        let [inactive, active] = [Version::Inactive, Version::Active].map(|version| request(sap, &document, version));
        let (inactive, active) = try_join(inactive, active).await?;
        Ok::<_, Error>(BothVersions { key, inactive, active })
    };
    try_join_all(keys.iter().map(read_both).collect::<Vec<_>>()).await
}

/// The newest text of a document that is known to exist.
pub async fn read_latest(sap: &Connection, document: &Document) -> Result<Canonical> {
    request(&Reads::new(sap), document, Version::Inactive).await?.map_err(|error| unreadable(document, error))
}

/// A class that was never written reads as empty.
async fn request(sap: &Reads<'_>, document: &Document, version: Version) -> Result<TextOr404> {
    let active_metadata = || sap.send(metadata::request_for_active(&document.object));
    match sap.send(source::request(document, version)).await {
        Ok(reply) => document.format().decode(&reply.body).map(Ok).map_err(|error| error.context(document)),
        Err(error) if error.status() == Some(404) => Ok(Err(error)),
        Err(error) if source::is_unwritten(document, &error, active_metadata()).await? => Ok(Ok(Canonical::default())),
        Err(error) => Err(error.context(document)),
    }
}

/// An inactive document that reads the same in both versions may have no active one: SAP then sends the draft twice.
async fn mark_drafts(sap: &Reads<'_>, object: &Object, metadata: &Metadata, read: &mut [DocumentState]) -> Result<()> {
    let inactive = keys(object, metadata, Extent::Named);
    let is_unclear = |document: &DocumentState| {
        inactive.contains(&document.key) && (document.draft.is_none() || document.active.as_deref() == Some(""))
    };
    if !read.iter().any(is_unclear) {
        return Ok(());
    }
    let never_active = match sap.send(metadata::request_for_active(object)).await.optional()? {
        Some(reply) => keys(object, &metadata::parse(&reply.body)?, Extent::Named),
        None => inactive.clone(),
    };
    for document in read.iter_mut().filter(|document| is_unclear(document)) {
        document.draft = Some(document.latest().clone());
        document.active = document.active.take().filter(|_| !never_active.contains(&document.key));
    }
    Ok(())
}
