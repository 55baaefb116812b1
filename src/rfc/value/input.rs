//! A caller's JSON for structures and tables, matched to the names that the interface has.

use serde_json::Value;

use crate::rfc::error::{Result, RfcError};
use crate::text::first_names;

const MAX_NAMES_SHOWN: usize = 40;

/// The value given for each of `names`, in their order; null where there is none.
/// Case is ignored, and a key that is none of the names is refused.
pub fn members<'v>(given: &'v Value, names: &[&str]) -> Result<Vec<&'v Value>> {
    let mut members = vec![&Value::Null; names.len()];
    let object = match given {
        Value::Null => return Ok(members),
        Value::Object(object) => object,
        _ => return Err(RfcError::value(format!("must be an object with {}", listed(names)))),
    };
    for (key, value) in object {
        let mut slots = names.iter().zip(&mut members);
        match slots.find(|(name, _)| name.eq_ignore_ascii_case(key)) {
            Some((_, slot)) if slot.is_null() => *slot = value,
            Some((name, _)) => return Err(RfcError::value("is given twice").within(name)),
            None => {
                return Err(RfcError::value(format!("is not known; the interface has {}", listed(names))).within(key));
            }
        }
    }
    Ok(members)
}

fn listed(names: &[&str]) -> String {
    if names.is_empty() { "no inputs".to_owned() } else { first_names(names, MAX_NAMES_SHOWN) }
}

pub fn rows(given: &Value) -> Result<&[Value]> {
    match given {
        Value::Null => Ok(&[]),
        Value::Array(rows) => Ok(rows),
        _ => Err(RfcError::value("is a table, so it must be an array of rows")),
    }
}

/// An unsupported value can only be left out.
pub fn require_absent(given: &Value, reason: &str) -> Result<()> {
    match given {
        Value::Null => Ok(()),
        _ => Err(RfcError::value(format!("cannot be passed: {reason}"))),
    }
}
