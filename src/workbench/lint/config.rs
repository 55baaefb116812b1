//! A project's abaplint.json, and the files that it names.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::glob;
use super::linter::{Options, Size};
use super::report::{Report, some_of};
use crate::abap::name::object_stem;
use crate::engine::Engine;
use crate::engine::dependencies::{Entry, read_settings, settings_places};
use crate::engine::lint::{Answer, Request, Texts};
use crate::error::{Code, Error, Result};
use crate::text::{self, MAX_TEXT_BYTES};
use crate::workbench::sync::working_copy::real;

const USUAL_FILES: &str = "/src/**/*.*";

pub struct Config {
    path: PathBuf,
    /// Its path as results show it.
    pub name: String,
    content: Value,
    /// Each continues the path of the file's folder.
    patterns: Vec<String>,
    dependencies: Vec<Entry>,
}

/// The one that the caller names, or else the nearest at or above an absolute path.
pub fn find(start: &Path, options: &Options) -> Result<Option<PathBuf>> {
    if let Some(named) = &options.config {
        return real(named).map(Some);
    }
    Ok(settings_places(start).find(|path| (options.gate)(path).is_ok() && path.is_file()))
}

impl Config {
    pub fn read(path: PathBuf, options: &Options) -> Result<Self> {
        let content: Value = read_settings(&path)?;
        let name = options.show(&path);
        let fault = |text: &str| blame(&name, Error::invalid(text));
        if !content.is_object() {
            return Err(fault("it holds no settings"));
        }
        let patterns = match content.get("global").map(|global| &global["files"]) {
            None => Some(vec![USUAL_FILES.into()]),
            Some(Value::String(one)) => Some(vec![one.clone()]),
            Some(many) => Vec::deserialize(many).ok(),
        };
        let patterns = patterns.ok_or_else(|| fault(r#""global.files" must name the files, as in "/src/**/*.*""#))?;
        let dependencies = Option::<Vec<_>>::deserialize(&content["dependencies"])
            .map_err(|_| fault(r#""dependencies" must be a list, with texts in "folder", "files" and "url""#))?;
        Ok(Self { path, name, content, patterns, dependencies: dependencies.unwrap_or_default() })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub fn files(&self, options: &Options) -> Result<Vec<PathBuf>> {
        let found = self.patterns.iter().map(|pattern| self.matching(pattern, options));
        Ok(found.collect::<Result<Vec<_>>>()?.concat())
    }

    /// Nothing is downloaded, so a dependency without its folder is only mentioned.
    pub fn dependencies(&self, options: &Options, report: &mut Report) -> Result<Vec<PathBuf>> {
        let mut all = Vec::new();
        for dependency in &self.dependencies {
            let files = dependency.files.as_deref().unwrap_or(USUAL_FILES);
            let folder = dependency.folder.as_ref().filter(|folder| !folder.is_empty());
            let found = folder.map(|folder| self.matching(&format!("{folder}{files}"), options));
            let (found, lack, remedy) = match found.transpose() {
                Err(error) if error.code == Code::Refused => {
                    (None, "is outside the folders that vsp may use", "Start vsp with a --root that holds it.")
                }
                found => (
                    found?,
                    "is not on this computer",
                    "vsp downloads nothing: clone it into the dependency's \"folder\".",
                ),
            };
            if found.as_ref().is_none_or(Vec::is_empty) {
                report.notes.push(format!(
                    "The dependency {} of {} {lack}, so its objects may be reported as unknown. {remedy}",
                    text::excerpt(&dependency.name().unwrap_or_default(), 100),
                    self.name
                ));
            }
            all.extend(found.into_iter().flatten());
        }
        Ok(all)
    }

    fn matching(&self, pattern: &str, options: &Options) -> Result<Vec<PathBuf>> {
        let mut found = glob::files(self.folder(), pattern, &options.gate).map_err(|error| blame(&self.name, error))?;
        found.retain(|path| has_object_name(path));
        Ok(found)
    }
}

/// Lints by a configuration, or by the default rules. `show` gives the path in the report for one in the request.
pub fn apply(
    engine: &Engine,
    config: Option<&Config>,
    request: Request,
    show: impl Fn(&str) -> String,
    report: &mut Report,
) -> Result<()> {
    let request = Request { config: config.map(|config| config.content.clone()), ..request };
    let Answer { mut findings, excluded, unknown_rules } = match config {
        Some(config) => engine.lint(&request).map_err(|error| blame(&config.name, error))?,
        None => engine.lint(&request)?,
    };
    for of_file in findings.chunk_by_mut(|a, b| a.path == b.path) {
        let shown = show(&of_file[0].path);
        of_file.iter_mut().for_each(|finding| finding.path.clone_from(&shown));
    }
    report.findings.extend(findings);
    report.linted_files += request.wanted.len().saturating_sub(excluded.len());
    let Some(Config { name, .. }) = config else { return Ok(()) };
    report.configs.push(name.clone());
    if !excluded.is_empty() {
        let paths: Vec<_> = excluded.iter().map(|path| show(path)).collect();
        report.notes.push(format!("Not linted, by \"exclude\" or \"noIssues\" in {name}: {}.", some_of(&paths)));
    }
    if !unknown_rules.is_empty() {
        let keys: Vec<_> = unknown_rules.iter().map(|key| format!("{:?}", text::excerpt(key, 60))).collect();
        report.notes.push(format!(
            "{name} names rules that this abaplint lacks: {}. Check their spelling at rules.abaplint.org.",
            some_of(&keys)
        ));
    }
    Ok(())
}

fn blame(config_name: &str, error: Error) -> Error {
    let error = error.context(config_name);
    match (error.code, &error.hint) {
        (Code::InvalidInput, None) => {
            error.with_code(Code::Config).hint("Correct the file. abaplint's settings are at rules.abaplint.org.")
        }
        _ => error,
    }
}

/// abaplint takes the object's name and type from the first two of at least three words.
pub fn has_object_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().matches('.').count() > 1)
}

/// How the engine knows a file. abaplint would pass over an ending in capitals.
pub fn key(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = if name.ends_with(char::is_uppercase) { name.to_lowercase() } else { name.into() };
    let path = path.with_file_name(name);
    path.to_string_lossy().trim_start_matches(r"\\?\").replace(std::path::MAIN_SEPARATOR, "/")
}

/// Such as `zcl_a.clas`, for a file's key or name.
pub fn object_of(key: &str) -> String {
    object_stem(key.rsplit('/').next().unwrap_or_default()).to_lowercase()
}

/// The files' texts by their keys. One that cannot be read is named in the report.
pub fn read_all(paths: &[PathBuf], options: &Options, size: &mut Size, report: &mut Report) -> Result<Texts> {
    let mut texts = Texts::new();
    for path in paths {
        match options.unsaved.get(path).cloned().map_or_else(|| read(path, options), Ok) {
            Ok(text) => {
                size.add(&text)?;
                texts.insert(key(path), text.into());
            }
            Err(error) => report.unread.push(error.message),
        }
    }
    Ok(texts)
}

/// Rules judge line ends, and the byte order mark of an XML file, so these are kept.
fn read(path: &Path, options: &Options) -> Result<String> {
    if path.is_symlink() {
        (options.gate)(path)?;
    }
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut bytes = Vec::new();
    let opened = std::fs::File::open(path);
    let read = opened.and_then(|file| file.take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|cause| Error::file("read", path, cause))?;
    let text = match text::read_from(&bytes[..], path) {
        // Of a picture or the like, abaplint asks only that it is there.
        Err(_) if !["abap", "xml"].contains(&ending.as_str()) && !ending.starts_with("as") => return Ok(String::new()),
        text => text?,
    };
    Ok(match std::str::from_utf8(&bytes) {
        Ok(raw) if ending == "xml" => raw.into(),
        Ok(raw) if raw.contains('\n') => raw.trim_start_matches('\u{feff}').into(),
        _ => text,
    })
}
