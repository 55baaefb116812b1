//! Which working copy some paths are in, and which of its files they stand for.

use std::path::{Path, PathBuf};

use super::checkout::{Checkout, SETTINGS};
use super::ledger::{self, Ledger};
use super::working_copy::{real_path, root_around};
use crate::abap::files::XmlFile;
use crate::error::{Error, Result};

#[derive(Clone)]
pub struct Selection {
    pub root: PathBuf,
    /// Files and folders below the root, with `/` between the names. None stands for all.
    pub(super) paths: Vec<String>,
}

impl Selection {
    /// The whole working copy in which a folder lies.
    pub fn around(folder: &Path) -> Result<Self> {
        let root = root_around(folder).ok_or_else(|| {
            Error::invalid("this folder is in no working copy")
                .hint("Go to the folder that `vsp pull PACKAGE DIR` wrote, or name it.")
        })?;
        Ok(Self { root, paths: Vec::new() })
    }

    /// A folder that comes with a package is a working copy of its own, unless it is a part of another.
    pub fn of(paths: &[PathBuf], names_package: bool) -> Result<Self> {
        let mut selection: Option<Self> = None;
        for path in paths {
            let next = Self::of_one(path, names_package)?;
            match &mut selection {
                None => selection = Some(next),
                Some(known) if real_path(&known.root) != real_path(&next.root) => {
                    let (first, other) = (paths[0].display(), path.display());
                    return Err(Error::invalid(format!("{first} and {other} are not in the same working copy"))
                        .hint("Name the files of one working copy at a time."));
                }
                Some(known) if known.is_whole() || next.is_whole() => known.paths.clear(),
                Some(known) => known.paths.extend(next.paths),
            }
        }
        selection.ok_or_else(|| Error::invalid("no file or folder is named"))
    }

    fn of_one(path: &Path, names_package: bool) -> Result<Self> {
        let own = Self { root: path.into(), paths: Vec::new() };
        if [ledger::FILE_NAME, SETTINGS].iter().any(|name| path.join(name).exists()) {
            return Ok(own);
        }
        let below = |root: PathBuf| {
            let real = real_path(path)?;
            let names: Vec<_> = real.strip_prefix(&root).ok()?.iter().map(|name| name.to_string_lossy()).collect();
            Some(Self { paths: vec![names.join("/")], root })
        };
        match root_around(path).and_then(below) {
            Some(part) if !names_package || path.is_file() || part.has_known_files()? => Ok(part),
            _ => Ok(own),
        }
    }

    fn has_known_files(&self) -> Result<bool> {
        let Some(ledger) = Ledger::of(&self.root)? else { return Ok(false) };
        let Ok((_, entries)) = Checkout::list(&self.root) else { return Ok(false) };
        let is_known = |name: &str| match XmlFile::object_named(name) {
            Some(object) => ledger.files.contains_key(&object.main().file_name()),
            None => ledger.files.contains_key(&name.to_lowercase()),
        };
        Ok(entries.iter().any(|entry| self.holds(&entry.path) && is_known(&entry.name)))
    }

    pub fn is_whole(&self) -> bool {
        self.paths.is_empty()
    }

    /// For a path below the root.
    pub(super) fn holds(&self, path: &str) -> bool {
        self.is_whole() || self.paths.iter().any(|named| is_at_or_below(path, named))
    }

    /// Whether it is named itself, and not only with a folder.
    pub(super) fn names(&self, path: &str) -> bool {
        self.paths.iter().any(|named| named.eq_ignore_ascii_case(path))
    }

    /// Refuses a path that is neither on disk nor among the `known` ones, as that is mostly a slip.
    pub(super) fn require_known<'a>(&self, known: impl Iterator<Item = &'a str> + Clone) -> Result<()> {
        let is_unknown =
            |named: &&String| !self.root.join(named).exists() && !known.clone().any(|path| is_at_or_below(path, named));
        self.paths.iter().find(is_unknown).map_or(Ok(()), |named| {
            Err(Error::invalid(format!("the working copy has no file or folder {named}"))
                .hint("Check the path. `vsp status` lists the files that differ."))
        })
    }
}

fn is_at_or_below(path: &str, named: &str) -> bool {
    path.to_lowercase().strip_prefix(&named.to_lowercase()).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
