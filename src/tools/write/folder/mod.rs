//! PullPackage, DiffFolder and PushFolder: a package tree as local files.

pub mod check;
pub mod status;

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::WriteOptions;
use crate::abap::name::PackageName;
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::tools::{Call, Effect, Output, Page, Tool, TypedTool, Verdict, Window, compact, roots};
use crate::workbench::change::{Options, Report};
use crate::workbench::sync::pull::{self, Pulled};
use crate::workbench::sync::push::{self, PushOptions};
use crate::workbench::sync::{Access, Comparison, Difference, Selection, Shown};

/// Of more files than this that were written, the lean text gives only the number.
const MAX_NAMED_FILES: usize = 20;
const IN_STEP: &str = "No file differs from SAP.";

pub fn tools() -> Vec<Tool> {
    let (status, resolve) = (status::status_tool().into(), status::resolve_tool().into());
    vec![pull_tool().into(), diff_tool().into(), push_tool().into(), status, resolve, check::tool().into()]
}

pub fn pull_tool() -> TypedTool<PullInput, Pulled> {
    let description = "Write a package tree to a local folder, as a repository of abapGit's. Local edits are merged with SAP's, or kept.";
    Tool::typed("PullPackage", description, Effect::of(Operation::Read), pull_package).local().handles_cancellation()
}

pub fn diff_tool() -> TypedTool<DiffInput, Diffed> {
    let description = "Show what changed in a pulled folder, and what changed in SAP.";
    Tool::typed("DiffFolder", description, Effect::of(Operation::Read), diff_folder).local().paged()
}

pub fn push_tool() -> TypedTool<PushInput, Report> {
    let description = "Send a folder's edits and new files to SAP as one change. A colleague's edit is a conflict.";
    Tool::typed("PushFolder", description, Effect::of(Operation::Workflow), push_folder).local()
}

#[derive(Deserialize, JsonSchema)]
pub struct PullInput {
    /// Default: the one that the folder was pulled from
    pub package: Option<PackageName>,
    /// Created if it is missing. Default: the working copy around the working folder
    pub folder: Option<String>,
    /// Remove unedited files whose source is no longer in SAP
    #[serde(default)]
    pub delete: bool,
    /// Fail if anything cannot be carried
    #[serde(default)]
    pub strict: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct FolderInput {
    /// A pulled folder, or an abapGit checkout. Default: the one around the working folder
    pub folder: Option<String>,
    /// Only these files and subfolders. With `folder`, they start there
    #[serde(default)]
    pub paths: Vec<String>,
    /// The top package, for a folder that was not pulled
    pub package: Option<PackageName>,
}

#[derive(Deserialize, JsonSchema)]
pub struct DiffInput {
    #[serde(flatten)]
    pub folder: FolderInput,
    /// Fail if anything cannot be compared
    #[serde(default)]
    pub strict: bool,
    /// The terminal lists only the names, which shows nothing of SAP's texts.
    #[serde(skip)]
    pub shows_only_names: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct PushInput {
    #[serde(flatten)]
    pub folder: FolderInput,
    /// Send nothing unless everything can be carried
    #[serde(default)]
    pub strict: bool,
    /// Delete objects whose files were removed
    #[serde(default)]
    pub delete: bool,
    /// In a conflict that was shown, let the file win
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
    pub root: PathBuf,
    #[serde(skip)]
    is_strict: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unreadable: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

async fn pull_package(call: Call, input: PullInput) -> Result<Pulled> {
    let selection = select(&call, input.folder.as_slice(), input.package.is_some())?;
    let comparison = Comparison::of(&call.bench, &call.job, selection, input.package, Access::Change).await?;
    Ok(Pulled { is_strict: input.strict, ..pull::run(&call.bench, &call.job, comparison, input.delete).await? })
}

/// Without paths, the whole working copy around the working folder.
fn select(call: &Call, paths: &[impl AsRef<std::path::Path>], names_package: bool) -> Result<Selection> {
    let selection = match paths {
        [] => Selection::around(&roots::resolve(call, ".")?)?,
        _ => {
            let paths = paths.iter().map(|path| roots::resolve(call, path));
            Selection::of(&paths.collect::<Result<Vec<_>>>()?, names_package)?
        }
    };
    // The working copy may reach further up than what was named.
    roots::resolve(call, &selection.root)?;
    Ok(selection)
}

async fn compare(
    call: &Call,
    FolderInput { folder, paths, package }: FolderInput,
    access: Access,
) -> Result<Comparison> {
    let paths: Vec<PathBuf> = match (folder, paths) {
        (Some(folder), paths) if paths.is_empty() => vec![folder.into()],
        (folder, paths) => {
            paths.iter().map(|path| PathBuf::from(folder.as_deref().unwrap_or_default()).join(path)).collect()
        }
    };
    let selection = select(call, &paths, package.is_some())?;
    if !selection.root.is_dir() {
        return Err(Error::invalid(format!("{} is not a folder, nor in a working copy", selection.root.display()))
            .hint("Check the path. `vsp deploy` sends a single file."));
    }
    Comparison::of(&call.bench, &call.job, selection, package, access).await?.narrowed()
}

async fn diff_folder(call: Call, input: DiffInput) -> Result<Diffed> {
    let mut all = compare(&call, input.folder, Access::Read).await?;
    all.note_shown(if input.shows_only_names { Shown::Names } else { Shown::Texts });
    Ok(Diffed {
        items: all.differences(),
        diff: all.diff(),
        skipped_files: all.skipped_files(),
        skipped_objects: all.skipped_objects(),
        root: all.root().into(),
        is_strict: input.strict,
        notes: all.notes(),
        unreadable: all.gaps,
    })
}

async fn push_folder(call: Call, input: PushInput) -> Result<Report> {
    let push_options = PushOptions { deletes: input.delete, overwrites: input.overwrite, is_strict: input.strict };
    let options = Options::from(input.write_options);
    let comparison = compare(&call, input.folder, Access::of(&options)).await?;
    push::run(&call.bench, &call.job, comparison, push_options, options).await
}

fn verdict(unreadable: &[String], is_strict: bool, skipped: [&[String]; 2]) -> Verdict {
    if unreadable.is_empty() && (!is_strict || skipped.concat().is_empty()) {
        Verdict::Done
    } else {
        Verdict::Incomplete
    }
}

impl Output for Pulled {
    fn compact(&self) -> String {
        let Self { message, written, merged, removed, kept, unreadable, .. } = self;
        let written = Some(written).filter(|files| files.len() <= MAX_NAMED_FILES);
        let files = json!({
            "written": written, "merged": merged, "removed": removed, "kept": kept, "unreadable": unreadable,
        });
        compact::joined([message, &compact::of(files)])
    }

    fn verdict(&self) -> Verdict {
        verdict(&self.unreadable, self.is_strict, [&self.skipped_files, &self.skipped_objects])
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl Output for Diffed {
    fn compact(&self) -> String {
        let files = if self.items.is_empty() { IN_STEP.into() } else { compact::of(json!(self.items)) };
        compact::joined([&files, &compact::of(json!({"unreadable": self.unreadable})), &self.diff])
    }

    fn page(&mut self, window: Window) -> Option<Page> {
        let rest = if window.is_compact { self.compact().len() } else { self.text().len() } - self.diff.len();
        window.beside(rest).diff_lines(&mut self.diff)
    }

    fn verdict(&self) -> Verdict {
        verdict(&self.unreadable, self.is_strict, [&self.skipped_files, &self.skipped_objects])
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}
