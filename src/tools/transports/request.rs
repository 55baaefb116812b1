//! Tools for one transport request: read, create, release and delete it, and ask which one an object needs.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::READ;
use crate::abap::name::{PackageName, TransportNumber};
use crate::adt::cts::change::{self, ReleaseMode};
use crate::adt::cts::check::{self, TransportCheck};
use crate::adt::cts::{self, RequestStatus, TransportRequest};
use crate::error::{Code, Error, Optional, Result};
use crate::policy::Operation;
use crate::tools::{Call, Effect, Output, Tool};
use crate::workbench::{locate, places, transports};

/// The length of E07T-AS4TEXT.
const MAX_DESCRIPTION: usize = 60;

pub fn tools() -> [Tool; 5] {
    let (creates, is_final) =
        (Effect::of(Operation::ChangeTransports), Effect::destructive(Operation::ChangeTransports));
    let releases = "Release a task, or a request together with your own tasks in it. This cannot be undone.";
    [
        Tool::new("GetTransport", "Read a transport request with its tasks and objects.", READ, get).route(
            "system",
            "get_transport",
            &["transport"],
        ),
        Tool::new("GetTransportInfo", "Whether a change to an object needs a request, and which ones fit.", READ, info)
            .alias("package", "dev_class")
            .route("system", "get_transport_info", &["object_url"]),
        Tool::new("CreateTransport", "Create a transport request.", creates, create).route(
            "system",
            "create_transport",
            &[],
        ),
        Tool::new("ReleaseTransport", releases, is_final, release).route("system", "release_transport", &["transport"]),
        Tool::new("DeleteTransport", "Delete a modifiable request or task.", is_final, delete).route(
            "system",
            "delete_transport",
            &["transport"],
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct Numbered {
    /// The number of a request or task
    transport: TransportNumber,
}

impl Output for TransportRequest {}

async fn get(call: Call, input: Numbered) -> Result<TransportRequest> {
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
    text.extend(request.objects.iter().map(|entry| format!("  {} {} {}\n", entry.pgmid, entry.r#type, entry.name)));
    for task in &request.tasks {
        text.extend(describe(task).lines().map(|line| format!("  {line}\n")));
    }
    text
}

#[derive(Deserialize, JsonSchema)]
struct Subject {
    /// URL, or "CLAS ZCL_A"
    object_url: String,
    /// The package of an object that does not exist yet
    dev_class: Option<PackageName>,
}

impl Output for TransportCheck {}

async fn info(call: Call, input: Subject) -> Result<TransportCheck> {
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
pub struct Done {
    success: bool,
    pub transport: TransportNumber,
    pub message: String,
}

impl Done {
    fn new(transport: TransportNumber, message: String) -> Self {
        Self { success: true, transport, message }
    }
}

impl Output for Done {}

#[derive(Deserialize, JsonSchema)]
struct New {
    description: String,
    /// A workbench request gets the target of this package
    package: Option<PackageName>,
    transport_layer: Option<String>,
    /// Default workbench
    r#type: Option<Type>,
    /// The target system, instead of the package's
    target: Option<String>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Type {
    Workbench,
    Customizing,
    Copies,
}

async fn create(call: Call, input: New) -> Result<Done> {
    let (policy, sap) = (&call.bench.policy, &call.bench.sap);
    let description = input.description.trim();
    if !(1..=MAX_DESCRIPTION).contains(&description.chars().count()) || description.contains(char::is_control) {
        return Err(Error::invalid(format!("`description` must be one line of 1 to {MAX_DESCRIPTION} characters")));
    }
    let permit = match &input.package {
        Some(package) => policy.permit(Operation::ChangeTransports, package)?,
        None => policy.permit_transport(None)?,
    };
    let letter = match input.r#type.unwrap_or(Type::Workbench) {
        Type::Workbench => 'K',
        Type::Customizing => 'W',
        Type::Copies => 'T',
    };
    let upper = |text: Option<String>| text.map(|text| text.trim().to_uppercase());
    let created = match (input.package, upper(input.target), upper(input.transport_layer)) {
        (Some(package), None, layer) if letter == 'K' => {
            change::create_for_package(sap, &permit, description, &package, layer.as_deref()).await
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
    Ok(Done::new(number.clone(), format!("Created {number}.")))
}

#[derive(Deserialize, JsonSchema)]
struct Releasing {
    /// The number of a request or task
    transport: TransportNumber,
    /// Release although objects cannot be locked
    #[serde(default)]
    ignore_locks: bool,
    /// Release in spite of ATC findings
    #[serde(default)]
    skip_atc: bool,
}

async fn release(call: Call, input: Releasing) -> Result<Done> {
    let how = match (input.ignore_locks, input.skip_atc) {
        (false, false) => ReleaseMode::Checked,
        (true, false) => ReleaseMode::IgnoringLocks,
        (false, true) => ReleaseMode::SkippingAtc,
        (true, true) => return Err(Error::invalid("SAP takes either `ignore_locks` or `skip_atc`, not both")),
    };
    let released = transports::release(&call.bench, &call.job, &input.transport, how).await?;
    let message = match released.iter().map(TransportNumber::as_str).collect::<Vec<_>>() {
        numbers if numbers.is_empty() => format!("{} was already released.", input.transport),
        numbers => format!("Released {}.", numbers.join(", ")),
    };
    Ok(Done::new(input.transport, message))
}

async fn delete(call: Call, Numbered { transport }: Numbered) -> Result<Done> {
    let sap = &call.bench.sap;
    let permit = call.bench.policy.permit_transport(Some(&transport))?;
    // SAP's answer is the same whether it deleted anything or not.
    call.job.unless_cancelled(cts::read(sap, &transport)).await?;
    let sent = change::delete(sap, &permit, &transport).await;
    match (cts::read(sap, &transport).await.optional(), sent) {
        (Ok(None), _) => Ok(Done::new(transport.clone(), format!("Deleted {transport}."))),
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
