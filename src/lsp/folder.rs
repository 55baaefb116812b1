//! The files around the one that a request is about.

use std::sync::Arc;

use super::file::File;
use super::session::Session;
use crate::abap::kind::{KINDS, Kind};
use crate::abap::name::ObjectName;
use crate::abap::object::{Document, Object};
use crate::abap::symbol::Span;
use crate::workbench::sync::working_copy::SourceFiles;

pub struct Folder<'a> {
    session: &'a Session,
    asking: &'a Arc<File>,
    /// `None` outside a working copy, where only the files beside the asking one count.
    files: Option<SourceFiles>,
}

/// Where a name leads.
pub struct Target {
    pub file: Arc<File>,
    /// `None` for the object as a whole.
    pub name: Option<Span>,
}

impl<'a> Folder<'a> {
    pub fn around(session: &'a Session, asking: &'a Arc<File>) -> Self {
        Self { session, asking, files: session.root_for(asking).and_then(|root| SourceFiles::below(&root).ok()) }
    }

    pub fn file(&self, document: &Document) -> Option<Arc<File>> {
        if self.asking.holds(document) {
            return Some(self.asking.clone());
        }
        let path = match &self.files {
            Some(files) => files.path_of(document)?.to_owned(),
            None if self.session.copies.is_copy(self.asking) => return None,
            None => self.asking.path.with_file_name(document.file_name()),
        };
        self.session.file(&path).ok()
    }

    /// The files of the objects that have this name, in no function group.
    pub fn objects_named(&self, name: &ObjectName) -> Vec<Arc<File>> {
        // These share the name of the CDS entity that they are about, and code names that entity.
        let namesakes = [Kind::AccessControl, Kind::MetadataExtension, Kind::BehaviorDefinition];
        let kinds =
            KINDS.iter().filter(|it| it.kind.has_syntax() && it.parent.is_none() && !namesakes.contains(&it.kind));
        let mut documents: Vec<_> = kinds.map(|spec| Object::new(spec.kind, name.clone()).main()).collect();
        documents.dedup_by_key(|document| document.file_name());
        documents.iter().filter_map(|document| self.file(document)).collect()
    }

    /// A call does not name the module's group, which begins its file's name.
    pub fn modules_named(&self, name: &ObjectName) -> Vec<Arc<File>> {
        let beside = || {
            let entries = self.asking.path.with_file_name("").read_dir().into_iter().flatten().flatten();
            entries.filter_map(|entry| Document::from_file_name(&entry.file_name().to_string_lossy())).collect()
        };
        let mut modules: Vec<_> = self.files.as_ref().map_or_else(beside, |files| files.documents().collect());
        modules.retain(|Document { object, .. }| object.kind == Kind::FunctionModule && object.name == *name);
        modules.iter().filter_map(|document| self.file(document)).collect()
    }
}

impl Target {
    /// The object's own name where the file declares it, or else the file's start.
    pub fn span(&self) -> Span {
        let declared = || {
            let Object { name, kind, .. } = &self.file.document().ok()?.object;
            if !self.file.is_abap() {
                return self.file.source.first_mention(name.as_str()).filter(|_| kind.has_syntax());
            }
            let symbol = self.file.symbols().iter().find(|symbol| symbol.name.eq_ignore_ascii_case(name.as_str()))?;
            Some(self.file.source.span_of(&symbol.name_bytes))
        };
        self.name.or_else(declared).unwrap_or(Span { line: 1, start: 0, end: 0 })
    }
}
