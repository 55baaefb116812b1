//! The documents that an object can consist of.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::format::Format;
use crate::error::{Error, Result};
use crate::text::excerpt;

pub const MAIN_SOURCE: &str = "source/main";

/// Which document of an object. Stores hold the main one as null.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum DocumentKey {
    #[default]
    Main,
    Definitions,
    Implementations,
    Macros,
    TestClasses,
    LocalTypes,
    Attributes,
    Selections,
    Headings,
}

/// ADT's word for each key, and after it others that users know.
const WORDS: &[(&str, DocumentKey)] = &[
    ("main", DocumentKey::Main),
    ("definitions", DocumentKey::Definitions),
    ("locals_def", DocumentKey::Definitions),
    ("implementations", DocumentKey::Implementations),
    ("locals_imp", DocumentKey::Implementations),
    ("macros", DocumentKey::Macros),
    ("testclasses", DocumentKey::TestClasses),
    ("localtypes", DocumentKey::LocalTypes),
    ("attributes", DocumentKey::Attributes),
    ("selections", DocumentKey::Selections),
    ("selection_texts", DocumentKey::Selections),
    ("headings", DocumentKey::Headings),
    ("list_headings", DocumentKey::Headings),
];

pub struct DocumentSpec {
    pub key: DocumentKey,
    /// Below the object. Empty where the document is the object's metadata.
    pub path: &'static str,
    /// Between the type and the extension of its file name, if anything stands there.
    pub file_word: &'static str,
    pub presence: Presence,
    pub format: &'static dyn Format,
    /// Of the text, unless it is the object's metadata.
    pub media_type: &'static str,
    pub in_folder: InFolder,
}

/// Where abapGit keeps a document.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InFolder {
    OwnFile,
    /// With others, in its object's XML file.
    Xml,
    /// In a form that vsp cannot write.
    No,
}

/// Which objects have a document. For any but the first, only the object's metadata tells for sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Always,
    /// All but those from old releases.
    Usual,
    /// In place of the usual ones.
    OnlyInOldObjects,
    /// It must be created before its first text, and cannot be deleted.
    CreatedOnDemand,
    /// All have it, but it is read only when it is named.
    OnRequest,
}

impl DocumentSpec {
    pub const fn main(format: &'static dyn Format) -> Self {
        Self {
            key: DocumentKey::Main,
            path: MAIN_SOURCE,
            file_word: "",
            presence: Presence::Always,
            format,
            media_type: "text/plain",
            in_folder: InFolder::OwnFile,
        }
    }

    /// For a kind without source.
    pub const fn metadata(format: &'static dyn Format) -> Self {
        Self { path: "", in_folder: InFolder::Xml, ..Self::main(format) }
    }

    pub const fn attributes(format: &'static dyn Format) -> Self {
        Self { key: DocumentKey::Attributes, presence: Presence::OnRequest, ..Self::metadata(format) }
    }

    /// Whether it holds the description and settings of an object whose content is elsewhere.
    pub fn is_attributes(&self) -> bool {
        self.presence == Presence::OnRequest
    }

    pub fn is_metadata(&self) -> bool {
        self.path.is_empty()
    }
}

impl DocumentKey {
    pub fn is_main(self) -> bool {
        self == Self::Main
    }

    /// For a sentence about its object.
    pub fn describe(self) -> String {
        match self {
            Self::Main => "its source".into(),
            Self::Attributes | Self::Selections | Self::Headings => format!("the text of its {self}"),
            include => format!("its include {include}"),
        }
    }
}

impl FromStr for DocumentKey {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let known = WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text.trim()));
        known.map(|(_, key)| *key).ok_or_else(|| {
            Error::invalid(format!("{:?} is not a class include, or another part of an object", excerpt(text, 30)))
                .hint(
                    "Use main, definitions, implementations, macros, testclasses, attributes, text_symbols, \
                 selection_texts, list_headings or settings.",
                )
        })
    }
}

impl fmt::Display for DocumentKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(WORDS.iter().find(|(_, key)| key == self).map_or("", |(word, _)| word))
    }
}

impl Serialize for DocumentKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (!self.is_main()).then(|| self.to_string()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for DocumentKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let word = Option::<String>::deserialize(deserializer)?;
        word.as_deref().map_or(Ok(Self::Main), Self::from_str).map_err(|error| serde::de::Error::custom(error.message))
    }
}
