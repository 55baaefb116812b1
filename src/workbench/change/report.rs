//! What a change that went through, or its dry run, tells the caller.

use std::time::Duration;

use serde::Serialize;
use serde_json::{Map, Value, json};
use similar::TextDiff;

use super::drafts;
use super::transaction::{Item, Transaction};
use crate::abap::hash::{normalize, source_hash};
use crate::abap::kind::Kind;
use crate::abap::name::{ObjectName, TransportNumber};
use crate::abap::object::Part;
use crate::adt::activation::Message;
use crate::adt::check::Finding;
use crate::text::count;
use crate::workbench::job::Bases;
use crate::workbench::journal::{Action, Record};
use crate::workbench::snapshot::{Include, reads_alike};

/// How many lines an error lists; its details hold them all.
const MAX_LISTED: usize = 30;
/// After this, a diff is finished coarsely.
const DIFF_EFFORT: Duration = Duration::from_secs(2);

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// False only for a dry run that found syntax errors.
    pub success: bool,
    pub message: String,
    /// `None` when nothing was changed, or no journal is kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change_id: Option<i64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub dry_run: bool,
    /// The fields of a single object, and those that a tool adds.
    #[serde(flatten)]
    pub fields: Map<String, Value>,
    pub objects: Vec<Changed>,
    pub syntax_checked: bool,
    pub syntax_errors: Vec<Finding>,
    pub syntax_warnings: Vec<Finding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub activation: Option<Activation>,
    /// Unified. Only a dry run's result has it as a field.
    #[serde(skip)]
    pub diff: String,
    /// What a dry run started from. As [`crate::workbench::job::Job::pins`], they tie a later run to it.
    #[serde(skip_serializing_if = "Bases::is_empty")]
    pub base_hashes: Bases,
    /// The hash of each text as SAP stored it, by its file name.
    #[serde(skip)]
    pub stored_hashes: Bases,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Changed {
    pub object_url: String,
    pub object_type: Kind,
    pub object_name: ObjectName,
    /// created, updated, activated, deleted or unchanged.
    pub mode: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transport: Option<TransportNumber>,
    /// Of the first source written: as it was sent, and as SAP then returned it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target_source_hash: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verified_source_hash: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Activation {
    pub success: bool,
    pub messages: Vec<Message>,
    pub inactive: Vec<String>,
}

impl Report {
    /// Adds a field of the tool's own.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Serialize) -> Self {
        self.fields.insert(name.into(), json!(value));
        self
    }
}

impl Transaction<'_> {
    pub(super) fn report(mut self) -> Report {
        let dry_run = self.rules.options.dry_run;
        let objects: Vec<_> = self.items.iter().map(|item| changed(item, dry_run)).collect();
        let syntax_checked = self.findings.is_some();
        let (syntax_errors, syntax_warnings): (Vec<_>, _) =
            self.findings.take().into_iter().flatten().partition(Finding::is_error);
        if dry_run {
            self.note_unchecked(!syntax_errors.is_empty());
        }
        self.notes.extend(self.items.iter().flat_map(departures));
        self.notes.extend(self.items.iter().flat_map(drafts::notes));
        let is_activated = !dry_run && self.items.iter().any(|item| item.activates);
        let messages = self.messages.take().unwrap_or_default();
        let diff: String = self.items.iter().map(|item| diff(&item.record())).collect();
        let asked = || self.items.iter().filter(|item| item.step.implied_by.is_none());
        let is_held = |item: &Item| asked().any(|other| item.object().container().as_ref() == Some(other.object()));
        // A function group stands for its members.
        let heads: Vec<_> = self
            .items
            .iter()
            .zip(&objects)
            .filter(|(item, _)| item.step.implied_by.is_none() && (item.object().group.is_none() || !is_held(item)))
            .collect();
        let mut fields = match heads[..] {
            [(_, only)] => json!(only).as_object().cloned().unwrap_or_default(),
            _ => Map::new(),
        };
        fields.extend(dry_run.then(|| ("diff".into(), diff.clone().into())));
        let published: String =
            self.items.iter().filter(|item| dry_run && item.activates).flat_map(draft_diffs).collect();
        fields.extend((!published.is_empty()).then(|| ("draftDiff".into(), published.into())));
        Report {
            success: syntax_errors.is_empty(),
            message: self.summary(&objects, syntax_errors.len()),
            change_id: self.pen.as_ref().map(|pen| pen.id),
            dry_run,
            fields,
            objects,
            syntax_checked,
            syntax_errors,
            syntax_warnings,
            activation: is_activated.then_some(Activation { success: true, messages, inactive: Vec::new() }),
            diff,
            stored_hashes: self.items.iter().flat_map(stored_hashes).collect(),
            base_hashes: if dry_run { bases(&self.items) } else { Bases::new() },
            notes: self.notes.into_iter().chain(self.leftovers).collect(),
        }
    }

    fn note_unchecked(&mut self, has_errors: bool) {
        if self.items.iter().any(|item| item.action == Action::Create && item.object().kind.has_source()) {
            self.notes.push("The syntax was not checked for what is new: SAP checks only objects that exist.".into());
        }
        if has_errors && self.items.iter().map(|item| item.due_writes().len()).sum::<usize>() > 1 {
            self.notes
                .push("Each text was checked alone, so an error may vanish when they are activated together.".into());
        }
    }

    fn summary(&self, objects: &[Changed], errors: usize) -> String {
        let phrase = |mode: &str| {
            let alike: Vec<_> = objects.iter().filter(|object| object.mode == mode).collect();
            match alike[..] {
                [] => None,
                [only] => Some(format!("{} {} {mode}", only.object_type, only.object_name)),
                _ => Some(format!("{} {mode}", count(alike.len(), "object"))),
            }
        };
        let done: Vec<_> = ["created", "updated", "activated", "deleted"].into_iter().filter_map(phrase).collect();
        let done = done.join(", ");
        let is_saved =
            |item: &&Item| item.action != Action::Delete && item.has_work() && item.object().kind.has_source();
        let state = match self.items.iter().filter(is_saved).map(|item| item.activates && item.drafts.is_empty()).min()
        {
            Some(false) => "; not activated",
            Some(true) if objects.iter().any(|object| object.mode != "activated") => "; active",
            _ => "",
        };
        let id = self.pen.as_ref().map(|pen| format!(" (change {})", pen.id)).unwrap_or_default();
        match (done.is_empty(), self.rules.options.dry_run) {
            (true, _) => "Nothing to change: SAP has this state already.".into(),
            (_, true) if errors > 0 => {
                format!("Dry run, nothing was changed. It found {}.", count(errors, "syntax error"))
            }
            (_, true) => format!("Dry run, nothing was changed. It would leave {done}."),
            _ => format!("{done}{state}{id}."),
        }
    }
}

