//! An XSLT program or a simple transformation.

use super::Format;
use crate::abap::hash::is_same_text;
use crate::xml::Tree;

pub struct Transformation;

impl Format for Transformation {
    /// Its type cannot be changed later.
    fn add_to_creation(&self, text: &str, root: &mut Tree) {
        let name = format!("{}:transformationType", root.own_prefix());
        let is_simple = text.contains("<?sap.transform simple?>");
        root.set_attribute(&name, false, if is_simple { "SimpleTransformation" } else { "XSLTProgram" });
    }

    fn same(&self, known: &str, found: &str) -> bool {
        is_same_text(known, found)
    }

    /// SAP's empty ones have a root and a template, with nothing in that.
    fn is_template(&self, text: &str, _names: &[&str]) -> bool {
        const FRAME: [&str; 6] = ["transform", "stylesheet", "strip-space", "root", "template", ""];
        let is_frame = |node: roxmltree::Node| {
            FRAME.contains(&node.tag_name().name()) && node.text().is_none_or(|text| text.trim().is_empty())
        };
        text.trim().is_empty()
            || crate::xml::parse_text(text).is_ok_and(|document| document.descendants().all(is_frame))
    }
}
