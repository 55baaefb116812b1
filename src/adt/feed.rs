//! Atom feeds, in which SAP lists dumps, versions and facts about itself.

use roxmltree::Node;

use super::request::Request;
use crate::error::Result;
use crate::xml::{self, Lookup};

pub fn request(path: impl AsRef<str>) -> Request {
    Request::get(path).accept("application/atom+xml;type=feed")
}

pub fn entries<T>(text: &str, read: impl FnMut(Node) -> T) -> Result<Vec<T>> {
    let document = xml::parse(text, &["feed"])?;
    Ok(document.root_element().children_named("entry").map(read).collect())
}

pub fn author(entry: Node) -> String {
    entry.child("author").map_or("", |author| author.child_text("name")).into()
}
