//! What a run tells about itself and about each step.

use serde::Serialize;
use serde_json::Value;

use crate::tools::Arguments;

/// It holds no step's result, or memory would grow with every step. Those are reported as events.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WorkflowReport {
    pub name: String,
    pub success: bool,
    pub dry_run: bool,
    /// The saved results.
    pub variables: Arguments,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(skip)]
    pub steps: StepCounts,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct StepCounts {
    pub total: usize,
    pub skipped: usize,
    pub failed: usize,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StepResult {
    pub name: String,
    pub action: &'static str,
    pub success: bool,
    #[serde(skip_serializing_if = "Value::is_null")]
    pub output: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub skipped: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skip_reason: Option<String>,
    #[serde(skip)]
    pub summary: String,
    /// It ran, and its answer is no.
    #[serde(skip)]
    pub is_negative: bool,
}

impl StepCounts {
    pub(super) fn add(&mut self, step: &StepResult) {
        self.total += 1;
        self.skipped += usize::from(step.skipped);
        self.failed += usize::from(!step.success && !step.skipped);
    }
}
