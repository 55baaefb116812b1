//! A table's secondary indexes, in the table's file.

use serde_json::{Value, json};

use super::bound::{finished, flag, prepared};
use super::{Context, XmlMapping};
use crate::abap::format::list;
use crate::abap::kind::Kind;
use crate::abap::name::ObjectName;
use crate::abap::object::{Document, INDEX_SIGN, Object};
use crate::error::Result;
use crate::xml::Tree;

const HEADS: &str = "DD12V";
const FIELDS: &str = "DD17V";
const EARLIER: [&str; 6] = ["DD02V", "DD09L", "DD03P_TABLE", "DD05M_TABLE", "DD08V_TABLE", HEADS];

pub(super) fn listed_in<'a>(table: &'a Object, values: &'a Tree) -> impl Iterator<Item = Object> {
    let name = |row: &Tree| ObjectName::new(&format!("{}{INDEX_SIGN}{}", table.name, row.value("INDEXNAME"))).ok();
    values
        .rows(HEADS)
        .filter(|_| table.kind == Kind::Table)
        .filter_map(name)
        .map(|name| Object::new(Kind::TableIndex, name))
}

/// The table's name and the index's own.
fn names(document: &Document) -> (&str, &str) {
    document.object.name.as_str().split_once(INDEX_SIGN).unwrap_or_default()
}

fn rows<'a>(values: &'a Tree, table: &'a str, id: &'a str) -> impl Iterator<Item = &'a Tree> {
    values.rows(table).filter(move |row| row.value("INDEXNAME") == id)
}

fn replace(values: &mut Tree, table: &str, id: &str, mut rows: Vec<Tree>) {
    rows.extend(values.rows(table).filter(|row| row.value("INDEXNAME") != id).cloned());
    rows.sort_by(|a, b| a.value("INDEXNAME").cmp(b.value("INDEXNAME")));
    values.set_rows(table, &EARLIER, rows);
}

pub struct Index;

impl XmlMapping for Index {
    fn read(&self, document: &Document, values: &Tree, context: &Context) -> Option<String> {
        let (_, id) = names(document);
        let head = rows(values, HEADS, id).next()?;
        let mut fields: Vec<_> = rows(values, FIELDS, id).collect();
        fields.sort_by_key(|row| row.value("POSITION"));
        let value = json!({
            "formatVersion": "1",
            "header": {"description": head.value("DDTEXT")},
            "uniqueIndex": (head.value("UNIQUEFLAG") == "X").then_some(true),
            "indexFields": fields.iter().map(|row| json!({"fieldName": row.value("FIELDNAME")})).collect::<Value>(),
        });
        Some(finished(value, document, context))
    }

    fn write(&self, document: &Document, text: &str, values: &mut Tree, context: &Context) -> Result<()> {
        let (value, (table, id)) = (prepared(text, document, context)?, names(document));
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let mut head = rows(values, HEADS, id).next().cloned().unwrap_or_else(|| Tree::new(HEADS));
        head.set_fields(&[
            ("SQLTAB", table),
            ("INDEXNAME", id),
            ("AS4LOCAL", "A"),
            ("DDLANGUAGE", &text(&value["_key"])),
            ("UNIQUEFLAG", flag(value["uniqueIndex"] == true)),
            ("DDTEXT", &text(&value["header"]["description"])),
        ]);
        let field = |(index, field): (usize, &Value)| {
            let (position, name) = (format!("{:04}", index + 1), text(&field["fieldName"]));
            let fields = [
                ("SQLTAB", table),
                ("INDEXNAME", id),
                ("POSITION", &position),
                ("AS4LOCAL", "A"),
                ("FIELDNAME", &name),
            ];
            Tree::record(FIELDS, &fields)
        };
        replace(values, HEADS, id, vec![head]);
        replace(values, FIELDS, id, list(&value["indexFields"]).iter().enumerate().map(field).collect());
        Ok(())
    }

    fn remove(&self, document: &Document, values: &mut Tree) {
        [HEADS, FIELDS].into_iter().for_each(|table| replace(values, table, names(document).1, Vec::new()));
    }

    fn covers(&self) -> Vec<&'static str> {
        vec![HEADS, FIELDS]
    }

    fn leaves_out(&self, values: &Tree) -> Vec<&'static str> {
        let is_special = |row: &Tree| ["DBSTATE", "FULL_TEXT"].iter().any(|field| !row.value(field).is_empty());
        values.rows(HEADS).any(is_special).then_some("database options of an index").into_iter().collect()
    }
}
