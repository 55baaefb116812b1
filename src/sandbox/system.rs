//! One practice system: its store, its users, and the services that every door shares.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use bytes::Bytes;
use rusqlite::{Connection, TransactionBehavior};
use subtle::ConstantTimeEq;

use super::fault::Outcome;
use super::state::{Db, FORMAT, Process, VIEWS};
use super::{Options, Release, load, rest};
use crate::error::{Error, Result};
use crate::sync::lock;

pub const SYSTEM_ID: &str = "SBX";
pub const CLIENT: &str = "001";
pub const DEVELOPER: &str = "DEVELOPER";
/// The names to log on with.
pub const USERS: [&str; 2] = [DEVELOPER, "COLLEAGUE"];

/// SAP's default for `login/fails_to_user_lock`.
const FAILS_TO_USER_LOCK: u32 = 5;

pub struct System {
    pub release: Release,
    pub password: String,
    pub process: Process,
    pub refused_logons: AtomicU64,
    pub open_contexts: AtomicU64,
    failures: Mutex<HashMap<&'static str, u32>>,
    store: Mutex<Connection>,
}

/// Who sends a request.
pub struct Caller<'a> {
    pub user: &'a str,
    /// Two letters, such as `EN`.
    pub language: &'a str,
    /// Without one, a lock ends with the request that took it.
    pub context: Option<&'a Context>,
}

/// A stateful ABAP session. Its locks end when it is dropped.
pub struct Context {
    pub id: String,
    system: Arc<System>,
}

impl Drop for Context {
    fn drop(&mut self) {
        if let Err(fault) = self.system.write(|db| db.release_locks(&self.id)) {
            tracing::warn!("a sandbox context kept its locks: {}", fault.message);
        }
        self.system.open_contexts.fetch_sub(1, Ordering::Relaxed);
    }
}

impl System {
    pub fn open(options: &Options) -> Result<Arc<Self>> {
        let path = options.store.as_deref().unwrap_or(Path::new(":memory:"));
        let advised = |error: Error| {
            if crate::store::is_damaged(&error) {
                error.hint("Run `vsp sandbox reset` to start afresh.")
            } else {
                error
            }
        };
        let failed = |cause| advised(FORMAT.error(path, cause));
        let mut store = match &options.store {
            Some(path) => FORMAT.open(path).map_err(advised)?,
            None => in_memory().map_err(failed)?,
        };
        store.set_prepared_statement_cache_capacity(64);
        store.execute_batch("PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY").map_err(failed)?;
        let transaction = store.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failed)?;
        if Db(&transaction).is_empty().map_err(failed)? {
            load::install(Db(&transaction), options)?;
        }
        transaction.commit().map_err(failed)?;
        store.execute_batch(VIEWS).map_err(failed)?;
        Ok(Arc::new(Self {
            release: options.release,
            password: random_id(10),
            process: Process::new(random_id(8), options.store.as_deref()),
            refused_logons: AtomicU64::default(),
            open_contexts: AtomicU64::default(),
            failures: Mutex::default(),
            store: Mutex::new(store),
        }))
    }

    /// Checks a password. Too many wrong ones in a row lock the user.
    pub fn logon(&self, user: &str, password: &str, client: &str) -> bool {
        let known = USERS.into_iter().find(|known| client == CLIENT && known.eq_ignore_ascii_case(user));
        let accepted = known.is_some_and(|user| {
            let mut failures = lock(&self.failures);
            let failed = failures.entry(user).or_default();
            let accepted = *failed < FAILS_TO_USER_LOCK && password.as_bytes().ct_eq(self.password.as_bytes()).into();
            *failed = if accepted { 0 } else { failed.saturating_add(1) };
            accepted
        });
        self.refused_logons.fetch_add(u64::from(!accepted), Ordering::Relaxed);
        accepted
    }

    pub fn open_context(self: &Arc<Self>) -> Context {
        self.open_contexts.fetch_add(1, Ordering::Relaxed);
        Context { id: random_id(16), system: self.clone() }
    }

    /// Answers one ADT request of a caller who has logged on. Blocks.
    pub fn adt(&self, caller: &Caller, request: &http::Request<Bytes>) -> http::Response<Vec<u8>> {
        rest::answer(self, caller, request)
    }

    pub fn read<T>(&self, work: impl FnOnce(Db) -> Outcome<T>) -> Outcome<T> {
        self.transact(TransactionBehavior::Deferred, work)
    }

    /// Work that fails leaves no trace.
    pub fn write<T>(&self, work: impl FnOnce(Db) -> Outcome<T>) -> Outcome<T> {
        self.transact(TransactionBehavior::Immediate, work)
    }

    fn transact<T>(&self, behavior: TransactionBehavior, work: impl FnOnce(Db) -> Outcome<T>) -> Outcome<T> {
        let mut store = lock(&self.store);
        let transaction = store.transaction_with_behavior(behavior)?;
        let result = work(Db(&transaction))?;
        transaction.commit()?;
        Ok(result)
    }
}

