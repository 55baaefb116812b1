//! The bytes of classic RFC, from frames up to calls and replies. Nothing here does I/O.

pub mod appc;
pub mod logon;
mod lzh;
pub mod record;
pub mod reply;
pub mod request;
pub mod route;
pub mod table;

#[cfg(test)]
pub(super) mod tests;

/// The big-endian integer at `offset`, if the bytes reach that far.
fn u32_at(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_be_bytes(*bytes.get(offset..)?.first_chunk()?))
}

/// A length for the wire. Messages are bounded far below the point where this would saturate.
pub fn length_bytes(length: usize) -> [u8; 4] {
    u32::try_from(length).unwrap_or(u32::MAX).to_be_bytes()
}

/// The readable parts of a refusal whose layout is not known.
fn printable(bytes: &[u8]) -> String {
    const MAX_SHOWN: usize = 600;
    let text = String::from_utf8_lossy(bytes.get(..MAX_SHOWN).unwrap_or(bytes));
    let words = text.split(|c: char| !c.is_ascii_graphic());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
