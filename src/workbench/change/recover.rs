//! After a failure: finding out what SAP holds, putting a set back, and saying which object is in which state.

use futures_util::future::join_all;
use serde::Serialize;
use serde_json::json;

use super::transaction::{Item, Rules, Transaction};
use super::undo::Reversal;
use super::{Options, desk, drafts, report};
use crate::adt::fault;
use crate::error::{Code, Error, Result};
use crate::workbench::journal::{Action, Status};
use crate::workbench::snapshot::{self, Snapshot, State, same};

const PUT_BACK_TRIES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Standing {
    Unchanged,
    Active,
    Inactive,
    EmptyShell,
    OldTextInactive,
    Deleted,
    #[serde(rename = "changed_by_another")]
    Foreign,
    Unknown,
}

impl Standing {
    fn describe(self) -> &'static str {
        match self {
            Self::Unchanged => "is as it was before",
            Self::Active => "is active with the new text",
            Self::Inactive => "is saved but inactive",
            Self::EmptyShell => "was created, but is an empty shell",
            Self::OldTextInactive => "has its old text, but is inactive",
            Self::Deleted => "is deleted",
            Self::Foreign => "has since been changed by someone else, and was left so",
            Self::Unknown => "could not be read, so its state is unknown",
        }
    }
}

/// A read on which the outcome depends gets a second chance.
pub(super) async fn twice<T, F: Future<Output = Result<T>>>(read: impl Fn() -> F) -> Result<T> {
    match read().await {
        Err(_) => read().await,
        first => first,
    }
}

/// Reads how the object stands. What is ours becomes its `after`, so that undo recognises it.
pub(super) async fn observe(rules: &Rules<'_>, item: &mut Item) -> Result<Standing> {
    let includes = item.includes();
    let Some(now) = twice(|| snapshot::take(&rules.bench.sap, item.object(), &includes, item.scope())).await? else {
        return Ok(match item.action {
            Action::Create => Standing::Unchanged,
            Action::Delete => Standing::Deleted,
            Action::Update => Standing::Foreign,
        });
    };
    let is_ours = desk::is_user(rules.bench, &now.metadata.state.changed_by).await? != Some(false);
    let standing = judge(item, &now, is_ours);
    let is_overlaid = standing == Standing::Active && now.state.has_draft();
    if matches!(standing, Standing::Active | Standing::Inactive | Standing::EmptyShell) && !is_overlaid {
        item.after = Some(now.state);
    }
    Ok(standing)
}

fn judge(item: &Item, Snapshot { metadata, state: now }: &Snapshot, is_ours: bool) -> Standing {
    let holds = |state: &State| state.texts.iter().all(|text| same(now.latest(text.include), text.latest()));
    let is_inactive = now.has_draft() || metadata.state.is_inactive;
    let wrote_nothing = item.due_writes().is_empty();
    if let Some(after) = item.after.as_ref().filter(|_| item.base().is_some()) {
        let is_live = after.texts.iter().all(|text| now.is_active_with(text.include, text.latest()));
        // A draft that is not ours came after the activation.
        let is_overlaid = now.has_draft() && !(holds(after) && is_ours);
        let is_as_before = item.before.as_ref().is_some_and(|before| holds(before) && !before.has_draft());
        if is_live && (!is_inactive || is_overlaid) && (item.activates || !is_as_before) {
            return Standing::Active;
        }
    }
    if let Some(before) = item.before.as_ref().filter(|before| holds(before))
        && before.texts.iter().all(|text| text.active.iter().all(|active| now.is_active_with(text.include, active)))
    {
        let was_inactive = before.has_draft() || item.metadata.as_ref().is_some_and(|old| old.state.is_inactive);
        return if is_inactive && !was_inactive { Standing::OldTextInactive } else { Standing::Unchanged };
    }
    if item.before.is_none() && is_ours && item.shell.as_ref().is_none_or(|shell| holds(shell) && !wrote_nothing) {
        return Standing::EmptyShell;
    }
    let is_known = |text: &snapshot::Text| {
        item.before
            .iter()
            .chain(&item.shell)
            .chain(&item.after)
            .any(|state| same(state.latest(text.include), text.latest()))
    };
    // Only the author tells whose text a regenerated one is.
    match (is_inactive, item.is_regenerated() && is_ours) {
        (true, trusted) if trusted || now.texts.iter().all(is_known) => Standing::Inactive,
        (false, true) => Standing::Active,
        _ => Standing::Foreign,
    }
}

