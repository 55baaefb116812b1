//! Tools that compare: versions of an object, two objects, and two systems.

mod result;

use schemars::JsonSchema;
use serde::Deserialize;

pub use self::result::Compared;
use super::{Call, Effect, Tool, TypedTool};
use crate::abap::kind::Kind;
use crate::abap::name::{ObjectName, PackageName};
use crate::abap::spelling::Spelling;
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::workbench::compare::systems;
use crate::workbench::compare::texts::{self, Wanted};
use crate::workbench::locate;

/// The parameter that names a further system to read.
pub const OTHER_SYSTEM: &str = "other_system";
const READ: Effect = Effect::of(Operation::Read);

pub fn tools() -> [Tool; 3] {
    [versions_tool().into(), objects_tool().into(), systems_tool().into()]
}

pub fn versions_tool() -> TypedTool<VersionsInput, Compared> {
    let description = "Diff two versions of a source. Without versions: from the active object to its drafts.";
    Tool::typed("CompareVersions", description, READ, versions).paged().alias("object_type", "type").route(
        "read",
        "COMPARE_VERSIONS",
        &["type", "name"],
    )
}

pub fn objects_tool() -> TypedTool<ObjectsInput, Compared> {
    Tool::typed("CompareSource", "Diff the sources of two objects.", READ, objects)
        .paged()
        .alias("object_url", "name1")
        .route("read", "COMPARE_SOURCE", &[])
        .route("edit", "COMPARE_SOURCE", &[])
}

pub fn systems_tool() -> TypedTool<SystemsInput, Compared> {
    let description = "Diff what is active of an object or a package tree, from another system to this one.";
    Tool::typed("CompareSystems", description, READ, two_systems).paged().alias("package", "package_name").route(
        "read",
        "COMPARE_SYSTEMS",
        &["object_type", "name"],
    )
}

#[derive(Deserialize, JsonSchema)]
pub struct VersionsInput {
    /// PROG, CLAS, INTF, FUNC, DDLS or another type with source
    pub r#type: String,
    pub name: ObjectName,
    /// The older one: a uri or a number from GetRevisions, active or draft
    pub version1_uri: Option<String>,
    /// The newer one; default: active
    pub version2_uri: Option<String>,
    /// CLAS: definitions, implementations, macros, testclasses
    pub include: Option<String>,
    /// Function group of a FUNC or INCL; looked up if left out
    pub parent: Option<ObjectName>,
}

async fn versions(call: Call, input: VersionsInput) -> Result<Compared> {
    let [old, new] = [input.version1_uri, input.version2_uri].map(|text| text.as_deref().map(str::parse).transpose());
    let (old, new) = (old?, new?);
    let object = locate::object(&call.bench, input.r#type.parse()?, input.name, input.parent).await?;
    let document = object.named_document(input.include.as_deref())?;
    let comparison = match (old, new) {
        (None | Some(Wanted::Active), Some(Wanted::Draft)) | (None, None) => {
            texts::drafts(&call.bench, &document).await
        }
        (old, new) => texts::versions(&call.bench, &document, [old, new].map(|it| it.unwrap_or(Wanted::Active))).await,
    };
    comparison.map(Compared::new)
}

#[derive(Default, Deserialize, JsonSchema)]
pub struct ObjectsInput {
    /// Such as PROG or CLAS; not needed if name1 tells
    pub type1: Option<String>,
    /// A name, an ADT URL or a file name
    pub name1: String,
    pub type2: Option<String>,
    pub name2: String,
    /// CLAS: definitions, implementations, macros, testclasses
    pub include1: Option<String>,
    pub include2: Option<String>,
    /// Function group of a FUNC or INCL; looked up if left out
    pub parent1: Option<ObjectName>,
    pub parent2: Option<ObjectName>,
}

async fn objects(call: Call, input: ObjectsInput) -> Result<Compared> {
    let spell = |kind: Option<String>, name: String, include: Option<String>, parent| {
        let spelling: Spelling = name.parse()?;
        spelling.refuse_method("CompareSource")?;
        let spelling = if let Some(kind) = kind { spelling.of_kind(kind.parse()?)? } else { spelling };
        spelling.with(include.as_deref(), parent, None)
    };
    let old = spell(input.type1, input.name1, input.include1, input.parent1)?;
    let new = spell(input.type2, input.name2, input.include2, input.parent2)?;
    let documents = [locate::document(&call.bench, &old).await?, locate::document(&call.bench, &new).await?];
    texts::objects(&call.bench, documents).await.map(Compared::new)
}

#[derive(Default, Deserialize, JsonSchema)]
pub struct SystemsInput {
    /// Its name in the systems file
    pub other_system: String,
    /// With its subpackages; in place of an object
    pub package_name: Option<PackageName>,
    pub object_type: Option<String>,
    pub name: Option<ObjectName>,
    /// Only this part, such as testclasses
    pub include: Option<String>,
    /// Function group of a FUNC or INCL; looked up if left out
    pub parent: Option<ObjectName>,
    /// List the objects that differ, without the diff
    #[serde(default)]
    pub stat: bool,
}

async fn two_systems(call: Call, input: SystemsInput) -> Result<Compared> {
    let other = call.system_to_read(&input.other_system)?;
    let pair = [&other, &call.bench];
    let kind: Option<Kind> = input.object_type.as_deref().map(str::parse).transpose()?;
    let mut comparison = match (input.package_name, kind.zip(input.name)) {
        (Some(package), None) if input.include.is_none() => systems::of_trees(pair, &package, &call.job).await?,
        (None, Some((kind, name))) if kind.is_package() => {
            systems::of_trees(pair, &PackageName::new(name.as_str())?, &call.job).await?
        }
        (None, Some((kind, name))) => {
            let object = locate::object(&call.bench, kind, name, input.parent).await?;
            let document = object.named_document(input.include.as_deref())?;
            systems::of_object(pair, &document, &call.job).await?
        }
        _ => return Err(Error::invalid("name either an object, or a package as `package_name`")),
    };
    if input.stat {
        comparison.diff = String::new();
    }
    Ok(Compared::new(comparison))
}
