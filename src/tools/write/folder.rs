//! PullPackage, DiffFolder and PushFolder: a package tree as local files.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::WriteOptions;
use crate::abap::name::PackageName;
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::tools::{Call, Effect, Output, Tool, TypedTool, Verdict, roots};
use crate::workbench::change::Report;
use crate::workbench::sync::pull::{self, Pulled};
use crate::workbench::sync::push::{self, PushOptions};
use crate::workbench::sync::{Comparison, Difference};

pub fn tools() -> Vec<Tool> {
    vec![pull_tool().into(), diff_tool().into(), push_tool().into()]
}

pub fn pull_tool() -> TypedTool<PullInput, Pulled> {
    let description =
        "Write the ABAP and CDS sources of a package tree to a local folder. Local edits are never overwritten.";
    Tool::typed("PullPackage", description, Effect::of(Operation::Read), pull_package).local().handles_cancellation()
}

pub fn diff_tool() -> TypedTool<FolderInput, Diffed> {
    let description = "Show what changed in a pulled folder, and what changed in SAP.";
    Tool::typed("DiffFolder", description, Effect::of(Operation::Read), diff_folder).local()
}

pub fn push_tool() -> TypedTool<PushInput, Report> {
    let description = "Send a folder's edits and new files to SAP as one change. A colleague's edit is a conflict.";
    Tool::typed("PushFolder", description, Effect::of(Operation::Workflow), push_folder).local()
}

#[derive(Deserialize, JsonSchema)]
pub struct PullInput {
    pub package: PackageName,
    /// Created if it is missing
    pub folder: String,
    /// Remove unedited files whose source is no longer in SAP
    #[serde(default)]
    pub delete: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct FolderInput {
    /// A pulled folder, or an abapGit checkout
    pub folder: String,
    /// The top package, for a folder that was not pulled
    pub package: Option<PackageName>,
}

#[derive(Deserialize, JsonSchema)]
pub struct PushInput {
    #[serde(flatten)]
    pub folder: FolderInput,
    /// Delete objects whose files were removed
    #[serde(default)]
    pub delete: bool,
    /// In a conflict, let the file win
    #[serde(default)]
    pub overwrite: bool,
    #[serde(flatten)]
    pub write_options: WriteOptions,
}

#[derive(Serialize)]
pub struct Diffed {
    pub items: Vec<Difference>,
    pub diff: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unreadable: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

async fn pull_package(call: Call, input: PullInput) -> Result<Pulled> {
    let folder = roots::resolve(&call, &input.folder)?;
    let comparison = Comparison::of(&call.bench, &call.job, &folder, Some(input.package)).await?;
    tokio::task::spawn_blocking(move || pull::run(comparison, input.delete)).await.map_err(Error::internal)?
}

async fn compare(call: &Call, input: FolderInput) -> Result<Comparison> {
    let folder = roots::resolve(call, &input.folder)?;
    if !folder.is_dir() {
        return Err(Error::invalid(format!("{} is not a folder", input.folder))
            .hint("Check the path. `vsp deploy` sends a single file."));
    }
    Comparison::of(&call.bench, &call.job, &folder, input.package).await
}

async fn diff_folder(call: Call, input: FolderInput) -> Result<Diffed> {
    let all = compare(&call, input).await?;
    Ok(Diffed { items: all.differences(), diff: all.diff(), unreadable: all.gaps, notes: all.notes })
}

async fn push_folder(call: Call, input: PushInput) -> Result<Report> {
    let comparison = compare(&call, input.folder).await?;
    let push_options = PushOptions { deletes: input.delete, overwrites: input.overwrite };
    push::run(&call.bench, &call.job, comparison, push_options, input.write_options.into()).await
}

fn verdict(unreadable: &[String]) -> Verdict {
    if unreadable.is_empty() { Verdict::Done } else { Verdict::Incomplete }
}

impl Output for Pulled {
    fn verdict(&self) -> Verdict {
        verdict(&self.unreadable)
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl Output for Diffed {
    fn verdict(&self) -> Verdict {
        verdict(&self.unreadable)
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}
