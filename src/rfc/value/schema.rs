//! The JSON Schema of a type: the form in which vsp takes and gives its values.

use serde_json::{Map, Value, json};

use super::{Scalar, Type};

pub fn of(value: &Type) -> Value {
    match value {
        Type::Scalar(scalar) => of_scalar(*scalar),
        Type::Structure(structure) => {
            let fields = structure.fields.iter().map(|field| (field.name.clone(), of(&field.value)));
            let mut schema = object(fields.collect());
            schema["title"] = structure.name.as_str().into();
            schema
        }
        Type::Table(row) => json!({"type": "array", "items": of(row)}),
        Type::Unsupported { reason, .. } => json!({"type": "null", "title": format!("unsupported: {reason}")}),
    }
}

pub fn object(properties: Map<String, Value>) -> Value {
    json!({"type": "object", "properties": properties, "additionalProperties": false})
}

fn of_scalar(scalar: Scalar) -> Value {
    let text = |title: &str, pattern: &str| json!({"type": "string", "title": title, "pattern": pattern});
    let bytes = |title: &str| json!({"type": "string", "title": title, "contentEncoding": "base64"});
    let decimal_float = r"^-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?$";
    match scalar {
        Scalar::Char(length) => json!({"type": "string", "maxLength": length}),
        Scalar::Numc(length) => json!({"type": "string", "maxLength": length, "pattern": "^[0-9]*$"}),
        Scalar::Date => text("date, YYYYMMDD", "^([0-9]{8})?$"),
        Scalar::Time => text("time, HHMMSS", "^([0-9]{6})?$"),
        Scalar::Raw(length) => bytes(&format!("{length} raw bytes")),
        Scalar::XString => bytes("raw bytes"),
        Scalar::Packed { bytes, decimals } => text(
            &format!("decimal of {} digits, {decimals} of them after the point", 2 * bytes - 1),
            r"^-?[0-9]+(\.[0-9]+)?$",
        ),
        Scalar::Int1 | Scalar::Int2 | Scalar::Int4 | Scalar::Int8 => {
            let (least, most) = scalar.range().unwrap_or_default();
            json!({"type": "integer", "minimum": least, "maximum": most})
        }
        Scalar::Float => json!({"type": "number"}),
        Scalar::DecFloat16 => text("decimal float of 16 digits", decimal_float),
        Scalar::DecFloat34 => text("decimal float of 34 digits", decimal_float),
        Scalar::UtcLong => json!({"type": "string", "title": "UTC time stamp, YYYY-MM-DDTHH:MM:SS.fffffff"}),
        Scalar::String => json!({"type": "string"}),
    }
}
