//! Other users' drafts. Writing would replace their only copy, and activating would publish it.

use std::collections::BTreeSet;

use super::context::TransactionContext;
use super::phases::Planned;
use crate::abap::document::DocumentKey;
use crate::abap::object::{Document, Object};
use crate::adt::{metadata, versions};
use crate::error::{Code, Error, Result};
use crate::workbench::journal::Action;
use crate::workbench::snapshot::{self, Extent, Snapshot};
use crate::workbench::state::ObjectState;
use crate::workbench::user;

/// Refuses another user's draft or, under `force`, marks it with its author.
pub(super) async fn review(context: &TransactionContext<'_>, object: &Object, seen: &mut Snapshot) -> Result<()> {
    // Either the metadata or the texts may be alone in showing a draft.
    let differing = seen.state.documents.iter().filter(|text| text.draft.is_some()).map(|text| text.key);
    let mut drafts: BTreeSet<_> =
        snapshot::keys(object, &seen.metadata, Extent::Named).into_iter().chain(differing).collect();
    if drafts.is_empty() && seen.metadata.state.is_inactive {
        drafts.insert(DocumentKey::Main);
    }
    for document in drafts.into_iter().map(|key| object.document(key)) {
        let mut author = match object.owner().is_some() || document.spec().is_some_and(|spec| spec.is_metadata()) {
            true => seen.metadata.state.changed_by.clone(),
            false => author(context, &document).await?,
        };
        if user::is(context.bench, &author).await? == Some(true) {
            let Some(first) = first_author(context, &document, &seen.state).await else { continue };
            author = first;
        }
        if !context.options.force {
            return Err(Error::new(
                Code::SourceDrift,
                format!("{document} has an inactive draft by {}", owner(&author)),
            )
            .hint(
                "Ask them to activate or discard it; `vsp get --version inactive` shows it. With `force`, an edit \
                     builds on it and activates it, and the journal keeps one that is overwritten.",
            )
            .detail("draftBy", &author));
        }
        let texts = seen.state.documents.iter_mut().filter(|text| text.key == document.key && text.draft.is_some());
        texts.for_each(|text| text.draft_by = Some(author.clone()));
    }
    Ok(())
}

fn owner(author: &str) -> &str {
    if author.is_empty() { "an unknown user" } else { author }
}

/// SAP names whoever saved a draft last. Only the journal knows one that vsp has put back for someone else.
async fn first_author(context: &TransactionContext<'_>, document: &Document, now: &ObjectState) -> Option<String> {
    if context.is_rollback || context.bench.settings.options.no_journal {
        return None;
    }
    let draft = now.document(document.key)?.draft.as_deref()?;
    // A journal that cannot be read stops the change before its first write.
    let records = context.bench.journal.with_foreign_drafts(&document.object).await.ok()?;
    let texts = records.iter().filter_map(|record| record.before.as_ref()?.document(document.key));
    texts.filter(|text| document.format().same(text.latest(), draft)).find_map(|text| text.draft_by.clone())
}

fn foreign<'a>(object: &'a Object, state: Option<&'a ObjectState>) -> impl Iterator<Item = (Document, &'a str)> {
    let texts = state.into_iter().flat_map(|state| &state.documents);
    texts.filter_map(|text| Some((object.document(text.key), owner(text.draft_by.as_deref()?))))
}

/// What a change that goes through does to other users' drafts.
pub(super) fn notes(item: &Planned) -> Vec<String> {
    if let Some(reversal) = &item.step.reverses {
        return restored(item.object(), reversal.record.before.as_ref()).collect();
    }
    let note = |(document, owner): (Document, &str)| {
        let is_written = item.due_writes().iter().any(|(key, _)| *key == document.key);
        let fate = match (is_written, item.activates) {
            _ if item.action == Action::Delete || item.unseen_drafts.contains(&document.key) => "is discarded",
            (true, true) => "is changed or replaced, and what stays of it is activated",
            (true, false) => "is changed or replaced",
            (false, true) => "is activated too",
            (false, false) => return None,
        };
        Some(format!("The draft of {document} by {owner} {fate}."))
    };
    foreign(item.object(), item.before.as_ref()).filter_map(note).collect()
}

/// For an object that was brought back to this state.
pub(super) fn restored<'a>(object: &'a Object, state: Option<&'a ObjectState>) -> impl Iterator<Item = String> {
    foreign(object, state).map(|(document, owner)| {
        format!("The draft of {document} by {owner} is kept, but SAP may now list it as yours and hide it from them.")
    })
}

/// Empty when SAP does not tell.
async fn author(context: &TransactionContext<'_>, document: &Document) -> Result<String> {
    let sap = &context.bench.sap;
    if document.object.kind.has_documents() {
        match versions::draft_author(sap, document).await {
            Ok(Some(author)) => return Ok(author),
            Err(error) if error.status().is_none() && error.code != Code::NotSupported => return Err(error),
            _ => {}
        }
    }
    // Metadata that names no version shows at least the caller's own draft.
    let plain = metadata::read(sap, &document.object).await?;
    let state = plain
        .inactive_document(document.key)
        .or(Some(&plain.state).filter(|state| state.is_inactive && document.key.is_main()));
    Ok(state.map(|state| state.changed_by.clone()).unwrap_or_default())
}
