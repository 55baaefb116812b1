//! SyntaxCheck: SAP's verdict on a text, without saving it.

use schemars::JsonSchema;
use serde::Deserialize;

use super::list::{Item, List};
use crate::abap::object::Document;
pub use crate::adt::check::Finding;
use crate::adt::check::{self, Subject};
use crate::error::Result;
use crate::policy::Operation;
use crate::tools::hit_lines::HitLines;
use crate::tools::navigate::cursor;
use crate::tools::{Call, Effect, Items, Tool, TypedTool, Verdict};
use crate::workbench::{locate, places};

pub fn tool() -> TypedTool<Input, List<Finding>> {
    let description = "Check a text as an existing object's source, without saving it. Empty means clean.";
    Tool::typed("SyntaxCheck", description, Effect::of(Operation::Read), syntax_check)
        .focused()
        .alias("source", "content")
        .route("analyze", "syntax_check", &["object_url"])
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    pub object_url: String,
    /// Default: the stored source
    pub content: Option<String>,
}

impl Item for Finding {
    fn compact(findings: &[Self]) -> String {
        let mut lines = HitLines::after(if findings.is_empty() { "No syntax errors." } else { "" });
        for Self { uri, line, offset, severity, text } in findings {
            lines.enter(&Document::from_url(uri).map_or_else(|_| uri.clone(), |document| document.file_name()), None);
            let position = if *line == 0 { String::new() } else { format!("{line}:{}:", offset.saturating_add(1)) };
            let severity = match severity.as_str() {
                letter if check::is_error(letter) => "error",
                "W" => "warning",
                _ => "note",
            };
            lines.line(&format!("{position}{severity}: {}", text.replace('\n', " ")));
        }
        lines.finish()
    }
}

async fn syntax_check(call: Call, input: Input) -> Result<List<Finding>> {
    check_text(&call, places::named(&call.bench, &input.object_url).await?, input.content.as_deref()).await.map(List)
}

/// Without a text, the stored one is checked.
pub async fn check_text(call: &Call, mut document: Document, text: Option<&str>) -> Result<Items<Finding>> {
    let text = text.map(cursor::bounded).transpose()?;
    let (object, metadata) = locate::existing(&call.bench, &document.object).await?;
    document.object = object;
    if let Some(text) = text.as_ref().filter(|_| !document.object.kind.has_syntax() || document.is_live()) {
        document.format().accept(text).map_err(|error| error.context(&document))?;
        let note = "Only its form was checked. SAP checks the names in it when it is activated.";
        return Ok(Items { notes: vec![note.into()], ..Items::new(Vec::new()) });
    }
    let main_program = check::main_program(&call.bench.sap, &document.object).await?;
    let (text, main_program) = (text.as_deref(), main_program.as_deref());
    let subject = Subject { document: &document, text, main_program, has_draft: metadata.has_draft() };
    let mut findings = Items::new(check::check(&call.bench.sap, subject).await?);
    if text.is_none() && !metadata.includes.is_empty() && !metadata.lists(document.key) {
        findings.notes.push(format!("{} has no include {}.", document.object, document.key));
    }
    if findings.items.iter().any(Finding::is_error) {
        findings.verdict = Verdict::No;
    }
    Ok(findings)
}
