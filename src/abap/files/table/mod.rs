//! A table, a structure or an append: DDL in ADT, and the dictionary's records in abapGit's XML.

mod component;
mod head;
mod links;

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
        // SAP lists a table's appends among its fields.
        let appends = values.rows(FIELDS).filter(|row| row.value("FIELDNAME") == component::APPEND).cloned();
        let rows = rows.chain(appends).collect();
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
