//! Frames and messages: the recorded ones, every way to split one, and damaged ones.

pub mod frames;
mod recorded;

use std::io::Write;

use bytes::Bytes;
use fastrand::Rng;
use secrecy::ExposeSecret;

use self::frames::{HANDLE, accepted, fragment, message, text};
use super::appc::{MessageAssembler, SLICE_BYTES};
use super::logon::{self, Logon};
use super::record::Records;
use super::reply::Reply;
use super::route::Route;
use super::table::Table;
use crate::error::{Code, Error};
use crate::rfc::RfcError;
use crate::rfc::fault::FaultKind;

fn numbers(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

fn rows_of(records: &[(u16, Vec<u8>)], sent: &[(String, Table)]) -> Result<Vec<Vec<u8>>, RfcError> {
    let reply = Reply::parse(&accepted(records).into(), sent)?;
    Ok(reply.table("T").unwrap().rows().map(|row| row.to_vec()).collect())
}

fn sample() -> Vec<u8> {
    accepted(&[
        (0x0201, text("P")),
        (0x0203, vec![1, 2, 3]),
        (0x3c02, vec![]),
        (0x3c05, b"<X>\xc3".to_vec()),
        (0x3c05, b"\xbc</X>".to_vec()),
        (0x3c02, vec![]),
        (0x0301, text("T")),
        (0x0302, numbers(&[4, 2])),
        (0x0303, vec![1, 2, 3]),
        (0x0304, vec![7, 8]),
        (0x0777, vec![9]),
    ])
}

#[test]
fn a_reply_is_read_by_tag_and_short_rows_are_filled() {
    let reply = Reply::parse(&sample().into(), &[]).unwrap();
    assert_eq!(reply.value("P"), Some(&[1, 2, 3][..]));
    assert_eq!(reply.documents, ["<X>ü</X>".as_bytes()]);
    assert_eq!(reply.table("T").unwrap().rows().collect::<Vec<_>>(), [&[1, 2, 3][..], &[7, 8, 8, 8]]);
}

#[test]
fn every_split_into_fragments_gives_the_same_message() {
    let whole = sample();
    let join = |cuts: &[usize]| {
        let mut assembly = MessageAssembler::default();
        let bounds = [&[0], cuts, &[whole.len()]].concat();
        let mut results: Vec<_> = (bounds.windows(2).enumerate())
            .map(|(index, range)| assembly.push(&fragment(&whole[range[0]..range[1]], index == cuts.len())).unwrap())
            .collect();
        assert_eq!(results.pop().flatten().unwrap().bytes, whole);
        assert!(results.iter().all(Option::is_none));
    };
    for first in 0..=whole.len() {
        (first..=whole.len()).for_each(|second| join(&[first, second]));
    }
    let mut rng = Rng::with_seed(3);
    for _ in 0..200 {
        let mut cuts: Vec<usize> = (0..rng.usize(..60)).map(|_| rng.usize(..=whole.len())).collect();
        cuts.sort();
        join(&cuts);
    }
}

#[test]
fn a_long_message_goes_in_slices_and_every_21st_is_confirmed() {
    let mut rng = Rng::with_seed(4);
    let edges = [SLICE_BYTES + 1, 2 * SLICE_BYTES, 21 * SLICE_BYTES, 21 * SLICE_BYTES + 1, 43 * SLICE_BYTES];
    for length in edges.into_iter().chain((0..5).map(|_| rng.usize(SLICE_BYTES + 1..300_000))) {
        let whole: Vec<u8> = (0..length).map(|at| (at % 251) as u8).collect();
        let mut fragments: Vec<_> = HANDLE.fragments(&whole).collect();
        let end = fragments.pop().unwrap().frame;
        assert_eq!((end.len(), end[1], &end[48..52]), (80, 0x09, &numbers(&[28_000])[..]));
        for (number, slice) in fragments.iter().enumerate() {
            let expected = if [21, 42].contains(&number) { (0x07, true) } else { (0x08, false) };
            assert_eq!((slice.frame[1], slice.answered), expected);
            assert!(slice.frame.len() <= 80 + SLICE_BYTES);
            assert_eq!(slice.frame[48..52], numbers(&[slice.frame.len() as u32 - 80]));
        }
        assert!(fragments.iter().map(|slice| &slice.frame[80..]).collect::<Vec<_>>().concat() == whole);
    }
    assert_eq!(HANDLE.fragments(&[0; SLICE_BYTES]).map(|whole| whole.frame.len()).collect::<Vec<_>>(), [28_088]);
}

#[test]
fn long_values_take_the_four_byte_length() {
    for (length, overhead) in [(65_534, 6), (65_535, 10), (70_000, 10)] {
        let bytes = message(&[(0x0203, vec![5; length])]);
        assert_eq!(bytes.len(), length + overhead + 6);
        assert_eq!(Records::of(&bytes).read().unwrap().map(|(tag, value)| (tag, value.len())), Some((0x0203, length)));
    }
}

#[test]
fn truncated_and_damaged_messages_give_errors_and_no_panic() {
    let whole = sample();
    for length in 0..whole.len() {
        assert!(Reply::parse(&Bytes::copy_from_slice(&whole[..length]), &[]).is_err());
        assert!(logon::parse_reply(&whole[..length]).is_err());
    }
    assert!((0..80).all(|length| MessageAssembler::default().push(&fragment(&[], true)[..length]).is_err()));
    let mut rng = Rng::with_seed(5);
    let sent = [("T".to_owned(), Table::new(2))];
    for original in [whole, accepted(&compressed(&[7; 400], 4, 100, 2)), accepted(&edits())] {
        for _ in 0..2_000 {
            let mut bytes = original.clone();
            for _ in 0..rng.usize(1..4) {
                bytes[rng.usize(..original.len())] = rng.u8(..);
            }
            if let Ok(Some(table)) = Reply::parse(&bytes.into(), &sent).as_ref().map(|reply| reply.table("T")) {
                assert!(table.rows().all(|row| row.len() <= crate::rfc::limits::MAX_ROW_BYTES));
            }
        }
    }
}

#[test]
fn announced_sizes_are_refused_before_anything_is_allocated() {
    for shape in [[u32::MAX, u32::MAX], [2 << 20, 1], [1024, 1 << 20], [0, u32::MAX]] {
        let refusal = rows_of(&[(0x0301, text("T")), (0x0302, numbers(&shape))], &[]).unwrap_err();
        assert!(matches!(refusal, RfcError::Limit(_)), "{shape:?}");
    }
    let endless_value = [0x02, 0x03, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0];
    assert!(Records::of(&endless_value).read().is_err());
    let one_row = |count| rows_of(&[(0x0301, text("T")), (0x0302, numbers(&[1, count])), (0x0303, vec![1])], &[]);
    assert_eq!([0, 1, 2].map(|count| one_row(count).is_ok()), [false, true, false]);
}

/// Table T with `plain` as its stream, behind `2 + extra` leading bits.
fn compressed(plain: &[u8], width: u32, count: u32, extra: u8) -> Vec<(u16, Vec<u8>)> {
    let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(plain).unwrap();
    let mut stream = [&[0; 8][..], &(width * count).to_le_bytes(), &[0x12, 0x1f, 0x9d, 2]].concat();
    let mut carry = u16::from(extra);
    for byte in encoder.finish().unwrap().into_iter().chain([0, 0]) {
        let bits = u16::from(byte) << (2 + extra) | carry;
        stream.push(bits as u8);
        carry = bits >> 8;
    }
    let pieces = stream.chunks(10).map(|piece| (0x0305, piece.to_vec()));
    [(0x0301, text("T")), (0x0302, numbers(&[width, count]))]
        .into_iter()
        .chain(pieces)
        .chain([(0x0306, vec![])])
        .collect()
}

#[test]
fn compressed_rows_must_have_exactly_the_declared_size() {
    let plain: Vec<u8> = (0..600).map(|at| (at % 7) as u8).collect();
    for extra in 0..4 {
        assert_eq!(rows_of(&compressed(&plain, 6, 100, extra), &[]).unwrap().concat(), plain);
    }
    assert!(rows_of(&compressed(&plain, 6, 101, 0), &[]).is_err());
    assert!(rows_of(&compressed(&vec![0; 1 << 20], 6, 100, 0), &[]).is_err());
}

fn edits() -> Vec<(u16, Vec<u8>)> {
    let edit = |operation, position, byte| [(0x0333, numbers(&[operation, 1, position])), (0x0334, vec![byte])];
    let delete = vec![(0x0332, numbers(&[5, 1, 2]))];
    [edit(4, 1, b'a').to_vec(), edit(4, 2, b'b').to_vec(), edit(6, 1, b'c').to_vec(), edit(7, 3, b'd').to_vec(), delete]
        .concat()
}

#[test]
fn edits_apply_in_order_and_only_to_rows_that_exist() {
    let sent = [("T".to_owned(), Table::new(1))];
    assert_eq!(rows_of(&edits(), &sent).unwrap().concat(), b"cd");
    assert!(rows_of(&edits(), &[]).is_err());
    for position in [0, 1] {
        assert!(rows_of(&[(0x0332, numbers(&[5, 1, position]))], &sent).is_err());
    }
}

#[test]
fn errors_are_classified_and_a_missing_status_is_no_success() {
    let outcome = |records: &[(u16, Vec<u8>)]| Reply::parse(&message(records).into(), &[]).unwrap_err();
    let fault = |records: &[(u16, Vec<u8>)]| match outcome(records) {
        RfcError::Abap(fault) => (fault.kind, fault.summary()),
        other => panic!("{other:?}"),
    };
    let key = [(0x0415, text("FL")), (0x0417, text("046")), (0x0411, text("Z_X  "))];
    let raised = [&key[..], &[(0x0401, text("FU_NOT_FOUND"))]].concat();
    assert_eq!(fault(&raised), (FaultKind::Exception, "FU_NOT_FOUND: message FL 046 Z_X".into()));
    assert_eq!(fault(&key).0, FaultKind::Message);
    let dump = [(0x0402, text("Division by 0")), (0x0403, text("COMPUTE_INT_ZERODIVIDE"))];
    assert_eq!(fault(&dump), (FaultKind::Dump, "COMPUTE_INT_ZERODIVIDE: Division by 0".into()));
    assert!(matches!(outcome(&[(0x0500, vec![]), (0x0503, vec![])]), RfcError::Protocol(_)));
}

#[test]
fn logon_replies_tell_a_wrong_password_from_a_missing_authorisation() {
    let code = |bytes: &[u8]| Error::from(logon::parse_reply(bytes).unwrap_err()).code;
    assert_eq!(
        code(&message(&[(0x0161, vec![0]), (0x0402, b"Name or password is incorrect".to_vec())])),
        Code::LogonFailed
    );
    assert_eq!(code(&accepted(&[(0x0161, vec![1])])), Code::LogonFailed);
    assert_eq!(code(&accepted(&[(0x0403, b"RFC_NO_AUTHORITY".to_vec())])), Code::NotAuthorized);
    let below_rfc = logon::parse_reply(&[0xc6, 0xd9, 0xc5, 0xc5, 0x40, 0xd5, 0x96, 0x40, 0xf1]).unwrap_err();
    assert!(matches!(below_rfc, RfcError::LogonRefused(text) if text == "No 1"));
}

#[test]
fn a_logon_is_latin_1_and_refuses_what_it_cannot_carry() {
    let logon = |password, language| {
        Logon { client: "001", user: "MÜLLER", password, language, host: "h", server: "s", program: "p" }
            .encode([0; 16], 7)
    };
    let bytes = logon("geheim", "es").unwrap();
    let mut records = Records::of(&bytes.expose_secret()[12..]);
    let records: Vec<_> = std::iter::from_fn(|| records.read().unwrap()).collect();
    for expected in [(0x0103, &[0, 0, 0x0e, 0x09][..]), (0x0337, b""), (0x0111, b"M\xdcLLER"), (0x0115, b"S")] {
        assert!(records.contains(&expected), "{expected:?}");
    }
    for refused in [logon("p€ss", "EN"), logon(&"x".repeat(41), "EN"), logon("x", "QQ"), logon("x", "")] {
        let error = Error::from(refused.unwrap_err());
        assert!(error.code == Code::Config && !error.message.contains('€'));
    }
}

#[test]
fn a_route_names_every_hop_and_its_errors_hide_the_password() {
    let route = Route::parse("/H/r1/W/pw/h/r2/S/sapdp98/H/").unwrap();
    let expected = b"NI_ROUTE\0\x02\x28\x03\0\0\0\x02\0\0\0\x1e\0\0\0\x0br1\x003299\0pw\0r2\x003298\0\0app\x003300\0\0";
    assert_eq!(route.request("app", 3300), expected);
    for text in ["", "r1", "/W/secret", "/H/r1/S/x/W/secret", "/H/r1/W/secret/Q/1", "/H/r1/W/secret/S"] {
        assert!(!Error::from(Route::parse(text).unwrap_err()).to_string().contains("secret"), "{text}");
    }
}
