//! The user's inactive drafts. A push activates those that it sends, and no others.

use std::collections::BTreeSet;

use futures_util::future::try_join_all;

use super::pair::Pair;
use super::records::Records;
use crate::abap::hash::{is_same_text, source_hash};
use crate::abap::object::Object;
use crate::adt::source::{self, Version};
use crate::adt::{fault, inactive};
use crate::error::{Code, Error, Optional, Result};
use crate::text::indented_list;
use crate::workbench::Workbench;

pub async fn inactive_objects(bench: &Workbench) -> Result<BTreeSet<Object>> {
    let inactive = match inactive::list(&bench.sap).await {
        Err(error) if matches!(error.code, Code::NotFound | Code::NotAuthorized) => Vec::new(),
        Err(error) if fault::is_missing_service(&error) => Vec::new(),
        other => other?,
    };
    let drafts = inactive.iter().map(|entry| &entry.object).filter(|draft| !draft.deleted);
    Ok(drafts.filter_map(|draft| Object::from_url(&draft.uri).ok()).collect())
}

/// Finds the pairs of these inactive objects whose text in SAP is a draft.
pub async fn mark(bench: &Workbench, objects: &BTreeSet<Object>, pairs: &mut [Pair]) -> Result<()> {
    let mut candidates: Vec<_> =
        pairs.iter_mut().filter(|pair| objects.contains(&pair.document.object) && !pair.document.is_live()).collect();
    let reads = candidates.iter_mut().map(|pair| async {
        let Some(stored) = &pair.stored else { return Ok::<_, Error>(()) };
        let active = source::read(&bench.sap, &pair.document, Version::Active).await.optional()?;
        pair.is_draft = !active.is_some_and(|active| is_same_text(&active.text, stored));
        Ok(())
    });
    try_join_all(reads.collect::<Vec<_>>()).await?;
    // For an object that has never been active, SAP may give the draft as the active text.
    let found: BTreeSet<_> = candidates.iter().filter(|it| it.is_draft).map(|it| it.document.object.clone()).collect();
    for pair in candidates.into_iter().filter(|pair| !found.contains(&pair.document.object)) {
        pair.is_draft = pair.document.key.is_main();
    }
    Ok(())
}

/// Whether SAP has the file only as a draft, and that is the folder's own work: no pull has fetched it.
pub fn awaits_activation(pair: &Pair, records: &Records) -> bool {
    let is_own = |file| !records.base(&pair.name).is_some_and(|base| base.is_fetched && base.file == source_hash(file));
    pair.is_draft && pair.is_in_step() && pair.text().is_some_and(is_own)
}

/// SAP activates an object whole, with the drafts of all its parts.
pub fn refuse_unsent(all: &[Pair], sent: &[&Pair]) -> Result<()> {
    let activated: BTreeSet<_> = sent
        .iter()
        .filter(|pair| pair.file.is_some() || !pair.document.key.is_main())
        .map(|it| &it.document.object)
        .collect();
    let is_unsent = |pair: &&Pair| !sent.iter().any(|other| other.name == pair.name);
    let drafts = all.iter().filter(|pair| pair.is_draft && activated.contains(&pair.document.object)).filter(is_unsent);
    let names: Vec<_> = drafts.map(|pair| pair.document.to_string()).collect();
    if names.is_empty() {
        return Ok(());
    }
    let message = "nothing was sent, as SAP would also activate these drafts of yours";
    Err(Error::new(Code::SourceDrift, format!("{message}{}", indented_list(names.into_iter()))).hint(
        "Send their files too, activate them with `vsp activate`, or discard them. --force activates them along.",
    ))
}