/// Makes a persistent sandbox as new, even a damaged one. Processes that use it see that at once.
pub fn reset(path: &Path) -> Result<()> {
    match refill(path) {
        Err(error) if crate::store::is_damaged(&error) => remove_files(path).and_then(|()| refill(path)),
        outcome => outcome,
    }
}

fn refill(path: &Path) -> Result<()> {
    let (mut store, failed) = (FORMAT.open(path)?, |cause| FORMAT.error(path, cause));
    let transaction = store.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failed)?;
    Db(&transaction).clear().map_err(failed)?;
    load::install(Db(&transaction), &Options::default())?;
    transaction.commit().map_err(failed)
}

fn remove_files(store: &Path) -> Result<()> {
    ["-wal", "-shm", ""].into_iter().try_for_each(|suffix| {
        let mut file = store.as_os_str().to_owned();
        file.push(suffix);
        match std::fs::remove_file(&file) {
            Err(cause) if cause.kind() != std::io::ErrorKind::NotFound => {
                Err(Error::file("remove", file.as_ref(), cause).hint("End other vsp processes that use it."))
            }
            _ => Ok(()),
        }
    })
}

fn in_memory() -> rusqlite::Result<Connection> {
    let mut store = Connection::open_in_memory()?;
    FORMAT.migrate(&mut store)?;
    store.pragma_update(None, "foreign_keys", true)?;
    Ok(store)
}

/// Twice as many upper-case hex digits as `bytes`.
pub fn random_id(bytes: usize) -> String {
    let mut id = vec![0; bytes];
    getrandom::fill(&mut id).expect("the operating system provides random numbers");
    crate::text::hex(&id).to_uppercase()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::abap::kind::Kind;

    fn open(store: &Path) -> Arc<System> {
        System::open(&Options { store: Some(store.into()), ..Options::default() }).unwrap()
    }

    #[test]
    fn a_lock_binds_other_processes_until_its_own_has_ended() {
        let folder = tempfile::tempdir().unwrap();
        let (holder, other) = (open(&folder.path().join("s.db")), open(&folder.path().join("s.db")));
        let hello = holder.read(|db| db.get(Kind::Program, "ZDEMO_HELLO")).unwrap();
        holder.write(|db| db.lock(&hello, "handle", DEVELOPER, "context", &holder.process)).unwrap();
        let is_free = || other.read(|db| db.require_unlocked(&hello, &other.process)).is_ok();
        assert!(!is_free());
        drop(holder);
        assert!(is_free());
    }

    #[test]
    fn a_running_process_sees_a_reset_and_no_stamp_comes_twice() {
        let folder = tempfile::tempdir().unwrap();
        let store = folder.path().join("s.db");
        let system = open(&store);
        let table = system.read(|db| db.get(Kind::Table, "ZDEMO_ORDER")).unwrap();
        system.write(|db| db.remove(&table)).unwrap();
        reset(&store).unwrap();
        assert_eq!(system.read(|db| db.select("SELECT * FROM zdemo_order", 1)).unwrap().total, 8);
        assert!(system.read(|db| db.get(Kind::Table, "ZDEMO_ORDER")).unwrap().created > table.created);
    }
}
