//! Tools for one transport request: read, create, release and delete it, and ask which one an object needs.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::READ;
use crate::abap::name::{PackageName, TransportNumber};
use crate::adt::cts;
use crate::adt::cts::change::{self, ReleaseMode};
use crate::adt::cts::check::{self, TransportCheck};
pub use crate::adt::cts::{RequestStatus, TransportRequest};
use crate::error::{Code, Error, Optional, Result};
use crate::policy::{NewRequest, Operation, Permit, RequestRelease};
use crate::tools::{Call, Effect, Output, Tool, TypedTool, Verdict, compact};
use crate::workbench::transports::release::{self, ReleasePlan};
use crate::workbench::{locate, places, transports};

/// The length of E07T-AS4TEXT.
const MAX_DESCRIPTION: usize = 60;
const IRREVERSIBLE: Effect = Effect::destructive(Operation::ChangeTransports);

pub fn tools() -> [Tool; 5] {
    let info_tool =
        Tool::new("GetTransportInfo", "Whether a change to an object needs a request, and which ones fit.", READ, info)
            .alias("package", "dev_class")
            .route("system", "get_transport_info", &["object_url"]);
    [get_tool().into(), info_tool, create_tool().into(), release_tool().into(), delete_tool().into()]
}

pub fn get_tool() -> TypedTool<NumberInput, TransportRequest> {
    let description = "Read a transport request with its tasks and objects.";
    Tool::typed("GetTransport", description, READ, get).route("read", "TRANSPORT", &["transport"]).route(
        "system",
        "get_transport",
        &["transport"],
    )
}

pub fn create_tool() -> TypedTool<CreateInput, RequestChange> {
    Tool::typed("CreateTransport", "Create a transport request.", Effect::of(Operation::ChangeTransports), create)
        .guard(|call, input| async move { permit_creation(&call, &input) })
        .route("system", "create_transport", &[])
}

pub fn release_tool() -> TypedTool<ReleaseInput, RequestChange> {
    let description = "Release a task, or a request together with your own tasks in it. This cannot be undone.";
    Tool::typed("ReleaseTransport", description, IRREVERSIBLE, release).route(
        "system",
        "release_transport",
        &["transport"],
    )
}

pub fn delete_tool() -> TypedTool<NumberInput, RequestChange> {
    Tool::typed("DeleteTransport", "Delete a modifiable request or task.", IRREVERSIBLE, delete)
        .guard(|call, input| async move { call.bench.policy.permit_request_deletion(&input.transport) })
        .route("system", "delete_transport", &["transport"])
}

#[derive(Deserialize, JsonSchema)]
pub struct NumberInput {
    /// The number of a request or task
    pub transport: TransportNumber,
}

impl Output for TransportRequest {
    fn compact(&self) -> String {
        describe(self)
    }
}

async fn get(call: Call, input: NumberInput) -> Result<TransportRequest> {
    let policy = &call.bench.policy;
    policy.allows_transport(&input.transport)?;
    let request = cts::read(&call.bench.sap, &input.transport).await?;
    // A task comes with its request, unless the guard allows only the task.
    let is_allowed = TransportNumber::new(&request.number).is_ok_and(|number| policy.allows_transport(&number).is_ok());
    let task = request.find(input.transport.as_str()).filter(|_| !is_allowed).cloned();
    Ok(task.unwrap_or(request))
}

/// A request with its tasks and objects, as indented lines.
pub fn describe(request: &TransportRequest) -> String {
    let TransportRequest { number, owner, description, target, project, .. } = request;
    let mut text = format!("{number}  {owner}  {description}");
    let state = if request.bucket == RequestStatus::Released { "released" } else { "modifiable" };
    let labelled = [("target", target), ("project", project)].into_iter().filter(|(_, value)| !value.is_empty());
    text +=
        &format!("  ({state}{})\n", labelled.map(|(label, value)| format!(", {label} {value}")).collect::<String>());
    text.extend(request.objects.iter().map(|entry| format!("  {entry}\n")));
    for task in &request.tasks {
        text.extend(describe(task).lines().map(|line| format!("  {line}\n")));
    }
    text
}

