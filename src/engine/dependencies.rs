//! The libraries that a project names in its `abaplint.json`.

use std::path::{Path, PathBuf};

use jsonc_parser::{ParseOptions, parse_to_serde_value};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use url::Url;

use super::libraries::Sources;
use crate::error::{Error, Result};
use crate::text;

const NAMES: [&str; 3] = ["abaplint.json", "abaplint.jsonc", "abaplint.json5"];

#[derive(Default)]
pub struct Dependencies {
    pub folders: Vec<PathBuf>,
    /// The URLs, or else the folders, of those that are not on this computer. Nothing is downloaded.
    pub absent: Vec<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with abaplint's settings")]
struct Settings {
    dependencies: Option<Vec<Entry>>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a folder or a url")]
pub struct Entry {
    pub folder: Option<String>,
    url: Option<String>,
    /// A glob such as `/src/**/*.*`.
    pub files: Option<String>,
}

/// Where the settings for an absolute path may be, the nearest first, within its git repository.
pub fn settings_places(project: &Path) -> impl Iterator<Item = PathBuf> {
    let levels = project.ancestors().position(|folder| folder.join(".git").exists()).map_or(usize::MAX, |at| at + 1);
    project.ancestors().take(levels).flat_map(|folder| NAMES.map(|name| folder.join(name)))
}

pub fn read_settings<T: DeserializeOwned>(path: &Path) -> Result<T> {
    parse_to_serde_value(&text::read(path)?, &ParseOptions::default())
        .map_err(|cause| Error::config(format!("{}: {cause}", path.display())).hint("Correct the file."))
}

impl Dependencies {
    /// By the nearest settings at or above `project`, which is an absolute path, within its git repository.
    pub fn of(project: &Path) -> Result<Self> {
        let Some(path) = settings_places(project).find(|path| path.is_file()) else { return Ok(Self::default()) };
        let (home, settings) = (path.parent().unwrap_or(project), read_settings::<Settings>(&path)?);
        let mut found = Self::default();
        for entry in settings.dependencies.into_iter().flatten() {
            match entry.folder_in(home)? {
                Some(folder) => found.folders.push(folder),
                None => found.absent.extend(entry.name()),
            }
        }
        Ok(found)
    }
}

impl Entry {
    /// Its URL, or else its folder.
    pub fn name(&self) -> Option<String> {
        self.url.as_deref().and_then(without_logon).or_else(|| self.folder.clone())
    }

    /// An empty folder, as git leaves for a submodule, counts as none.
    fn folder_in(&self, home: &Path) -> Result<Option<PathBuf>> {
        let steps = |path: &str| path.split(['/', '\\']).filter(|step| !step.is_empty()).map(String::from).collect();
        let own: Vec<String> = steps(self.folder.as_deref().unwrap_or_default());
        if own.is_empty() {
            return Ok(None);
        }
        let mut glob = steps(self.files.as_deref().unwrap_or_default());
        glob.pop();
        let fixed = glob.into_iter().take_while(|step| !step.contains(['*', '?', '{', '[']));
        let folder = home.join(own.into_iter().chain(fixed).collect::<PathBuf>());
        Ok((folder.is_dir() && !Sources::of_library(&folder)?.files.is_empty()).then_some(folder))
    }
}

fn without_logon(url: &str) -> Option<String> {
    let url = Url::parse(url).ok()?;
    Some(format!("{}{}", url.host_str()?, url.path()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_that_exist_are_taken_and_the_others_are_named() {
        let top = tempfile::tempdir().unwrap();
        let write = |path: &str, text: &str| text::write_atomically(&top.path().join(path), text.as_bytes()).unwrap();
        for path in ["app/deps/za.prog.abap", "core/abap/zb.prog.abap", "app/empty/README", "app/.git"] {
            write(path, "");
        }
        write("abaplint.json", "outside the repository");
        let app = top.path().join("app");
        assert!(Dependencies::of(&app).unwrap().folders.is_empty());
        let settings = "{dependencies: [{folder: '/deps', files: '/**/*.*'}, // ours
            {folder: '/../core', files: '/abap/**/*.*'}, {folder: '/empty'}, {url: 'https://me:secret@host/a/b'},]}";
        write("app/abaplint.json5", settings);
        let found = Dependencies::of(&app.join("src")).unwrap();
        assert_eq!(found.folders, [app.join("deps"), app.join("../core/abap")]);
        assert_eq!(found.absent, ["/empty", "host/a/b"]);
        write("app/abaplint.json", "{\n\"dependencies\": 1}");
        assert!(Dependencies::of(&app).err().unwrap().message.contains("line 2"));
    }
}
