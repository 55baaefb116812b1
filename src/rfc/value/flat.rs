//! Values that travel as their memory image: elementary ones, flat structures and their tables.

use serde_json::{Map, Value};

use super::{Flaws, Scalar, Structure, Type, input, scalar};
use crate::rfc::error::{Result, RfcError};
use crate::rfc::limits::MAX_MESSAGE_BYTES;
use crate::rfc::wire::table::Table;

pub fn encode(of: &Type, value: &Value) -> Result<Vec<u8>> {
    match of {
        Type::Scalar(kind) => scalar::encode(*kind, value).map_err(RfcError::value),
        Type::Structure(structure) => encode_structure(structure, of.width().unwrap_or_default(), value),
        Type::Table(_) => Err(RfcError::value("is a table, which has no flat form")),
        Type::Unsupported { reason, bytes } => input::require_absent(value, reason).map(|()| vec![0; *bytes]),
    }
}

fn encode_structure(structure: &Structure, width: usize, value: &Value) -> Result<Vec<u8>> {
    let names: Vec<&str> = structure.fields.iter().map(|field| field.name.as_str()).collect();
    let mut image = vec![0; width];
    for (field, member) in structure.fields.iter().zip(input::members(value, &names)?) {
        let bytes = encode(&field.value, member).map_err(|error| error.within(&field.name))?;
        for (target, byte) in image.iter_mut().skip(field.offset).zip(bytes) {
            *target = byte;
        }
    }
    Ok(image)
}

pub fn encode_table(row: &Type, value: &Value) -> Result<Table> {
    let (width, rows) = (row.width().unwrap_or_default(), input::rows(value)?);
    if width.saturating_mul(rows.len()) > MAX_MESSAGE_BYTES {
        return Err(RfcError::too_large("the call", MAX_MESSAGE_BYTES));
    }
    let mut table = Table::new(width);
    for (index, value) in rows.iter().enumerate() {
        table.push(encode(row, value).map_err(|error| error.in_row(index))?.into());
    }
    Ok(table)
}

/// An unsupported part reads as null, and so does one that holds no value of its type.
pub fn decode(of: &Type, bytes: &[u8], flaws: &mut Flaws) -> Result<Value> {
    match of {
        Type::Scalar(kind) if kind.width().is_none_or(|width| width == bytes.len()) => {
            Ok(decode_scalar(*kind, bytes, flaws))
        }
        Type::Structure(structure) if Some(bytes.len()) <= of.width() => decode_structure(structure, bytes, flaws),
        Type::Scalar(_) | Type::Structure(_) | Type::Table(_) => Err(misfit(bytes)),
        Type::Unsupported { .. } => Ok(Value::Null),
    }
}

fn decode_scalar(kind: Scalar, bytes: &[u8], flaws: &mut Flaws) -> Value {
    let value = scalar::decode(kind, bytes).unwrap_or_default();
    match &value {
        Value::Null => flaws.note_no_value(),
        Value::String(text) if !text.is_ascii() && scalar::is_bad_text(kind, bytes) => flaws.note_bad_text(),
        _ => {}
    }
    value
}

fn decode_structure(structure: &Structure, image: &[u8], flaws: &mut Flaws) -> Result<Value> {
    let mut object = Map::with_capacity(structure.fields.len());
    for field in &structure.fields {
        // The image may lack the padding at its end, and so may its last substructure.
        let rest = image.get(field.offset..).unwrap_or_default();
        let bytes = rest.get(..field.value.width().unwrap_or_default()).unwrap_or(rest);
        let value = flaws.in_field(&field.name, |flaws| decode(&field.value, bytes, flaws))?;
        object.insert(field.name.clone(), value);
    }
    Ok(object.into())
}

pub fn decode_table(row: &Type, table: &Table, flaws: &mut Flaws) -> Result<Value> {
    let rows = table.rows().enumerate();
    rows.map(|(index, bytes)| flaws.in_row(index, |flaws| decode(row, &bytes, flaws))).collect()
}

fn misfit(bytes: &[u8]) -> RfcError {
    RfcError::unreadable(format!("has {} bytes that are no value of its type", bytes.len()))
}
