//! Text as a Unicode ABAP system holds it: UTF-16LE, padded with blanks.

pub const BLANK: [u8; 2] = [b' ', 0];

pub fn encode(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// The text without its trailing blanks. Half a surrogate pair becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    let (units, _) = bytes.as_chunks::<2>();
    let length = units.iter().rposition(|unit| *unit != BLANK).map_or(0, |last| last + 1);
    let units = units.iter().take(length).map(|unit| u16::from_le_bytes(*unit));
    let mut text = String::with_capacity(length);
    text.extend(char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
    text
}

/// Whether [`decode`] gives exactly what the bytes hold.
pub fn is_valid(bytes: &[u8]) -> bool {
    char::decode_utf16(bytes.as_chunks().0.iter().map(|unit| u16::from_le_bytes(*unit))).all(|c| c.is_ok())
}

/// The bytes of `length` characters from character `start`, as far as there are any.
pub fn slice(bytes: &[u8], start: usize, length: usize) -> &[u8] {
    let rest = bytes.get(start.saturating_mul(2)..).unwrap_or_default();
    rest.get(..length.saturating_mul(2)).unwrap_or(rest)
}

/// `length` characters from character `start`. What lies past the end counts as blank.
pub fn cut(bytes: &[u8], start: usize, length: usize) -> String {
    decode(slice(bytes, start, length))
}

/// The length of a text as ABAP counts it.
pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}
