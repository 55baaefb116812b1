//! JSON in the style of SAP's ABAP file formats, for the kinds that have no document in ADT.

use serde_json::{Value, json};

use super::records::Records;
use crate::xml::Tree;

/// The header, then the fields of `content` without those that are initial.
pub fn text(records: &Records, description: &str, mut content: Value) -> String {
    let header = json!({"description": description, "originalLanguage": records.original_language.to_lowercase()});
    let mut whole = json!({"formatVersion": "1", "header": header});
    drop_initial(&mut content);
    for (name, field) in content.as_object().into_iter().flatten() {
        whole[name] = field.clone();
    }
    format!("{whole:#}\n")
}

fn drop_initial(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_initial),
        Value::Object(fields) => fields.retain(|_, field| {
            drop_initial(field);
            ![json!(null), json!(false), json!(0), json!(""), json!([]), json!({})].contains(field)
        }),
        _ => {}
    }
}

/// The word for a code. One that vsp does not know stays as it is.
pub fn word<'a>(words: &[(&str, &'a str)], code: &'a str) -> &'a str {
    words.iter().find(|(known, _)| *known == code).map_or(code, |(_, word)| word)
}

pub fn is_set(row: &Tree, column: &str) -> bool {
    row.value(column) == "X"
}
