//! The ops describe and call.

use std::sync::Arc;

use serde_json::{Value, json};

use super::input::Input;
use super::{RfcResult, Values};
use crate::error::{Error, LeftInSap, Result};
use crate::policy::{FunctionCall, Permit};
use crate::rfc::{Client, Flaws, RfcError, Session, bapi, messages};
use crate::tools::{Arguments, Call, compact};

const MODULE: &str = "a function module";
pub const INPUT_SCHEMA: &str = "inputSchema";
const OUTPUT_SCHEMA: &str = "outputSchema";

pub async fn describe(client: &Arc<Client>, input: &Input) -> Result<RfcResult> {
    let name = input.name(MODULE)?;
    let interface = client.session().await?.interface(name.as_str()).await?;
    Ok(RfcResult::of(json!({
        "name": name, "remoteEnabled": interface.is_remote, INPUT_SCHEMA: interface.input_schema(),
        OUTPUT_SCHEMA: interface.output_schema(), "exceptions": interface.exceptions,
    })))
}

/// What [`describe`] gives, with each parameter and field on one line.
pub fn lean_interface(described: &Arguments) -> String {
    let mut lines = vec![compact::without(described.clone().into(), &[INPUT_SCHEMA, OUTPUT_SCHEMA])];
    for (title, schema) in [("input:", INPUT_SCHEMA), ("output:", OUTPUT_SCHEMA)] {
        lines.push(title.into());
        lines.extend(described.get(schema).into_iter().flat_map(|schema| field_lines(schema, 1)));
    }
    compact::joined(lines)
}

fn field_lines(schema: &Value, depth: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        let is_required = schema["required"].as_array().is_some_and(|names| names.contains(&name.as_str().into()));
        let mut words = vec![format!("{:depth$}{name}{}", "", if is_required { " required" } else { "" })];
        let row = field.get("items");
        for (key, value) in [field].into_iter().chain(row).filter_map(Value::as_object).flatten() {
            match (key.as_str(), value) {
                ("properties" | "items" | "additionalProperties" | "required", _) => {}
                ("type" | "title" | "description", Value::String(text)) => words.push(text.clone()),
                (_, Value::String(text)) => words.push(format!("{key}={text}")),
                _ => words.push(format!("{key}={value}")),
            }
        }
        lines.push(words.join("; "));
        lines.extend(field_lines(row.unwrap_or(field), depth + 1));
    }
    lines
}

pub fn permit(call: &Call, input: &Input) -> Result<Permit<FunctionCall>> {
    call.bench.policy.permit_function(&input.name(MODULE)?)
}

/// The call has a session of its own, so what it leaves uncommitted ends with it.
pub async fn call(call: &Call, client: &Arc<Client>, input: &Input) -> Result<Values> {
    let permit = permit(call, input)?;
    let name = permit.subject().0.as_str();
    let arguments = input.args.as_ref().unwrap_or(&Value::Null);
    let ready = call.job.unless_cancelled(async {
        let mut session = client.private_session().await?;
        let omitted = session.interface(name).await?.omitted(arguments).join(", ");
        Ok((session.prepare_permitted(&permit, arguments).await?.slow(), omitted, session))
    });
    let (prepared, omitted, mut session) = ready.await?;

    let sent = call.job.cancel.run_until_cancelled(session.send(prepared)).await;
    let outputs = match sent.unwrap_or_else(|| Err(RfcError::Network("the call was cancelled".into()))) {
        Ok(outputs) => outputs,
        Err(error) => {
            return Err(bapi::uncertain_if_lost(
                messages::with_text(&mut session, error).await,
                &format!("{name} was sent"),
            ));
        }
    };
    let wants_commit = input.commit == Some(true);
    let mut flaws = Flaws::default();
    let mut values = outputs.all(&mut flaws).map_err(|error| {
        client.forget();
        Error::from(error).context(format!("{name} ran, and vsp sent no commit")).leaving(if wants_commit {
            LeftInSap::Part
        } else {
            LeftInSap::All
        })
    })?;
    let unsupported = outputs.unsupported().into_iter().map(|part| format!("Shown as null: {part}."));
    let mut notes: Vec<_> = unsupported.chain(flaws.notes()).collect();
    let incomplete = !notes.is_empty();
    check_returns(name, &values).map_err(|error| {
        let error = if incomplete { error.detail("notes", &notes) } else { error };
        if wants_commit { error.hint("vsp sent no commit.").detail("committed", false) } else { error }
    })?;

    if !omitted.is_empty() {
        notes.push(format!("Mandatory but not given, and so sent as initial: {omitted}."));
    }
    if wants_commit {
        commit(call, &mut session, &permit).await.map_err(|error| error.leaving(LeftInSap::Part))?;
        values.insert("committed".into(), true.into());
    } else if values.keys().any(|name| is_return(name)) {
        notes.push("No commit was sent. If the module changes data, call it with commit.".into());
    }
    Ok(Values { values, incomplete, notes })
}

fn is_return(parameter: &str) -> bool {
    parameter == "RETURN" || parameter.ends_with("_RETURN")
}

fn check_returns(function: &str, values: &Arguments) -> Result<()> {
    let mut returns = values.iter().filter(|(name, _)| is_return(name));
    returns
        .try_for_each(|(_, returned)| bapi::check(function, returned))
        .map_err(|error| error.detail("outputs", values))
}

async fn commit(call: &Call, session: &mut Session, permit: &Permit<FunctionCall>) -> Result<()> {
    if call.job.cancel.is_cancelled() {
        return Err(Error::cancelled().hint("The module ran, and vsp sent no commit."));
    }
    bapi::commit(session, permit, &call.job.cancel).await
}
