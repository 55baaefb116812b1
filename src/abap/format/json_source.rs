//! The kinds whose source is JSON in SAP's ABAP file format. vsp checks the header, and SAP the rest.

use serde_json::Value;

use super::json::{self, invalid};
use super::schema::Need::{Optional, Required};
use super::schema::Shape::{Flag, List, Object};
use super::schema::{Field, Shape};
use super::structured::{FORMAT_VERSION, LANGUAGE, LANGUAGE_VERSION, NAME, description, header, list};
use super::{Canonical, Format};
use crate::error::Result;
use crate::xml;

const HEADER: Field = header(&[description(255), LANGUAGE, LANGUAGE_VERSION]);

pub struct JsonSource {
    /// The fields that vsp checks. Others are left to SAP.
    checked: &'static [Field],
    /// A list that must not be empty.
    needed_list: Option<&'static str>,
}

pub const ANY: JsonSource = JsonSource { checked: &[FORMAT_VERSION, HEADER], needed_list: None };

/// An index without fields would stop its table's activation.
pub const INDEX: JsonSource = JsonSource {
    checked: &[
        FORMAT_VERSION,
        HEADER,
        Field("uniqueIndex", Optional, Flag),
        Field("bufferIndexOnly", Optional, Flag),
        Field("textIndex", Optional, Flag),
        Field("indexFields", Required, List(&Object(&[Field("fieldName", Required, NAME)]))),
    ],
    needed_list: Some("indexFields"),
};

impl Format for JsonSource {
    fn decode(&self, body: &str) -> Result<Canonical> {
        if body.trim().is_empty() {
            return Ok(Canonical::default());
        }
        let value: Value =
            serde_json::from_str(body).map_err(|cause| xml::unexpected(format!("it is not JSON: {cause}")))?;
        json::print(&value)
    }

    fn is_json(&self) -> bool {
        true
    }

    fn accept(&self, text: &str) -> Result<Canonical> {
        let mut value: Value = json::parse(&self.accept_passage(text)?)?;
        let Value::Object(given) = &mut value else { return Err(invalid(".", "it must be an object in { }")) };
        let is_checked = |name: &str| self.checked.iter().any(|field| field.0 == name);
        let checked = given.iter().filter(|(name, _)| is_checked(name)).map(|(name, it)| (name.clone(), it.clone()));
        Shape::Object(self.checked).check(&Value::Object(checked.collect()), "")?;
        for Field(name, _, shape) in self.checked {
            given.get_mut(*name).into_iter().for_each(|field| *field = shape.tidy(field));
        }
        match self.needed_list.filter(|name| list(&value[name]).is_empty()) {
            Some(name) => Err(invalid(name, "it is empty")),
            None => json::print(&value),
        }
    }

    fn same(&self, known: &str, found: &str) -> bool {
        let [Ok(mut known), Ok(mut found)] = [known, found].map(serde_json::from_str::<Value>) else {
            return known == found;
        };
        const VERSION: &str = "/header/abapLanguageVersion";
        if known.pointer(VERSION).is_none() {
            found.pointer_mut(VERSION).into_iter().for_each(|version| *version = Value::Null);
        }
        [&mut known, &mut found].into_iter().for_each(drop_initial);
        known == found
    }

    fn keeps_all_of(&self, sent: &str, stored: &str) -> bool {
        self.same(sent, stored)
    }

    fn is_template(&self, text: &str, _names: &[&str]) -> bool {
        let Ok(mut value) = serde_json::from_str::<Value>(text) else { return text.trim().is_empty() };
        drop_initial(&mut value);
        value.as_object().is_some_and(|fields| fields.keys().all(|name| name == "formatVersion" || name == "header"))
    }

    fn with_description(&self, text: &str, description: &str) -> Option<String> {
        json::with_header_field(text, "description", description)
    }

    fn original_language(&self, text: &str) -> Option<String> {
        json::header_field(text, "originalLanguage")
    }
}

/// SAP may write an initial value or leave it out.
fn drop_initial(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_initial),
        Value::Object(fields) => fields.retain(|name, field| {
            drop_initial(field);
            let is_empty = matches!(field.to_string().as_str(), "null" | "false" | "0" | "\"\"" | "[]" | "{}");
            !(is_empty || (name == "abapLanguageVersion" && field == "standard"))
        }),
        _ => {}
    }
}
