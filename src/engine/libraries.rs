//! Reading the folders of ABAP that the code depends on.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};

use super::compiler::Files;
use crate::abap::checkout_settings::{self, CheckoutSettings};
use crate::abap::name::object_stem;
use crate::error::{Error, Result};
use crate::text;

const MAX_ENTRIES: usize = 200_000;
const MAX_BYTES: usize = 256 << 20;
/// Those of the files from which abaplint learns a name or a type.
const EXTENSIONS: [&str; 3] = ["abap", "xml", "asddls"];
const USUAL_FOLDER: &str = "src";

/// An object comes whole from the first folder that has it.
pub fn read(folders: &[PathBuf]) -> Result<Files> {
    let (mut files, mut taken, mut bytes) = (Files::new(), HashSet::new(), 0);
    for folder in folders {
        let found = Sources::of_library(folder)?.files;
        if found.is_empty() {
            return Err(Error::invalid(format!("the library {} holds no ABAP", folder.display()))
                .hint("Name a folder with abapGit's files, such as zcl_a.clas.abap."));
        }
        // A library's own tests never run.
        let is_wanted = |name: &str| !taken.contains(object_stem(name)) && !name.ends_with(".clas.testclasses.abap");
        for (name, path) in found.iter().filter(|(name, _)| is_wanted(name)) {
            let text = text::read(path)?;
            bytes += text.len();
            if bytes > MAX_BYTES {
                return Err(Error::limit(format!("the libraries hold more than {} MiB", MAX_BYTES >> 20))
                    .hint("Name only those that the code needs."));
            }
            files.insert(name.clone(), text.into());
        }
        taken.extend(found.keys().map(|name| object_stem(name).to_owned()));
    }
    Ok(files)
}

/// The files of a folder that hold ABAP or its dictionary, unread.
pub struct Sources {
    /// Where the top package's files are.
    pub start: PathBuf,
    /// By abapGit's file name.
    pub files: BTreeMap<String, PathBuf>,
}

impl Sources {
    /// Below the starting folder of its `.abapgit.xml`, or else all of them.
    pub fn of_project(root: &Path) -> Result<Self> {
        Self::below(root, "")
    }

    /// A library without `.abapgit.xml` often keeps test data and tools beside `src`.
    pub fn of_library(root: &Path) -> Result<Self> {
        Self::below(root, if root.join(USUAL_FOLDER).is_dir() { USUAL_FOLDER } else { "" })
    }

    fn below(root: &Path, usual_start: &str) -> Result<Self> {
        let file = root.join(checkout_settings::FILE);
        let CheckoutSettings { start, ignored, .. } = if file.exists() {
            CheckoutSettings::parse(&text::read(&file)?, &file)?
        } else {
            CheckoutSettings { start: usual_start.into(), ..CheckoutSettings::default() }
        };
        let place_of = |path: &str| if path.is_empty() { root.to_owned() } else { root.join(path) };
        let mut sources = Self { start: place_of(&start), files: BTreeMap::new() };
        let (mut folders, mut seen, mut entries) = (VecDeque::from([start]), HashSet::new(), 0);
        while let Some(folder) = folders.pop_front() {
            let place = place_of(&folder);
            let unreadable = |cause| Error::file("read the folder", &place, cause);
            // Links are followed, so a folder can come again.
            if !seen.insert(place.canonicalize().map_err(unreadable)?) {
                continue;
            }
            let names = std::fs::read_dir(&place).and_then(|list| list.map(|it| Ok(it?.file_name())).collect());
            let mut names: Vec<_> = names.map_err(unreadable)?;
            entries += names.len();
            if entries > MAX_ENTRIES {
                return Err(Error::limit(format!("{} has more than {MAX_ENTRIES} files", root.display()))
                    .hint("Name the folder that holds the ABAP files."));
            }
            names.sort();
            for name in names.iter().filter_map(|name| name.to_str()) {
                let path = if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") };
                if name.starts_with('.') || name == "node_modules" {
                    continue;
                }
                if place.join(name).is_dir() {
                    folders.extend((!ignored.has_folder(&path)).then_some(path));
                } else if let Some(own) = source_name(name).filter(|_| !ignored.has_file(&path)) {
                    sources.files.entry(own).or_insert_with(|| place.join(name));
                }
            }
        }
        Ok(sources)
    }
}

