//! Finding the working copy around a path, and a document's file in it. Nothing here asks SAP.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::checkout::{Checkout, SETTINGS};
use super::ledger::{self, Ledger};
use crate::abap::files::file_mapping;
use crate::abap::name::PackageName;
use crate::abap::object::Document;
use crate::abap::signature;
use crate::config::system::System;
use crate::error::Result;

/// The nearest folder at or above `path` that was pulled or pushed, or else that is a repository of abapGit's.
pub fn root_around(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let real = path.ancestors().find_map(|folder| folder.canonicalize().ok())?;
    let holding = |name| real.ancestors().find(|folder| folder.join(name).is_file());
    holding(ledger::FILE_NAME).or_else(|| holding(SETTINGS)).map(Path::to_owned)
}

/// The top package, if the folder was pulled or pushed.
pub fn package_of(root: &Path) -> Result<Option<PackageName>> {
    Ok(Ledger::of(root)?.map(|ledger| ledger.package))
}

/// Refuses a working copy that belongs to another system or client.
pub fn require_system(root: &Path, system: &System) -> Result<()> {
    Ledger::of(root)?.map_or(Ok(()), |_| Ledger::open(root, system, None).map(drop))
}

/// The source files of a working copy, known by their names alone.
pub struct SourceFiles {
    /// By abapGit's file name.
    paths: BTreeMap<String, PathBuf>,
}

impl SourceFiles {
    pub fn below(root: &Path) -> Result<Self> {
        let (_, entries) = Checkout::list(root)?;
        let named = |name: &str| Document::from_file_name(name).map(|document| document.file_name());
        let paths = entries.iter().filter_map(|entry| Some((named(&entry.name)?, root.join(&entry.path))));
        Ok(Self { paths: paths.collect() })
    }

    pub fn path_of(&self, document: &Document) -> Option<&Path> {
        self.paths.get(&document.file_name()).map(PathBuf::as_path)
    }
}

/// The document that a source file holds. Its text tells a program from an include.
pub fn document_in(path: &Path, text: &str) -> Option<Document> {
    let mut document = Document::from_file_name(&path.file_name()?.to_string_lossy())?;
    let kind = &mut document.object.kind;
    *kind = kind.or_second(file_mapping(*kind).holds_second_kind(text, None));
    Some(document)
}

/// A file's text as SAP would store it. Only a function module's differs, and below its signature lines keep their numbers.
pub fn text_for_sap(document: &Document, file: &str) -> String {
    let text = file_mapping(document.object.kind).text_of(file);
    if text == file { text } else { signature::complete("", &text).unwrap_or(text) }
}
