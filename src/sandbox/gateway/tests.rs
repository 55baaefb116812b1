//! The gateway against real traffic: the SDK's recorded requests must get the answers that SAP gave.

use super::link::Link;
use super::message::{CallMessage, Record, records};
use super::session::RfcSession;
use super::{catalogue, image, logon};
use crate::recordings::load_bytes;
use crate::sandbox::Options;
use crate::sandbox::system::System;

fn session() -> RfcSession {
    let mut session = RfcSession::new(System::open(&Options::default()).unwrap(), "DEVELOPER".into(), "E".into());
    session.uses_sdk_dialect = true;
    session
}

fn recorded(name: &str) -> Vec<u8> {
    load_bytes(&format!("rfc/{name}.bin"))
}

fn recorded_records(name: &str) -> Vec<Record> {
    records(&recorded(name)[84..]).unwrap()
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn the_handshake_is_answered_as_recorded() {
    let hello = recorded("masked_gateway_hello_request");
    let input = [hello, recorded("masked_initialize_request"), recorded("set_partner_and_allocate_request")].concat();
    let mut output = Vec::new();
    drop(Link::open(input.as_slice(), &mut output).unwrap());
    let mut expected =
        ["masked_gateway_hello_response", "initialize_response", "allocate_response"].map(recorded).concat();
    // Each gateway chooses its own conversation id and connection index.
    for start in [72, 156] {
        expected[start + 40..start + 48].copy_from_slice(&output[112..120]);
        expected[start + 79] = 1;
    }
    assert_eq!(output, expected);
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn recorded_calls_get_the_recorded_records() {
    let mut session = session();
    for name in ["stfc_connection", "stfc_changing", "stfc_structure", "stfc_deep_table"] {
        let request = recorded(&format!("{name}_request"));
        let (answer, ends) = session.answer(&request[84..request.len() - 8]).unwrap();
        // What tells two systems and two moments apart is compared by length, or not at all.
        let comparable = |records: Vec<Record>| {
            let kept = records.into_iter().filter(|(tag, _)| ![0x0514, 0x0667, 0x0330, 0x3c05].contains(tag));
            let varies =
                |tag, value: &[u8]| tag == 0x0304 || image::narrow(value).starts_with("SAP R/3 Rel. 758   Sysid: ");
            kept.map(|(tag, value)| (tag, value.len(), (!varies(tag, &value)).then_some(value))).collect::<Vec<_>>()
        };
        assert_eq!(
            comparable(records(&answer).unwrap()),
            comparable(recorded_records(&format!("{name}_response"))),
            "{name}"
        );
        assert!(!ends);
    }
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn t000_has_the_recorded_field_positions() {
    let request = recorded("rfc_read_table_request");
    let (answer, _) = session().answer(&request[84..request.len() - 8]).unwrap();
    let positions = |message: &[u8]| {
        let tables = CallMessage::read(message).unwrap();
        tables.table("FIELDS").unwrap().rows.iter().map(|row| image::narrow(&row[..86])).collect::<Vec<_>>()
    };
    assert_eq!(positions(&answer), positions(&recorded("rfc_read_table_response")[84..]));
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn the_recorded_password_is_recovered() {
    let values = crate::recordings::load("rfc/values.tsv");
    let row: Vec<&str> = values.lines().nth(1).unwrap().split('\t').collect();
    let field: Vec<u8> = row[2]
        .as_bytes()
        .chunks(2)
        .map(|pair| u8::from_str_radix(str::from_utf8(pair).unwrap(), 16).unwrap())
        .collect();
    assert_eq!(logon::unscramble(&field), row[1]);
}

#[test]
fn every_module_resolves_and_well_known_types_have_their_sizes() {
    let RfcSession { system, .. } = session();
    for row in catalogue::directory() {
        assert!(catalogue::function(&system, row["FUNCNAME"].as_str().unwrap()).unwrap().is_some(), "{row:?}");
    }
    let size = |name| catalogue::named_shape(&system, name).unwrap().unwrap().size();
    assert_eq!(
        ["RFCTEST", "RFC_FUNINT", "DFIES", "RFCSI", "RFC_DB_FLD", "BAPIRET2"].map(size),
        [264, 404, 1350, 490, 206, 1088]
    );
}

#[test]
fn a_cut_or_oversized_request_ends_the_conversation() {
    assert!(Link::open(&u32::MAX.to_be_bytes()[..], Vec::new()).is_err());
    let mut session = session();
    let call = super::message::ReplyMessage::default().text(0x0102, "RFC_PING").finish();
    assert!(!session.answer(&call).unwrap().1);
    assert!((0..call.len()).all(|length| session.answer(&call[..length]).is_err()));
}