/// The name as abapGit writes it. `None` for other files, for a package, and for the content of a MIME object.
fn source_name(file_name: &str) -> Option<String> {
    let name = file_name.to_lowercase().replace(['(', ')'], "#");
    let [object, file_type, .., extension] = name.split('.').collect::<Vec<_>>()[..] else { return None };
    let is_type = file_type.len() == 4 && file_type.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_content = matches!(file_type, "w3mi" | "w3ht" | "smim" | "wapa") && name.matches('.').count() > 2;
    let is_source = is_type && file_type != "devc" && !is_content && EXTENSIONS.contains(&extension);
    (is_source && !object.is_empty()).then_some(name)
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn folder(files: &[(&str, &str)]) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in files {
            text::write_atomically(&folder.path().join(path), text.as_bytes()).unwrap();
        }
        folder
    }

    fn listed(folders: &[&TempDir]) -> Vec<String> {
        let files = read(&folders.iter().map(|folder| folder.path().into()).collect::<Vec<_>>()).unwrap();
        files.iter().map(|(name, text)| format!("{name} {text}")).collect()
    }

    #[test]
    fn an_earlier_library_wins_with_the_whole_object() {
        let first = folder(&[("zcl_a.clas.abap", "1")]);
        let second = folder(&[("ZCL_A.clas.abap", "2"), ("zcl_a.clas.locals_imp.abap", "2"), ("zcl_a.dtel.xml", "2")]);
        assert_eq!(listed(&[&first, &second]), ["zcl_a.clas.abap 1", "zcl_a.dtel.xml 2"]);
    }

    #[test]
    fn it_starts_where_the_settings_say_or_else_in_src() {
        let files = [("za.prog.abap", "top"), ("src/a/zb.prog.abap", "src"), ("abap/zc.prog.abap", "abap")];
        assert_eq!(listed(&[&folder(&files)]), ["zb.prog.abap src"]);
        let settings = "<DATA><STARTING_FOLDER>/abap/</STARTING_FOLDER><IGNORE><item>*/zd*</item></IGNORE></DATA>";
        let more = [(".abapgit.xml", settings), ("abap/zd.prog.abap", "ignored")];
        assert_eq!(listed(&[&folder(&[&files[..], &more].concat())]), ["zc.prog.abap abap"]);
        let outside = folder(&[(".abapgit.xml", "<STARTING_FOLDER>/../</STARTING_FOLDER>")]);
        assert!(read(&[outside.path().into()]).unwrap_err().message.contains("inside the checkout"));
    }

    #[test]
    fn only_sources_are_read_and_a_folder_without_any_is_refused() {
        let others = ["pom.xml", "package.devc.xml", "zi.w3mi.data.xml", "zcl_a.clas.abap.orig", ".git/za.prog.abap"];
        let others = others.map(|name| (name, "\0"));
        assert!(read(&[folder(&others).path().into()]).unwrap_err().message.ends_with("holds no ABAP"));
        let class = [("(a)cl_b.clas.abap", "\u{feff}a\r\nb"), ("(a)cl_b.clas.testclasses.abap", "")];
        assert_eq!(listed(&[&folder(&[&others[..], &class].concat())]), ["#a#cl_b.clas.abap a\nb"]);
    }

    #[test]
    #[cfg(unix)]
    fn links_are_followed_but_not_in_a_circle() {
        let (library, linked) = (folder(&[("a/za.prog.abap", "a")]), folder(&[("zb.prog.abap", "b")]));
        std::os::unix::fs::symlink(library.path(), library.path().join("a/top")).unwrap();
        std::os::unix::fs::symlink(linked.path(), library.path().join("more")).unwrap();
        assert_eq!(listed(&[&library]), ["za.prog.abap a", "zb.prog.abap b"]);
    }
}
