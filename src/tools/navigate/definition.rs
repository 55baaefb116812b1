//! FindDefinition: where a name is declared or implemented.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::NAVIGATE;
use super::cursor::{NamePosition, SourceChoice};
use crate::adt::navigation;
use crate::adt::place::Place;
use crate::adt::source::Version;
use crate::error::Result;
use crate::tools::{Call, Output, Tool, TypedTool};
use crate::workbench::places;

pub fn tool() -> TypedTool<Input, Definition> {
    let description =
        "Find where a name that an object's code uses is declared. Give `symbol`, or a position (from 1).";
    Tool::typed("FindDefinition", description, NAVIGATE, find_definition)
        .focused()
        .method_in("symbol")
        .alias("object_url", "source_url")
        .alias("column", "start_column")
        .route("analyze", "definition", &["source_url"])
}

#[derive(Default, Deserialize, JsonSchema)]
pub struct Input {
    /// URL, or "CLAS ZCL_A"
    pub source_url: String,
    /// Its first mention, or that in `line`
    pub symbol: Option<String>,
    pub line: Option<usize>,
    pub start_column: Option<usize>,
    pub end_column: Option<usize>,
    /// Default: the stored source
    pub source: Option<String>,
    /// Go to the method's body
    #[serde(default)]
    pub implementation: bool,
    pub main_program: Option<String>,
}

#[derive(Serialize)]
pub struct Definition {
    pub url: String,
    #[serde(flatten)]
    pub place: Place,
    /// From 0, as SAP and the Go vsp count. It stands in for the place's own column.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
}

impl Output for Definition {}

async fn find_definition(call: Call, input: Input) -> Result<Definition> {
    let position = |column| NamePosition { symbol: input.symbol.as_deref(), line: input.line, column };
    let text = SourceChoice {
        url: &input.source_url,
        source: input.source.as_deref(),
        version: Version::Latest,
        main_program: input.main_program.as_deref(),
        method: position(None).method(),
    };
    // A range such as `zcl_a=>run` means its last name.
    let find = |source: &str| match input.end_column.filter(|end| Some(*end) > input.start_column) {
        Some(end) => position(Some(end - 1)).find(source).or_else(|_| position(input.start_column).find(source)),
        None => position(input.start_column).find(source),
    };
    let cursor = text.cursor(&call.bench, find).await?;
    let link = navigation::target(&call.bench.sap, &cursor, input.implementation).await?;
    let mut place = Place::parse(&link);
    places::count_from_file_start(&call.bench, vec![&mut place]).await;
    let column = place.column.take().map(|from_one| from_one - 1);
    Ok(Definition { url: link.split('#').next().unwrap_or_default().into(), place, column })
}
