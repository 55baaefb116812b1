//! Tools that change objects. Each only turns its input into steps of the one transaction.

mod apply;
mod edit;
mod export;
pub mod folder;
mod granular;
pub mod history;
mod import;
mod lock;
mod object;
mod rename;
mod replace;
mod source;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Call, Output, Tool, Verdict};
use crate::abap::name::TransportNumber;
use crate::error::Result;
use crate::workbench::change::{self, Change, Options, Report, Step};

pub fn tools() -> Vec<Tool> {
    let mut tools = vec![edit::tool(), source::tool(), apply::tool(), rename::tool(), replace::tool()];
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

impl Output for Report {
    fn verdict(&self) -> Verdict {
        if self.success { Verdict::Done } else { Verdict::No }
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}
