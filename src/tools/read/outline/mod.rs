//! GetObjectStructure: the members of a class or program, or the fields of a table.

mod fields;
mod members;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::fields::Field;
pub use self::members::Member;
use crate::abap::kind::{Content, Kind};
use crate::adt::source::Version;
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::tools::{Call, Effect, Output, Page, Tool, TypedTool, Verdict, Window};
use crate::workbench::{draft_notes, places, program_sources};

pub fn tool() -> TypedTool<Input, Outline> {
    let description = "List the members of a class, interface, program or function group with signatures and lines, \
        or a table's fields with includes and types resolved.";
    Tool::typed("GetObjectStructure", description, Effect::of(Operation::Read), outline)
        .paged()
        .alias("class_url", "object_url")
        .alias("max_results", "limit")
        .route("analyze", "object_structure", &["object_url"])
        .route("analyze", "class_components", &["object_url"])
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    /// "CLAS ZCL_A", a name, a URL or a file name
    pub object_url: String,
}

#[derive(Serialize)]
pub struct Outline {
    /// Such as `CLAS ZCL_A`.
    pub object: String,
    #[serde(flatten)]
    pub parts: Parts,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(skip)]
    is_whole: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Parts {
    Members(Vec<Member>),
    Fields(Vec<Field>),
}

async fn outline(call: Call, input: Input) -> Result<Outline> {
    let document = places::named(&call.bench, &input.object_url).await?;
    let kind = document.object.kind;
    if matches!(kind, Kind::Table | Kind::Structure) && document.key.is_main() {
        let fields::Fields { object, fields, gaps, remarks } = fields::read(&call, &document).await?;
        let (is_whole, notes) = (gaps.is_empty(), [gaps, remarks].concat());
        return Ok(Outline { object: object.to_string(), parts: Parts::Fields(fields), notes, is_whole });
    }
    if kind.spec().content != Content::Abap || document.is_live() {
        let other = if kind.is_package() { "GetPackageTree (`vsp ls`)" } else { "GetSource (`vsp get`)" };
        return Err(Error::not_supported(format!(
            "{document} has no outline, which only ABAP, tables and structures have"
        ))
        .hint(format!("{other} shows it.")));
    }
    let sources = program_sources::read(&call.bench, &document, Version::Latest).await?;
    let members = sources.texts.iter().flat_map(|(document, text)| members::of(document, text)).collect();
    Ok(Outline {
        object: sources.texts.first().map_or(&document, |(found, _)| found).to_string(),
        parts: Parts::Members(members),
        is_whole: sources.gaps.is_empty(),
        notes: [sources.gaps, draft_notes::of_all(&call.bench, &sources.drafts).await].concat(),
    })
}

impl Output for Outline {
    fn text(&self) -> String {
        let mut lines = vec![self.object.clone()];
        match &self.parts {
            Parts::Fields(fields) => {
                lines.extend(fields.iter().map(|field| field.cells().join("\t").trim_end().into()))
            }
            Parts::Members(members) => {
                for in_file in members.chunk_by(|a, b| a.file == b.file) {
                    lines.push(in_file[0].file.clone());
                    lines.extend(in_file.iter().map(Member::to_string));
                }
            }
        }
        lines.join("\n")
    }

    fn verdict(&self) -> Verdict {
        if self.is_whole { Verdict::Done } else { Verdict::Incomplete }
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }

    fn page(&mut self, window: Window) -> Option<Page> {
        match &mut self.parts {
            Parts::Members(members) => window.items("members", members),
            Parts::Fields(fields) => window.items("fields", fields),
        }
    }
}
