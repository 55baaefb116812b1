//! `tools/call`, answered before the client gives up: with the result, or with how to ask for it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rmcp::RoleServer;
use rmcp::model::CallToolResult;
use rmcp::service::RequestContext;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::access::{CallRoute, ClientAccess};
use super::audit::Entry;
use super::audit_context::AuditRecord;
use super::background::BackgroundCall;
use super::calls::{McpCall, catch_panic};
use super::scope::Scope;
use super::{progress, reply, systems};
use crate::error::{Error, Result};
use crate::tools::{Arguments, fit_to, universal};

pub const GET_RESULT: &str = "get_call_result";
pub const GET_RESULT_DESCRIPTION: &str = "Wait for a call that answered RUNNING, or cancel it.";

type Context = RequestContext<RoleServer>;

#[derive(Deserialize, JsonSchema)]
pub struct GetResultInput {
    call_id: String,
    #[serde(default)]
    cancel: bool,
}

/// The input of the `SAP` tool.
#[derive(Deserialize, JsonSchema)]
struct UniversalInput {
    action: String,
    target: String,
    #[serde(default)]
    params: Arguments,
}

/// A client that has only the `SAP` tool asks through that.
pub fn lists_get_result(access: &ClientAccess) -> bool {
    reply_within(access).is_some() && !access.client.is_anonymous() && !access.has_only_universal()
}

fn reply_within(access: &ClientAccess) -> Option<Duration> {
    access.toolbox.settings.preferences.mcp.reply_within()
}

pub async fn answer(
    access: &ClientAccess,
    hung_up: &CancellationToken,
    name: String,
    arguments: Arguments,
    context: &Context,
) -> Result<CallToolResult> {
    match input_of_get_result(access, &name, &arguments) {
        Some(input) => get_result(access, input, context).await,
        None => start(access, hung_up, name, arguments, context).await,
    }
}

async fn start(
    access: &ClientAccess,
    hung_up: &CancellationToken,
    name: String,
    arguments: Arguments,
    context: &Context,
) -> Result<CallToolResult> {
    let call = BackgroundCall::new(&access.client);
    access.background.spawn(call.clone(), run(access.clone(), hung_up.clone(), call.clone(), name, arguments));
    // Until the client is told the id, nobody else could ever end the call.
    let cancel_on_drop = call.cancel.clone().drop_guard();
    if let Some(result) = wait(access, &call, context).await {
        return Ok(result);
    }
    if context.ct.is_cancelled() {
        drop(cancel_on_drop);
        return Ok(call.result().await);
    }
    let id = access.background.keep(&call)?;
    cancel_on_drop.disarm();
    if let Some(audit_context) = &access.audit_context {
        audit_context.record_running(Entry { key: access.client.key_name(), ..entry_of(&call) }).await;
    }
    Ok(still_running(access, &call, &id))
}

async fn run(
    access: ClientAccess,
    hung_up: CancellationToken,
    call: Arc<BackgroundCall>,
    name: String,
    arguments: Arguments,
) -> CallToolResult {
    let job = progress::job(call.cancel.clone(), call.progress.clone());
    let mcp_call =
        McpCall { access: &access, job, route: CallRoute::ByName, hung_up: &hung_up, background: Some(&call) };
    let answer = async { Ok(reply::result(&access, mcp_call.run(&name, arguments).await)) };
    catch_panic(answer).await.unwrap_or_else(|error| reply::result(&access, Err(error)))
}

/// `None` if the time is up, or the request is cancelled, before the call ends.
async fn wait(access: &ClientAccess, call: &BackgroundCall, context: &Context) -> Option<CallToolResult> {
    let limit = reply_within(access);
    tokio::select! {
        biased;
        result = call.result() => Some(result),
        () = context.ct.cancelled() => None,
        () = tokio::time::sleep(limit.unwrap_or_default()), if limit.is_some() => None,
        never = progress::forward(call.progress.subscribe(), context) => match never {},
    }
}

