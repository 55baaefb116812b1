//! One field or include of a table.

use super::FIELDS;
use super::head::LABEL;
use crate::abap::datatype::{self, CODES};
use crate::abap::files::Types;
use crate::abap::files::bound::flag;
use crate::abap::files::typing::{kind_of, reference_type};
use crate::abap::table_definition::{Component, Typing};
use crate::xml::Tree;

pub const APPEND: &str = ".INCLU--AP";
const INCLUDE: &str = ".INCLUDE";
/// Followed by the suffix.
const INCLUDE_WITH_SUFFIX: &str = ".INCLU-";
const LANGUAGE: &str = "AbapCatalog.textLanguage";
const CURRENCY: &str = "Semantics.amount.currencyCode";
const UNIT: &str = "Semantics.quantity.unitOfMeasure";

/// `None` for a row that has no place in DDL.
pub fn read(row: &Tree, values: &Tree, types: &Types) -> Option<Component> {
    let (name, type_name) = (row.value("FIELDNAME"), row.value("ROLLNAME"));
    // Old files also list the fields of includes and of nested structures.
    let is_derived = |field| !row.value(field).trim_start_matches('0').is_empty();
    if name == APPEND || name.is_empty() || is_derived("ADMINFIELD") || is_derived("DEPTH") {
        return None;
    }
    let is_key = row.value("KEYFLAG") == "X";
    let mut component = Component {
        name: name.into(),
        is_key,
        is_not_null: is_key || row.value("NOTNULL") == "X",
        is_reference: row.value("COMPTYPE") == "R",
        ..Component::default()
    };
    component.typing = match name.strip_prefix(INCLUDE_WITH_SUFFIX) {
        suffix if name.starts_with('.') => {
            component.name = row.value("GROUPNAME").into();
            Typing::Include(row.value("PRECFIELD").into(), suffix.unwrap_or_default().into())
        }
        _ if row.value("REFTYPE") == "B" && component.is_reference => built_in(type_name, row),
        _ if type_name.is_empty() => {
            component.annotations.add_text(LABEL, row.value("DDTEXT").trim_end());
            built_in(row.value("DATATYPE"), row)
        }
        _ => Typing::Named(type_name.into()),
    };
    if row.value("LANGUFLAG") == "X" {
        component.annotations.add(LANGUAGE, "");
    }
    if !row.value("REFFIELD").is_empty() {
        let target = format!("{}.{}", row.value("REFTABLE"), row.value("REFFIELD")).to_lowercase();
        component.annotations.add_text(if is_quantity(row, values, types) { UNIT } else { CURRENCY }, &target);
    }
    Some(component)
}

fn built_in(code: &str, row: &Tree) -> Typing {
    let name = CODES.iter().find(|(_, other)| *other == code).map_or(code, |(name, _)| name);
    let [length, decimals] = ["LENG", "DECIMALS"].map(|field| row.value(field).parse().unwrap_or(0));
    let size = match datatype::own_length(name) {
        Some(_) => Vec::new(),
        None if datatype::has_decimals(name) => vec![length, decimals],
        None => vec![length],
    };
    Typing::BuiltIn(name.into(), size)
}

/// The field's own type tells or, failing that, the type of the field that it refers to.
fn is_quantity(row: &Tree, values: &Tree, types: &Types) -> bool {
    let says = |row: &Tree| {
        let own = Some(row.value("DATATYPE")).filter(|code| !code.is_empty());
        match own.or_else(|| types.built_in(row.value("ROLLNAME")))? {
            "QUAN" | "UNIT" => Some(true),
            "CURR" | "CUKY" => Some(false),
            _ => None,
        }
    };
    let target = values.rows(FIELDS).find(|other| other.value("FIELDNAME") == row.value("REFFIELD"));
    says(row).or_else(|| says(target?)).unwrap_or(false)
}

/// The file's own row, if that means the same.
pub fn write(component: &Component, values: &Tree, types: &Types) -> Tree {
    let known = Types::default();
    let meaning = |row: &Tree| read(row, values, &known);
    let plain = row(component, &known);
    let is_same = |old: &&Tree| old.value("FIELDNAME") == plain.value("FIELDNAME") && meaning(old) == meaning(&plain);
    values.rows(FIELDS).find(is_same).cloned().unwrap_or_else(|| row(component, types))
}