/// Where the outcome is not quite what was asked for.
fn departures(item: &Item) -> Vec<String> {
    let is_altered = |(include, sent): &&(Include, String)| {
        !item.is_regenerated() && item.after.as_ref().is_some_and(|after| !reads_alike(after.latest(*include), sent))
    };
    let altered = item.writes.iter().filter(is_altered).map(|(include, _)| {
        format!(
            "SAP stored other text for {} than was sent. Read it to see what it kept.",
            item.object().part(*include)
        )
    });
    let is_placed =
        item.action == Action::Update && item.step.reverses.is_none() && item.object().kind != Kind::Package;
    let named = item.step.attributes.package.as_ref().filter(|named| is_placed && **named != item.package);
    let stays = named
        .map(|named| format!("{} exists in package {}, and is not moved to {named}.", item.object(), item.package));
    altered.chain(stays).collect()
}

fn changed(item: &Item, dry_run: bool) -> Changed {
    let first = item.writes.first();
    let verified = first.zip(item.after.as_ref()).filter(|_| !dry_run);
    Changed {
        object_url: item.object().uri(),
        object_type: item.object().kind,
        object_name: item.object().name.clone(),
        mode: match item.action {
            Action::Create => "created",
            Action::Delete => "deleted",
            Action::Update if item.is_saved() => "updated",
            Action::Update if item.activates => "activated",
            Action::Update => "unchanged",
        },
        transport: item.transport.clone(),
        target_source_hash: first.map(|(_, text)| source_hash(text)),
        verified_source_hash: verified.map(|((include, _), after)| source_hash(after.latest(*include))),
    }
}

/// The hash of each text that the change starts from.
pub(super) fn bases(items: &[Item]) -> Bases {
    let mut bases = Bases::new();
    for item in items {
        let texts = item.before.iter().flat_map(|state| &state.texts);
        bases.extend(texts.map(|text| (item.object().part(text.include).object_url(), source_hash(text.latest()))));
        bases
            .entry(item.object().uri())
            .or_insert_with(|| if item.before.is_some() { "present" } else { "absent" }.into());
    }
    bases
}

/// A record as a unified diff, under abapGit's file names.
pub fn diff(record: &Record) -> String {
    let of_part = |include| {
        let [old, new] = [&record.before, &record.after].map(|state| state.as_ref().map(|state| state.latest(include)));
        unified(&record.object.part(include).file_name(), old, new)
    };
    record.includes().into_iter().map(of_part).collect()
}

/// From the active texts to the drafts that the change starts from, which activating publishes as well.
fn draft_diffs(item: &Item) -> impl Iterator<Item = String> {
    item.before.iter().flat_map(|state| &state.texts).filter_map(|text| {
        let draft = text.draft.as_deref()?;
        Some(unified(&item.object().part(text.include).file_name(), text.active.as_deref(), Some(draft)))
    })
}

/// One file's unified diff. `None` is a side on which it does not exist.
pub fn unified(file: &str, old: Option<&str>, new: Option<&str>) -> String {
    let [(old, old_name), (new, new_name)] = [(old, "a"), (new, "b")].map(|(text, side)| {
        let name = text.map_or("/dev/null".into(), |_| format!("{side}/{file}"));
        (text.map(normalize).filter(|text| !text.is_empty()).map(|text| text + "\n").unwrap_or_default(), name)
    });
    if old == new {
        return String::new();
    }
    let lines = TextDiff::configure().timeout(DIFF_EFFORT).diff_lines(&old, &new);
    lines.unified_diff().header(&old_name, &new_name).to_string()
}

fn stored_hashes(item: &Item) -> impl Iterator<Item = (String, String)> {
    let texts = item.after.iter().flat_map(|state| &state.texts);
    texts.map(|text| (item.object().part(text.include).file_name(), source_hash(text.latest())))
}

/// A message of SAP's with its place.
pub(super) fn located(uri: &str, line: u32, text: &str) -> String {
    match Part::from_url(uri) {
        Ok(part) if line > 0 => format!("{part}, line {line}: {text}"),
        Ok(part) => format!("{part}: {text}"),
        Err(_) => text.into(),
    }
}

/// Indented lines to follow a message.
pub fn list(lines: impl ExactSizeIterator<Item = String>) -> String {
    let more = lines.len().checked_sub(MAX_LISTED).filter(|more| *more > 0).map(|more| format!("and {more} more"));
    lines.take(MAX_LISTED).chain(more).map(|line| format!("\n  {line}")).collect()
}
