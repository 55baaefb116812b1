//! Which object, and which of its sources: as ADT URIs and as abapGit file names.

use std::fmt;
use std::str::FromStr;

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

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

/// One source text: an object's main source, or an include of a class.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Part {
    pub object: Object,
    pub include: Option<ClassInclude>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ClassInclude {
    Definitions,
    Implementations,
    Macros,
    TestClasses,
    /// What classes from old releases have in place of the first three.
    LocalTypes,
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

    /// The object that an ADT URL, or the URL of one of its sources, names.
    pub fn from_url(url: &str) -> Result<Self> {
        Part::from_url(url).map(|part| part.object)
    }

    /// Where objects like this one are created.
    pub fn collection_uri(&self) -> String {
        let collection = self.kind.row().collection;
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
        self.group.clone().map(|group| Object::new(Kind::FunctionGroup, group))
    }

    pub fn main(&self) -> Part {
        self.part(None)
    }

    pub fn part(&self, include: Option<ClassInclude>) -> Part {
        Part { object: self.clone(), include }
    }
}

impl Part {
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
        let (mut object, mut rest) = take_object(path, false)?;
        if object.kind == Kind::FunctionGroup
            && let Some((member, after)) = take_object(rest, true)
        {
            object = Object { group: Some(object.name), ..member };
            rest = after;
        }
        let include = match rest.trim_end_matches("source/main").trim_end_matches('/') {
            "" => None,
            other if object.kind == Kind::Class => ClassInclude::parse(other.strip_prefix("includes/")?).ok()?,
            _ => return None,
        };
        Some(Self { object, include })
    }

    /// The URI of the source text.
    pub fn uri(&self) -> String {
        match self.include {
            Some(include) => format!("{}/includes/{include}", self.object.uri()),
            None => format!("{}/source/main", self.object.uri()),
        }
    }

    /// The URL that results give for it: the object's, or for a class include its own.
    pub fn object_url(&self) -> String {
        if self.include.is_some() { self.uri() } else { self.object.uri() }
    }

    /// abapGit's name for it. Tables and structures, which abapGit keeps as XML, end in `.tabl.ddic`.
    pub fn file_name(&self) -> String {
        let Object { name, kind, group } = &self.object;
        let (file_type, extension) = kind.row().suffix;
        let file_name = match (group, self.include) {
            (Some(group), _) => format!("{group}.{file_type}.{name}.{extension}"),
            (_, Some(include)) => format!("{name}.{file_type}.{}.{extension}", include.file_word()),
            _ if *kind == Kind::FunctionGroup => {
                format!("{name}.{file_type}.{}.{extension}", group_program(name, "SAPL"))
            }
            _ => format!("{name}.{file_type}.{extension}"),
        };
        file_name.to_ascii_lowercase().replace('/', "#")
    }

    /// The part that a file name stands for, in abapGit's or the Go vsp's spelling. A name cannot
    /// tell a program from an include or a table from a structure: it gives the former.
    pub fn from_file_name(file_name: &str) -> Option<Self> {
        let file_name = file_name.to_ascii_lowercase().replace('#', "/");
        let words: Vec<_> = file_name.split('.').collect();
        let name = ObjectName::new(words.first()?).ok()?;
        match words[1..] {
            ["clas", word, "abap"] => {
                let include = ClassInclude::ALL.into_iter().find(|include| include.file_word() == word)?;
                Some(Object::new(Kind::Class, name).part(Some(include)))
            }
            ["fugr", member, "func", "abap"] => {
                Some(Object::in_group(Kind::FunctionModule, name, ObjectName::new(member).ok()?).main())
            }
            ["fugr", member, "abap"] => Some(group_member(name, ObjectName::new(member).ok()?).main()),
            [file_type, extension] => KINDS
                .iter()
                .find(|row| row.suffix == (file_type, extension) && row.kind.has_source())
                .map(|row| Object::new(row.kind, name).main()),
            _ => None,
        }
    }
}

/// Splits `collection/name/rest`. Models often leave a namespace's slashes unencoded.
fn take_object(path: &str, in_group: bool) -> Option<(Object, &str)> {
    KINDS.iter().filter(|row| row.kind.is_in_group() == in_group).find_map(|row| {
        let tail = path.strip_prefix(row.collection)?.strip_prefix('/')?;
        let slashes_in_name = if tail.starts_with('/') { 2 } else { 0 };
        let end = tail.match_indices('/').nth(slashes_in_name).map_or(tail.len(), |(index, _)| index);
        let name = ObjectName::new(&percent_decode_str(&tail[..end]).decode_utf8().ok()?).ok()?;
        Some((Object::new(row.kind, name), tail[end..].trim_start_matches('/')))
    })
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

impl ClassInclude {
    pub const ALL: [Self; 5] =
        [Self::Definitions, Self::Implementations, Self::Macros, Self::TestClasses, Self::LocalTypes];

    /// Takes ADT's word or abapGit's; `main` gives `None`.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        let word = text.trim().to_ascii_lowercase();
        if word == "main" {
            return Ok(None);
        }
        let known = Self::ALL.into_iter().find(|include| include.to_string() == word || include.file_word() == word);
        known.map(Some).ok_or_else(|| {
            Error::invalid(format!("{:?} is not a class include", excerpt(text, 30)))
                .hint("Use main, definitions, implementations, macros or testclasses.")
        })
    }

    fn file_word(self) -> &'static str {
        match self {
            Self::Definitions => "locals_def",
            Self::Implementations => "locals_imp",
            Self::Macros => "macros",
            Self::TestClasses => "testclasses",
            Self::LocalTypes => "localtypes",
        }
    }
}

impl FromStr for Part {
    type Err = Error;

    fn from_str(url: &str) -> Result<Self> {
        Self::from_url(url)
    }
}

impl fmt::Display for ClassInclude {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.name)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.include {
            Some(include) => write!(f, "{} ({include})", self.object),
            None => self.object.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn n1_a_namespace_is_encoded_once_in_urls_and_is_a_hash_sign_in_file_names() {
        for url in ["/sap/bc/adt/oo/classes/%2FACME%2FCL_TAX", "/sap/bc/adt/oo/classes//acme/cl_tax/source/main"] {
            let part = Part::from_url(url).unwrap();
            assert_eq!(part.uri(), "/sap/bc/adt/oo/classes/%2facme%2fcl_tax/source/main");
            assert_eq!(part.file_name(), "#acme#cl_tax.clas.abap");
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
            let part = Part::from_url(&format!("{}#start=1,0", uri.to_uppercase())).unwrap();
            assert_eq!((part.uri(), part.file_name().as_str()), (uri, file_name));
            assert_eq!(Part::from_file_name(file_name), Some(part));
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
            assert!(Part::from_url(url).is_err(), "{url}");
        }
    }
}
