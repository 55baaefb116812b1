//! What the formats share whose canonical text is JSON in SAP's ABAP file format.

use roxmltree::Node;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Canonical;
use crate::error::{Error, Result};
use crate::text::excerpt;
use crate::xml::{Lookup, Patch};

const MAX_DESCRIPTION: usize = 60;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum FormatVersion {
    #[default]
    #[serde(rename = "1")]
    First,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Header {
    pub description: String,
    /// In lower case.
    pub original_language: String,
    /// If it is left out, the object keeps the one that it has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub abap_language_version: Option<LanguageVersion>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum LanguageVersion {
    Standard,
    KeyUser,
    CloudDevelopment,
}

/// ADT's words for them.
const LANGUAGE_VERSIONS: [(&str, LanguageVersion); 3] = [
    ("standard", LanguageVersion::Standard),
    ("keyUser", LanguageVersion::KeyUser),
    ("cloudDevelopment", LanguageVersion::CloudDevelopment),
];

impl Header {
    /// From the root of an object's metadata.
    pub fn of(root: Node) -> Self {
        let version = LANGUAGE_VERSIONS.iter().find(|(word, _)| *word == root.core("abapLanguageVersion"));
        Self {
            description: root.core("description").into(),
            original_language: root.core("masterLanguage").to_lowercase(),
            abap_language_version: version.map(|(_, version)| *version),
        }
    }

    /// Checks a caller's header, and spells it as SAP will.
    pub fn normalize(&mut self) -> Result<()> {
        self.description = self.description.trim().into();
        self.original_language = self.original_language.trim().to_lowercase();
        if self.description.is_empty() {
            return Err(invalid("header.description", "it is empty"));
        }
        if self.original_language.len() != 2 {
            return Err(invalid("header.originalLanguage", "it must have two letters, such as en"));
        }
        require_fitting("header.description", &self.description, MAX_DESCRIPTION)
    }

    /// SAP files the texts under the language that the root names.
    pub fn patch(&self, current: &Self, patch: &mut Patch) -> Result<()> {
        if self.description != current.description {
            patch.set_core_attribute("description", &self.description)?;
        }
        if self.original_language != current.original_language {
            let why = format!("it is {:?}, and cannot be changed", current.original_language);
            return Err(invalid("header.originalLanguage", why));
        }
        let version = self.abap_language_version.filter(|_| !self.is_same_version(current));
        match LANGUAGE_VERSIONS.iter().find(|(_, other)| Some(*other) == version) {
            Some((word, _)) => patch.set_core_attribute("abapLanguageVersion", word),
            None => Ok(()),
        }
    }

    /// Whether `found` is what SAP may make of this header.
    pub fn same(&self, found: &Self) -> bool {
        self.description == found.description
            && self.original_language == found.original_language
            && self.is_same_version(found)
    }

    fn is_same_version(&self, found: &Self) -> bool {
        self.abap_language_version
            .is_none_or(|own| own == found.abap_language_version.unwrap_or(LanguageVersion::Standard))
    }
}

/// An error names the path of its field.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    let value: serde_json::Value = serde_json::from_str(text).map_err(|cause| {
        Error::invalid(format!("the text is not JSON: {cause}"))
            .hint("`vsp get TYPE NAME --format aff` shows the form.")
    })?;
    serde_path_to_error::deserialize(value)
        .map_err(|cause| invalid(&cause.path().to_string(), excerpt(&cause.inner().to_string(), 600)))
}

pub fn print(value: &impl Serialize) -> Result<Canonical> {
    Ok(Canonical(serde_json::to_string_pretty(value).map_err(Error::internal)? + "\n"))
}

pub fn invalid(path: &str, why: impl std::fmt::Display) -> Error {
    let place = if path == "." { "the text".into() } else { format!("`{path}`") };
    Error::invalid(format!("{place} is wrong: {why}"))
        .hint("Correct it. `vsp get TYPE NAME --format aff` shows the form.")
        .detail("field", path)
}

/// SAP answers a text that is too long with an error that does not say so.
pub fn require_fitting(path: &str, text: &str, most: usize) -> Result<()> {
    if text.contains(char::is_control) {
        return Err(invalid(path, "it holds a line break or another control character"));
    }
    let length = text.encode_utf16().count();
    if length > most {
        Err(invalid(path, format_args!("it has {length} characters, and SAP takes {most}")))
    } else {
        Ok(())
    }
}

/// For `skip_serializing_if`: the file format leaves out what is initial.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A text in the header, unless it is empty.
pub fn header_field(text: &str, name: &str) -> Option<String> {
    let value: serde_json::Value = serde_json::from_str(text).ok()?;
    value["header"][name].as_str().filter(|text| !text.is_empty()).map(str::to_owned)
}

/// `None` if the text has no such field.
pub fn with_header_field(text: &str, name: &str, new: &str) -> Option<String> {
    let mut value: serde_json::Value = serde_json::from_str(text).ok()?;
    *value.get_mut("header")?.get_mut(name)? = new.into();
    print(&value).ok().map(String::from)
}
