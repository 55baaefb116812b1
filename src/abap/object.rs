//! Which object, and which of its documents: as ADT URIs and as abapGit file names.

use std::fmt;
use std::str::FromStr;

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

use super::document::{DocumentKey, DocumentSpec, MAIN_SOURCE};
use super::format::{self, Format};
use super::kind::{KINDS, Kind};
use super::name::{ObjectName, PackageName, url_segment};
use crate::error::{Error, Result};
use crate::text::excerpt;

pub const ADT_ROOT: &str = "/sap/bc/adt/";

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

    pub fn format(&self) -> &'static dyn Format {
        self.spec().map_or(&format::Verbatim, |spec| spec.format)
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
            _ if object.kind.spec().documents.len() < 2 => return None,
            other => other.strip_prefix("includes/")?.parse().ok()?,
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

    /// The URL that results give for it: the object's, or for a class include its own.
    pub fn object_url(&self) -> String {
        if self.key.is_main() { self.object.uri() } else { self.uri() }
    }

    /// abapGit's name for it. Tables and structures, which abapGit keeps as XML, end in `.tabl.ddic`.
    pub fn file_name(&self) -> String {
        let Object { name, kind, group } = &self.object;
        let (file_type, extension) = kind.spec().suffix;
        let file_name = match (group, self.spec().map_or("", |spec| spec.file_word)) {
            (Some(group), _) => format!("{group}.{file_type}.{name}.{extension}"),
            _ if kind.has_members() => format!("{name}.{file_type}.{}.{extension}", group_program(name, "SAPL")),
            (_, "") => format!("{name}.{file_type}.{extension}"),
            (_, word) => format!("{name}.{file_type}.{word}.{extension}"),
        };
        file_name.to_ascii_lowercase().replace('/', "#")
    }

    /// The document that a file name stands for, in abapGit's or the Go vsp's spelling. A name cannot
    /// tell a program from an include or a table from a structure: it gives the former.
    pub fn from_file_name(file_name: &str) -> Option<Self> {
        let file_name = file_name.to_ascii_lowercase().replace('#', "/");
        let words: Vec<_> = file_name.split('.').collect();
        let name = ObjectName::new(words.first()?).ok()?;
        let (suffix, word) = match words[1..] {
            ["fugr", member, "func", "abap"] => {
                return Some(Object::in_group(Kind::FunctionModule, name, ObjectName::new(member).ok()?).main());
            }
            ["fugr", member, "abap"] => return Some(group_member(name, ObjectName::new(member).ok()?).main()),
            [file_type, word, extension] if !word.is_empty() => ((file_type, extension), word),
            [file_type, extension] => ((file_type, extension), ""),
            _ => return None,
        };
        let spec = KINDS.iter().find(|spec| spec.suffix == suffix)?;
        let key = spec.documents.iter().find(|document| document.file_word == word)?.key;
        Some(Object::new(spec.kind, name).document(key))
    }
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

fn group_member(group: ObjectName, member: ObjectName) -> Object {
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
