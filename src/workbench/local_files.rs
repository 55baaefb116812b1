//! What vsp keeps on this computer about all systems: its caches, and a recording.

use std::path::{Path, PathBuf};

use super::mirror;
use crate::adt::{capabilities, recorder};
use crate::error::Result;

/// Starts the file that `--record` names. The exchanges with every system are added to it.
pub fn begin_recording(path: &Path) -> Result<()> {
    recorder::begin(path)
}

/// Forgets the copies of source and which services are missing. Gives the mirror's path, and the bytes freed.
pub async fn clear_caches() -> Result<(PathBuf, u64)> {
    crate::store::blocking(|| {
        capabilities::clear()?;
        Ok((mirror::path()?, mirror::clear()?))
    })
    .await
}
