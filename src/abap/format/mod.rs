//! How a document travels to and from SAP, and when two texts of it mean the same.

mod abap;
pub mod attributes;
pub mod badi_implementation;
mod cds;
mod class;
mod data_element;
pub mod domain;
mod function_module;
mod json;
pub mod json_source;
pub mod lock_object;
mod message_class;
mod schema;
pub mod service_binding;
mod structured;
mod table;
pub mod table_settings;
pub mod table_type;
#[cfg(test)]
mod tests;
pub mod text_elements;
mod transformation;

use std::ops::Deref;

use serde::{Deserialize, Serialize};

pub use self::abap::{Abap, is_generated_comment};
pub use self::cds::{Cds, ServiceDefinition};
pub use self::class::Class;
pub use self::data_element::DataElement;
pub use self::function_module::FunctionModule;
pub use self::json::{header_field, with_header_field};
pub use self::message_class::MessageClass;
pub use self::schema::Choices;
pub use self::structured::list;
pub use self::table::Table;
pub use self::transformation::Transformation;
use crate::error::{Error, Result};
use crate::text::{MAX_TEXT_BYTES, with_lf};
use crate::xml::Tree;

/// A document's stable text: what is hashed, compared, edited and journalled. Only a format makes one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Canonical(String);

impl Canonical {
    pub fn empty() -> &'static Self {
        static EMPTY: Canonical = Canonical(String::new());
        &EMPTY
    }
}

impl Deref for Canonical {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl From<Canonical> for String {
    fn from(text: Canonical) -> Self {
        text.0
    }
}

/// A way in which a new definition can cost the rows of a table their values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DataRisk {
    /// The column is removed, or its type may no longer hold its values.
    Column(String),
    /// The change is described by this phrase, and may affect any column.
    Rows(String),
}

/// The defaults are those of a source, which SAP sends and takes as plain text.
pub trait Format: Sync {
    /// The text of a body that SAP sent.
    fn decode(&self, body: &str) -> Result<Canonical> {
        // Release 7.40 gives a new object a single NUL.
        Ok(Canonical(if body == "\0" { String::new() } else { with_lf(body) }))
    }

    /// The body to send. `current` was read under the lock. If the document is its object's metadata, that is patched,
    /// so that what vsp does not know survives.
    fn encode(&self, new: &Canonical, _current: &str) -> Result<String> {
        Ok(new.0.clone())
    }

    /// Adds to the request that creates an object what SAP must know of this text by then.
    fn add_to_creation(&self, _text: &str, _root: &mut Tree) {}

    /// Whether that request holds the whole text.
    fn is_created_whole(&self) -> bool {
        false
    }

    /// The name of an object that must be active before one with this text can be created.
    fn prerequisite(&self, _text: &str) -> Option<String> {
        None
    }

    /// For a dictionary type: the names of the types that it is built from. A check table or a reference is none.
    fn built_from(&self, _text: &str) -> Vec<String> {
        Vec::new()
    }

    /// Refuses a new text that is right by itself, but that SAP would get wrong in place of the old one.
    fn check_change(&self, _old: &str, _new: &str) -> Result<()> {
        Ok(())
    }

    /// Refuses a passage that no text of this format can hold.
    fn check_passage(&self, _passage: &str) -> Result<()> {
        Ok(())
    }

    /// A passage of the caller's with LF line ends and without a byte order mark, if a text can hold it.
    fn accept_passage(&self, passage: &str) -> Result<String> {
        if passage.len() > MAX_TEXT_BYTES {
            return Err(Error::limit(format!("the source is larger than {} MiB", MAX_TEXT_BYTES >> 20)));
        }
        let passage = with_lf(passage.strip_prefix('\u{feff}').unwrap_or(passage));
        self.check_passage(&passage).map(|()| passage)
    }

    /// Takes a whole text of the caller's.
    fn accept(&self, text: &str) -> Result<Canonical> {
        self.accept_passage(text).map(Canonical)
    }

    /// Whether its texts are in SAP's file format, whose fields `accept` checks.
    fn is_json(&self) -> bool {
        false
    }

    /// Adds to a whole new text what it may leave out of the `current` one.
    fn complete(&self, new: &str, _current: &str) -> Result<String> {
        Ok(new.into())
    }

    /// Whether `found` is `known`, or what SAP may make of it. If so, it holds nobody else's work.
    fn same(&self, known: &str, found: &str) -> bool;

    /// Whether SAP has dropped nothing of what was `sent`.
    fn keeps_all_of(&self, sent: &str, stored: &str) -> bool {
        self.same(stored, sent)
    }

    /// For a text with fields: the path of one that SAP has not stored as it was sent.
    fn differing_field(&self, _sent: &str, _stored: &str) -> Option<String> {
        None
    }

    /// Whether the text holds only what SAP puts into a new object. `names` are its own and its parent's.
    fn is_template(&self, text: &str, _names: &[&str]) -> bool {
        text.trim().is_empty()
    }

    /// Whether SAP stores the text in words of its own, so that a difference deserves no note.
    fn is_rewritten_by_sap(&self) -> bool {
        false
    }

    /// The text with this description; `None` if the description belongs to the metadata.
    fn with_description(&self, _text: &str, _description: &str) -> Option<String> {
        None
    }

    /// The language that the text's labels are in, for a format that says so.
    fn original_language(&self, _text: &str) -> Option<String> {
        None
    }

    fn data_risks(&self, _old: &str, _new: &str) -> Vec<DataRisk> {
        Vec::new()
    }
}

/// A text that vsp only shows, such as the XML of a kind without documents.
pub struct Verbatim;

impl Format for Verbatim {
    fn same(&self, known: &str, found: &str) -> bool {
        known == found
    }
}

fn with_single_blanks(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
