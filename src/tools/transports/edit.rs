//! Tools that add objects to a request, and remove them from it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::abap::name::TransportNumber;
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::tools::{Call, Effect, Output, Tool, TypedTool};
use crate::workbench::places;
use crate::workbench::transports::edit::{self, Plan, Wanted};

pub fn tools() -> [Tool; 2] {
    [add_tool().into(), remove_tool().into()]
}

pub fn add_tool() -> TypedTool<EditInput, Edited> {
    let description = "Add objects to your task in a request, or to a transport of copies.";
    Tool::typed("AddToTransport", description, Effect::of(Operation::ChangeTransports), add)
        .guard(|call, input| async move { plan_addition(&call, &input).await })
        .route("system", "add_to_transport", &["transport"])
}

pub fn remove_tool() -> TypedTool<EditInput, Edited> {
    let description = "Remove objects from your request or task. They stay as they are, but no longer travel with it.";
    Tool::typed("RemoveFromTransport", description, Effect::destructive(Operation::ChangeTransports), remove)
        .guard(|call, input| async move { plan_removal(&call, &input).await })
        .route("system", "remove_from_transport", &["transport"])
}

#[derive(Deserialize, JsonSchema)]
pub struct EditInput {
    /// The number of a request or task
    pub transport: TransportNumber,
    /// URLs, or such as "CLAS ZCL_A"
    #[serde(default)]
    pub object_urls: Vec<String>,
    /// Single entries, such as "LIMU METH ZCL_A RUN"
    #[serde(default)]
    pub entries: Vec<String>,
}

#[derive(Serialize)]
pub struct Edited {
    success: bool,
    transport: TransportNumber,
    pub message: String,
}

impl Output for Edited {
    fn text(&self) -> String {
        self.message.clone()
    }
}

async fn wanted(call: &Call, input: &EditInput) -> Result<Vec<Wanted>> {
    call.bench.policy.allows_transport(&input.transport)?;
    let mut all: Vec<_> = input.entries.iter().map(|entry| entry.parse().map(Wanted::Entry)).collect::<Result<_>>()?;
    for text in &input.object_urls {
        all.push(Wanted::Object(places::named(&call.bench, text).await?.object));
    }
    if all.is_empty() {
        return Err(Error::invalid("no object is named").hint("Give `object_urls` or `entries`."));
    }
    Ok(all)
}

async fn plan_addition(call: &Call, input: &EditInput) -> Result<Plan> {
    edit::plan_addition(&call.bench, &input.transport, wanted(call, input).await?).await
}

async fn plan_removal(call: &Call, input: &EditInput) -> Result<Plan> {
    edit::plan_removal(&call.bench, &input.transport, wanted(call, input).await?).await
}

async fn add(call: Call, input: EditInput) -> Result<Edited> {
    let plan = call.job.unless_cancelled(plan_addition(&call, &input)).await?;
    carry_out(&call, plan, input.transport).await
}

async fn remove(call: Call, input: EditInput) -> Result<Edited> {
    let plan = call.job.unless_cancelled(plan_removal(&call, &input)).await?;
    carry_out(&call, plan, input.transport).await
}

async fn carry_out(call: &Call, plan: Plan, transport: TransportNumber) -> Result<Edited> {
    Ok(Edited { success: true, transport, message: plan.carry_out(&call.bench, &call.job).await?.join("\n") })
}
