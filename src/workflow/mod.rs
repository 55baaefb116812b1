//! Workflows: a YAML file of steps, each a tool or one of the Go vsp's actions.

mod actions;
mod builtin;
mod condition;
mod plan;
mod report;
mod run;
mod runner;
mod scope;
mod value;
mod yaml;
mod yaml_limits;

pub use plan::Workflow;
pub use report::{StepCounts, StepResult, WorkflowReport};
pub use runner::{RunEvent, WorkflowRunner};
