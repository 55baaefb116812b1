//! Frames and messages for tests: small ones of our own, and the recorded ones.

use bytes::Bytes;

use crate::rfc::wire::appc::{Handle, MessageAssembler};
use crate::rfc::wire::record::put;

pub const HANDLE: Handle = Handle { id: *b"12345678", index: [0, 1] };

pub fn text(text: &str) -> Vec<u8> {
    crate::rfc::utf16::encode(text)
}

pub fn message(records: &[(u16, Vec<u8>)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    records.iter().for_each(|(tag, value)| put(&mut bytes, *tag, value));
    put(&mut bytes, 0xffff, &[]);
    bytes
}

/// A successful reply with these further records.
pub fn accepted(records: &[(u16, Vec<u8>)]) -> Vec<u8> {
    message(&[&[(0x0500, vec![]), (0x0503, vec![]), (0x0420, vec![0; 4])], records].concat())
}

/// A record of the gateway with function `function` and nothing else set.
pub fn header(function: u8) -> Vec<u8> {
    [&[6, function][..], &[0; 78]].concat()
}

pub fn fragment(data: &[u8], is_last: bool) -> Vec<u8> {
    let mut frame = header(if data.len().is_multiple_of(2) { 0xcb } else { 0x09 });
    frame[31] = if is_last { 0x0c } else { 0x08 };
    [&frame, data].concat()
}

/// The NI frames of a recording, without their lengths.
pub fn recorded_frames(name: &str) -> Vec<Vec<u8>> {
    let file = crate::recordings::load_bytes(&format!("rfc/{name}.bin"));
    let (mut rest, mut frames) = (file.as_slice(), Vec::new());
    while let Some((length, following)) = rest.split_first_chunk() {
        let (frame, after) = following.split_at(u32::from_be_bytes(*length) as usize);
        frames.push(frame.to_vec());
        rest = after;
    }
    frames
}

pub fn recorded_frame(name: &str) -> Vec<u8> {
    recorded_frames(name).concat()
}

pub fn recorded_message(name: &str) -> Bytes {
    MessageAssembler::default().push(&recorded_frame(name)).unwrap().unwrap().bytes.into()
}

pub fn handle_of(frame: &[u8]) -> Handle {
    Handle { id: frame[40..48].try_into().unwrap(), index: [frame[78], frame[79]] }
}