fn row(component: &Component, types: &Types) -> Tree {
    let Component { name, annotations, .. } = component;
    let number = |number: u64| if number == 0 { String::new() } else { format!("{number:06}") };
    let mut own: Vec<(&str, String)> = Vec::new();
    match &component.typing {
        Typing::Include(included, suffix) => own.extend([
            ("FIELDNAME", if suffix.is_empty() { INCLUDE.into() } else { format!("{INCLUDE_WITH_SUFFIX}{suffix}") }),
            ("PRECFIELD", included.clone()),
            ("MASK", "      S".into()),
            ("COMPTYPE", "S".into()),
            ("GROUPNAME", name.clone()),
        ]),
        Typing::Named(target) if component.is_reference => {
            own.extend(reference(target, reference_type(target, None, types)))
        }
        Typing::Named(target) => {
            let (letter, datatype) = kind_of(target, types);
            let mask = if datatype.is_empty() { String::new() } else { format!("  {datatype}{letter}") };
            own.extend([
                ("ROLLNAME", target.clone()),
                ("DATATYPE", datatype.into()),
                ("MASK", mask),
                ("COMPTYPE", letter.into()),
            ]);
        }
        Typing::BuiltIn(spelt, size) => {
            let (name, code) =
                CODES.iter().copied().find(|pair| pair.0 == spelt || pair.1 == spelt).unwrap_or((spelt, spelt));
            let length = datatype::own_length(name).or(size.first().copied()).unwrap_or(0);
            own.extend([("LENG", number(length)), ("DECIMALS", number(size.get(1).copied().unwrap_or(0)))]);
            if component.is_reference {
                own.extend(reference(code, "B"));
            } else {
                let (letter, bytes) = in_memory(code, length);
                own.extend([("INTTYPE", letter.into()), ("INTLEN", number(bytes)), ("DATATYPE", code.into())]);
                own.extend([("MASK", format!("  {code}")), ("DDTEXT", annotations.text(LABEL))]);
            }
        }
    }
    let target = annotations.text(if annotations.get(UNIT).is_some() { UNIT } else { CURRENCY }).to_uppercase();
    let (table, field) = target.split_once('.').unwrap_or_default();
    let common = [
        ("FIELDNAME", name.as_str()),
        ("KEYFLAG", flag(component.is_key)),
        ("ADMINFIELD", "0"),
        ("REFTABLE", table),
        ("REFFIELD", field),
        ("NOTNULL", flag(component.is_not_null || component.is_key)),
        ("LANGUFLAG", flag(annotations.get(LANGUAGE).is_some())),
    ];
    const ORDER: &str = "FIELDNAME KEYFLAG ROLLNAME ADMINFIELD INTTYPE INTLEN REFTABLE PRECFIELD REFFIELD NOTNULL DATATYPE \
                         LENG DECIMALS MASK DDTEXT COMPTYPE GROUPNAME REFTYPE LANGUFLAG";
    let all: Vec<_> = own.iter().map(|(field, text)| (*field, text.as_str())).chain(common).collect();
    let fields = ORDER.split(' ').filter_map(|wanted| all.iter().copied().find(|(field, _)| *field == wanted));
    Tree::record("DD03P", &fields.collect::<Vec<_>>())
}

fn reference(target: &str, letter: &str) -> [(&'static str, String); 5] {
    [
        ("ROLLNAME", target.into()),
        ("DATATYPE", "REF".into()),
        ("MASK", format!("  REF R{letter}")),
        ("COMPTYPE", "R".into()),
        ("REFTYPE", letter.into()),
    ]
}

/// ABAP's type and the bytes that it takes in a Unicode system, for the common types. Activation derives them again.
fn in_memory(code: &str, length: u64) -> (&'static str, u64) {
    match code {
        "CHAR" | "CLNT" | "CUKY" | "LANG" | "UNIT" | "LCHR" => ("C", length.saturating_mul(2)),
        "NUMC" | "ACCP" => ("N", length.saturating_mul(2)),
        "DATS" => ("D", 16),
        "TIMS" => ("T", 12),
        "DEC" | "CURR" | "QUAN" => ("P", length / 2 + 1),
        "RAW" | "LRAW" => ("X", length),
        "INT1" => ("X", 1),
        "INT2" => ("X", 2),
        "INT4" => ("X", 4),
        "INT8" => ("8", 8),
        "FLTP" => ("F", 8),
        "STRG" | "SSTR" => ("g", 8),
        "RSTR" => ("y", 8),
        _ => ("", 0),
    }
}
