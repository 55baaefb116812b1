//! Workflows: a YAML file of steps, each a tool or one of the Go vsp's actions.

mod actions;
mod plan;
mod run;
mod scope;
mod yaml;

pub use plan::Workflow;
pub use run::{Event, Report, Runner, StepResult};
pub use scope::as_text;
