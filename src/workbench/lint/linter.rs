//! The one engine that lints for this process, and what every run is given.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tokio::sync::Mutex;

use crate::engine::{Engine, Files};
use crate::error::{Error, Result};
use crate::workbench::sync::working_copy::from_folder;

/// The most text in one run, with its dependencies. abaplint needs about fifty times as much memory.
const MAX_BYTES: usize = 32 << 20;

/// It is kept for what it has parsed. Callers queue here, so one that gives up never starts its work.
static ENGINE: Mutex<Option<Engine>> = Mutex::const_new(None);

/// Refuses a path that the caller may not read.
pub type Gate = Arc<dyn Fn(&Path) -> Result<()> + Send + Sync>;

#[derive(Clone)]
pub struct Options {
    /// In place of the project's abaplint.json.
    pub config: Option<PathBuf>,
    pub max_line_length: Option<usize>,
    /// Where a configuration is looked for if no path is named. `None` for a caller without files.
    pub working_folder: Option<PathBuf>,
    /// The folder from which the paths in the result lead.
    pub paths_from: PathBuf,
    pub gate: Gate,
    /// An editor's texts, in place of those on the disk.
    pub unsaved: HashMap<PathBuf, String>,
}

impl Options {
    /// For a caller who may read every file.
    pub fn unrestricted() -> Self {
        let (working_folder, gate) = (Some(".".into()), Arc::new(|_: &Path| Ok(())));
        Self {
            config: None,
            max_line_length: None,
            working_folder,
            paths_from: ".".into(),
            gate,
            unsaved: HashMap::new(),
        }
    }

    pub(super) fn show(&self, path: &Path) -> String {
        from_folder(&self.paths_from, path)
    }
}

/// Runs blocking work with the engine, which must be installed.
pub async fn with_engine<T: Send + 'static>(work: impl FnOnce(&Engine) -> Result<T> + Send + 'static) -> Result<T> {
    let mut kept = ENGINE.lock().await;
    let run = move || {
        let engine = kept.take().map_or_else(|| Engine::required(Files::new()), Ok)?;
        work(kept.insert(engine))
    };
    tokio::task::spawn_blocking(run).await.map_err(Error::internal)?
}

/// Counts the text of one run.
#[derive(Default)]
pub struct Size(usize);

impl Size {
    pub fn add(&mut self, text: &str) -> Result<()> {
        self.0 += text.len();
        if self.0 <= MAX_BYTES {
            return Ok(());
        }
        Err(Error::limit(format!("one run lints at most {} MiB of text", MAX_BYTES >> 20))
            .hint("Name fewer packages, or narrow \"global.files\" in an abaplint.json."))
    }
}