fn still_running(access: &ClientAccess, call: &BackgroundCall, id: &str) -> CallToolResult {
    let tool = entry_of(call).tool.unwrap_or_else(|| "The call".into());
    let progress = call.progress.borrow().as_ref().map(|progress| progress.message.clone());
    let ask = match access.has_only_universal() {
        true => format!(r#"SAP(action="call", target="{GET_RESULT}", params={{"call_id":"{id}"}})"#),
        false => format!(r#"{GET_RESULT}(call_id="{id}")"#),
    };
    let so_far = progress.as_ref().map(|message| format!(" ({message})")).unwrap_or_default();
    let message =
        format!("RUNNING: {tool} has not ended{so_far}, and goes on. Do not repeat it. Call {ask} for its result.");
    let json = json!({"status": "running", "call_id": id, "tool": tool, "progress": progress, "message": message});
    reply::status(access, message, json)
}

/// What the audit log may say of a call that has not ended. Nothing has confirmed its object yet.
fn entry_of(call: &BackgroundCall) -> Entry {
    Entry { object: None, call_id: call.id.get().cloned(), ..call.entry.get().cloned().unwrap_or_default() }
}

/// `None` if the call is meant for another tool.
fn input_of_get_result(access: &ClientAccess, name: &str, arguments: &Arguments) -> Option<Arguments> {
    let is = |text: &str, wanted: &str| text.trim().eq_ignore_ascii_case(wanted);
    // Every tool takes `system`, but here the id alone decides.
    let without_system = |mut arguments: Arguments| {
        arguments.shift_remove(systems::PARAMETER);
        arguments
    };
    if !is(name, universal::NAME) {
        return is(name, GET_RESULT).then(|| without_system(arguments.clone()));
    }
    // Any other call of the SAP tool, which may hold a whole source, is not copied.
    arguments.values().filter_map(Value::as_str).find(|text| is(text, GET_RESULT))?;
    let UniversalInput { action, target, params } = fit_to(without_system(arguments.clone())).ok()?;
    (is(&action, "call") && is(&target, GET_RESULT) && access.has_universal()).then(|| without_system(params))
}

/// Cancelling this request ends only the waiting.
async fn get_result(access: &ClientAccess, input: Arguments, context: &Context) -> Result<CallToolResult> {
    let (started, found) = (Instant::now(), find(access, input));
    if let Some(audit_context) = &access.audit_context {
        let entry = found.as_ref().map(|(call, _)| entry_of(call)).unwrap_or_default();
        let entry = Entry { key: access.client.key_name(), tool: Some(GET_RESULT.into()), ..entry };
        let failure = found.as_ref().err().map(|error| error.code);
        audit_context.record(AuditRecord { entry, ..AuditRecord::default() }, failure, started.elapsed()).await;
    }
    let (call, input) = found.map_err(|error| access.for_client(error))?;
    if input.cancel {
        call.cancel.cancel();
    }
    Ok(wait(access, &call, context).await.unwrap_or_else(|| still_running(access, &call, input.call_id.trim())))
}

/// Another client's call looks like one that does not exist, and so does one on a system that is no longer served.
fn find(access: &ClientAccess, input: Arguments) -> Result<(Arc<BackgroundCall>, GetResultInput)> {
    if access.client.is_anonymous() {
        access.client.needs(Scope::Read)?;
    }
    let input: GetResultInput = fit_to(input)?;
    let is_served =
        |call: &Arc<BackgroundCall>| entry_of(call).system.is_none_or(|name| access.systems.find(&name).is_some());
    let call = access.background.find(&access.client, input.call_id.trim()).filter(is_served).ok_or_else(|| {
        Error::not_found("this server has no call of yours with that call_id").hint(
            "A result is kept for an hour, by the process that took the call. \
             If it was a change, check its object before you repeat it.",
        )
    })?;
    Ok((call, input))
}
