//! Two texts of one system: versions of a document, drafts and what is active, or two objects. Every character counts.

use std::str::FromStr;

use futures_util::future::{try_join, try_join_all};

use super::comparison::{Comparison, Lack};
use crate::abap::object::{Document, Object};
use crate::adt::source::Version;
use crate::adt::versions::{self, Revision};
use crate::adt::{attachments, fault, function_group};
use crate::error::{Error, Result};
use crate::text::excerpt;
use crate::workbench::change::{unified, unified_between};
use crate::workbench::snapshot::{self, Extent};
use crate::workbench::state::ObjectState;
use crate::workbench::{Workbench, dictionary_tables, draft_notes, locate};

const DRAFT_NUMBER: u32 = 99999;

/// How a caller names a version.
#[derive(Clone, Debug, PartialEq)]
pub enum Wanted {
    Active,
    Draft,
    Number(u32),
    Uri(String),
}

impl FromStr for Wanted {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        match (text.to_ascii_lowercase().as_str(), text.parse()) {
            ("active" | "current", _) | (_, Ok(0)) => Ok(Self::Active),
            ("draft" | "inactive", _) | (_, Ok(DRAFT_NUMBER)) => Ok(Self::Draft),
            (_, Ok(number)) => Ok(Self::Number(number)),
            _ if text.starts_with('/') => Ok(Self::Uri(text.into())),
            _ => Err(Error::invalid(format!("{:?} is not a version", excerpt(text, 40)))
                .hint("Give active, draft, or a number or a uri that GetRevisions lists.")),
        }
    }
}

/// From what is active to the drafts, whoever saved them. A main document stands for all that belongs to its object.
pub async fn drafts(bench: &Workbench, named: &Document) -> Result<Comparison> {
    let (object, _) = locate::existing(bench, &named.object).await?;
    require_history(&object)?;
    let mut objects = vec![object.clone()];
    if named.key.is_main() {
        if object.kind.has_members() {
            objects.extend(function_group::written_members(&bench.sap, &object.name).await?);
        }
        objects.extend(attachments::dependents(&bench.sap, &object, |_| true).await?);
    }
    let bench = &bench.batched();
    let read = |part: &Object| {
        let (part, is_named) = (part.clone(), *part == object);
        async move {
            match state_of(bench, &part.document(if is_named { named.key } else { Default::default() })).await {
                Err(error) if !is_named && fault::is_missing_service(&error) => {
                    Ok(Err(Lack::of_error(part, &bench.system.name, error)))
                }
                state => state.map(Ok),
            }
        }
    };
    let states = try_join_all(objects.iter().map(read).collect::<Vec<_>>()).await?;
    let (mut comparison, mut diffs, mut drafts) = (Comparison::between("active", "draft"), Vec::new(), Vec::new());
    for (part, state) in objects.iter().zip(states) {
        let documents = state.map_err(|lack| comparison.skipped.push(lack)).unwrap_or_default().documents;
        for text in documents.iter().filter(|text| named.key.is_main() || text.key == named.key) {
            let (document, Some(draft)) = (part.document(text.key), text.draft.as_deref()) else { continue };
            diffs.push(unified(&document.file_name(), text.active.as_deref(), Some(draft)));
            drafts.push(document);
        }
    }
    comparison.add(&object, &diffs);
    comparison.notes = draft_notes::of_all(bench, &drafts).await;
    comparison.notes.extend(drafts.is_empty().then(|| format!("{} has no draft.", object.document(named.key))));
    Ok(comparison)
}

pub async fn versions(bench: &Workbench, named: &Document, pair: [Wanted; 2]) -> Result<Comparison> {
    let (object, _) = locate::existing(bench, &named.object).await?;
    require_history(&object)?;
    let document = &object.document(named.key);
    let needs_list = pair.iter().any(|wanted| matches!(wanted, Wanted::Number(_) | Wanted::Uri(_)));
    let listed = if needs_list { versions::list(&bench.sap, document).await? } else { Vec::new() };
    let [old, new] = pair.each_ref().map(|wanted| read_version(bench, document, wanted, &listed));
    let ((from, old), (to, new)) = try_join(old, new).await?;
    let mut comparison = Comparison::between(from, to);
    comparison.add(document, &[unified(&document.file_name(), old.as_deref(), new.as_deref())]);
    if document.key.is_main() && (object.kind.has_includes() || object.kind.has_members()) {
        comparison
            .notes
            .push(format!("Only the main source of {object} was compared: each part has its own versions."));
    }
    Ok(comparison)
}

