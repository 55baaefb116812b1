//! The folders and files of an abapGit repository.

use std::collections::BTreeSet;
use std::path::{Component, Path};

use super::embedded::Files;
use crate::abap::ignore::IgnoreList;
use crate::abap::kind::KINDS;
use crate::error::{Error, Result};
use crate::sandbox::xml::{self, Lookup};
use crate::text;

/// The file type of table rows. abapGit keeps these files in `/data`.
pub const ROWS: &str = "tabu";

#[derive(Default)]
pub struct Tree {
    /// Every folder below the root, with `/` between the names. A parent sorts before its children.
    pub folders: BTreeSet<String>,
    pub files: Vec<File>,
}

/// `name.type.rest`, such as `zcl_order.clas.testclasses.abap`.
pub struct File {
    pub path: String,
    pub name: String,
    pub file_type: String,
    pub rest: String,
    pub text: String,
}

impl File {
    /// An empty file, if the name is that of something the sandbox can serve.
    fn named(path: &str) -> Option<Self> {
        let file_name = path.rsplit('/').next()?.to_lowercase();
        let (name, suffix) = file_name.split_once('.')?;
        let (file_type, rest) = suffix.split_once('.')?;
        let extension = rest.rsplit('.').next()?;
        let served = (file_type, extension) == (ROWS, "json")
            || KINDS
                .iter()
                .filter(|spec| spec.suffix.0 == file_type)
                .any(|spec| extension == "xml" || (spec.kind.has_source() && extension == spec.suffix.1));
        (served && !name.is_empty()).then(|| Self {
            path: path.to_owned(),
            name: name.replace('#', "/").to_uppercase(),
            file_type: file_type.to_owned(),
            rest: rest.to_owned(),
            text: String::new(),
        })
    }
}

pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

impl Tree {
    pub fn embedded(files: Files) -> Self {
        let folders = files.iter().flat_map(|(path, _)| path.match_indices('/').map(|(at, _)| path[..at].to_owned()));
        let read = |(path, content): &(&str, &str)| Some(File { text: text::with_lf(content), ..File::named(path)? });
        Self { folders: folders.collect(), files: files.iter().filter_map(read).collect() }
    }

    pub fn checkout(root: &Path) -> Result<Self> {
        let (folder, ignored) = settings(root)?;
        let (start, data) = (root.join(&folder), root.join("data"));
        let mut tree = Self::default();
        tree.read(&start, "", &|path| ignored.has_file(format!("{folder}/{path}").trim_start_matches('/')))?;
        if data.is_dir() && !data.starts_with(&start) {
            let mut outside = Self::default();
            outside.read(&data, "data/", &|path| ignored.has_file(path))?;
            tree.files.extend(outside.files.into_iter().filter(|file| file.file_type == ROWS));
        }
        tree.files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(tree)
    }

    fn read(&mut self, folder: &Path, prefix: &str, is_ignored: &dyn Fn(&str) -> bool) -> Result<()> {
        let unreadable = |cause| Error::file("read the folder", folder, cause);
        for entry in std::fs::read_dir(folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let path = format!("{prefix}{name}");
            if name.starts_with('.') {
                continue;
            }
            if entry.file_type().map_err(unreadable)?.is_dir() {
                let (inside, known) = (format!("{path}/"), self.files.len());
                self.read(&entry.path(), &inside, is_ignored)?;
                self.folders.extend((self.files.len() > known || !is_ignored(&inside)).then_some(path));
            } else if let Some(file) = File::named(&path).filter(|_| !is_ignored(&path)) {
                self.files.push(File { text: text::read(&entry.path())?, ..file });
            }
        }
        Ok(())
    }
}

/// The starting folder and the ignore list.
fn settings(root: &Path) -> Result<(String, IgnoreList)> {
    let path = root.join(".abapgit.xml");
    if !path.exists() {
        return Ok(Default::default());
    }
    let invalid = |text: &str| Error::invalid(text).context(path.display()).hint("Correct the file.");
    let settings = text::read(&path)?;
    let document = xml::parse(&settings).map_err(|fault| invalid(&fault.message))?;
    let folder = document.root().value("STARTING_FOLDER").trim().trim_matches('/');
    if Path::new(folder).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        let entries = document.root().all("IGNORE").flat_map(|list| list.all("item"));
        return Ok((folder.to_owned(), IgnoreList::new(entries.filter_map(|entry| entry.text()))));
    }
    Err(invalid("STARTING_FOLDER must lie inside the checkout"))
}
