//! The handshake, the logon and the errors as real systems sent them.

use sha2::{Digest, Sha256};

use super::frames::{handle_of, recorded_frame, recorded_frames, recorded_message};
use crate::rfc::RfcError;
use crate::rfc::wire::appc::{self, Handle, MessageAssembler, PartnerNames};
use crate::rfc::wire::logon::{self, Partner};
use crate::rfc::wire::reply::Reply;

const SDK: PartnerNames<'_> = PartnerNames {
    address: [192, 0, 2, 65],
    program: "python3",
    host: "host1",
    os_user: "osuser",
    partner: "192.168.88.7",
    system_number: 0,
};

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn the_handshake_is_the_recorded_one_byte_for_byte() {
    let hello = recorded_frame("masked_gateway_hello_request");
    assert_eq!(SDK.hello(), hello);
    appc::check_hello(&recorded_frame("masked_gateway_hello_response")).unwrap();
    assert!(matches!(appc::check_hello(&hello), Err(RfcError::Unsupported(text)) if text.contains("1100")));
    assert_eq!(SDK.initialize(0x6A4259C5_6A4259C5_6A4259C6_6A4259C6), recorded_frame("masked_initialize_request"));
    let handle = Handle::from_initialize_reply(&recorded_frame("initialize_response")).unwrap();
    assert_eq!(handle, Handle { id: *b"36964135", index: [0, 4] });
    let next = recorded_frames("set_partner_and_allocate_request");
    assert_eq!(next, [handle.set_partner(SDK.partner), handle.allocate()]);
    let other = Handle { id: *b"75568442", index: [0, 1] };
    assert_eq!(other.allocate(), recorded_frame("allocate_request"));
    appc::check_allocated(&recorded_frame("allocate_response")).unwrap();
    assert_eq!(handle_of(&recorded_frame("allocate_response")), other);
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn a_refused_logon_ends_without_the_last_fragment_bit() {
    let frame = recorded_frame("logon_refused_response");
    let message = MessageAssembler::default().push(&frame).unwrap().unwrap();
    assert_eq!((message.ends_conversation, message.bytes.len()), (true, 315));
    let refusal = logon::parse_reply(&message.bytes).unwrap_err();
    assert!(matches!(refusal, RfcError::LogonRefused(text) if text == "Name or password is incorrect (repeat logon)"));
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn an_accepted_logon_names_the_system_and_the_user() {
    let message = recorded_message("synthetic_logon_accepted_response");
    let [system_id, release, client, user] = ["A4H", "816", "001", "DEVELOPER"].map(str::to_owned);
    assert_eq!(logon::parse_reply(&message).unwrap(), Partner { system_id, release, client, user });
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn an_exception_a_callback_and_an_empty_reply_are_told_apart() {
    let exception = recorded_message("stfc_exception_response");
    let parse = |name| Reply::parse(&recorded_message(name), &[]);
    let RfcError::Abap(fault) = Reply::parse(&exception, &[]).unwrap_err() else { panic!("no fault") };
    assert_eq!((fault.number.as_str(), RfcError::Abap(fault.clone()).exception()), ("000", Some("EXAMPLE")));
    assert!(matches!(parse("callback_from_server"), Err(RfcError::Callback(name)) if name == "STFC_CONNECTION"));
    parse("reset_context_response").unwrap();
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn the_compressed_table_has_its_recorded_digest() {
    let message = recorded_message("ddif_fieldinfo_lzh_response");
    let reply = Reply::parse(&message, &[]).unwrap();
    let (fields, fixed_values) = (reply.table("DFIES_TAB").unwrap(), reply.table("FIXED_VALUES").unwrap());
    assert_eq!(
        [fields.width(), fields.row_count(), fixed_values.width(), fixed_values.row_count()],
        [1350, 25, 166, 0]
    );
    let digest = Sha256::digest(fields.rows().collect::<Vec<_>>().concat());
    assert_eq!(crate::text::hex(&digest), "20992d5cd437e5cfd1a7bc85b46f91e9a9fd123ebc1e5c9ea4e464e192a8b190");
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn a_message_server_is_not_taken_for_a_gateway() {
    let frame = recorded_frame("message_server_list_response");
    assert!(matches!(appc::check_hello(&frame), Err(RfcError::Protocol(_))));
}
