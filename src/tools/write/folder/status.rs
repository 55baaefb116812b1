//! GetFolderStatus and ResolveConflicts: what is to be done in a working copy, and saying that it is done.

use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;

use super::{FolderInput, IN_STEP, compare, verdict};
use crate::abap::name::PackageName;
use crate::error::Result;
use crate::policy::Operation;
use crate::tools::{Call, Effect, Output, Tool, TypedTool, Verdict, compact};
use crate::workbench::sync::resolve::{self, Resolved};
use crate::workbench::sync::status::FileStatus;
use crate::workbench::sync::{Access, Shown};

pub fn status_tool() -> TypedTool<FolderInput, Status> {
    let description = "List the files of a pulled folder that differ from SAP. Each has a state: local (to push), \
        sap or mergeable (to pull), conflict, unresolved, behind (it lacks what a pull brought in) or inactive.";
    Tool::typed("GetFolderStatus", description, Effect::of(Operation::Read), folder_status).local()
}

pub fn resolve_tool() -> TypedTool<FolderInput, Resolved> {
    let description = "Mark the conflicts in these files of a pulled folder as settled, so that PushFolder sends them.";
    Tool::typed("ResolveConflicts", description, Effect::of(Operation::Read), resolve_conflicts).local()
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub package: PackageName,
    /// Where the items' paths start.
    pub folder: PathBuf,
    pub items: Vec<FileStatus>,
    pub skipped_files: Vec<String>,
    pub skipped_objects: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unreadable: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

async fn folder_status(call: Call, input: FolderInput) -> Result<Status> {
    let mut all = compare(&call, input, Access::Read).await?;
    all.note_shown(Shown::Names);
    Ok(Status {
        package: all.package().clone(),
        folder: all.root().to_string_lossy().into_owned().into(),
        items: all.status(),
        skipped_files: all.skipped_files(),
        skipped_objects: all.skipped_objects(),
        notes: all.summary_notes(),
        unreadable: all.gaps,
    })
}

async fn resolve_conflicts(call: Call, input: FolderInput) -> Result<Resolved> {
    resolve::run(compare(&call, input, Access::Change).await?)
}

impl Output for Status {
    fn compact(&self) -> String {
        let files = if self.items.is_empty() { IN_STEP.into() } else { compact::of(json!(self.items)) };
        let folder = format!("{} in {}", self.package, self.folder.display());
        compact::joined([folder, files, compact::of(json!({"unreadable": self.unreadable}))])
    }

    fn verdict(&self) -> Verdict {
        verdict(&self.unreadable, false, [&[], &[]])
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl Output for Resolved {
    fn compact(&self) -> String {
        compact::joined([&self.message].into_iter().chain(&self.resolved))
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}
