//! The versions of a source, and the drafts that are not active yet.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::abap::document::DocumentKey;
use crate::abap::kind::Kind;
use crate::abap::name::ObjectName;
use crate::adt::inactive::{self, Inactive};
use crate::adt::versions::{self, Revision};
use crate::error::Result;
use crate::policy::Operation;
use crate::tools::navigate::assist::SourceText;
use crate::tools::{Call, Effect, Items, NoInput, Output, Page, Tool, Window, compact};
use crate::workbench::locate;

pub fn tools() -> [Tool; 3] {
    let read = Effect::of(Operation::Read);
    [
        Tool::new("GetRevisions", "List the versions that SAP keeps of a source, the newest first.", read, list)
            .paged()
            .alias("object_type", "type")
            .route("read", "REVISIONS", &["type", "name"]),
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

#[derive(Deserialize, JsonSchema)]
struct Named {
    /// PROG, CLAS, INTF, FUNC, DDLS or another type with source
    r#type: String,
    name: ObjectName,
    /// CLAS: definitions, implementations, macros, testclasses
    include: Option<String>,
    /// Function group of a FUNC or INCL; looked up if left out
    parent: Option<ObjectName>,
}

async fn list(call: Call, input: Named) -> Result<Items<Revision>> {
    let kind: Kind = input.r#type.parse()?;
    let include = input.include.as_deref().map_or(Ok(DocumentKey::Main), str::parse)?;
    kind.require_document(include)?;
    let object = locate::object(&call.bench, kind, input.name, input.parent).await?;
    let (object, _) = locate::existing(&call.bench, &object).await?;
    Ok(Items::new(versions::list(&call.bench.sap, &object.document(include)).await?))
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
