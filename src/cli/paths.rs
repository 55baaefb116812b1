//! Paths that exist, in place of abapGit's bare file names.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::path::{Path, PathBuf};

use super::screen::Screen;
use crate::error::{Error, Result};
use crate::tools::quality::unit::Place;
use crate::workbench::sync::working_copy::{SourceFiles, from_here, root_around};

/// Where the files of a checkout are, by their abapGit names.
#[derive(Default)]
pub struct Paths(HashMap<String, String>);

impl Paths {
    /// For the working copy around the current directory, as they lead from there.
    pub fn in_working_copy() -> Self {
        let files = root_around(Path::new(".")).and_then(|root| SourceFiles::below(&root).ok());
        Self(files.iter().flat_map(SourceFiles::by_name).map(|(name, path)| (name.into(), from_here(path))).collect())
    }

    pub fn of_files(files: &BTreeMap<String, PathBuf>) -> Self {
        Self(files.iter().map(|(name, path)| (name.clone(), from_here(path))).collect())
    }

    /// Scripts rely on the bare names, so only a terminal gets paths.
    pub fn shown_on(screen: &Screen) -> Self {
        if screen.is_terminal() { Self::in_working_copy() } else { Self::default() }
    }

    /// For a CI report: every file in any folder, with that folder as the user spelt it.
    pub fn below(root: &Path) -> Result<Self> {
        let here = std::env::current_dir().unwrap_or_default();
        let (mut paths, mut folders) = (HashMap::new(), VecDeque::from([root.to_owned()]));
        while let Some(folder) = folders.pop_front() {
            for entry in std::fs::read_dir(&folder).map_err(|cause| Error::file("read", &folder, cause))?.flatten() {
                let (path, name) = (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
                if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    let relative = [&here, Path::new(".")].into_iter().find_map(|start| path.strip_prefix(start).ok());
                    let spelt = relative.unwrap_or(&path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
                    paths.entry(name).or_insert(spelt);
                } else if !name.starts_with('.') {
                    folders.push_back(path);
                }
            }
        }
        Ok(Self(paths))
    }

    /// The bare name for a file that the checkout lacks.
    pub fn of<'a>(&'a self, file: &'a str) -> &'a str {
        self.0.get(file).map_or(file, String::as_str)
    }

    /// `path:line`, as far as known.
    pub fn label(&self, place: &Place) -> Option<String> {
        Place { file: place.file.as_deref().map(|file| self.of(file).into()), ..place.clone() }.label()
    }
}
