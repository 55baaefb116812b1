//! The foreign keys and search helps of a table's fields.

use super::FIELDS;
use crate::abap::files::bound::flag;
use crate::abap::table_definition::{Component, Definition, Link, Typing};
use crate::xml::Tree;

const KEY_FIELDS: &str = "DD05M_TABLE";
const KEYS: &str = "DD08V_TABLE";
/// abapGit spells it so.
const HELPS: &str = "DD35V_TALE";
const HELP_FIELDS: &str = "DD36M";
pub const TABLES: [&str; 4] = [KEY_FIELDS, KEYS, HELPS, HELP_FIELDS];

const KEY_TYPE: &str = "AbapCatalog.foreignKey.keyType";
const SCREEN_CHECK: &str = "AbapCatalog.foreignKey.screenCheck";
const KEY_TYPES: [(&str, &str); 3] = [("#KEY", "KEY"), ("#NON_KEY", "REF"), ("#TEXT_KEY", "TEXT")];
const CARDINALITIES: [(&str, &str); 4] = [("1", "1"), ("0..1", "C"), ("1..*", "N"), ("0..*", "CN")];
const TEXTS: [(&str, &str); 3] = [
    ("AbapCatalog.foreignKey.label", "DDTEXT"),
    ("AbapCatalog.foreignKey.messageClass", "ARBGB"),
    ("AbapCatalog.foreignKey.messageNumber", "MSGNR"),
];

fn rows<'a>(values: &'a Tree, table: &'a str, field: &'a str) -> impl Iterator<Item = &'a Tree> {
    values.rows(table).filter(move |row| !field.is_empty() && row.value("FIELDNAME") == field)
}

