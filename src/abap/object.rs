//! Which object, and which of its documents: as ADT URIs and as abapGit file names.

use std::fmt;
use std::str::FromStr;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use super::document::{DocumentKey, DocumentSpec, InFolder, MAIN_SOURCE};
use super::format::{self, Format};
use super::kind::{Activation, Create, KINDS, Kind};
pub use super::name::ADT_ROOT;
use super::name::{ObjectName, PackageName, url_segment};
use crate::error::{Error, Result};
use crate::text::excerpt;

/// Between a table's name and its index's.
pub const INDEX_SIGN: char = '~';
/// abapGit writes these in file names as `%` and their code.
const ESCAPED_IN_FILE_NAMES: &AsciiSet =
    &CONTROLS.add(b'%').add(b'.').add(b'<').add(b'=').add(b'>').add(b'?').add(b'#');

/// The thing that is locked, activated and transported.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Object {
    pub name: ObjectName,
    pub kind: Kind,
    /// The function group of a module or group include; otherwise `None`.
    pub group: Option<ObjectName>,
}

impl Object {
    pub fn new(kind: Kind, name: ObjectName) -> Self {
        Self { name, kind, group: None }
    }

    pub fn package(name: &PackageName) -> Self {
        Self::new(Kind::Package, name.clone().into())
    }

    pub fn in_group(kind: Kind, group: ObjectName, name: ObjectName) -> Self {
        Self { name, kind, group: Some(group) }
    }

    /// The object that an ADT URL, or the URL of one of its documents, names.
    pub fn from_url(url: &str) -> Result<Self> {
        Document::from_url(url).map(|document| document.object)
    }

    /// Splits `collection/name/rest`. Models often leave a namespace's slashes unencoded.
    fn split_path<'a>(path: &'a str, parent: Option<&Object>) -> Option<(Object, &'a str)> {
        KINDS.iter().filter(|spec| spec.parent == parent.map(|parent| parent.kind)).find_map(|spec| {
            let tail = path.strip_prefix(spec.collection)?.strip_prefix('/')?;
            let slashes_in_name = if tail.starts_with('/') { 2 } else { 0 };
            let end = tail.match_indices('/').nth(slashes_in_name).map_or(tail.len(), |(index, _)| index);
            let name = ObjectName::new(&percent_decode_str(&tail[..end]).decode_utf8().ok()?).ok()?;
            let group = parent.map(|parent| parent.name.clone());
            Some((Object { name, kind: spec.kind, group }, tail[end..].trim_start_matches('/')))
        })
    }

    /// Where objects like this one are created.
    pub fn collection_uri(&self) -> String {
        let collection = self.kind.spec().collection;
        match self.container() {
            Some(group) => format!("{}/{collection}", group.uri()),
            None => format!("{ADT_ROOT}{collection}"),
        }
    }

    pub fn uri(&self) -> String {
        format!("{}/{}", self.collection_uri(), url_segment(self.name.as_str()))
    }

    /// The function group that holds this module or include.
    pub fn container(&self) -> Option<Object> {
        Some(Object::new(self.kind.spec().parent?, self.group.clone()?))
    }

    /// The object that these text elements, settings or this index belong to.
    pub fn owner(&self) -> Option<Object> {
        let name = ObjectName::new(self.name.as_str().split(INDEX_SIGN).next()?).ok()?;
        Some(Object::new(self.kind.spec().owner?, name))
    }

    pub fn owner_or_self(&self) -> Self {
        self.owner().unwrap_or_else(|| self.clone())
    }

    /// The object that this one is deleted with.
    pub fn holder(&self) -> Option<Object> {
        self.container().or_else(|| self.owner())
    }

    /// The object that a package lists: this one, or the one that holds it.
    pub fn outermost(&self) -> Self {
        self.holder().unwrap_or_else(|| self.clone())
    }

    /// What SAP makes along with this object: its text elements or its settings.
    pub fn companion(&self) -> Option<Object> {
        let spec = KINDS.iter().find(|spec| spec.owner == Some(self.kind) && spec.create == Create::WithOwner)?;
        Some(Object::new(spec.kind, self.name.clone()))
    }

    /// The document that a caller's `include` names, or else the main one. It may be the companion's.
    pub fn named_document(&self, include: Option<&str>) -> Result<Document> {
        let Some(word) = include.map(str::trim) else { return Ok(self.main()) };
        let holder = self.companion().unwrap_or_else(|| self.clone());
        let is_named = |name: &str| !name.is_empty() && name.eq_ignore_ascii_case(word.trim_start_matches("text_"));
        if holder.main().spec().is_some_and(|spec| is_named(spec.file_word)) {
            return Ok(holder.main());
        }
        let key = match word.parse::<DocumentKey>() {
            Ok(key) if key == DocumentKey::Attributes => self.kind.attributes().map_or(key, |spec| spec.key),
            Ok(key) => key,
            Err(_) if ["symbols", "settings"].into_iter().any(is_named) => {
                return Err(Error::invalid(format!("a {} has no {word}", self.kind)).hint("Leave out `include`."));
            }
            Err(error) => return Err(error),
        };
        if !key.is_main() && holder.kind.document(key).is_some() {
            return Ok(holder.document(key));
        }
        self.kind.require_document(key).map(|()| self.document(key))
    }

    /// SAP maintains the include that lists a group's modules, and the numbered ones behind each module.
    pub fn is_generated(&self) -> bool {
        let suffix = self.group.as_ref().and_then(|group| self.name.as_str().strip_prefix(&group_program(group, "L")));
        let is_numbered = |suffix: &str| suffix.strip_prefix(['U', '$']).is_some_and(|rest| rest.parse::<u8>().is_ok());
        self.kind.is_included_by_parent() && suffix.is_some_and(|suffix| suffix == "UXX" || is_numbered(suffix))
    }

    pub fn main(&self) -> Document {
        self.document(DocumentKey::Main)
    }

    pub fn document(&self, key: DocumentKey) -> Document {
        Document { object: self.clone(), key }
    }
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.name)
    }
}

