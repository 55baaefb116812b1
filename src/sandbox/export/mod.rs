//! The sandbox's objects as the files that the engine reads, and the way back from a file to its object.

mod dictionary;
mod document;
mod function_module;
mod programs;
#[cfg(test)]
mod tests;
mod versions;

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex};

pub use self::document::Origin;
use self::document::{File, file_name};
pub use self::versions::Overlay;
use self::versions::Version;
use super::address::source_uri;
use super::fault::Outcome;
use super::release::Release;
use super::state::{Db, Object};
use crate::abap::includes;
use crate::abap::kind::{Content, Kind};
use crate::abap::name::object_stem;
use crate::engine::{Code, Files, Program};
use crate::sync::lock;

/// The whole repository at one moment. It needs no transaction once it is made.
pub struct Export {
    files: Files,
    /// By the start of their files' names, such as `zcl_a.clas`.
    objects: HashMap<String, Arc<[File]>>,
    syntax: &'static str,
}

/// The files of each main object, with a hash of all that they were made from.
#[derive(Default)]
pub struct Exporter(Mutex<HashMap<i64, Exported>>);

/// The fingerprint of what the files were made from, and the files.
type Exported = (u64, Arc<[File]>);

impl Exporter {
    /// Reads only the texts whose stamp is new, so it also sees what another process has changed.
    pub fn export(&self, db: Db, release: Release, overlay: &Overlay) -> Outcome<Export> {
        let versions = versions::choose(db, overlay)?;
        let types = dictionary::Types::new(&versions);
        let mut parts = HashMap::<_, Vec<&Version>>::new();
        for version in &versions {
            if let Some(owner) = version.owner() {
                parts.entry(owner).or_default().push(version);
            }
        }
        let mut export = Export { files: Files::new(), objects: HashMap::new(), syntax: syntax(release) };
        let mut cached = lock(&self.0);
        let mut earlier = std::mem::take(&mut *cached);
        for main in versions.iter().filter(|version| version.owner().is_none()) {
            let object = &main.object;
            let parts = parts.get(&(object.kind, object.name.as_str())).map_or(&[][..], Vec::as_slice);
            let is_abap = object.kind.spec().content == Content::Abap;
            let mut hasher = DefaultHasher::new();
            (main, parts, if is_abap { 0 } else { types.hash }).hash(&mut hasher);
            let files = match earlier.remove(&object.id) {
                Some((hash, files)) if hash == hasher.finish() => files,
                _ if is_abap => programs::files(db, main, parts)?.into(),
                _ => dictionary::files(db, main, &types)?.into(),
            };
            cached.insert(object.id, (hasher.finish(), files.clone()));
            if let Some(first) = files.first() {
                export.files.extend(files.iter().map(|file| (file.name.clone(), file.text.clone())));
                export.objects.insert(object_stem(&first.name).to_owned(), files);
            }
        }
        Ok(export)
    }
}

impl Export {
    pub fn code(&self) -> Code<'_> {
        Code { files: &self.files, syntax: self.syntax }
    }

    /// `None` for a library's file.
    pub fn origin(&self, file: &str) -> Option<&Origin> {
        self.objects.get(object_stem(file))?.iter().find(|known| known.name == file).map(|known| &known.origin)
    }

    /// A source has the same lines and columns in its file as in ADT.
    pub fn uri(&self, file: &str, line: usize, column: usize) -> Option<String> {
        let Origin { object, include } = self.origin(file)?;
        Some(format!("{}#start={line},{column}", source_uri(object, include)))
    }

    pub fn text(&self, file: &str) -> &str {
        self.files.get(file).map_or("", |text| text)
    }

    /// The main source of a class or an interface.
    pub fn main_source(&self, kind: Kind, name: &str) -> Option<&str> {
        self.files.get(&file_name(name, kind.spec().suffix.0, "abap")).map(|text| &**text)
    }

    /// Whether the program's sources, or the programs that they include, hold the word in any letter case.
    pub fn mentions(&self, program: &Program, word: &str) -> bool {
        let (mut waiting, mut seen) = (vec![file_name(&program.name, program.file_type, "")], HashSet::new());
        while let Some(next) = waiting.pop() {
            let Some(files) = self.objects.get(object_stem(&next)).filter(|_| seen.insert(next.clone())) else {
                continue;
            };
            for File { text, .. } in files.iter().filter(|file| file.name.ends_with(".abap")) {
                if text.as_bytes().windows(word.len()).any(|run| run.eq_ignore_ascii_case(word.as_bytes())) {
                    return true;
                }
                waiting.extend(includes::named_in(text).iter().map(|name| file_name(name, "prog", "")));
            }
        }
        false
    }
}

/// What the object is compiled as. An include has none of its own, nor has an object without ABAP.
pub fn program(object: &Object) -> Option<Program> {
    let (file_type, name) = match object.kind {
        Kind::Class => ("CLAS", &object.name),
        Kind::Interface => ("INTF", &object.name),
        Kind::Program => ("PROG", &object.name),
        Kind::TypeGroup => ("TYPE", &object.name),
        Kind::FunctionGroup => ("FUGR", &object.name),
        Kind::FunctionModule | Kind::GroupInclude => ("FUGR", &object.parent),
        _ => return None,
    };
    Some(Program { file_type, name: name.clone() })
}

/// abaplint's own `Cloud` would refuse the reports and function modules that a served checkout may hold.
fn syntax(release: Release) -> &'static str {
    match release {
        _ if release.is_740() => "v740sp08",
        _ if release.is_old() => "v750",
        _ => "v758",
    }
}
