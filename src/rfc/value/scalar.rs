//! Elementary values between JSON and their bytes. What does not fit is refused, never cut.

use std::borrow::Cow;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

use super::decfloat::{DECIMAL64, DECIMAL128};
use super::decimal::Decimal;
use super::{Scalar, calendar};
use crate::rfc::utf16;

/// Every decimal of this many digits survives the float in which a JSON parser holds it.
const FLOAT_DIGITS: i32 = 15;

/// The bytes of a value; null gives the initial value. An error says what is wrong with it.
pub fn encode(scalar: Scalar, value: &Value) -> Result<Vec<u8>, String> {
    let text = as_text(scalar, value)?;
    let trimmed = text.trim();
    let or_initial = |initial| if trimmed.is_empty() { initial } else { trimmed };
    match scalar {
        Scalar::Char(length) => encode_char(&text, length),
        Scalar::Numc(length) => encode_numc(trimmed, length),
        Scalar::Date => calendar::date(or_initial("00000000"))
            .map(|date| utf16::encode(&date))
            .ok_or_else(|| "is not a date; write YYYYMMDD or YYYY-MM-DD".to_owned()),
        Scalar::Time => calendar::time(or_initial("000000"))
            .map(|time| utf16::encode(&time))
            .ok_or_else(|| "is not a time; write HHMMSS or HH:MM:SS".to_owned()),
        Scalar::Raw(length) => encode_raw(&text, length),
        Scalar::Packed { bytes, decimals } => Decimal::parse(or_initial("0"))?.to_packed(bytes, decimals),
        Scalar::Int1 | Scalar::Int2 | Scalar::Int4 | Scalar::Int8 => encode_integer(scalar, or_initial("0")),
        Scalar::Float => match or_initial("0").parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(number.to_le_bytes().to_vec()),
            _ => Err("is not a finite number".to_owned()),
        },
        Scalar::DecFloat16 => DECIMAL64.encode(Decimal::parse(or_initial("0"))?),
        Scalar::DecFloat34 => DECIMAL128.encode(Decimal::parse(or_initial("0"))?),
        Scalar::UtcLong => (if trimmed.is_empty() { Some(0) } else { calendar::ticks(trimmed) })
            .map(|ticks| ticks.to_le_bytes().to_vec())
            .ok_or_else(|| "is not a UTC time stamp; write YYYY-MM-DDTHH:MM:SS.fffffff".to_owned()),
        Scalar::String if text.contains('\0') => Err("holds a NUL character, at which SAP would cut it".to_owned()),
        Scalar::String => Ok([text.as_bytes(), &[0]].concat()),
        Scalar::XString => from_base64(&text),
    }
}

fn as_text(scalar: Scalar, value: &Value) -> Result<Cow<'_, str>, String> {
    match (value, scalar) {
        (Value::Null, _) => Ok("".into()),
        (Value::String(text), _) => Ok(text.into()),
        (Value::Bool(flag), Scalar::Char(1)) => Ok(if *flag { "X" } else { "" }.into()),
        (Value::Number(_), Scalar::Raw(_) | Scalar::XString) => Err("must be base64 text".to_owned()),
        (Value::Number(number), _) if number.is_f64() && !is_certain(scalar, &number.to_string()) => {
            Err("may have lost digits as a JSON number; write it in quotes".to_owned())
        }
        (Value::Number(number), _) => Ok(number.to_string().into()),
        (Value::Bool(_), _) => Err("is not a flag of one character, so it cannot be true or false".to_owned()),
        (Value::Array(_) | Value::Object(_), _) => Err("is a single value, not a structure or table".to_owned()),
    }
}

/// Whether a number that a JSON parser has already made a float is still the one that was written.
/// That holds where a float tells all values of the field's scale apart.
fn is_certain(scalar: Scalar, shortest: &str) -> bool {
    let decimals = match scalar {
        Scalar::Float => return true,
        Scalar::Packed { decimals, .. } => decimals as i32,
        _ if scalar.range().is_some() => 0,
        _ => return false,
    };
    Decimal::parse(shortest).is_ok_and(|number| number.digits() + number.exponent + decimals <= FLOAT_DIGITS)
}

