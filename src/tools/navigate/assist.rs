//! What an editor asks SAP about a text: completions, the type hierarchy and formatting.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::NAVIGATE;
use super::cursor::{self, NamePosition, SourceChoice};
use crate::abap::symbol::Span;
use crate::adt::formatter::{self, FormatterSettings};
use crate::adt::navigation::{self, CompletionItem, RelatedType};
use crate::adt::source::Version;
use crate::error::Result;
use crate::policy::Operation;
use crate::tools::{Call, Effect, Items, NoInput, Output, Page, Tool, Window};

pub fn tools() -> [Tool; 5] {
    [
        Tool::new("CodeCompletion", "SAP's proposals for a position in a source.", NAVIGATE, complete)
            .paged()
            .alias("object_url", "source_url")
            .route("analyze", "completion", &["source_url"]),
        Tool::new("GetTypeHierarchy", "The subtypes or supertypes of a class or interface.", NAVIGATE, hierarchy)
            .paged()
            .alias("object_url", "source_url")
            .route("analyze", "type_hierarchy", &["source_url"]),
        Tool::new("PrettyPrint", "Format ABAP source by the user's settings. Nothing is saved.", NAVIGATE, format)
            .paged()
            .route("analyze", "pretty_print", &[]),
        Tool::new("GetPrettyPrinterSettings", "Read the user's formatter settings.", NAVIGATE, settings).route(
            "analyze",
            "get_pretty_printer_settings",
            &[],
        ),
        Tool::typed(
            "SetPrettyPrinterSettings",
            "Change the user's formatter settings.",
            Effect::of(Operation::Update),
            set,
        )
        .guard(|call, _| async move { call.bench.policy.permit_formatter_settings() })
        .route("analyze", "set_pretty_printer_settings", &[])
        .into(),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct Completion {
    /// URL, or "CLAS ZCL_A"
    source_url: String,
    /// Default: the stored source
    source: Option<String>,
    /// From 1
    line: usize,
    /// How many characters of the line stand before the cursor
    column: usize,
}

async fn complete(call: Call, input: Completion) -> Result<Items<CompletionItem>> {
    let text = SourceChoice {
        url: &input.source_url,
        source: input.source.as_deref(),
        version: Version::Latest,
        main_program: None,
        method: None,
    };
    let find = |source: &str| {
        let start = input.column.min(cursor::line_of(source, input.line)?.chars().count());
        Ok(Span { line: input.line, start, end: start })
    };
    let (proposals, is_complete) =
        navigation::completions(&call.bench.sap, &text.cursor(&call.bench, find).await?).await?;
    let mut result = Items::new(proposals);
    result.notes.extend((!is_complete).then(|| "SAP has more proposals: type more of the name.".to_owned()));
    Ok(result)
}

#[derive(Deserialize, JsonSchema)]
struct Hierarchy {
    /// URL, or "CLAS ZCL_A"
    source_url: String,
    /// The type's name; or give line and column
    symbol: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    /// Default: the stored source
    source: Option<String>,
    /// Supertypes instead of subtypes
    #[serde(default)]
    super_types: bool,
}

async fn hierarchy(call: Call, input: Hierarchy) -> Result<Items<RelatedType>> {
    let text = SourceChoice {
        url: &input.source_url,
        source: input.source.as_deref(),
        version: Version::Latest,
        main_program: None,
        method: None,
    };
    let position = NamePosition { symbol: input.symbol.as_deref(), line: input.line, column: input.column };
    let cursor = text.cursor(&call.bench, |source| position.find(source)).await?;
    Ok(Items::new(navigation::hierarchy(&call.bench.sap, &cursor, input.super_types).await?))
}

#[derive(Deserialize, Serialize, JsonSchema)]
pub struct SourceText {
    pub source: String,
}

impl Output for SourceText {
    fn text(&self) -> String {
        self.source.clone()
    }

    fn page(&mut self, window: Window) -> Option<Page> {
        window.lines(&mut self.source)
    }
}

async fn format(call: Call, input: SourceText) -> Result<SourceText> {
    Ok(SourceText { source: formatter::format(&call.bench.sap, &cursor::bounded(&input.source)?).await? })
}

impl Output for FormatterSettings {}

async fn settings(call: Call, _: NoInput) -> Result<FormatterSettings> {
    formatter::settings(&call.bench.sap).await
}

#[derive(Deserialize, JsonSchema)]
struct NewSettings {
    indentation: bool,
    #[schemars(extend("enum" = ["toLower", "toUpper", "keywordUpper", "keywordLower", "keywordAuto", "none"]))]
    style: String,
}

async fn set(call: Call, NewSettings { indentation, style }: NewSettings) -> Result<FormatterSettings> {
    let permit = call.bench.policy.permit_formatter_settings()?;
    let settings = FormatterSettings { indentation, style };
    formatter::set(&call.bench.sap, &permit, &settings).await?;
    Ok(settings)
}
