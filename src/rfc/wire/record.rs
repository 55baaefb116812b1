//! The record grammar of a message: tag, length, value, and the tag again.

use super::{length_bytes, u32_at};
use crate::rfc::error::{Result, RfcError};
use crate::rfc::utf16;

pub mod tag {
    pub const RELEASE: u16 = 0x000b;
    pub const TEXT_FORMAT: u16 = 0x0101;
    pub const FUNCTION: u16 = 0x0102;
    pub const LOGON_STATUS: u16 = 0x0161;
    pub const PARAMETER_NAME: u16 = 0x0201;
    pub const PARAMETER_VALUE: u16 = 0x0203;
    pub const WANTED: u16 = 0x0205;
    pub const TABLE_NAME: u16 = 0x0301;
    pub const TABLE_SHAPE: u16 = 0x0302;
    pub const ROW: u16 = 0x0303;
    pub const SHORT_ROW: u16 = 0x0304;
    pub const COMPRESSED: u16 = 0x0305;
    pub const COMPRESSED_END: u16 = 0x0306;
    pub const TABLE_KEPT: u16 = 0x0331;
    pub const DELETE_ROW: u16 = 0x0332;
    pub const EDIT_ROW: u16 = 0x0333;
    pub const EDITED_ROW: u16 = 0x0334;
    pub const TABLE_RESENT: u16 = 0x0335;
    pub const EXCEPTION: u16 = 0x0401;
    pub const MESSAGE_TEXT: u16 = 0x0402;
    pub const RUNTIME_ERROR: u16 = 0x0403;
    pub const T100_TEXT: u16 = 0x0404;
    pub const FIRST_VARIABLE: u16 = 0x0411;
    pub const LAST_VARIABLE: u16 = 0x0414;
    pub const MESSAGE_CLASS: u16 = 0x0415;
    pub const MESSAGE_TYPE: u16 = 0x0416;
    pub const MESSAGE_NUMBER: u16 = 0x0417;
    pub const STATUS: u16 = 0x0420;
    pub const CALL: u16 = 0x0502;
    pub const PARAMETERS: u16 = 0x0512;
    pub const XML_BRACKET: u16 = 0x3c02;
    pub const XML_PIECE: u16 = 0x3c05;
    pub const END: u16 = 0xffff;
}

/// In the length field: a 32-bit length follows.
const LONG: u16 = 0xffff;

pub fn put(message: &mut Vec<u8>, tag: u16, value: &[u8]) {
    message.extend(tag.to_be_bytes());
    match u16::try_from(value.len()) {
        Ok(length) if length != LONG => message.extend(length.to_be_bytes()),
        _ => {
            message.extend(LONG.to_be_bytes());
            message.extend(length_bytes(value.len()));
        }
    }
    message.extend_from_slice(value);
    message.extend(tag.to_be_bytes());
}

pub fn put_text(message: &mut Vec<u8>, tag: u16, text: &str) {
    put(message, tag, &utf16::encode(text));
}

/// Walks the records of one message.
pub struct Records<'a>(&'a [u8]);

impl<'a> Records<'a> {
    pub fn of(message: &'a [u8]) -> Self {
        Self(message)
    }

    /// The next tag and value; `None` at the closing record, which must be the last.
    pub fn read(&mut self) -> Result<Option<(u16, &'a [u8])>> {
        let (tag, value, closing, rest) = split(self.0).ok_or_else(|| RfcError::protocol("a message is cut short"))?;
        if closing != tag {
            return Err(RfcError::protocol(format!("record {tag:04x} is closed as {closing:04x}")));
        }
        self.0 = rest;
        match tag {
            tag::END if rest.is_empty() => Ok(None),
            tag::END => Err(RfcError::protocol("bytes follow the end of a message")),
            _ => Ok(Some((tag, value))),
        }
    }
}

fn split(bytes: &[u8]) -> Option<(u16, &[u8], u16, &[u8])> {
    let (tag, rest) = split_u16(bytes)?;
    let (length, rest) = match split_u16(rest)? {
        (LONG, rest) => (u32_at(rest, 0)? as usize, rest.get(4..)?),
        (length, rest) => (usize::from(length), rest),
    };
    let (value, rest) = rest.split_at_checked(length)?;
    let (closing, rest) = split_u16(rest)?;
    Some((tag, value, closing, rest))
}

fn split_u16(bytes: &[u8]) -> Option<(u16, &[u8])> {
    let (number, rest) = bytes.split_first_chunk()?;
    Some((u16::from_be_bytes(*number), rest))
}

/// The first `N` integers of a record's value.
pub fn numbers<const N: usize>(tag: u16, value: &[u8]) -> Result<[usize; N]> {
    let mut numbers = [0; N];
    for (index, number) in numbers.iter_mut().enumerate() {
        let found =
            u32_at(value, 4 * index).ok_or_else(|| RfcError::protocol(format!("record {tag:04x} is too short")))?;
        *number = found as usize;
    }
    Ok(numbers)
}
