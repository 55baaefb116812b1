//! A mapping between a JSON text and abapGit's XML that is mostly a list of bindings.

use serde_json::Value;

use super::{Context, XmlMapping};
use crate::abap::binding::{self, Binding, Codec, Style};
use crate::abap::format::Choices;
use crate::abap::language;
use crate::abap::object::Document;
use crate::error::{Error, Result};
use crate::xml::Tree;

/// As the dictionary and programs spell language versions.
pub const DICTIONARY_VERSIONS: Choices = &[("standard", ""), ("keyUser", "2"), ("cloudDevelopment", "5")];
pub const SOURCE_VERSIONS: Choices = &[("standard", "X"), ("keyUser", "2"), ("cloudDevelopment", "5")];

/// Fields that start with `_` exist only on the way. Writing adds `_name`, and the language as `_key` and `_iso`.
#[derive(Clone, Copy)]
pub struct Bound {
    /// The first one's element must be there.
    pub bindings: &'static [Binding],
    pub after_reading: fn(&mut Value, &Tree),
    pub before_writing: fn(&mut Value, &Context),
    pub after_writing: fn(&Value, &mut Tree),
    pub leaves_out: fn(&Tree) -> Vec<&'static str>,
    /// Beside the elements that the bindings name.
    pub also_covers: &'static [&'static str],
}

pub const BOUND: Bound = Bound {
    bindings: &[],
    after_reading: |_, _| {},
    before_writing: |_, _| {},
    after_writing: |_, _| {},
    leaves_out: |_| Vec::new(),
    also_covers: &[],
};

pub const fn name(xml: &'static str) -> Binding {
    Binding(xml, "_name", Codec::Hint)
}

pub const fn language_key(xml: &'static str) -> Binding {
    Binding(xml, "_key", Codec::Hint)
}

pub const fn description(xml: &'static str) -> Binding {
    Binding(xml, "header.description", Codec::Text)
}

pub const fn language_version(xml: &'static str, versions: Choices) -> Binding {
    Binding(xml, "header.abapLanguageVersion", Codec::Choice(versions))
}

fn first_step(binding: &Binding) -> &'static str {
    binding.0.split('/').next().unwrap_or_default()
}

impl XmlMapping for Bound {
    fn read(&self, document: &Document, values: &Tree, context: &Context) -> Option<String> {
        if document.spec().is_some_and(|spec| !spec.is_attributes()) {
            values.at(first_step(self.bindings.first()?))?;
        }
        let mut value = binding::read(values, self.bindings, Style::AbapGit);
        (self.after_reading)(&mut value, values);
        Some(finished(value, document, context))
    }

    fn write(&self, document: &Document, text: &str, values: &mut Tree, context: &Context) -> Result<()> {
        let mut value = prepared(text, document, context)?;
        (self.before_writing)(&mut value, context);
        for row in value
            .as_object_mut()
            .into_iter()
            .flat_map(|fields| fields.values_mut())
            .filter_map(Value::as_array_mut)
            .flatten()
        {
            add_helpers(row, document, context);
        }
        binding::write(values, self.bindings, &value, Style::AbapGit);
        (self.after_writing)(&value, values);
        Ok(())
    }

    fn covers(&self) -> Vec<&'static str> {
        self.bindings.iter().map(first_step).chain(self.also_covers.iter().copied()).collect()
    }

    fn leaves_out(&self, values: &Tree) -> Vec<&'static str> {
        (self.leaves_out)(values)
    }
}

pub fn prepared(text: &str, document: &Document, context: &Context) -> Result<Value> {
    let parsed = serde_json::from_str(text).ok().filter(Value::is_object);
    let mut value = parsed.ok_or_else(|| Error::sap(format!("{document} has no content yet")))?;
    add_helpers(&mut value, document, context);
    Ok(value)
}

fn add_helpers(value: &mut Value, document: &Document, context: &Context) {
    if let Some(fields) = value.as_object_mut() {
        fields.insert("_name".into(), document.object.name.as_str().into());
        fields.insert("_key".into(), language::key(context.language).into());
        fields.insert("_iso".into(), context.language.to_uppercase().into());
    }
}

/// Completes the header. SAP needs a description, and a file without a language version leaves that as it is.
pub fn finished(mut value: Value, document: &Document, context: &Context) -> String {
    value["formatVersion"] = "1".into();
    if let Some(header) = value.get_mut("header") {
        if header["description"].as_str().is_none_or(|text| text.trim().is_empty()) {
            header["description"] = document.object.name.as_str().into();
        }
        if !matches!(header["abapLanguageVersion"].as_str(), Some("keyUser" | "cloudDevelopment")) {
            header["abapLanguageVersion"] = Value::Null;
        }
        if !document.object.kind.is_in_group() {
            header["originalLanguage"] = context.language.to_lowercase().into();
        }
    }
    drop_helpers(&mut value);
    value.to_string()
}

fn drop_helpers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_helpers),
        Value::Object(fields) => fields.retain(|name, field| {
            drop_helpers(field);
            !name.starts_with('_') && !field.is_null()
        }),
        _ => {}
    }
}

/// `what`, if one of these fields has a value.
pub fn if_any(values: &Tree, paths: &[&str], what: &'static str) -> Option<&'static str> {
    paths.iter().any(|path| !values.value(path).is_empty()).then_some(what)
}

pub fn flag(is_set: bool) -> &'static str {
    if is_set { "X" } else { "" }
}
