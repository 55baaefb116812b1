//! FindDefinition: where a name is declared or implemented.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::NAVIGATE;
use super::cursor::{NamePosition, SourceChoice};
use crate::abap::declaration;
use crate::abap::kind::Content;
use crate::abap::object::Document;
use crate::abap::procedures::Procedures;
use crate::adt::navigation::{self, Cursor};
use crate::adt::place::Place;
use crate::adt::source::{self, Version};
use crate::error::Result;
use crate::tools::hit_lines::HitLines;
use crate::tools::{Call, Output, Tool, TypedTool};
use crate::workbench::{Workbench, draft_notes, places};

const MAX_DECLARATION_BYTES: usize = 4000;

pub fn tool() -> TypedTool<Input, Definition> {
    let description = "The declaration of a name in an object's code. Give `symbol`, or a position (from 1).";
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
    /// Saves the read of the declaration.
    #[serde(skip)]
    pub place_only: bool,
}

#[derive(Serialize)]
pub struct Definition {
    pub url: String,
    #[serde(flatten)]
    pub place: Place,
    /// From 0, as SAP and the Go vsp count. It stands in for the place's own column.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
    /// The statement there, on one line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub declaration: Option<String>,
    /// The method or other procedure that holds it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enclosing: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl Output for Definition {
    fn compact(&self) -> String {
        let mut lines = HitLines::default();
        lines.at(&self.place, &self.url, self.enclosing.as_deref(), self.declaration.as_deref().unwrap_or_default());
        lines.finish()
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}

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
    let url = link.split('#').next().unwrap_or_default().into();
    let mut definition = Definition { url, place, column, declaration: None, enclosing: None, notes: Vec::new() };
    if !input.place_only
        && let Err(error) = definition.add_declaration(&call.bench, &cursor).await
    {
        definition.notes.push(format!("The declaration could not be read: {}", error.message));
    }
    Ok(definition)
}

impl Definition {
    async fn add_declaration(&mut self, bench: &Workbench, cursor: &Cursor) -> Result<()> {
        let Some(document) = self.place.document.clone().filter(|it| it.object.kind.has_syntax()) else {
            return Ok(());
        };
        let is_abap = document.object.kind.spec().content == Content::Abap;
        // Without a line, a link is to the whole object, which its first statement declares.
        let whole = (is_abap && self.place.method.is_none()).then_some(1);
        let Some(line) = self.place.line.map(|line| line as usize).or(whole) else { return Ok(()) };
        let text = self.text(bench, &document, cursor).await?;
        self.declaration = match is_abap {
            true => declaration::at(&text, line, self.column.unwrap_or_default() as usize),
            false => text.lines().nth(line - 1).map(|line| line.trim().into()),
        };
        if let Some(long) = self.declaration.as_mut().filter(|it| it.len() > MAX_DECLARATION_BYTES) {
            long.truncate(long.floor_char_boundary(MAX_DECLARATION_BYTES));
            self.notes.push("The declaration is cut; GetSource has all of it.".into());
        }
        self.enclosing = Procedures::of(&document, &text).around(line).map(Into::into);
        Ok(())
    }

    /// The text whose lines the place counts.
    async fn text(&mut self, bench: &Workbench, document: &Document, cursor: &Cursor) -> Result<String> {
        let active = async || source::read(&bench.sap, document, Version::Active).await.map(|source| source.text);
        if self.place.method.is_some() {
            return active().await;
        }
        if *document == cursor.document {
            return Ok(cursor.source.clone());
        }
        let latest = source::read(&bench.sap, document, Version::Latest).await?;
        if !draft_notes::is_evident(document, &latest) {
            return Ok(latest.text);
        }
        // SAP does not say which version its link leads into.
        let has_name = |line: &str| line.to_uppercase().contains(&cursor.name().to_uppercase());
        if self.place.line.is_some_and(|line| !latest.text.lines().nth(line as usize - 1).is_some_and(has_name)) {
            return active().await;
        }
        self.notes.extend(draft_notes::of_all(bench, std::slice::from_ref(document)).await);
        Ok(latest.text)
    }
}
