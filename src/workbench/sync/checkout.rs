//! Reading a folder of abapGit-named files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use super::ledger;
use crate::abap::ignore::IgnoreList;
use crate::abap::kind::KINDS;
use crate::abap::object::{Document, Object};
use crate::error::{Error, Result};
use crate::text;
use crate::xml::{self, Lookup};

const SETTINGS: &str = ".abapgit.xml";
const MAX_ENTRIES: usize = 200_000;
const MAX_DEPTH: usize = 32;

pub struct File {
    /// Below the root.
    pub path: String,
    /// Below the starting folder; empty for the top package.
    pub folder: String,
    pub document: Document,
    pub text: String,
}

#[derive(Default)]
pub struct Checkout {
    pub root: PathBuf,
    /// Where the top package's files are; empty, or ending in `/`.
    start: String,
    /// abapGit's rule for naming packages after folders.
    pub folder_logic: String,
    ignored: IgnoreList,
    /// By abapGit's file name.
    pub files: BTreeMap<String, File>,
    /// Those with abapGit's files in or below them. A parent sorts before its children.
    pub folders: BTreeSet<String>,
    /// The XML files' paths, by the same in lower case.
    metadata: BTreeMap<String, String>,
    /// The objects of each kind that has no source which vsp could send.
    pub skipped: BTreeMap<String, BTreeSet<String>>,
    /// ABAP files whose names stand for no object.
    pub strays: Vec<String>,
    entries: usize,
}

/// What the files of a new object say about it.
pub struct FileAttributes {
    pub description: Option<String>,
    pub is_include: bool,
}

impl Checkout {
    /// A folder that does not exist is empty.
    pub fn read(root: &Path) -> Result<Self> {
        let mut checkout = Self { root: root.into(), ..Self::default() };
        if root.join(SETTINGS).exists() {
            checkout.read_settings()?;
        }
        if root.join(&checkout.start).exists() {
            checkout.read_folder("", 0)?;
        }
        Ok(checkout)
    }

    fn read_settings(&mut self) -> Result<()> {
        let path = self.root.join(SETTINGS);
        let text = text::read(&path)?;
        let document = parse(&text, &path)?;
        let values = |name| document.root().all_named(name).filter_map(|node| node.text()).map(str::trim);
        let start = values("STARTING_FOLDER").next().unwrap_or_default().trim_matches('/');
        let is_inside = Path::new(start).components().all(|step| matches!(step, Component::Normal(_)));
        if !is_inside || Path::new(start).ancestors().any(|step| step != "" && self.root.join(step).is_symlink()) {
            return Err(Error::invalid(format!("{}: STARTING_FOLDER must lie inside the checkout", path.display())));
        }
        self.start = if start.is_empty() { String::new() } else { format!("{start}/") };
        self.folder_logic = values("FOLDER_LOGIC").next().unwrap_or_default().to_uppercase();
        let entries = document.root().all_named("IGNORE").flat_map(|list| list.children_named("item"));
        self.ignored = IgnoreList::new(entries.filter_map(|entry| entry.text()));
        Ok(())
    }

    /// The path below the root of a name in a package's folder.
    pub fn path_of(&self, folder: &str, name: &str) -> String {
        format!("{}{}", self.start, join(folder, name))
    }

    /// Whether a file below the root is passed over, itself or with a folder above it.
    pub fn ignores(&self, path: &str) -> bool {
        path.strip_prefix(&self.start).unwrap_or(path).split('/').any(is_never_read) || self.ignored.has_file(path)
    }

