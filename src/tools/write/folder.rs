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
        "Write a package tree to a local folder, as a repository of abapGit's. Local edits are never overwritten.";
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
    /// Fail if anything cannot be carried
    #[serde(default)]
    pub strict: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct FolderInput {
    /// A pulled folder, or an abapGit checkout
    pub folder: String,
    /// The top package, for a folder that was not pulled
    pub package: Option<PackageName>,
    /// Fail if anything cannot be carried or compared
    #[serde(default)]
    pub strict: bool,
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
#[serde(rename_all = "camelCase")]
pub struct Diffed {
    pub items: Vec<Difference>,
    pub diff: String,
    pub skipped_files: Vec<String>,
    pub skipped_objects: Vec<String>,
    #[serde(skip)]
    is_strict: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unreadable: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

async fn pull_package(call: Call, input: PullInput) -> Result<Pulled> {
    let folder = roots::resolve(&call, &input.folder)?;
    let comparison = Comparison::of(&call.bench, &call.job, &folder, Some(input.package)).await?;
    Ok(Pulled { is_strict: input.strict, ..pull::run(&call.bench, &call.job, comparison, input.delete).await? })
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
    let (is_strict, all) = (input.strict, compare(&call, input).await?);
    Ok(Diffed {
        items: all.differences(),
        diff: all.diff(),
        skipped_files: all.skipped_files(),
        skipped_objects: all.skipped_objects(),
        is_strict,
        notes: all.notes(),
        unreadable: all.gaps,
    })
}

async fn push_folder(call: Call, input: PushInput) -> Result<Report> {
    let push_options =
        PushOptions { deletes: input.delete, overwrites: input.overwrite, is_strict: input.folder.strict };
    let comparison = compare(&call, input.folder).await?;
    push::run(&call.bench, &call.job, comparison, push_options, input.write_options.into()).await
}

fn verdict(unreadable: &[String], is_strict: bool, skipped: [&[String]; 2]) -> Verdict {
    if unreadable.is_empty() && (!is_strict || skipped.concat().is_empty()) {
        Verdict::Done
    } else {
        Verdict::Incomplete
    }
}

impl Output for Pulled {
    fn verdict(&self) -> Verdict {
        verdict(&self.unreadable, self.is_strict, [&self.skipped_files, &self.skipped_objects])
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl Output for Diffed {
    fn verdict(&self) -> Verdict {
        verdict(&self.unreadable, self.is_strict, [&self.skipped_files, &self.skipped_objects])
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}
