//! CreateObject, DeleteObject and Activate: whole objects.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Deserialize;

use super::WriteOptions;
use crate::abap::kind::Kind;
use crate::abap::name::{ObjectName, PackageName};
use crate::abap::object::Object;
use crate::abap::spelling::Spelling;
use crate::adt::create::Delivery;
use crate::adt::inactive::{self, Inactive};
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::tools::{Call, Effect, Tool, TypedTool};
use crate::workbench::change::{Options, Report, Step, Verb};
use crate::workbench::{locate, user};

pub fn tools() -> Vec<Tool> {
    vec![create_tool().into(), delete_tool().into(), activate_tool().into()]
}

pub fn create_tool() -> TypedTool<CreateInput, Report> {
    let description = "Create a package, or an empty, inactive object. WriteSource creates one with its source.";
    Tool::typed("CreateObject", description, Effect::of(Operation::Create), create)
        .alias("package", "package_name")
        .alias("parent", "parent_name")
        .route("create", "OBJECT", &["object_type", "name"])
        .route("create", "", &["object_type", "name"])
}

pub fn delete_tool() -> TypedTool<DeleteInput, Report> {
    let description = "Delete an object; a function group goes with its modules. UndoChange brings it back.";
    Tool::typed("DeleteObject", description, Effect::destructive(Operation::Delete), delete)
        .route("delete", "OBJECT", &["object_url"])
        .route("delete", "", &["object_type", "name"])
}

pub fn activate_tool() -> TypedTool<ActivateInput, Report> {
    let description = "Activate the saved drafts of objects, together.";
    Tool::typed("Activate", description, Effect::of(Operation::Activate), activate).route(
        "edit",
        "ACTIVATE",
        &["object_url"],
    )
}

#[derive(Deserialize, JsonSchema)]
pub struct CreateInput {
    /// Such as PROG/P, CLAS/OC, FUGR/FF or DEVC/K
    pub object_type: String,
    pub name: ObjectName,
    pub description: Option<String>,
    /// For a package, the one above it
    pub package_name: Option<PackageName>,
    /// Function group of a module or include
    pub parent_name: Option<ObjectName>,
    /// For a package; default: that of the one above
    pub software_component: Option<String>,
    /// With software_component
    pub transport_layer: Option<String>,
    #[serde(flatten)]
    pub write_options: WriteOptions,
}

async fn create(call: Call, input: CreateInput) -> Result<Report> {
    let CreateInput { name, mut package_name, mut parent_name, software_component, transport_layer, .. } = input;
    let kind: Kind = input.object_type.parse()?;
    if kind == Kind::Package {
        // The Go vsp takes the package's own name here, and the one above as its parent.
        let above = parent_name.take().map(|parent| PackageName::new(parent.as_str())).transpose()?;
        package_name = above.or(package_name).filter(|above| above.as_str() != name.as_str());
    } else if kind.is_in_group() && parent_name.is_none() {
        return Err(Error::invalid(format!("a new {kind} needs its function group")).hint("Give `parent_name`."));
    }
    let object = locate::object(&call.bench, kind, name, parent_name).await?;
    let mut step = Step::new(Verb::Create, object).placed(package_name, input.description);
    step.attributes.delivery = match (software_component, transport_layer) {
        (None, None) => None,
        (Some(component), layer) if kind == Kind::Package => Some(Delivery {
            software_component: component.trim().to_uppercase(),
            transport_layer: layer.unwrap_or_default().trim().to_uppercase(),
            ..Delivery::for_new(step.object.name.as_str(), None)
        }),
        _ => return Err(Error::invalid("only a package takes `software_component`, and `transport_layer` needs it")),
    };
    super::run(&call, "CreateObject", vec![step], Options { stays_inactive: true, ..input.write_options.into() }).await
}

#[derive(Default, Deserialize, JsonSchema)]
pub struct DeleteInput {
    pub object_url: Option<String>,
    /// With name, in place of object_url
    pub object_type: Option<String>,
    pub name: Option<ObjectName>,
    /// From LockObject; may be left out
    pub lock_handle: Option<String>,
    #[serde(flatten)]
    pub write_options: WriteOptions,
}

