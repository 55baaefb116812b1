//! The coverage that a test run measured.

use roxmltree::Node;
use serde::Serialize;

use super::object_sets;
use crate::abap::object::ADT_ROOT;
use crate::adt::connection::Connection;
use crate::adt::request::Request;
use crate::error::Result;
use crate::xml::{self, Element, Lookup};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Ratio {
    pub executed: u64,
    pub total: u64,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Coverage {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub statement: Ratio,
    pub branch: Ratio,
    pub procedure: Ratio,
    /// Programs, then classes, then methods. Each level repeats the counts of the one below.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Coverage>,
}

impl Coverage {
    pub fn sum(parts: Vec<Self>) -> Self {
        let sum = |ratio: fn(&Self) -> Ratio| {
            parts.iter().map(ratio).fold(Ratio::default(), |sum, part| Ratio {
                executed: sum.executed.saturating_add(part.executed),
                total: sum.total.saturating_add(part.total),
            })
        };
        let (statement, branch, procedure) = (sum(|c| c.statement), sum(|c| c.branch), sum(|c| c.procedure));
        Self { name: String::new(), statement, branch, procedure, parts }
    }
}

#[derive(Debug)]
pub struct Measurement {
    pub programs: Vec<Coverage>,
    /// SAP has more than it sent.
    pub is_cut: bool,
}

pub async fn read(sap: &Connection, measurement_uri: &str, uris: &[String]) -> Result<Measurement> {
    // A POST goes to this link, so it must not be able to name anything else.
    if !measurement_uri.starts_with(&format!("{ADT_ROOT}runtime/traces/coverage/")) {
        return Err(xml::unexpected("its coverage link leads elsewhere"));
    }
    let query = Element::new("cov:query").attr("xmlns:cov", "http://www.sap.com/adt/cov");
    let body = query.child(object_sets("adtcore:objectSets", uris));
    parse(&sap.send(Request::ask(measurement_uri).accept("application/xml").body("application/xml", body)).await?.body)
}

pub(super) fn parse(text: &str) -> Result<Measurement> {
    let document = xml::parse(text, &["result"])?;
    let root = document.root_element();
    Ok(Measurement {
        programs: nodes(root),
        is_cut: root.children_named("link").any(|link| link.attr("rel") == "next"),
    })
}

fn nodes(parent: Node) -> Vec<Coverage> {
    parent.children_named("nodes").flat_map(|list| list.children_named("node")).map(coverage).collect()
}

fn coverage(node: Node) -> Coverage {
    let ratio = |kind| {
        let mut all = node.children_named("coverages").flat_map(|list| list.children_named("coverage"));
        let found = all.find(|coverage| coverage.attr("type") == kind);
        let number = |name| found.and_then(|found| found.attr(name).parse().ok()).unwrap_or_default();
        Ratio { executed: number("executed"), total: number("total") }
    };
    // A class's program is its name padded with `=`.
    let name = node.child("objectReference").and_then(|reference| reference.core("name").split('=').next());
    Coverage {
        name: name.unwrap_or_default().into(),
        statement: ratio("statement"),
        branch: ratio("branch"),
        procedure: ratio("procedure"),
        parts: nodes(node),
    }
}
