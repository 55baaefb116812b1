//! The lean text of `--compact`: a field a line, lists as TSV, and nothing that is empty.

use std::borrow::Cow;

use serde_json::{Map, Value};

/// A cell of TSV. A backslash, a tab and a line break are written as `\\`, `\t`, `\n` and `\r`.
pub fn cell(text: &str) -> Cow<'_, str> {
    if !text.contains(['\\', '\t', '\n', '\r']) {
        return text.into();
    }
    text.replace('\\', r"\\").replace('\t', r"\t").replace('\n', r"\n").replace('\r', r"\r").into()
}

/// A line of TSV, with its line break.
pub fn row(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    cells.into_iter().map(|text| cell(text.as_ref()).into_owned()).collect::<Vec<_>>().join("\t") + "\n"
}

/// Any JSON as lean text. An object's `notes` are left out, since the reply adds them.
pub fn of(mut value: Value) -> String {
    if let Value::Object(object) = &mut value {
        object.shift_remove("notes");
    }
    match pruned(value) {
        Some(Value::Object(object)) => fields(&object),
        Some(Value::Array(items)) => list(&items),
        Some(other) => plain(&other).into_owned(),
        None => String::new(),
    }
}

/// Like [`of`], without the fields that have these names, at any depth.
pub fn without(mut value: Value, names: &[&str]) -> String {
    fn remove(value: &mut Value, names: &[&str]) {
        match value {
            Value::Object(object) => {
                object.retain(|name, _| !names.contains(&name.as_str()));
                object.values_mut().for_each(|member| remove(member, names));
            }
            Value::Array(items) => items.iter_mut().for_each(|item| remove(item, names)),
            _ => {}
        }
    }
    remove(&mut value, names);
    of(value)
}

/// Whether the lean text leaves this value out.
pub fn is_empty(value: &Value) -> bool {
    pruned(value.clone()).is_none()
}

/// The parts that hold any text, each from the start of a line.
pub fn joined(parts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut text = String::new();
    for part in parts.into_iter().filter(|part| !part.as_ref().is_empty()) {
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        text += part.as_ref();
    }
    text
}

/// Without the members that are null or empty. An item of a list keeps its place.
fn pruned(value: Value) -> Option<Value> {
    match value {
        Value::Null => None,
        Value::String(text) => (!text.is_empty()).then_some(text.into()),
        Value::Array(items) => (!items.is_empty()).then(|| {
            let in_place = |item: Value| {
                let empty = if item.is_object() { Map::new().into() } else { "".into() };
                pruned(item).unwrap_or(empty)
            };
            items.into_iter().map(in_place).collect()
        }),
        Value::Object(object) => {
            let kept: Map<_, _> = object.into_iter().filter_map(|(name, value)| Some((name, pruned(value)?))).collect();
            (!kept.is_empty()).then_some(kept.into())
        }
        other => Some(other),
    }
}

fn plain(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Into::into)
}

/// Whatever takes several lines is indented below its name.
fn fields(object: &Map<String, Value>) -> String {
    joined(object.iter().map(|(name, value)| {
        let text = match value {
            Value::Object(members) => fields(members),
            Value::Array(items) => list(items),
            other => plain(other).into_owned(),
        };
        match text.contains('\n') || value.is_object() {
            true => format!("{name}:{}", text.lines().map(|line| format!("\n {line}")).collect::<String>()),
            false => format!("{name}: {text}"),
        }
    }))
}

/// Objects become TSV under a line of their names, and anything else one item a line.
fn list(items: &[Value]) -> String {
    let Some(objects) = items.iter().map(Value::as_object).collect::<Option<Vec<_>>>() else {
        return items.iter().map(|item| cell(&plain(item)).into_owned()).collect::<Vec<_>>().join("\n");
    };
    let mut names: Vec<&String> = Vec::new();
    for name in objects.iter().flat_map(|object| object.keys()) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    if names.is_empty() {
        return Value::from(items).to_string();
    }
    let cells = |object: &&Map<_, _>| row(names.iter().map(|name| object.get(*name).map(plain).unwrap_or_default()));
    let mut text: String = std::iter::once(row(&names)).chain(objects.iter().map(cells)).collect();
    text.pop();
    text
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn different_cells_never_give_the_same_row() {
        assert_eq!(row(["a\tb", r"a\tb", "", "c\r\nd"]), "a\\tb\ta\\\\tb\t\tc\\r\\nd\n");
    }

    #[test]
    fn what_is_empty_goes_and_what_is_false_or_zero_stays() {
        let value = json!({
            "success": false, "count": 0, "none": null, "blank": "", "empty": {"list": []}, "notes": ["A note."],
            "head": {"id": "1"}, "text": "a\nb: c", "names": ["A", "", "B"], "initial": [{"a": ""}],
            "rows": [{"a": "1", "b": "", "c": null}, {"a": "", "c": [1]}],
        });
        let lines = [
            "success: false\ncount: 0\nhead:\n id: 1\ntext:\n a\n b: c\nnames:\n A\n \n B\ninitial: [{}]",
            "rows:\n a\tc\n 1\t\n \t[1]",
        ];
        assert_eq!(of(value), lines.join("\n"));
    }
}
