//! Other users' drafts. Writing would replace their only copy, and activating would publish it.

use std::collections::BTreeSet;

use super::desk;
use super::transaction::Rules;
use crate::abap::object::{Object, Part};
use crate::adt::{fault, metadata, versions};
use crate::error::{Code, Error, Result};
use crate::workbench::snapshot::{self, Scope, Snapshot};

pub(super) async fn refuse_foreign(rules: &Rules<'_>, object: &Object, seen: &Snapshot) -> Result<()> {
    // Either the metadata or the texts may be alone in showing a draft.
    let differing = seen.state.texts.iter().filter(|text| text.draft.is_some()).map(|text| text.include);
    let mut drafts: BTreeSet<_> =
        snapshot::includes(&seen.metadata, Scope::Named).into_iter().chain(differing).collect();
    if drafts.is_empty() && seen.metadata.state.is_inactive {
        drafts.insert(None);
    }
    for part in drafts.into_iter().map(|include| object.part(include)) {
        let author = author(rules, &part).await?;
        if desk::is_user(rules.bench, &author).await? != Some(true) {
            let owner = if author.is_empty() { "an unknown user" } else { &author };
            return Err(Error::new(Code::SourceDrift, format!("{part} has an inactive draft by {owner}"))
                .hint("Ask them to activate or discard it. `force` goes ahead; the journal keeps a draft that is overwritten.")
                .detail("draftBy", &author));
        }
    }
    Ok(())
}

pub(super) async fn is_foreign(rules: &Rules<'_>, part: &Part) -> Result<bool> {
    Ok(desk::is_user(rules.bench, &author(rules, part).await?).await? != Some(true))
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
