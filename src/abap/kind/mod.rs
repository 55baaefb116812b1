//! The kinds of repository object. A new kind is a variant and a spec.

mod documents;
mod spec;
mod specs;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use self::spec::{Activation, Content, Create, KindSpec, Loss, StampSource, UsedBy};
pub use self::specs::{KINDS, PACKAGE_TYPE};
use super::document::{DocumentKey, DocumentSpec};
use crate::error::{Error, Result};
use crate::text::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub enum Kind {
    Program,
    Include,
    Class,
    Interface,
    FunctionGroup,
    FunctionModule,
    GroupInclude,
    DataDefinition,
    AccessControl,
    MetadataExtension,
    BehaviorDefinition,
    ServiceDefinition,
    ServiceBinding,
    Table,
    Structure,
    DataElement,
    Domain,
    TableType,
    MessageClass,
    Package,
    LockObject,
    TableSettings,
    TableIndex,
    ProgramTexts,
    ClassTexts,
    GroupTexts,
    TypeGroup,
    Transformation,
    BadiImplementation,
    SourcePlugIn,
    View,
    SearchHelp,
    Transaction,
    ExternalSchema,
    CsnModel,
    CommunicationTarget,
    EventBinding,
    EventObject,
    LogObject,
    ObjectNodeType,
    ObjectType,
    JobCatalogEntry,
    JobTemplate,
    NumberRange,
    ChangeDocument,
}

/// Words that people and models use in place of the codes.
const ALIASES: &[(&str, Kind)] = &[
    ("PROGRAM", Kind::Program),
    ("REPORT", Kind::Program),
    ("INCLUDE", Kind::Include),
    ("CLASS", Kind::Class),
    ("INTERFACE", Kind::Interface),
    ("FUNCTION", Kind::FunctionModule),
    ("FM", Kind::FunctionModule),
    ("CDS", Kind::DataDefinition),
    ("TABLE", Kind::Table),
    ("STRU", Kind::Structure),
    ("STRUCTURE", Kind::Structure),
    ("PACKAGE", Kind::Package),
    ("DOMAIN", Kind::Domain),
    ("INDEX", Kind::TableIndex),
    ("TRANSACTION", Kind::Transaction),
];

impl Kind {
    pub fn spec(self) -> &'static KindSpec {
        &KINDS[self as usize]
    }

    pub fn from_adt_type(adt_type: &str) -> Option<Self> {
        KINDS.iter().find(|spec| spec.adt_type.eq_ignore_ascii_case(adt_type)).map(|spec| spec.kind)
    }

    pub fn has_source(self) -> bool {
        self.spec().content != Content::Xml
    }

    /// Whether SAP's syntax check takes its source.
    pub fn has_syntax(self) -> bool {
        matches!(self.spec().content, Content::Abap | Content::Cds | Content::Dictionary)
    }

    /// Whether people write it, in ABAP or CDS.
    pub fn is_code(self) -> bool {
        matches!(self.spec().content, Content::Abap | Content::Cds)
    }

    /// Whether grep searches it without being asked to.
    pub fn is_searched_by_default(self) -> bool {
        self.is_code() || matches!(self, Self::Transformation | Self::SourcePlugIn | Self::BadiImplementation)
    }

    /// Whether its objects live inside a function group.
    pub fn is_in_group(self) -> bool {
        self.spec().parent.is_some()
    }

    pub fn has_members(self) -> bool {
        KINDS.iter().any(|spec| spec.parent == Some(self))
    }

    /// Whether it is a member that its parent's main source must name.
    pub fn is_included_by_parent(self) -> bool {
        self.is_in_group() && self.spec().used_by == UsedBy::IncludeStatements
    }

    /// Of two kinds with the same file names: the first, or the second, such as an include in place of a program.
    #[must_use]
    pub fn or_second(self, is_second: bool) -> Self {
        let own = self.spec();
        let mut alike =
            KINDS.iter().filter(|spec| (spec.suffix, spec.parent, spec.owner) == (own.suffix, own.parent, own.owner));
        alike.nth(is_second.into()).map_or(self, |spec| spec.kind)
    }

    pub fn is_package(self) -> bool {
        self.spec().create == Create::Package
    }

    pub fn has_includes(self) -> bool {
        self.document(DocumentKey::TestClasses).is_some()
    }

    /// Whether it defines a type or a table in the dictionary.
    pub fn is_dictionary_type(self) -> bool {
        self.spec().used_by == UsedBy::Definitions && self.spec().content != Content::Cds
    }

    /// Whether a type's name in a definition of this kind can mean the other. A domain may share its name with any type.
    pub fn can_name(self, other: Self) -> bool {
        (self == Self::DataElement) == (other == Self::Domain)
    }

    pub fn is_text_elements(self) -> bool {
        self.spec().create == Create::WithOwner && self.spec().content == Content::Text
    }

    pub fn attributes(self) -> Option<&'static DocumentSpec> {
        self.spec().documents.iter().find(|document| document.is_attributes())
    }

    /// Whether vsp has a canonical text of its content.
    pub fn has_documents(self) -> bool {
        !self.spec().documents.is_empty()
    }

    pub fn document(self, key: DocumentKey) -> Option<&'static DocumentSpec> {
        self.spec().documents.iter().find(|document| document.key == key)
    }

    /// Refuses a key other than the main one that this kind has no document for.
    pub fn require_document(self, key: DocumentKey) -> Result<()> {
        if key.is_main() || self.document(key).is_some() {
            return Ok(());
        }
        let what = if key < DocumentKey::Attributes { "class includes".into() } else { format!("{key} of its own") };
        Err(Error::invalid(format!("a {self} has no {what}")).hint("Leave out `include`."))
    }
}

impl FromStr for Kind {
    type Err = Error;

    /// Takes a code (`CLAS`), an ADT type (`CLAS/OC`) or a plain word (`class`), in any case.
    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let codes = || KINDS.iter().map(|spec| (spec.code, spec.kind));
        codes()
            .chain(ALIASES.iter().copied())
            .find_map(|(word, kind)| word.eq_ignore_ascii_case(text).then_some(kind))
            .or_else(|| Self::from_adt_type(text))
            .ok_or_else(|| {
                let known: Vec<_> = codes().map(|(code, _)| code).collect();
                Error::invalid(format!(
                    "{:?} is not an object type; use one of {}",
                    excerpt(text, 30),
                    known.join(", ")
                ))
            })
    }
}

impl TryFrom<String> for Kind {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse().map_err(|error: Error| error.message)
    }
}

impl Serialize for Kind {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.spec().code)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.spec().code)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spec_is_found_by_its_variant_code_and_type() {
        for spec in KINDS {
            assert_eq!(spec.kind.spec().code, spec.code);
            assert_eq!(spec.code.to_lowercase().parse::<Kind>().unwrap(), spec.kind);
            assert_eq!(spec.adt_type.parse::<Kind>().unwrap(), spec.kind);
        }
    }

    #[test]
    fn a_wrong_type_is_answered_with_the_valid_ones() {
        assert!("CLAZ".parse::<Kind>().unwrap_err().message.contains("PROG, INCL, CLAS"));
    }
}
