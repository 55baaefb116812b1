//! Kinds whose source is JSON in SAP's ABAP file format.

use serde_json::{Value, json};

use super::state::Object;
use crate::abap::kind::Kind;

pub const MEDIA_TYPE: &str = "application/json";

/// The source of a new object.
pub fn shell(object: &Object) -> Value {
    let mut header = json!({"description": object.description, "originalLanguage": object.language.to_lowercase()});
    if let Some(version) = object.attributes.language_version.as_ref().filter(|version| *version != "standard") {
        header["abapLanguageVersion"] = json!(version);
    }
    json!({"formatVersion": "1", "header": header})
}

pub fn index(object: &Object, is_unique: bool, is_in_buffer_only: bool, fields: &[&str]) -> Value {
    let mut source = shell(object);
    source["uniqueIndex"] = json!(is_unique);
    source["bufferIndexOnly"] = json!(is_in_buffer_only);
    source["textIndex"] = json!(false);
    source["indexFields"] = fields.iter().map(|name| json!({"fieldName": name})).collect();
    source
}

/// A source with the parts that every kind has, or what is wrong with it.
pub fn parse(text: &str) -> Result<Value, String> {
    let source: Value = serde_json::from_str(text).map_err(|cause| format!("The JSON is malformed: {cause}"))?;
    let needed = ["/formatVersion", "/header/description", "/header/originalLanguage"];
    match needed.into_iter().find(|path| !source.pointer(path).is_some_and(Value::is_string)) {
        Some(path) => Err(format!("The text field {path} is missing")),
        None => Ok(source),
    }
}

/// What stops its activation.
pub fn error(object: &Object, text: &str) -> Option<String> {
    match parse(text) {
        Ok(source) if object.kind == Kind::TableIndex && source["indexFields"][0].is_null() => {
            Some(format!("Index {} has no fields", object.name))
        }
        parsed => parsed.err(),
    }
}

/// Takes the description and the language version from the header.
pub fn adopt_header(object: &mut Object, text: &str) {
    let Ok(source) = parse(text) else { return };
    object.description = source["header"]["description"].as_str().unwrap_or_default().into();
    object.attributes.language_version = source["header"]["abapLanguageVersion"].as_str().map(str::to_owned);
}
