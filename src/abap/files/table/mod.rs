//! A table, a structure or an append: DDL in ADT, and the dictionary's records in abapGit's XML.

mod component;
mod head;
mod links;

use self::component::APPEND;
use super::{Context, FileMapping, XmlMapping};
use crate::abap::object::Document;
use crate::abap::table_definition::Definition;
use crate::error::{Error, Result};
use crate::xml::Tree;

const HEAD: &str = "DD02V";
const FIELDS: &str = "DD03P_TABLE";

pub struct Table;

impl FileMapping for Table {
    fn holds_second_kind(&self, file: &str, values: Option<&Tree>) -> bool {
        match values {
            Some(values) => head::is_structure(values),
            None => Definition::parse(file).is_some_and(|definition| !definition.is_table),
        }
    }
}

/// SAP lists a table's appends among its fields, and abaplint finds them only there.
fn appends(table: &str, values: &Tree, context: &Context) -> Vec<Tree> {
    let mut rows: Vec<_> = values.rows(FIELDS).filter(|row| row.value("FIELDNAME") == APPEND).cloned().collect();
    for name in context.types.appends(table) {
        if !rows.iter().any(|row| row.value("PRECFIELD") == name) {
            let fields = [
                ("FIELDNAME", APPEND),
                ("ADMINFIELD", "0"),
                ("PRECFIELD", name),
                ("MASK", "      S"),
                ("COMPTYPE", "S"),
            ];
            rows.push(Tree::record("DD03P", &fields));
        }
    }
    rows
}

impl XmlMapping for Table {
    fn read(&self, document: &Document, values: &Tree, context: &Context) -> Option<String> {
        let mut definition = head::read(values, document.object.name.as_str())?;
        for mut component in values.rows(FIELDS).filter_map(|row| component::read(row, values, context.types)) {
            links::read(values, &mut component);
            definition.components.push(component);
        }
        Some(definition.to_string())
    }

    fn write(&self, document: &Document, text: &str, values: &mut Tree, context: &Context) -> Result<()> {
        let definition = Definition::parse(text);
        let definition =
            definition.ok_or_else(|| Error::sap(format!("vsp cannot read the definition of {document}")))?;
        let rows = definition.components.iter().map(|component| component::write(component, values, context.types));
        let rows = rows.chain(appends(&definition.name, values, context)).collect();
        head::write(&definition, values, context);
        values.set_rows(FIELDS, &[HEAD, "DD09L"], rows);
        links::write(&definition, values);
        Ok(())
    }

    fn covers(&self) -> Vec<&'static str> {
        [HEAD, FIELDS].into_iter().chain(links::TABLES).collect()
    }

    fn leaves_out(&self, values: &Tree) -> Vec<&'static str> {
        let is_own = |name: &str| values.rows(FIELDS).any(|row| row.value("FIELDNAME") == name);
        let has_others =
            links::TABLES.iter().flat_map(|table| values.rows(table)).any(|row| !is_own(row.value("FIELDNAME")));
        has_others.then_some("foreign keys or search helps that belong to no field of its own").into_iter().collect()
    }
}
