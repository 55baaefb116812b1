//! Reading all sources of one object from SAP.

use futures_util::future::join_all;

use super::Gap;
use crate::abap::document::Presence;
use crate::abap::object::{Document, Object};
use crate::adt::source::{self, Source, Version};
use crate::adt::{function_group, metadata};
use crate::error::Code;
use crate::workbench::{Workbench, locate};

pub type Read = Result<(Document, Source), Gap>;

pub struct Reader<'a> {
    pub bench: &'a Workbench,
    pub version: Version,
    /// Sources that SAP need not send again while their ETags hold.
    pub known: &'a [(Document, Source)],
    /// Whether the object has the documents that are created on demand, if that is known.
    pub has_on_demand: Option<bool>,
}

impl<'a> Reader<'a> {
    pub fn new(bench: &'a Workbench, version: Version) -> Self {
        Self { bench, version, known: &[], has_on_demand: None }
    }

    pub async fn object(&self, object: &Object) -> Vec<Read> {
        if object.kind.has_members() {
            return match function_group::members(&self.bench.sap, &object.name).await {
                Ok(mut members) => {
                    members.sort();
                    self.documents(std::iter::once(object).chain(&members).map(Object::main)).await
                }
                Err(error) => vec![Err(Gap::new(object, error))],
            };
        }
        if object.kind.spec().served_as.is_some() {
            let read = locate::source(self.bench, &object.main(), self.version).await;
            return vec![read.map(|(_, source)| (object.main(), source)).map_err(|error| Gap::new(object, error))];
        }
        self.own_documents(object).await
    }

    /// As a user names it: a class or group stands for all its sources, and a program may be an include.
    pub async fn named(&self, document: Document) -> Vec<Read> {
        let kind = document.object.kind;
        if document.key.is_main() && (kind.has_members() || kind.has_includes() || kind.spec().owner.is_some()) {
            return self.object(&document.object).await;
        }
        vec![locate::source(self.bench, &document, self.version).await.map_err(|error| Gap::new(document, error))]
    }

    /// Asks for the documents that most objects have, and for the metadata only if that leaves a doubt.
    async fn own_documents(&self, object: &Object) -> Vec<Read> {
        let expected = object.kind.spec().documents.iter().filter(|spec| match spec.presence {
            Presence::Always | Presence::Usual => true,
            Presence::CreatedOnDemand => self.has_on_demand != Some(false),
            Presence::OnlyInOldObjects | Presence::OnRequest => false,
        });
        let expected: Vec<_> = expected.collect();
        let reads = self.documents(expected.iter().map(|spec| object.document(spec.key)).collect::<Vec<_>>()).await;
        if reads.iter().all(Result::is_err) {
            return reads.into_iter().take(1).collect();
        }
        let mut reads: Vec<_> = expected.into_iter().zip(reads).collect();
        // ADT's own word is enough for a document that nothing else speaks of.
        reads.retain(|(spec, read)| {
            let may_be_absent = spec.presence == Presence::CreatedOnDemand && self.has_on_demand.is_none();
            !(may_be_absent && read.as_ref().is_err_and(|gap| gap.error.code == Code::NotFound))
        });
        let is_404 = |read: &Read| read.as_ref().is_err_and(|gap| gap.error.status() == Some(404));
        if reads.iter().any(|(_, read)| is_404(read))
            && let Ok(metadata) = metadata::read(&self.bench.sap, object).await
            && !metadata.includes.is_empty()
        {
            reads.retain(|(spec, read)| !is_404(read) || metadata.lists(spec.key));
            let is_unread = |key| metadata.lists(key) && reads.iter().all(|(spec, _)| spec.key != key);
            let unread: Vec<_> = object.kind.spec().documents.iter().filter(|spec| is_unread(spec.key)).collect();
            let further = self.documents(unread.iter().map(|spec| object.document(spec.key)).collect::<Vec<_>>()).await;
            reads.extend(unread.into_iter().zip(further));
        }
        reads.into_iter().map(|(_, read)| read).collect()
    }

    pub async fn documents(&self, documents: impl IntoIterator<Item = Document>) -> Vec<Read> {
        let read = |document: Document| async move {
            let known = self.known.iter().find(|(known, _)| *known == document).map(|(_, source)| source);
            match source::reread(&self.bench.sap, &document, self.version, known).await {
                Ok(source) => Ok((document, source)),
                Err(error) => Err(Gap::new(document, error)),
            }
        };
        join_all(documents.into_iter().map(read)).await
    }
}
