//! What a system lacks, kept for a day in one small file of the cache folder.
//!
//! Trouble with the file only means that SAP is asked again.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use crate::abap::hash::sha256_hex;
use crate::config::paths;
use crate::error::{Error, Result};
use crate::sync::lock;
use crate::text::write_atomically;

const KEPT_FOR_SECONDS: u64 = 86_400;

/// When each lack was noted, in seconds since 1970.
type MissingSince = BTreeMap<String, i64>;

#[derive(Default)]
pub struct MissingFeatures {
    /// It is read each time, so that a running server sees what `vsp doctor` has forgotten.
    file: Option<PathBuf>,
    /// In place of a file that is not wanted or cannot be written.
    unsaved: Mutex<MissingSince>,
}

impl MissingFeatures {
    /// `system` is any text that tells this system, user and route from others.
    pub fn stored(system: &str) -> Self {
        let file = folder().ok().map(|folder| folder.join(format!("{}.json", &sha256_hex(system)[..32])));
        Self { file, unsaved: Mutex::default() }
    }

    pub fn has(&self, lack: &str) -> bool {
        let is_recent =
            |lacks: &MissingSince| lacks.get(lack).is_some_and(|noted| now().abs_diff(*noted) < KEPT_FOR_SECONDS);
        is_recent(&lock(&self.unsaved)) || is_recent(&self.read())
    }

    pub fn add(&self, lack: &str) {
        let mut unsaved = lock(&self.unsaved);
        let mut lacks = self.read();
        lacks.insert(lack.into(), now());
        let content = serde_json::json!(lacks).to_string();
        if self.file.as_ref().is_none_or(|file| write_atomically(file, content.as_bytes()).is_err()) {
            unsaved.insert(lack.into(), now());
        }
    }

    pub fn forget(&self) {
        lock(&self.unsaved).clear();
        self.file.iter().for_each(|file| drop(std::fs::remove_file(file)));
    }

    fn read(&self) -> MissingSince {
        let content = self.file.as_ref().and_then(|file| std::fs::read(file).ok());
        content.and_then(|content| serde_json::from_slice(&content).ok()).unwrap_or_default()
    }
}

/// Forgets what all systems lack.
pub fn clear() -> Result<()> {
    let folder = folder()?;
    if !folder.exists() {
        return Ok(());
    }
    std::fs::remove_dir_all(&folder).map_err(|cause| Error::file("remove", &folder, cause))
}

fn folder() -> Result<PathBuf> {
    Ok(paths::cache_dir()?.join("systems"))
}

fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}
