//! The user's folders for settings, stored data and caches.

use std::path::PathBuf;

use directories::ProjectDirs;

use crate::error::{Error, Result};

pub fn config_dir() -> Result<PathBuf> {
    folder("VSP_CONFIG_DIR", |dirs| dirs.config_dir().into())
}

pub fn data_dir() -> Result<PathBuf> {
    folder("VSP_DATA_DIR", |dirs| dirs.data_local_dir().into())
}

pub fn cache_dir() -> Result<PathBuf> {
    folder("VSP_CACHE_DIR", |dirs| dirs.cache_dir().into())
}

fn folder(variable: &str, usual: fn(ProjectDirs) -> PathBuf) -> Result<PathBuf> {
    std::env::var_os(variable)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
        .or_else(|| ProjectDirs::from("", "", "vsp").map(usual))
        .ok_or_else(|| Error::config("this user has no home folder").hint(format!("Set {variable} to a folder.")))
}

/// Where `.vsp.json` lives. As in the Go vsp, `HOME` or `USERPROFILE` decides.
pub fn home_dir() -> Option<PathBuf> {
    std::env::home_dir().filter(|home| home.is_absolute())
}

/// No shell expands a `~` in a file or in an MCP client's settings.
pub fn expand_home(path: &str) -> PathBuf {
    match (path.strip_prefix("~/").or_else(|| path.strip_prefix("~\\")), home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}
