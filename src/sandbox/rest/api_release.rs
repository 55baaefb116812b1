//! The release contracts of an object. Nobody can release one here, and the states of SAP's own objects are not known.

use super::call::{Call, Reply, media_type};
use crate::abap::kind::Kind;
use crate::sandbox::address::reference;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::xml::Xml;

pub fn read(call: &Call, uri: &str) -> Outcome<Reply> {
    use Kind::*;
    let object = call.object(&call.mapped(uri)?)?;
    let can_be_released = matches!(
        object.kind,
        Class | Interface | FunctionModule | DataDefinition | Table | Structure | DataElement | Domain | TableType
    );
    if !can_be_released || !object.name.starts_with(['Y', 'Z', '/']) {
        return Err(Fault::unavailable(format!("The API release state of {}", object.name)));
    }
    let contract = Xml::new("ars:c1Release")
        .attr("ars:contract", "C1")
        .flag("ars:useInKeyUserApps", false)
        .flag("ars:useInSAPCloudPlatform", false)
        .child(Xml::new("ars:status").attr("ars:state", "NOT_RELEASED").attr("ars:stateDescription", "Not Released"));
    let release = Xml::new("ars:apiRelease").namespace("ars", "adt/ars").with_core();
    call.reply(
        &media_type("apirelease.v10"),
        &release.child(reference("ars:releasableObject", &object)).child(contract),
    )
}