/// One document of one object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Document {
    pub object: Object,
    #[serde(rename = "include")]
    pub key: DocumentKey,
}

impl Document {
    /// A kind without documents has none.
    pub fn spec(&self) -> Option<&'static DocumentSpec> {
        self.object.kind.document(self.key)
    }

    pub fn in_folder(&self) -> InFolder {
        self.spec().map_or(InFolder::No, |spec| spec.in_folder)
    }

    pub fn format(&self) -> &'static dyn Format {
        self.spec().map_or(&format::Verbatim, |spec| spec.format)
    }

    /// Whether saving it makes no draft.
    pub fn is_live(&self) -> bool {
        self.key == DocumentKey::Attributes || self.object.kind.spec().activation == Activation::NotNeeded
    }

    /// Reads an object or source URL in any letter case. Requests are rebuilt from the result,
    /// so no spelling of the URL reaches another resource or host.
    pub fn from_url(url: &str) -> Result<Self> {
        Self::parse_url(url).ok_or_else(|| {
            Error::invalid(format!("{:?} is not the ADT URL of an object that vsp knows", excerpt(url, 120)))
                .hint("Use a URL such as /sap/bc/adt/oo/classes/zcl_order; SearchObject returns them.")
        })
    }

    fn parse_url(url: &str) -> Option<Self> {
        let path = url.trim().split(['?', '#']).next()?.trim_end_matches('/').to_ascii_lowercase();
        let path = path.trim_start_matches('/').strip_prefix(&ADT_ROOT[1..])?;
        let (outer, rest) = Object::split_path(path, None)?;
        let (object, rest) = Object::split_path(rest, Some(&outer)).unwrap_or((outer, rest));
        let key = match rest.trim_end_matches(MAIN_SOURCE).trim_end_matches('/') {
            "" => DocumentKey::Main,
            "includes/main" if object.kind.has_includes() => DocumentKey::Main,
            other => {
                let word = other.strip_prefix("includes/").unwrap_or(other).parse().ok();
                let is_named =
                    |spec: &&DocumentSpec| spec.path == other || (!spec.key.is_main() && Some(spec.key) == word);
                object.kind.spec().documents.iter().find(is_named)?.key
            }
        };
        Some(Self { object, key })
    }

    /// Where SAP serves it.
    pub fn uri(&self) -> String {
        match self.spec().map_or(MAIN_SOURCE, |spec| spec.path) {
            "" => self.object.uri(),
            path => format!("{}/{path}", self.object.uri()),
        }
    }

    /// The URL that results give for it: the object's, or for a further document its own.
    pub fn object_url(&self) -> String {
        match self.key {
            DocumentKey::Main => self.object.uri(),
            DocumentKey::Attributes => format!("{}/{}", self.object.uri(), self.key),
            _ => self.uri(),
        }
    }

    /// abapGit's name for it or, where abapGit keeps it in XML, a name in that style, such as `zt.tabl.ddic`.
    pub fn file_name(&self) -> String {
        let Object { name, kind, group } = &self.object;
        let (file_type, ending) = (kind.spec().suffix.0, file_ending(*kind, self.spec()));
        let name = in_file_name(name.as_str());
        match group {
            Some(group) => format!("{}.{file_type}.{name}.{ending}", in_file_name(group.as_str())),
            None if kind.has_members() && self.key.is_main() => {
                format!("{name}.{file_type}.{}.{ending}", in_file_name(&group_program(&self.object.name, "SAPL")))
            }
            None => format!("{name}.{file_type}.{ending}"),
        }
    }

    /// The document that a file name stands for, in abapGit's or the Go vsp's spelling. A name cannot
    /// tell a program from an include or a table from a structure: it gives the former.
    pub fn from_file_name(file_name: &str) -> Option<Self> {
        let file_name = file_name.to_ascii_lowercase();
        let words: Vec<_> = file_name.split('.').collect();
        let name = name_in_file_name(words.first()?)?;
        match words[1..] {
            ["fugr", member, "func", "abap"] => {
                Some(Object::in_group(Kind::FunctionModule, name, name_in_file_name(member)?).main())
            }
            ["fugr", member, "abap"] if is_screen(member) => None,
            ["fugr", member, "abap"] => Some(group_member(name, name_in_file_name(member)?).main()),
            [file_type, ref rest @ ..] => {
                let mut kinds = KINDS.iter().filter(|spec| spec.suffix.0 == file_type && spec.parent.is_none());
                kinds.find_map(|spec| {
                    let fits = |document: &&DocumentSpec| file_ending(spec.kind, Some(document)) == rest.join(".");
                    Some(Object::new(spec.kind, name.clone()).document(spec.documents.iter().find(fits)?.key))
                })
            }
            [] => None,
        }
    }
}