#[derive(Deserialize, JsonSchema)]
struct InfoInput {
    /// URL, or "CLAS ZCL_A"
    object_url: String,
    /// The package of an object that does not exist yet
    dev_class: Option<PackageName>,
}

impl Output for TransportCheck {}

async fn info(call: Call, input: InfoInput) -> Result<TransportCheck> {
    let named = places::named(&call.bench, &input.object_url).await?.object;
    let (object, package, is_new) = match locate::existing(&call.bench, &named).await {
        Ok((object, found)) => (object, found.package.or(input.dev_class), false),
        Err(error) if error.code == Code::NotFound && input.dev_class.is_some() => (named, input.dev_class, true),
        Err(error) => return Err(error),
    };
    let package = package
        .ok_or_else(|| Error::invalid(format!("SAP names no package for {object}")).hint("Give `dev_class`."))?;
    let mut check = check::check(&call.bench.sap, &object.uri(), &package, is_new).await?;
    check.candidates.retain(|request| call.bench.policy.allows_transport(&request.number).is_ok());
    Ok(check)
}

#[derive(Serialize)]
pub struct RequestChange {
    success: bool,
    pub transport: TransportNumber,
    pub message: String,
    #[serde(rename = "dryRun", skip_serializing_if = "std::ops::Not::not")]
    is_dry_run: bool,
    #[serde(flatten)]
    plan: Option<ReleasePlan>,
    /// A dry run's lines, which a proposal shows to its approver.
    #[serde(skip)]
    notes: Vec<String>,
}

impl RequestChange {
    fn new(transport: TransportNumber, message: String) -> Self {
        Self { success: true, transport, message, is_dry_run: false, plan: None, notes: Vec::new() }
    }

    fn dry_run(transport: TransportNumber, plan: ReleasePlan) -> Self {
        let mut notes = vec![format!("{transport} is already released.")];
        if !plan.would_release.is_empty() {
            notes = vec![format!("Would release {}.", plan.would_release.join(", then "))];
            notes.extend(plan.obstacles.iter().map(|obstacle| format!("In the way: {obstacle}.")));
            notes.extend(plan.unread.iter().map(|gap| format!("Could not be read: {gap}")));
            notes.push(
                "Nothing was released. SAP's own checks, such as ATC and authorizations, run only at release.".into(),
            );
        }
        let message = compact::joined(&notes);
        Self { success: plan.obstacles.is_empty(), transport, message, is_dry_run: true, plan: Some(plan), notes }
    }
}

impl Output for RequestChange {
    fn compact(&self) -> String {
        self.message.clone()
    }

