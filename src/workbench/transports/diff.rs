//! What a request changes, as one diff between the versions that SAP keeps.

use std::collections::{BTreeSet, HashMap};

use futures_util::future::{join_all, try_join};
use futures_util::{StreamExt, stream};
use serde::Serialize;

use super::contents::{Contents, Item, gap, has_versions};
use super::version_pair::{Pair, Reviewed};
use crate::abap::name::TransportNumber;
use crate::abap::object::{Document, Object};
use crate::adt::cts;
use crate::adt::versions::{self, ACTIVE, DRAFT, Revision};
use crate::error::{Error, Result};
use crate::workbench::Workbench;
use crate::workbench::change::unified;
use crate::workbench::job::Job;

const DELETED_SINCE: &str = "Deleted by this request or since, so no change can be shown";

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RequestDiff {
    /// Lines that start with `#` say all that the lists below do, and name the versions of each file.
    pub diff: String,
    /// Files whose pair of versions is a guess.
    pub guessed: Vec<String>,
    /// Sources with a draft, which the diff leaves out.
    pub drafts: Vec<String>,
    pub not_compared: Vec<String>,
    pub deleted: Vec<String>,
    pub unread: Vec<String>,
}

struct Source<'a> {
    item: &'a Item,
    document: Document,
    feed: Vec<Revision>,
}

pub async fn of(bench: &Workbench, job: &Job, number: &TransportNumber) -> Result<RequestDiff> {
    let bench = &bench.batched();
    let contents = Contents::read(bench, number).await?;
    let (compared, listed): (Vec<_>, Vec<_>) = contents.items.iter().partition(|item| has_versions(&item.object));
    let mut result = RequestDiff {
        not_compared: listed.iter().map(|item| item.object.to_string()).chain(contents.unknown.clone()).collect(),
        deleted: contents.deleted.iter().map(Object::to_string).collect(),
        unread: contents.unread.clone(),
        ..RequestDiff::default()
    };
    let sources = result.read_feeds(bench, &compared).await;
    let reviewed = reviewed(bench, &contents, &sources).await;
    let pairs: Vec<_> = sources.iter().map(|source| compare(bench, &reviewed, source)).collect();
    let mut pairs = stream::iter(pairs).buffered(bench.sap.reads_at_once()).enumerate();
    let (mut files, mut unchanged) = (String::new(), 0);
    while let Some((at, outcome)) = pairs.next().await {
        job.report(at + 1, Some(sources.len()), "comparing versions");
        let Source { document, feed, .. } = &sources[at];
        let draft = feed.iter().find(|version| version.version == DRAFT).filter(|_| contents.request.is_open());
        result.drafts.extend(draft.map(|draft| format!("{document} by {}", draft.author)));
        match outcome {
            Ok(Some((pair, diff))) if !diff.is_empty() || pair.doubt.is_some() => {
                result.guessed.extend(pair.doubt.map(|_| document.file_name()));
                files += &heading(document, &pair, diff.is_empty());
                files += &diff;
            }
            Ok(Some(_)) => unchanged += 1,
            Ok(None) if draft.is_some() => {}
            Ok(None) => result.unread.push(gap(document, &Error::sap("SAP lists no active or released version"))),
            Err(error) => result.unread.push(gap(document, &error)),
        }
    }
    result.diff = result.summary(&contents, number, unchanged) + &files;
    Ok(result)
}

