//! From ADT URIs to objects, and back.

use percent_encoding::percent_decode_str;

use crate::abap::kind::{KINDS, Kind};
use crate::sandbox::fault::Fault;
use crate::sandbox::state::{CLASS_INCLUDES, MAIN, Object, TEST_INCLUDE, companion_kind, text_parts};
use crate::sandbox::xml::Xml;

pub const ROOT: &str = "/sap/bc/adt/";
/// Where release 7.40 has the transport services. Only RFC reaches them there.
pub const OLD_TRANSPORT_ROOT: &str = "/sap/bc/cts/";

pub struct Address {
    pub kind: Kind,
    /// Empty for the collection itself.
    pub name: String,
    /// The function group of a part.
    pub group: String,
    /// The path below the object.
    rest: Vec<String>,
}

pub fn segments(path: &str) -> Vec<String> {
    path.split('/').map(|segment| percent_decode_str(segment).decode_utf8_lossy().into_owned()).collect()
}

impl Address {
    pub fn parse(uri: &str) -> Option<Self> {
        let path = uri.split(['?', '#']).next()?.strip_prefix(ROOT)?;
        let outer = Self::in_collection(&segments(path), false)?;
        let part = Self::in_collection(&outer.rest, true).filter(|_| outer.kind == Kind::FunctionGroup);
        Some(part.map(|part| Self { group: outer.name.clone(), ..part }).unwrap_or(outer))
    }

    fn in_collection(path: &[String], in_group: bool) -> Option<Self> {
        KINDS.iter().filter(|spec| spec.kind.is_in_group() == in_group).find_map(|spec| {
            let mut path = path.iter();
            spec.collection.split('/').all(|part| path.next().is_some_and(|segment| segment == part)).then(|| Self {
                kind: spec.kind,
                name: path.next().map(|name| name.to_uppercase()).unwrap_or_default(),
                group: String::new(),
                rest: path.cloned().collect(),
            })
        })
    }

    /// The include that the path names, if any, and the path below that.
    pub fn include(&self) -> (Option<&'static str>, Vec<&str>) {
        let rest: Vec<_> = self.rest.iter().map(String::as_str).collect();
        let include = match rest.as_slice() {
            ["source", name, ..] if !text_parts(self.kind).is_empty() => {
                text_parts(self.kind).iter().copied().find(|part| part == name)
            }
            ["source", MAIN, ..] if self.kind.has_source() => Some(MAIN),
            ["includes", name, ..] if self.kind == Kind::Class => {
                CLASS_INCLUDES.into_iter().chain([TEST_INCLUDE, MAIN]).find(|include| include == name)
            }
            _ => None,
        };
        (include, rest.into_iter().skip(if include.is_some() { 2 } else { 0 }).collect())
    }

    pub fn missing(&self) -> Fault {
        Fault::not_found(noun(self.kind), &self.name)
    }
}

/// The old releases have no resource for packages, and name one as SAP GUI's object.
pub fn package_name(uri: &str) -> Option<String> {
    match uri.strip_prefix(ROOT)?.strip_prefix("vit/wb/object_type/devck/object_name/") {
        Some(name) => segments(name).first().map(|name| name.to_uppercase()),
        None => Address::parse(uri).filter(|address| address.kind == Kind::Package).map(|address| address.name),
    }
}

/// What SAP's messages call a kind.
pub fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Class => "CLASS",
        Kind::Interface => "INTERFACE",
        Kind::Program => "PROGRAM",
        Kind::Include | Kind::GroupInclude => "INCLUDE",
        Kind::Package => "Package",
        other => other.spec().code,
    }
}

pub fn segment(name: &str) -> String {
    let encode = |byte: u8| match byte.to_ascii_lowercase() {
        plain @ (b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-') => char::from(plain).to_string(),
        _ => format!("%{byte:02x}"),
    };
    name.bytes().map(encode).collect()
}

pub fn named_uri(kind: Kind, name: &str) -> String {
    format!("{ROOT}{}/{}", kind.spec().collection, segment(name))
}

pub fn uri(object: &Object) -> String {
    if !object.kind.is_in_group() {
        return named_uri(object.kind, &object.name);
    }
    format!(
        "{}/{}/{}",
        named_uri(Kind::FunctionGroup, &object.parent),
        object.kind.spec().collection,
        segment(&object.name)
    )
}

/// An include's path below its object.
pub fn source_path(include: &str) -> String {
    let is_of_class = include == TEST_INCLUDE || CLASS_INCLUDES.contains(&include);
    format!("{}/{include}", if is_of_class { "includes" } else { "source" })
}

pub fn source_uri(object: &Object, include: &str) -> String {
    format!("{}/{}", uri(object), source_path(include))
}

pub fn text_elements_uri(object: &Object) -> Option<String> {
    let kind = companion_kind(object.kind).filter(|kind| !text_parts(*kind).is_empty())?;
    Some(named_uri(kind, &object.name))
}

pub fn pointer(element: &'static str, uri: &str, adt_type: &str, name: &str) -> Xml {
    Xml::new(element).attr("adtcore:uri", uri).attr("adtcore:type", adt_type).attr("adtcore:name", name)
}

pub fn named_reference(element: &'static str, kind: Kind, name: &str) -> Xml {
    pointer(element, &named_uri(kind, name), kind.spec().adt_type, name)
}

pub fn reference(element: &'static str, object: &Object) -> Xml {
    labelled_reference(element, object, "")
}

pub fn labelled_reference(element: &'static str, object: &Object, label: &str) -> Xml {
    pointer(element, &uri(object), object.adt_type(), &format!("{}{label}", object.name))
        .optional("adtcore:packageName", &object.package)
        .optional("adtcore:description", &object.description)
}

pub fn references(objects: impl IntoIterator<Item = Object>) -> Xml {
    let items = objects.into_iter().map(|object| reference("adtcore:objectReference", &object));
    Xml::new("adtcore:objectReferences").with_core().children(items)
}

/// Whether the stub is all that ADT has of this kind.
pub fn has_only_stub(kind: Kind) -> bool {
    matches!(kind, Kind::View | Kind::SearchHelp | Kind::Transaction)
}