fn encode_char(text: &str, length: usize) -> Result<Vec<u8>, String> {
    let mut bytes = utf16::encode(text.trim_end_matches(' '));
    let found = bytes.len() / 2;
    let blanks = length.checked_sub(found).ok_or_else(|| format!("has {found} characters, and only {length} fit"))?;
    bytes.extend(utf16::BLANK.repeat(blanks));
    Ok(bytes)
}

fn encode_numc(text: &str, length: usize) -> Result<Vec<u8>, String> {
    let digits = text.trim_start_matches('0');
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err("may hold only digits".to_owned());
    }
    let zeros = length.checked_sub(digits.len());
    let zeros = zeros.ok_or_else(|| format!("has {} digits, and only {length} fit", digits.len()))?;
    Ok(utf16::encode(&("0".repeat(zeros) + digits)))
}

fn encode_raw(text: &str, length: usize) -> Result<Vec<u8>, String> {
    let mut bytes = from_base64(text)?;
    if bytes.len() > length {
        return Err(format!("has {} bytes as base64, and only {length} fit", bytes.len()));
    }
    bytes.resize(length, 0);
    Ok(bytes)
}

fn encode_integer(scalar: Scalar, text: &str) -> Result<Vec<u8>, String> {
    let (least, most) = scalar.range().unwrap_or_default();
    match whole_number(text) {
        Some(number) if (least..=most).contains(&number) => {
            Ok(number.to_le_bytes().into_iter().take(scalar.width().unwrap_or_default()).collect())
        }
        _ => Err(format!("must be a whole number from {least} to {most}")),
    }
}

pub fn whole_number(text: &str) -> Option<i64> {
    let number = Decimal::parse(text).ok()?.rescaled(0)?;
    let magnitude = i128::try_from(number.coefficient).ok()?;
    i64::try_from(if number.is_negative { -magnitude } else { magnitude }).ok()
}

/// SAP breaks base64 into lines, so white space is ignored.
pub fn from_base64(text: &str) -> Result<Vec<u8>, String> {
    let compact: String = text.split_ascii_whitespace().collect();
    BASE64_STANDARD.decode(compact).map_err(|_| "is not base64, the form that raw bytes take".to_owned())
}

/// The JSON for a value's bytes; `None` if they are no value of this type.
pub fn decode(scalar: Scalar, bytes: &[u8]) -> Option<Value> {
    if scalar.width().is_some_and(|width| width != bytes.len()) {
        return None;
    }
    Some(match scalar {
        Scalar::Char(_) | Scalar::Numc(_) | Scalar::Date | Scalar::Time => utf16::decode(bytes).into(),
        Scalar::Raw(_) | Scalar::XString => BASE64_STANDARD.encode(bytes).into(),
        Scalar::Packed { decimals, .. } => Decimal::from_packed(bytes, decimals)?.to_string().into(),
        Scalar::Int1 => (*bytes.first()?).into(),
        Scalar::Int2 => i16::from_le_bytes(*bytes.first_chunk()?).into(),
        Scalar::Int4 => i32::from_le_bytes(*bytes.first_chunk()?).into(),
        Scalar::Int8 => i64::from_le_bytes(*bytes.first_chunk()?).into(),
        Scalar::Float => serde_json::Number::from_f64(f64::from_le_bytes(*bytes.first_chunk()?))?.into(),
        Scalar::DecFloat16 => DECIMAL64.decode(bytes)?.to_string().into(),
        Scalar::DecFloat34 => DECIMAL128.decode(bytes)?.to_string().into(),
        Scalar::UtcLong => calendar::stamp(i64::from_le_bytes(*bytes.first_chunk()?))?.into(),
        Scalar::String => String::from_utf8_lossy(before_nul(bytes)).into(),
    })
}

/// Whether [`decode`] had to replace some of the bytes.
pub fn is_bad_text(scalar: Scalar, bytes: &[u8]) -> bool {
    match scalar {
        Scalar::Char(_) | Scalar::Numc(_) | Scalar::Date | Scalar::Time => !utf16::is_valid(bytes),
        Scalar::String => str::from_utf8(before_nul(bytes)).is_err(),
        _ => false,
    }
}

fn before_nul(bytes: &[u8]) -> &[u8] {
    bytes.split(|byte| *byte == 0).next().unwrap_or_default()
}
