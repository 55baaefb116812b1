//! What the requests of one editor share: its open files, and the system.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use lsp_types::notification::PublishDiagnostics;
use lsp_types::{ClientCapabilities, Diagnostic, Location, PublishDiagnosticsParams, Uri};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::copies::Copies;
use super::file::{self, File};
use super::sap::Sap;
use super::wire::Editor;
use crate::abap::symbol::Span;
use crate::error::Result;
use crate::sync::lock;
use crate::workbench::sync::working_copy;

pub struct Session {
    pub editor: Editor,
    pub capabilities: ClientCapabilities,
    pub copies: Copies,
    /// For a question about a file, use [`Self::sap_for`].
    pub sap: Arc<Sap>,
    open: Mutex<HashMap<PathBuf, OpenFile>>,
    /// The working copy that was last in use, to which a read-only copy leads back.
    last_root: Mutex<Option<PathBuf>>,
}

struct OpenFile {
    file: Arc<File>,
    running_check: Option<DropGuard>,
}

impl Session {
    pub fn new(editor: Editor, capabilities: ClientCapabilities, sap: Arc<Sap>, copies: Copies, start: &Path) -> Self {
        let last_root = Mutex::new(working_copy::root_around(start));
        Self { editor, capabilities, copies, sap, open: Mutex::default(), last_root }
    }

    /// Opens a file, or replaces its text and so ends the check of the old one.
    pub fn put(&self, file: File) -> Arc<File> {
        let file = Arc::new(file);
        lock(&self.open).insert(file.path.clone(), OpenFile { file: file.clone(), running_check: None });
        file
    }

    pub fn close(&self, uri: Uri) {
        lock(&self.open).remove(&file::path_of(&uri));
        self.editor.notify::<PublishDiagnostics>(PublishDiagnosticsParams::new(uri, Vec::new(), None));
    }

    pub fn close_all(&self) {
        lock(&self.open).clear();
    }

    pub fn open_file(&self, path: &Path) -> Option<Arc<File>> {
        lock(&self.open).get(path).map(|open| open.file.clone())
    }

    pub fn open_files(&self) -> Vec<Arc<File>> {
        lock(&self.open).values().map(|open| open.file.clone()).collect()
    }

    /// As the editor has it, or else as it is on the disk.
    pub fn file(&self, path: &Path) -> Result<Arc<File>> {
        let read = || Ok(Arc::new(File::new(file::uri_of(path)?, None, &crate::text::read(path)?)));
        self.open_file(path).map_or_else(read, Ok)
    }

    pub fn is_current(&self, file: &Arc<File>) -> bool {
        self.open_file(&file.path).is_none_or(|open| Arc::ptr_eq(&open, file))
    }

    /// A token that fires when the file is changed, closed or checked anew. `None` if it already was.
    pub fn begin_check(&self, file: &Arc<File>) -> Option<CancellationToken> {
        let mut all = lock(&self.open);
        let open = all.get_mut(&file.path).filter(|open| Arc::ptr_eq(&open.file, file))?;
        let token = CancellationToken::new();
        open.running_check = Some(token.clone().drop_guard());
        Some(token)
    }

    /// What was found in an older text is dropped. The lock keeps a change from coming in between.
    pub fn publish(&self, file: &Arc<File>, diagnostics: Vec<Diagnostic>) {
        let all = lock(&self.open);
        if all.get(&file.path).is_some_and(|open| Arc::ptr_eq(&open.file, file)) {
            let params = PublishDiagnosticsParams::new(file.uri.clone(), diagnostics, file.version);
            self.editor.notify::<PublishDiagnostics>(params);
        }
    }

    /// The working copy in which a file's names are looked for.
    pub fn root_for(&self, file: &File) -> Option<PathBuf> {
        if self.copies.is_copy(file) {
            return lock(&self.last_root).clone().filter(|root| self.require_own_system(root).is_ok());
        }
        let root = working_copy::root_around(&file.path).filter(|_| file.path.is_absolute())?;
        Some(lock(&self.last_root).insert(root).clone())
    }

    /// SAP, unless the file belongs to another system.
    pub fn sap_for(&self, file: &File) -> Result<&Sap> {
        if self.copies.is_copy(file) && self.sap.system.is_some() {
            self.copies.require_own_system(file)?;
        } else if let Some(root) = self.root_for(file) {
            self.require_own_system(&root)?;
        }
        Ok(&self.sap)
    }

    fn require_own_system(&self, root: &Path) -> Result<()> {
        self.sap.system.iter().try_for_each(|system| working_copy::require_system(root, system))
    }

    /// Places that the editor can open: a copy is saved first.
    pub fn locations(&self, file: &File, spans: impl IntoIterator<Item = Span>) -> Result<Vec<Location>> {
        if self.copies.is_copy(file) && file.version.is_none() {
            self.copies.save(file)?;
        }
        Ok(file.ranges(spans).into_iter().map(|range| Location::new(file.uri.clone(), range)).collect())
    }
}
