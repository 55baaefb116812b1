//! Values in ABAP's memory layout. Modules see them as JSON: packed numbers as text, raw bytes as base64.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

use super::shape::Shape;

pub fn wide(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

pub fn narrow(bytes: &[u8]) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().map(|unit| u16::from_le_bytes(*unit)).collect();
    String::from_utf16_lossy(&units).trim_end_matches(' ').to_owned()
}

/// Text and numbers as text; anything else as nothing.
pub fn text(value: &Value) -> String {
    value.as_str().map(str::to_owned).or_else(|| value.as_number().map(ToString::to_string)).unwrap_or_default()
}

pub fn bytes(value: &Value) -> Vec<u8> {
    BASE64_STANDARD.decode(text(value)).unwrap_or_default()
}

pub fn from_bytes(bytes: &[u8]) -> Value {
    BASE64_STANDARD.encode(bytes).into()
}

/// Like an ABAP assignment, it cuts what is too long. Null gives the initial value.
pub fn write(shape: &Shape, value: &Value) -> Vec<u8> {
    let size = shape.size();
    let mut image = match (shape, shape.letter()) {
        (Shape::Structure(_, slots), _) => slots.iter().fold(Vec::new(), |mut image, slot| {
            image.resize(slot.offset, 0);
            image.append(&mut write(&slot.shape, &value[&slot.name]));
            image
        }),
        (_, 'g') => return [text(value).as_bytes(), b"\0"].concat(),
        (_, 'y') => return bytes(value),
        (_, 'X') => bytes(value),
        (_, 'N' | 'D' | 'T') => wide(&format!("{:0>1$}", text(value), size / 2)),
        (_, 'b' | 's' | 'I' | '8') => text(value).parse::<i64>().unwrap_or_default().to_le_bytes().to_vec(),
        (_, 'F') => text(value).parse::<f64>().unwrap_or_default().to_le_bytes().to_vec(),
        (_, 'P') => pack(&text(value), size, shape.decimals()),
        _ => {
            let mut image = wide(&text(value));
            image.append(&mut b" \0".repeat(size.saturating_sub(image.len()) / 2));
            image
        }
    };
    image.resize(size, 0);
    image
}

/// In hex, a packed number is its own digits and a sign letter.
fn pack(number: &str, size: usize, decimals: usize) -> Vec<u8> {
    let (whole, fraction) =
        number.trim_start_matches('-').split_once('.').unwrap_or((number.trim_start_matches('-'), ""));
    let sign = if number.starts_with('-') { 'd' } else { 'c' };
    let hex = format!("{whole}{fraction:0<decimals$.decimals$}{sign}");
    u128::from_str_radix(&hex, 16).unwrap_or(0x0c).to_be_bytes()[16 - size.min(16)..].to_vec()
}

fn unpack(image: &[u8], decimals: usize) -> Option<Value> {
    let mut digits = crate::text::hex(image);
    let sign = if digits.pop()? == 'd' { "-" } else { "" };
    let digits = format!("{:01$}", digits.parse::<u128>().ok()?, decimals + 1);
    let (whole, fraction) = digits.split_at(digits.len() - decimals);
    Some(format!("{sign}{whole}.{fraction}").trim_end_matches('.').into())
}

/// `None` if the bytes are not a whole value of this shape.
pub fn read(shape: &Shape, image: &[u8]) -> Option<Value> {
    match (shape, shape.letter()) {
        (_, 'g') => Some(str::from_utf8(image.strip_suffix(b"\0")?).ok()?.into()),
        (_, 'y') => Some(from_bytes(image)),
        _ if !(shape.used_size()..=shape.size()).contains(&image.len()) => None,
        (Shape::Structure(_, slots), _) => slots
            .iter()
            .map(|slot| Some((slot.name.clone(), read(&slot.shape, image.get(slot.offset..slot.end())?)?)))
            .collect(),
        (_, 'X') => Some(from_bytes(image)),
        (_, 'P') => unpack(image, shape.decimals()),
        (_, 'b') => Some(u8::from_le_bytes(image.try_into().ok()?).into()),
        (_, 's') => Some(i16::from_le_bytes(image.try_into().ok()?).into()),
        (_, 'I') => Some(i32::from_le_bytes(image.try_into().ok()?).into()),
        (_, '8') => Some(i64::from_le_bytes(image.try_into().ok()?).into()),
        (_, 'F') => Some(f64::from_le_bytes(image.try_into().ok()?).into()),
        _ => Some(narrow(image).into()),
    }
}

/// The value that a variable of this shape holds after `value` was assigned to it.
pub fn assigned(shape: &Shape, value: &Value) -> Value {
    match shape {
        Shape::Element(_) => read(shape, &write(shape, value)).unwrap_or_default(),
        Shape::Structure(_, slots) => {
            slots.iter().map(|slot| (slot.name.clone(), assigned(&slot.shape, &value[&slot.name]))).collect()
        }
        Shape::Table(_, row) => rows(value).iter().map(|value| assigned(row, value)).collect(),
    }
}

pub fn rows(table: &Value) -> &[Value] {
    table.as_array().map_or(&[], Vec::as_slice)
}
