//! The stream of sources. Reads start while listing goes on, and only a window of them is held.

use std::collections::{HashSet, VecDeque};
use std::future::ready;
use std::sync::Arc;

use futures_util::stream::{self, BoxStream};
use futures_util::{StreamExt, TryStreamExt};

use super::reader::{Read, Reader};
use super::{Gap, Package, Scope, detached, listing};
use crate::abap::name::PackageName;
use crate::abap::object::Part;
use crate::adt::source::Version;
use crate::error::{Code, Result};
use crate::workbench::Workbench;
use crate::workbench::job::Job;

/// After so many the connection counts as lost. Before that, each is a gap.
const MAX_LOST_REPLIES: usize = 10;

#[derive(Clone, Debug)]
pub enum Found {
    /// Comes before its sources and its subpackages.
    Package(Package),
    Text(Text),
    Gap(Gap),
}

#[derive(Clone, Debug)]
pub struct Text {
    pub part: Part,
    pub package: PackageName,
    /// With LF line ends.
    pub text: String,
}

/// Dropping it stops the work.
pub struct Sources {
    stream: BoxStream<'static, Result<Vec<Found>>>,
    ready: VecDeque<Found>,
    lost_replies: usize,
    job: Job,
}

impl Sources {
    pub fn of(bench: &Arc<Workbench>, scope: Scope, version: Version, job: &Job) -> Self {
        let (scope, reader) = (Arc::new(scope), Arc::new(Reader { bench: bench.clone(), version }));
        let listings = listing::walk(bench.clone(), scope.clone());
        let steps = listings.map_ok(|listing| {
            let package = listing.package.clone();
            let reads = package.objects.into_iter().map(move |object| Ok((package.name.clone(), object)));
            let gaps = listing.gaps.into_iter().map(Found::Gap);
            let head = Err(std::iter::once(Found::Package(listing.package)).chain(gaps).collect::<Vec<_>>());
            stream::iter(std::iter::once(head).chain(reads).map(Ok))
        });
        let stream = steps.try_flatten().map_ok(move |step| {
            let (reader, scope) = (reader.clone(), scope.clone());
            detached(async move {
                let (package, object) = match step {
                    Ok(read) => read,
                    Err(head) => return Ok(head),
                };
                let found = reader.object(&object).await.into_iter().filter_map(|read| match read {
                    Ok((part, _)) if !scope.wants(part.object.kind) => None,
                    Ok((part, source)) => Some(Found::Text(Text { part, package: package.clone(), text: source.text })),
                    Err(gap) => Some(Found::Gap(gap)),
                });
                Ok(found.collect())
            })
        });
        Self { stream: stream.try_buffered(40).boxed(), ready: VecDeque::new(), lost_replies: 0, job: job.clone() }
    }

    /// `None` is the end. An `Err` is the end too, with the rest unread: a package that was named is missing,
    /// the connection is lost, or the job was cancelled.
    pub async fn next(&mut self) -> Result<Option<Found>> {
        while self.ready.is_empty() {
            let Some(found) = self.job.unless_cancelled(self.stream.try_next()).await? else { return Ok(None) };
            self.ready = found.into();
        }
        match self.ready.pop_front() {
            Some(Found::Gap(gap)) if gap.is_about_connection() => {
                self.lost_replies += 1;
                let is_hopeless = self.lost_replies >= MAX_LOST_REPLIES || gap.error.code == Code::LogonFailed;
                if is_hopeless { Err(gap.into_error()) } else { Ok(Some(Found::Gap(gap))) }
            }
            found => Ok(found),
        }
    }

    /// What the user should know of how the sources were read.
    pub fn notes(&self) -> Vec<String> {
        Vec::new()
    }
}

/// The sources of the objects and class includes that are named, each once, straight from SAP.
pub fn of_parts(bench: &Arc<Workbench>, parts: Vec<Part>, version: Version) -> BoxStream<'static, Result<Read>> {
    let reader = Arc::new(Reader { bench: bench.clone(), version });
    let reads = stream::iter(parts).map(move |part| {
        let reader = reader.clone();
        detached(async move { Ok(stream::iter(reader.named(part).await).map(Ok)) })
    });
    let mut seen = HashSet::new();
    let is_new = move |read: &Read| ready(read.as_ref().map_or(true, |(part, _)| seen.insert(part.clone())));
    reads.buffered(bench.settings.preferences.connection.concurrency).try_flatten().try_filter(is_new).boxed()
}
