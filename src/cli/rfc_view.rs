//! A function module's interface and an IDoc, as a terminal shows them.

use std::collections::HashMap;

use jiff::civil::DateTime;
use serde_json::{Map, Value, json};

use super::screen::{CYAN, DIM, Screen};
use super::{nested, table};
use crate::text::count;
use crate::workbench::idoc::Idoc;

/// Deeper segments would leave no room for their fields.
const MAX_DEPTH: usize = 12;

fn text(value: &Value) -> String {
    nested::line_of(value).unwrap_or_else(|| value.to_string())
}

fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

/// One row for each parameter, with the fields of a structure or table below it.
pub fn print_interface(screen: &Screen, described: &Map<String, Value>) {
    let described = Value::from(described.clone());
    let (inputs, outputs) = (&described["inputSchema"], &described["outputSchema"]);
    let reach = if described["remoteEnabled"] == true { "remote-enabled" } else { "not remote-enabled" };
    nested::print_title(screen, &text(&described["name"]), reach);
    let has = |schema: &Value, name: &str| schema["properties"].get(name).is_some();
    let mut rows = Vec::new();
    for (name, schema) in properties(inputs).chain(properties(outputs).filter(|(name, _)| !has(inputs, name))) {
        let direction = match (has(inputs, name), has(outputs, name)) {
            (true, true) => "in, out",
            (true, false) => "in",
            _ => "out",
        };
        let is_required = inputs["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
        let usage = format!("{direction}{}", if is_required { ", required" } else { "" });
        rows.push(
            json!({"parameter": name, "use": usage, "type": type_of(schema), "description": schema["description"]}),
        );
        add_fields(&mut rows, schema, "");
    }
    if !rows.is_empty() {
        screen.line("");
        nested::print_value(screen, &rows.into(), 0);
    }
    if described["exceptions"].get(0).is_some() {
        screen.line("");
        table::print_fields(screen, 0, &[("Exceptions", text(&described["exceptions"]))]);
    }
}

fn add_fields(rows: &mut Vec<Value>, schema: &Value, indent: &str) {
    let mut fields = properties(schema.get("items").unwrap_or(schema)).peekable();
    while let Some((name, field)) = fields.next() {
        let (branch, below) = if fields.peek().is_none() { ("└─", "  ") } else { ("├─", "│ ") };
        rows.push(json!({"parameter": format!("{indent}{branch} {name}"), "type": type_of(field)}));
        add_fields(rows, field, &format!("{indent}{below} "));
    }
}

fn type_of(schema: &Value) -> String {
    match (schema["type"].as_str(), schema["title"].as_str(), schema["maxLength"].as_u64()) {
        (Some("array"), ..) => format!("table of {}", type_of(&schema["items"])),
        (_, Some(title), _) => title.replace(" of them after the point", " decimals"),
        (_, _, Some(length)) if schema.get("pattern").is_some() => format!("numc({length})"),
        (_, _, Some(length)) => format!("char({length})"),
        (kind, ..) => kind.unwrap_or_default().into(),
    }
}

pub fn print_idoc(screen: &Screen, idoc: &Idoc) {
    let whole = json!(idoc);
    let latest = &whole["statuses"][0];
    let state = format!("{} {}", text(&latest["status"]), text(&latest["meaning"]));
    nested::print_title(screen, &format!("IDOC {}", idoc.number), state.trim());
    print_pairs(screen, 2, &whole["control"]);
    if !idoc.statuses.is_empty() {
        nested::print_heading(screen, "Statuses, the newest first");
    }
    for status in whole["statuses"].as_array().into_iter().flatten() {
        let mut rest = status.as_object().cloned().unwrap_or_default();
        let [code, meaning, date, time, message] = ["status", "meaning", "date", "time", "message"]
            .map(|name| text(&rest.shift_remove(name).unwrap_or_default()));
        let when = format!("{date} {time}");
        let when = screen.paint(
            DIM,
            &DateTime::strptime("%Y%m%d %H%M%S", &when).map_or(when, |it| it.strftime("%F %T").to_string()),
        );
        screen.line(format!("  {} {}  {when}", screen.paint(CYAN, &code), screen.plain(&meaning)));
        if !message.is_empty() {
            screen.text(&format!("     {message}"));
        }
        print_pairs(screen, 5, &rest.into());
    }
    nested::print_heading(screen, &count(idoc.segment_count, "segment"));
    let mut depths = HashMap::new();
    for segment in whole["segments"].as_array().into_iter().flatten() {
        let depth = depths.get(&segment["parent"].as_u64()).map_or(1, |above| MAX_DEPTH.min(above + 1));
        depths.insert(segment["number"].as_u64(), depth);
        let (name, number) = (text(&segment["type"]), format!("#{}", segment["number"]));
        screen.line(format!("{:1$}{2} {3}", "", 2 * depth, screen.paint(CYAN, &name), screen.paint(DIM, &number)));
        print_pairs(screen, 2 * depth + 2, &segment["fields"]);
        if let Some(data) = segment["data"].as_str() {
            screen.text(&format!("{:1$}{data}", "", 2 * depth + 2));
        }
    }
}

/// Fields as `NAME=value`, as many on a line as fit.
fn print_pairs(screen: &Screen, indent: usize, fields: &Value) {
    let room = screen.width().map_or(usize::MAX, usize::from).saturating_sub(indent);
    let mut lines: Vec<(usize, Vec<String>)> = Vec::new();
    for (name, value) in fields.as_object().into_iter().flatten() {
        let (name, value) = (format!("{name}="), table::one_line(&text(value)));
        let (length, pair) = (name.len() + value.chars().count(), screen.paint(DIM, &name) + &value);
        match lines.last_mut().filter(|(used, _)| used + 2 + length <= room) {
            Some((used, pairs)) => {
                *used += 2 + length;
                pairs.push(pair);
            }
            None => lines.push((length, vec![pair])),
        }
    }
    lines.iter().for_each(|(_, pairs)| screen.line(format!("{:indent$}{}", "", pairs.join("  "))));
}
