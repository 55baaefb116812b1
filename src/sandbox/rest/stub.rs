//! Kinds that only SAP GUI can edit. ADT shows a stub for them, even for a name that does not exist.

use super::call::{Call, Reply, media_type};
use super::metadata::{changed, with_origin};
use crate::sandbox::address::Address;
use crate::sandbox::fault::Outcome;
use crate::sandbox::state::Source;
use crate::sandbox::xml::Xml;

pub fn read(call: &Call, address: &Address) -> Outcome<Reply> {
    let stub = Xml::new("adtcore:mainObject")
        .with_core()
        .attr("adtcore:name", &address.name)
        .attr("adtcore:type", address.kind.spec().adt_type)
        .attr("adtcore:language", call.caller.language);
    let stub = match call.find(address)? {
        Some(object) => {
            let stub = changed(stub, &Source::active(String::new(), object.created, &object.author));
            with_origin(stub, &object).optional("adtcore:description", &object.description)
        }
        None => stub.attr("adtcore:version", "active"),
    };
    call.reply(&media_type("basic.object.properties"), &stub)
}
