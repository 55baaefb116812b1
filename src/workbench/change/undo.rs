//! Reversing a journal entry: what must still be there, and which writes bring the old state back.

use super::step::{Step, Verb};
use super::{Change, Options, Report};
use crate::abap::kind::Kind;
use crate::abap::object::Object;
use crate::error::{Error, Result};
use crate::policy::Permit;
use crate::workbench::Workbench;
use crate::workbench::job::Job;
use crate::workbench::journal::{self, Action, Record, Status};
use crate::workbench::snapshot::{Include, State, Text, same};

#[derive(Clone)]
pub(super) struct Reversal {
    pub record: Record,
    /// Whether the record's change is known to have happened in full.
    pub is_sure: bool,
    /// Putting back needs no more than the failed change was allowed.
    pub permit: Option<Permit>,
}

pub(super) struct Plan {
    pub writes: Vec<(Include, String)>,
    pub activates: bool,
    /// To be saved after the activation.
    pub drafts: Vec<(Include, String)>,
}

/// Without an id: the latest change that is neither undone nor an undo itself.
pub async fn run(bench: &Workbench, job: &Job, id: Option<i64>, options: Options) -> Result<Report> {
    let entry = journal::find(bench, id).await?;
    if let Some(undo) = entry.undone_by {
        return Err(Error::invalid(format!("change {} has been undone already, by change {undo}", entry.id))
            .hint(format!("Undo change {undo} to bring it back.")));
    }
    if !entry.status.can_be_undone() {
        return Err(Error::invalid(format!("change {} left nothing to undo", entry.id)));
    }
    let is_sure = entry.status != Status::Uncertain;
    let (lost, records): (Vec<_>, Vec<_>) = journal::records(entry.id).await?.into_iter().partition(is_beyond_undo);
    let lost = lost.iter().map(|record| record.object.to_string()).collect::<Vec<_>>().join(", ");
    let loss = format!("cannot bring back {lost}, of which `vsp history {}` shows the XML", entry.id);
    if records.is_empty() {
        return Err(Error::not_supported(format!("undo {loss}"))
            .hint("Create it again in Eclipse or SAP GUI. To undo an earlier change, name its id."));
    }
    let steps = records.into_iter().map(|record| Reversal { record, is_sure, permit: None }.into_step()).collect();
    let options = Options { undoes: Some(entry.id), skips_syntax_check: !options.dry_run, ..options };
    let mut report = super::run(bench, job, Change { title: "UndoChange", steps, options }).await?;
    if report.change_id.is_none() && !report.dry_run {
        journal::mark_void(entry.id).await?;
    }
    report.notes.extend((!lost.is_empty()).then(|| format!("Undo {loss}.")));
    Ok(report.with("undoes", entry.id))
}

/// vsp can delete a kind without source, but not create one.
fn is_beyond_undo(record: &Record) -> bool {
    let kind = record.object.kind;
    record.action() == Action::Delete && !kind.has_source() && kind != Kind::Package
}

impl Reversal {
    pub fn into_step(self) -> Step {
        let verb = match self.record.action() {
            Action::Create => Verb::Delete,
            Action::Update => Verb::Update,
            Action::Delete => Verb::Create,
        };
        let attributes = self.record.before.as_ref().map(|state| state.attributes.clone()).unwrap_or_default();
        let mut step = Step::new(verb, self.record.object.clone());
        step.attributes = attributes;
        step.reversing(Some(self))
    }

    /// For a member of a created function group that the record does not know.
    pub fn for_unrecorded(&self, object: Object) -> Self {
        let record = Record { object, transport: self.record.transport.clone(), before: None, after: None };
        Self { record, is_sure: self.is_sure, permit: self.permit.clone() }
    }

    /// Says how the object differs from what the change left.
    pub fn compare(&self, now: &State) -> Result<(), String> {
        let Record { before, after, .. } = &self.record;
        let is_creation = before.is_none();
        // A creation that was cut short leaves texts of SAP's own making, none of them ever active.
        let is_shell = |text: &Text| is_creation && !self.is_sure && text.active.is_none();
        let Some(after) = after else {
            return if now.texts.iter().all(is_shell) { Ok(()) } else { Err("it was added since".into()) };
        };
        if is_creation && self.is_sure && after.attributes != now.attributes {
            return Err("its description, package or settings have changed since".into());
        }
        let has_moved = |text: &&Text| {
            let is_compared =
                after.text(text.include).is_some() || (is_creation && (self.is_sure || text.draft.is_some()));
            let mut accepted = before.iter().filter(|_| !self.is_sure).chain([after]);
            is_compared && !is_shell(text) && !accepted.any(|state| same(state.latest(text.include), text.latest()))
        };
        // A draft can hide an active text that came later, and that undoing would replace.
        let hides_another = |text: &&Text| {
            let active = text.active.as_deref().filter(|active| !active.is_empty() && text.draft.is_some());
            let is_foreign = |active: &str| {
                let known = before.iter().chain([after]).filter_map(|state| state.text(text.include));
                !known.flat_map(|known| known.active.iter().chain(&known.draft)).any(|known| same(known, active))
            };
            !is_creation && after.text(text.include).is_some() && active.is_some_and(is_foreign)
        };
        match now.texts.iter().find(|text| has_moved(text) || hides_another(text)).map(|text| text.include) {
            Some(Some(include)) => Err(format!("its include {include} has changed since")),
            Some(None) => Err("its source has changed since".into()),
            None => Ok(()),
        }
    }

    /// A draft that the record does not know stays a draft, so undoing publishes nothing.
    pub fn plan(&self, now: &State) -> Plan {
        let old = self.record.before.iter().flat_map(|state| &state.texts);
        let others = now.texts.iter().filter(|text| !old.clone().any(|known| known.include == text.include));
        let wanted: Vec<_> = old.clone().chain(others).collect();
        let drafts: Vec<_> = wanted.iter().filter_map(|text| Some((text.include, text.draft.clone()?))).collect();
        let is_live = |text: &&Text| text.active.iter().all(|active| now.is_active_with(text.include, active));
        if !drafts.is_empty() && wanted.iter().all(is_live) {
            let writes = wanted.iter().map(|text| (text.include, text.latest().to_owned())).collect();
            return Plan { writes, activates: false, drafts: Vec::new() };
        }
        let writes = wanted.iter().map(|text| (text.include, text.active.clone().unwrap_or_default())).collect();
        Plan { writes, activates: true, drafts }
    }
}
