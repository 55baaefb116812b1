//! Objects that belong to another: text elements, table settings and indexes.

use std::collections::BTreeSet;

use futures_util::future::try_join_all;

use super::context::TransactionContext;
use super::phases::Planned;
use super::step::{Found, Step, Verb};
use crate::abap::kind::Create;
use crate::abap::object::Object;
use crate::adt::{attachments, fault, metadata};
use crate::error::{Code, Error, Optional, Result};
use crate::workbench::journal::Action;
use crate::workbench::snapshot::{self, Extent};

/// A deleted object takes these with it, so those that hold anything are journalled too.
pub(super) async fn add_deleted(context: &TransactionContext<'_>, found: &mut Vec<Found>) -> Result<()> {
    let deleted = || found.iter().filter(|(step, metadata)| step.verb == Verb::Delete && metadata.is_some());
    for (step, _) in deleted().filter(|(step, _)| step.object.kind.spec().create == Create::WithOwner) {
        if step.reverses.is_none() && !deleted().any(|(other, _)| Some(&other.object) == step.object.owner().as_ref()) {
            return Err(Error::invalid(format!("{} cannot be deleted without its owner", step.object))
                .hint("Write an empty text to it, or other settings."));
        }
    }
    let known: BTreeSet<_> = found.iter().map(|(step, _)| &step.object).collect();
    let added = try_join_all(deleted().map(|(step, _)| steps_for(context, step, &known)).collect::<Vec<_>>()).await?;
    found.extend(added.into_iter().flatten());
    Ok(())
}

async fn steps_for(context: &TransactionContext<'_>, owner: &Step, known: &BTreeSet<&Object>) -> Result<Vec<Found>> {
    let (sap, mut steps) = (&context.bench.sap, Vec::new());
    for object in
        attachments::dependents(sap, &owner.object, |_| true).await?.into_iter().filter(|it| !known.contains(it))
    {
        let seen = match snapshot::take(sap, &object, &[], Extent::Whole).await {
            // What cannot be read there counts as a loss.
            Err(error) if fault::is_missing_service(&error) => None,
            seen => seen?,
        };
        let Some(seen) = seen else { continue };
        let is_empty =
            seen.state.documents.iter().all(|document| {
                document.texts().all(|text| object.document(document.key).format().is_template(text, &[]))
            });
        if is_empty && object.kind.spec().create == Create::WithOwner {
            continue;
        }
        let permit = owner.permit.as_ref().map(|permit| permit.for_member(&object)).transpose()?;
        let step = match &owner.reverses {
            Some(reversal) => Step::reversing(reversal.of_unrecorded_member(object), permit),
            None => Step::new(Verb::Delete, object),
        };
        steps.push(step.find(context.bench, Some(seen.metadata)).await?);
    }
    Ok(steps)
}

/// SAP activates these only together with their owners. Gives the owners that are not among the `activated` anyway.
///
/// An owner's draft would be published on the way, so it stops the change. A rollback goes on without that owner.
pub(super) async fn further_owners(context: &TransactionContext<'_>, activated: &[&Planned]) -> Result<Vec<Object>> {
    let mut known: BTreeSet<_> = activated.iter().map(|item| item.object().clone()).collect();
    let mut reads = Vec::new();
    for item in activated.iter().filter(|item| item.action != Action::Delete) {
        let owner = item.object().owner().filter(|owner| known.insert(owner.clone()));
        reads.extend(owner.map(|owner| owner_without_draft(context, item, owner)));
    }
    Ok(try_join_all(reads).await?.into_iter().flatten().collect())
}

async fn owner_without_draft(
    context: &TransactionContext<'_>,
    item: &Planned,
    owner: Object,
) -> Result<Option<Object>> {
    let reply = context.bench.sap.send(metadata::request_for_draft(&owner)).await.optional()?;
    let has_draft = reply.map(|reply| metadata::parse(&reply.body)).transpose()?.is_some_and(|it| it.has_draft());
    if has_draft && !context.is_rollback {
        let message = format!("{owner} has an inactive draft, which would be activated with {}", item.object());
        return Err(Error::new(Code::SourceDrift, message)
            .hint("Have it activated or discarded first; `vsp get --version inactive` shows it.")
            .detail("objectUrl", owner.uri()));
    }
    Ok((!has_draft).then_some(owner))
}
