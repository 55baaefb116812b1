//! Getting one object's sources: from the mirror where SAP confirms them, otherwise from SAP.

use futures_util::future::join;

use super::reader::{Read, Reader};
use super::stamps::{self, Stamp};
use super::table_queries::TableQueries;
use crate::abap::document::Presence;
use crate::abap::object::{Document, Object};
use crate::adt::metadata;
use crate::adt::source::{Source, Version};
use crate::error::Code;
use crate::workbench::Workbench;
use crate::workbench::mirror::{Copy, Mirror, PackedCopy};

/// What is known of an object before any of its source is read.
pub struct CachedRead {
    version: Version,
    stamp: Option<Stamp>,
    copy: Option<Copy>,
}

impl CachedRead {
    /// One for each object.
    pub async fn prepare(queries: Option<&TableQueries>, objects: &[&Object], version: Version) -> Vec<Self> {
        let Some(queries) = queries else { return objects.iter().map(|_| Self::new(version, None, None)).collect() };
        let (stamps, copies) = join(stamps::of(queries, objects), queries.mirror.copies(objects)).await;
        stamps.into_iter().zip(copies).map(|(stamp, copy)| Self::new(version, stamp, copy)).collect()
    }

    fn new(version: Version, stamp: Option<Stamp>, copy: Option<Copy>) -> Self {
        // A draft that came after the stamp and is discarded later would otherwise be kept under that stamp.
        let is_all_active = stamp.as_ref().is_some_and(|stamp| stamp.exists && !stamp.has_draft);
        Self { version: if is_all_active { Version::Active } else { version }, stamp, copy }
    }

    /// The stamp as the mirror keeps it.
    fn stored_stamp(&self) -> Option<String> {
        let version = if self.version == Version::Active { "active" } else { "draft" };
        self.stamp.as_ref().filter(|stamp| stamp.exists).map(|stamp| format!("{} {version}", stamp.digest))
    }

    /// Whether the stamps show that the copy is current; `None` where they cannot tell.
    pub fn is_current(&self) -> Option<bool> {
        Some(*self.copy.as_ref()?.stamp.as_ref()? == self.stored_stamp()?)
    }

    pub async fn run(mut self, bench: &Workbench, mirror: Option<&Mirror>, object: &Object) -> Vec<Read> {
        // An ETag holds only the newest time, which an imported older part leaves as it is. So stamps overrule it.
        let is_current = self.is_current();
        let known = self.copy.take().filter(|_| is_current != Some(false)).map(|copy| copy.sources);
        let has_on_demand = self.stamp.as_ref().filter(|stamp| stamp.exists).map(|stamp| stamp.has_on_demand);
        // An older vsp may have stored a copy without an include that it could not read.
        let is_whole = |sources: &[(Document, Source)]| {
            let mut specs = sources.iter().filter_map(|(document, _)| document.spec());
            has_on_demand != Some(true) || specs.any(|spec| spec.presence == Presence::CreatedOnDemand)
        };
        let known = match known {
            Some(sources) if is_current == Some(true) && is_whole(&sources) => {
                return sources.into_iter().map(Ok).collect();
            }
            // Read the text again before storing a new stamp: an ETag can miss an imported part.
            Some(sources) if self.stored_stamp().is_some() && are_covered(&sources) => Vec::new(),
            known => known.unwrap_or_default(),
        };
        let reads = Reader { known: &known, has_on_demand, ..Reader::new(bench, self.version) }.object(object).await;
        let is_missing = |read: &Read| read.as_ref().is_err_and(|gap| gap.error.code == Code::NotFound);
        if reads.iter().all(is_missing) && self.is_gone(bench, object).await {
            // Only its entry in the directory is left.
            return Vec::new();
        }
        let sources: Vec<_> = reads.iter().flatten().collect();
        let is_stamped_whole = sources.len() == reads.len() && are_covered(sources.iter().copied());
        let stored_stamp = self.stored_stamp().filter(|_| is_stamped_whole);
        if let Some(mirror) = mirror
            && (stored_stamp.is_some() || !sources.iter().copied().eq(&known))
            && let Some(copy) = PackedCopy::new(stored_stamp, &sources)
        {
            mirror.keep(object, copy).await;
        }
        reads
    }

    /// Whether more than its missing source shows that the object does not exist.
    async fn is_gone(&self, bench: &Workbench, object: &Object) -> bool {
        if let Some(stamp) = &self.stamp {
            return !stamp.exists;
        }
        metadata::read(&bench.sap, object).await.is_err_and(|error| error.code == Code::NotFound)
    }
}

fn are_covered<'a>(sources: impl IntoIterator<Item = &'a (Document, Source)>) -> bool {
    sources.into_iter().all(|(document, _)| stamps::covers(&document.object))
}
