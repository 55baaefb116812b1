//! How documents become abapGit's files and back.

mod bound;
pub mod definitions;
pub mod descriptions;
pub mod function_group;
mod function_module;
pub mod index;
mod mappings;
mod parameters;
pub mod table;
#[cfg(test)]
mod tests;
pub mod text_pool;
mod types;
pub mod typing;
mod xml_file;

pub use self::mappings::{file_mapping, xml_mapping};
pub use self::types::{Types, Wanted};
pub use self::xml_file::{XmlFile, xml_file_name};
use super::lexer::lex;
use super::object::{Document, Object};
use crate::error::Result;
use crate::xml::Tree;

/// What a mapping needs to know beyond one document.
pub struct Context<'a> {
    /// Of all texts in the folder, as an ISO code.
    pub language: &'a str,
    pub types: &'a Types,
}

/// A document's place in an XML file. `values` is the element that holds the file's structures and tables.
pub trait XmlMapping: Sync {
    /// `None` if the file does not hold it. The text is not checked.
    fn read(&self, document: &Document, values: &Tree, context: &Context) -> Option<String>;

    /// Keeps what the file holds beyond the mapping.
    fn write(&self, document: &Document, text: &str, values: &mut Tree, context: &Context) -> Result<()>;

    /// For a document that can go while its file stays.
    fn remove(&self, _document: &Document, _values: &mut Tree) {}

    /// The children of `values` that the mapping covers.
    fn covers(&self) -> Vec<&'static str>;

    /// What these hold that the document has no place for.
    fn leaves_out(&self, _values: &Tree) -> Vec<&'static str> {
        Vec::new()
    }
}

/// The file of a kind's source.
pub trait FileMapping: Sync {
    /// The file for SAP's text.
    fn file_of(&self, text: &str) -> String {
        text.into()
    }

    /// The text to hand to a change.
    fn text_of(&self, file: &str) -> String {
        file.into()
    }

    /// The file as it would come back from SAP.
    fn round_trip(&self, file: &str) -> String {
        file.into()
    }

    /// Where one file name fits two kinds: whether the files hold the second, such as an include in place of a program.
    fn holds_second_kind(&self, _file: &str, _values: Option<&Tree>) -> bool {
        false
    }

    /// The objects whose XML files repeat something of this object's source.
    fn repeated_by(&self, object: &Object) -> Vec<Object> {
        vec![object.clone()]
    }

    /// Brings that up to date in the file of `owner`. `source` is `None` for a document that has no file.
    fn repeat(&self, _document: &Document, _source: Option<&str>, _owner: &Object, _values: &mut Tree) {}
}

/// The file is SAP's text.
pub struct Plain;

impl FileMapping for Plain {}

fn starts_with(source: &str, keywords: &[&str]) -> bool {
    lex(source).tokens.first().is_some_and(|first| keywords.iter().any(|keyword| first.is(keyword)))
}
