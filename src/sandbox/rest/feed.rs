//! The frame of an Atom feed.

use crate::sandbox::clock;
use crate::sandbox::xml::{ATOM, Xml};

pub fn feed(title: &str) -> Xml {
    Xml::new("atom:feed")
        .attr("xmlns:atom", ATOM)
        .leaf("atom:title", title)
        .leaf("atom:updated", clock::iso(clock::now()))
}
