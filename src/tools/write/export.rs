//! ExportToFile and SaveToFile: an object's source becomes a local file.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::abap::kind::Kind;
use crate::abap::name::ObjectName;
use crate::adt::source::Version;
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::text::{count, write_atomically};
use crate::tools::{Call, Effect, Output, Tool, roots};
use crate::workbench::locate;
use crate::workbench::sync::single_file;

pub fn tools() -> Vec<Tool> {
    let description = "Save a source as a local file, named as in abapGit, replacing any such file.";
    let effect = Effect::of(Operation::Read);
    vec![
        Tool::new("ExportToFile", description, effect, export).focused().local().alias("name", "object_name"),
        Tool::new("SaveToFile", "Like ExportToFile.", effect, save).local().route("system", "save_to_file", &[]),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct ExportInput {
    object_type: String,
    object_name: ObjectName,
    output_dir: String,
    include: Option<String>,
    /// Function group
    parent: Option<ObjectName>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct SaveInput {
    obj_type: String,
    object_name: ObjectName,
    /// A folder, or a file with the source's extension. Default: the working folder
    output_path: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Exported {
    success: bool,
    object_name: ObjectName,
    object_type: Kind,
    file_path: String,
    line_count: usize,
    message: String,
}

impl Output for Exported {
    fn compact(&self) -> String {
        self.message.clone()
    }
}

async fn export(call: Call, input: ExportInput) -> Result<Exported> {
    write(&call, input, |folder, file_name| folder.join(file_name)).await
}

async fn save(call: Call, SaveInput { obj_type, object_name, output_path }: SaveInput) -> Result<Exported> {
    let output_dir = output_path.unwrap_or_else(|| ".".into());
    let input = ExportInput { object_type: obj_type, object_name, output_dir, include: None, parent: None };
    let is_file = |path: &Path, file_name: &Path| path.extension() == file_name.extension();
    write(&call, input, |path, file_name| if is_file(path, file_name) { path.into() } else { path.join(file_name) })
        .await
}

async fn write(call: &Call, input: ExportInput, place: impl Fn(&Path, &Path) -> PathBuf) -> Result<Exported> {
    let kind: Kind = input.object_type.parse()?;
    if !kind.has_documents() {
        return Err(Error::not_supported(format!("a {kind} has no source to export")).hint("GetSource shows it."));
    }
    let document = locate::object(&call.bench, kind, input.object_name, input.parent)
        .await?
        .named_document(input.include.as_deref())?;
    let path = roots::resolve(call, place(Path::new(&input.output_dir), Path::new(&document.file_name())))?;
    let (document, source) = locate::source(&call.bench, &document, Version::Latest).await?;
    let mut text = source.text;
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    single_file::refuse_replacing_edit(&path, &document, &text)?;
    write_atomically(&path, text.as_bytes())?;
    let (file_path, line_count) = (path.display().to_string(), text.lines().count());
    let message = format!("Saved {} of {document} to {file_path}.", count(line_count, "line"));
    let (object_name, object_type) = (document.object.name, document.object.kind);
    Ok(Exported { success: true, object_name, object_type, file_path, line_count, message })
}
