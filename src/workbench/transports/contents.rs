//! The objects behind the entries of a request and its tasks.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use futures_util::future::join_all;

use crate::abap::document::DocumentKey;
use crate::abap::name::TransportNumber;
use crate::abap::object::{Document, Object};
use crate::adt::cts::{self, TransportRequest};
use crate::adt::function_group;
use crate::adt::metadata::Metadata;
use crate::error::{Code, Error, Result};
use crate::policy::Operation;
use crate::workbench::{Workbench, locate};

pub struct Contents {
    /// For a task's number, its request.
    pub request: TransportRequest,
    /// A whole function group is followed by its members.
    pub items: Vec<Item>,
    /// Objects that SAP no longer has.
    pub deleted: Vec<Object>,
    /// Entries of a kind that vsp does not know, or that this system does not serve.
    pub unknown: Vec<String>,
    /// Each with the reason.
    pub unread: Vec<String>,
}

pub struct Item {
    pub object: Object,
    pub metadata: Metadata,
    /// The documents that its entries are limited to. `None` if one of them is for the whole object.
    pub only: Option<BTreeSet<DocumentKey>>,
    /// Whether SAP shows that the request locks it.
    pub is_locked: bool,
}

impl Item {
    pub fn documents(&self) -> Vec<Document> {
        let keys = self.metadata.documents().map(|(key, _)| key);
        let keys: BTreeSet<_> = keys.filter(|key| self.only.as_ref().is_none_or(|only| only.contains(key))).collect();
        keys.into_iter().map(|key| self.object.document(key)).collect()
    }
}

/// What the entries say about one object.
#[derive(Clone)]
struct Extent {
    only: Option<BTreeSet<DocumentKey>>,
    is_locked: bool,
}

/// For the others, no list of versions is known to work.
pub fn has_versions(Object { kind, .. }: &Object) -> bool {
    kind.has_source() && !kind.has_members() && !kind.is_included_by_parent() && !kind.is_text_elements()
}

/// What could not be read, and why.
pub fn gap(subject: &impl Display, error: &Error) -> String {
    let subject = subject.to_string();
    let message = error.clone().without_context(&subject).message;
    format!("{subject}: {}: {}", error.code, message.split_whitespace().collect::<Vec<_>>().join(" "))
}

impl Contents {
    /// For a job that goes on to read the objects.
    pub async fn read(bench: &Workbench, number: &TransportNumber) -> Result<Self> {
        bench.policy.allows(Operation::ReadTransports)?;
        bench.policy.allows(Operation::Read)?;
        bench.policy.allows_transport(number)?;
        Ok(Self::of(bench, cts::read(&bench.sap, number).await?, number).await)
    }

    /// A task has only its own entries.
    pub async fn of(bench: &Workbench, request: TransportRequest, number: &TransportNumber) -> Self {
        let (mut wanted, mut unknown) = (BTreeMap::new(), BTreeSet::new());
        let parts = request.find(number.as_str()).into_iter().flat_map(TransportRequest::with_tasks);
        for entry in parts.flat_map(|part| &part.objects) {
            let Some(transported) = entry.transported() else {
                unknown.insert(entry.to_string());
                continue;
            };
            let extent =
                wanted.entry(transported.object).or_insert(Extent { only: Some(BTreeSet::new()), is_locked: false });
            extent.is_locked |= entry.locked;
            match (&mut extent.only, transported.only) {
                (Some(keys), Some(key)) => drop(keys.insert(key)),
                (only, _) => *only = None,
            }
        }
        let unknown = unknown.into_iter().collect();
        let mut contents = Self { request, items: Vec::new(), deleted: Vec::new(), unknown, unread: Vec::new() };
        contents.add(bench, wanted.into_iter().collect()).await;
        let members = contents.members(bench).await;
        contents.add(bench, members).await;
        contents
    }

    async fn add(&mut self, bench: &Workbench, wanted: Vec<(Object, Extent)>) {
        let found = join_all(wanted.iter().map(|(object, _)| find(bench, object))).await;
        for ((named, Extent { only, is_locked }), found) in wanted.into_iter().zip(found) {
            match found {
                Ok((object, _)) if self.items.iter().any(|item| item.object == object) => {}
                Ok((object, metadata)) => self.items.push(Item { object, metadata, only, is_locked }),
                Err(error) if error.code == Code::NotFound => self.deleted.push(named),
                Err(error) if error.code == Code::NotSupported => self.unknown.push(named.to_string()),
                Err(error) => self.unread.push(gap(&named, &error)),
            }
        }
    }

    async fn members(&mut self, bench: &Workbench) -> Vec<(Object, Extent)> {
        let mut all = Vec::new();
        for group in self.items.iter().filter(|item| item.object.kind.has_members() && item.only.is_none()) {
            // Whoever locks the group locks its members.
            let extent = Extent { only: None, is_locked: true };
            match function_group::written_members(&bench.sap, &group.object.name).await {
                Ok(members) => all.extend(members.into_iter().map(|member| (member, extent.clone()))),
                Err(error) => self.unread.push(gap(&format!("the members of {}", group.object), &error)),
            }
        }
        all
    }

    /// The numbers of the request and its tasks.
    pub fn numbers(&self) -> Vec<&str> {
        self.request.with_tasks().map(|part| part.number.as_str()).collect()
    }
}

/// The object that an entry names, which may lack its group or be of the kind that it is confused with.
pub(super) async fn find(bench: &Workbench, named: &Object) -> Result<(Object, Metadata)> {
    let object = locate::object(bench, named.kind, named.name.clone(), named.group.clone()).await?;
    locate::existing(bench, &object).await
}
