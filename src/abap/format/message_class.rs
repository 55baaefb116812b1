//! A message class.

use serde_json::Value;

use super::json::invalid;
use super::schema::Field;
use super::schema::Need::{Listed, Optional, Required};
use super::schema::Shape::{List, Object, Text};
use super::structured::{FORMAT_VERSION, LANGUAGE, Structured, description, header, list};
use crate::abap::binding::{self, Binding, Codec, Style};
use crate::error::Result;
use crate::xml::Tree;

const FIELDS: &[Field] = &[
    FORMAT_VERSION,
    header(&[description(60), LANGUAGE]),
    Field("messages", Listed, List(&Object(&[Field("number", Required, Text(3)), Field("text", Optional, Text(73))]))),
];
const MESSAGE: Codec = Codec::List(&[
    Binding("@msgno", "number", Codec::Text),
    Binding("@msgtext", "text", Codec::Text),
    Binding("@selfexplainatory", "", Codec::Initial("true")),
]);

pub struct MessageClass;

impl Structured for MessageClass {
    fn fields(&self) -> &'static [Field] {
        FIELDS
    }

    fn bindings(&self) -> &'static [Binding] {
        &[Binding("messages", "messages", MESSAGE)]
    }

    /// A message that is merely left out would stay. The root's language becomes that of the texts.
    fn after_writing(&self, root: &mut Tree, value: &Value, old: &Value) {
        let stays = |old: &Value| list(&value["messages"]).iter().any(|new| new["number"] == old["number"]);
        let removed = list(&old["messages"]).iter().filter(|old| !stays(old)).cloned().collect();
        binding::write(root, &[Binding("deletedmessages", "", MESSAGE)], &removed, Style::Adt);
        let language = value["header"]["originalLanguage"].as_str().unwrap_or_default().to_uppercase();
        binding::write(root, &[Binding("@core:language", "", Codec::Text)], &language.into(), Style::Adt);
    }

    fn normalize(&self, value: &mut Value) -> Result<()> {
        let Some(messages) = value["messages"].as_array_mut() else { return Ok(()) };
        let mut seen = std::collections::HashSet::new();
        for (index, message) in messages.iter().enumerate() {
            let number = message["number"].as_str().unwrap_or_default();
            // SAP's own classes have a few numbers of letters.
            let is_number = |byte: u8| byte.is_ascii_digit() || byte.is_ascii_uppercase();
            let why = match number.len() == 3 && number.bytes().all(is_number) {
                false => "it must have three digits, such as 001",
                true if !seen.insert(number) => "an earlier message has the same number",
                true => continue,
            };
            return Err(invalid(&format!("messages[{index}].number"), why));
        }
        messages.sort_by_key(|message| message["number"].to_string());
        Ok(())
    }
}
