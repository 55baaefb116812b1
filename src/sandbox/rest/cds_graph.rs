//! The tables and views that a CDS view reads, through all levels. Like SAP's, it shows no associations.

use super::call::{Call, Reply, media_type};
use crate::abap::kind::Kind;
use crate::sandbox::address::{pointer, uri};
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::sql::cds::View;
use crate::sandbox::state::{MAIN, Object};
use crate::sandbox::xml::Xml;

const MAX_NODES: usize = 500;
const MAX_DEPTH: usize = 50;

pub fn graph(call: &Call) -> Outcome<Reply> {
    let model = if call.system.release.is_old() { "elementinfo" } else { "ddl.SQLDependencyModel.v3" };
    let media_type = call.negotiate(&[media_type(model)])?;
    let view = call.db.get(Kind::DataDefinition, &call.required("ddlsourceName")?.to_uppercase())?;
    let root = node(call, &view, "", 0, &mut 0)?.namespace("abapsource", "adt/abapsource").with_core();
    Ok(Reply::xml(&media_type, &root))
}

fn node(call: &Call, object: &Object, relation: &str, depth: usize, count: &mut usize) -> Outcome<Xml> {
    let impossible = || {
        let text = format!("The dependency graph of {} cannot be calculated", object.name);
        Fault::new(400, "NoDependencyGraphDataCalculationPossible", text)
    };
    *count += 1;
    if depth > MAX_DEPTH || *count > MAX_NODES {
        return Err(impossible());
    }
    let (mut node_type, mut entity, mut children) = ("TABLE", "", Vec::new());
    if object.kind == Kind::DataDefinition {
        let view = call.db.active_text(object, MAIN)?.and_then(|text| View::parse(&text)).ok_or_else(impossible)?;
        (node_type, entity) = (view.graph_type().ok_or_else(impossible)?, &object.name);
        for (relation, name) in view.data_sources() {
            let source =
                call.db.named(name)?.into_iter().find(|o| matches!(o.kind, Kind::Table | Kind::DataDefinition));
            children.push(node(call, &source.ok_or_else(impossible)?, relation, depth + 1, count)?);
        }
    }
    let properties =
        [("TYPE", node_type), ("RELATION", relation), ("ENTITY_NAME", entity), ("NODE_NAME", &object.name)];
    let entries = properties.map(|(key, value)| Xml::new("abapsource:entry").attr("abapsource:key", key).text(value));
    Ok(pointer("abapsource:elementInfo", &uri(object), object.adt_type(), &object.name)
        .child(Xml::new("abapsource:properties").children(entries))
        .children(children))
}
