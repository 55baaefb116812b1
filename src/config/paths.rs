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
