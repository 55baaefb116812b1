//! All settings of one run, merged from flags, variables and files. Loading touches neither network nor keyring.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::file::{Files, not_from_working_folder};
use super::guards::Guards;
use super::keys::{self, Group, Reach};
use super::layer::{Layer, Layers, Setting};
use super::options::Options;
use super::paths;
use super::preferences::Preferences;
use super::system::System;
use super::variables::Variables;
use crate::error::Result;

#[derive(Clone, Debug)]
pub struct Settings {
    pub options: Options,
    pub preferences: Preferences,
    /// The file need not exist.
    pub config_path: PathBuf,
    /// Tools that `.vsp.json` switches on or off.
    pub tools: BTreeMap<String, bool>,
    pub warnings: Vec<String>,
    /// A broken file fails the first call that needs a system, where an MCP client shows the reason.
    pub(super) files: Result<Files>,
    variables: [Variables; 2],
}

impl Settings {
    pub fn load(options: Options) -> Result<Self> {
        if let Some(fault) = options.fault {
            return Err(fault);
        }
        let variables = [Variables::of_process()?, Variables::of_dotenv(Path::new(".env"))?];
        let [environment, dotenv] = &variables;
        let (mut given, mut warnings) = (options.given, Vec::new());
        given.0.push(environment.layer.clone());
        given.0.push(trusted_part(&dotenv.layer, &given, &mut warnings));
        let (config_path, preferences) = load_preferences(&given)?;
        let files = Files::load();
        let file = files.as_ref().ok().and_then(Files::in_effect);
        warnings.extend(file.iter().flat_map(|file| file.warnings.clone()));
        let tools = file.map(|file| file.tools.clone()).unwrap_or_default();
        let mut options = Options::new(given);
        options.no_cache |= !preferences.storage.source_on_disk;
        options.no_journal |= !preferences.storage.source_on_disk;
        let mut settings = Self { options, preferences, config_path, tools, warnings, files, variables };
        settings.warnings.extend(settings.remarks());
        Ok(settings)
    }

    /// The defaults, whatever variables and files the person who runs the tests has.
    #[cfg(test)]
    pub fn without_sources() -> Self {
        let (preferences, config_path, tools, warnings) = Default::default();
        let variables = [(); 2].map(|()| Variables::new("a test", super::layer::Source::Environment));
        let options = Options { no_cache: true, ..Options::default() };
        Self { options, preferences, config_path, tools, warnings, files: Ok(Files::default()), variables }
    }

    /// The guards of flags and variables alone.
    pub fn guards(&self) -> Vec<Guards> {
        self.options.given.0.iter().filter_map(Guards::of).collect()
    }

    /// The named entry; without a name `-s`, else a URL from a flag or variable, else the file's default.
    pub fn system(&self, name: Option<&str>) -> Result<System> {
        self.choose(name)?.resolve(self)
    }

    /// Whether a flag or variable chose the system, and not the file's default.
    pub fn names_a_system(&self) -> bool {
        let is_given = |key| self.options.given.get(key).is_some();
        self.options.sandbox || [&keys::SYSTEM, &keys::URL, &keys::SERVICE_KEY].into_iter().any(is_given)
    }

    /// The names of the entries in effect.
    pub fn system_names(&self) -> Result<Vec<String>> {
        Ok(self.files()?.in_effect().iter().flat_map(|file| &file.entries).map(|entry| entry.name.clone()).collect())
    }

    pub fn files(&self) -> Result<&Files> {
        self.files.as_ref().map_err(Clone::clone)
    }

    /// A `VSP_*_PASSWORD` or `VSP_*_KEY` variable, from the environment or else `.env`.
    pub fn secret_variable(&self, name: &str) -> Option<&Setting> {
        self.variables.iter().find_map(|variables| variables.secret(name))
    }

    fn remarks(&self) -> Vec<String> {
        if self.options.sandbox {
            return self.files.as_ref().err().map(|error| error.message.clone()).into_iter().collect();
        }
        let choice = self.choose(None).ok();
        let of_entry = choice.iter().flat_map(|choice| choice.entry).flat_map(|entry| &entry.layer.settings);
        let foreign = self.options.given.settings().chain(of_entry).filter(|s| s.key.group == Group::Foreign);
        let foreign: Vec<&str> = foreign.map(|setting| setting.origin.as_str()).collect();
        let foreign = (!foreign.is_empty()).then(|| format!("only the Go vsp uses {}; ignored", foreign.join(", ")));
        foreign.into_iter().chain(choice.and_then(|choice| choice.remark(self))).collect()
    }
}

/// What `.env` may say. It may have come with a cloned repository, so it cannot redirect another place's password.
fn trusted_part(dotenv: &Layer, above: &Layers, warnings: &mut Vec<String>) -> Layer {
    let has_own_url = dotenv.has(&keys::URL) || dotenv.has(&keys::SERVICE_KEY);
    let url_is_above = above.get(&keys::URL).or(above.get(&keys::SERVICE_KEY)).is_some();
    let mut trusted = dotenv.clone();
    trusted.settings.retain(|setting| {
        let warning = match setting.key.reach {
            Reach::NotWorkingFolder => not_from_working_folder(&setting.origin),
            Reach::Route if (url_is_above || !has_own_url) && setting.text != "false" => {
                format!("{} is ignored: .env may set it only for a URL of its own", setting.origin)
            }
            _ => return true,
        };
        warnings.extend(above.get(setting.key).is_none().then_some(warning));
        false
    });
    trusted
}

fn load_preferences(given: &Layers) -> Result<(PathBuf, Preferences)> {
    let named = given.path(&keys::CONFIG);
    let usual = || paths::config_dir().map(|folder| folder.join("config.toml")).unwrap_or_default();
    let path = named.clone().unwrap_or_else(usual);
    let mut preferences =
        if named.is_some() || path.exists() { Preferences::read(&path)? } else { Preferences::default() };
    let connection = &mut preferences.connection;
    connection.concurrency = given.number(&keys::CONCURRENCY).unwrap_or(connection.concurrency);
    connection.call_timeout_seconds = given.number(&keys::CALL_TIMEOUT).unwrap_or(connection.call_timeout_seconds);
    // A call that may take long is usually one long request, such as an activation.
    connection.request_timeout_seconds = connection.request_timeout_seconds.max(connection.call_timeout_seconds);
    Ok((path, preferences))
}
