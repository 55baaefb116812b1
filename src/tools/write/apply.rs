//! ApplyChanges: several edits and writes as one change.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::json;

use super::{WriteOptions, edit, source};
use crate::abap::name::ObjectName;
use crate::error::{Error, LeftInSap, Result};
use crate::policy::Operation;
use crate::text::excerpt;
use crate::tools::{Arguments, Call, Effect, Tool, parse};
use crate::workbench::change::{MAX_OBJECTS, Report, Step};

const NAME: &str = "ApplyChanges";
const CHANGES: &str = "changes";
/// Each entry is fitted to the schema of one of these.
static EDIT: LazyLock<Tool> = LazyLock::new(|| edit::tool().into());
static WRITE: LazyLock<Tool> = LazyLock::new(|| source::tool().into());

pub fn tool() -> Tool {
    let description = "Create or change several objects. All are activated at once, or all are put back.";
    Tool::new(NAME, description, Effect::of(Operation::Workflow), apply_changes)
        .focused()
        .with_entries(CHANGES, tool_of)
        .route("edit", "CHANGES", &[])
}

#[derive(Deserialize, JsonSchema)]
struct Input {
    /// Inputs of EditSource or WriteSource
    #[schemars(schema_with = "changes_schema")]
    changes: Vec<Arguments>,
    #[serde(flatten)]
    write_options: WriteOptions,
}

/// Clients refuse an object without properties, or send it empty. The two tools' own schemas describe the rest.
fn changes_schema(_: &mut SchemaGenerator) -> Schema {
    let names = ["object_url", "old_string", "new_string", "object_type", "name", "source", "package"];
    let properties: Arguments = names.into_iter().map(|name| (name.into(), json!({"type": "string"}))).collect();
    json_schema!({"type": "array", "items": {"type": "object", "properties": properties}})
}

async fn apply_changes(call: Call, Input { changes, mut write_options }: Input) -> Result<Report> {
    match changes.len() {
        0 => return Err(Error::invalid("`changes` is empty").hint("List at least one change.")),
        1..=MAX_OBJECTS => {}
        _ => return Err(Error::limit(format!("`changes` takes at most {MAX_OBJECTS} entries")).hint("Split it.")),
    }
    let mut steps = Vec::new();
    for (index, change) in changes.into_iter().enumerate() {
        let in_entry = move |error: Error| error.context(entry_name(index)).about_parameter(CHANGES);
        steps.push(step(&call, change, &mut write_options).await.map_err(in_entry)?.map_edit_errors(in_entry));
    }
    let names: Vec<_> = steps.iter().map(|step| step.object.name.clone()).collect();
    super::run(&call, NAME, steps, write_options).await.map_err(|error| with_entries(error, &names))
}

fn entry_name(index: usize) -> String {
    format!("{CHANGES}[{index}]")
}

/// The transaction knows objects and not entries, so this adds the entries of the objects that an error names.
fn with_entries(mut error: Error, names: &[ObjectName]) -> Error {
    let words: HashSet<_> = error.message.split(|c: char| c.is_whitespace() || ":,.()".contains(c)).collect();
    let named = names.iter().enumerate().filter(|(_, name)| words.contains(name.as_str()));
    let entries: Vec<_> = named.map(|(index, _)| entry_name(index)).collect();
    // Once something stays in SAP, the message gives the state of every object.
    let names_the_cause = error.left_in_sap().is_none_or(|left| left == LeftInSap::Nothing);
    if error.parameter() != Some(CHANGES) && names_the_cause && !entries.is_empty() {
        error.message += &format!("\nThis concerns {}.", excerpt(&entries.join(", "), 400));
    }
    error
}

fn tool_of(change: &Arguments) -> &'static Tool {
    let is_given = |name| change.get(name).is_some_and(|value| !value.is_null() && value != "");
    let has_url = is_given("object_url") || is_given("objectUrl");
    if is_given("old_string") || is_given("oldString") || (has_url && !is_given("source")) { &EDIT } else { &WRITE }
}

async fn step(call: &Call, change: Arguments, whole: &mut WriteOptions) -> Result<Step> {
    let tool = tool_of(&change);
    let (is_edit, change) = (tool.name == EDIT.name, tool.fit(change.into())?);
    let own: WriteOptions = parse(change.clone())?;
    let is_apart = own.transport.is_some() && whole.transport.is_some() && own.transport != whole.transport;
    if is_apart || (own.dry_run && !whole.dry_run) || (own.force && !whole.force) || change.contains_key("timeout") {
        return Err(Error::invalid("`transport`, `dry_run`, `force` and `timeout` cannot apply to one entry alone")
            .hint("Give the first three once, beside `changes`."));
    }
    if change.get("offset").is_some_and(|offset| offset != 0) {
        return Err(Error::invalid("`offset` cannot apply to one entry alone").hint("Give it beside `changes`."));
    }
    whole.transport = whole.transport.take().or(own.transport);
    if is_edit {
        parse::<edit::Input>(change)?.step(Arc::default())
    } else {
        parse::<source::Input>(change)?.step(call).await
    }
}
