//! FindReferences: who uses an object, or a name in it.

mod filter;
mod lines;
mod message;
mod report;

use std::collections::BTreeSet;

use futures_util::future::try_join_all;
use schemars::JsonSchema;
use serde::Deserialize;

pub use self::filter::Filter;
pub use self::report::References;
use self::report::Summary;
use super::NAVIGATE;
use super::cursor::{NamePosition, SourceChoice};
use crate::abap::kind::Kind;
use crate::abap::object::Object;
use crate::adt::function_group;
use crate::adt::source::Version;
pub use crate::adt::usages::UsingObject;
use crate::adt::usages::{self, WhereUsed};
use crate::error::{Code, Result};
use crate::tools::{Call, Items, Tool, TypedTool, Verdict, Window};
use crate::workbench::{Workbench, locate, places};

/// For more using objects than this, SAP is not asked for the lines.
const MAX_USERS_WITH_LINES: usize = 2000;
/// No using object is shorter as JSON, so this bounds how many fit a page.
const MIN_USER_BYTES: usize = 200;
/// After the summary of a long list, a compact result shows so many objects, since the caller will want to filter.
const FIRST_USERS: usize = 5;

pub fn tool() -> TypedTool<Input, References> {
    let description = "Where an object, or a `symbol` in it, is used: lines with their methods.";
    Tool::typed("FindReferences", description, NAVIGATE, find_references)
        .focused()
        .method_in("symbol")
        .paged()
        .alias("source_url", "object_url")
        .alias("package", "packages")
        .route("analyze", "references", &["object_url"])
}

/// FindReferences without the lines, for a warning before an object is deleted.
pub fn users_tool() -> TypedTool<Input, Items<String>> {
    let tool = tool();
    Tool::typed(tool.name, tool.description, tool.effect, other_users)
}

#[derive(Default, Deserialize, JsonSchema)]
pub struct Input {
    /// URL, or "CLAS ZCL_A"
    pub object_url: String,
    pub symbol: Option<String>,
    pub line: Option<usize>,
    pub column: Option<usize>,
    #[serde(flatten)]
    pub filter: Filter,
    #[serde(default)]
    pub summary_only: bool,
    /// Saves reading the using sources, for a caller that does not show their procedures.
    #[serde(skip)]
    pub omits_enclosing: bool,
}

async fn find_references(call: Call, input: Input) -> Result<References> {
    let position = NamePosition { symbol: input.symbol.as_deref(), line: input.line, column: input.column };
    let WhereUsed { mut users, total } = if let Some(message) = message::named(&input.object_url, position.symbol)? {
        message.users(&call.bench).await?
    } else if position.is_given() {
        // SAP's index knows only the active text.
        let text = SourceChoice {
            url: &input.object_url,
            source: None,
            version: Version::Active,
            main_program: None,
            method: position.method(),
        };
        let cursor = text.cursor(&call.bench, |source| position.find(source)).await?;
        usages::find(&call.bench.sap, &cursor.uri()).await?
    } else {
        users_of_object(&call.bench, &input.object_url).await?
    };
    let mut notes = Vec::new();
    let parts: usize = users.iter().map(|user| user.usages.len()).sum();
    if total > parts {
        notes.push(format!("SAP cut the list: it counts {total} using objects, and sent {parts}."));
    }
    notes.extend(input.filter.apply(&mut users)?);
    let verdict = if users.is_empty() && total <= parts { Verdict::No } else { Verdict::Done };
    let summary = (call.window.offset == 0 || input.summary_only).then(|| Summary::of(&users, input.summary_only));
    let mut result = References { summary, items: Vec::new(), notes, verdict, shown: None };
    if input.summary_only {
        return Ok(result);
    }
    let long = result.summary.as_ref().filter(|summary| summary.is_long() && call.window.max_bytes.is_some());
    let Window { offset, limit, max_bytes, is_compact } = call.window;
    let limit = limit.or((long.is_some() && is_compact).then_some(FIRST_USERS));
    result.notes.splice(..0, long.map(Summary::with_advice));
    let listed = users.len();
    let shown = limit.unwrap_or(listed).min(max_bytes.map_or(listed, |bytes| bytes / MIN_USER_BYTES));
    let on_page = &mut users[offset.min(listed)..offset.saturating_add(shown).min(listed)];
    let mut detailed = on_page.len().min(MAX_USERS_WITH_LINES);
    if detailed < on_page.len() {
        result.notes.push(format!("Only the first {MAX_USERS_WITH_LINES} objects come with lines."));
    }
    result.notes.extend(lines::add(&call.bench, &mut on_page[..detailed]).await);
    if max_bytes.is_some() {
        // No source is read for an object that the page has no room for.
        let mut fitting: Vec<_> = on_page.iter().collect();
        Window { max_bytes, ..Window::default() }.cut("items", &mut fitting, |user| report::size(user, is_compact));
        detailed = fitting.len();
        result.shown = Some(detailed);
    }
    result.notes.extend(lines::locate(&call.bench, &mut on_page[..detailed], !input.omits_enclosing).await);
    Ok(References { items: users, ..result })
}

/// Each as `CLAS ZCL_A`. A function group is used through its modules.
async fn other_users(call: Call, input: Input) -> Result<Items<String>> {
    let (bench, object) = (&call.bench, Object::from_url(&input.object_url)?);
    let mut used = vec![object.clone()];
    if object.kind.has_members() {
        used = function_group::written_members(&bench.sap, &object.name).await?;
        used.retain(|member| member.kind == Kind::FunctionModule);
    }
    let urls: Vec<_> = used.iter().map(Object::uri).collect();
    let lists = try_join_all(urls.iter().map(|url| users_of_object(bench, url)).collect::<Vec<_>>()).await?;
    let label = |user: &UsingObject| match Object::from_url(&user.uri) {
        Ok(other) if other == object || other.container().as_ref() == Some(&object) => None,
        Ok(other) => Some(other.to_string()),
        Err(_) => Some(format!("{} {}", user.r#type, user.name)),
    };
    let users: BTreeSet<_> = lists.iter().flat_map(|list| &list.users).filter_map(label).collect();
    let is_cut = lists.iter().any(WhereUsed::is_cut);
    let notes = Vec::from_iter(is_cut.then(|| "SAP cut its where-used list, so there may be more.".to_owned()));
    Ok(Items { notes, ..Items::new(users.into_iter().collect()) })
}

async fn users_of_object(bench: &Workbench, url: &str) -> Result<WhereUsed> {
    let mut object = places::named(bench, url).await?.object;
    let may_be_confused_kind = matches!(object.kind, Kind::Program | Kind::Include | Kind::Table | Kind::Structure);
    if may_be_confused_kind {
        match locate::existing(bench, &object).await {
            Ok((found, _)) => object = found,
            // Release 7.50 has no service for tables, but a where-used list for them.
            Err(error) if error.code == Code::NotSupported => {}
            Err(error) => return Err(error),
        }
    }
    let found = usages::find(&bench.sap, &object.uri()).await?;
    if found.users.is_empty() && !may_be_confused_kind {
        // A mistyped name must not pass for an unused object.
        locate::existing(bench, &object).await?;
    }
    Ok(found)
}
