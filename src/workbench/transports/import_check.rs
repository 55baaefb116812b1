//! What would break when requests are imported together: drafts, and objects that do not travel with them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use futures_util::future::{join_all, try_join_all};
use serde::Serialize;

use super::contents::{Contents, Item, gap, has_versions};
use super::drafts;
use super::used_names::{self, Kinds};
use crate::abap::kind::Kind;
use crate::abap::name::{ObjectName, PackageName, TransportNumber};
use crate::abap::object::{Document, Object};
use crate::adt::cts;
use crate::adt::cts::check::{self, RequestHeader};
use crate::adt::source::{self, Version};
use crate::adt::versions::{self, ACTIVE, DRAFT};
use crate::adt::{metadata, search};
use crate::error::{Code, Result};
use crate::policy::Operation;
use crate::workbench::Workbench;
use crate::workbench::job::Job;

/// For so many users of one object the name is given.
const MAX_USERS: usize = 3;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ImportCheck {
    pub checked_objects: usize,
    pub findings: Vec<Finding>,
    /// What may well be intended.
    pub warnings: Vec<Finding>,
    /// Entries whose content vsp cannot read, and deleted objects.
    pub not_checked: Vec<String>,
    pub unread: Vec<String>,
}

#[derive(Serialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub object: String,
    pub message: String,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum FindingKind {
    Inactive,
    Local,
    OnlyInOtherRequest,
    Deleted,
    ChangedInOtherRequest,
    NeverReleased,
    NoTarget,
}

/// An object that the requests use and do not hold.
#[derive(Default)]
struct Use {
    package: Option<PackageName>,
    users: BTreeSet<String>,
}

/// For an object that only released requests hold: the numbers of the last named one and its tasks.
type ReleasedIn = HashMap<Object, Vec<String>>;

pub async fn of(bench: &Workbench, job: &Job, numbers: &[TransportNumber]) -> Result<ImportCheck> {
    bench.policy.allows(Operation::Search)?;
    let bench = &bench.batched();
    let all = try_join_all(numbers.iter().map(|number| Contents::read(bench, number))).await?;
    let mut result = ImportCheck::default();
    let (mut items, mut all_deleted, mut requests) = (Vec::new(), Vec::new(), BTreeSet::new());
    let (mut released, mut open) = (ReleasedIn::new(), BTreeSet::new());
    for Contents { request, items: own, deleted, unknown, unread } in all {
        if requests.insert(request.number.clone()) && request.target.is_empty() {
            let message = format!("{} has no target system, so nothing imports it", request.number);
            result.warnings.push(Finding { kind: FindingKind::NoTarget, object: request.number.clone(), message });
        }
        // A released request has been exported, so later drafts are not its own.
        let (drafts, unseen) = drafts::among(bench, if request.is_open() { &own } else { &[] }).await;
        result.findings.extend(drafts.iter().map(|draft| Finding {
            kind: FindingKind::Inactive,
            object: draft.document.to_string(),
            message: draft.to_string(),
        }));
        result.not_checked.extend(deleted.iter().map(|object| format!("{object} (deleted)")).chain(unknown));
        result.unread.extend(unread.into_iter().chain(unseen));
        if !request.is_open() {
            let numbers: Vec<_> = request.with_tasks().map(|part| part.number.clone()).collect();
            released.extend(own.iter().map(|item| (item.object.clone(), numbers.clone())));
        } else {
            open.extend(own.iter().map(|item| item.object.clone()));
            all_deleted.extend(deleted);
        }
        items.extend(own);
    }
    released.retain(|object, _| !open.contains(object));
    result.checked_objects = items.iter().map(|item| &item.object).collect::<BTreeSet<_>>().len();
    job.report(0, None, "looking up what the objects use");
    let uses = result.uses(bench, &items, &all_deleted, &released).await;
    result.add_incomplete(bench, &items, &open).await;
    let verdicts = join_all(uses.iter().map(|(object, used)| judge(bench, object, used, &requests))).await;
    for (object, verdict) in uses.keys().zip(verdicts) {
        match verdict {
            Ok(Some(found @ Finding { kind: FindingKind::ChangedInOtherRequest | FindingKind::NeverReleased, .. })) => {
                result.warnings.push(found)
            }
            Ok(found) => result.findings.extend(found),
            // Old releases have no URI for some kinds, such as packages.
            Err(error) if error.sap_type() == "uriMappingError" => {
                result.not_checked.push(format!("whether {object} is in another request"));
            }
            Err(error) => result.unread.push(gap(object, &error)),
        }
    }
    let mut seen = BTreeSet::new();
    result.findings.retain(|finding| seen.insert(finding.message.clone()));
    result.unread.retain(|gap| seen.insert(gap.clone()));
    Ok(result)
}

