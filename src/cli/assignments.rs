//! A function module's arguments as `NAME=VALUE`, `STRUCTURE.FIELD=VALUE` and `TABLE.1.FIELD=VALUE`.

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::text::excerpt;

const MAX_DEPTH: usize = 32;

/// The name and the value, if the argument is an assignment.
pub fn split(argument: &str) -> Option<(&str, &str)> {
    let is_name =
        |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_/.-[]".contains(c));
    argument.split_once('=').filter(|(name, _)| is_name(name))
}

/// Every value is text, which each of SAP's types takes, and which loses no digit.
pub fn add(arguments: &mut Value, name: &str, value: &str) -> Result<()> {
    let fault = |what: &str| Error::invalid(format!("{} {what}", excerpt(name, 70)));
    // ABAP writes STRUCTURE-FIELD and TABLE[1].
    let path = name.replace(']', "");
    let steps: Vec<_> = path.split(['.', '-', '[']).collect();
    if steps.len() > MAX_DEPTH || steps.contains(&"") {
        return Err(fault("is not a name").hint("Write NAME=VALUE, STRUCTURE.FIELD=VALUE or TABLE.1.FIELD=VALUE."));
    }
    let twice = || fault("is given twice, or both as a value and with parts").hint("Remove one.");
    let mut place = arguments;
    for (depth, step) in steps.into_iter().enumerate() {
        let row = step.parse::<usize>().ok().filter(|_| depth > 0);
        if place.is_null() {
            *place = if row.is_some() { json!([]) } else { json!({}) };
        }
        place = match (place, row) {
            (Value::Array(rows), Some(row)) => {
                if row == rows.len() + 1 {
                    rows.push(Value::Null);
                }
                let skipped = || fault("skips a row").hint("Number the rows from 1, in their order.");
                row.checked_sub(1).and_then(|index| rows.get_mut(index)).ok_or_else(skipped)?
            }
            (Value::Object(fields), None) => {
                let known = fields.keys().find(|known| known.eq_ignore_ascii_case(step)).cloned();
                fields.entry(known.unwrap_or_else(|| step.to_ascii_uppercase())).or_insert(Value::Null)
            }
            _ => return Err(twice()),
        };
    }
    if !place.is_null() {
        return Err(twice());
    }
    *place = value.into();
    Ok(())
}
