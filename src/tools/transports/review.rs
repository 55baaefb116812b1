//! Tools for reviewing a request: what it changes, and what would break on import.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::READ;
use crate::abap::name::TransportNumber;
use crate::error::{Error, Result};
use crate::text::count;
use crate::tools::{Call, Output, Page, Tool, TypedTool, Verdict, Window, compact};
use crate::workbench::transports::diff::{self, RequestDiff};
use crate::workbench::transports::import_check::{self, ImportCheck};

const BLIND_SPOTS: &str = "Uses are found by name in the texts. Not seen: dynamic calls, users of what was \
    deleted, and what the target system has.";

pub fn tools() -> [Tool; 2] {
    [diff_tool().into(), check_tool().into()]
}

pub fn diff_tool() -> TypedTool<DiffInput, Changes> {
    Tool::typed("DiffTransport", "A request's changes as one diff.", READ, diff).focused().paged().route(
        "analyze",
        "transport_diff",
        &["transport"],
    )
}

pub fn check_tool() -> TypedTool<CheckInput, Check> {
    Tool::typed("CheckTransport", "What would break on import.", READ, check)
        .focused()
        .alias("transport", "transports")
        .route("analyze", "transport_check", &["transports"])
}

#[derive(Deserialize, JsonSchema)]
pub struct DiffInput {
    pub transport: TransportNumber,
}

#[derive(Serialize)]
pub struct Changes {
    transport: TransportNumber,
    #[serde(flatten)]
    pub changes: RequestDiff,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

async fn diff(call: Call, DiffInput { transport }: DiffInput) -> Result<Changes> {
    let changes = diff::of(&call.bench, &call.job, &transport).await?;
    let (guessed, unread) = (changes.guessed.len(), changes.unread.len());
    let notes = [
        (unread > 0).then(|| format!("The diff is not whole: {} could not be read.", count(unread, "part"))),
        (guessed > 0).then(|| format!("For {}, the pair of versions is a guess.", count(guessed, "source"))),
    ];
    Ok(Changes { transport, changes, notes: notes.into_iter().flatten().collect() })
}

impl Output for Changes {
    fn text(&self) -> String {
        self.changes.diff.clone()
    }

    fn verdict(&self) -> Verdict {
        if self.changes.unread.is_empty() { Verdict::Done } else { Verdict::Incomplete }
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }

    fn page(&mut self, window: Window) -> Option<Page> {
        let mut diff = std::mem::take(&mut self.changes.diff);
        let lists = if window.is_compact { 0 } else { serde_json::json!(self).to_string().len() };
        let page = window.beside(lists).diff_lines(&mut diff);
        self.changes.diff = diff;
        page
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct CheckInput {
    /// Imported together
    pub transports: Vec<TransportNumber>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Check {
    /// It is whole, and has no finding.
    passed: bool,
    #[serde(flatten)]
    check: ImportCheck,
    notes: Vec<String>,
}

async fn check(call: Call, input: CheckInput) -> Result<Check> {
    if input.transports.is_empty() {
        return Err(Error::invalid("no request is named").hint("Give at least one number in `transports`."));
    }
    let check = import_check::of(&call.bench, &call.job, &input.transports).await?;
    Ok(Check { passed: check.findings.is_empty() && check.unread.is_empty(), check, notes: vec![BLIND_SPOTS.into()] })
}

impl Output for Check {
    fn text(&self) -> String {
        let ImportCheck { checked_objects, findings, warnings, not_checked, unread } = &self.check;
        let outcome = match self.verdict() {
            Verdict::Done => "passed",
            Verdict::No => "not passed",
            Verdict::Incomplete => "incomplete",
        };
        let head = format!("{outcome}: {} in {}", count(findings.len(), "finding"), count(*checked_objects, "object"));
        let lines = (findings.iter().map(|finding| format!("error: {}", finding.message)))
            .chain(unread.iter().map(|gap| format!("could not be read: {gap}")))
            .chain(warnings.iter().map(|warning| format!("warning: {}", warning.message)))
            .chain(not_checked.iter().map(|entry| format!("not checked: {entry}")));
        compact::joined(std::iter::once(head).chain(lines))
    }

    fn verdict(&self) -> Verdict {
        match self.passed {
            true => Verdict::Done,
            false if self.check.unread.is_empty() => Verdict::No,
            false => Verdict::Incomplete,
        }
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}
