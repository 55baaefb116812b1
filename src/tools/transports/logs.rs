//! Tools that tell what has happened to a request: its logs, and its import into the system in use.

use futures_util::future::join;
use serde::Serialize;

use super::READ;
use super::request::NumberInput;
use crate::abap::name::TransportNumber;
use crate::adt::cts::logs::{self, Log, LogEntry, Step};
use crate::adt::cts::{self, TransportRequest};
use crate::adt::identity;
use crate::error::{Code, Error, Result};
use crate::policy::Operation;
use crate::tools::{Call, Output, Page, Tool, TypedTool, Verdict, Window, compact};

/// Return code 4 is a warning.
const FIRST_ERROR_CODE: u32 = 8;
const ABORT_CODE: u32 = 12;

pub fn tools() -> [Tool; 2] {
    [log_tool().into(), status_tool().into()]
}

pub fn log_tool() -> TypedTool<NumberInput, Logs> {
    Tool::typed("GetTransportLog", "Read the action log and the transport log of a request.", READ, read_logs)
        .paged()
        .route("read", "TRANSPORT_LOG", &["transport"])
}

pub fn status_tool() -> TypedTool<NumberInput, ImportStatus> {
    let description = "Whether a request was imported into this system, with its worst return code.";
    Tool::typed("GetImportStatus", description, READ, status).route("read", "IMPORT_STATUS", &["transport"])
}

#[derive(Serialize)]
pub struct Logs {
    transport: TransportNumber,
    entries: Vec<Line>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    #[serde(skip)]
    is_whole: bool,
}

#[derive(Serialize)]
struct Line {
    log: &'static str,
    #[serde(flatten)]
    entry: LogEntry,
}

async fn read_logs(call: Call, NumberInput { transport }: NumberInput) -> Result<Logs> {
    let sap = &call.bench.sap;
    call.bench.policy.allows_transport(&transport)?;
    // So that an unknown number is told from a release without logs.
    cts::read(sap, &transport).await?;
    let both = join(logs::read(sap, &transport, Log::Actions), logs::read(sap, &transport, Log::Transports)).await;
    if let (Err(error), Err(_)) = both {
        return Err(match error.code {
            Code::NotFound | Code::NotSupported => {
                Error::not_supported("this system does not serve the logs of a request").hint("Read them in SE09.")
            }
            _ => error,
        });
    }
    let mut logs = Logs { transport, entries: Vec::new(), notes: Vec::new(), is_whole: true };
    for (log, read) in [("action", both.0), ("transport", both.1)] {
        match read {
            Ok(entries) if entries.is_empty() => logs.notes.push(format!("The {log} log is empty.")),
            Ok(entries) => logs.entries.extend(entries.into_iter().map(|entry| Line { log, entry })),
            Err(error) => {
                logs.notes.push(format!("The {log} log could not be read: {}", error.message));
                logs.is_whole = false;
            }
        }
    }
    Ok(logs)
}

impl Output for Logs {
    fn text(&self) -> String {
        let row = |line: &Line| compact::row([line.log, &line.entry.severity, &line.entry.text]);
        compact::joined(self.entries.iter().map(row))
    }

    fn verdict(&self) -> Verdict {
        if self.is_whole { Verdict::Done } else { Verdict::Incomplete }
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }

    fn page(&mut self, window: Window) -> Option<Page> {
        window.items("entries", &mut self.entries)
    }
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
enum ImportState {
    Imported,
    Failed,
    /// In the queue, or under way.
    Waiting,
    NotImported,
    /// The system in use is not the request's target, and has no step of it.
    Unknown,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ImportStatus {
    /// For a task, its request.
    transport: String,
    state: ImportState,
    /// The worst of all steps.
    return_code: Option<u32>,
    message: String,
    steps: Vec<Step>,
}

async fn status(call: Call, NumberInput { transport }: NumberInput) -> Result<ImportStatus> {
    let (sap, policy) = (&call.bench.sap, &call.bench.policy);
    policy.allows_transport(&transport)?;
    policy.allows(Operation::Query)?;
    // A target system learns of a request only by importing it.
    let request = match cts::read(sap, &transport).await {
        Err(error) if matches!(error.code, Code::NotFound | Code::NotSupported) => None,
        request => Some(request?),
    };
    let number = request.as_ref().map_or(transport.as_str(), |request| &request.number);
    let mut steps = logs::steps(sap, number).await.map_err(|error| match error.code {
        Code::Network | Code::Timeout | Code::LogonFailed => error,
        _ => error.context("the import status is in table TPALOG, which needs the data preview").hint("Look in STMS."),
    })?;
    let system = identity::read(sap).await?.map(|identity| identity.system_id);
    steps.retain(|step| {
        !step.step.eq_ignore_ascii_case("E") && system.as_ref().is_none_or(|own| names(&step.system, own))
    });
    let return_code = steps.iter().map(|step| step.return_code).max();
    let (state, message) = judge(&steps, return_code, request.as_ref(), system.as_deref());
    Ok(ImportStatus { transport: number.into(), state, return_code, message: format!("{number} {message}"), steps })
}

/// A target may come with a client, as in QAS.100.
fn names(target: &str, system: &str) -> bool {
    target.split('.').next() == Some(system)
}

fn judge(
    steps: &[Step],
    worst: Option<u32>,
    request: Option<&TransportRequest>,
    system: Option<&str>,
) -> (ImportState, String) {
    let here = system.unwrap_or("this system");
    match (worst, request) {
        (Some(code @ FIRST_ERROR_CODE..), _) => {
            let how = if code >= ABORT_CODE { "was aborted" } else { "had errors" };
            (ImportState::Failed, format!("{how} on import into {here}: return code {code}."))
        }
        (Some(code), _) if steps.iter().any(|step| step.step == "I") => {
            let how = if code > 0 { " with warnings" } else { "" };
            (ImportState::Imported, format!("was imported into {here}{how}: return code {code}."))
        }
        (Some(_), _) => (ImportState::Waiting, format!("is waiting for its import into {here}.")),
        (None, Some(request)) if request.is_open() => (ImportState::NotImported, "is not released yet.".into()),
        (None, Some(request)) if request.target.is_empty() => {
            (ImportState::NotImported, "has no target system, so nothing imports it.".into())
        }
        (None, Some(TransportRequest { target, .. })) if system.is_none_or(|own| !names(target, own)) => {
            let advice = "Only the target knows of its imports: choose that system, and ask again.";
            (ImportState::Unknown, format!("goes to {target}, and {here} has no import of it. {advice}"))
        }
        (None, _) => (ImportState::NotImported, format!("has not been imported into {here}, or is no request.")),
    }
}

impl Output for ImportStatus {
    fn text(&self) -> String {
        let row = |Step { time, client, step, return_code, .. }: &Step| {
            format!("{time} client {client} step {step} return code {return_code}")
        };
        compact::joined(std::iter::once(self.message.clone()).chain(self.steps.iter().map(row)))
    }

    fn verdict(&self) -> Verdict {
        match self.state {
            ImportState::Imported => Verdict::Done,
            ImportState::Unknown => Verdict::Incomplete,
            _ => Verdict::No,
        }
    }
}
