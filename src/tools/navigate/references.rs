//! FindReferences: who uses an object, or a name in it.

use std::collections::{BTreeSet, HashMap};

use futures_util::future::{join_all, try_join_all};
use schemars::JsonSchema;
use serde::Deserialize;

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
const USAGES_PER_REQUEST: usize = 100;
/// No using object is shorter as JSON, so this bounds how many fit a page.
const MIN_USER_BYTES: usize = 200;

pub fn tool() -> TypedTool<Input, Items<UsingObject>> {
    let description = "Where-used list of an object, or of a `symbol` in it, grouped by using object, with lines.";
    Tool::typed("FindReferences", description, NAVIGATE, find_references)
        .focused()
        .method_in("symbol")
        .paged()
        .alias("source_url", "object_url")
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
    /// A method, attribute or other name in it
    pub symbol: Option<String>,
    pub line: Option<usize>,
    pub column: Option<usize>,
}

async fn find_references(call: Call, input: Input) -> Result<Items<UsingObject>> {
    let position = NamePosition { symbol: input.symbol.as_deref(), line: input.line, column: input.column };
    let WhereUsed { users, total } = if position.is_given() {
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
    let mut result = Items::new(users);
    let listed = result.items.len();
    let parts: usize = result.items.iter().map(|user| user.usages.len()).sum();
    if total > parts {
        result.notes.push(format!("SAP cut the list: it counts {total} using objects, and sent {parts}."));
    } else if listed == 0 {
        result.verdict = Verdict::No;
    }
    let Window { offset, limit, max_bytes, .. } = call.window;
    let shown = limit.unwrap_or(listed).min(max_bytes.map_or(listed, |bytes| bytes / MIN_USER_BYTES));
    let on_page = &mut result.items[offset.min(listed)..offset.saturating_add(shown).min(listed)];
    let detailed = on_page.len().min(MAX_USERS_WITH_LINES);
    if detailed < on_page.len() {
        result.notes.push(format!("Only the first {MAX_USERS_WITH_LINES} objects come with lines."));
    }
    result.notes.extend(add_lines(&call.bench, &mut on_page[..detailed]).await);
    Ok(result)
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
    let is_cut = lists.iter().any(|list| list.total > list.users.iter().map(|user| user.usages.len()).sum());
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

/// Replaces each using part by its lines. The list is worth having without them, so a failure is only a note.
async fn add_lines(bench: &Workbench, users: &mut [UsingObject]) -> Option<String> {
    let replies = {
        let all = users.iter().flat_map(|user| &user.usages).map(|usage| usage.identifier.as_str());
        let identifiers: Vec<_> = all.filter(|identifier| !identifier.is_empty()).collect();
        let requests: Vec<_> =
            identifiers.chunks(USAGES_PER_REQUEST).map(|some| usages::lines(&bench.sap, some)).collect();
        join_all(requests).await
    };
    let (mut lines, mut note) = (HashMap::new(), None);
    for reply in replies {
        match reply {
            Ok(found) => lines.extend(found.into_iter().filter(|(_, usages)| !usages.is_empty())),
            Err(error) => note = Some(format!("Lines are missing, because SAP did not give them: {}", error.message)),
        }
    }
    for user in users.iter_mut() {
        let parts = std::mem::take(&mut user.usages).into_iter();
        user.usages = parts.flat_map(|part| lines.remove(&part.identifier).unwrap_or_else(|| vec![part])).collect();
    }
    let with_text = users.iter_mut().flat_map(|user| &mut user.usages).filter(|usage| !usage.text.is_empty());
    let places = with_text.map(|usage| &mut usage.place).collect();
    places::count_from_file_start(bench, places).await;
    note
}
