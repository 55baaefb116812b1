//! Tools that change objects. Each only turns its input into steps of the one transaction.

mod apply;
pub mod edit;
mod export;
pub mod folder;
mod granular;
pub mod history;
pub mod import;
mod lock;
pub mod move_object;
pub mod object;
pub mod rename;
mod rename_object;
pub mod replace;
mod result;
pub mod source;

use schemars::JsonSchema;
use serde::Deserialize;

pub use self::result::findings;
use super::{Call, Tool};
use crate::abap::name::TransportNumber;
use crate::error::Result;
use crate::workbench::change::{self, Change, Options, Report, Step};

pub fn tools() -> Vec<Tool> {
    let mut tools = vec![
        edit::tool().into(),
        source::tool().into(),
        apply::tool(),
        rename_object::tool(),
        replace::tool().into(),
        rename::tool().into(),
    ];
    for family in
        [import::tools, export::tools, folder::tools, history::tools, object::tools, lock::tools, granular::tools]
    {
        tools.extend(family());
    }
    tools.push(move_object::tool().into());
    tools
}

// What every writing tool takes.
#[derive(Clone, Default, Deserialize, JsonSchema)]
pub struct WriteOptions {
    /// Default: the object's request
    pub transport: Option<TransportNumber>,
    /// Only diff and check
    #[serde(default)]
    pub dry_run: bool,
    /// Despite a colleague's draft or a lasting loss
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