impl ImportCheck {
    /// A part of an object cannot be imported where the rest has never arrived.
    async fn add_incomplete(&mut self, bench: &Workbench, items: &[Item], open: &BTreeSet<Object>) {
        let is_whole = |object: &&Object| items.iter().any(|item| item.object == **object && item.only.is_none());
        let parts: Vec<_> = open.iter().filter(|object| !is_whole(object)).collect();
        for (object, found) in parts.iter().zip(join_all(parts.iter().map(|it| has_earlier_version(bench, it))).await) {
            match found {
                Ok(Some(false)) => self.warnings.push(Finding {
                    kind: FindingKind::NeverReleased,
                    object: object.to_string(),
                    message: format!("{object} travels only in part, and has no released version"),
                }),
                Ok(_) => {}
                Err(error) => self.unread.push(gap(object, &error)),
            }
        }
    }

    async fn uses(
        &mut self,
        bench: &Workbench,
        items: &[Item],
        deleted: &[Object],
        released: &ReleasedIn,
    ) -> BTreeMap<Object, Use> {
        let mut mentions = self.mentions(bench, items, released).await;
        // No request is spent on the requests' own objects.
        let is_own = |name: &ObjectName, kinds: Kinds| {
            items.iter().any(|item| item.object.name == *name && kinds.contains(&item.object.kind))
        };
        mentions.retain(|(name, kinds), _| !is_own(name, kinds));
        for ((name, kinds), users) in &mentions {
            for object in deleted.iter().filter(|object| object.name == *name && kinds.contains(&object.kind)) {
                let message = format!("{object} is deleted; needed by {}", listed(users));
                self.findings.push(Finding { kind: FindingKind::Deleted, object: object.to_string(), message });
            }
        }
        let names: BTreeSet<_> = mentions.keys().map(|(name, _)| name).collect();
        let mut hits = HashMap::new();
        for (name, found) in
            names.iter().zip(join_all(names.iter().map(|name| search::all_named(&bench.sap, name))).await)
        {
            match found {
                Ok(found) => drop(hits.insert(*name, found)),
                Err(error) => self.unread.push(gap(name, &error)),
            }
        }
        let mut uses: BTreeMap<Object, Use> = BTreeMap::new();
        for ((name, kinds), users) in &mentions {
            for hit in hits.get(name).into_iter().flatten() {
                let Some(kind) = Kind::from_adt_type(&hit.adt_type).filter(|kind| kinds.contains(kind)) else {
                    continue;
                };
                let in_group = Object::from_url(&hit.uri).ok().filter(|_| kind.is_in_group());
                let used = uses.entry(in_group.unwrap_or_else(|| Object::new(kind, name.clone()))).or_default();
                used.package = PackageName::new(&hit.package).ok();
                used.users.extend(users.iter().cloned());
            }
        }
        for item in items.iter().filter(|item| item.only.is_none() && item.object.holder().is_none()) {
            let own = if item.object.kind.is_package() { &item.metadata.superpackage } else { &item.metadata.package };
            let Some(package) = own else { continue };
            let used = uses.entry(Object::package(package)).or_default();
            used.package = Some(package.clone());
            used.users.insert(item.object.to_string());
        }
        uses.retain(|object, _| items.iter().all(|item| item.object != *object));
        uses
    }