fn file_ending(kind: Kind, document: Option<&DocumentSpec>) -> String {
    let is_attributes = document.is_some_and(DocumentSpec::is_attributes);
    let extension = if is_attributes { "json" } else { kind.spec().suffix.1 };
    match document.map_or("", |document| document.file_word) {
        "" => extension.into(),
        word => format!("{word}.{extension}"),
    }
}

pub fn in_file_name(name: &str) -> String {
    utf8_percent_encode(name, ESCAPED_IN_FILE_NAMES).to_string().to_ascii_lowercase().replace('/', "#")
}

pub fn name_in_file_name(word: &str) -> Option<ObjectName> {
    ObjectName::new(&percent_decode_str(&word.replace('#', "/")).decode_utf8().ok()?).ok()
}

/// Whether this word of a file name stands for a screen's flow logic.
pub fn is_screen(word: &str) -> bool {
    word.strip_prefix("screen_").is_some_and(|number| number.len() == 4 && number.parse::<u16>().is_ok())
}

impl FromStr for Document {
    type Err = Error;

    fn from_str(url: &str) -> Result<Self> {
        Self::from_url(url)
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.key.is_main() { self.object.fmt(f) } else { write!(f, "{} ({})", self.object, self.key) }
    }
}

/// A program name derived from a group's: `SAPLZFG` or `LZFG`, with any namespace kept in front.
pub fn group_program(group: &ObjectName, prefix: &str) -> String {
    let (namespace, rest) = group.as_str().split_at(group.as_str().rfind('/').map_or(0, |slash| slash + 1));
    format!("{namespace}{prefix}{rest}")
}

