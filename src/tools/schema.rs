//! Input schemas in the plain form that every MCP client accepts: no references, one type per property.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

/// A JSON object: the arguments of a call, or a schema.
pub type Arguments = Map<String, Value>;

pub fn of<I: JsonSchema>() -> Arguments {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let mut schema = match settings.into_generator().into_root_schema_for::<I>().to_value() {
        Value::Object(schema) => schema,
        _ => Arguments::new(),
    };
    simplify(&mut schema);
    schema.shift_remove("description");
    schema.entry("properties").or_insert_with(|| json!({}));
    schema
}

pub fn add_paging(schema: &mut Arguments) {
    add_offset(schema);
    add_integer(schema, "limit");
}

/// It needs no description: a result that is a part says which offset comes next.
pub fn add_offset(schema: &mut Arguments) {
    add_integer(schema, "offset");
}

fn add_integer(schema: &mut Arguments, name: &str) {
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.insert(name.into(), json!({"type": "integer"}));
    }
}

fn simplify(schema: &mut Arguments) {
    merge_alternatives(schema);
    schema.retain(|key, value| match key.as_str() {
        "$schema" | "title" | "format" | "minimum" | "maximum" | "additionalProperties" => false,
        "default" => ![Value::Null, json!(false), json!(0), json!(""), json!([]), json!({})].contains(value),
        _ => true,
    });
    if let Some(Value::Array(types)) = schema.get("type") {
        let plain = types.iter().find(|name| *name != "null").cloned().unwrap_or_default();
        schema.insert("type".into(), plain);
    }
    if let Some(Value::Array(values)) = schema.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
    for (key, value) in schema.iter_mut() {
        match (key.as_str(), value) {
            ("items", Value::Object(items)) => simplify(items),
            ("properties", Value::Object(properties)) => {
                properties.values_mut().filter_map(Value::as_object_mut).for_each(simplify)
            }
            ("description", Value::String(text)) => *text = text.replace('\n', " "),
            _ => {}
        }
    }
}

/// An `Option` arrives as a choice with null, and a documented enum as a choice of constants.
fn merge_alternatives(schema: &mut Arguments) {
    let Some(Value::Array(choices)) = ["anyOf", "oneOf", "allOf"].iter().find_map(|key| schema.shift_remove(*key))
    else {
        return;
    };
    let mut values = Vec::new();
    for choice in choices {
        let Value::Object(mut choice) = choice else { continue };
        if choice.get("type").is_some_and(|name| name == "null") {
            continue;
        }
        merge_alternatives(&mut choice);
        values.extend(choice.shift_remove("const"));
        if let Some(Value::Array(more)) = choice.shift_remove("enum") {
            values.extend(more);
        }
        choice.shift_remove("description");
        for (key, value) in choice {
            schema.entry(key).or_insert(value);
        }
    }
    if !values.is_empty() {
        schema.insert("enum".into(), values.into());
    }
}
