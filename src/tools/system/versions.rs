//! The versions of a source, and the drafts that are not active yet.

use futures_util::future::join_all;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::abap::document::DocumentKey;
use crate::abap::kind::Kind;
use crate::abap::name::ObjectName;
use crate::adt::function_group;
use crate::adt::inactive::{self, Inactive};
use crate::adt::versions::{self, Revision};
use crate::error::Result;
use crate::policy::Operation;
use crate::tools::navigate::assist::SourceText;
use crate::tools::{Call, Effect, Items, NoInput, Output, Page, Tool, TypedTool, Verdict, Window, compact};
use crate::workbench::compare::texts;
use crate::workbench::locate;

pub fn tools() -> [Tool; 3] {
    let read = Effect::of(Operation::Read);
    [
        list_tool().into(),
        Tool::new("GetRevisionSource", "Read the source of one version.", read, source).paged().route(
            "read",
            "REVISION_SOURCE",
            &["version_uri"],
        ),
        Tool::new("GetInactiveObjects", "List the logon user's objects that are saved but not active.", read, drafts)
            .paged()
            .route("analyze", "inactive_objects", &[]),
    ]
}

pub fn list_tool() -> TypedTool<ListInput, Items<Listed>> {
    let description = "List the versions that SAP keeps of a source, the newest first.";
    Tool::typed("GetRevisions", description, Effect::of(Operation::Read), list)
        .paged()
        .alias("object_type", "type")
        .route("read", "REVISIONS", &["type", "name"])
}

#[derive(Deserialize, JsonSchema)]
pub struct ListInput {
    /// PROG, CLAS, INTF, FUNC, DDLS or another type with source
    pub r#type: String,
    pub name: ObjectName,
    /// CLAS: definitions, implementations, macros, testclasses
    pub include: Option<String>,
    /// Function group of a FUNC or INCL; looked up if left out
    pub parent: Option<ObjectName>,
    /// Also those of a class's includes, or of a group's modules and includes
    #[serde(default)]
    pub all_parts: bool,
}

#[derive(Serialize)]
pub struct Listed {
    /// Where several are listed: a class's include, or a group's member.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
    #[serde(flatten)]
    pub revision: Revision,
}

async fn list(call: Call, input: ListInput) -> Result<Items<Listed>> {
    let kind: Kind = input.r#type.parse()?;
    let include = input.include.as_deref().map_or(Ok(DocumentKey::Main), str::parse)?;
    kind.require_document(include)?;
    let object = locate::object(&call.bench, kind, input.name, input.parent).await?;
    let (object, metadata) = locate::existing(&call.bench, &object).await?;
    texts::require_history(&object)?;
    let sap = &call.bench.batched().sap;
    let own = versions::list(&call.bench.sap, &object.document(include)).await?;
    let mut parts = Vec::new();
    if input.all_parts && input.include.is_none() {
        let includes = metadata.documents().map(|(key, _)| key).filter(|key| !key.is_main());
        parts.extend(includes.map(|key| (key.to_string(), object.document(key))));
        if object.kind.has_members() {
            let members = function_group::written_members(sap, &object.name).await?;
            parts.extend(members.iter().map(|member| (member.to_string(), member.main())));
        }
    }
    let listed = |part: Option<String>, revisions: Vec<Revision>| {
        revisions.into_iter().map(move |revision| Listed { part: part.clone(), revision })
    };
    let mut result = Items::new(listed((!parts.is_empty()).then(|| include.to_string()), own).collect());
    let lists = join_all(parts.iter().map(|(_, document)| versions::list(sap, document)).collect::<Vec<_>>()).await;
    for ((part, _), revisions) in parts.into_iter().zip(lists) {
        match revisions {
            Ok(revisions) => result.items.extend(listed(Some(part), revisions)),
            Err(error) => {
                result.notes.push(format!("INCOMPLETE: the versions of {part} are missing: {}", error.message));
                result.verdict = Verdict::Incomplete;
            }
        }
    }
    result.items.sort_by(|a, b| b.revision.date.cmp(&a.revision.date));
    Ok(result)
}

#[derive(Deserialize, JsonSchema)]
struct Version {
    /// The uri of an entry of GetRevisions
    version_uri: String,
}

async fn source(call: Call, input: Version) -> Result<SourceText> {
    Ok(SourceText { source: versions::read(&call.bench.sap, &input.version_uri).await? })
}

#[derive(Serialize)]
struct Drafts(Items<Inactive>);

impl Output for Drafts {
    fn text(&self) -> String {
        self.0.text()
    }

    fn compact(&self) -> String {
        let line = |Inactive { object, transport, .. }: &Inactive| {
            json!({
                "type": object.r#type, "name": object.name, "user": object.user, "deleted": object.deleted.then_some(true),
                "transport": transport.as_ref().map(|request| &request.name),
            })
        };
        compact::of(self.0.items.iter().map(line).collect())
    }

    fn page(&mut self, window: Window) -> Option<Page> {
        self.0.page(window)
    }
}

async fn drafts(call: Call, _: NoInput) -> Result<Drafts> {
    Ok(Drafts(Items::new(inactive::list(&call.bench.sap).await?)))
}