fn word_of(pairs: &[(&'static str, &str)], code: &str) -> Option<&'static str> {
    pairs.iter().find(|pair| pair.1 == code).map(|pair| pair.0)
}

fn code_of(pairs: &[(&str, &'static str)], word: &str) -> &'static str {
    pairs.iter().find(|pair| pair.0 == word).map_or("", |pair| pair.1)
}

/// `None` for a field that is left open.
fn condition(row: &Tree, [field, table, column]: [&str; 3]) -> Option<(String, String)> {
    let value = match row.value(table) {
        "" | "*" => return None,
        literal if literal.starts_with('\'') => literal.into(),
        table => format!("{table}.{}", row.value(column)),
    };
    Some((row.value(field).into(), value))
}

/// The table and the column, or the literal and nothing.
fn operand(value: &str) -> (&str, &str) {
    value.split_once('.').filter(|_| !value.starts_with('\'')).unwrap_or((value, ""))
}

pub fn read(values: &Tree, component: &mut Component) {
    let Component { name, annotations, foreign_key, value_help, .. } = component;
    // The check table `*` takes away a foreign key.
    if let Some(key) = rows(values, KEYS, name).find(|row| row.value("CHECKTABLE") != "*") {
        annotations.add_text(TEXTS[0].0, key.value(TEXTS[0].1));
        word_of(&KEY_TYPES, key.value("FRKART")).into_iter().for_each(|word| annotations.add(KEY_TYPE, word));
        annotations.add(SCREEN_CHECK, key.value("CHECKFLAG").is_empty().to_string());
        TEXTS[1..].iter().for_each(|(annotation, field)| annotations.add_text(annotation, key.value(field)));
        let [right, left] = ["CARD", "CARDLEFT"].map(|field| word_of(&CARDINALITIES, key.value(field)));
        let cardinality = right.zip(left).map(|(right, left)| format!("{right},{left}")).unwrap_or_default();
        let conditions =
            rows(values, KEY_FIELDS, name).filter_map(|row| condition(row, ["CHECKFIELD", "FORTABLE", "FORKEY"]));
        *foreign_key =
            Some((Link { target: key.value("CHECKTABLE").into(), conditions: conditions.collect() }, cardinality));
    }
    if let Some(help) = rows(values, HELPS, name).find(|row| row.value("SHLPNAME") != "*") {
        let assigned = rows(values, HELP_FIELDS, name).filter(|row| row.value("SHTYPE") != "G");
        let conditions = assigned.filter_map(|row| condition(row, ["SHLPFIELD", "SHTABLE", "SHFIELD"]));
        *value_help = Some(Link { target: help.value("SHLPNAME").into(), conditions: conditions.collect() });
    }
}

/// Keeps the rows of a field whose links mean the same, and those that belong to no field of the table's own.
pub fn write(definition: &Definition, values: &mut Tree) {
    let meaning = |values: &Tree, component: &Component| {
        let mut bare = Component { name: component.name.clone(), ..Component::default() };
        read(values, &mut bare);
        bare
    };
    let has_includes = definition.components.iter().any(|component| matches!(component.typing, Typing::Include(..)));
    let is_foreign = |row: &&Tree| match row.value("FIELDNAME") {
        "" => true,
        name => has_includes && definition.components.iter().all(|component| component.name != name),
    };
    let mut all = TABLES.map(|table| values.rows(table).filter(is_foreign).cloned().collect::<Vec<_>>());
    for component in &definition.components {
        let new = tables_of(component);
        let chosen = if meaning(values, component) == meaning(&new, component) { &*values } else { &new };
        for (table, all) in TABLES.iter().zip(&mut all) {
            all.extend(rows(chosen, table, &component.name).cloned());
        }
    }
    let earlier = [FIELDS, KEY_FIELDS, KEYS, "DD12V", "DD17V", HELPS];
    for ((table, mut rows), count) in TABLES.into_iter().zip(all).zip([1, 2, 5, 6]) {
        rows.sort_by(|a, b| a.value("FIELDNAME").cmp(b.value("FIELDNAME")));
        values.set_rows(table, &earlier[..count], rows);
    }
}

fn tables_of(Component { name, annotations, foreign_key, value_help, .. }: &Component) -> Tree {
    let mut values = Tree::default();
    if let Some((Link { target, conditions }, cardinality)) = foreign_key {
        let (right, left) = cardinality.split_once(',').unwrap_or_default();
        let [label, class, number] = TEXTS.map(|(annotation, _)| annotations.text(annotation));
        let is_unchecked = annotations.get(SCREEN_CHECK).is_some_and(|value| value.eq_ignore_ascii_case("false"));
        let key = [
            ("FIELDNAME", name.as_str()),
            ("CHECKTABLE", target),
            ("FRKART", code_of(&KEY_TYPES, annotations.get(KEY_TYPE).unwrap_or_default())),
            ("CARD", code_of(&CARDINALITIES, right)),
            ("CHECKFLAG", flag(is_unchecked)),
            ("DDTEXT", &label),
            ("ARBGB", &class),
            ("MSGNR", &number),
            ("CARDLEFT", code_of(&CARDINALITIES, left)),
        ];
        let field = |(index, (field, value)): (usize, &(String, String))| {
            let ((table, column), position) = (operand(value), format!("{:04}", index + 1));
            let names = ["FIELDNAME", "FORTABLE", "FORKEY", "CHECKTABLE", "CHECKFIELD", "PRIMPOS"];
            Tree::record(
                "DD05M",
                &names.into_iter().zip([name.as_str(), table, column, target, field, &position]).collect::<Vec<_>>(),
            )
        };
        values.set_rows(KEYS, &[], vec![Tree::record("DD08V", &key)]);
        values.set_rows(KEY_FIELDS, &[], conditions.iter().enumerate().map(field).collect());
    }
    if let Some(Link { target, conditions }) = value_help {
        let field = |(field, value): &(String, String)| {
            let (table, column) = operand(value);
            let names = ["FIELDNAME", "SHLPNAME", "SHLPFIELD", "SHTYPE", "SHTABLE", "SHFIELD"];
            let texts = [name.as_str(), target, field, if column.is_empty() { "C" } else { "" }, table, column];
            Tree::record(HELP_FIELDS, &names.into_iter().zip(texts).collect::<Vec<_>>())
        };
        values.set_rows(HELPS, &[], vec![Tree::record("DD35V", &[("FIELDNAME", name), ("SHLPNAME", target)])]);
        values.set_rows(HELP_FIELDS, &[], conditions.iter().map(field).collect());
    }
    values
}
