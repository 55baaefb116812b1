//! GetContext: what a source uses, without the source itself.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::cursor;
use crate::abap::kind::{Content, Kind};
use crate::abap::name::ObjectName;
use crate::adt::source::Version;
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::tools::{Call, Effect, Output, Tool};
use crate::workbench::{context, locate};

pub fn tool() -> Tool {
    let description = "The public signatures of the classes, interfaces and function modules that a source uses.";
    Tool::new("GetContext", description, Effect::of(Operation::Read), get_context).route(
        "analyze",
        "context",
        &["object_type", "name"],
    )
}

#[derive(Deserialize, JsonSchema)]
struct Input {
    /// PROG, INCL, CLAS, INTF, FUNC or FUGR
    object_type: String,
    name: ObjectName,
    /// Default: the stored source
    source: Option<String>,
    /// Default 20
    max_deps: Option<usize>,
}

#[derive(Serialize)]
struct Context {
    context: String,
}

impl Output for Context {
    fn text(&self) -> String {
        self.context.clone()
    }
}

async fn get_context(call: Call, input: Input) -> Result<Context> {
    let kind: Kind = input.object_type.parse()?;
    if kind.spec().content != Content::Abap {
        return Err(Error::invalid(format!("a {kind} holds no ABAP")).hint("For a CDS view, use GetCDSDependencies."));
    }
    let source = match input.source {
        Some(source) => cursor::bounded(&source)?,
        None => {
            let object = locate::object(&call.bench, kind, input.name.clone(), None).await?;
            locate::source(&call.bench, &object.main(), Version::Latest).await?.1.text
        }
    };
    Ok(Context { context: context::of(&call.bench, &input.name, &source, input.max_deps, call.window.max_bytes).await })
}
