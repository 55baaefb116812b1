//! What a delete would destroy that the journal cannot bring back.

use std::collections::BTreeSet;

use futures_util::future::join;

use super::transaction::{Item, Rules};
use crate::abap::kind::Kind;
use crate::abap::object::Object;
use crate::adt::{attachments, package};
use crate::error::{Code, Error, Optional, Result};
use crate::text::count;
use crate::workbench::query;

/// Refuses such a delete unless it is forced, and then gives a note. `doomed` is all that the change deletes.
pub(super) async fn weigh(rules: &Rules<'_>, item: &Item, doomed: &BTreeSet<Object>) -> Result<Vec<String>> {
    let object = item.object();
    if object.kind == Kind::Package {
        return require_empty(rules, item, doomed).await.map(|()| Vec::new());
    }
    let losses = if rules.is_repair { Vec::new() } else { losses(rules, item).await? };
    if losses.is_empty() {
        return Ok(Vec::new());
    }
    let warning = format!("undo cannot bring back all of {object}: {} would be lost", losses.join(", "));
    if rules.options.force {
        return Ok(vec![format!("Forced, although {warning}.")]);
    }
    Err(Error::refused(warning)
        .hint("To delete it all the same, give `force` (--force).")
        .detail("notRestorable", losses))
}

async fn losses(rules: &Rules<'_>, item: &Item) -> Result<Vec<String>> {
    let (sap, object) = (&rules.bench.sap, item.object());
    let settings = item.before.iter().flat_map(|state| &state.attributes.settings);
    let mut losses: Vec<_> = settings.map(|(name, value)| format!("its setting {name}={value}")).collect();
    let (texts, screens) =
        join(attachments::has_text_elements(sap, object), attachments::has_screens(sap, object)).await;
    for (found, what) in [(texts, "text elements"), (screens, "screens")] {
        match found.optional() {
            Ok(Some(true)) => losses.push(format!("its {what}")),
            Err(error) if error.code == Code::NotSupported => {
                losses.push(format!("any {what} (this system cannot list them)"))
            }
            other => drop(other?),
        }
    }
    if !object.kind.has_source() {
        losses.push("its definition, of which the journal keeps only the XML".into());
    } else if object.kind == Kind::Table && item.step.reverses.is_none() {
        losses.push("its rows, indexes and technical settings".into());
    } else if object.kind == Kind::Table && may_have_rows(rules, item).await {
        losses.push("its rows".into());
    }
    Ok(losses)
}

async fn may_have_rows(rules: &Rules<'_>, item: &Item) -> bool {
    let was_active = item.before.iter().flat_map(|state| &state.texts).any(|text| text.active.is_some());
    let statement = format!("SELECT * FROM {}", item.object().name);
    was_active && !query::select(rules.bench, &statement, 1).await.is_ok_and(|found| found.table.rows.is_empty())
}

async fn require_empty(rules: &Rules<'_>, item: &Item, doomed: &BTreeSet<Object>) -> Result<()> {
    let mut staying = package::contents(&rules.bench.sap, &item.package).await?;
    staying.retain(|entry| !doomed.iter().any(|object| object.name.as_str().eq_ignore_ascii_case(&entry.name)));
    let Some(first) = staying.first() else { return Ok(()) };
    let how = format!("it holds {}, such as {}", count(staying.len(), "object"), first.name);
    Err(match item.step.reverses {
        Some(_) => item.step.drifted(&how),
        None => {
            Error::invalid(format!("{} cannot be deleted: {how}", item.object())).hint("Delete or move them first.")
        }
    })
}
