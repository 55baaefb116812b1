//! Chooses the stores. Everything below gets them passed in. Making one does no I/O.

use std::path::Path;
use std::sync::Arc;

use crate::config::{Settings, paths};
use crate::error::Result;
use crate::mcp::ServerStores;
use crate::mcp::audit::{AuditFile, AuditLog};
use crate::mcp::keys::{Keys, SqliteKeys};
use crate::proposals::{Proposals, SqliteProposals};
use crate::workbench::journal::{JournalStore, SqliteJournal};

pub fn journal() -> Arc<dyn JournalStore> {
    Arc::new(SqliteJournal::default())
}

/// Those in the user's data folder.
pub fn of_server(settings: &Settings) -> Result<ServerStores> {
    Ok(in_folder(settings, &paths::data_dir()?))
}

pub fn in_folder(settings: &Settings, folder: &Path) -> ServerStores {
    let audit_path = settings.preferences.mcp.audit_path().unwrap_or_else(|| folder.join("audit.jsonl"));
    ServerStores {
        keys: Keys::new(Arc::new(SqliteKeys::new(folder))),
        proposals: Proposals::new(Arc::new(SqliteProposals::new(folder))),
        audit_log: AuditLog::new(Arc::new(AuditFile::new(audit_path))),
    }
}
