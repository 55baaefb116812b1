//! Nested values for a person: a record as aligned fields, and a list of records as a table.

use serde_json::{Map, Value};

use super::screen::{BOLD, DIM, Screen};
use super::table;

const INDENT: usize = 2;

/// On a terminal as fields and tables, elsewhere as JSON.
pub fn show(screen: &Screen, record: &Map<String, Value>) {
    if screen.is_terminal() { print_record(screen, record, 0) } else { screen.json(record) }
}

/// A line such as `DOMA ZDEMO_STATUS  Order status`.
pub fn print_title(screen: &Screen, name: &str, description: &str) {
    screen.line(format!("{}  {}", screen.paint(BOLD, name), screen.plain(description)).trim_end());
}

/// Starts a part of the view.
pub fn print_heading(screen: &Screen, heading: &str) {
    screen.line(format!("\n{}", screen.paint(BOLD, heading)));
}

/// The value as one line of text, unless it needs more.
pub fn line_of(value: &Value) -> Option<String> {
    match value {
        Value::Null => Some(String::new()),
        Value::String(text) => (!text.contains('\n')).then(|| text.clone()),
        Value::Array(items) if items.iter().any(|item| item.is_array() || item.as_str().is_some_and(is_prose)) => None,
        Value::Array(items) => Some(items.iter().map(line_of).collect::<Option<Vec<_>>>()?.join(", ")),
        Value::Object(fields) => fields.is_empty().then(String::new),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
    }
}

/// Commas between such texts would not show where one ends.
fn is_prose(text: &str) -> bool {
    text.is_empty() || text.contains([' ', ','])
}

/// The short fields come first, so that none seems to belong to the table above it.
fn print_record(screen: &Screen, record: &Map<String, Value>, indent: usize) {
    let fields: Vec<_> = record.iter().filter_map(|(name, value)| Some((name.as_str(), line_of(value)?))).collect();
    table::print_fields(screen, indent, &fields);
    for (index, (name, value)) in record.iter().filter(|(_, value)| line_of(value).is_none()).enumerate() {
        if indent == 0 && (index > 0 || !fields.is_empty()) {
            screen.line("");
        }
        screen.line(format!("{:indent$}{}", "", screen.paint(BOLD, name)));
        print_value(screen, value, indent + INDENT);
    }
}

pub fn print_value(screen: &Screen, value: &Value, indent: usize) {
    match value {
        Value::Object(record) => print_record(screen, record, indent),
        Value::Array(items) if items.iter().all(is_flat_record) => print_table(screen, items, indent),
        Value::Array(items) if items.iter().any(|item| item.is_object() || item.is_array()) => {
            for (number, item) in (1..).zip(items) {
                screen.line(format!("{:indent$}{}", "", screen.paint(DIM, &format!("{number}."))));
                print_value(screen, item, indent + INDENT);
            }
        }
        Value::Array(items) => items.iter().for_each(|item| print_value(screen, item, indent)),
        _ => {
            let text = value.as_str().map_or_else(|| value.to_string(), String::from);
            let lines = text.strip_suffix('\n').unwrap_or(&text).split('\n');
            lines.for_each(|line| screen.text(&format!("{:indent$}{line}\n", "")));
        }
    }
}

fn is_flat_record(item: &Value) -> bool {
    item.as_object().is_some_and(|record| record.values().all(|value| line_of(value).is_some()))
}

/// A column that is empty in every row is left out.
fn print_table(screen: &Screen, records: &[Value], indent: usize) {
    let cell = |record: &Value, name: &str| line_of(&record[name]).unwrap_or_default();
    let mut names: Vec<&str> = Vec::new();
    for name in records.iter().filter_map(Value::as_object).flat_map(Map::keys) {
        if !names.contains(&name.as_str()) {
            names.push(name);
        }
    }
    names.retain(|name| records.iter().any(|record| !cell(record, name).is_empty()));
    if names.is_empty() {
        return screen.line(format!("{:indent$}{}", "", crate::text::count(records.len(), "empty row")));
    }
    let titles: Vec<_> = names.iter().map(|name| name.to_uppercase()).collect();
    let is_number = |name: &str| records.iter().all(|record| record[name].is_number());
    let headings: Vec<_> = titles.iter().zip(&names).map(|(title, name)| (title.as_str(), is_number(name))).collect();
    let rows: Vec<_> = records.iter().map(|record| names.iter().map(|name| cell(record, name)).collect()).collect();
    table::print_indented(screen, indent, &headings, &rows);
}
