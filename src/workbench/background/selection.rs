//! A report's selection screen, from a caller's JSON to RSPARAMS rows.

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::rfc::members;
use crate::text::excerpt;

const FIELDS: [&str; 7] = ["SELNAME", "NAME", "KIND", "SIGN", "OPTION", "LOW", "HIGH"];
const OPTIONS: [&str; 10] = ["EQ", "NE", "LT", "LE", "GT", "GE", "BT", "NB", "CP", "NP"];

/// `given` is an object keyed by field, or a list of rows.
pub fn rows(given: &Value) -> Result<Vec<Value>> {
    let rows = match given {
        Value::Null => Ok(Vec::new()),
        Value::Array(rows) => rows.iter().map(|row| complete(row, None, false)).collect(),
        Value::Object(fields) => {
            let each =
                fields.iter().map(|(name, value)| of_field(name, value).map_err(|e| e.context(excerpt(name, 20))));
            each.collect::<Result<Vec<_>>>().map(|rows| rows.concat())
        }
        _ => Err(Error::invalid("it must be an object or a list of rows")),
    };
    rows.map_err(|error| {
        error.context("`params`").hint(
            r#"Write {"P_WERKS": "1000", "S_MATNR": ["M1", {"option": "BT", "low": "M5", "high": "M9"}]}, or RSPARAMS rows."#,
        )
    })
}

fn of_field(name: &str, value: &Value) -> Result<Vec<Value>> {
    let row = |entry: &Value, is_range| match entry {
        Value::Object(_) => complete(entry, Some(name), true),
        _ => complete(&json!({"LOW": entry}), Some(name), is_range),
    };
    match value {
        Value::Array(entries) if entries.is_empty() => Err(Error::invalid("an empty list would select everything")),
        Value::Array(entries) => entries.iter().map(|entry| row(entry, true)).collect(),
        single => Ok(vec![row(single, false)?]),
    }
}

fn complete(row: &Value, name: Option<&str>, is_range: bool) -> Result<Value> {
    let [selname, short_name, kind, sign, option, low, high] = members(row, &FIELDS)?[..] else {
        return Err(Error::internal("a selection has the wrong number of fields"));
    };
    let name = name.or(selname.as_str()).or(short_name.as_str()).map(str::trim).filter(|name| !name.is_empty());
    let name = name.ok_or_else(|| Error::invalid("a row has no SELNAME"))?.to_uppercase();
    let is_given = |value: &Value| !value.is_null() && value != "";
    let is_range = is_range || [sign, option, high].into_iter().any(is_given);
    let choice = |field: &str, value: &Value, default: &'static str, choices: &[&'static str]| {
        let is_meant = |choice: &&str| value.as_str().is_some_and(|text| text.trim().eq_ignore_ascii_case(choice));
        let chosen = if is_given(value) { choices.iter().copied().find(is_meant) } else { Some(default) };
        chosen.ok_or_else(|| Error::invalid(format!("{field} must be one of {}", choices.join(", "))))
    };
    let low = match low {
        Value::Null => return Err(Error::invalid("a value is missing; write \"\" for an empty one")),
        Value::Bool(is_ticked) => json!(if *is_ticked { "X" } else { "" }),
        other => other.clone(),
    };
    Ok(json!({
        "SELNAME": name,
        "KIND": choice("KIND", kind, if is_range { "S" } else { "P" }, &["P", "S"])?,
        "SIGN": choice("SIGN", sign, "I", &["I", "E"])?,
        "OPTION": choice("OPTION", option, if is_given(high) { "BT" } else { "EQ" }, &OPTIONS)?,
        "LOW": low,
        "HIGH": high,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rfc::text_of;

    fn lines(given: Value) -> Vec<String> {
        let line =
            |row: &Value| ["SELNAME", "KIND", "SIGN", "OPTION", "LOW", "HIGH"].map(|f| text_of(row, f)).join(" ");
        rows(&given).unwrap().iter().map(|row| line(row).trim_end().to_owned()).collect()
    }

    #[test]
    fn values_lists_and_rows_become_rsparams() {
        let given = json!({"p_werks": 1000, "P_TEST": true, "S_MATNR": ["M1", {"low": "A", "high": "B", "sign": "e"}]});
        assert_eq!(lines(given), ["P_WERKS P I EQ 1000", "P_TEST P I EQ X", "S_MATNR S I EQ M1", "S_MATNR S E BT A B"]);
        let given = json!([{"SELNAME": "S_A", "OPTION": "CP", "LOW": "A*"}, {"name": "p_b", "low": ""}]);
        assert_eq!(lines(given), ["S_A S I CP A*", "P_B P I EQ"]);
    }

    #[test]
    fn what_would_widen_the_selection_unnoticed_is_refused() {
        for given in [
            json!({"S_A": []}),
            json!({"P_A": null}),
            json!({"S_A": {"lwo": "1"}}),
            json!({"S_A": {"low": "1", "option": "="}}),
            json!([{"LOW": "1"}]),
            json!(["1"]),
        ] {
            assert!(rows(&given).unwrap_err().message.starts_with("`params`: "), "{given}");
        }
    }
}
