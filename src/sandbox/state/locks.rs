//! Enqueue locks. They belong to a context, and end with the process that holds it.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rusqlite::{Row, params};

use super::{Db, Object};
use crate::sandbox::fault::{Fault, Outcome};

const LOCKS: &str = "SELECT name, handle, user, context, process FROM locks JOIN objects ON id = object";

pub struct Lock {
    pub name: String,
    pub handle: String,
    pub user: String,
    pub context: String,
    process: String,
}

impl Lock {
    fn read(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            name: row.get(0)?,
            handle: row.get(1)?,
            user: row.get(2)?,
            context: row.get(3)?,
            process: row.get(4)?,
        })
    }
}

/// This process among those that share a store.
///
/// Each holds a file lock while it lives, so that a killed one leaves no enqueue lock behind.
pub struct Process {
    id: String,
    folder: Option<PathBuf>,
    sign_of_life: OnceLock<File>,
}

impl Process {
    pub fn new(id: String, store: Option<&Path>) -> Self {
        Self { id, folder: store.map(|store| store.with_extension("processes")), sign_of_life: OnceLock::new() }
    }

    /// Runs inside a write transaction, so no other process sweeps between creating and locking the file.
    fn announce(&self) -> std::io::Result<()> {
        let Some(folder) = self.folder.as_ref().filter(|_| self.sign_of_life.get().is_none()) else {
            return Ok(());
        };
        for ended in std::fs::read_dir(folder).into_iter().flatten().flatten().filter(|file| !is_held(&file.path())) {
            std::fs::remove_file(ended.path()).ok();
        }
        let path = folder.join(&self.id);
        crate::store::create_private(&path)?;
        let file = File::options().write(true).open(path)?;
        file.lock()?;
        self.sign_of_life.get_or_init(|| file);
        Ok(())
    }

    fn honours(&self, lock: &Lock) -> bool {
        lock.process == self.id || self.folder.as_ref().is_some_and(|folder| is_held(&folder.join(&lock.process)))
    }
}

fn is_held(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

impl Db<'_> {
    pub fn lock_on(self, object: &Object, process: &Process) -> Outcome<Option<Lock>> {
        let lock = self.row(&format!("{LOCKS} WHERE object = ?"), [object.id], Lock::read)?;
        Ok(lock.filter(|lock| process.honours(lock)))
    }

    pub fn open_locks(self, process: &Process) -> Outcome<Vec<Lock>> {
        let sql =
            format!("{LOCKS} UNION ALL SELECT class || ' ' || number, handle, user, context, ? FROM message_locks");
        Ok(self.rows(&sql, [&process.id], Lock::read)?.into_iter().filter(|lock| process.honours(lock)).collect())
    }

    /// Refuses if anyone holds the object, the caller included.
    pub fn require_unlocked(self, object: &Object, process: &Process) -> Outcome<()> {
        let Some(Lock { user, name, .. }) = self.lock_on(object, process)? else { return Ok(()) };
        Err(Fault::being_edited(&user, &name))
    }

    pub fn lock(self, object: &Object, handle: &str, user: &str, context: &str, process: &Process) -> Outcome<()> {
        process.announce().map_err(Fault::internal)?;
        self.run(
            "INSERT OR REPLACE INTO locks VALUES (?, ?, ?, ?, ?)",
            params![object.id, handle, user, context, process.id],
        )
    }

    pub fn unlock(self, object: &Object, handle: &str, context: &str) -> Outcome<()> {
        self.run(
            "DELETE FROM locks WHERE object = ? AND handle = ? AND context = ?",
            params![object.id, handle, context],
        )
    }

    pub fn release_locks(self, context: &str) -> Outcome<()> {
        self.run("DELETE FROM message_locks WHERE context = ?", [context])?;
        self.run("DELETE FROM locks WHERE context = ?", [context])
    }
}
