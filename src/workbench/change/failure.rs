//! Wording the error of a change that failed: which object is in which state, and what to do next.

use serde_json::json;

use super::drafts;
use super::observed::ObservedState;
use super::phases::Applied;
use super::recovery::Conclusion;
use crate::adt::activation::Message;
use crate::error::{Code, Error, LeftInSap};
use crate::text::indented_list;
use crate::workbench::journal::Status;
use crate::workbench::state::ObjectState;

/// For a failure after the first write. `id` is that of the journal entry.
pub(super) fn explain(
    mut error: Error,
    Conclusion { status, is_outcome_uncertain }: Conclusion,
    items: &[Applied],
    states: &[ObservedState],
    id: Option<i64>,
) -> Error {
    let first_code = error.code;
    if is_outcome_uncertain {
        error = error.with_code(Code::OutcomeUncertain).detail("cause", first_code);
    }
    let listed = || items.iter().zip(states).filter(|(item, _)| item.has_work());
    let mut lines: Vec<_> = listed().collect();
    lines.sort_by_key(|(_, state)| **state == ObservedState::Unchanged);
    let lines = lines.iter().map(|(item, state)| format!("{} {}.", item.object(), state.describe()));
    let account = match status {
        Status::Failed => "Nothing was changed.".into(),
        Status::PutBack => "Everything was put back.".into(),
        _ => indented_list(lines).trim_start().replace("\n  ", "\n"),
    };
    let put_back = items.iter().filter(|item| status == Status::PutBack && item.is_touched);
    let drafts = put_back.flat_map(|item| drafts::restored(item.object(), item.before.as_ref()));
    error.message = [error.message, account].into_iter().chain(drafts).collect::<Vec<_>>().join("\n");
    // Where SAP refuses, trying again is no cure, so its own advice stays.
    let is_refusal = matches!(error.status(), Some(403 | 405 | 409 | 423));
    let advice = match (status, error.hint.as_deref()) {
        (Status::Failed | Status::PutBack, own) => own.unwrap_or("Remove the cause and try again."),
        (Status::Done, _) => "SAP shows the change in place all the same, so do not repeat it.",
        (_, Some(own)) if is_refusal => own,
        _ if first_code == Code::Timeout => {
            "SAP may still be at work: read it again later. --call-timeout allows more time."
        }
        (Status::Uncertain, _) => "Read it before you try again.",
        _ if error.code == Code::ActivationFailed => "Correct the draft.",
        _ => "Write or activate it again.",
    };
    let undo = id.filter(|_| status.can_be_undone());
    let undo = undo.map(|id| format!(" `vsp undo {id}` (UndoChange) restores the old state.")).unwrap_or_default();
    let had_draft = items.iter().any(|item| item.before.as_ref().is_some_and(ObjectState::has_draft));
    let drafts = id.filter(|_| status == Status::Uncertain && had_draft);
    let drafts = drafts.map(|id| format!(" `vsp history {id}` shows the drafts that it found.")).unwrap_or_default();
    error.hint = Some(format!("{advice}{undo}{drafts}"));
    let objects: Vec<_> =
        listed().map(|(item, state)| json!({"objectUrl": item.object().uri(), "state": state})).collect();
    let left = match status {
        Status::Failed | Status::PutBack => LeftInSap::Nothing,
        Status::Inactive => LeftInSap::Part,
        Status::Done => LeftInSap::All,
        Status::Uncertain => LeftInSap::Unknown,
    };
    error.leaving(left).detail("changeId", id).detail("objects", objects)
}

/// Adds the warnings of locks that may remain, and what SAP said to an activation that failed.
pub(super) fn with_remarks(mut error: Error, warnings: &[String], messages: Option<&[Message]>) -> Error {
    for warning in warnings {
        error.message = format!("{}\n{warning}", error.message);
    }
    match messages.filter(|_| error.code == Code::ActivationFailed) {
        Some(messages) => error.detail("activation", json!({"success": false, "messages": messages})),
        None => error,
    }
}
