//! Getting one object's sources: from the mirror where SAP confirms them, otherwise from SAP.

use futures_util::future::join;

use super::reader::{Read, Reader};
use super::stamps::{self, Stamp};
use super::survey::Survey;
use crate::abap::object::{Object, Part};
use crate::adt::source::{Source, Version};
use crate::adt::{fault, metadata};
use crate::error::Code;
use crate::workbench::Workbench;
use crate::workbench::mirror::{Copy, Mirror};

/// What is known of an object before any of its source is read.
pub struct Errand {
    version: Version,
    stamp: Option<Stamp>,
    copy: Option<Copy>,
}

impl Errand {
    /// One for each object.
    pub async fn prepare(survey: Option<&Survey>, objects: &[&Object], version: Version) -> Vec<Self> {
        let Some(survey) = survey else { return objects.iter().map(|_| Self::new(version, None, None)).collect() };
        let (stamps, copies) = join(stamps::of(survey, objects), survey.mirror.copies(objects)).await;
        stamps.into_iter().zip(copies).map(|(stamp, copy)| Self::new(version, stamp, copy)).collect()
    }

    fn new(version: Version, stamp: Option<Stamp>, copy: Option<Copy>) -> Self {
        // A draft that came after the stamp and is discarded later would otherwise be kept under that stamp.
        let is_all_active = stamp.as_ref().is_some_and(|stamp| stamp.exists && !stamp.has_draft);
        Self { version: if is_all_active { Version::Active } else { version }, stamp, copy }
    }

    /// The stamp as the mirror keeps it.
    fn seal(&self) -> Option<String> {
        let version = if self.version == Version::Active { "active" } else { "draft" };
        self.stamp.as_ref().filter(|stamp| stamp.exists).map(|stamp| format!("{} {version}", stamp.digest))
    }

    /// Whether the stamps show that the copy is current; `None` where they cannot tell.
    pub fn is_current(&self) -> Option<bool> {
        Some(*self.copy.as_ref()?.stamp.as_ref()? == self.seal()?)
    }

    pub async fn run(self, bench: &Workbench, mirror: Option<&Mirror>, object: &Object) -> Vec<Read> {
        // An ETag holds only the newest time, which an imported older part leaves as it is. So stamps overrule it.
        let known = self.copy.as_ref().filter(|_| self.is_current() != Some(false)).and_then(Copy::sources);
        let known = match known {
            Some(sources) if self.is_current() == Some(true) => return sources.into_iter().map(Ok).collect(),
            // Nor may a stamp come to vouch for a text that only its ETag confirmed.
            Some(sources) if self.seal().is_some() && are_covered(&sources) => Vec::new(),
            known => known.unwrap_or_default(),
        };
        let lacks_tests = self.stamp.as_ref().is_some_and(|stamp| stamp.exists && !stamp.has_tests);
        let reads = Reader { known: &known, lacks_tests, ..Reader::new(bench, self.version) }.object(object).await;
        let is_missing = |read: &Read| read.as_ref().is_err_and(|gap| gap.error.code == Code::NotFound);
        if reads.iter().all(is_missing) && self.is_gone(bench, object).await {
            // Only its entry in the directory is left.
            return Vec::new();
        }
        let sources: Vec<_> = reads.iter().flatten().collect();
        let is_vouched_for = sources.len() == reads.len() && are_covered(sources.iter().copied());
        let seal = self.seal().filter(|_| is_vouched_for);
        if let Some(mirror) = mirror
            && (seal.is_some() || !sources.iter().copied().eq(&known))
            && let Some(copy) = Copy::pack(seal, &sources)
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
        metadata::read(&bench.sap, object).await.is_err_and(|error| fault::is_missing_object(&error))
    }
}

fn are_covered<'a>(sources: impl IntoIterator<Item = &'a (Part, Source)>) -> bool {
    sources.into_iter().all(|(part, _)| stamps::covers(&part.object))
}
