//! The `SAP_*` and `VSP_*` variables, from the environment and from `.env`. Nothing of `.env` enters the process.

use std::path::Path;

use super::dotenv;
use super::joined::is_secret_variable;
use super::keys::{self, Key, SettableIn};
use super::layer::{Layer, Setting, SettingSource};
use crate::error::{Code, Error, Result};
use crate::text;

/// The variables of one place.
#[derive(Clone, Debug)]
pub struct Variables {
    pub layer: Layer,
    /// The `VSP_*` ones by name, such as `VSP_DEV_PASSWORD`.
    secrets: Vec<(String, Setting)>,
}

impl Variables {
    pub fn of_process() -> Result<Self> {
        let mut variables = Self::new("the environment", SettingSource::Environment);
        let named = std::env::vars_os().filter_map(|(name, value)| Some((name.to_str()?.to_uppercase(), value)));
        let mut ours: Vec<_> = named.filter(|(name, _)| dotenv::is_ours(name)).collect();
        ours.sort();
        for (name, value) in ours {
            variables.add(&name, value.to_str().ok_or("this is not UTF-8 text"), name.clone())?;
        }
        Ok(variables)
    }

    pub fn of_dotenv(path: &Path) -> Result<Self> {
        let mut variables = Self::new(&path.display().to_string(), SettingSource::WorkingFolder);
        // Python users often have a folder of this name.
        if path.exists() && !path.is_dir() {
            let content = text::read(path).map_err(|error| error.with_code(Code::Config))?;
            for dotenv::Assignment { line, name, value } in dotenv::parse(&content) {
                let origin = format!("{name} ({}, line {line})", path.display());
                variables.add(&name, value.as_deref().map_err(|problem| *problem), origin)?;
            }
        }
        Ok(variables)
    }

    pub fn secret(&self, name: &str) -> Option<&Setting> {
        self.secrets.iter().rfind(|(known, _)| known == name).map(|(_, setting)| setting)
    }

    pub(super) fn new(place: &str, source: SettingSource) -> Self {
        Self { layer: Layer::new(place, source, Path::new("")), secrets: Vec::new() }
    }

    fn add(&mut self, name: &str, value: Result<&str, &str>, origin: String) -> Result<()> {
        let value = || value.map_err(|problem| Error::config(format!("{origin}: {problem}")));
        let rest = name.get("SAP_".len()..).unwrap_or_default();
        if let Some(key) =
            keys::find(rest).filter(|key| name.starts_with("SAP_") && key.settable_in != SettableIn::FlagOnly)
        {
            if !self.yields_to_main_name(key, name) {
                self.layer.set(key, value()?, origin.clone())?;
            }
        } else if name.starts_with("VSP_") && is_secret_variable(name) {
            let mut holder = Layer::new("", self.layer.source, Path::new(""));
            holder.set(&keys::PASSWORD, value()?, origin.clone())?;
            self.secrets.extend(holder.settings.pop().map(|setting| (name.to_owned(), setting)));
        } else if let Some(guard) = keys::guard_like(rest) {
            return Err(Error::config(format!("{origin} is not a setting, so it would guard nothing"))
                .hint(format!("Write {}, or remove it.", guard.variable())));
        }
        Ok(())
    }

    /// `SAP_USER` beats `SAP_USERNAME`, whatever their order.
    fn yields_to_main_name(&self, key: &Key, name: &str) -> bool {
        let main = key.variable();
        let is_main = |setting: &Setting| setting.origin.split(' ').next() == Some(&main);
        key.group != keys::KeyGroup::Guard && name != main && self.layer.get(key).is_some_and(is_main)
    }
}
