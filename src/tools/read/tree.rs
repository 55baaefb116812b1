//! GetPackageTree: a package's objects, and those of all packages below it.

use std::collections::{HashMap, HashSet};

use futures_util::future::join_all;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::abap::kind::{Kind, PACKAGE_TYPE};
use crate::abap::name::PackageName;
use crate::adt::package;
use crate::adt::search::Reference;
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::tools::{Call, Effect, Output, Page, Tool, TypedTool, Verdict, Window};

const MAX_PACKAGES: usize = 2000;
/// SAP lists this beside its data definition.
const CDS_ENTITY: &str = "STOB";

pub fn tool() -> TypedTool<Input, PackageTree> {
    let description = "List a package's objects and subpackages, down to the last level.";
    Tool::typed("GetPackageTree", description, Effect::of(Operation::Read), list)
        .paged()
        .alias("package", "package_name")
        .route("read", "PACKAGE_TREE", &["package_name"])
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    pub package_name: PackageName,
    /// How many levels; 1 is the package alone. Default: all
    pub depth: Option<usize>,
}

#[derive(Serialize)]
pub struct PackageTree {
    pub package: PackageName,
    /// A package's objects, then each of its subpackages with what that holds.
    pub entries: Vec<Entry>,
    /// The packages that could not be listed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct Entry {
    pub r#type: String,
    pub name: String,
    pub package: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    /// From 1.
    #[serde(skip)]
    pub depth: usize,
}

impl Entry {
    fn new(row: Reference, package: &str, depth: usize) -> Self {
        let r#type = Kind::from_adt_type(&row.adt_type).map_or(format!("{:.4}", row.adt_type), |kind| kind.to_string());
        Self { r#type, name: row.name, package: package.into(), description: row.description, depth }
    }

    pub fn is_package(&self) -> bool {
        self.r#type == Kind::Package.spec().code
    }
}

async fn list(call: Call, Input { package_name: top, depth }: Input) -> Result<PackageTree> {
    let (mut contents, mut notes) = (HashMap::new(), Vec::new());
    let (mut level, mut seen) = (vec![top.to_string()], HashSet::from([top.to_string()]));
    for depth in 1..=depth.filter(|depth| *depth > 0).unwrap_or(MAX_PACKAGES).min(MAX_PACKAGES) {
        if contents.len() + level.len() > MAX_PACKAGES {
            return Err(Error::limit(format!("{top} holds more than {MAX_PACKAGES} packages"))
                .hint("List a subpackage, or fewer levels with `depth`."));
        }
        let read = async |name: &String| package::contents(&call.bench.sap, &name.parse()?).await;
        let listings = join_all(level.iter().map(read).collect::<Vec<_>>()).await;
        for (name, listing) in std::mem::take(&mut level).into_iter().zip(listings) {
            match listing {
                Ok(mut rows) => {
                    rows.retain(|row| !row.adt_type.starts_with(CDS_ENTITY));
                    let below = rows.iter().filter(|row| row.adt_type == PACKAGE_TYPE).map(|row| row.name.clone());
                    level.extend(below.filter(|name| seen.insert(name.clone())));
                    let entries: Vec<_> = rows.into_iter().map(|row| Entry::new(row, &name, depth)).collect();
                    contents.insert(name, entries);
                }
                Err(error) if depth == 1 => return Err(error),
                Err(error) => notes.push(format!("The contents of {name} are missing: {}", error.message)),
            }
        }
        call.job.report(contents.len(), Some(seen.len()), "listing packages");
        if level.is_empty() {
            break;
        }
    }
    Ok(PackageTree { entries: in_tree_order(top.as_str(), contents), package: top, notes })
}

fn in_tree_order(top: &str, mut contents: HashMap<String, Vec<Entry>>) -> Vec<Entry> {
    let mut last_first = |package: &str| {
        let mut entries = contents.remove(package).unwrap_or_default();
        entries.sort_by(|a, b| (b.is_package(), &b.r#type, &b.name).cmp(&(a.is_package(), &a.r#type, &a.name)));
        entries
    };
    let (mut waiting, mut ordered) = (last_first(top), Vec::new());
    while let Some(entry) = waiting.pop() {
        if entry.is_package() {
            waiting.extend(last_first(&entry.name));
        }
        ordered.push(entry);
    }
    ordered
}

impl Output for PackageTree {
    fn text(&self) -> String {
        let line = |Entry { r#type, name, description, depth, .. }: &Entry| {
            format!("{}{} {name} {description}", "  ".repeat(*depth), r#type).trim_end().to_owned()
        };
        [format!("DEVC {}", self.package)]
            .into_iter()
            .chain(self.entries.iter().map(line))
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn verdict(&self) -> Verdict {
        if self.notes.is_empty() { Verdict::Done } else { Verdict::Incomplete }
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }

    fn page(&mut self, window: Window) -> Option<Page> {
        window.items("entries", &mut self.entries)
    }
}
