//! What a delete would destroy that the journal cannot bring back.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::context::TransactionContext;
use super::phases::Inspected;
use super::renamed_types;
use super::table_data::{self, may_have_rows};
use crate::abap::document::DocumentKey;
use crate::abap::includes;
use crate::abap::kind::{Create, KINDS, Loss};
use crate::abap::object::{Object, group_program};
use crate::adt::{attachments, fault, package};
use crate::error::{Error, Optional, Result};
use crate::text::count;
use crate::workbench::journal::Action;

/// What a source says when it uses text elements.
static USES_TEXTS: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?im)\btext-\w{3}\b|'\(\w{3}\)|(^|\.)\s*(parameters?|select-options|selection-screen)[\s:]").ok()
});

/// Refuses such a delete unless it is forced. Gives notes. `all` is the whole change.
pub(super) async fn check_delete_is_undoable(
    context: &TransactionContext<'_>,
    item: &Inspected,
    all: &[Inspected],
) -> Result<Vec<String>> {
    let (object, mut notes) = (item.object(), Vec::new());
    if item.action != Action::Delete {
        return Ok(notes);
    }
    if object.kind.is_package() {
        return require_empty(context, item, all).await.map(|()| notes);
    }
    let losses = if context.is_rollback { Vec::new() } else { losses(context, item, all, &mut notes).await? };
    Ok(refuse_unless_forced(context, object, &losses, "delete")?.map_or(notes, |forced| vec![forced]))
}

/// Gives a note if there are losses. `verb` is what the caller does to the object.
pub(super) fn refuse_unless_forced(
    context: &TransactionContext,
    object: &Object,
    losses: &[String],
    verb: &str,
) -> Result<Option<String>> {
    let warning = format!("undo cannot bring back all of {object}: {} would be lost", losses.join(", "));
    if losses.is_empty() || context.options.force {
        return Ok((!losses.is_empty()).then(|| format!("Forced, although {warning}.")));
    }
    Err(Error::refused(warning)
        .hint(format!("To {verb} it all the same, give `force` (--force)."))
        .detail("notRestorable", losses))
}

async fn losses(
    context: &TransactionContext<'_>,
    item: &Inspected,
    all: &[Inspected],
    notes: &mut Vec<String>,
) -> Result<Vec<String>> {
    let (sap, object) = (&context.bench.sap, item.object());
    let settings = item.before.iter().flat_map(|state| state.attributes.unwritable_settings());
    let mut losses: Vec<_> = settings.map(|(name, value)| format!("its setting {name}={value}")).collect();
    let mut lacks_service = false;
    for spec in KINDS.iter().filter(|spec| spec.owner == Some(object.kind)) {
        lacks_service |= !sap.serves(spec.kind).await;
    }
    let is_table = table_data::is_table(object);
    match object.kind.spec().lost_on_delete.contains(&Loss::TextElements) {
        true if lacks_service && may_use_texts(item, all) => {
            losses.push("any text elements (this system cannot list them)".into());
        }
        true if lacks_service => {
            notes.push(format!("This system cannot list text elements. The source of {object} uses none."))
        }
        false if lacks_service && item.step.reverses.is_none() => {
            losses.push("its indexes and technical settings".into())
        }
        _ => {}
    }
    match attachments::has_screens(sap, object).await.optional() {
        Ok(Some(true)) => losses.push("its screens".into()),
        Err(error) if fault::is_missing_service(&error) => {
            losses.push("any screens (this system cannot list them)".into())
        }
        other => drop(other?),
    }
    let main = item.before.as_ref().map_or("", |before| before.latest(DocumentKey::Main));
    let original = object.main().format().original_language(main).or_else(|| item.language_of_texts());
    let unread = original.filter(|language| !language.eq_ignore_ascii_case(&context.bench.system.language));
    losses.extend(unread.map(|language| format!("its texts in {}, the original language", language.to_uppercase())));
    let was_active = item.before.iter().flat_map(|state| &state.documents).any(|document| document.active.is_some());
    if object.kind.spec().create == Create::NotSupported {
        losses.push("its definition, which vsp cannot create".into());
    } else if is_table && was_active && may_have_rows(context.bench, object).await {
        losses.push("its rows".into());
    }
    if was_active && object.kind.is_dictionary_type() {
        // A user that gets the type's successor is judged by its own new definition.
        let has_successor = renamed_types::successor(item, all.iter()).is_some();
        let is_passed_over = |user: &Object| {
            all.iter().any(|other| other.object() == user && (other.action == Action::Delete || has_successor))
        };
        losses.extend(table_data::in_users(context.bench, item, is_passed_over).await?);
    }
    Ok(losses)
}

/// Goes by the object's own texts and those of its members and includes. An include outside the change may use some.
fn may_use_texts(item: &Inspected, all: &[Inspected]) -> bool {
    let members = all.iter().filter(|other| other.object().container().as_ref() == Some(item.object()));
    let mut waiting: Vec<_> = members.chain([item]).collect();
    let mut seen = BTreeSet::from([format!("{}UXX", group_program(&item.object().name, "L"))]);
    while let Some(next) = waiting.pop() {
        for text in next.old_texts() {
            if USES_TEXTS.as_ref().is_none_or(|pattern| pattern.is_match(text)) {
                return true;
            }
            for name in includes::named_in(text).into_iter().filter(|name| seen.insert(name.clone())) {
                let is_it = |other: &&Inspected| other.object().name.as_str() == name && other.before.is_some();
                let Some(include) = all.iter().find(is_it) else { return true };
                waiting.push(include);
            }
        }
    }
    false
}

async fn require_empty(context: &TransactionContext<'_>, item: &Inspected, all: &[Inspected]) -> Result<()> {
    let to_delete: Vec<_> =
        all.iter().filter(|other| other.action == Action::Delete).map(|other| other.object()).collect();
    let mut staying = package::contents(&context.bench.sap, &item.package).await?;
    staying.retain(|entry| !to_delete.iter().any(|object| object.name.as_str().eq_ignore_ascii_case(&entry.name)));
    let Some(first) = staying.first() else { return Ok(()) };
    let how = format!("it holds {}, such as {}", count(staying.len(), "object"), first.name);
    Err(match item.step.reverses {
        Some(_) => item.step.drifted(&how),
        None => {
            Error::invalid(format!("{} cannot be deleted: {how}", item.object())).hint("Delete or move them first.")
        }
    })
}
