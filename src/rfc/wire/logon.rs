//! The logon message and its reply. The password in it is reversible: never log these bytes.

use secrecy::SecretSlice;

use super::record::{Records, put, tag};
use super::reply::CallStatus;
use super::request::RELEASE;
use crate::rfc::error::{Result, RfcError};
use crate::rfc::utf16;

/// `RFC000000000` in EBCDIC.
const PREFIX: [u8; 12] = [0xd9, 0xc6, 0xc3, 0xf0, 0xf0, 0xf0, 0xf0, 0xf0, 0xf0, 0xf0, 0xf0, 0xf0];
/// `FREE` in EBCDIC.
const REFUSED_BELOW_RFC: [u8; 4] = [0xc6, 0xd9, 0xc5, 0xc5];
/// The module that every logon calls.
const PING: &str = "RFCPING";
const MAX_USER: usize = 12;
const MAX_PASSWORD: usize = 40;

const SCRAMBLE_KEY: [u8; 64] = [
    0xf0, 0xed, 0x53, 0xb8, 0x32, 0x44, 0xf1, 0xf8, 0x76, 0xc6, 0x79, 0x59, 0xfd, 0x4f, 0x13, 0xa2, 0xc1, 0x51, 0x95,
    0xec, 0x54, 0x83, 0xc2, 0x34, 0x77, 0x49, 0x43, 0xa2, 0x7d, 0xe2, 0x65, 0x96, 0x5e, 0x53, 0x98, 0x78, 0x9a, 0x17,
    0xa3, 0x3c, 0xd3, 0x83, 0xa8, 0xb8, 0x29, 0xfb, 0xdc, 0xa5, 0x55, 0xd7, 0x02, 0x77, 0x84, 0x13, 0xac, 0xdd, 0xf9,
    0xb8, 0x31, 0x16, 0x61, 0x0e, 0x6d, 0xfa,
];

/// SAP's key for a language given by its ISO code, or by that key itself.
pub fn language_key(language: &str) -> Result<&str> {
    if language.len() == 1 {
        return Ok(language);
    }
    crate::abap::language::key(language).ok_or_else(|| {
        RfcError::Settings(format!(
            "the language {language:?} is not known for RFC; \
                 set `language` to SAP's one-character key for it (table T002)"
        ))
    })
}

pub struct Logon<'a> {
    pub client: &'a str,
    pub user: &'a str,
    pub password: &'a str,
    pub language: &'a str,
    pub host: &'a str,
    pub server: &'a str,
    pub program: &'a str,
}

impl Logon<'_> {
    /// The message in the plain dialect, which asks for neither compression nor table edits.
    pub fn encode(&self, session_id: [u8; 16], seed: u32) -> Result<SecretSlice<u8>> {
        let user = latin1("user name", self.user, MAX_USER)?;
        let password = scramble(&latin1("password", self.password, MAX_PASSWORD)?, seed);
        let records: [(u16, &[u8]); 22] = [
            (tag::TEXT_FORMAT, &[3, 1, 1, 1, 1, 1, 0, 0]),
            (0x0103, &[0, 0, 0x0e, 0x09]),
            (0x0106, &[4, 1, 0, 3, 0, 0x0a, 2, 0, 0, 0, 0x23]),
            (0x0337, &[]),
            (0x0514, &session_id),
            (0x0114, self.client.as_bytes()),
            (0x0111, &user),
            (0x0117, &password),
            (0x0115, language_key(self.language)?.as_bytes()),
            (0x0501, &[1]),
            (0x0007, b"127.0.0.1"),
            (0x0018, b"::1"),
            (0x0011, b"E"),
            (0x0012, RELEASE.as_bytes()),
            (0x0013, RELEASE.as_bytes()),
            (0x0008, self.host.as_bytes()),
            (0x0006, self.server.as_bytes()),
            (0x0130, self.program.as_bytes()),
            (tag::CALL, &[]),
            (tag::RELEASE, RELEASE.as_bytes()),
            (tag::FUNCTION, PING.as_bytes()),
            (tag::END, &[]),
        ];
        let mut message = PREFIX.to_vec();
        for (tag, value) in records {
            put(&mut message, tag, value);
        }
        Ok(message.into())
    }
}

