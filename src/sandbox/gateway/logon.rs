//! The first message of a conversation: who calls, with which password, in which dialect.

use std::io;
use std::sync::Arc;

use super::message::{ReplyMessage, records};
use super::session::RfcSession;
use super::{HOST, INSTANCE, protocol_error};
use crate::sandbox::constants::{CLIENT, SYSTEM_ID};
use crate::sandbox::system::System;

const EBCDIC_RFC: &[u8] = b"\xd9\xc6\xc3\xf0\xf0\xf0\xf0\xf0\xf0\xf0\xf0\xf0";
const KEY: &[u8; 64] = b"\xf0\xed\x53\xb8\x32\x44\xf1\xf8\x76\xc6\x79\x59\xfd\x4f\x13\xa2\
    \xc1\x51\x95\xec\x54\x83\xc2\x34\x77\x49\x43\xa2\x7d\xe2\x65\x96\
    \x5e\x53\x98\x78\x9a\x17\xa3\x3c\xd3\x83\xa8\xb8\x29\xfb\xdc\xa5\
    \x55\xd7\x02\x77\x84\x13\xac\xdd\xf9\xb8\x31\x16\x61\x0e\x6d\xfa";

/// The answer, and a session if the logon is accepted.
pub fn answer(message: &[u8], system: Arc<System>) -> io::Result<(Vec<u8>, Option<RfcSession>)> {
    let records =
        records(message.strip_prefix(EBCDIC_RFC).ok_or_else(|| protocol_error("the first message is no logon"))?)?;
    let field = |wanted| records.iter().find(|(tag, _)| *tag == wanted).map(|(_, value)| value.as_slice());
    let text = |tag| field(tag).unwrap_or_default().iter().copied().map(char::from).collect::<String>();
    let user = text(0x0111).trim_end().to_uppercase();
    if !system.logon(&user, &unscramble(field(0x0117).unwrap_or_default()), &text(0x0114)) {
        return Ok((refusal(), None));
    }
    let mut session = RfcSession::new(system, user, text(0x0115));
    session.id = field(0x0514).unwrap_or_default().to_vec();
    session.uses_sdk_dialect = field(0x0337).is_none();
    Ok((acceptance(&session), Some(session)))
}

pub fn unscramble(field: &[u8]) -> String {
    let Some((seed, scrambled)) = field.split_first_chunk() else { return String::new() };
    let seed = u64::from(u32::from_le_bytes(*seed));
    let key = KEY.iter().cycle().skip(((seed ^ seed >> 5 ^ seed << 1) % 64) as usize);
    let masks = (0_u64..).zip(key).map(|(at, key)| key ^ (seed * at * at).wrapping_sub(at) as u8);
    scrambled.iter().zip(masks).map(|(byte, mask)| char::from(byte ^ mask)).collect()
}

fn opening(text_format: [u8; 8]) -> ReplyMessage {
    let mut answer = ReplyMessage::default();
    answer.add(0x0101, &text_format).add(0x0103, &[0, 0, 0x0e, 0x0b]);
    answer.add(0x0106, &[4, 1, 0, 3, 0, 3, 2, 0, 0, 0, 0x23]).add(0x0161, &[0]);
    answer
}

fn refusal() -> Vec<u8> {
    opening([1, 1, 1, 1, 1, 1, 0, 0])
        .add(0x0016, b"1100")
        .add(0x0450, SYSTEM_ID.as_bytes())
        .add(0x0008, INSTANCE.as_bytes())
        .add(0x0130, b"SAPMSSY1")
        .add(0x0500, &[])
        .add(0x0402, b"Name or password is incorrect (repeat logon)")
        .finish()
}

fn acceptance(session: &RfcSession) -> Vec<u8> {
    let release = format!("{} ", session.system.release.basis());
    let mut answer = opening([1, 1, 1, 5, 4, 1, 0, 3]);
    for (tag, text) in [
        (0x0016, "1100"),
        (0x0450, SYSTEM_ID),
        (0x0452, "00"),
        (0x0453, HOST),
        (0x0007, "127.0.0.1      "),
        (0x0008, INSTANCE),
        (0x0011, "3"),
        (0x0013, &release),
        (0x0012, &release),
        (0x0130, "SAPLSYSU"),
        (0x0150, &format!("{:12}", session.user)),
        (0x0151, CLIENT),
        (0x0152, &session.language),
    ] {
        answer.text(tag, text);
    }
    answer.add(0x0500, &[]).success(&session.id).text(0x0130, "SAPLSYSU").finish()
}