/// The version's label, and its text unless there is none.
async fn read_version(
    bench: &Workbench,
    document: &Document,
    wanted: &Wanted,
    listed: &[Revision],
) -> Result<(String, Option<String>)> {
    let is_meant = |revision: &&Revision| match wanted {
        Wanted::Number(number) => revision.version.parse() == Ok(*number),
        Wanted::Uri(uri) => revision.uri.eq_ignore_ascii_case(uri),
        Wanted::Active | Wanted::Draft => false,
    };
    match (wanted, listed.iter().find(is_meant)) {
        (_, Some(Revision { uri, version, .. })) => {
            let text = document.format().decode(&versions::read(&bench.sap, uri).await?)?;
            Ok((format!("version {version}"), Some(text.into())))
        }
        (Wanted::Active, _) => {
            let state = state_of(bench, document).await?;
            Ok(("active".into(), state.active(document.key).map(|text| text.to_string())))
        }
        (Wanted::Draft, _) => {
            let state = state_of(bench, document).await?;
            let draft = state.document(document.key).and_then(|text| text.draft.as_deref());
            let missing = || Error::not_found(format!("{document} has no draft")).hint("Compare with active.");
            Ok(("draft".into(), Some(draft.ok_or_else(missing)?.into())))
        }
        _ => {
            let numbers: Vec<_> = listed.iter().map(|revision| revision.version.as_str()).collect();
            Err(Error::not_found(format!("{document} has no such version"))
                .hint(format!("It has: {}. GetRevisions tells more.", excerpt(&numbers.join(", "), 200))))
        }
    }
}

async fn state_of(bench: &Workbench, Document { object, key }: &Document) -> Result<ObjectState> {
    let seen = snapshot::take(&bench.sap, object, &[*key], Extent::Whole).await?;
    seen.map(|seen| seen.state).ok_or_else(|| Error::not_found(format!("{object} has just been deleted")))
}

/// Fails for a kind that has neither drafts nor versions in ADT.
pub fn require_history(object: &Object) -> Result<()> {
    if object.kind.has_documents() && !object.kind.is_package() {
        return Ok(());
    }
    let hint = if object.kind.is_package() { "Name one of its objects." } else { "Look at them in SAP GUI." };
    Err(Error::not_supported(format!("ADT shows no drafts or versions of {object}")).hint(hint))
}

/// One document of each, as GetSource reads it.
pub async fn objects(bench: &Workbench, [old, new]: [Document; 2]) -> Result<Comparison> {
    let ((old, old_text, old_note), (new, new_text, new_note)) =
        try_join(latest(bench, old), latest(bench, new)).await?;
    let mut comparison = Comparison::between(&old, &new);
    let diff = unified_between((&old.file_name(), Some(&old_text)), (&new.file_name(), Some(&new_text)));
    comparison.add(&new, &[diff]);
    comparison.notes.extend(old_note.into_iter().chain(new_note));
    let has_parts = |it: &Document| it.key.is_main() && (it.object.kind.has_includes() || it.object.kind.has_members());
    if has_parts(&old) || has_parts(&new) {
        comparison.notes.push("Only the main source of a class or a function group was compared.".into());
    }
    Ok(comparison)
}

/// With a note if it is a draft, or comes from SAP's tables.
async fn latest(bench: &Workbench, document: Document) -> Result<(Document, String, Option<String>)> {
    if !dictionary_tables::is_only_way(document.object.kind) {
        match locate::source(bench, &document, Version::Latest).await {
            Ok((document, source)) => {
                let note = draft_notes::of_one(bench, &document, &source, Version::Latest, true).await;
                return Ok((document, source.text, note));
            }
            Err(error) if !dictionary_tables::can_replace(document.object.kind, &error) => return Err(error),
            Err(_) => {}
        }
    }
    let definition = dictionary_tables::read(bench, &document.object).await?;
    Ok((document, definition.text, Some(definition.note)))
}