pub fn group_member(group: ObjectName, member: ObjectName) -> Object {
    if member.as_str() == group_program(&group, "SAPL") {
        Object::new(Kind::FunctionGroup, group)
    } else if member.as_str().starts_with(&group_program(&group, "L")) {
        Object::in_group(Kind::GroupInclude, group, member)
    } else {
        Object::in_group(Kind::FunctionModule, group, member)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_namespace_is_encoded_once_in_urls_and_is_a_hash_sign_in_file_names() {
        for url in ["/sap/bc/adt/oo/classes/%2FACME%2FCL_TAX", "/sap/bc/adt/oo/classes//acme/cl_tax/source/main"] {
            let document = Document::from_url(url).unwrap();
            assert_eq!(document.uri(), "/sap/bc/adt/oo/classes/%2facme%2fcl_tax/source/main");
            assert_eq!(document.file_name(), "#acme#cl_tax.clas.abap");
        }
    }

    #[test]
    fn urls_and_file_names_round_trip() {
        for (path, file_name) in [
            ("oo/classes/zcl_a/includes/testclasses", "zcl_a.clas.testclasses.abap"),
            ("oo/classes/zcl_a/includes/definitions", "zcl_a.clas.locals_def.abap"),
            ("programs/programs/za/source/main", "za.prog.abap"),
            ("functions/groups/%2fa%2ffg/source/main", "#a#fg.fugr.#a#saplfg.abap"),
            ("functions/groups/zfg/fmodules/z_fm/source/main", "zfg.fugr.z_fm.abap"),
            ("functions/groups/zfg/includes/lzfgtop/source/main", "zfg.fugr.lzfgtop.abap"),
            ("ddic/ddl/sources/zv/source/main", "zv.ddls.asddls"),
            ("ddic/tables/zt/source/main", "zt.tabl.ddic"),
            ("programs/programs/za%3d%3dvc/source/main", "za%3d%3dvc.prog.abap"),
            ("textelements/programs/za/source/headings", "za.prog.headings.txt"),
            ("ddic/db/indexes/zt%7ez01/source/main", "zt~z01.indx.json"),
            ("xslt/transformations/za/source/main", "za.xslt.source.xml"),
        ] {
            let uri = format!("{ADT_ROOT}{path}");
            let document = Document::from_url(&format!("{}#start=1,0", uri.to_uppercase())).unwrap();
            assert_eq!((document.uri(), document.file_name().as_str()), (uri, file_name));
            assert_eq!(Document::from_file_name(file_name), Some(document));
        }
    }

    #[test]
    fn a_url_cannot_leave_adt_or_reach_another_host() {
        for url in [
            "https://other.example/sap/bc/adt/oo/classes/zcl_a",
            "//other.example/sap/bc/adt/oo/classes/zcl_a",
            "/sap/bc/adt/oo/classes/../../../public/ping",
            "/sap/bc/adt/oo/classes/%2e%2e",
            "/sap/bc/adt/oo/classes/zcl_a/../zcl_b",
            "/sap/bc/adt/oo/classes/zcl_a%3fx=1",
            "/sap/bc/adt/programs/programs/za/includes/testclasses",
            "/sap/bc/adt/oo/classes/",
        ] {
            assert!(Document::from_url(url).is_err(), "{url}");
        }
    }
}
