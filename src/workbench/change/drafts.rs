//! Other users' drafts. Writing would replace their only copy, and activating would publish it.

use std::collections::BTreeSet;

use super::desk;
use super::transaction::{Item, Rules};
use crate::abap::object::{Object, Part};
use crate::adt::{fault, metadata, versions};
use crate::error::{Code, Error, Result};
use crate::workbench::journal::{self, Action};
use crate::workbench::snapshot::{self, Scope, Snapshot, State, same};

/// Refuses another user's draft or, under `force`, marks it with its author.
pub(super) async fn review(rules: &Rules<'_>, object: &Object, seen: &mut Snapshot) -> Result<()> {
    // Either the metadata or the texts may be alone in showing a draft.
    let differing = seen.state.texts.iter().filter(|text| text.draft.is_some()).map(|text| text.include);
    let mut drafts: BTreeSet<_> =
        snapshot::includes(&seen.metadata, Scope::Named).into_iter().chain(differing).collect();
    if drafts.is_empty() && seen.metadata.state.is_inactive {
        drafts.insert(None);
    }
    for part in drafts.into_iter().map(|include| object.part(include)) {
        let mut author = author(rules, &part).await?;
        if desk::is_user(rules.bench, &author).await? == Some(true) {
            let Some(first) = first_author(rules, &part, &seen.state).await else { continue };
            author = first;
        }
        if !rules.options.force {
            return Err(Error::new(Code::SourceDrift, format!("{part} has an inactive draft by {}", owner(&author)))
                .hint(
                    "Ask them to activate or discard it; `vsp get --version inactive` shows it. With `force`, an edit \
                     builds on it and activates it, and the journal keeps one that is overwritten.",
                )
                .detail("draftBy", &author));
        }
        let texts = seen.state.texts.iter_mut().filter(|text| text.include == part.include && text.draft.is_some());
        texts.for_each(|text| text.draft_by = Some(author.clone()));
    }
    Ok(())
}

fn owner(author: &str) -> &str {
    if author.is_empty() { "an unknown user" } else { author }
}

/// SAP names whoever saved a draft last. Only the journal knows one that vsp has put back for someone else.
async fn first_author(rules: &Rules<'_>, part: &Part, now: &State) -> Option<String> {
    if rules.is_repair || rules.bench.settings.options.no_journal {
        return None;
    }
    let draft = now.text(part.include)?.draft.as_deref()?;
    // A journal that cannot be read stops the change before its first write.
    let records = journal::with_foreign_drafts(rules.bench, &part.object).await.ok()?;
    let texts = records.iter().filter_map(|record| record.before.as_ref()?.text(part.include));
    texts.filter(|text| same(text.latest(), draft)).find_map(|text| text.draft_by.clone())
}

fn foreign<'a>(object: &'a Object, state: Option<&'a State>) -> impl Iterator<Item = (Part, &'a str)> {
    let texts = state.into_iter().flat_map(|state| &state.texts);
    texts.filter_map(|text| Some((object.part(text.include), owner(text.draft_by.as_deref()?))))
}

/// What a change that goes through does to other users' drafts.
pub(super) fn notes(item: &Item) -> Vec<String> {
    if let Some(reversal) = &item.step.reverses {
        return restored(item.object(), reversal.record.before.as_ref()).collect();
    }
    let note = |(part, owner): (Part, &str)| {
        let is_written = item.due_writes().iter().any(|(include, _)| *include == part.include);
        let fate = match (is_written, item.activates) {
            _ if item.action == Action::Delete || item.unseen_drafts.contains(&part.include) => "is discarded",
            (true, true) => "is changed or replaced, and what stays of it is activated",
            (true, false) => "is changed or replaced",
            (false, true) => "is activated too",
            (false, false) => return None,
        };
        Some(format!("The draft of {part} by {owner} {fate}."))
    };
    foreign(item.object(), item.before.as_ref()).filter_map(note).collect()
}

/// For an object that was brought back to this state.
pub(super) fn restored<'a>(object: &'a Object, state: Option<&'a State>) -> impl Iterator<Item = String> {
    foreign(object, state).map(|(part, owner)| {
        format!("The draft of {part} by {owner} is kept, but SAP may now list it as yours and hide it from them.")
    })
}

/// Empty when SAP does not tell.
async fn author(rules: &Rules<'_>, part: &Part) -> Result<String> {
    let sap = &rules.bench.sap;
    if part.object.kind.has_source() {
        match versions::draft_author(sap, part).await {
            Ok(Some(author)) => return Ok(author),
            Err(error) if fault::status(&error).is_none() && error.code != Code::NotSupported => return Err(error),
            _ => {}
        }
    }
    // Metadata that names no version shows at least the caller's own draft.
    let plain = metadata::read(sap, &part.object).await?;
    let state = plain
        .inactive_part(part.include)
        .or(Some(&plain.state).filter(|state| state.is_inactive && part.include.is_none()));
    Ok(state.map(|state| state.changed_by.clone()).unwrap_or_default())
}