    fn read_folder(&mut self, folder: &str, depth: usize) -> Result<()> {
        let place = self.root.join(self.path_of(folder, ""));
        let unreadable = |cause| Error::file("read the folder", &place, cause);
        for entry in std::fs::read_dir(&place).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let path = self.path_of(folder, &name);
            self.entries += 1;
            if self.entries > MAX_ENTRIES || depth > MAX_DEPTH {
                let limits = format!("more than {MAX_ENTRIES} files or {MAX_DEPTH} levels");
                return Err(Error::limit(format!("{} has {limits}", self.root.display()))
                    .hint("Name the folder that holds the ABAP files."));
            }
            if name == ledger::FILE_NAME && depth > 0 {
                let message = format!("{} is kept in step with a package of its own", place.display());
                return Err(Error::invalid(message).hint(format!("Move that folder out, or delete its {name}.")));
            }
            let file_type = entry.file_type().map_err(unreadable)?;
            let is_folder = file_type.is_dir() || (file_type.is_symlink() && entry.path().is_dir());
            let is_listed = if is_folder { self.ignored.has_folder(&path) } else { self.ignored.has_file(&path) };
            if is_listed || is_never_read(&name) {
                continue;
            }
            if file_type.is_dir() {
                let known = self.files.len() + self.metadata.len();
                self.read_folder(&join(folder, &name), depth + 1)?;
                self.folders.extend((self.files.len() + self.metadata.len() > known).then(|| join(folder, &name)));
            } else if file_type.is_file() {
                self.add(folder, &name, path)?;
            } else if Document::from_file_name(&name).is_some() || is_folder {
                return Err(Error::invalid(format!("{} is a link, which vsp does not follow", entry.path().display()))
                    .hint("Put the real file or folder there, or move the link away."));
            }
        }
        Ok(())
    }

    fn add(&mut self, folder: &str, name: &str, path: String) -> Result<()> {
        let Some(mut document) = Document::from_file_name(name).filter(|document| document.object.kind.is_code())
        else {
            self.add_other(&name.to_lowercase(), path);
            return Ok(());
        };
        let text = text::read(&self.root.join(&path))?;
        let kind = &mut document.object.kind;
        if kind.is_in_group() {
            *kind = kind.as_include(kind.spec().files.holds_include(&text, None));
        }
        if document.object.is_generated() {
            return Ok(());
        }
        let subject = document.to_string();
        match self
            .files
            .insert(document.file_name(), File { path: path.clone(), folder: folder.into(), document, text })
        {
            Some(other) => {
                Err(Error::invalid(format!("{} and {path} both hold {subject}", other.path))
                    .hint("Remove one of them."))
            }
            None => Ok(()),
        }
    }

    fn add_other(&mut self, name: &str, path: String) {
        let is_sent =
            |word| KINDS.iter().any(|spec| spec.suffix.0 == word && (spec.kind.is_code() || spec.kind.is_package()));
        match name.split('.').collect::<Vec<_>>()[..] {
            [object, word, _, ..] if word.len() == 4 && !is_sent(word) => {
                self.skipped.entry(word.to_uppercase()).or_default().insert(object.into());
            }
            [_, _, "xml"] => drop(self.metadata.insert(path.to_lowercase(), path)),
            [.., "abap" | "asddls"] => self.strays.push(path),
            _ => {}
        }
    }

    pub fn has_metadata(&self) -> bool {
        !self.metadata.is_empty()
    }

    /// Reads the XML beside a new object's source.
    pub fn describe(&self, folder: &str, object: &Object, source: &str) -> Result<FileAttributes> {
        let owner = object.group.as_ref().unwrap_or(&object.name).as_str().replace('/', "#");
        let owner = if object.kind.is_package() { "package" } else { &owner };
        let wanted = self.path_of(folder, &format!("{owner}.{}.xml", object.kind.spec().suffix.0));
        let path = self.metadata.get(&wanted.to_lowercase()).map(|path| self.root.join(path));
        let text = path.as_deref().map(text::read).transpose()?;
        let parsed = text.as_deref().zip(path.as_deref()).map(|(text, path)| parse(text, path)).transpose()?;
        let (mapping, xml) = (object.kind.spec().files, parsed.as_ref().map(roxmltree::Document::root));
        let description = xml.and_then(|xml| mapping.description(xml, object.name.as_str()));
        Ok(FileAttributes {
            description: description.map(str::to_owned),
            is_include: mapping.holds_include(source, xml),
        })
    }
}

fn is_never_read(name: &str) -> bool {
    name.starts_with('.') || name == "node_modules"
}

pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.into() } else { format!("{folder}/{name}") }
}

fn parse<'a>(text: &'a str, path: &Path) -> Result<roxmltree::Document<'a>> {
    xml::parse_text(text)
        .map_err(|flaw| Error::invalid(format!("{} is {flaw}", path.display())).hint("Correct the file."))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Code;

    #[test]
    fn the_entry_after_the_last_allowed_one_is_refused() {
        let root = tempfile::tempdir().unwrap();
        std::fs::create_dir(root.path().join("a")).unwrap();
        std::fs::write(root.path().join("a/notes.txt"), "").unwrap();
        let read = |entries| Checkout { root: root.path().into(), entries, ..Checkout::default() }.read_folder("", 0);
        read(MAX_ENTRIES - 2).unwrap();
        assert_eq!(read(MAX_ENTRIES - 1).unwrap_err().code, Code::LimitExceeded);
    }
}
