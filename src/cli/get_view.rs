//! How `vsp get` shows what it has read. A pipe gets the exact text; a terminal gets colours, fields and tables.

use serde_json::{Map, Value, json};

use super::screen::{DIM, Screen};
use super::{highlight, nested};
use crate::abap::kind::Content as Language;
use crate::abap::object::Document;
use crate::tools::read::source::{Content, Source};

/// What serves editors and programs, and tells a person nothing about the object.
const UNSHOWN: &str = "uri URI formatVersion descriptionTextLimit isVisible isEditable createdAt createdBy language \
    masterLanguage masterSystem originalLanguage position";

/// With `has_format`, the user has asked for a form, which a terminal then gets too.
pub fn show(screen: &Screen, content: &Content, has_format: bool) {
    match content {
        Content::Source(source) => {
            print_source(screen, source, has_format);
            source.context.iter().for_each(|context| highlight::print_abap(screen, &format!("\n{context}")));
        }
        other if !screen.is_terminal() => screen.json(other),
        Content::Messages(class) => print_definition(screen, "MSAG", json!(class)),
        Content::Package(package) => print_definition(screen, "DEVC", json!(package)),
        other => print_definition(screen, "", json!(other)),
    }
}

fn print_source(screen: &Screen, Source { source, object_url, .. }: &Source, has_format: bool) {
    let Some(document) = Document::from_url(object_url).ok().filter(|_| screen.is_terminal()) else {
        return screen.text(source);
    };
    match (serde_json::from_str::<Map<String, Value>>(source), document.object.kind.spec().content) {
        (Ok(_), _) if has_format => screen.text(source),
        (Ok(fields), _) => print_definition(screen, &document.to_string(), fields.into()),
        _ if document.is_live() => screen.text(source),
        (_, Language::Abap) => highlight::print_abap(screen, source),
        (_, Language::Cds | Language::Dictionary) => highlight::print_cds(screen, source),
        _ => screen.text(source),
    }
}

/// A title, a line about where the object belongs, and then what defines it.
/// `subject` is what the definition does not say itself of its kind and name.
fn print_definition(screen: &Screen, subject: &str, definition: Value) {
    let Value::Object(mut fields) = definition else { return };
    if let Some(Value::Object(header)) = fields.shift_remove("header") {
        fields.extend(header);
    }
    let mut take = |name: &str| {
        let key = fields.keys().find(|key| key.eq_ignore_ascii_case(name))?.clone();
        nested::line_of(&tidy(&key, fields.shift_remove(&key)?)?)
    };
    let kind = take("type").unwrap_or_default();
    let name = format!("{subject}{kind:.4} {}", take("name").unwrap_or_default());
    nested::print_title(screen, name.trim(), &take("description").unwrap_or_default());
    let editor = take("changedBy");
    let facts = [
        take("packageRef").map(|package| format!("in {package}")),
        take("version").filter(|version| version != "active"),
        take("abapLanguageVersion").filter(|version| version != "standard"),
        take("responsible").filter(|user| Some(user) != editor.as_ref()).map(|user| format!("owned by {user}")),
        editor.map(|user| format!("changed by {user}")),
    ];
    let day = take("changedAt").map(|time| format!(" on {time:.10}")).unwrap_or_default();
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    if !facts.is_empty() {
        screen.line(screen.paint(DIM, &(facts + &day)));
    }
    let mut body = tidy("", fields.into());
    while let Some(only) = body.as_ref().and_then(only_field).filter(|only| only.is_object()) {
        body = Some(only.clone());
    }
    if let Some(body) = body {
        screen.line("");
        nested::print_value(screen, only_field(&body).filter(|only| only[0].is_object()).unwrap_or(&body), 0);
    }
}

/// Leaves out what is empty, off or only technical, and turns SAP's names and padded numbers into plain ones.
fn tidy(name: &str, value: Value) -> Option<Value> {
    let is_count = ["length", "decimals", "count", "style"].iter().any(|end| name.to_lowercase().ends_with(end));
    match value {
        _ if name.ends_with("MaxLength") || name.ends_with("FieldLength") => None,
        _ if UNSHOWN.split(' ').any(|unshown| unshown == name) => None,
        // A field that refers to another object.
        Value::Object(fields) if fields.len() <= 4 && fields.contains_key("uri") && !name.is_empty() => {
            fields.get("name").cloned()
        }
        Value::Object(fields) => {
            let mut kept: Map<_, _> = fields.into_iter().filter_map(|(name, value)| tidy_field(&name, value)).collect();
            // XML wraps a list, such as each fixValue in fixValues.
            let single = name.strip_suffix('s').map(label).filter(|_| kept.len() == 1);
            match single.and_then(|single| kept.remove(&single)) {
                Some(list @ Value::Array(_)) => Some(list),
                Some(item) => Some(json!([item])),
                None => (!kept.is_empty()).then(|| kept.into()),
            }
        }
        Value::Array(items) => {
            let kept: Vec<_> = items.into_iter().filter_map(|item| tidy("", item)).collect();
            let names: Option<Vec<_>> =
                kept.iter().map(|item| only_field(item).and(item.get("Name")).cloned()).collect();
            let kept = names.unwrap_or(kept);
            (!kept.is_empty()).then(|| kept.into())
        }
        Value::String(text) if is_count => text.parse::<u64>().map_or(Some(text.into()), |n| (n > 0).then(|| n.into())),
        Value::String(text) if name == "published" && text == "false" => Some("no".into()),
        Value::String(text) if is_flag(name) && text == "false" => None,
        Value::String(text) if is_flag(name) && text == "true" => Some("yes".into()),
        Value::Bool(is_on) => Some(if is_on { "yes" } else { "no" }.into()),
        other => Some(other),
    }
}

/// A field that holds nothing but one list, or one name, gives way to it.
fn tidy_field(name: &str, value: Value) -> Option<(String, Value)> {
    let value = tidy(name, value)?;
    Some(match value.as_object().filter(|fields| fields.len() == 1).and_then(|fields| fields.iter().next()) {
        Some((inner, list @ Value::Array(_))) => (inner.clone(), list.clone()),
        Some((inner, only)) if inner == "Name" => (label(name), only.clone()),
        _ => (label(name), value),
    })
}

/// XML has only texts. These fields may say "false" and mean the word.
fn is_flag(name: &str) -> bool {
    !(["low", "high", "text", "description", "value"].contains(&name) || name.ends_with("Label"))
}

fn only_field(value: &Value) -> Option<&Value> {
    value.as_object().filter(|fields| fields.len() == 1)?.values().next()
}

/// `dataTypeLength` as `Data type length`.
fn label(name: &str) -> String {
    let mut label = String::new();
    let mut letters = name.chars().peekable();
    let mut before = None::<char>;
    while let Some(letter) = letters.next() {
        let next_is_lower = letters.peek().is_some_and(char::is_ascii_lowercase);
        match before {
            None => label.push(letter.to_ascii_uppercase()),
            Some(before) if letter.is_ascii_uppercase() && (before.is_ascii_lowercase() || next_is_lower) => {
                label.extend([' ', if next_is_lower { letter.to_ascii_lowercase() } else { letter }]);
            }
            Some(_) => label.push(letter),
        }
        before = Some(letter);
    }
    label
}
