//! SAP's LZH compression of table rows: raw DEFLATE behind a header and a few extra bits.

use std::io::Read;

use flate2::read::DeflateDecoder;

use crate::rfc::error::{Result, RfcError};

const METHOD_LZH: u8 = 2;

/// Decompresses to exactly `expected` bytes. Memory grows with what the stream really yields.
pub fn decompress(joined: &[u8], expected: usize) -> Result<Vec<u8>> {
    let damaged = || RfcError::protocol("a compressed table is damaged");
    let (header, stream) = joined.split_first_chunk::<16>().ok_or_else(damaged)?;
    let [.., a, b, c, d, method, 0x1f, 0x9d, _] = *header else {
        return Err(damaged());
    };
    if method & 0x0f != METHOD_LZH {
        let what = "the system compressed a table with LZC, and vsp reads only LZH";
        return Err(RfcError::Unsupported(what.to_owned()));
    }
    if u32::from_le_bytes([a, b, c, d]) as usize != expected {
        return Err(RfcError::protocol("a compressed table does not have the size of its rows"));
    }
    let deflate = without_prefix(stream).ok_or_else(damaged)?;
    let mut plain = Vec::new();
    let mut decoder = DeflateDecoder::new(deflate.as_slice()).take(expected as u64 + 1);
    match decoder.read_to_end(&mut plain) {
        Ok(length) if length == expected => Ok(plain),
        _ => Err(damaged()),
    }
}

/// Drops two bits, and as many more as those two say.
fn without_prefix(stream: &[u8]) -> Option<Vec<u8>> {
    let shift = 2 + (stream.first()? & 3);
    let following = stream.iter().skip(1).chain(&[0]);
    Some(stream.iter().zip(following).map(|(low, high)| low >> shift | high << (8 - shift)).collect())
}
