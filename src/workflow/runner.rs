//! What every step of a run works with, and its calls of tools.

use serde_json::Value;

use super::report::StepResult;
use super::value::as_text;
use crate::error::{Code, Error, Result};
use crate::text::count;
use crate::tools::{Caller, Toolbox, Verdict};

pub struct WorkflowRunner<'a> {
    pub toolbox: &'a Toolbox,
    pub caller: Caller,
    /// Leaves out every step that would change SAP or use local files.
    pub dry_run: bool,
    /// Whether anyone reads the `output` of finished steps. If not, a loop keeps its results only for `saveAs`.
    pub reports_outputs: bool,
    pub on_event: &'a dyn Fn(RunEvent),
}

pub enum RunEvent<'a> {
    Print(&'a str),
    Note(&'a str),
    Finished(&'a StepResult),
}

#[derive(Default)]
pub(super) struct StepOutput {
    pub value: Value,
    /// Failed tests, syntax errors or findings.
    pub is_negative: bool,
    pub text: String,
    pub summary: String,
}

impl StepOutput {
    pub fn list(noun: &str, value: Value, failed: Vec<String>) -> Self {
        let mut summary = count(value.as_array().map_or(0, Vec::len), noun);
        if !failed.is_empty() {
            summary += &format!("; failed: {}", failed.join(", "));
        }
        Self { value, is_negative: !failed.is_empty(), summary, ..Self::default() }
    }
}

impl WorkflowRunner<'_> {
    /// Later steps must not build on a result that lacks parts.
    pub(super) async fn call(&self, tool: &str, arguments: Value) -> Result<StepOutput> {
        let outcome = self.toolbox.dispatch(tool, arguments, self.caller.clone()).await?;
        outcome.notes().iter().for_each(|note| (self.on_event)(RunEvent::Note(note)));
        let (value, verdict) = (outcome.json(), outcome.output.verdict());
        if verdict == Verdict::Incomplete {
            return Err(Error::new(Code::OutcomeUncertain, format!("{tool} could not read everything"))
                .hint("Its `output` under --json names the parts.")
                .detail("output", value));
        }
        let is_negative = verdict == Verdict::No;
        let summary =
            value.get("message").map_or_else(|| if is_negative { "the answer is no" } else { "" }.into(), as_text);
        Ok(StepOutput { is_negative, text: outcome.output.text(), summary, value })
    }
}
