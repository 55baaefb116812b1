//! How documents become abapGit's files and back.

mod function_module;
pub mod parameters;

use roxmltree::Node;

pub use self::function_module::FunctionModule;
use super::lexer::lex;
use crate::xml::Lookup;

const DESCRIPTIONS: [&str; 5] = ["DESCRIPT", "CTEXT", "AREAT", "DDTEXT", "DESCRIPTION"];

/// `xml` is the root of the XML file beside an object's source.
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

    fn description<'a>(&self, xml: Node<'a, '_>, _name: &str) -> Option<&'a str> {
        xml.descendants().find(|node| DESCRIPTIONS.contains(&node.tag_name().name()))?.text()
    }

    /// Whether the file holds the kind that INCLUDE statements name, where one file name fits two kinds.
    fn holds_include(&self, _file: &str, _xml: Option<Node>) -> bool {
        false
    }
}

/// The file is SAP's text.
pub struct Plain;

impl FileMapping for Plain {}

/// A program or one of its includes.
pub struct Program;

impl FileMapping for Program {
    fn description<'a>(&self, xml: Node<'a, '_>, _name: &str) -> Option<&'a str> {
        item(xml, "ID", "R").map(|title| title.child_text("ENTRY"))
    }

    fn holds_include(&self, file: &str, xml: Option<Node>) -> bool {
        let program_type = xml.and_then(|xml| xml.all_named("SUBC").next());
        program_type.map_or_else(|| !starts_with(file, &["REPORT", "PROGRAM"]), |node| node.text() == Some("I"))
    }
}

pub struct GroupInclude;

impl FileMapping for GroupInclude {
    fn description<'a>(&self, _xml: Node<'a, '_>, _name: &str) -> Option<&'a str> {
        None
    }

    fn holds_include(&self, file: &str, xml: Option<Node>) -> bool {
        FunctionModule.holds_include(file, xml)
    }
}

fn item<'a, 'input>(xml: Node<'a, 'input>, key: &str, value: &str) -> Option<Node<'a, 'input>> {
    xml.all_named("item").find(|item| item.child_text(key) == value)
}

fn starts_with(source: &str, keywords: &[&str]) -> bool {
    lex(source).tokens.first().is_some_and(|first| keywords.iter().any(|keyword| first.is(keyword)))
}