/// Refuses what the logon cannot carry: a substitute would count as a failed attempt in SAP.
fn latin1(what: &str, text: &str, most: usize) -> Result<Vec<u8>> {
    let bytes: Option<Vec<u8>> = text.chars().map(|c| u8::try_from(c).ok()).collect();
    match bytes {
        Some(bytes) if bytes.len() <= most => Ok(bytes),
        Some(_) => {
            Err(RfcError::Settings(format!("the {what} has more than the {most} characters that an RFC logon takes")))
        }
        None => Err(RfcError::Settings(format!(
            "the {what} has a character outside ISO-8859-1, which an RFC logon cannot carry"
        ))),
    }
}

pub fn scramble(password: &[u8], seed: u32) -> Vec<u8> {
    let start = seed ^ (seed >> 5) ^ (seed << 1);
    let scrambled = (0_u32..).zip(password).map(|(i, byte)| {
        let key = SCRAMBLE_KEY[start.wrapping_add(i) as usize % SCRAMBLE_KEY.len()];
        byte ^ key ^ seed.wrapping_mul(i).wrapping_mul(i).wrapping_sub(i) as u8
    });
    seed.to_le_bytes().into_iter().chain(scrambled).collect()
}

/// What an accepted logon says about the session. Every part is optional.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Partner {
    pub system_id: String,
    pub release: String,
    pub client: String,
    pub user: String,
}

pub fn parse_reply(message: &[u8]) -> Result<Partner> {
    if let Some(text) = message.strip_prefix(&REFUSED_BELOW_RFC) {
        return Err(RfcError::LogonRefused(from_ebcdic(text)));
    }
    let mut partner = Partner::default();
    let mut outcome = CallStatus::default();
    let mut text: fn(&[u8]) -> String = from_latin1;
    let mut is_denied = false;
    let mut records = Records::of(message);
    while let Some((tag, value)) = records.read()? {
        match tag {
            tag::TEXT_FORMAT if value.get(4) == Some(&4) => text = utf16::decode,
            tag::LOGON_STATUS => is_denied = value.iter().any(|byte| *byte != 0),
            0x0450 => partner.system_id = text(value),
            0x0012 => partner.release = text(value),
            0x0150 => partner.user = text(value),
            0x0151 => partner.client = text(value),
            _ => outcome.note(tag, value, text),
        }
    }
    match outcome.into_result() {
        Err(RfcError::Abap(fault)) if fault.is_missing_authority() => Err(RfcError::Abap(fault).in_function(PING)),
        Err(RfcError::Abap(fault)) => Err(RfcError::LogonRefused(fault.summary())),
        _ if is_denied => Err(RfcError::LogonRefused("SAP gave no reason".to_owned())),
        result => result.map(|()| partner),
    }
}

fn from_latin1(bytes: &[u8]) -> String {
    bytes.trim_ascii_end().iter().copied().map(char::from).collect()
}

/// Letters and digits only; they stand at the same places in every EBCDIC code page.
fn from_ebcdic(bytes: &[u8]) -> String {
    const RUNS: [(u8, u8, u8); 7] = [
        (0x81, 0x89, b'a'),
        (0x91, 0x99, b'j'),
        (0xa2, 0xa9, b's'),
        (0xc1, 0xc9, b'A'),
        (0xd1, 0xd9, b'J'),
        (0xe2, 0xe9, b'S'),
        (0xf0, 0xf9, b'0'),
    ];
    let to_ascii = |byte: &u8| {
        let run = RUNS.iter().find(|(first, last, _)| (first..=last).contains(&byte));
        run.map_or(b' ', |(first, _, ascii)| ascii + (byte - first))
    };
    super::printable(&bytes.iter().map(to_ascii).collect::<Vec<_>>())
}