impl Transaction<'_> {
    /// Leaves SAP in the best state that is safe to reach, and words the error.
    pub(super) async fn recover(&mut self, mut error: Error) -> Error {
        if self.items.iter().any(|item| item.is_touched) {
            error = self.settle(error).await;
        } else {
            self.close_entry(Status::Failed).await;
            if error.code == Code::Cancelled {
                error.message.push_str(" before anything was changed");
            }
        }
        for warning in &self.leftovers {
            error.message = format!("{}\n{warning}", error.message);
        }
        match &self.messages {
            Some(messages) if error.code == Code::ActivationFailed => {
                error.detail("activation", json!({"success": false, "messages": messages}))
            }
            _ => error,
        }
    }

    async fn settle(&mut self, mut error: Error) -> Error {
        let mut standings = self.standings().await;
        let is_whole = |standings: &[Standing]| standings.iter().all(|standing| *standing == Standing::Unchanged);
        // A rival who built on the activated set must not have it pulled away.
        let has_landed =
            error.code == Code::SourceDrift && self.messages.is_some() && standings.contains(&Standing::Active);
        let puts_back = (self.is_set() || self.rules.options.undoes.is_some()) && !is_whole(&standings) && !has_landed;
        // Each try starts from a fresh read under fresh locks, so it repeats nothing blindly.
        for _ in 0..PUT_BACK_TRIES {
            if puts_back && !is_whole(&standings) {
                // Whatever it says, only reading tells how far it came.
                let _ = self.put_back().await;
                standings = self.standings().await;
            }
        }
        let is_plain = |standing: &Standing| !matches!(standing, Standing::Unknown | Standing::Foreign);
        // SAP may still be working on a request that timed out.
        let is_open = standings.contains(&Standing::Unknown) || error.code == Code::Timeout;
        let is_complete = !puts_back
            && error.code != Code::SourceDrift
            && standings
                .iter()
                .all(|standing| matches!(standing, Standing::Active | Standing::Deleted | Standing::Unchanged));
        let status = match is_whole(&standings) {
            _ if is_open => Status::Uncertain,
            true if puts_back => Status::PutBack,
            true => Status::Failed,
            false if is_complete => Status::Done,
            false if !puts_back && standings.iter().all(is_plain) => Status::Inactive,
            false => Status::Uncertain,
        };
        self.close_entry(status).await;
        if is_open || status == Status::Done || (puts_back && status != Status::PutBack) {
            let cause = error.code;
            error = error.with_code(Code::OutcomeUncertain).detail("cause", cause);
        }
        self.explain(error, status, &standings)
    }

    async fn standings(&mut self) -> Vec<Standing> {
        let rules = &self.rules;
        let reads = self.items.iter_mut().map(|item| async move {
            if item.is_touched { observe(rules, item).await.unwrap_or(Standing::Unknown) } else { Standing::Unchanged }
        });
        join_all(reads.collect::<Vec<_>>()).await
    }

    async fn put_back(&mut self) -> Result<()> {
        let touched = self.items.iter().filter(|item| item.is_touched);
        let reversal = |item: &Item| {
            let record = crate::workbench::journal::Record { after: item.after.clone(), ..item.record() };
            Reversal { record, is_sure: false, permit: Some(item.permit.clone()) }.into_step()
        };
        self.follow_up(touched.map(reversal).collect(), Options::default(), true).await
    }

    fn explain(&self, mut error: Error, status: Status, standings: &[Standing]) -> Error {
        let states = || self.items.iter().zip(standings).filter(|(item, _)| item.has_work());
        let mut lines: Vec<_> = states().collect();
        lines.sort_by_key(|(_, standing)| **standing == Standing::Unchanged);
        let lines = lines.iter().map(|(item, standing)| format!("{} {}.", item.object(), standing.describe()));
        let account = match status {
            Status::Failed => "Nothing was changed.".into(),
            Status::PutBack => "Everything was put back.".into(),
            _ => report::list(lines).trim_start_matches(':').trim_start().replace("\n  ", "\n"),
        };
        let put_back = self.items.iter().filter(|item| status == Status::PutBack && item.is_touched);
        let drafts = put_back.flat_map(|item| drafts::restored(item.object(), item.before.as_ref()));
        error.message = [error.message, account].into_iter().chain(drafts).collect::<Vec<_>>().join("\n");
        let id = self.pen.as_ref().map(|pen| pen.id);
        let undo = id.map(|id| format!(" `vsp undo {id}` (UndoChange) restores the old state.")).unwrap_or_default();
        let has_timed_out = error.get("cause") == Some(&json!(Code::Timeout));
        // Where SAP refuses, trying again is no cure, so its own advice stays.
        let is_refusal = matches!(error.status(), Some(403 | 405 | 409 | 423));
        let (advice, undo) = match (status, error.hint.as_deref()) {
            (Status::Failed | Status::PutBack, own) => (own.unwrap_or("Remove the cause and try again."), ""),
            (Status::Done, _) => ("SAP shows the change in place all the same, so do not repeat it.", &*undo),
            (_, Some(own)) if is_refusal => (own, &*undo),
            _ if has_timed_out => {
                ("SAP may still be at work: read it again later. --call-timeout allows more time.", &*undo)
            }
            (Status::Uncertain, _) => ("Read it before you try again.", &*undo),
            _ if error.code == Code::ActivationFailed => ("Correct the draft.", &*undo),
            _ => ("Write or activate it again.", &*undo),
        };
        error.hint = Some(format!("{advice}{undo}"));
        let objects: Vec<_> =
            states().map(|(item, state)| json!({"objectUrl": item.object().uri(), "state": state})).collect();
        error.detail("changeId", id).detail("objects", objects)
    }
}
