//! Reading the JSON values that steps take and give.

use serde_json::Value;

use crate::config::keys::normalize_name;
use crate::error::{Error, Result};
use crate::text::excerpt;

/// What each value counts towards a limit, besides its text.
pub const BYTES_PER_VALUE: usize = 32;

/// The fields in which tools return their main list.
const LIST_FIELDS: [&str; 4] = ["items", "objects", "Rows", "transports"];

/// Field names match in any letter case, since results spell them in several ways.
pub fn field_of<'a>(value: &'a Value, field: &str) -> Result<&'a Value> {
    let fields = || value.as_object().into_iter().flatten();
    let by_position = || list_of(value)?.get(field.parse::<usize>().ok()?);
    let by_spelling =
        || fields().find(|(name, _)| normalize_name(name) == normalize_name(field)).map(|(_, value)| value);
    value.get(field).or_else(by_position).or_else(by_spelling).ok_or_else(|| {
        let error = Error::invalid(format!("there is no `{}`", excerpt(field, 40)));
        match fields().map(|(name, _)| name.as_str()).collect::<Vec<_>>() {
            names if names.is_empty() => error,
            names => error.hint(format!("The fields are: {}.", names.join(", "))),
        }
    })
}

/// A list, or the main list of a tool's result.
pub fn list_of(value: &Value) -> Option<&Vec<Value>> {
    value.as_array().or_else(|| LIST_FIELDS.iter().find_map(|field| value.get(field)?.as_array()))
}

pub fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// The size that limits count.
pub fn size_in_bytes(value: &Value) -> usize {
    let content = match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(size_in_bytes).sum(),
        Value::Object(fields) => fields.iter().map(|(name, field)| name.len() + size_in_bytes(field)).sum(),
        _ => 0,
    };
    BYTES_PER_VALUE + content
}
