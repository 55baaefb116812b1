//! The decoder's share of `crate::fuzzing`, here because the codec is private to this layer.

use bytes::Bytes;

use super::value::{Field, Flaws, Scalar, Structure, Type, flat, xml};
use super::wire::appc::{self, Handle, MessageAssembler};
use super::wire::reply::Reply;
use super::wire::table::Table;
use super::wire::{logon, route};

/// Reads the bytes as a frame, as a message and as a value of each type.
pub fn rfc_decoder(bytes: &[u8]) {
    let flaws = &mut Flaws::default();
    let _ = (appc::check_hello(bytes), appc::check_allocated(bytes), Handle::from_initialize_reply(bytes));
    let _ = (route::check_not_refused(bytes), MessageAssembler::default().push(bytes));
    // A recorded frame holds its message after the length and the header.
    for message in [0, 80, 84].into_iter().filter_map(|start| bytes.get(start..)) {
        let _ = logon::parse_reply(message);
        if let Ok(reply) = Reply::parse(&Bytes::copy_from_slice(message), &[("RFCTABLE".into(), Table::new(264))]) {
            for table in ["RFCTABLE", "DATA", "DFIES_TAB", "PARAMS"].into_iter().filter_map(|name| reply.table(name)) {
                let _ = flat::decode_table(&Type::Scalar(Scalar::Raw(table.width())), table, flaws);
            }
        }
    }
    let mut fields = Vec::new();
    for (index, letter) in "C N D T X P b s I 8 F a e p g y".split(' ').enumerate() {
        let value = Type::Scalar(Scalar::from_letter(letter, 8, 2).expect("a known letter"));
        let _ = flat::decode(&value, value.width().and_then(|width| bytes.get(..width)).unwrap_or(bytes), flaws);
        fields.push(Field { name: format!("F{index}"), offset: index * 16, value });
    }
    let rows = Type::Table(Type::from(Structure::new("ZROW", fields)).into());
    let _ = xml::decode(&rows, bytes, flaws);
}
