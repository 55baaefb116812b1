//! The ops run and job.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::input::Input;
use crate::error::{Error, Result};
use crate::policy::{Permit, ReportRun};
use crate::rfc::Client;
use crate::tools::{Call, Frontend};
use crate::workbench::background::{self, Key, Report, Scheduler, Step, Wanted, selection};

const DEFAULT_WAIT_SECONDS: u64 = 60;
const MAX_WAIT_SECONDS: u64 = 300;
/// Left of an MCP client's time, for the last poll and the log-off.
const REPLY_MARGIN: Duration = Duration::from_secs(5);

pub fn permit(call: &Call, input: &Input) -> Result<Permit<ReportRun>> {
    call.bench.policy.permit_report(&input.name("a report")?)
}

pub async fn run(call: &Call, client: &Arc<Client>, input: &Input) -> Result<Report> {
    let deadline = deadline(call);
    let permit = permit(call, input)?;
    let program = permit.subject().0.to_string();
    let name = input.job_name.clone().unwrap_or_else(|| background::default_name(&program));
    let step = Step {
        variant: input.variant.as_ref().map(|variant| variant.trim().to_uppercase()),
        selections: selection::rows(input.params.as_ref().unwrap_or(&Value::Null))?,
    };
    let mut scheduler = call.job.unless_cancelled(Scheduler::log_on(client)).await?;
    let outcome = match scheduler.start(&permit, &name, step, &call.job).await {
        Ok(key) => scheduler.follow(&key, &wanted(input, DEFAULT_WAIT_SECONDS, deadline), &call.job).await,
        Err(error) => Err(error),
    };
    scheduler.log_off().await;
    let mut report = Report { report: Some(program), ..noting_the_cap(outcome?, input) };
    if call.window.max_bytes.zip(report.spool.as_ref()).is_some_and(|(room, spool)| spool.len() > room) {
        report.notes.push("The op job reads the whole spool list in pages, without running the report again.".into());
    }
    Ok(report)
}

pub async fn ask(call: &Call, client: &Arc<Client>, input: &Input) -> Result<Report> {
    let deadline = deadline(call);
    let name = input.job_name.as_deref().map_or_else(|| input.target("a job"), Ok)?;
    let missing = || Error::invalid("`job_count` is missing").hint("The op run returns it, and SM37 shows it.");
    let key = Key::new(name, input.job_count.as_deref().ok_or_else(missing)?);
    let mut scheduler = call.job.unless_cancelled(Scheduler::log_on(client)).await?;
    let outcome = scheduler.report(&key, &wanted(input, 0, deadline), &call.job).await;
    scheduler.log_off().await;
    Ok(noting_the_cap(outcome?, input))
}

/// Over MCP the wait ends in time for the reply to name the job, whose key outlasts this process.
fn deadline(call: &Call) -> Option<Instant> {
    let limit = call.bench.settings.preferences.mcp.reply_within().filter(|_| call.frontend != Frontend::Terminal)?;
    Some(Instant::now() + limit - REPLY_MARGIN.min(limit / 2))
}

fn wanted(input: &Input, default_wait: u64, deadline: Option<Instant>) -> Wanted {
    let wait = Duration::from_secs(input.wait.unwrap_or(default_wait).min(MAX_WAIT_SECONDS));
    Wanted {
        wait: deadline.map_or(wait, |deadline| wait.min(deadline.saturating_duration_since(Instant::now()))),
        log: input.joblog != Some(false),
        spool: (input.spool != Some(false)).then_some(input.step.unwrap_or(1).max(1)),
    }
}

fn noting_the_cap(mut report: Report, input: &Input) -> Report {
    if input.wait > Some(MAX_WAIT_SECONDS) {
        report.notes.push(format!("wait was lowered to the limit of {MAX_WAIT_SECONDS} s."));
    }
    report
}
