//! The texts that a rename has read: the packages around its object, and whatever the where-used list names.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures_util::StreamExt;

use crate::abap::kind::{Content, KINDS};
use crate::abap::name::PackageName;
use crate::abap::object::{Document, Object};
use crate::abap::type_definitions::{self, TypeBlock};
use crate::adt::source::Version;
use crate::adt::{inactive, metadata};
use crate::error::{Code, Result};
use crate::workbench::Workbench;
use crate::workbench::job::Job;
use crate::workbench::tree::{self, Found, Scope};

/// Packages nest no deeper. This also ends a circle.
const MAX_PACKAGE_LEVELS: usize = 32;

pub(super) struct Source {
    /// Empty unless it holds the old or the new name, so that a large tree takes little memory.
    pub text: String,
    pub is_draft: bool,
    pub blocks: Vec<TypeBlock>,
}

pub(super) struct Sources<'a> {
    pub bench: &'a Arc<Workbench>,
    /// The old and the new name, in upper case.
    pub old: String,
    pub new: String,
    pub all: BTreeMap<Document, Source>,
    pub notes: Vec<String>,
}

impl<'a> Sources<'a> {
    pub fn new(bench: &'a Arc<Workbench>, old: &str, new: &str) -> Self {
        Self { bench, old: old.into(), new: new.into(), all: BTreeMap::new(), notes: Vec::new() }
    }

    fn add(&mut self, document: Document, text: String, is_draft: bool) {
        let is_abap = document.object.kind.spec().content == Content::Abap;
        let upper = text.to_ascii_uppercase();
        let blocks = if is_abap { type_definitions::all(&text) } else { Vec::new() };
        let text = if upper.contains(&self.old) || upper.contains(&self.new) { text } else { String::new() };
        self.all.entry(document).or_insert(Source { text, is_draft, blocks });
    }

    /// Reads all code in and below these packages or, if there are none, in the object's whole package tree.
    pub async fn scan(&mut self, job: &Job, object: &Object, mut packages: Vec<String>) -> Result<()> {
        if packages.is_empty() {
            packages.push(top_package(self.bench, object).await?.to_string());
        }
        let kinds = KINDS.iter().map(|spec| spec.kind).filter(|kind| kind.is_searched_by_default()).collect();
        let scope = Scope { kinds, ..Scope::code(packages) };
        let searched = scope.packages.join(", ");
        let mut sources = tree::Sources::of(self.bench, scope, Version::Latest, job);
        while let Some(found) = sources.next().await? {
            match found {
                Found::Text(text) if text.document.object.is_generated() => {}
                Found::Text(text) => self.add(text.document, text.text, text.is_draft),
                Found::Gap(gap) if gap.is_unserved() => {
                    self.notes.push(format!("Not searched: {}.", gap.into_error().message));
                }
                Found::Gap(gap) => return Err(gap.into_error()),
                _ => {}
            }
        }
        self.notes.push(format!(
            "The where-used list was checked against the code in and below {searched}. \
             A name that is put together at run time, or kept in a table, cannot be seen."
        ));
        Ok(())
    }

    /// Reads those of these objects that are not here yet.
    pub async fn load(&mut self, objects: impl IntoIterator<Item = Object>) -> Result<()> {
        let mains = objects.into_iter().map(|object| object.main());
        let missing: Vec<_> = mains.filter(|main| !self.all.contains_key(main)).collect();
        let mut reads = tree::of_documents(self.bench, missing, Version::Latest);
        while let Some(read) = reads.next().await {
            let (document, source) = read?.map_err(tree::Gap::into_error)?;
            let is_draft = inactive::is_draft(&source) == Some(true);
            self.add(document, source.text, is_draft);
        }
        Ok(())
    }
}

/// The highest package above the object that is still in its namespace.
async fn top_package(bench: &Workbench, object: &Object) -> Result<PackageName> {
    let own = metadata::with_package(&bench.sap, object, metadata::read(&bench.sap, object).await?).await?;
    let mut top = own.guarded_package(object)?;
    for _ in 0..MAX_PACKAGE_LEVELS {
        let above = match metadata::read(&bench.sap, &Object::package(&top)).await {
            // Old releases do not tell a package's parent.
            Err(error) if matches!(error.code, Code::NotSupported | Code::NotFound) => None,
            read => read?.superpackage,
        };
        match above.filter(|above| namespace(above) == namespace(&top) && above.as_str() != "$TMP") {
            Some(above) => top = above,
            None => break,
        }
    }
    Ok(top)
}

fn namespace(package: &PackageName) -> &str {
    let name = package.as_str();
    name.rfind('/').map_or_else(|| if name.starts_with(['Z', 'Y', '$']) { "Z" } else { "" }, |end| &name[..end])
}