    /// The names in the texts, each with the sources that hold it.
    async fn mentions(
        &mut self,
        bench: &Workbench,
        items: &[Item],
        released: &ReleasedIn,
    ) -> BTreeMap<(ObjectName, Kinds), BTreeSet<String>> {
        let (readable, others): (Vec<_>, Vec<_>) = items.iter().partition(|item| item.object.kind.has_documents());
        self.not_checked.extend(others.iter().map(|item| item.object.to_string()));
        let documents: Vec<_> =
            readable.iter().filter(|item| !item.object.kind.is_package()).flat_map(|item| item.documents()).collect();
        let found = join_all(documents.iter().map(|document| names_in(bench, document, released))).await;
        let mut mentions: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for (document, names) in documents.iter().zip(found) {
            match names {
                Ok(names) => {
                    for name in names {
                        mentions.entry(name).or_default().insert(document.to_string());
                    }
                }
                Err(error) => self.unread.push(gap(document, &error)),
            }
        }
        mentions
    }
}

/// A released request has exported its own version. Where SAP lists none, the active text stands in.
async fn names_in(
    bench: &Workbench,
    document: &Document,
    released: &ReleasedIn,
) -> Result<BTreeSet<(ObjectName, Kinds)>> {
    let exported = match released.get(&document.object).filter(|_| has_versions(&document.object)) {
        Some(numbers) => {
            versions::list(&bench.sap, document).await?.into_iter().find(|it| numbers.contains(&it.transport))
        }
        None => None,
    };
    let text = match exported {
        Some(version) => versions::read(&bench.sap, &version.uri).await?,
        None => source::read(&bench.sap, document, Version::Active).await?.text,
    };
    Ok(used_names::in_text(document.object.kind, &text))
}

fn listed(users: &BTreeSet<String>) -> String {
    let more = (users.len() > MAX_USERS).then(|| format!("{} more", users.len() - MAX_USERS));
    users.iter().take(MAX_USERS).cloned().chain(more).collect::<Vec<_>>().join(", ")
}

async fn judge(bench: &Workbench, object: &Object, used: &Use, requests: &BTreeSet<String>) -> Result<Option<Finding>> {
    let package = match &used.package {
        Some(package) => package.clone(),
        None => metadata::read(&bench.sap, object).await?.guarded_package(object)?,
    };
    let finding = |kind, state: String| {
        let message = format!("{object} {state}; needed by {}", listed(&used.users));
        Ok(Some(Finding { kind, object: object.to_string(), message }))
    };
    let local = || finding(FindingKind::Local, format!("is local, in {package}"));
    if package.as_str().starts_with('$') {
        return local();
    }
    let check = check::check(&bench.sap, &object.uri(), &package, false).await?;
    match check.held_by {
        _ if check.is_local => local(),
        Some(RequestHeader { number, owner, .. }) if !requests.contains(number.as_str()) => {
            let request = format!("the open request {number} of {owner}");
            match has_earlier_version(bench, object).await? {
                Some(true) => finding(FindingKind::ChangedInOtherRequest, format!("has further changes in {request}")),
                Some(false) => finding(FindingKind::OnlyInOtherRequest, format!("is only in {request}")),
                None => finding(FindingKind::OnlyInOtherRequest, format!("is in {request}, and perhaps only there")),
            }
        }
        // An object that was imported may have no version here, so this is only a warning.
        None if has_versions(object) && has_earlier_version(bench, object).await? == Some(false) => {
            finding(FindingKind::NeverReleased, "is in no request, and has no released version".into())
        }
        _ => Ok(None),
    }
}

/// `None` where SAP lists no versions. A transport of copies does not count, since it reaches only one system.
async fn has_earlier_version(bench: &Workbench, object: &Object) -> Result<Option<bool>> {
    if !object.kind.has_source() {
        return Ok(None);
    }
    let all = match versions::list(&bench.sap, &object.main()).await {
        Err(error) if matches!(error.code, Code::NotFound | Code::NotSupported) => return Ok(None),
        all => all?,
    };
    for version in all.iter().filter(|one| ![ACTIVE, DRAFT].contains(&one.version.as_str())) {
        let Ok(number) = TransportNumber::new(&version.transport) else { return Ok(Some(true)) };
        // SAP answers with an error for a request of another system, which is then no copy of ours.
        match cts::read(&bench.sap, &number).await {
            Ok(request) if request.is_copies() => {}
            Err(error) if error.status().is_none() && error.code != Code::NotFound => return Err(error),
            _ => return Ok(Some(true)),
        }
    }
    Ok(Some(false))
}
