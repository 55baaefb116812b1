//! The folders and files of an abapGit repository.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use percent_encoding::percent_decode_str;

use super::embedded::Files;
use crate::abap::ignore::IgnoreList;
use crate::abap::kind::{Content, KINDS, Kind};
use crate::error::{Error, Result};
use crate::sandbox::language;
use crate::sandbox::xml::{self, Lookup};
use crate::text;

/// The file type of table rows. abapGit keeps these files in `/data`.
pub const ROWS: &str = "tabu";

#[derive(Default)]
pub struct Tree {
    /// Every folder below the root, with `/` between the names. A parent sorts before its children.
    pub folders: BTreeSet<String>,
    pub files: Vec<File>,
    /// The original language of all objects, if the repository names one.
    pub language: Option<String>,
    /// The real paths of folders that are not read.
    left_out: Vec<PathBuf>,
    /// The real paths of the starting folder, and of the linked folders that were read.
    tops: Vec<PathBuf>,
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
        let mut kinds = KINDS.iter().filter(|spec| spec.suffix.0 == file_type && spec.owner.is_none());
        let served = (file_type, extension) == (ROWS, "json")
            || kinds.any(|spec| extension == "xml" || extension == source_file(spec.kind));
        (served && !name.is_empty()).then(|| Self {
            path: path.to_owned(),
            name: object_name(name),
            file_type: file_type.to_owned(),
            rest: rest.to_owned(),
            text: String::new(),
        })
    }
}

/// What follows the type in the name of the file with a kind's main source.
pub fn source_file(kind: Kind) -> &'static str {
    match kind {
        Kind::DataDefinition => "asddls",
        Kind::AccessControl => "asdcls",
        Kind::MetadataExtension => "asddlxs",
        Kind::BehaviorDefinition => "asbdef",
        Kind::ServiceDefinition => "srvdsrv",
        Kind::Table | Kind::Structure => "ddic",
        Kind::Transformation => "source.xml",
        _ if kind.spec().content == Content::Json => "json",
        _ if kind.has_source() => "abap",
        _ => "xml",
    }
}

/// A namespace stands between `#`, or in parentheses. Other unusual characters are escaped as in a URL.
pub fn object_name(in_file_name: &str) -> String {
    percent_decode_str(&in_file_name.replace(['#', '(', ')'], "/")).decode_utf8_lossy().to_uppercase()
}

pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

impl Tree {
    pub fn embedded(files: Files) -> Self {
        let folders = files.iter().flat_map(|(path, _)| path.match_indices('/').map(|(at, _)| path[..at].to_owned()));
        let read = |(path, content): &(&str, &str)| Some(File { text: text::with_lf(content), ..File::named(path)? });
        Self { folders: folders.collect(), files: files.iter().filter_map(read).collect(), ..Self::default() }
    }

    pub fn checkout(root: &Path, left_out: &[PathBuf]) -> Result<Self> {
        let (folder, ignored, language) = settings(root)?;
        let (start, data) = (root.join(&folder), root.join("data"));
        let left_out = left_out.iter().filter_map(|folder| folder.canonicalize().ok()).collect();
        let mut tree = Self { language, left_out, tops: Vec::from_iter(start.canonicalize()), ..Self::default() };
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
            let is_left_out = |folder: &PathBuf| entry.path().canonicalize().is_ok_and(|real| real == *folder);
            if name.starts_with('.') || name == "node_modules" || self.left_out.iter().any(is_left_out) {
                continue;
            }
            let (file_type, inside) = (entry.file_type().map_err(unreadable)?, format!("{path}/"));
            if file_type.is_dir() || (file_type.is_symlink() && !is_ignored(&inside) && self.follows(&entry.path())) {
                let known = self.files.len();
                self.read(&entry.path(), &inside, is_ignored)?;
                self.folders.extend((self.files.len() > known || !is_ignored(&inside)).then_some(path));
            } else if let Some(file) = File::named(&path).filter(|_| !is_ignored(&path)) {
                self.files.push(File { text: text::read(&entry.path())?, ..file });
            }
        }
        Ok(())
    }

    /// Whether a link leads to a folder whose files come no other way.
    fn follows(&mut self, link: &Path) -> bool {
        let is_new = |real: &PathBuf| !self.tops.iter().any(|top| real.starts_with(top) || top.starts_with(real));
        let Some(real) = link.canonicalize().ok().filter(|real| real.is_dir() && is_new(real)) else { return false };
        self.tops.push(real);
        true
    }
}

/// The starting folder, the ignore list and the original language.
fn settings(root: &Path) -> Result<(String, IgnoreList, Option<String>)> {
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
        let language = document.root().first("MASTER_LANGUAGE").and_then(|key| key.text()).map(language::code);
        return Ok((folder.to_owned(), IgnoreList::new(entries.filter_map(|entry| entry.text())), language));
    }
    Err(invalid("STARTING_FOLDER must lie inside the checkout"))
}
