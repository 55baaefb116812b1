//! The mirror's SQLite file, which all systems and all vsp processes of one user share.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, ErrorCode, OptionalExtension, TransactionBehavior, params};

use super::PackedCopy;
use crate::error::{Error, Reason, Result};
use crate::store::Format;

/// [`Store::error`] words its failure.
pub type StoreResult<T> = rusqlite::Result<T>;

const FORMAT: Format = Format {
    name: "mirror",
    migrations: &["
        CREATE TABLE copies (
            id INTEGER PRIMARY KEY,
            reader TEXT NOT NULL,
            uri TEXT NOT NULL,
            used INTEGER NOT NULL,
            stamp TEXT,
            sources BLOB NOT NULL,
            UNIQUE (reader, uri)
        );
        CREATE INDEX copies_by_use ON copies (used);
        CREATE TABLE refusals (reader TEXT PRIMARY KEY, time INTEGER NOT NULL);"],
};
/// A copy's last use is kept only this exactly, so that most reads write nothing.
const USE_PRECISION_SECONDS: i64 = 3600;

pub struct Store {
    db: Connection,
    path: PathBuf,
    max_bytes: u64,
}

impl Store {
    pub fn open(path: PathBuf, max_bytes: u64) -> Result<Self> {
        let store = Self { db: FORMAT.open(&path)?, path, max_bytes };
        store.prepare().map_err(|cause| store.error(cause))?;
        Ok(store)
    }

    fn prepare(&self) -> rusqlite::Result<()> {
        // A power cut may lose the last copies, which are simply read again.
        self.db.execute_batch("PRAGMA synchronous = NORMAL")?;
        // The cap may have been lowered.
        if bytes(&self.db, "page_count")? > self.max_bytes {
            evict(&self.db, self.max_bytes)?;
            self.shrink()?;
        }
        Ok(())
    }

    /// What is not the fault of the disk or of another process is damage.
    pub fn error(&self, cause: rusqlite::Error) -> Error {
        use ErrorCode::*;
        match cause.sqlite_error_code() {
            Some(
                DatabaseBusy | DatabaseLocked | DiskFull | ReadOnly | CannotOpen | SystemIoFailure | PermissionDenied,
            ) => FORMAT.error(&self.path, cause),
            _ => FORMAT.error(&self.path, cause).because(Reason::DamagedStore),
        }
    }

    pub fn copies(&mut self, reader: &str, uris: &[String]) -> rusqlite::Result<Vec<Option<PackedCopy>>> {
        let (mut copies, mut long_unused, now) = (Vec::new(), Vec::<i64>::new(), now());
        let mut select =
            self.db.prepare_cached("SELECT id, used, stamp, sources FROM copies WHERE reader = ? AND uri = ?")?;
        for uri in uris {
            let found = select.query_row([reader, uri], |row| {
                if row.get::<_, i64>("used")? < now - USE_PRECISION_SECONDS {
                    long_unused.push(row.get("id")?);
                }
                Ok(PackedCopy { stamp: row.get("stamp")?, packed: row.get("sources")? })
            });
            copies.push(found.optional()?);
        }
        if !long_unused.is_empty() {
            let touch = "UPDATE copies SET used = ? WHERE id IN (SELECT value FROM json_each(?))";
            self.db.execute(touch, params![now, serde_json::json!(long_unused).to_string()])?;
        }
        Ok(copies)
    }

    pub fn keep(&mut self, reader: &str, uri: &str, copy: &PackedCopy) -> rusqlite::Result<()> {
        // The tenth is for SQLite's own pages.
        let Some(room) = (self.max_bytes / 10 * 9).checked_sub(copy.packed.len() as u64) else { return Ok(()) };
        let transaction = self.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        evict(&transaction, room)?;
        transaction
            .prepare_cached("INSERT OR REPLACE INTO copies (reader, uri, used, stamp, sources) VALUES (?, ?, ?, ?, ?)")?
            .execute(params![reader, uri, now(), copy.stamp, copy.packed])?;
        transaction.commit()
    }

    pub fn empty(&self) -> rusqlite::Result<()> {
        self.db.execute_batch("DELETE FROM copies; DELETE FROM refusals")?;
        self.shrink()
    }

    fn shrink(&self) -> rusqlite::Result<()> {
        self.db.execute_batch("VACUUM")?;
        self.db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))
    }
}

/// Drops the copies that were unused longest, until the rest take at most `room`.
fn evict(db: &Connection, room: u64) -> rusqlite::Result<()> {
    let oldest = "DELETE FROM copies WHERE id IN (SELECT id FROM copies ORDER BY used, id LIMIT 4)";
    while bytes(db, "page_count")?.saturating_sub(bytes(db, "freelist_count")?) > room && db.execute(oldest, [])? > 0 {}
    Ok(())
}

fn bytes(db: &Connection, pages: &str) -> rusqlite::Result<u64> {
    let value = |name| db.pragma_query_value(None, name, |row| row.get::<_, u32>(0)).map(u64::from);
    Ok(value(pages)? * value("page_size")?)
}

fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}

fn files(path: &Path) -> [PathBuf; 3] {
    ["db-wal", "db-shm", "db"].map(|extension| path.with_extension(extension))
}

pub fn size_on_disk(path: &Path) -> u64 {
    files(path).iter().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum()
}

pub fn remove(path: &Path) -> Result<()> {
    files(path).iter().try_for_each(|file| match std::fs::remove_file(file) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Error::file("remove", file, cause)),
        _ => Ok(()),
    })
}
