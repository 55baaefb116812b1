//! GetPackage and GetFunctionGroup: what a container holds.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::list::object_line;
use crate::abap::kind::Kind;
use crate::abap::name::{ObjectName, PackageName};
use crate::abap::object::Object;
use crate::adt::{function_group, package};
use crate::error::Result;
use crate::policy::Operation;
use crate::tools::{Call, Effect, Output, Page, Tool, Window, compact};

#[derive(Deserialize, JsonSchema)]
struct PackageInput {
    package_name: PackageName,
}

#[derive(Deserialize, JsonSchema)]
struct GroupInput {
    function_group: ObjectName,
}

pub fn tools() -> [Tool; 2] {
    let read = Effect::of(Operation::Read);
    [
        Tool::new(
            "GetPackage",
            "List a package's objects and direct subpackages.",
            read,
            |call, input: PackageInput| async move { package(&call, input.package_name).await },
        )
        .focused()
        .paged()
        .route("read", "DEVC", &["package_name"]),
        Tool::new(
            "GetFunctionGroup",
            "List a function group's modules and includes.",
            read,
            |call, input: GroupInput| async move { function_group(&call, input.function_group).await },
        )
        .focused(),
    ]
}

#[derive(Serialize)]
pub struct Package {
    #[serde(rename = "Name")]
    name: PackageName,
    #[serde(rename = "subPackages")]
    subpackages: Vec<String>,
    objects: Vec<PackageEntry>,
}

#[derive(Serialize)]
struct PackageEntry {
    r#type: String,
    name: String,
    uri: String,
    description: String,
}

impl PackageEntry {
    fn line(&self) -> String {
        object_line(&self.r#type, &self.name, &[&self.description])
    }
}

pub async fn package(call: &Call, name: PackageName) -> Result<Package> {
    let mut listing = Package { subpackages: Vec::new(), objects: Vec::new(), name };
    for entry in package::contents(&call.bench.sap, &listing.name).await? {
        if entry.adt_type == Kind::Package.spec().adt_type {
            listing.subpackages.push(entry.name);
        } else {
            listing.objects.push(PackageEntry {
                r#type: entry.adt_type,
                name: entry.name,
                uri: entry.uri,
                description: entry.description,
            });
        }
    }
    Ok(listing)
}

impl Output for Package {
    fn compact(&self) -> String {
        let subpackages = self.subpackages.iter().map(|name| format!("{} {name}", Kind::Package));
        let objects = self.objects.iter().map(PackageEntry::line);
        compact::joined(subpackages.chain(objects))
    }

    fn page(&mut self, window: Window) -> Option<Page> {
        if !window.is_compact {
            return window.items("objects", &mut self.objects);
        }
        // Only the first page names the subpackages.
        self.subpackages.retain(|_| window.offset == 0);
        window.cut("objects", &mut self.objects, |entry| entry.line().len())
    }
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
pub struct FunctionGroup {
    #[serde(flatten)]
    group: Member,
    functions: Vec<Member>,
    includes: Vec<Member>,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Member {
    #[serde(rename = "URI")]
    uri: String,
    r#type: &'static str,
    name: ObjectName,
}

impl From<Object> for Member {
    fn from(object: Object) -> Self {
        Self { uri: object.uri(), r#type: object.kind.spec().adt_type, name: object.name }
    }
}

pub async fn function_group(call: &Call, name: ObjectName) -> Result<FunctionGroup> {
    let members = function_group::members(&call.bench.sap, &name).await?;
    let of_kind = |kind| members.iter().filter(|member| member.kind == kind).cloned().map(Member::from).collect();
    Ok(FunctionGroup {
        group: Object::new(Kind::FunctionGroup, name).into(),
        functions: of_kind(Kind::FunctionModule),
        includes: of_kind(Kind::GroupInclude),
    })
}

impl Output for FunctionGroup {
    fn compact(&self) -> String {
        let members = self.functions.iter().chain(&self.includes);
        compact::joined(members.map(|member| object_line(member.r#type, member.name.as_str(), &[])))
    }

    fn page(&mut self, window: Window) -> Option<Page> {
        window.items("functions", &mut self.functions)
    }
}
