//! The rows of views, search helps and transactions, which are stored as abapGit's XML.

use roxmltree::Node;

use super::rows::{Rows, numbered};
use crate::abap::kind::Kind;
use crate::sandbox::fault::Outcome;
use crate::sandbox::state::Object;
use crate::sandbox::xml::Lookup;

/// Each structure of the file, with a table that it goes to.
const STRUCTURES: [(&str, &str); 10] = [
    ("DD25V", "DD25L"),
    ("DD25V", "DD25T"),
    ("DD26V", "DD26S"),
    ("DD30V", "DD30L"),
    ("DD30V", "DD30T"),
    ("DD31V", "DD31S"),
    ("DD32P", "DD32S"),
    ("DD33V", "DD33S"),
    ("TSTCC", "TSTCC"),
    ("TSTCP", "TSTCP"),
];

pub fn add(rows: &Rows, object: &Object, file: Node) -> Outcome<()> {
    for (structure, table) in STRUCTURES {
        file.all(structure).try_for_each(|record| rows.add(table, &fields(record)))?;
    }
    if object.kind != Kind::View {
        return Ok(());
    }
    rows.add("DD02L", &[("TABNAME", &object.name), ("TABCLASS", "VIEW")])?;
    for (position, field) in numbered(file.all("DD27P")) {
        rows.add("DD27S", &[vec![("OBJPOS", position.as_str())], fields(field)].concat())?;
    }
    // A join is two rows before the selection conditions.
    let joins = file.all("DD28J").flat_map(|join| {
        [("JL", "LTAB", "LFIELD"), ("JR", "RTAB", "RFIELD")].map(|(side, table, field)| {
            vec![("NEGATION", side), ("TABNAME", join.value(table)), ("FIELDNAME", join.value(field))]
        })
    });
    numbered(joins.chain(file.all("DD28V").map(fields))).try_for_each(|(position, condition)| {
        rows.add("DD28S", &[vec![("CONDNAME", object.name.as_str()), ("POSITION", &position)], condition].concat())
    })
}

fn fields<'a>(record: Node<'a, '_>) -> Vec<(&'a str, &'a str)> {
    let fields = record.children().filter(Node::is_element);
    fields.map(|field| (field.tag_name().name(), field.text().unwrap_or_default())).collect()
}