    fn verdict(&self) -> Verdict {
        match &self.plan {
            Some(plan) if !plan.obstacles.is_empty() => Verdict::No,
            Some(plan) if !plan.unread.is_empty() => Verdict::Incomplete,
            _ => Verdict::Done,
        }
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct CreateInput {
    pub description: String,
    /// A workbench request gets the target of this package
    pub package: Option<PackageName>,
    pub transport_layer: Option<String>,
    /// Default workbench
    pub r#type: Option<RequestType>,
    /// The target system, instead of the package's
    pub target: Option<String>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum RequestType {
    Workbench,
    Customizing,
    Copies,
}

fn permit_creation(call: &Call, input: &CreateInput) -> Result<Permit<NewRequest>> {
    let description = input.description.trim();
    if !(1..=MAX_DESCRIPTION).contains(&description.chars().count()) || description.contains(char::is_control) {
        return Err(Error::invalid(format!("`description` must be one line of 1 to {MAX_DESCRIPTION} characters")));
    }
    call.bench.policy.permit_new_request(input.package.as_ref())
}

async fn create(call: Call, input: CreateInput) -> Result<RequestChange> {
    let (permit, sap, description) = (permit_creation(&call, &input)?, &call.bench.sap, input.description.trim());
    let letter = match input.r#type.unwrap_or(RequestType::Workbench) {
        RequestType::Workbench => 'K',
        RequestType::Customizing => 'W',
        RequestType::Copies => 'T',
    };
    let upper = |text: Option<String>| text.map(|text| text.trim().to_uppercase());
    let created = match (input.package, upper(input.target), upper(input.transport_layer)) {
        (Some(_), None, layer) if letter == 'K' => {
            change::create_for_package(sap, &permit, description, layer.as_deref()).await
        }
        (_, target, None) => {
            let owner = transports::logon_user(&call.bench).await?;
            change::create(sap, &permit, description, letter, &target.unwrap_or_default(), &owner).await
        }
        _ => {
            return Err(Error::invalid(
                "`transport_layer` goes only with a workbench request for a `package`, without `target`",
            ));
        }
    };
    let number = created.map_err(|error| match error.may_have_been_done() {
        true => error
            .with_code(Code::OutcomeUncertain)
            .hint("The request may exist. Look with ListTransports (`vsp transport list`) before you try again."),
        false => error,
    })?;
    Ok(RequestChange::new(number.clone(), format!("Created {number}.")))
}

#[derive(Deserialize, JsonSchema)]
pub struct ReleaseInput {
    /// The number of a request or task
    pub transport: TransportNumber,
    /// Release although objects cannot be locked
    #[serde(default)]
    pub ignore_locks: bool,
    /// Release in spite of ATC findings
    #[serde(default)]
    pub skip_atc: bool,
    /// Only tell what would be released, and what stands in the way
    #[serde(default)]
    pub dry_run: bool,
}

fn permit_release(call: &Call, input: &ReleaseInput) -> Result<(Permit<RequestRelease>, ReleaseMode)> {
    let how = match (input.ignore_locks, input.skip_atc) {
        (false, false) => ReleaseMode::Checked,
        (true, false) => ReleaseMode::IgnoringLocks,
        (false, true) => ReleaseMode::SkippingAtc,
        (true, true) => return Err(Error::invalid("SAP takes either `ignore_locks` or `skip_atc`, not both")),
    };
    Ok((call.bench.policy.permit_release(&input.transport)?, how))
}

async fn release(call: Call, input: ReleaseInput) -> Result<RequestChange> {
    let (permit, how) = permit_release(&call, &input)?;
    if input.dry_run {
        let plan = call.job.unless_cancelled(release::plan(&call.bench, &input.transport, how)).await?;
        return Ok(RequestChange::dry_run(input.transport, plan));
    }
    let released = release::release(&call.bench, &call.job, &permit, how).await?;
    let message = match released.iter().map(TransportNumber::as_str).collect::<Vec<_>>() {
        numbers if numbers.is_empty() => format!("{} was already released.", input.transport),
        numbers => format!("Released {}.", numbers.join(", ")),
    };
    Ok(RequestChange::new(input.transport, message))
}

async fn delete(call: Call, NumberInput { transport }: NumberInput) -> Result<RequestChange> {
    let sap = &call.bench.sap;
    let permit = call.bench.policy.permit_request_deletion(&transport)?;
    // SAP's answer is the same whether it deleted anything or not.
    call.job.unless_cancelled(cts::read(sap, &transport)).await?;
    let sent = change::delete(sap, &permit).await;
    match (cts::read(sap, &transport).await.optional(), sent) {
        (Ok(None), _) => Ok(RequestChange::new(transport.clone(), format!("Deleted {transport}."))),
        (Ok(Some(_)), Ok(())) => {
            Err(Error::sap(format!("SAP did not delete {transport}")).hint("Transaction SE09 tells why."))
        }
        (Ok(Some(_)), Err(error)) => Err(error),
        (Err(error), _) => Err(error
            .context(format!("whether {transport} is deleted is unknown"))
            .with_code(Code::OutcomeUncertain)
            .hint("Look at it with GetTransport (`vsp transport get`).")),
    }
}
