//! Tools that change objects. Each only turns its input into steps of the one transaction.

mod apply;
pub mod edit;
mod export;
pub mod folder;
mod granular;
pub mod history;
pub mod import;
mod lock;
pub mod object;
mod rename;
pub mod replace;
pub mod source;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Call, Output, Tool, Verdict};
use crate::abap::name::TransportNumber;
use crate::adt::check::Finding;
use crate::adt::position::Position;
use crate::error::Result;
use crate::workbench::change::{self, Change, Options, Report, Step};

pub fn tools() -> Vec<Tool> {
    let mut tools =
        vec![edit::tool().into(), source::tool().into(), apply::tool(), rename::tool(), replace::tool().into()];
    for family in
        [import::tools, export::tools, folder::tools, history::tools, object::tools, lock::tools, granular::tools]
    {
        tools.extend(family());
    }
    tools
}

// What every writing tool takes.
#[derive(Clone, Default, Deserialize, JsonSchema)]
pub struct WriteOptions {
    /// Transport request; default: the one that holds the object
    pub transport: Option<TransportNumber>,
    /// Only return the diff and the syntax result
    #[serde(default)]
    pub dry_run: bool,
    /// Go on despite a colleague's draft, or a loss that undo cannot restore
    #[serde(default)]
    pub force: bool,
}

impl From<WriteOptions> for Options {
    fn from(WriteOptions { transport, dry_run, force }: WriteOptions) -> Self {
        Self { transport, dry_run, force, ..Self::default() }
    }
}

async fn run(call: &Call, title: &'static str, steps: Vec<Step>, options: impl Into<Options>) -> Result<Report> {
    change::run(&call.bench, &call.job, Change { title, steps, options: options.into() }).await
}

/// What the syntax check and the activation had to say, each remark once.
pub fn findings(report: &Report) -> Vec<Finding> {
    let mut findings: Vec<_> = report.syntax_errors.iter().chain(&report.syntax_warnings).cloned().collect();
    for message in report.activation.iter().flat_map(|activation| &activation.messages) {
        let Position { uri, line, column } = Position::parse(&message.href);
        if !findings.iter().any(|finding| finding.line == line && finding.text == message.short_text) {
            let (severity, text) = (message.r#type.clone(), message.short_text.clone());
            findings.push(Finding { uri, line, offset: column, severity, text });
        }
    }
    findings
}

impl Output for Report {
    fn verdict(&self) -> Verdict {
        if self.success { Verdict::Done } else { Verdict::No }
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}
