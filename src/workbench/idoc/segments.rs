//! Cutting an IDoc's segments into fields.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{Reader, Wanted};
use crate::error::{Error, Result};
use crate::rfc::{text_of, utf16};

/// Layouts count from 1 in the external record, whose header has 63 characters.
const FIRST_POSITION: usize = 64;

#[derive(Serialize)]
pub struct Segment {
    number: usize,
    #[serde(rename = "type")]
    name: String,
    /// 0 at the top.
    parent: usize,
    level: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    fields: Option<Map<String, Value>>,
    /// All of SDATA, where `fields` is missing or does not hold all of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<String>,
}

struct Field {
    segment: String,
    name: String,
    start: usize,
    length: usize,
}

impl Reader {
    pub(super) async fn segments(&mut self, control: &Value, records: &[Value], wanted: &Wanted) -> Vec<Segment> {
        let layouts =
            if wanted.raw || records.is_empty() { HashMap::new() } else { self.layouts(control, records).await };
        let layout_of = |record| layouts.get(&text_of(record, "SEGNAM")).map_or(&[][..], Vec::as_slice);
        records.iter().map(|record| cut(record, layout_of(record), wanted.all_fields)).collect()
    }

    async fn layouts(&mut self, control: &Value, records: &[Value]) -> HashMap<String, Vec<Field>> {
        let mut of_type = json!({"PI_IDOCTYP": control["IDOCTP"]});
        if control["CIMTYP"] != "" {
            of_type["PI_CIMTYP"] = control["CIMTYP"].clone();
        }
        let mut layouts: HashMap<String, Vec<Field>> = HashMap::new();
        // Without the type's layout, each segment is asked for, and only that failure matters.
        for field in self.fields("IDOCTYPE_READ_COMPLETE", of_type).await.unwrap_or_default() {
            layouts.entry(field.segment.clone()).or_default().push(field);
        }
        for name in records.iter().map(|record| text_of(record, "SEGNAM")) {
            if layouts.contains_key(&name) {
                continue;
            }
            let fields = self.fields("SEGMENT_READ_COMPLETE", json!({"PI_SEGTYP": name})).await;
            let fields = self.or_note(&format!("{name} is shown as raw data, because its layout"), fields);
            layouts.insert(name, fields.unwrap_or_default());
        }
        layouts
    }

    async fn fields(&mut self, function: &str, arguments: Value) -> Result<Vec<Field>> {
        let rows = self.session().await?.call(function, &arguments).await?.rows("PT_FIELDS")?;
        let field = |row: &Value| {
            Some(Field {
                segment: text_of(row, "SEGMENTTYP"),
                name: text_of(row, "FIELDNAME"),
                start: number(row, "BYTE_FIRST").checked_sub(FIRST_POSITION)?,
                length: number(row, "EXTLEN"),
            })
        };
        rows.iter()
            .map(field)
            .collect::<Option<_>>()
            .ok_or_else(|| Error::sap("a field lies before the segment's data"))
    }
}

fn number(row: &Value, field: &str) -> usize {
    text_of(row, field).trim().parse::<u32>().unwrap_or_default() as usize
}

fn cut(record: &Value, layout: &[Field], all_fields: bool) -> Segment {
    let data = text_of(record, "SDATA");
    let units = utf16::encode(&data);
    let values = layout.iter().map(|field| (field.name.clone(), utf16::cut(&units, field.start, field.length)));
    let fields = values.filter(|(_, value)| all_fields || !value.is_empty()).map(|(name, value)| (name, value.into()));
    let end = layout.iter().map(|field| field.start.saturating_add(field.length)).max();
    let splits_a_character =
        layout.iter().any(|field| !utf16::is_valid(utf16::slice(&units, field.start, field.length)));
    Segment {
        number: number(record, "SEGNUM"),
        name: text_of(record, "SEGNAM"),
        parent: number(record, "PSGNUM"),
        level: number(record, "HLEVEL"),
        fields: end.map(|_| fields.collect()),
        data: (splits_a_character || end.is_none_or(|end| utf16::length(&data) > end)).then_some(data),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_beyond_the_layout_is_not_lost() {
        let layout = [Field { segment: String::new(), name: "A".into(), start: 0, length: 3 }];
        let shown = |data: &str| json!(cut(&json!({"SDATA": data}), &layout, false));
        assert_eq!((&shown(" 12")["fields"], &shown(" 12")["data"]), (&json!({"A": " 12"}), &Value::Null));
        assert_eq!((&shown("1234")["fields"], &shown("1234")["data"]), (&json!({"A": "123"}), &json!("1234")));
        let layout = [("A", 0), ("B", 1)].map(|(name, start)| Field {
            name: name.into(),
            start,
            length: 1,
            segment: String::new(),
        });
        assert_eq!(json!(cut(&json!({"SDATA": "🚲"}), &layout, false))["data"], "🚲");
    }
}
