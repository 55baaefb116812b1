//! The local copy of source that was read. It is a cache: whoever takes a copy must have SAP confirm it.
//!
//! Trouble with it never fails a job. A damaged file is started anew, and an unusable one is left alone.

mod copy;
mod store;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

pub use self::copy::{Copy, PackedCopy};
use self::store::{Store, StoreResult};
use super::Workbench;
use crate::abap::object::Object;
use crate::config::paths;
use crate::error::{Error, Result};
use crate::store::is_damaged;
use crate::sync::lock;

/// One job's use of the mirror. The file is opened when it is first needed.
pub struct Mirror {
    state: Arc<Mutex<State>>,
}

struct State {
    /// Whose copies these are.
    reader: String,
    max_bytes: u64,
    store: Option<Store>,
    was_rebuilt: bool,
    failure: Option<Error>,
}

impl Mirror {
    /// `None` when the settings want none.
    pub fn of(bench: &Workbench) -> Option<Self> {
        let settings = &bench.settings;
        let state = State {
            reader: super::cache_key(&bench.system, settings)?,
            max_bytes: settings.preferences.storage.max_cache_mib << 20,
            store: None,
            was_rebuilt: false,
            failure: None,
        };
        Some(Self { state: Arc::new(Mutex::new(state)) })
    }

    /// One answer for each object.
    pub async fn copies(&self, objects: &[&Object]) -> Vec<Option<Copy>> {
        let uris: Vec<_> = objects.iter().map(|object| object.uri()).collect();
        let found = self.with(move |store, reader| store.copies(reader, &uris)).await;
        // On the runtime's own threads, this would hold up the requests that are under way.
        let unpack = || Some(found?.into_iter().map(|copy| copy?.unpack()).collect());
        let unpacked = tokio::task::spawn_blocking(unpack).await.ok().flatten();
        unpacked.unwrap_or_else(|| objects.iter().map(|_| None).collect())
    }

    pub async fn keep(&self, object: &Object, copy: PackedCopy) {
        let uri = object.uri();
        self.with(move |store, reader| store.keep(reader, &uri, &copy)).await;
    }

    pub async fn is_usable(&self) -> bool {
        self.with(|_, _| Ok(())).await.is_some()
    }

    pub fn note(&self) -> Option<String> {
        let state = lock(&self.state);
        match &state.failure {
            Some(Error { message, hint, .. }) => {
                Some(format!("Went on without the mirror: {message}. {}", hint.as_deref().unwrap_or_default()))
            }
            None => state.was_rebuilt.then(|| "The mirror was damaged, and has been started anew.".into()),
        }
    }

    async fn with<T: Send + 'static>(
        &self,
        work: impl Fn(&mut Store, &str) -> StoreResult<T> + Send + 'static,
    ) -> Option<T> {
        let state = self.state.clone();
        tokio::task::spawn_blocking(move || lock(&state).run(work)).await.ok()?
    }
}

impl State {
    fn run<T>(&mut self, work: impl Fn(&mut Store, &str) -> StoreResult<T>) -> Option<T> {
        if self.failure.is_some() {
            return None;
        }
        let mut outcome = self.attempt(&work);
        if outcome.as_ref().is_err_and(is_damaged) && !self.was_rebuilt {
            self.was_rebuilt = true;
            outcome = path().and_then(|path| store::remove(&path)).and_then(|()| self.attempt(&work));
        }
        outcome.map_err(|error| self.failure = Some(error)).ok()
    }

    /// A failure leaves the file closed.
    fn attempt<T>(&mut self, work: impl Fn(&mut Store, &str) -> StoreResult<T>) -> Result<T> {
        let mut store = self.store.take().map_or_else(|| Store::open(path()?, self.max_bytes), Ok)?;
        let value = work(&mut store, &self.reader).map_err(|cause| store.error(cause))?;
        self.store = Some(store);
        Ok(value)
    }
}

pub fn path() -> Result<PathBuf> {
    Ok(paths::cache_dir()?.join("mirror.db"))
}

/// Forgets the copies of all systems, and gives the bytes that this freed.
pub fn clear() -> Result<u64> {
    let path = path()?;
    let before = store::size_on_disk(&path);
    if path.exists() {
        // Emptied in place, since another vsp may have it open.
        let emptied =
            Store::open(path.clone(), u64::MAX).and_then(|store| store.empty().map_err(|cause| store.error(cause)));
        emptied.or_else(|error| if is_damaged(&error) { store::remove(&path) } else { Err(error) })?;
    }
    Ok(before.saturating_sub(store::size_on_disk(&path)))
}