async fn reviewed<'a>(bench: &Workbench, contents: &'a Contents, sources: &[Source<'_>]) -> Reviewed<'a> {
    let request = &contents.request;
    let released_on = (!request.is_open()).then(|| request.changed_at.get(..8).unwrap_or_default());
    let mut reviewed = Reviewed { numbers: contents.numbers(), released_on, is_copies: HashMap::new() };
    let mut asked = BTreeSet::new();
    // Each transport of copies that is found brings the version below it into play.
    loop {
        let deciding = sources.iter().flat_map(|source| reviewed.deciding(&source.feed));
        let numbers = deciding.filter_map(|version| TransportNumber::new(&version.transport).ok());
        let others: Vec<_> = numbers.filter(|number| asked.insert(number.clone())).collect();
        if others.is_empty() {
            return reviewed;
        }
        let read = join_all(others.iter().map(|other| cts::read(&bench.sap, other))).await;
        let known =
            others.iter().zip(read).filter_map(|(other, read)| Some((other.to_string(), read.ok()?.is_copies())));
        reviewed.is_copies.extend(known);
    }
}

async fn compare<'a>(
    bench: &Workbench,
    reviewed: &Reviewed<'_>,
    source: &'a Source<'_>,
) -> Result<Option<(Pair<'a>, String)>> {
    let Some(mut pair) = reviewed.pair(&source.feed) else { return Ok(None) };
    if pair.before.is_none() && source.item.only.is_some() {
        pair.doubt = pair.doubt.or(Some("the request holds only a part, and SAP keeps no earlier version"));
    }
    let before = async {
        match pair.before {
            Some(before) => versions::read(&bench.sap, &before.uri).await.map(Some),
            None => Ok(None),
        }
    };
    let (before, after) = try_join(before, versions::read(&bench.sap, &pair.after.uri)).await?;
    Ok(Some((pair, unified(&source.document.file_name(), before.as_deref(), Some(&after)))))
}

fn heading(document: &Document, pair: &Pair, is_same: bool) -> String {
    let name = |version: &Revision| match (version.version.as_str(), version.transport.as_str()) {
        (ACTIVE, _) => "active".to_owned(),
        (number, "") => number.to_owned(),
        (number, request) => format!("{number} ({request})"),
    };
    let before = pair.before.map_or("new".into(), name);
    let same = if is_same { ", no difference" } else { "" };
    let doubt = pair.doubt.map(|doubt| format!(". GUESS: {doubt}")).unwrap_or_default();
    format!("# {document}: {before} -> {}{same}{doubt}\n", name(pair.after))
}

impl RequestDiff {
    async fn read_feeds<'a>(&mut self, bench: &Workbench, items: &[&'a Item]) -> Vec<Source<'a>> {
        let wanted: Vec<_> =
            items.iter().flat_map(|item| item.documents().into_iter().map(|document| (*item, document))).collect();
        let feeds = join_all(wanted.iter().map(|(_, document)| versions::list(&bench.sap, document))).await;
        let mut sources = Vec::new();
        for ((item, document), feed) in wanted.into_iter().zip(feeds) {
            match feed {
                Ok(feed) => sources.push(Source { item, document, feed }),
                Err(error) => self.unread.push(gap(&document, &error)),
            }
        }
        for item in items {
            let gone = item.only.iter().flatten().filter(|key| !item.metadata.lists(**key));
            self.deleted.extend(gone.map(|key| item.object.document(*key).to_string()));
        }
        sources
    }

    fn summary(&self, contents: &Contents, number: &TransportNumber, unchanged: usize) -> String {
        let request = &contents.request;
        let named = request.find(number.as_str()).unwrap_or(request);
        let state = if named.is_open() { "modifiable" } else { "released" };
        let mut lines = vec![format!("{number} by {}, {state}: {}", named.owner, named.description)];
        if named.number != request.number {
            lines.push("Versions belong to requests, so these sources show the other tasks' changes too.".into());
        }
        if named.with_tasks().all(|part| part.objects.is_empty()) {
            lines.push("It holds no objects.".into());
        }
        for (label, list) in [
            ("COULD NOT BE READ", &self.unread),
            ("Draft, not shown", &self.drafts),
            (if named.is_open() { "No longer exists" } else { DELETED_SINCE }, &self.deleted),
            ("Not compared", &self.not_compared),
        ] {
            lines.extend(list.iter().map(|item| format!("{label}: {item}")));
        }
        lines.extend((unchanged > 0).then(|| format!("Unchanged: {}", crate::text::count(unchanged, "source"))));
        lines.iter().map(|line| format!("# {}\n", line.replace(['\r', '\n'], " "))).collect()
    }
}
