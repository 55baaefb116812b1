//! ApplyChanges: several edits and writes as one change.

use std::sync::{Arc, LazyLock};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::json;

use super::{WriteOptions, edit, source};
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::tools::{Arguments, Call, Effect, Tool, parse};
use crate::workbench::change::{MAX_OBJECTS, Report, Step};

const NAME: &str = "ApplyChanges";
/// Each entry is fitted to the schema of one of these.
static EDIT: LazyLock<Tool> = LazyLock::new(|| edit::tool().into());
static WRITE: LazyLock<Tool> = LazyLock::new(|| source::tool().into());

pub fn tool() -> Tool {
    let description = "Create or change several objects together, such as from domain to service binding. \
        All are activated at once, or all are put back.";
    Tool::new(NAME, description, Effect::of(Operation::Workflow), apply_changes)
        .focused()
        .with_entries("changes", tool_of)
        .route("edit", "CHANGES", &[])
}

#[derive(Deserialize, JsonSchema)]
struct Input {
    /// Each is any EditSource or WriteSource input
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
        steps.push(
            step(&call, change, &mut write_options)
                .await
                .map_err(|error| error.context(format!("changes[{index}]")))?,
        );
    }
    super::run(&call, NAME, steps, write_options).await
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
    whole.transport = whole.transport.take().or(own.transport);
    if is_edit {
        parse::<edit::Input>(change)?.step(Arc::default())
    } else {
        parse::<source::Input>(change)?.step(call).await
    }
}
