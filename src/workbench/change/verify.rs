//! Reading back what became of each object.

use futures_util::future::{join_all, try_join_all};

use super::context::{TransactionContext, retry_once};
use super::moves;
use super::observed::{Expected, Found, ObservedState};
use super::phases::{Applied, Wave};
use crate::abap::document::DocumentKey;
use crate::adt::metadata::{Metadata, State};
use crate::error::{Code, Error, Result};
use crate::workbench::{snapshot, user};

/// Success is what SAP reads back as active. `is_answered` is false if the activation's reply was lost.
pub(super) async fn require_active(
    context: &TransactionContext<'_>,
    items: &mut [Applied],
    wave: Wave,
    is_answered: bool,
) -> Result<()> {
    let checks = items.iter_mut().filter(|item| item.activates && item.activated_in == wave).map(|item| async move {
        match observe(context, item, is_answered).await? {
            ObservedState::Active => Ok(()),
            ObservedState::ChangedByAnother => {
                Err(item.step.drifted("someone else changed it just as this change was activated"))
            }
            _ => Err(Error::new(
                Code::ActivationFailed,
                format!("SAP gave no error, but left {} inactive", item.object()),
            )),
        }
    });
    try_join_all(checks.collect::<Vec<_>>()).await.map(drop)
}

/// One state for each item.
pub(super) async fn observe_all(context: &TransactionContext<'_>, items: &mut [Applied]) -> Vec<ObservedState> {
    let reads = items.iter_mut().map(|item| async move {
        match item.is_touched {
            true if item.step.is_move => moves::observe(context, item).await.unwrap_or(ObservedState::Unknown),
            true => observe(context, item, false).await.unwrap_or(ObservedState::Unknown),
            false => ObservedState::Unchanged,
        }
    });
    join_all(reads.collect::<Vec<_>>()).await
}

/// What is the change's own work is noted in the item, so that undo recognises it.
pub(super) async fn observe(
    context: &TransactionContext<'_>,
    item: &mut Applied,
    is_activated: bool,
) -> Result<ObservedState> {
    let intended = item.intended();
    let known = item.before.iter().chain(&intended).flat_map(|state| state.keys());
    let keys: Vec<_> = item.keys().into_iter().chain(known).collect();
    let now = retry_once(|| snapshot::take(&context.bench.sap, item.object(), &keys, item.extent())).await?;
    let expected = Expected {
        object: item.object(),
        before: item.before.as_ref(),
        shell: item.shell.as_ref().map(|shell| &shell.state),
        intended: intended.as_ref(),
        new_includes: &item.new_includes,
        was_inactive: item.metadata.as_ref().is_some_and(|old| old.state.is_inactive),
        has_writes: !item.writes_to_send().is_empty(),
        activates: item.activates,
        is_activated,
    };
    let Some(now) = now else { return Ok(expected.classify(None)) };
    let found = Found {
        state: &now.state,
        is_inactive: now.state.has_draft() || now.metadata.state.is_inactive,
        is_own: user::is(context.bench, &now.metadata.state.changed_by).await? != Some(false),
    };
    let state = expected.classify(Some(&found));
    let is_own_work = match state {
        ObservedState::Active => !now.state.has_draft(),
        other => matches!(other, ObservedState::Inactive | ObservedState::EmptyShell | ObservedState::OldTextInactive),
    };
    if is_own_work && intended.is_some() {
        item.observed = Some(expected.own_part(&found));
    }
    if state == ObservedState::Active && item.activates {
        item.activated_along = changed_by_others(context, item, &now.metadata).await?;
    }
    Ok(state)
}

/// The active documents that another user has changed since the lock. Most were not read, so only their stamps tell.
async fn changed_by_others(
    context: &TransactionContext<'_>,
    item: &Applied,
    now: &Metadata,
) -> Result<Vec<(DocumentKey, String)>> {
    let old = item.base_metadata().map_or(&[][..], |metadata| &metadata.includes);
    // `drafts::review` has already refused or noted an older draft.
    let is_known = |key, state: &State| old.iter().any(|old| old.0 == key && (old.1.is_inactive || old.1 == *state));
    let mut changed = Vec::new();
    for (key, state) in now.includes.iter().filter(|(key, state)| !state.is_inactive && !is_known(*key, state)) {
        if user::is(context.bench, &state.changed_by).await? == Some(false) {
            changed.push((*key, state.changed_by.clone()));
        }
    }
    Ok(changed)
}