async fn delete(call: Call, input: DeleteInput) -> Result<Report> {
    // Other tools take a link to a method for its class.
    if let Some(Ok(spelling)) = input.object_url.as_deref().map(str::parse::<Spelling>) {
        spelling.refuse_method("DeleteObject")?;
    }
    let object = match (input.object_url, input.object_type, input.name) {
        (Some(url), None, None) => match url.parse::<crate::abap::object::Document>()? {
            document if document.key.is_main() => document.object,
            document => {
                return Err(Error::invalid(format!(
                    "{document} is an include, which cannot be deleted without its class"
                ))
                .hint("Write an empty source to it, or name the class."));
            }
        },
        (None, Some(kind), Some(name)) => locate::object(&call.bench, kind.parse()?, name, None).await?,
        _ => return Err(Error::invalid("give either `object_url`, or `object_type` and `name`")),
    };
    let options = Options { joins_lock: true, lock_handle: input.lock_handle, ..input.write_options.into() };
    super::run(&call, "DeleteObject", vec![Step::new(Verb::Delete, object)], options).await
}

#[derive(Default, Deserialize, JsonSchema)]
pub struct ActivateInput {
    pub object_url: Option<String>,
    /// Objects that depend on each other
    #[serde(default)]
    pub object_urls: Vec<String>,
    /// Instead of objects: all drafts of the logon user
    #[serde(default)]
    pub all: bool,
    /// Not needed
    pub object_name: Option<ObjectName>,
    #[serde(flatten)]
    pub write_options: WriteOptions,
}

async fn activate(call: Call, input: ActivateInput) -> Result<Report> {
    let urls = input.object_url.iter().chain(&input.object_urls);
    let objects = urls.map(|url| Object::from_url(url)).collect::<Result<Vec<_>>>()?;
    if input.all && objects.is_empty() && input.object_name.is_none() {
        return activate_all(&call, input.write_options).await;
    } else if input.all {
        return Err(Error::invalid("`all` goes with no object").hint("Leave one of them out."));
    } else if objects.is_empty() {
        return Err(Error::invalid("`object_url` is missing").hint("Give it, `object_urls` or `all`."));
    }
    if let Some(name) = input.object_name.filter(|name| objects.iter().all(|object| object.name != *name)) {
        return Err(
            Error::invalid(format!("`object_name` is {name}, but no URL names that object")).hint("Leave it out.")
        );
    }
    let steps = objects.into_iter().map(|object| Step::new(Verb::Update, object)).collect();
    super::run(&call, "Activate", steps, input.write_options).await
}

async fn activate_all(call: &Call, options: WriteOptions) -> Result<Report> {
    let (mut objects, mut left) = (BTreeSet::new(), BTreeSet::new());
    let (drafts, user) = call
        .job
        .unless_cancelled(async { Ok((inactive::list(&call.bench.sap).await?, user::name(&call.bench).await?)) })
        .await?;
    for Inactive { object: draft, .. } in drafts {
        if !draft.user.is_empty() && user.as_ref().is_some_and(|user| !draft.user.eq_ignore_ascii_case(user)) {
            continue;
        }
        let object = Object::from_url(&draft.uri).or_else(|_| Object::from_url(&draft.parent_uri)).ok();
        match object.filter(|object| object.kind.has_documents() && !draft.deleted) {
            Some(object) => objects.insert(object.container().filter(|_| object.is_generated()).unwrap_or(object)),
            None => left.insert(format!("{} {}", draft.r#type, draft.name)),
        };
    }
    let steps = objects.into_iter().map(|object| Step::new(Verb::Update, object)).collect();
    let mut report = super::run(call, "Activate", steps, options).await?;
    report.notes.extend(left.iter().map(|draft| format!("vsp cannot activate {draft}: do that in Eclipse or SE80.")));
    Ok(report)
}
