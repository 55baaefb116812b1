//! The audit log as a file of JSON lines.

use std::fs::OpenOptions;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use serde_json::json;

use super::store::{AuditStore, Line};
use crate::error::{Code, Error, Result};

pub struct AuditFile {
    path: PathBuf,
}

impl AuditFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path }
    }

    /// One write to a freshly opened file: lines of several processes stay whole, and the log can be rotated.
    fn write(&self, text: &str) -> Result<()> {
        crate::store::create_private(&self.path)
            .and_then(|()| OpenOptions::new().append(true).open(&self.path)?.write_all(text.as_bytes()))
            .map_err(|cause| Error::file("write the audit log", &self.path, cause).with_code(Code::Config))
    }
}

impl AuditStore for AuditFile {
    fn prepare(&self) -> Result<()> {
        self.write("")
    }

    fn check(&self) -> Result<String> {
        match OpenOptions::new().append(true).open(&self.path) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Error::file("write", &self.path, cause)),
            _ => Ok(self.path.display().to_string()),
        }
    }

    fn append(&self, line: &Line) -> Result<()> {
        self.write(&format!("{}\n", json!(line)))
    }
}
